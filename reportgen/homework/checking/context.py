"""What has been said so far at a node, and the tests and branches that conditions name there."""

from dataclasses import replace

import numpy as np

from reportgen.homework.checking.reading.names import Name
from reportgen.homework.checking.reading.statements import Cue
from reportgen.homework.checking.vocabulary import Mention, Part
from reportgen.homework.judge import Address, Judge
from reportgen.model.split import Split, value_count


class Context:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.attribute: int | None = None  # the one being worked
        self.headed = False  # a heading said so
        self.upcoming: int | None = None
        self.label: tuple[Mention, ...] = ()  # the rows that a line of its own announced
        self.hint = Name()  # the figure that a heading announced
        self.tests: list[Split] = []  # those worked, the latest last
        self.best_cuts: dict[int, Split] = {}
        self.numbers: dict[int, Split] = {}  # N1, N2, …
        self.indices: dict[tuple[Split, int], int] = {}  # a test's M1, M2, … → its branches
        self.weighing = False  # the last figure was an N
        self.worked = False
        self.closed = False  # the working has ended in a choice

    @property
    def is_multiway(self) -> bool:
        return self.judge.decision.trace.settings.splits == "multiway"

    def heed(self, cue: Cue) -> None:
        name = cue.name
        if name.attribute is not None:
            self.attribute, self.headed, self.label = name.attribute, cue.label, ()
        if name.mentions and (cue.label or len(name.mentions) == 1):
            self.label = name.mentions
        if name.quantity:
            self.hint = name

    def hinted(self, name: Name) -> Name:
        """A figure with no name of its own is what its heading says."""
        return replace(
            name,
            quantity=self.hint.quantity,
            text=self.hint.text,
            whole=self.hint.whole and name.attribute is None,
        )

    def settle(self, name: Name, address: Address) -> None:
        """Note that the name was taken to mean this figure."""
        split, self.weighing = (
            address.split,
            address.quantity == "weighted" and name.text.endswith(")"),
        )
        if name.text != self.hint.text or not (name.mentions or name.attribute is not None):
            self.hint = Name()
        if name.quantity != "count" and name.quantity != "proportion":
            self.label = ()
        elif name.mentions and address.branch is not None:
            self.label = name.mentions
        if split is None:
            return
        if split.attribute != self.attribute:
            self.attribute, self.headed = split.attribute, False
        self.tests = [*(each for each in self.tests if each != split), split]
        if split.attribute in self.best_cuts and address.branch is not None and not name.of_test:
            self.best_cuts[split.attribute] = split  # the one that is written out
        if name.index and address.branch is not None:
            self.indices[split, name.index] = address.branch
        elif name.index and name.quantity == "weighted" and name.attribute is None:
            self.numbers[name.index] = split

    def scored(self, attribute: int) -> bool:
        """Whether the student has given a figure by which the attribute can be ranked."""
        return any(
            self.judge.has(Address(quantity, split))
            for split in self.tests
            if split.attribute == attribute
            for quantity in ("weighted", "gain", "net_gain", "ratio")
        )

    @property
    def is_complete(self) -> bool:
        return all(self.scored(each.split.attribute) for each in self.judge.decision.ranking)

    def test(self, attribute: int) -> Split | None:
        """The test that the student means by the attribute alone."""
        own = [each for each in self.tests if each.attribute == attribute]
        if attribute in self.best_cuts or not own:
            return self.best_cuts.get(attribute) or self.judge.test(attribute)
        if own[0].groups and self.is_multiway:
            return self.judge.test(attribute)
        scored = [
            each
            for each in own
            if any(self.judge.has(Address(q, each)) for q in ("weighted", "gain"))
        ]
        best = self.judge.test(attribute)
        return max(
            scored,
            key=lambda each: (self.judge.believed(Address("gain", each)), each == best),
            default=best,
        )

    def ordered(self, mention: Mention, attribute: int | None) -> list[Part]:
        """The conditions that some words can mean here, the likeliest first."""
        in_play = self.judge.decision.attributes
        mention = tuple(part for part in mention if part.attribute in in_play)
        if attribute is not None:
            return [part for part in mention if part.attribute == attribute]
        current = self.attribute
        is_at_it = current is not None and (self.headed or self.tests) and not self.scored(current)
        if is_at_it and (own := self.ordered(mention, current)):
            return own
        return sorted(
            mention,
            key=lambda part: (
                not self._divides(part),
                part.attribute != self.upcoming,
                self.scored(part.attribute),
            ),
        )

    def _divides(self, part: Part) -> bool:
        return (
            part.threshold is None
            or self.judge.figures.candidate(Split(part.attribute, part.threshold)).separates
        )

    def _live(self, mentions: tuple[Mention, ...], attribute: int | None) -> list[Mention]:
        """The conditions that pick among the node's rows, without those that lead to the node."""
        focus = self.attribute if attribute is None else attribute
        live: list[Mention] = []
        for mention in mentions:
            above = [part for part in mention if self._leads_here(part)]
            rest = tuple(part for part in mention if part not in above)
            if above and not any(part.attribute == focus for part in rest):
                continue
            same = [
                (a, b)
                for a in (live[-1] if live else ())
                for b in rest
                if a.attribute == b.attribute
            ]
            if same and not self.is_multiway:  # Gini(low, medium)
                live[-1] = tuple(replace(b, codes=a.codes | b.codes) for a, b in same)
            elif same:
                live[-1] = rest
            else:
                live.append(rest)
        return live

    def _leads_here(self, part: Part) -> bool:
        edges = [edge for edge in self.judge.decision.node.path if part.names(edge)]
        if part.codes:
            return any(part.codes >= {*edge.codes} for edge in edges)
        return bool(edges) and not self._divides(part)

    def branch_of(self, part: Part, binary: bool = False) -> tuple[Split, int]:
        """The test and the branch that a condition stands for."""
        attribute, sample = part.attribute, self.judge.decision.sample
        if part.threshold is not None:
            return self.judge.figures.candidate(Split(attribute, part.threshold)).split, part.above
        if part.groups:
            return Split(attribute, groups=part.groups), 0
        column = sample.data.attributes[attribute]
        present = {*np.unique(column.cells[sample.rows]).tolist()} - {-1}
        known = [each for each in reversed(self.tests) if each.attribute == attribute]
        best = [each for each in [self.judge.test(attribute)] if each]
        for split in (*known, *best) if not self.is_multiway else (*known[:1], *best):
            for branch, group in enumerate(split.groups):
                alike = {*group} == part.codes or (
                    not self.is_multiway and {*group} & present == part.codes & present
                )
                if alike and (split.width == 2 or not binary):
                    return split, branch
        against = self.judge.decision.trace.settings.splits == "one-vs-rest"
        rest = ({*range(value_count(column))} if against else present) - part.codes
        return Split(
            attribute, groups=(tuple(sorted(part.codes)), *[tuple(sorted(rest))] * bool(rest))
        ), 0
