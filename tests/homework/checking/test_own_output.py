"""The worked solution passes its own check, and no figure in it can be changed unseen."""

import random
import re

import pytest

import reportgen
from reportgen.exercise import examples
from reportgen.homework.checking import check

NOTATIONS = ("mn", "zhou", "lihang", "han")
REGRESSION = ("hours-played", "least-squares")
FIGURE = re.compile(r"(?<![A-Za-z\d.^_])\d+(\.\d+)?")
# Each exercise comes once, and each pair of a language and a notation three times.
CASES = [
    (name, ("en", "zh")[at % 2], NOTATIONS[at // 2 % 4])
    for at, name in enumerate(each for each in examples() if each not in REGRESSION)
]


@pytest.mark.parametrize(("name", "lang", "notation"), CASES)
def test_nothing_is_found_in_it(name, lang, notation):
    solution = reportgen.solve(name, lang=lang, notation=notation)
    outcome = check(solution, solution.text())
    assert (outcome.findings, outcome.missing, outcome.unchecked) == ((), (), ())
    assert outcome.checked > 20


@pytest.mark.parametrize(
    "options",
    [{"compare": ["gain-ratio", "error"]}, {"method": "cart", "prune": "cost-complexity"}],
)
def test_nor_with_other_options(options):
    solution = reportgen.solve("playtennis", **options)
    assert check(solution, solution.text()).findings == ()


def test_its_working_is_read_and_not_merely_recognised():
    solution = reportgen.solve("tax-cheat")
    # Without its underlines it is no longer taken for a copy.
    lines = [each for each in solution.text().split("\n") if not re.fullmatch("[-=·]+", each)]
    outcome = check(solution, "\n".join(lines))
    working = {at for at, line in enumerate(lines, 1) if re.search(r"≈ \d", line)}
    assert working
    assert (working - {*outcome.right}, outcome.findings) == (set(), ())


@pytest.mark.parametrize(
    ("name", "lang"), [("fertilizer", "zh"), ("tax-cheat-cart", "en"), ("greedy-root", "en")]
)
def test_a_corrupted_figure_is_pointed_at(name, lang):
    solution = reportgen.solve(name, lang=lang)
    text = solution.text()
    for found in random.Random(name).sample([*FIGURE.finditer(text)], 4):
        places = len(found[1] or ".") - 1
        other = f"{float(found[0]) + (-(10**-places) if float(found[0]) else 1):.{places}f}"
        outcome = check(solution, text[: found.start()] + other + text[found.end() :])
        assert outcome.first_mistake.line == text.count("\n", 0, found.start()) + 1, found


@pytest.mark.parametrize(
    ("right", "typed", "found"),
    [
        ("≈ 0.722", "≈ 0.721", True),  # cut short, which other answers may be
        ("2/9 * H(D2)", "3/9 * H(D2)", True),  # the weight of a branch whose entropy is 0
        ("≈ 0.722", "≈ 0.72", False),
        ("1/5 * log2(1/5) + 4/5 * log2(4/5)", "4/5 * log2(4/5) + 1/5 * log2(1/5)", False),
    ],
)
def test_a_copy_is_held_to_the_last_digit(right, typed, found):
    solution = reportgen.solve("loan")
    text = solution.text()
    line = text.count("\n", 0, text.index(right)) + 1
    outcome = check(solution, text.replace(right, typed, 1))
    assert [each.line for each in outcome.findings] == [line] * found
