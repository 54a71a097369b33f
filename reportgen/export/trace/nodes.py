"""The nodes of the tree as grown."""

from dataclasses import replace
from itertools import compress

import numpy as np
import orjson

from reportgen.errors import InputError
from reportgen.export.trace.candidates import candidates
from reportgen.export.trace.values import Json, condition_of, tallies, word
from reportgen.model.flow import Flow, Router
from reportgen.model.split import Split, value_count
from reportgen.model.trace import Standing, Trace
from reportgen.model.tree import Node, Stop
from reportgen.progress import progress
from reportgen.table.dataset import Bools, Ints
from reportgen.working.case import Case
from reportgen.working.decision import Decision

# With --detail full, a node's rows and other tests are listed for so many decisions, so large.
_LISTED_DECISIONS, _LISTED_ROWS = 36, 1000
MOST_BRANCHES = 10_000_000  # about 1.5 GB of text
MOST_INDENTED = 2000  # nodes


def nodes_of(case: Case) -> list[Json]:
    trace = case.learned.trace
    tree, data = trace.tree, case.data
    names, counts = [column.name for column in data.attributes], tallies(data, tree.totals)
    predictions = (
        np.take(data.classes, tree.votes) if data.classes else tree.answers[:, 0]
    ).tolist()
    columns = (tree.parent, trace.impurity, tree.attribute, tree.number, tree.stop, trace.forced)
    nodes = [
        {
            "id": at,
            "parent": parent if at else None,
            "condition": None,
            **counts[at],
            "impurity": impurity,
            "prediction": predictions[at],
            "split": names[attribute] if number else None,
            "decision": number or None,
            "forced": forced,
            "stop": word(Stop(stop)) if stop else None,
            "tied": [],
            "candidates": [],
        }
        for at, (parent, impurity, attribute, number, stop, forced) in enumerate(
            zip(*(each.tolist() for each in columns), strict=True)
        )
    ]
    for node in tree.decisions.tolist():
        for at, condition in enumerate(Node(tree, node).split.conditions(data), tree.first[node]):
            nodes[at]["condition"] = condition_of(condition)

    _add_candidates(case, nodes)
    return nodes


def _add_candidates(case: Case, nodes: list[Json]) -> None:
    trace, data = case.learned.trace, case.data
    names, router = [column.name for column in data.attributes], Router(data)
    listed = {"brief": 0, "full": _LISTED_DECISIONS, "all": len(nodes)}[case.options.detail]
    multiway, branches = trace.settings.splits == "multiway", 0
    widths = np.array([(multiway and value_count(column)) or 2 for column in data.attributes])
    levels = router.descend(trace.tree, Flow.at_root(data.weights), trace.tree.share)
    for survey, (flow, _) in zip(progress(trace.surveys, "JSON"), levels, strict=False):
        slot = np.full(len(nodes), -1)
        slot[survey.nodes] = np.arange(len(survey.nodes))
        flow = replace(flow, node=slot[flow.node])[slot[flow.node] >= 0]
        in_play = ~_spent(trace, survey.nodes)
        if (branches := branches + int(in_play.sum(axis=1) @ widths)) > MOST_BRANCHES:
            raise InputError(
                f"The trace has more than {MOST_BRANCHES:,} branches of candidates, too many for "
                "one JSON file. Stop the tree earlier with --max-depth or --min-leaf."
            )
        found = [candidates(trace, router, survey, flow, *each) for each in enumerate(in_play)]
        best = (survey.standing == Standing.BEST).T.tolist()
        for at, is_best, plays in zip(survey.nodes.tolist(), best, in_play.T.tolist(), strict=True):
            node = nodes[at]
            node["tied"] = list(compress(names, is_best)) if sum(is_best) > 1 else []
            node["candidates"] = list(map(next, compress(found, plays)))
            if node["decision"] and node["decision"] <= listed:
                _add_listing(case, case.decisions.at(at), nodes)
            if len(nodes) > MOST_INDENTED:
                # As text they take a fraction of the memory.
                node["candidates"] = orjson.Fragment(orjson.dumps(node["candidates"]))


def _spent(trace: Trace, nodes: Ints) -> Bools:
    """Attributes × nodes: those that have had a branch for each value higher up."""
    tree = trace.tree
    values = np.array([value_count(column) for column in tree.data.attributes], np.intp)
    spent, slot = np.zeros((len(values), len(nodes)), bool), np.arange(len(nodes))
    while trace.settings.splits == "multiway" and values.any() and nodes[0]:
        nodes = tree.parent[nodes]
        spent[tree.attribute[nodes], slot] |= tree.width[nodes] == values[tree.attribute[nodes]]
    return spent


def _add_listing(case: Case, decision: Decision, nodes: list[Json]) -> None:
    """The rows of a decision and of its children, and every test that it tried."""
    if case.options.detail == "full" and len(decision.sample.rows) > _LISTED_ROWS:
        return
    for node in (decision.node, *decision.node.children):
        nodes[node.id]["rows"] = (case.decisions.at(node.id).sample.rows + 1).tolist()

    def entry(split: Split, weighted: float, gain: float) -> Json:
        groups = [each.value for each in split.conditions(case.data)] if split.groups else None
        scores = {"weighted_impurity": max(weighted, 0.0), "gain": max(gain, 0.0)}
        return {"threshold": split.threshold, **({"groups": groups} if groups else {}), **scores}

    lists_subsets = decision.trace.settings.splits != "multiway"
    written = nodes[decision.node.id]["candidates"]
    for attribute, candidate in zip(decision.attributes, written, strict=True):
        has_others = lists_subsets or candidate["threshold"] is not None
        if listing := has_others and decision.listing(attribute):
            splits = map(listing.split, range(len(listing)))
            candidate["tried"] = list(
                map(entry, splits, listing.weighted.tolist(), listing.gain.tolist())
            )
