"""The worked solution passes its own check on tables that no book has."""

import random

import pandas as pd
import pytest

import reportgen
from reportgen.homework.checking import check


def findings(columns, **options):
    solution = reportgen.solve(pd.DataFrame(columns), keep=list(columns)[:-1], **options)
    outcome = check(solution, solution.text())
    assert outcome.checked
    return outcome.findings


@pytest.mark.parametrize("seed", range(24))
def test_random_tables(seed):
    dice = random.Random(seed)
    rows = range(dice.randint(6, 12))
    columns = {
        "Soil": [dice.choice(["clay", "sand", "loam"]) for _ in rows],
        "Sown": [f"2024-03-{dice.randint(1, 28):02}" for _ in rows],
        "Depth": [dice.randint(2, 40) for _ in rows],
        "Grew": ["yes", "no", *(dice.choice(["yes", "no"]) for _ in rows[2:])],
    }
    method = ("gini", "id3", "c45", "cart")[seed % 4]
    assert findings(columns, method=method, lang=dice.choice(["en", "zh"])) == ()


def test_a_last_attribute_whose_cut_leaves_both_sides_pure():
    columns = {
        "Soil": ["sand", "clay", "clay", "sand", "clay", "sand"],
        "Depth": [1, 4, 12, 17, 20, 25],
        "Grew": ["no"] * 3 + ["yes"] * 3,
    }
    assert findings(columns) == ()


def test_a_deep_tree_whose_steps_are_drawn_from_a_later_decision():
    columns = {"Depth": [3, 5, 8, 13, 21, 22, 30, 37, 41], "Grew": ["yes", "no"] * 4 + ["yes"]}
    assert findings(columns) == ()
