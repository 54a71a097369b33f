"""The trees that Weka, scikit-learn and rpart grow on public data sets."""

import json
import os
import re
from pathlib import Path

import pytest

import reportgen
from tests.support import trace_of


def sets_with(pattern):
    folder = Path(os.environ.get("REPORTGEN_CORPUS", "absent")) / "peers"
    found = [f"{path.parent.name}/{path.name}" for path in sorted(folder.glob(f"*/{pattern}"))]
    return pytest.mark.parametrize("result", found or ["absent"])


def run(corpus, result, **options):
    path = corpus / "peers" / result
    kinds = json.loads(path.with_name("columns.json").read_text())
    named = {
        kind: [name for name in kinds if kinds[name] == kind] for kind in ("nominal", "numeric")
    }
    data = path.with_name("data.csv")
    solution = reportgen.solve(
        data, categorical=named["nominal"], numeric=named["numeric"], **options
    )
    return solution, json.loads(path.read_text())


def assert_same_predictions(corpus, result, solution, peer):
    ours = solution.predict((corpus / "peers" / result).with_name("data.csv")).prediction.tolist()
    assert ours == (
        peer["predictions"] if isinstance(ours[0], str) else pytest.approx(peer["predictions"])
    )


def assert_same_as_weka(solution, text):
    lines = [line.lstrip("| ") for line in text.splitlines() if re.search(" (=|<=|>) ", line)]
    nodes = list(solution.tree.root.walk())[1:]
    for node, line in zip(nodes, lines, strict=True):
        name, op, value, label, weight = re.fullmatch(
            r"(.+?) (=|<=|>) (.+?)(?:: (.+?)(?: \(([\d.]+).*\))?)?", line
        ).groups()
        condition = node.condition
        assert (condition.column.name, condition.op) == (name, op)
        assert condition.value == (value if op == "=" else pytest.approx(float(value), abs=1e-6))
        assert node.is_leaf == (label is not None)
        # Weka's Id3 gives an empty branch no class; ours takes its parent's.
        if label and (label != "null" or node.weight):
            assert node.prediction == label
        if weight:
            assert node.weight == pytest.approx(float(weight), abs=0.00501)


@sets_with("j48*.json")
def test_j48_equals_weka(corpus, result):
    solution, peer = run(
        corpus, result, method="j48", prune="none" if "unpruned" in result else None
    )
    assert_same_as_weka(solution, peer["text"])
    assert_same_predictions(corpus, result, solution, peer)


@sets_with("id3.json")
def test_id3_equals_weka(corpus, result):
    """Weka lets rounding break exact ties, so its choices are forced, and each must be a best."""
    path, orders = [], {}
    for line in json.loads((corpus / "peers" / result).read_text())["text"].splitlines():
        if found := re.fullmatch(r"((?:\|  )*)(.+?) = ([^:]+).*", line):
            path[found[1].count("|") :] = [f"{found[2]}={found[3]}"]
            orders[f"{' & '.join(path[:-1])} => {found[2]}"] = None
    solution, peer = run(corpus, result, method="id3", force=list(orders))
    assert_same_as_weka(solution, peer["text"])
    assert all(decision.chosen in decision.best for decision in solution.decisions)
    if "tic-tac-toe" not in result:
        assert_same_as_weka(run(corpus, result, method="id3")[0], peer["text"])


@sets_with("sklearn_*.json")
def test_cart_equals_scikit_learn(corpus, result):
    given = dict(
        re.findall(r"(\w+)=(\w+)", json.loads((corpus / "peers" / result).read_text())["options"])
    )
    criterion = {"entropy": "gain", "squared_error": "squared-error"}.get(
        given["criterion"], "gini"
    )
    depth = None if given.get("max_depth", "None") == "None" else int(given["max_depth"])
    options = {"method": "cart", "criterion": criterion, "max_depth": depth}
    solution, peer = run(corpus, result, **options)
    tests = re.findall(r"--- (.+?) (<=|>) +(\S+)", peer["text"])
    ours = [node.condition for node in list(solution.tree.root.walk())[1:]]
    assert [(each.column.name, each.op) for each in ours] == [test[:2] for test in tests]
    assert [each.value for each in ours] == pytest.approx(
        [float(test[2]) for test in tests], abs=1e-5
    )
    assert_same_predictions(corpus, result, solution, peer)
    if "alphas" in peer:
        pruning = trace_of(run(corpus, result, prune="cost-complexity", alpha=0, **options)[0])[
            "pruning"
        ]
        assert pruning["alphas"] == pytest.approx(peer["alphas"])
        assert pruning["impurities"] == pytest.approx(peer["impurities"])
        assert pruning["leaves"] == peer["leaves_at_alpha"]


@sets_with("rpart.json")
def test_cart_equals_rparts_root_scores(corpus, result):
    solution, peer = run(corpus, result, method="cart", max_depth=1)
    root = trace_of(solution)["nodes"][0]
    scale = root["weight"] if "counts" in root else 1 / root["impurity"]
    ours = {each["attribute"]: each["gain"] * scale for each in root["candidates"]}
    theirs = {each["attribute"]: each["improve"] for each in peer["root_primary_splits"]}
    assert {name: ours[name] for name in theirs} == pytest.approx(theirs)
