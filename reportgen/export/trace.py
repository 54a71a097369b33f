"""The trace as JSON. docs/trace.md describes the format."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import orjson

from reportgen.builder import criteria
from reportgen.builder.stopping import impurities
from reportgen.model.flow import Flow, Router
from reportgen.model.learned import Learned
from reportgen.model.prediction import Evaluation
from reportgen.model.rules import Rule, leaf_rules
from reportgen.model.split import UNKNOWN, Condition, Split, value_count
from reportgen.model.trace import Standing, Survey, Trace
from reportgen.model.tree import Forks, Node, Stop
from reportgen.phrases import Phrases
from reportgen.progress import progress
from reportgen.table.dataset import Dataset, Floats, Ints
from reportgen.working import measures
from reportgen.working.case import Case

VERSION = 1
# With --detail full, a node's rows and other tests are listed for so many decisions, so large.
_LISTED_DECISIONS, _LISTED_ROWS = 36, 1000
_MOST_INDENTED = 2000  # nodes

Json = dict[str, Any]


def write(case: Case, phrases: Phrases, stem: str) -> dict[str, bytes]:
    data, learned = case.data, case.learned
    kinds = {True: "categorical", False: "numeric"}
    trace = {
        "format": "reportgen-trace",
        "version": VERSION,
        "target": data.target.name,
        "classes": data.classes,
        "attributes": [
            {"name": each.name, "kind": kinds[hasattr(each, "values")]} for each in data.attributes
        ],
        "ignored": case.table.ignored,
        "notes": [phrases(note.key, **note.fields) for note in case.table.notes],
        "settings": learned.trace.settings,
        "nodes": _nodes(case),
        "rules": [_rule(rule) for _, rule in leaf_rules(learned.tree)],
        "pruning": _pruning(learned),
        **_measures(case),
    }
    if case.comparisons:
        trace["compare"] = {
            name: _nodes(replace(case, learned=Learned(root.trace, root.trace.tree)))[0]
            for name, root in case.comparisons.items()
        }
    if case.to_classify:
        trace["predictions"] = [
            {"row": str(label), "prediction": data.classes[each] if data.classes else each}
            for rows in case.to_classify
            for label, each in zip(
                rows.labels.tolist(), learned.predict(rows).tolist(), strict=True
            )
        ]
    indent = orjson.OPT_INDENT_2 if len(trace["nodes"]) <= _MOST_INDENTED else 0
    try:
        return {f"{stem}.json": orjson.dumps(trace, option=indent | orjson.OPT_APPEND_NEWLINE)}
    finally:
        _condition.cache_clear()


def _nodes(case: Case) -> list[Json]:
    trace = case.learned.trace
    tree, data = trace.tree, case.data
    names, tallies = [column.name for column in data.attributes], _tallies(data, tree.totals)
    predictions = (
        np.take(data.classes, tree.votes) if data.classes else tree.answers[:, 0]
    ).tolist()
    columns = (tree.parent, trace.impurity, tree.attribute, tree.number, tree.stop, trace.forced)
    nodes = [
        {
            "id": at,
            "parent": parent if at else None,
            "condition": None,
            **tallies[at],
            "impurity": impurity,
            "prediction": predictions[at],
            "split": names[attribute] if number else None,
            "decision": number or None,
            "forced": forced,
            "stop": _word(Stop(stop)) if stop else None,
            "tied": [],
            "candidates": [],
        }
        for at, (parent, impurity, attribute, number, stop, forced) in enumerate(
            zip(*(each.tolist() for each in columns), strict=True)
        )
    ]
    for node in tree.decisions.tolist():
        for at, condition in enumerate(Node(tree, node).split.conditions(data), tree.first[node]):
            nodes[at]["condition"] = _condition(condition)

    router = Router(data)
    levels = router.descend(tree, Flow.at_root(data.weights), tree.share)
    for survey, (flow, _) in zip(progress(trace.surveys, "JSON"), levels, strict=False):
        slot = np.full(len(nodes), -1)
        slot[survey.nodes] = np.arange(len(survey.nodes))
        flow = replace(flow, node=slot[flow.node])
        searched, spent = [nodes[at] for at in survey.nodes.tolist()], _spent(trace, survey.nodes)
        for attribute, name in enumerate(names):
            found = _candidates(trace, router, survey, flow[flow.node >= 0], attribute)
            for node, candidate, is_spent in zip(searched, found, spent[attribute], strict=True):
                if not is_spent:
                    node["candidates"].append({"attribute": name, **candidate})
        best = survey.standing == Standing.BEST
        for at in np.flatnonzero(best.sum(axis=0) > 1).tolist():
            searched[at]["tied"] = [names[each] for each in np.flatnonzero(best[:, at])]
    _add_listings(case, nodes)
    return nodes


def _spent(trace: Trace, nodes: Ints) -> list[list[bool]]:
    """Attributes × nodes: those that have had a branch for each value higher up."""
    tree = trace.tree
    values = np.array([value_count(column) for column in tree.data.attributes], np.intp)
    spent, slot = np.zeros((len(values), len(nodes)), bool), np.arange(len(nodes))
    while trace.settings.splits == "multiway" and values.any() and nodes[0]:
        nodes = tree.parent[nodes]
        spent[tree.attribute[nodes], slot] |= tree.width[nodes] == values[tree.attribute[nodes]]
    return list(spent.tolist())


def _candidates(
    trace: Trace, router: Router, survey: Survey, flow: Flow, attribute: int
) -> Iterator[Json]:
    """One attribute's best test at each node of a survey, counted for all of them at once."""
    data, criterion = trace.tree.data, criteria.CRITERIA[trace.settings.criterion]
    slots, values = len(survey.nodes), value_count(data.attributes[attribute])
    cells, standing = (
        router.cells[attribute, flow.row].astype(float),
        survey.standing[attribute].tolist(),
    )
    # An attribute with no test keeps the node's rows in one branch.
    untested = (survey.standing[attribute] == Standing.NO_TEST) & (
        not values or attribute in survey.groups
    )
    groups = survey.groups.get(attribute, np.arange(values)[None]).astype(np.intp)
    known = ~np.isnan(cells)
    highest = np.full(slots, -np.inf)
    if values and attribute in survey.groups:
        alone = known & untested[flow.node]
        groups[flow.node[alone], cells[alone].astype(np.intp)] = 0
    elif not values:
        np.maximum.at(highest, flow.node[known], cells[known])
    threshold = np.where(untested, highest, survey.low[attribute])
    lookup = (
        np.arange(slots) * values * (attribute in survey.groups) if values else np.full(slots, -1)
    )
    width = max(int(groups.max(initial=0)) + 1, 2)
    forks = Forks(lookup, lookup, np.full(slots, attribute), threshold, lookup, groups.ravel())
    branch = router.branches(forks, flow.node, flow.row)

    def counted(pieces: Flow, bins: int) -> tuple[Floats, Floats, Floats]:
        totals = pieces.totals(data, bins)
        weight = totals.sum(axis=1) if data.classes else totals[:, 0]
        return totals, weight, impurities(data, criterion.impurity, pieces, totals)

    whole = np.bincount(flow.node, flow.weight, slots)
    pieces = flow[branch != UNKNOWN]
    _, known_weight, before = counted(pieces, slots)
    totals, sizes, ms = counted(
        replace(pieces, node=pieces.node * width + branch[known]), slots * width
    )
    sizes_by_branch = list(sizes.reshape(slots, width).T)
    with np.errstate(all="ignore"):
        weighted = criteria.weighted_mean(
            known_weight, sizes_by_branch, list(ms.reshape(slots, width).T)
        )
        weighted = np.nan_to_num(weighted)
        gain = criteria.gain(before, weighted, known_weight / whole)
        gain = np.where(gain > 1e-14 * before, gain, 0.0)
        scores = {"weighted_impurity": weighted, "gain": gain, "known_share": known_weight / whole}
        if trace.settings.cut_penalty and not values:
            scores["penalty"] = criteria.cut_penalty(whole, np.maximum(survey.tried[attribute], 1))
        if criterion.score == "ratio":
            information = np.abs(
                criteria.split_info(whole, [*sizes_by_branch, whole - known_weight])
            )
            ratio = criteria.gain_ratio(gain - scores.get("penalty", 0), information)
            separates = (sizes.reshape(slots, width) > 0).sum(axis=1) > 1
            scores |= {"split_info": information, "gain_ratio": np.where(separates, ratio, np.nan)}

    tallies, impurity = _tallies(data, totals), ms.tolist()
    figures = zip(*(each.tolist() for each in scores.values()), strict=True)
    splits = _splits(trace, survey, attribute, groups, untested, highest)
    for slot, (split, conditions), scored in zip(range(slots), splits, figures, strict=True):
        yield {
            "threshold": split,
            "branches": [
                {"condition": condition, **tallies[at], "impurity": impurity[at]}
                for at, condition in enumerate(conditions, slot * width)
            ],
            **dict(zip(scores, scored, strict=True)),
            "standing": _STANDINGS[standing[slot]],
        }


