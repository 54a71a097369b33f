import pytest
from hypothesis import given
from hypothesis import strategies as st

import reportgen
from reportgen.exercise import Exercise
from reportgen.options import Options
from reportgen.solution import solve_table
from reportgen.table import table_of
from tests.support import dataset, tables, trace_of


def test_the_fertilizer_trace_has_the_right_figures():
    trace = trace_of(reportgen.solve("fertilizer"))
    root = trace["nodes"][0]
    assert (trace["format"], trace["version"], trace["target"]) == (
        "reportgen-trace",
        1,
        "是否施肥",
    )
    assert (root["split"], root["counts"], root["tied"]) == ("天气", {"否": 5, "是": 9}, [])
    assert root["rows"] == list(range(1, 15))
    assert [each["weighted_impurity"] for each in root["candidates"]] == pytest.approx(
        [12 / 35, 37 / 84, 18 / 49, 3 / 7]
    )
    assert root["candidates"][0]["branches"][0] == {
        "condition": {"attribute": "天气", "op": "=", "value": "晴天"},
        "weight": 5,
        "counts": {"否": 3, "是": 2},
        "impurity": pytest.approx(0.48),
    }
    assert len(trace["rules"]) == 5
    assert trace["accuracy"] == {"training": 1}


def test_the_published_tree_has_its_tie():
    trace = trace_of(reportgen.solve("fertilizer-as-published"))
    middle = trace["nodes"][2]
    assert (middle["condition"]["value"], middle["tied"]) == ("中", ["天气", "风力"])
    assert middle["candidates"][0]["weighted_impurity"] == pytest.approx(4 / 21)
    assert len(trace["rules"]) == 8


def test_thresholds_are_in_full_units_and_every_one_is_listed():
    root = trace_of(reportgen.solve("tax-cheat"))["nodes"][0]
    assert root["tied"] == ["Marital Status", "Taxable Income"]
    assert [round(each["gain"], 3) for each in root["candidates"]] == [0.192, 0.281, 0.281]
    income = root["candidates"][2]
    assert income["threshold"] == 97500
    assert [each["threshold"] / 1000 for each in income["tried"]] == [
        65,
        72.5,
        80,
        87.5,
        92.5,
        97.5,
        110,
        122.5,
        172.5,
    ]
    assert (
        "tried"
        not in trace_of(reportgen.solve("tax-cheat", detail="brief"))["nodes"][0]["candidates"][2]
    )


@given(
    st.booleans().flatmap(tables),
    st.sampled_from(["multiway", "subset", "one-vs-rest", "grouped"]),
    st.sampled_from(["gini", "c45", "j48"]),
)
def test_the_trace_agrees_with_the_exact_working(table, splits, method):
    data = dataset(*table)
    options = {"splits": splits, "method": method if data.classes else "cart", "max_depth": 3}
    solution = solve_table(Exercise(None, Options.of(options), "t"), table_of(data))
    nodes = trace_of(solution)["nodes"]
    for decision in solution.decisions:
        written = {each["attribute"]: each for each in nodes[decision.node.id]["candidates"]}
        for candidate in decision.candidates:
            entry = written[candidate.column.name]
            assert entry["threshold"] == candidate.split.threshold
            assert entry["gain"] == pytest.approx(float(candidate.gain.value), abs=1e-9)
            assert [
                (b["condition"]["value"], b["weight"], b["impurity"]) for b in entry["branches"]
            ] == [
                (
                    b.condition.value,
                    pytest.approx(float(b.tally.weight)),
                    pytest.approx(float(b.impurity.value), abs=1e-9),
                )
                for b in candidate.branches
            ]
            if decision.quantity == "ratio" and candidate.ratio:
                assert entry["gain_ratio"] == pytest.approx(float(candidate.ratio.value), abs=1e-7)
