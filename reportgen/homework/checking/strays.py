"""Figures that belong to no node: an accuracy, or any line whose own arithmetic can be checked."""

from fractions import Fraction
from itertools import pairwise

from reportgen.formula.expression import Expression, Number
from reportgen.formula.parse import FormulaError, parse
from reportgen.homework.checking.places import Place
from reportgen.homework.checking.reading.names import OTHER
from reportgen.homework.checking.reading.statements import FIGURE, Comparison, Equation, Statement
from reportgen.homework.checking.work import Mark
from reportgen.homework.judge import Kind, Verdict
from reportgen.homework.rounding import Rounding, bare
from reportgen.working import measures
from reportgen.working.steps import number


def stray_mark(statement: Statement, root: Place, changed: bool) -> Mark | None:
    """None if nothing is known against the statement, and nothing for it."""
    if isinstance(statement, Comparison) and not statement.names:
        return Mark(
            statement.line, Verdict(Kind.NOTATION if statement.signs else Kind.RIGHT), statement
        )
    if not isinstance(statement, Equation) or not (sides := _numeric(statement)):
        return None
    rounding = Rounding(1 if statement.about else 2)
    for (_, one), (line, other) in pairwise(sides):
        if not bare(one) and not rounding.equal(one, other):
            return Mark(line, Verdict(Kind.ARITHMETIC), statement, right=one)
    if statement.name.quantity not in ("accuracy", "error_rate"):
        return None
    shares = _accuracies(root, changed)
    if statement.name.quantity == "error_rate":
        shares = [
            Number(whole.value - part.value) / whole
            for part, whole in (each.leaves() for each in shares)
        ]
    if any(all(rounding.equal(share, side) for _, side in sides) for share in shares):
        return Mark(statement.line, Verdict(Kind.RIGHT), statement)
    case = root.case
    has_one_meaning = not (
        changed
        or case.learned.reviews
        or case.learned.links
        or case.learned.rules
        or len(case.evaluations) > 1
    )
    # Only a count out of all the rows says which rows are meant.
    of_all = Fraction(case.evaluations["training"].weight) in (
        leaf.value for leaf in sides[0][1].leaves()
    )
    if has_one_meaning and of_all:
        return Mark(statement.line, Verdict(Kind.COUNT), statement, right=shares[0])
    return None


def looks_like_working(statement: Statement) -> bool:
    """`depth = 3` does not, and nor does a general formula."""
    if not isinstance(statement, Equation):
        return True
    figures = any(FIGURE.search(side.text) for side in statement.sides)
    is_named = statement.name.quantity not in ("", OTHER) and not statement.tentative
    return figures or (statement.has_figures and (is_named or len(statement.sides) > 1))


def _numeric(equation: Equation) -> list[tuple[int, Expression]]:
    try:
        return [(side.line, parse(side.text)) for side in equation.sides]
    except FormulaError:
        return []


def _accuracies(root: Place, changed: bool) -> list[Expression]:
    """Of the right tree on each table, then of the student's own on the training rows."""
    evaluations = [] if changed else root.case.evaluations.values()
    found = [measures.accuracy(each.loss, each.weight).formula for each in evaluations]
    leaves = [each.judge.decision.sample.tally for each in root.subtree() if not each.split]
    right = sum(max(tally.sums) for tally in leaves)
    return [*found, number(float(right)) / Number(root.judge.decision.sample.weight)]