def _splits(
    trace: Trace, survey: Survey, attribute: int, groups: Ints, untested: Any, highest: Floats
) -> Iterator[tuple[float | None, list[Json]]]:
    """Each node's threshold, if it has one, and the conditions of its branches."""
    data, slots = trace.tree.data, len(survey.nodes)
    name = data.attributes[attribute].name
    if value_count(data.attributes[attribute]):
        distinct, which = np.unique(groups, axis=0, return_inverse=True)
        conditions = [
            [_condition(each) for each in Split.of(attribute, row).conditions(data)]
            if row.max() >= 0
            else []
            for row in distinct
        ]
        yield from ((None, conditions[at]) for at in np.broadcast_to(which, slots).tolist())
        return
    arrays = (survey.low[attribute], survey.high[attribute], untested, highest)
    for low, high, alone, top in zip(*(each.tolist() for each in arrays), strict=True):
        if alone:
            yield None, [{"attribute": name, "op": "<=", "value": top}] * (top > -np.inf)
        else:
            cut = trace.splitter.threshold(attribute, low, high)
            yield cut, [{"attribute": name, "op": op, "value": cut} for op in ("<=", ">")]


def _add_listings(case: Case, nodes: list[Json]) -> None:
    """The rows of each node and every test tried, as far as --detail asks."""
    detail, data = case.options.detail, case.data
    places = {column.name: at for at, column in enumerate(data.attributes)}
    lists_subsets = case.learned.trace.settings.splits != "multiway"
    for decision in case.decisions[: {"brief": 0, "full": _LISTED_DECISIONS, "all": None}[detail]]:
        if detail == "full" and len(decision.sample.rows) > _LISTED_ROWS:
            continue
        for node in (decision.node, *decision.node.children):
            nodes[node.id]["rows"] = (case.decisions.at(node.id).sample.rows + 1).tolist()
        for candidate in nodes[decision.node.id]["candidates"]:
            attribute = places[candidate["attribute"]]
            has_others = lists_subsets or candidate["threshold"] is not None
            if listing := has_others and decision.listing(attribute):
                splits = map(listing.split, range(len(listing)))
                scores = zip(splits, listing.weighted.tolist(), listing.gain.tolist(), strict=True)
                candidate["tried"] = [
                    {
                        "threshold": split.threshold,
                        **(
                            {"groups": [each.value for each in split.conditions(data)]}
                            if split.groups
                            else {}
                        ),
                        "weighted_impurity": max(weighted, 0.0),
                        "gain": max(gain, 0.0),
                    }
                    for split, weighted, gain in scores
                ]


