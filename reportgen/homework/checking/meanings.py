"""What a name can mean at a node, given the headings and the figures that came before it."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.homework.checking.context import Context
from reportgen.homework.checking.reading.names import OF_NO_NODE, Name
from reportgen.homework.checking.reading.statements import Choice
from reportgen.homework.checking.vocabulary import Mention
from reportgen.homework.judge import Address
from reportgen.model.split import Split

_OF_ROWS = ("impurity", "count", "proportion")
# Where the books disagree, or one name covers two figures.
_ALSO = {"gain": ("net_gain",), "split_info": ("weighted",)}
_RANKED = {"impurity": "weighted", "net_gain": "gain"}
_RECENT_TESTS = 3


class Meanings(Context):
    def meanings(self, name: Name) -> list[Address]:
        """The figures that the name can mean, the likeliest first."""
        return list(dict.fromkeys(self._meanings(name)))

    def _meanings(self, name: Name) -> Iterator[Address]:
        quantity, live = name.quantity, self._live(name.mentions, name.attribute)
        if len(live) > 1 or (live and not self.ordered(live[0], name.attribute)):
            return  # they are the rows of another node
        if quantity in OF_NO_NODE:
            return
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
            is_subset = name.text.endswith(")") and self.judge.decision.node.id
            if not self.worked and (name.counts or (is_subset and self.attribute is None)):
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
            parts = self.ordered(live[0], name.attribute)
            return [self.branch_of(part, binary)[0] for binary in (False, True) for part in parts]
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
        numbered = (name.index or 0) if name.quantity == "weighted" else 0
        if numbered in self.numbers and (current is None or done):
            return [self.numbers[numbered].attribute]
        if current is not None and not done and (self.headed or own):
            said = (self.ordered(each, None) for each in self._live(self.label, None))
            return [*(part.attribute for parts in said for part in parts), current]
        first = [current] if not done else []
        first += decision.attributes[numbered - 1 : numbered] if numbered else [self.upcoming]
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
                # The values that a test is named by are its first branch.
                named = [each for mention in own.mentions for each in mention if each.codes]
                is_turned = split.width == 2 and any(
                    each.codes == {*split.groups[-1]} for each in named if split.groups
                )
                placed = (name.index - 1 + is_turned) % split.width
                branch = self.indices.get((split, name.index), placed)
                return Address(
                    "count" if name.quantity == "count" else "branch", split, branch
                ), sure
        if name.quantity == "proportion":
            label = name.label if name.label is not None else min(name.index or 1, 2) - 1
            if not (name.mentions or address.branch is not None or split is None):
                raise LookupError
            if not name.mentions:
                return Address("proportion", split, address.branch, label), name.label is not None
            part = self.ordered(name.mentions[-1], split.attribute if split else None)[0]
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
            # An N that was given without its number has that of its place in the working.
            order = [self.test(each) for each in dict.fromkeys(t.attribute for t in self.tests)]
            order = order or [each.split for each in self.judge.decision.candidates]
            placed = next(iter(order[name.index - 1 :]), None)
            split = self.numbers.get(
                name.index, None if placed in self.numbers.values() else placed
            )

            return Address(quantity, split) if split else None
        if name.attribute is not None and not self._live(name.mentions, name.attribute):
            split = self.test(name.attribute)
            return Address(quantity.replace("impurity", "weighted"), split) if split else None
        found = self.meanings(replace(name, quantity=quantity))
        return min(found, key=lambda each: not self.judge.has(each), default=None)

    def chosen(self, choice: Choice) -> Split | None:
        """The test that the words choose; None if they only rank some other figure."""
        name, own = choice.name, self.judge.decision.quantity
        if choice.extreme:
            quantity = _RANKED.get(name.quantity, name.quantity) or own
            decides = quantity == own or {quantity, own} == {"weighted", "gain"}
            wanted = ("best", "least" if quantity == "weighted" else "most")
            if not decides or choice.extreme not in wanted:
                return None
        if name.mentions and (parts := self.ordered(name.mentions[-1], name.attribute)):
            return self.branch_of(parts[0])[0]
        if name.attribute is not None:
            return self.test(name.attribute)
        return self.numbers.get(name.index or 0)
