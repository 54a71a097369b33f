import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.formula.expression import Symbol
from reportgen.formula.parse import FormulaError, FormulaTooLargeError, parse, parse_from


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("12/35", 12 / 35),
        ("=2*2/5*(1-2/5)", 0.48),
        ("２×２／５×（１－２／５）", 0.48),
        ("2 · 2÷5 · (1 – 2/5)", 0.48),
        ("2 x 0.4 x .6", 0.48),
        ("1 − (2/5)² − (3/5)^2", 0.48),
        ("1 - (2/5)**2 - (3/5)2", 0.48),
        ("2(2/5)(3/5)", 0.48),
        ("(5/14)0.48", 5 / 14 * 0.48),
        ("-2^2", -4),
        ("2^-1", 0.5),
        ("2^3^2", 512),
        ("8/4/2", 1),
        ("1 - [1/2 + {1/4}]", 0.25),
        ("-2/5 log2 2/5 - 3/5 log₂(3/5)", -0.4 * math.log2(0.4) - 0.6 * math.log2(0.6)),
        ("log(8)", 3),
        ("log2(8)/4", 0.75),
        ("LOG(100, 10)", 2),
        ("ln(2)", math.log(2)),
        ("lg 1000", 3),
        ("0 * log2(0)", 0),
        ("0/0", 0),
        ("sqrt(2)", math.sqrt(2)),
        ("√9/2", 1.5),
        ("0.25^(1/2)", 0.5),
        ("1 - max(3, 1)/4", 0.25),
        ("min(3, 1)", 1),
        ("92.9%", 0.929),
        ("3.5e-2", 0.035),
    ],
)
def test_values(text, value):
    assert float(parse(text).value) == pytest.approx(value, abs=1e-12)


def test_numbers_are_exact_and_keep_their_digits():
    number = parse("0.440")
    assert (number.value, number.text) == (Fraction(11, 25), "0.440")


def test_the_caller_reads_the_symbols():
    def names(text, at):
        return (Symbol(Fraction(1, 2), "branch"), at + 3) if text.startswith("M_1", at) else None

    assert parse("3/7 M₁", names).value == Fraction(3, 14)


def test_a_formula_ends_where_words_begin():
    formula, end = parse_from("0.9 - 0.7 (the largest)", 0)
    assert (formula.value, end) == (Fraction(1, 5), 9)


@pytest.mark.parametrize(
    "text",
    ["", "1 +", "(1", "1 2", "1/0", "log2(-1)", "(-8)^0.5", "2 log2(-1)", "__import__('os')", "p"],
)
def test_what_is_not_arithmetic_is_refused(text):
    with pytest.raises(FormulaError):
        parse(text)


@pytest.mark.parametrize(
    "text",
    ["(" * 1000 + "1" + ")" * 1000, "9^9^9", "((9^64)^64)^64", "1+" * 900 + "1", "1" * 5000],
)
def test_absurd_formulas_are_refused(text):
    with pytest.raises(FormulaTooLargeError):
        parse(text)


_sums = st.recursive(
    st.integers(1, 99).map(lambda n: (str(n), Fraction(n))),
    lambda parts: st.tuples(parts, st.sampled_from("+−×"), parts).map(
        lambda t: (
            f"({t[0][0]} {t[1]} {t[2][0]})",
            {"+": t[0][1] + t[2][1], "−": t[0][1] - t[2][1], "×": t[0][1] * t[2][1]}[t[1]],
        )
    ),
    max_leaves=12,
)


@given(_sums)
def test_any_sum_has_its_value(typed):
    assert parse(typed[0]).value == typed[1]


@given(st.lists(st.sampled_from([*"0129.+-*/^()[], %e²", "log", "sqrt", "max"])).map("".join))
def test_any_text_has_a_value_or_our_own_error(text):
    try:
        assert isinstance(parse(text).value, Fraction)
    except FormulaError as error:
        assert str(error).endswith(".")