def _tallies(data: Dataset, totals: Floats) -> list[Json]:
    if not data.classes:
        return [{"weight": weight} for weight in _plain(totals[:, 0])]
    classes = data.classes
    return [
        {"weight": weight, "counts": dict(zip(classes, counts, strict=True))}
        for weight, counts in zip(_plain(totals.sum(axis=1)), _plain(totals), strict=True)
    ]


def _plain(weights: Floats) -> list[Any]:
    """Whole counts as integers."""
    whole = not (weights % 1).any() and weights.max(initial=0) < 2**53
    return list((weights.astype(np.int64) if whole else weights).tolist())


@cache
def _condition(condition: Condition) -> Json:
    return {"attribute": condition.column.name, "op": condition.op, "value": condition.value}


def _rule(rule: Rule) -> Json:
    return {
        "conditions": [_condition(each) for each in rule.conditions],
        "prediction": rule.prediction,
        "weight": int(rule.weight) if rule.weight.is_integer() else rule.weight,
    }


def _pruning(learned: Learned) -> Json:
    pruning: Json = {
        "kind": learned.trace.settings.prune,
        "steps": [
            {"kind": each.kind, "decision": each.number, "verdict": each.verdict}
            | {"subtree": float(each.subtree.cost), "leaf": float(each.leaf.cost)}
            | ({"raised": each.raised.cost} if each.raised else {})
            for each in learned.reviews
        ],
    }
    if learned.links:
        pruning["alphas"] = [link.alpha for link in learned.links]
        pruning["impurities"] = [link.risk for link in learned.links]
        pruning["leaves"] = [link.leaves for link in learned.links]
        pruning["losses"] = [link.loss for link in learned.links]
        pruning["chosen"] = learned.chosen_link
    if learned.rules:
        pruning["rules"] = [_rule(rule) for rule in learned.rules]
    return pruning


def _measures(case: Case) -> Json:
    def of(evaluation: Evaluation) -> Json:
        if not case.data.classes:
            steps = measures.regression(evaluation)
            return {
                key: float(steps[key].value) if key in steps else None
                for key in ("mse", "rmse", "mae", "r2")
            }
        classes = evaluation.data.classes
        rows = (dict(zip(classes, row, strict=True)) for row in _plain(evaluation.confusion))
        accuracy = measures.accuracy(evaluation.loss, evaluation.weight)
        return {
            "accuracy": float(accuracy.value),
            "confusion": dict(zip(classes, rows, strict=True)),
        }

    by_role = {role: of(evaluation) for role, evaluation in case.evaluations.items()}
    return {key: {role: each[key] for role, each in by_role.items()} for key in by_role["training"]}


def _word(member: Stop | Standing) -> str:
    return member.name.lower().replace("_", "-")


_STANDINGS = [_word(standing) for standing in Standing]
