"""What a name can mean at a node, given the headings and the figures that came before it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.homework.checking.names import Name
from reportgen.homework.checking.statements import Cue
from reportgen.homework.checking.vocabulary import Mention, Part
from reportgen.homework.judge import Address, Judge
from reportgen.model.split import Split, value_count

_OF_ROWS = ("impurity", "count", "proportion")
# Where the books disagree, or one name covers two figures.
_ALSO = {"gain": ("net_gain",), "split_info": ("weighted",), "net_gain": ()}
_RECENT_TESTS = 3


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
        self.worked = self.repeated = False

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

    def meanings(self, name: Name) -> list[Address]:
        """The figures that the name can mean, the likeliest first."""
        return list(dict.fromkeys(self._meanings(name)))

    def _meanings(self, name: Name) -> Iterator[Address]:
        quantity, live = name.quantity, self._live(name.mentions, name.attribute)
        if len(live) > 1 or (live and not self.ordered(live[0], name.attribute)):
            return  # they are the rows of another node
        if quantity == "mean_gain":
            yield Address(quantity)
        elif quantity in _OF_ROWS:
            yield from self._of_rows(name, live)
        elif quantity:
            for split in self._tests(name, live):
                yield from (Address(each, split) for each in (quantity, *_ALSO.get(quantity, ())))
        else:
            own = self.judge.decision.quantity
            if name.attribute is None or live:
                yield from self._meanings(replace(name, quantity="impurity"))
            for each in (own, "weighted", "gain"):
                yield from self._meanings(replace(name, quantity=each))

    def _of_rows(self, name: Name, live: list[Mention]) -> Iterator[Address]:
        def of(split: Split | None = None, branch: int | None = None) -> Iterator[Address]:
            if name.quantity == "impurity":
                yield Address("branch" if split else "node", split, branch)
            elif name.quantity == "count" or name.label is not None:
                yield Address(name.quantity, split, branch, name.label)
            else:
                classes = range(len(self.judge.decision.sample.data.classes))
                yield from (Address(name.quantity, split, branch, each) for each in classes)

        weighs = name.quantity == "impurity"
        said = live or (name.mentions and name.attribute is None)
        announced = [] if said or name.attribute is not None else self._live(self.label, None)[-1:]
        if name.whole and not live and not (announced and self.tests):
            yield from of()
        for mention in live or announced:
            for part in self.ordered(mention, name.attribute):
                split, branch = self.branch_of(part)
                if name.of_test and name.index in (1, 2):
                    branch = (
                        name.index - 1
                        if not part.codes
                        else branch
                        if name.index == 1
                        else 1 - branch
                    )
                found = [*of(split, branch % split.width)]
                is_test = split.width == 2 and not (part.codes and self.is_multiway)
                if weighs and is_test and not name.index:  # Gini(x ≤ 80) is a branch's or a test's
                    in_symbol = name.text.endswith(")")
                    found.insert(
                        0 if self.weighing and in_symbol else 1, Address("weighted", split)
                    )
                yield from found
        if live:
            return
        if said or name.whole:
            yield from of()
        elif name.counts and len(name.counts) > 1:
            yield from (
                Address("weighted", each)
                for each in self._tests(replace(name, quantity="weighted"), [])
            )
        elif name.attribute is not None and not name.index and weighs:
            yield from (Address("weighted", each) for each in self._tests(name, []))
        elif name.index or name.counts:
            if name.counts and not self.worked:
                yield from of()
            for split in self._tests(name, []):
                for branch in self._branches(
                    split, None if name.quantity == "proportion" else name.index
                ):
                    yield from of(split, branch)
            if (
                name.counts
                or name.quantity == "proportion"
                or (self.judge.decision.node.id and not self.tests)
            ):
                yield from of()  # a subset keeps its number as a node
        else:
            test = (
                self.tests[-1:] if self.tests and self.tests[-1].attribute == self.attribute else []
            )
            if weighs and test and not self.scored(test[0].attribute):
                yield Address("weighted", test[0])
            yield from of()
            if self.attribute is not None and weighs:
                yield from (Address("weighted", each) for each in self._tests(name, []))
            for split in self._tests(name, [])[:1] if self.attribute is not None else ():
                for branch in self._branches(split, None):
                    yield from of(split, branch)

    def _branches(self, split: Split, index: int | None) -> list[int]:
        """People number the branches in any order."""
        if index and (split, index) in self.indices:
            return [self.indices[split, index]]
        tallies = [each.tally for each in self.judge.figures.candidate(split).branches]
        return sorted(
            (
                at
                for at in range(split.width)
                if not index or at not in (b for (s, _), b in self.indices.items() if s == split)
            ),
            key=lambda at: (
                self.judge.has(Address("branch", split, at)),
                at + 1 != index,
                not tallies[at].weight,
            ),
        )

    def _tests(self, name: Name, live: list[Mention]) -> list[Split]:
        """The tests that a name can be about."""
        if live:
            return [
                self.branch_of(part, binary=True)[0]
                for part in self.ordered(live[0], name.attribute)
            ]
        attributes = [name.attribute] if name.attribute is not None else self._attributes(name)
        found: list[Split | None] = []
        for attribute in attributes:
            own = [each for each in reversed(self.tests) if each.attribute == attribute]
            cuts = [
                self.branch_of(part)[0]
                for each in self._live(self.label, None)
                for part in each
                if part.attribute == attribute
            ]
            is_open = own and (
                name.quantity in _OF_ROWS or not self.judge.has(Address(name.quantity, own[0]))
            )
            found += [
                *cuts,
                *own[:1] * bool(is_open),
                self.test(attribute),
                self.judge.test(attribute),
                *own[:_RECENT_TESTS],
            ]
        return list(dict.fromkeys(filter(None, found)))

    def _attributes(self, name: Name) -> list[int]:
        decision, current = self.judge.decision, self.attribute
        own = [each for each in self.tests if each.attribute == current][-1:]
        of_rows = name.quantity in _OF_ROWS
        done = bool(own) and (
            self.scored(own[0].attribute)
            if of_rows
            else self.judge.has(Address(name.quantity, own[0]))
        )
        numbered = name.quantity == "weighted" and name.index
        if numbered and name.index in self.numbers and (done or not own):
            if current is None or done:
                return [self.numbers[name.index or 0].attribute]
        if current is not None and not done and (self.headed or own):
            return [current]
        first = [current] if not done else []
        first += decision.attributes[(name.index or 0) - 1 :][:1] if numbered else [self.upcoming]
        fresh = [each for each in decision.attributes if not self.scored(each)]
        return [each for each in (*first, *fresh, current) if each is not None]

    def referent(self, name: Name, own: Name, address: Address) -> tuple[Address, bool]:
        """The figure that a symbol means in the formula for another, and whether that is sure."""
        split, sure = address.split, True
        if name.quantity in _OF_ROWS and name.index and not name.mentions and split:
            if name.index == own.index and address.quantity not in ("weighted", "branch"):
                return self.meanings(replace(name, index=None, whole=True))[0], True
            if name.quantity != "proportion":
                sure = (split, name.index) in self.indices
                branch = self.indices.get((split, name.index), min(name.index, split.width) - 1)
                return Address(
                    "count" if name.quantity == "count" else "branch", split, branch
                ), sure
        if name.quantity == "proportion":
            label = name.label if name.label is not None else min(name.index or 1, 2) - 1
            if not (name.mentions or address.branch is not None or split is None):
                raise LookupError
            if not name.mentions:
                return Address("proportion", split, address.branch, label), name.label is not None
            part = self.ordered(name.mentions[-1], split and split.attribute)[0]
            if name.label is None:
                raise LookupError
            return Address("proportion", *self.branch_of(part), label), False
        if name.quantity in _OF_ROWS and not name.mentions and name.attribute is None:
            return Address("count" if name.quantity == "count" else "node"), name.whole
        if (
            split
            and name.attribute is None
            and (name.quantity not in _OF_ROWS or self._live(name.mentions, split.attribute))
        ):
            name = replace(name, attribute=split.attribute)
        found = self.meanings(name)
        alike = [each for each in found if each.split == split and each != address]
        return (alike or found)[0], True

    def compared(self, name: Name, net: bool) -> Address | None:
        """The figure that a name means in a comparison."""
        quantity = "net_gain" if net and name.quantity == "gain" else name.quantity
        if quantity == "weighted" and name.index and name.attribute is None:
            tests = [each.split for each in self.judge.decision.candidates[name.index - 1 :]]
            split = self.numbers.get(name.index) or (
                tests[0] if tests and not self.numbers else None
            )
            return split and Address(quantity, split)
        if name.attribute is not None and not self._live(name.mentions, name.attribute):
            split = self.test(name.attribute)
            return split and Address("weighted" if quantity == "impurity" else quantity, split)
        found = self.meanings(replace(name, quantity=quantity))
        return min(found, key=lambda each: not self.judge.has(each), default=None)

    def ordered(self, mention: Mention, attribute: int | None) -> list[Part]:
        """The conditions that some words can mean here, the likeliest first."""
        in_play = self.judge.decision.attributes
        mention = tuple(part for part in mention if part.attribute in in_play)
        if attribute is not None:
            return [part for part in mention if part.attribute == attribute]
        current = self.attribute
        if current is not None and (self.headed or self.tests) and not self.scored(current):
            if own := self.ordered(mention, current):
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
