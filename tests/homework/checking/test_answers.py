"""Answers in many styles. Each file opens with its exercise, and `!!kind` ends a faulty line."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reportgen
from reportgen.errors import InputError
from reportgen.homework.checking import check

ANSWERS = sorted((Path(__file__).parent / "answers").glob("*.txt"))
WEATHER = reportgen.solve("playtennis")


def faults(outcome):
    unchecked = {each.number: "unchecked" for each in outcome.unchecked}
    return {each.line: each.kind for each in outcome.findings} | unchecked


@pytest.mark.parametrize("path", ANSWERS, ids=lambda path: path.stem)
def test_the_faulty_lines_are_found_and_no_others(path):
    head, *lines = path.read_text(encoding="utf-8").split("\n")
    _, table, *options = head.split()
    solution = reportgen.solve(table, **dict(each.split("=") for each in options))
    texts, _, kinds = zip(*(line.partition("  !!") for line in lines), strict=True)
    outcome = check(solution, "\n".join(texts))
    assert faults(outcome) == {number: kind for number, kind in enumerate(kinds, 1) if kind}
    results = {at for at, text in enumerate(texts, 1) if re.search(r"\w.*[^<]= ?\d*\.\d", text)}
    assert results <= {*outcome.right, *faults(outcome)}


def test_the_published_answer(corpus):
    text = next(corpus.glob("sources/000*")).read_text(encoding="utf-8")
    outcome = check(reportgen.solve("fertilizer"), text)
    notation = dict.fromkeys((96, 108, 122, 134, 135), "notation")
    expected = {22: "arithmetic", 48: "count", 50: "carried", 56: "carried", 171: "count"}
    assert faults(outcome) == expected | notation
    assert [each.origin for each in outcome.findings if each.origin] == [48, 48]
    assert (outcome.first_mistake.line, outcome.tree_changed, outcome.missing) == (22, True, ())


def test_the_right_line_keeps_the_students_numbering():
    text = "Outlook:\nRain: M1 = 0.48\nSunny: M2 = 0.48\nOvercast: M3 = 0\nN1 = M1 + M2 = 0.96"
    (finding,) = check(reportgen.solve("playtennis", method="gini"), text).findings
    assert finding.right == "N1 = 5/14 * M2 + 4/14 * M3 + 5/14 * M1 = 12/35 ≈ 0.343"


def test_steps_left_out_are_listed():
    text = "Entropy(Weak) = 0.811\nGain(Wind) = 0.048\nGain(Outlook) = 0.246\nThe root is Outlook."
    missing = {(each.node, each.step, each.attribute) for each in check(WEATHER, text).missing}
    assert missing == {
        ("", "branch", "Wind"),
        ("", "gain", "Humidity"),
        ("", "gain", "Temperature"),
        ("Outlook = Sunny", "node", None),
        ("Outlook = Rain", "node", None),
    }


def test_a_subset_keeps_its_number_as_a_node():
    # 0.918 is also the entropy of a branch there, whose siblings would then be left out.
    text = "根结点选有自己的房子\n对D2：H(D2) = 0.918\ng(D2,年龄) = 0.251\ng(D2,有工作) = 0.918"
    outcome = check(reportgen.solve("loan"), text)
    assert outcome.right == (1, 2, 3, 4)
    assert "branch" not in {each.step for each in outcome.missing}


def test_a_leaf_in_other_words_is_not_passed_in_silence():
    assert faults(check(WEATHER, "Overcast: they all play, a leaf")) == {1: "unchecked"}


def test_some_rows_of_a_mixed_node_are_not_taken_for_a_leaf():
    text = "Root: Outlook\nOutlook = Sunny:\nThe last two days are all Yes."
    assert faults(check(WEATHER, text)) == {3: "unchecked"}


@pytest.mark.parametrize(
    "words",
    ["The first split should be Wind.", "Wind goes at the top.", "以Wind为根", "第一层是Wind"],
)
def test_a_choice_is_heard_in_other_words(words):
    assert faults(check(WEATHER, f"Gain(Wind) = 0.048\n{words}")) == {2: "choice"}


def test_a_slip_of_notation_is_not_the_first_real_mistake():
    outcome = check(WEATHER, "Gain(Wind) > Gain(Outlook)\nGain(Humidity) = 0.115")
    assert [each.kind for each in outcome.findings] == ["notation", "arithmetic"]
    assert (outcome.first_mistake.line, outcome.tree_changed) == (2, False)


def test_working_by_another_criterion_is_pointed_out():
    outcome = check(WEATHER, "Gini(Outlook) = 0.343")
    assert outcome.right == (1,)
    assert "--method" in outcome.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "\n" * 20_000 + "x",
        "x" * 2_000_000,
        "1 + " * 2000,
        "Gain(Wind) = " + "(" * 500 + "1" + ")" * 500,
        "Gain(Wind) = 9^9^9^9",
        "Gain(Wind)" + " = 1" * 50,
        "M1 = 0, M2 = 0, M3 = 0\n" * 700,
    ],
    ids=["lines", "characters", "line", "nesting", "power", "sides", "figures"],
)
def test_an_absurd_answer_is_refused(text):
    with pytest.raises(InputError, match=r"more than|at most"):
        check(WEATHER, text)


def test_regression_is_refused():
    with pytest.raises(InputError, match="classification"):
        check(reportgen.solve("hours-played"), "SD = 9.32")


SYMBOLS = "Gain( Entropy( H( I( M1 M2 N1 N2 p D1 S_ |S| Outlook Humidity Wind sunny High yes no"
SIGNS = "≤ < > = = = : → , | ( ) ) [ ] { } 0 1 2 5/14 0.246 75 + - * / log2 ^ \\frac{"
WORDS = ["\n", "\n", "\n├─ ", " ", "  ", " choose ", " best ", " root ", " if ", " then "]
PIECES = SYMBOLS.split() + SIGNS.split() + WORDS


@pytest.mark.parametrize("solution", [WEATHER, reportgen.solve("golf-missing")], ids=["id3", "j48"])
@settings(max_examples=25)
@given(text=st.lists(st.sampled_from(PIECES), min_size=20, max_size=80).map("".join))
def test_any_text_gets_one_verdict_a_line(solution, text):
    try:
        outcome = check(solution, text)
    except InputError:
        return
    lines = [*outcome.right, *(each.line for each in outcome.findings)]
    lines += [each.number for each in outcome.unchecked]
    assert len(lines) == len(set(lines))


def test_a_control_character_changes_nothing():
    answer = "Sunny has 2 yes, 3 no\x00 in all.\nGain(Outlook)\x00 = 0.264"
    assert faults(check(WEATHER, answer)) == {2: "arithmetic"}
