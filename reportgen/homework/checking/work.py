"""The working at one node: which figure each name means there, and the judge's word on it."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations

from reportgen.builder import criteria
from reportgen.formula.expression import Expression, Number
from reportgen.formula.parse import FormulaError, parse
from reportgen.homework.checking.meanings import Meanings
from reportgen.homework.checking.reading.names import Name
from reportgen.homework.checking.reading.statements import (
    FIGURE,
    BestCut,
    Comparison,
    Counts,
    Equation,
    Side,
    Statement,
)
from reportgen.homework.judge import Address, Kind, Verdict
from reportgen.model.sample import Tally
from reportgen.model.split import Split
from reportgen.working.steps import impurity_of

_MOST_CLASSES_PERMUTED = 4
# How well a line suits a figure, the best first. It is sound if its first formula is right.
_RIGHT, _CARRIED, _SOUND, _RESULT_ALONE, _UNLIKE = range(5)


@dataclass(frozen=True)
class Mark:
    """The verdict on one statement, and what it takes to show the right line."""

    line: int
    verdict: Verdict
    statement: Statement
    work: "Work | None" = None
    addresses: tuple[Address, ...] = ()
    split: Split | None = None  # the test that was chosen
    right: Expression | None = None  # where no node has the right figure
    sound: bool = False  # its first formula is right
    partial: bool = False  # a side with figures in it could not be read
    repeats: bool = False  # the figure had been given before

    @property
    def lines(self) -> set[int]:
        """A formula may run over several."""
        sides = self.statement.sides if isinstance(self.statement, Equation) else ()
        return {self.line, self.statement.line, *(side.line for side in sides)}


class Work(Meanings):
    def fork(self) -> "Work":
        """A copy to try lines on."""
        other = copy(self)
        other.judge = self.judge.fork()
        other.numbers, other.indices, other.tests = (
            {**self.numbers},
            {**self.indices},
            [*self.tests],
        )
        other.best_cuts = {**self.best_cuts}
        return other

    def take(self, statement: Statement, upcoming: int | None = None) -> Mark | None:
        """None if it has no meaning here. `upcoming` is the next attribute to be named."""
        self.upcoming = upcoming
        match statement:
            case Equation():
                return self._equation(statement)
            case Counts():
                return self._counts(statement)
            case Comparison():
                return self._comparison(statement)
            case BestCut():
                return self._best_cut(statement)
        return None

    def _equation(self, equation: Equation) -> Mark | None:
        name = equation.name if equation.name.quantity else self.hinted(equation.name)
        tried = []
        for address in self.meanings(name):
            if sides := self._sides(equation.sides, name, address):
                formulas = [formula for _, formula in sides]
                fit = self._fit(address, formulas, equation.about)
                tried.append(((len(equation.sides) - len(sides), fit), address, sides))
                if tried[-1][0] == (0, _RIGHT):
                    break
        if not tried:
            return None
        (_, fit), address, sides = min(tried, key=lambda each: each[0])
        labelled = not equation.name.quantity and (
            name.quantity or name.mentions or name.attribute is not None
        )
        if equation.tentative and fit > _SOUND and not labelled:
            return None
        formulas, line = [formula for _, formula in sides], sides[0][0]
        for count in range(len(sides), 0, -1) if sides[-1][0] != line else ():
            if self.judge.weigh(address, formulas[:count], equation.about).kind == Kind.RIGHT:
                break
            line = sides[count - 1][0]
        repeats = self.judge.has(address)
        with_figures = [side for side in equation.sides if FIGURE.search(side.text)]
        partial = len(sides) < len(equation.sides) and any(
            not self._sides((side,), name, address) for side in with_figures
        )
        verdict = self.judge.figure(address, formulas, line, equation.about)
        self.settle(name, address)
        self.worked = True
        return Mark(
            line,
            verdict,
            equation,
            self,
            (address,),
            sound=fit == _SOUND,
            partial=partial,
            repeats=repeats,
        )

    def _fit(self, address: Address, sides: list[Expression], about: bool) -> int:
        kind = self.judge.weigh(address, sides, about).kind
        if kind in (Kind.RIGHT, Kind.CARRIED):
            return _RIGHT if kind == Kind.RIGHT else _CARRIED
        if len(sides) > 1 and self.judge.weigh(address, sides[:1], about).kind == Kind.RIGHT:
            return _SOUND
        return _RESULT_ALONE if kind == Kind.NOTATION else _UNLIKE

    def _sides(
        self, sides: tuple[Side, ...], own: Name, address: Address
    ) -> list[tuple[int, Expression]]:
        """The sides over the student's figures, less those whose symbols cannot be told."""
        found = []
        for side in sides:
            guessed: list[Address] = []

            def named(
                text: str, at: int, side: Side = side, guessed: list[Address] = guessed
            ) -> tuple[Expression, int] | None:
                if not (symbol := side.words.symbol(text, at)):
                    return None
                if symbol[0].counts:
                    return self._of_counts(symbol[0].counts), symbol[1]
                meant, sure = self.referent(symbol[0], own, address)
                guessed.extend([] if sure else [meant])
                return self.judge.reference(meant), symbol[1]

            try:
                formula = parse(side.text, named)
            except (FormulaError, LookupError):
                continue
            if not guessed or self.judge.weigh(address, [formula]).kind == Kind.RIGHT:
                found.append((side.line, formula))
        return found

    def _of_counts(self, groups: tuple[tuple[Fraction, ...], ...]) -> Expression:
        """I(2, 3), B(2/5) or info([2, 3], [4, 0]) written out."""
        groups = tuple(each if len(each) > 1 else (each[0], abs(1 - each[0])) for each in groups)
        tallies = [Tally(sum(each, Fraction(0)), each) for each in groups]
        ms = [impurity_of(self.judge.decision.criterion.impurity, each) for each in tallies]
        sizes = [Number(each.weight) for each in tallies]
        whole = Number(sum(each.value for each in sizes) or Fraction(1))
        formula: Expression = criteria.weighted_mean(whole, sizes, ms) if len(ms) > 1 else ms[0]
        return formula

    def _counts(self, counts: Counts) -> Mark | None:
        name = replace(counts.name, quantity="count")
        tried = [
            (
                sum(self.judge.weigh(at, [typed]).kind != Kind.RIGHT for at, typed in cells),
                address,
                cells,
            )
            for address in self.meanings(name)
            for cells in self._cells(counts, address)
        ]
        if not tried:
            return None
        wrong, address, cells = min(tried, key=lambda each: each[0])
        given = sum(typed.value for _, typed in counts.counts)
        if counts.tentative and wrong > 1 and given != self.judge.figures.value(address):
            return None
        verdicts = [self.judge.figure(at, [typed], counts.line) for at, typed in cells]
        self.settle(name, address)
        verdict = next((each for each in verdicts if each.kind != Kind.RIGHT), verdicts[0])
        return Mark(counts.line, verdict, counts, self, (address,))

    def _cells(self, counts: Counts, address: Address) -> Iterator[list[tuple[Address, Number]]]:
        """The ways to give each count its class."""
        labels, typed = [each for each, _ in counts.counts], [each for _, each in counts.counts]
        sums = self.judge.figures.tally(address).sums
        orders = [tuple(labels)]
        if None in labels:
            classes = range(len(sums))
            if len(sums) > _MOST_CLASSES_PERMUTED:
                present = [at for at in classes if self.judge.decision.sample.tally.sums[at]]
                orders = [tuple(each) for each in (classes, present) if len(each) == len(typed)]
            else:
                orders = list(permutations(classes, len(typed)))
        for order in orders:
            cells = [(replace(address, label=at), n) for at, n in zip(order, typed, strict=True)]
            yield cells + ([(address, counts.size)] if counts.size else [])

    def _comparison(self, comparison: Comparison) -> Mark | None:
        own = self.judge.decision.quantity
        marks = []
        # Of names alone, A > B may mean a higher score or a better one.
        for quantity in (own, "gain") if own == "weighted" else (own,):
            names = [replace(each, quantity=each.quantity or quantity) for each in comparison.names]
            for net in (False, True):
                addresses = tuple(filter(None, (self.compared(each, net) for each in names)))
                if len(addresses) == len(names):
                    verdict = self.judge.comparison(addresses, comparison.signs)
                    marks.append(Mark(comparison.line, verdict, comparison, self, addresses))
        return min(marks, key=lambda each: each.verdict.kind != Kind.RIGHT, default=None)

    def _best_cut(self, claim: BestCut) -> Mark | None:
        parts = self.ordered(claim.name.mentions[-1], claim.name.attribute)
        if not parts or (parts[0].codes and self.is_multiway):
            return None
        split, _ = self.branch_of(parts[0])
        self.best_cuts[split.attribute] = split
        self.settle(claim.name, Address("count", split))
        return Mark(claim.line, self.judge.threshold(split), claim, self, split=split)
