"""One test at one node, worked out exactly."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from operator import add

from reportgen.builder import criteria
from reportgen.builder.criteria import Criterion
from reportgen.formula.expression import Expression, Number
from reportgen.model.sample import Sample, Tally
from reportgen.model.split import Condition, Split
from reportgen.model.trace import Standing
from reportgen.table.dataset import Column
from reportgen.working.steps import Step, impurity_of, step


@dataclass(frozen=True)
class Branch:
    condition: Condition
    tally: Tally
    impurity: Step  # M


@dataclass(frozen=True, eq=False)
class Candidate:
    sample: Sample  # the node's rows
    criterion: Criterion
    split: Split
    number: int = 0  # its place among the tests worked at the node
    standing: Standing | None = None  # None for a test that is not its attribute's best
    cuts: int = 0  # how many cuts it was picked from, where that costs a penalty

    @property
    def column(self) -> Column:
        return self.sample.data.attributes[self.split.attribute]

    @cached_property
    def branches(self) -> list[Branch]:
        conditions, tallies = (
            self.split.conditions(self.sample.data),
            self.sample.tallies(self.split),
        )
        return [
            Branch(condition, tally, self._step("branch", self._impurity(tally), branch=at))
            for at, (condition, tally) in enumerate(zip(conditions, tallies, strict=True), 1)
        ]

    @cached_property
    def known(self) -> Tally:
        """The rows that have a value for the attribute."""
        return reduce(add, (branch.tally for branch in self.branches))

    @property
    def unknown(self) -> Fraction:
        return self.sample.weight - self.known.weight

    @property
    def gaps(self) -> Tally:
        """The rows that have none."""
        sums = zip(self.sample.tally.sums, self.known.sums, strict=True)
        return Tally(self.unknown, tuple(every - known for every, known in sums))

    @property
    def shares(self) -> list[Expression]:
        """The part of such a row that goes down each branch."""
        if not self.known.weight:
            return [1 / Number(Fraction(self.split.width))] * self.split.width
        return [size / Number(self.known.weight) for size in self._sizes]

    @property
    def is_out(self) -> bool:
        """Whether too little gain puts it out of the running."""
        return self.standing in (Standing.FILTERED, Standing.NO_GAIN)

    @property
    def separates(self) -> bool:
        return sum(1 for branch in self.branches if branch.tally.weight) > 1

    @cached_property
    def weighted(self) -> Step:
        """N"""
        if not self.known.weight:
            return self._step("weighted", Number(Fraction(0)))
        ms = [branch.impurity.name for branch in self.branches]
        return self._step(
            "weighted", criteria.weighted_mean(Number(self.known.weight), self._sizes, ms)
        )

    @cached_property
    def squared_errors(self) -> Step:
        """The sum that N is the mean of."""
        return self._step("sse", Number(self.known.weight) * self.weighted.name)

    @cached_property
    def before(self) -> Step:
        """The impurity that the gain starts from."""
        formula = self._impurity(self.known)
        return self._step("known", formula) if self.unknown else step("node", formula)

    @cached_property
    def known_share(self) -> Step | None:
        if not self.unknown:
            return None
        return self._step("share", Number(self.known.weight) / Number(self.sample.weight))

    @cached_property
    def gain(self) -> Step:
        share = self.known_share and self.known_share.name
        return self._step("gain", criteria.gain(self.before.name, self.weighted.name, share), True)

    @cached_property
    def net_gain(self) -> Step:
        """The gain that is compared: after the penalty, if there is one."""
        if not self.cuts:
            return self.gain
        penalty = criteria.cut_penalty(Number(self.sample.weight), Number(Fraction(self.cuts)))
        return self._step("net_gain", self.gain.name - penalty, True)

    @cached_property
    def split_info(self) -> Step:
        sizes = (*(size.value for size in self._sizes), self.unknown)
        return self._step(
            "split_info", impurity_of(criteria.split_info, Tally(self.sample.weight, sizes))
        )

    @cached_property
    def ratio(self) -> Step | None:
        """None where it would be 0/0."""
        if not self.separates:
            return None
        return self._step(
            "ratio", criteria.gain_ratio(self.net_gain.name, self.split_info.name), True
        )

    def score(self, quantity: str) -> Step:
        """The step for "weighted", "gain" or "ratio"."""
        if quantity == "weighted":
            return self.weighted
        return (quantity == "ratio" and self.ratio) or self.net_gain

    @property
    def _sizes(self) -> list[Number]:
        return [Number(branch.tally.weight) for branch in self.branches]

    def _impurity(self, tally: Tally) -> Expression:
        return impurity_of(self.criterion.impurity, tally)

    def _step(
        self, quantity: str, formula: Expression, substitute: bool = False, branch: int = 0
    ) -> Step:
        return step(
            quantity, formula, substitute, name=self.column.name, test=self.number, branch=branch
        )
