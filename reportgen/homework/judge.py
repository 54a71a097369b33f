"""The one judge of a student's working, however it was written down.

A `Judge` stands at one node of the student's own tree. Give it their claims in the order in which
they build on each other; it remembers them, so that a figure which only follows from an earlier
mistake is `carried`.

    judge = Judge.at_root(solution.case.learned.trace)
    test = judge.test(0)
    judge.figure(Address("branch", test, 0), [parse("2*2/5*(1-2/5)"), parse("0.444")], where=22)
    judge.choice(test)
    below = judge.child(test, 0)
"""

import operator
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise

from reportgen.builder.growth import Plan, grow
from reportgen.formula.exact import rank, rounded
from reportgen.formula.expression import Expression, Number, Operation
from reportgen.homework.figures import Address, Figures, Reference
from reportgen.homework.rounding import DUST, Rounding, bare, places, slack, value_over
from reportgen.model.sample import Samples
from reportgen.model.split import Split, value_count
from reportgen.model.trace import Trace
from reportgen.model.tree import Node
from reportgen.working.decision import Decision

__all__ = ["Address", "Judge", "Kind", "Verdict"]

SIGNS = {"<": operator.lt, ">": operator.gt, "=": operator.eq, "≤": operator.le, "≥": operator.ge}


class Kind(StrEnum):
    RIGHT = "right"
    ARITHMETIC = "arithmetic"  # the result is not what the formula, or the right one, gives
    COUNT = "count"  # wrong numbers went into the formula
    NOTATION = "notation"  # the result is right, and something written on the way is not
    CHOICE = "choice"
    CARRIED = "carried"  # right, given the student's earlier figures


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    origin: Hashable = None  # where the mistake was made that a carried one comes from


@dataclass(frozen=True)
class _Stated:
    value: Fraction
    play: Fraction  # how far rounding may have moved it
    wrong: bool
    origin: Hashable


