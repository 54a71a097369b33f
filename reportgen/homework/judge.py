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
from collections.abc import Sequence
from itertools import pairwise

from reportgen.builder.growth import Plan, grow
from reportgen.formula.exact import rank
from reportgen.homework.figures import Address
from reportgen.homework.ledger import Kind, Ledger, Stated, Verdict
from reportgen.homework.rounding import DUST
from reportgen.model.sample import Samples
from reportgen.model.split import Split, value_count
from reportgen.model.trace import Trace
from reportgen.model.tree import Node
from reportgen.working.decision import Decision

__all__ = ["Address", "Judge", "Kind", "Verdict"]

SIGNS = {"<": operator.lt, ">": operator.gt, "=": operator.eq, "≤": operator.le, "≥": operator.ge}


class Judge(Ledger):
    def __init__(self, decision: Decision, digits: int = 3, dictated: Split | None = None) -> None:
        super().__init__(decision, digits)
        self.dictated = dictated  # the test that the exercise itself sets here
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
        self, split: Split, rivals: Sequence[Split], quantity: str, also: Sequence[Stated] = ()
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
