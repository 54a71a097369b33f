"""The figures are those of the weather table, as Mitchell (1997) and Quinlan (1986) print them."""

import pytest

import reportgen
from reportgen.formula.parse import parse
from reportgen.homework.judge import Address, Judge, Kind, Verdict
from reportgen.model.split import Split

OUTLOOK, TEMPERATURE, HUMIDITY, WIND = range(4)


def root(table="playtennis", **options):
    return Judge.at_root(reportgen.solve(table, **options).case.learned.trace)


def say(judge, quantity, attribute, line, branch=None, where=None):
    address = Address(quantity, judge.test(attribute), branch)
    return judge.figure(address, [parse(each) for each in line.split("=")], where)


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("2*2/5*(1-2/5) = 0.48", "right"),
        ("2*3/5*(1-3/5) = 12/25", "right"),
        ("1 - 0.4^2 - 0.6^2 = 0.480", "right"),
        ("48%", "right"),
        ("0.5", "arithmetic"),
        ("0.481", "arithmetic"),
        ("2*2/5*(1-2/5) = 0.444", "arithmetic"),
        ("2*3/4*(1-3/4) = 0.375", "count"),
        ("2*0.5*0.5 = 0.5", "count"),
        ("2*2/5*(1-3/5) = 0.48", "notation"),
    ],
)
def test_a_branch(line, kind):
    assert say(root(method="gini"), "branch", OUTLOOK, line, branch=0).kind == kind


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("0.247", "right"),
        ("0.246", "right"),
        ("0.25", "right"),
        ("0.2467498", "right"),
        ("0.940 - 0.694 = 0.246", "right"),
        ("0.94 - 0.69 = 0.25", "right"),
        ("0.245", "arithmetic"),
        ("0.248", "arithmetic"),
        ("0.940 - 0.684 = 0.256", "arithmetic"),
        ("0.940 - 4/14*0.971 - 5/14*0.971 = 0.316", "count"),
    ],
)
def test_the_tolerance_follows_from_the_digits(line, kind):
    assert say(root(), "gain", OUTLOOK, line).kind == kind


def test_a_wrong_weight_of_a_pure_branch_is_seen():
    line = "5/14*0.48 + 5/14*0 + 5/14*0.48 = 0.343"
    assert say(root(method="gini"), "weighted", OUTLOOK, line).kind == Kind.NOTATION


def test_a_miscount_is_carried_to_the_choice():
    judge = root(method="gini")
    high = Address("count", judge.test(HUMIDITY), 0, label=0)
    assert judge.figure(high, [parse("1")], "B2").kind == Kind.COUNT
    carried = Verdict(Kind.CARRIED, "B2")
    assert say(judge, "branch", HUMIDITY, "2*1/4*3/4 = 0.375", branch=0) == carried
    assert say(judge, "weighted", HUMIDITY, "0.310") == carried
    scores = [Address("weighted", judge.test(each)) for each in (HUMIDITY, OUTLOOK)]
    assert judge.comparison(scores, "<") == carried
    assert judge.choice(judge.test(HUMIDITY)) == carried
    assert judge.choice(judge.test(WIND)).kind == Kind.CHOICE
    assert judge.choice(judge.test(OUTLOOK)).kind == Kind.RIGHT


def test_a_new_slip_on_top_of_an_old_one_is_not_carried():
    judge = root(method="gini")
    say(judge, "branch", HUMIDITY, "0.375", branch=0)
    assert say(judge, "weighted", HUMIDITY, "0.375/2 + 0.245/2 = 0.41").kind == Kind.ARITHMETIC


def test_a_fork_leaves_the_judge_as_it_was():
    judge = root()
    say(judge.fork(), "gain", WIND, "0.9")
    assert judge.choice(judge.test(WIND)).kind == Kind.CHOICE


def test_below_a_wrong_choice_either_tied_attribute_is_right():
    judge = root(method="gini")
    normal = judge.child(judge.test(HUMIDITY), 1)
    assert normal.decision.sample.rows.tolist() == [4, 5, 6, 8, 9, 10, 12]
    assert [normal.choice(normal.test(each)).kind for each in (OUTLOOK, TEMPERATURE, WIND)] == [
        Kind.RIGHT,
        Kind.CHOICE,
        Kind.RIGHT,
    ]


def test_the_best_ratio_does_not_win_on_less_than_the_mean_gain():
    judge = root(method="c45")
    say(judge, "ratio", WIND, "0.49", where=1)
    assert judge.choice(judge.test(WIND)).kind == Kind.CHOICE


@pytest.mark.parametrize(("cut", "kind"), [(97.5, "right"), (95, "right"), (80, "choice")])
def test_any_number_between_two_values_is_the_same_cut(cut, kind):
    assert root("tax-cheat").threshold(Split(2, cut * 1000)).kind == kind


def test_a_forced_test_is_the_right_one():
    judge = root(force="Wind")
    assert [judge.choice(judge.test(each)).kind for each in (WIND, OUTLOOK)] == ["right", "choice"]


def test_either_class_of_a_tied_vote_is_right():
    judge = root()
    strong, weak = (judge.child(judge.test(WIND), branch) for branch in (1, 0))
    assert [strong.leaf(each).kind for each in (0, 1)] == ["right", "right"]
    assert [weak.leaf(each).kind for each in (0, 1)] == ["choice", "right"]