class Judge:
    def __init__(self, decision: Decision, digits: int = 3, dictated: Split | None = None) -> None:
        self.decision, self.digits = decision, digits
        self.dictated = dictated  # the test that the exercise itself sets here
        self.figures = Figures(decision)  # `figures.step(address)` is the right line
        self._stated: dict[Address, _Stated] = {}
        self._traces: dict[Split, tuple[Trace, Samples]] = {}

    @classmethod
    def at_root(cls, trace: Trace, digits: int = 3) -> "Judge":
        """`digits` is how many places the exercise asks for."""
        root = Decision(trace, trace.tree.root, Samples())
        return cls(root, digits, root.node.split if root.forced else None)

    def child(self, split: Split, branch: int) -> "Judge":
        """A new judge for one branch of the student's own choice, right or wrong."""
        trace, node, samples = self.decision.trace, self.decision.node, self.decision.samples
        if node.is_leaf or split != node.split:
            if split not in self._traces:
                # A change here renumbers only the nodes that come later.
                above = (at for at in trace.forced[: node.id].nonzero()[0].tolist())
                plan = {at: Node(trace.tree, at).split for at in above} | {node.id: split}
                self._traces[split] = grow(trace.tree.data, trace.settings, Plan(plan)), Samples()
            trace, samples = self._traces[split]
        below = Decision(trace, Node(trace.tree, node.id).children[branch], samples)
        return Judge(below, self.digits, below.node.split if below.forced else None)

    def test(self, attribute: int) -> Split | None:
        """The attribute's best test here; None for a numeric one that cannot be cut."""
        for candidate in self.decision.candidates:
            if candidate.split.attribute == attribute:
                return candidate.split
        if listing := self.decision.listing(attribute):
            return listing.split(listing.best[0])
        values = range(value_count(self.decision.sample.data.attributes[attribute]))
        return Split(attribute, groups=tuple((code,) for code in values)) if values else None

    @property
    def best(self) -> list[Split]:
        """The right choices, one for each tied attribute; none where the node is a leaf."""
        if self.dictated or self.decision.node.is_leaf:
            return [self.dictated] if self.dictated else []
        return [each.split for each in self.decision.best]

    def reference(self, address: Address) -> Reference:
        """What a name such as M1 stands for in a formula that is to be judged."""
        address = self.figures.canonical(address)
        return Reference(self.believed(address), address.quantity, address=address)

    def has(self, address: Address) -> bool:
        """Whether the student has given this figure."""
        return self.figures.canonical(address) in self._stated

    def believed(self, address: Address) -> Fraction:
        """The student's own figure, or else what follows from those that they gave."""
        if stated := self._stated.get(self.figures.canonical(address)):
            return stated.value
        return self.figures.derived(address, self.believed)

    def figure(
        self, address: Address, sides: Sequence[Expression], where: Hashable, about: bool = False
    ) -> Verdict:
        """Judge and remember `side = side = …`, a lone value too. `about` if it has a ≈."""
        address, last = self.figures.canonical(address), sides[-1]
        verdict, number = self.weigh(address, sides, about), bare(last)
        wrong = verdict.kind not in (Kind.RIGHT, Kind.NOTATION)
        origin = verdict.origin if verdict.kind == Kind.CARRIED else where
        play = Rounding().play(number) if number else Fraction(0)
        value = last.value if wrong or number else self.figures.value(address)
        self._stated[address] = _Stated(value, play, wrong, origin)
        if verdict.kind == Kind.COUNT and address.quantity == "branch":
            # Whoever divides by 4 takes the branch to have 4 rows.
            size, sizes = replace(address, quantity="count"), _denominators(sides[0])
            if len(sizes) == 1 and sizes != {self.figures.value(size)}:
                self._stated.setdefault(size, _Stated(sizes.pop(), Fraction(0), True, where))
        return verdict

    def weigh(self, address: Address, sides: Sequence[Expression], about: bool = False) -> Verdict:
        """The verdict of `figure`, with nothing remembered."""
        address = self.figures.canonical(address)
        rounding = Rounding(1 if about else min(2, self.digits))
        good: list[bool] = []
        for at, side in enumerate(sides):
            before = sides[at - 1] if at and good[-1] else None
            good.append(self._is_right(address, side, before, rounding))
        if good[-1]:
            return Verdict(Kind.RIGHT if all(good) else Kind.NOTATION)
        first, blamed = sides[0], self._blamed(address, sides[0])
        if not (good[0] or (blamed and self._is_carried(address, first, rounding))):
            return Verdict(self._slip(address, first, rounding))
        if blamed and all(self._gives(*pair, rounding) for pair in pairwise(sides)):
            return Verdict(Kind.CARRIED, blamed[0].origin)
        return Verdict(Kind.ARITHMETIC)

    def comparison(self, addresses: Sequence[Address], signs: Sequence[str]) -> Verdict:
        """Judge a chain such as N1 < N2 = N3. The signs are those of `SIGNS`."""
        blamed = []
        for (one, other), sign in zip(pairwise(addresses), signs, strict=True):
            if SIGNS[sign](*(rank(self.figures.value(each)) for each in (one, other))):
                continue
            if not SIGNS[sign](*(rank(self.believed(each)) for each in (one, other))):
                return Verdict(Kind.NOTATION)
            blamed += self._mistakes(one) + self._mistakes(other)
        return Verdict(Kind.CARRIED, blamed[0].origin) if blamed else Verdict(Kind.RIGHT)

    def threshold(self, split: Split) -> Verdict:
        """Judge a cut, or a grouping of values, as its attribute's best.

        Any number between the same two values is the same cut.
        """
        listing = self.decision.listing(split.attribute)
        best = [listing.split(at) for at in listing.best] if listing else []
        if any(self.figures.agree(split, each) for each in best):
            return Verdict(Kind.RIGHT)
        quantity = "weighted" if self.decision.quantity == "weighted" else "gain"
        return self._preference(split, best[:1], quantity)

    def choice(self, split: Split) -> Verdict:
        """Judge the test chosen for the node. Any of those that tie is right."""
        if any(self.figures.agree(split, each) for each in self.best):
            return Verdict(Kind.RIGHT)
        if self.dictated or not self.best:
            return Verdict(Kind.CHOICE)
        if split.attribute in (each.attribute for each in self.best):
            return self.threshold(split)
        rivals = [each.split for each in self.decision.ranking]
        rivals = [self._own_test(each) for each in rivals if each.attribute != split.attribute]
        if not self.decision.mean_gain:
            return self._preference(split, rivals, self.decision.quantity)
        mean = self.believed(Address("mean_gain")) - DUST
        if self.believed(Address("net_gain", split)) < mean:
            return Verdict(Kind.CHOICE)
        rivals = [each for each in rivals if self.believed(Address("net_gain", each)) >= mean]
        return self._preference(split, rivals, "ratio", self._mistakes(Address("mean_gain")))

    def leaf(self, label: int) -> Verdict:
        """Judge the class given to the node. Any of those that tie in the vote is right."""
        node, sums = self.decision.node, self.decision.sample.tally.sums
        while not node.weight and node.parent:
            node = node.parent
            sums = self.decision.samples.at(node).tally.sums
        right = sums[label] == max(sums) or label == self.decision.node.tree.given.get(node.id)
        return Verdict(Kind.RIGHT if right else Kind.CHOICE)

    def _own_test(self, split: Split) -> Split:
        """The attribute's test that the student worked, if they worked only another."""
        worked = [each.split for each in self._stated if each.split]
        own = [each for each in worked if each.attribute == split.attribute]
        return split if split in own or not own else own[-1]

    def _preference(
        self, split: Split, rivals: Sequence[Split], quantity: str, also: Sequence[_Stated] = ()
    ) -> Verdict:
        """Carried if the student's wrong figures put the test ahead of its rivals."""
        scores = [Address(quantity, each) for each in (split, *rivals)]
        sign = -1 if quantity == "weighted" else 1
        merits = [sign * self.believed(each) for each in scores]
        if merits[0] < max(merits) - DUST:
            return Verdict(Kind.CHOICE)
        # Those that decided it: the test's own figures, and those of the ones that are better.
        own = sign * self.figures.value(scores[0])
        better = [each for each in scores if sign * self.figures.value(each) >= own]
        blamed = [*(mistake for each in better for mistake in self._mistakes(each)), *also]
        return Verdict(Kind.CARRIED, blamed[0].origin) if blamed else Verdict(Kind.CHOICE)

    def _mistakes(self, address: Address) -> list[_Stated]:
        """The wrong figures that the student's belief in this one rests on."""
        if stated := self._stated.get(self.figures.canonical(address)):
            return [stated] if stated.wrong else []
        return self._inputs_mistakes(address)

    def _inputs_mistakes(self, address: Address) -> list[_Stated]:
        found: list[_Stated] = []

        def note(each: Address) -> Fraction:
            found.extend(self._mistakes(each))
            return self.figures.value(each)

        self.figures.derived(address, note)
        return found

    def _blamed(self, address: Address, formula: Expression) -> list[_Stated]:
        named = (leaf.address for leaf in formula.leaves() if isinstance(leaf, Reference))
        copied = {leaf.value for leaf in formula.leaves()}
        found = [each for one in named for each in self._mistakes(one)]
        found += self._inputs_mistakes(address)
        return found + [
            each for each in self._wrong_inputs(address).values() if each.value in copied
        ]

    def _wrong_inputs(self, address: Address) -> dict[Address, _Stated]:
        """The wrong figures, counts aside, that a formula for this one may copy."""
        return {
            other: stated
            for other, stated in self._stated.items()
            if stated.wrong and other != address and other.quantity != "count"
            if other.split in (None, address.split) and address.branch in (None, other.branch)
        }

    def _is_right(
        self, address: Address, side: Expression, before: Expression | None, rounding: Rounding
    ) -> bool:
        """`before` is the side before it, if that is right."""
        truth, number = self.figures.value(address), bare(side)
        if number is None:
            return self._is_sound(address, side.replaced(self._true), rounding)
        if rounding.reads_as(number, truth):
            return True
        if address.quantity == "count":
            return False
        if before is not None and not bare(before):
            if not self._blamed(address, before) and rounding.reads_as(number, before.value):
                return True
            if any(isinstance(leaf, Number) and places(leaf) for leaf in before.leaves()):
                return False  # it shows the rounded figures that it was worked from

        def rounded_on_the_way(each: Address) -> Fraction:
            stated = self._stated.get(self.figures.canonical(each))
            if each.quantity == "count":
                return self.figures.value(each)
            if stated and not stated.wrong:
                return stated.value
            return rounded(self.figures.derived(each, rounded_on_the_way), rounding.places(number))

        reached = self.figures.derived(address, rounded_on_the_way)
        return abs(number.value - reached) <= rounding.unit(number) / 2

    def _true(self, leaf: Expression) -> Expression:
        return Number(self.figures.value(leaf.address)) if isinstance(leaf, Reference) else leaf

    def _is_sound(self, address: Address, formula: Expression, rounding: Rounding) -> bool:
        """Whether a formula of numbers gives the right value, but for its operands' rounding."""
        gap = abs(formula.value - self.figures.value(address))
        if gap <= DUST:
            return True
        known = list(self.figures.intermediates(address))
        drift = {
            stated.value: abs(stated.value - self.figures.value(other))
            for other, stated in self._stated.items()
            if not stated.wrong and other.split in (None, address.split) and stated.play
        }

        def play(leaf: Expression) -> Fraction:
            assert isinstance(leaf, Number)
            return drift.get(leaf.value) or rounding.play(leaf, known)

        return gap <= slack(formula, play) * Fraction(21, 20) + DUST

    def _is_carried(self, address: Address, side: Expression, rounding: Rounding) -> bool:
        """Whether the side would be right if the student's earlier figures were."""

        def recounted(each: Address) -> Fraction:
            return self.figures.value(each) if each.quantity == "count" else self.believed(each)

        for given in (self.believed, recounted):
            if self._gives(Number(self.figures.derived(address, given)), side, rounding):
                return True
        wrong = self._wrong_inputs(address).items()
        meant = {stated.value: Number(self.figures.value(other)) for other, stated in wrong}
        mended = value_over(side, lambda leaf: meant.get(leaf.value) or self._true(leaf))
        return not bare(side) and self._gives(
            Number(mended), Number(self.figures.value(address)), rounding, side
        )

    def _gives(
        self, one: Expression, other: Expression, rounding: Rounding, *loose: Expression
    ) -> bool:
        """Whether two sides are equal over the student's own figures, but for rounding."""

        def play(leaf: Expression) -> Fraction:
            if isinstance(leaf, Reference):
                stated = self._stated.get(leaf.address)
                return stated.play if stated else Fraction(1, 2 * 10**self.digits)
            return rounding.play(leaf) if isinstance(leaf, Number) else Fraction(0)

        number = bare(other)
        room = sum(slack(each, play) for each in (one, *loose, *([] if number else [other])))
        last_place = rounding.unit(number) if number and number.text else DUST
        return abs(one.value - other.value) <= room + last_place

    def _slip(self, address: Address, first: Expression, rounding: Rounding) -> Kind:
        """The kind of a mistake that is already there in the first side."""
        if address.quantity in ("count", "proportion"):
            return Kind.COUNT
        if bare(first) or _is_fraction(first):
            return Kind.ARITHMETIC
        if address.quantity in ("node", "branch", "known", "share", "split_info"):
            return Kind.COUNT
        known = self.figures.intermediates(address)
        decimals = [each for each in first.leaves() if isinstance(each, Number) and places(each)]
        miscopied = any(not any(rounding.reads_as(d, each) for each in known) for d in decimals)
        counted = address.quantity == "weighted" or _denominators(first)
        return Kind.COUNT if counted and not miscopied else Kind.ARITHMETIC


def _is_fraction(side: Expression) -> bool:
    is_quotient = isinstance(side, Operation) and side.operator == "/"
    return is_quotient and all(map(bare, side.operands))  # type: ignore[attr-defined]


def _denominators(formula: Expression) -> set[Fraction]:
    """The whole numbers that the formula divides by."""
    if not isinstance(formula, Operation):
        return set()
    found = set[Fraction]().union(*map(_denominators, formula.operands))
    last = formula.operands[-1]
    whole = formula.operator == "/" and isinstance(last, Number) and last.value.denominator == 1
    return found | {last.value} if whole else found
