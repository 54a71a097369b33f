"""The student's own tree, as far as their answer has grown it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from reportgen.builder.growth import grow
from reportgen.homework.checking.vocabulary import Mention, Part
from reportgen.homework.checking.work import Mark, Work
from reportgen.homework.judge import Address, Judge, Kind
from reportgen.model.split import Split
from reportgen.working.case import Case


class Place:
    """A node. It is in the tree once each of its ancestors has the test that leads to it."""

    def __init__(
        self, case: Case, judge: Judge, way: tuple[tuple["Place", Split, int], ...] = ()
    ) -> None:
        self.case, self.way = case, way
        self.work = Work(judge)
        self.choice: Mark | None = None
        self._others: dict[str, Work] = {}
        self._below: dict[tuple[Split, int], Place] = {}

    @property
    def judge(self) -> Judge:
        return self.work.judge

    @property
    def split(self) -> Split | None:
        return self.choice.split if self.choice else None

    @property
    def worked(self) -> bool:
        return any(each.worked for each in (self.work, *self._others.values()))

    @property
    def is_mixed(self) -> bool:
        return sum(map(bool, self.judge.decision.sample.tally.sums)) > 1

    @property
    def follows_the_solution(self) -> bool:
        """Not even by another of some tied tests does it differ."""
        node = self.judge.decision.node
        return not self.split or (
            not node.is_leaf and self.judge.figures.agree(self.split, node.split)
        )

    @property
    def children(self) -> list["Place"]:
        split = self.split
        return [self.below(split, branch) for branch in range(split.width)] if split else []

    @property
    def is_in_tree(self) -> bool:
        return all(above.split == split for above, split, _ in self.way)

    def has_test(self, split: Split) -> bool:
        return bool(self.split and self.judge.figures.agree(self.split, split))

    def likely_children(self) -> list["Place"]:
        """Those of the tests that are best, or are by the student's own figures."""
        tests = filter(None, map(self.work.test, self.judge.decision.attributes))
        likely = (each for each in tests if self.judge.choice(each).kind != Kind.CHOICE)
        return [self.below(split, branch) for split in likely for branch in range(split.width)]

    def below(self, split: Split, branch: int) -> "Place":
        if (split, branch) not in self._below:
            way = (*self.way, (self, split, branch))
            self._below[split, branch] = Place(self.case, self.judge.child(split, branch), way)
        return self._below[split, branch]

    def under(self, criterion: str) -> Work:
        """The working here by one criterion, which need not be the exercise's."""
        trace = self.case.learned.trace
        if criterion == trace.settings.criterion:
            return self.work
        if criterion not in self._others:
            compared = self.case.comparisons.get(criterion)
            settings = replace(trace.settings, criterion=criterion, max_depth=len(self.way) + 1)
            other = compared.trace if compared and not self.way else grow(self.case.data, settings)
            judge = Judge.at_root(other, self.judge.digits)
            for _, split, branch in self.way:
                judge = judge.child(split, branch)
            self._others[criterion] = Work(judge)
        return self._others[criterion]

    def subtree(self) -> Iterator["Place"]:
        """Level by level, left to right."""
        queue = [self]
        for place in queue:
            yield place
            queue += place.children

    def branch_for(self, part: Part) -> int | None:
        """The branch of this node's test that a condition names."""
        if not self.split:
            return None
        sample = self.judge.decision.sample
        if part.threshold is not None and not self.judge.figures.agree(
            self.split, Split(part.attribute, part.threshold)
        ):
            return None
        edges = self.split.conditions(sample.data)
        return next((at for at, edge in enumerate(edges) if part.names(edge)), None)

    def within(self, mentions: Sequence[Mention]) -> "Place | None":
        """The branch that a narrower condition implies: a rule with x > 5 leaves out x > 2."""
        if not (split := self.split):
            return None
        parts = [each[0] for each in mentions if len(each) == 1]
        for part in (each for each in parts if each.attribute == split.attribute):
            if part.threshold is None or split.threshold is None:
                found = [at for at, codes in enumerate(split.groups) if part.codes <= {*codes}]
            elif part.above:
                found = [1] * (part.threshold >= split.threshold)
            else:
                found = [0] * (part.threshold <= split.threshold)
            if len(found) == 1:
                return self.children[found[0]]
        return None

    def is_named_by(self, mentions: Sequence[Mention]) -> bool:
        """Whether the conditions are all on the way here, and the last step is among them."""
        steps = np.array(
            [
                [any(above.branch_for(part) == branch for part in mention) for mention in mentions]
                for above, _, branch in self.way
            ]
        )
        return bool(steps.size and steps[-1].any() and steps.any(axis=0).all())

    def left_out(self) -> Iterator[tuple[str, Split | None, int | None]]:
        """The steps of a full answer that are lacking here, each with its test and branch."""
        judge, work = self.judge, self.work
        if not judge.best:
            return
        if not work.worked and (len(judge.decision.ranking) > 1 or not self.split):
            yield "node", None, None
            return
        quantity = judge.decision.quantity
        for candidate in judge.decision.ranking:
            test = work.test(candidate.split.attribute) or candidate.split
            branches = judge.figures.candidate(test).branches
            given = [judge.has(Address("branch", test, at)) for at in range(test.width)]
            lacking = [
                at for at, each in enumerate(branches) if each.tally.weight and not given[at]
            ]
            yield from (("branch", test, at) for at in lacking if any(given))
            needs_ratio = quantity == "ratio" and not candidate.is_out
            if needs_ratio and not judge.has(Address("ratio", test)):
                yield "ratio", test, None
            elif not work.scored(test.attribute) and len(judge.decision.ranking) > 1:
                yield "weighted" if quantity == "weighted" else "gain", test, None
            elif test.attribute not in work.best_cuts and judge.threshold(test).kind == Kind.CHOICE:
                yield "cut", test, None
        if not self.split:
            yield "choice", None, None
