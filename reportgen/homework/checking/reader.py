"""Going through an answer's statements, marking each and growing the student's own tree."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from reportgen.homework.checking.navigation import Navigator
from reportgen.homework.checking.places import Place
from reportgen.homework.checking.reading.names import Name
from reportgen.homework.checking.reading.statements import (
    Choice,
    Counts,
    Cue,
    Equation,
    Leaf,
    Path,
    Statement,
    Unread,
)
from reportgen.homework.checking.work import Mark
from reportgen.homework.judge import Kind, Verdict
from reportgen.model.split import Split
from reportgen.working.case import Case

_NEAR = 8  # statements


class Reader(Navigator):
    def __init__(self, case: Case, statements: Sequence[Statement]) -> None:
        super().__init__(case, statements)
        self.marks: list[Mark] = []
        self.unplaced: list[Statement] = []

    def read(self) -> None:
        for at, statement in enumerate(self.statements):
            if isinstance(statement, Cue):
                self.heed(statement)
            elif isinstance(statement, Choice):
                self._choice(at, statement)
            elif isinstance(statement, Leaf):
                self._leaf(statement)
            elif statement.is_of_a_node:
                self._figure(at, statement)
            elif not isinstance(statement, Path):
                self.unplaced.append(statement)
        # A tree that is drawn first is still the outcome of the working below it.
        for statement in self.statements:
            if isinstance(statement, Path):
                self._path(statement)

    def _figure(self, at: int, statement: Statement) -> None:
        criterion, place = self.criterion_for(statement), self.locate(at)
        mark = self.briefed(place.under(criterion)).take(statement, self.upcoming[at])
        if not mark:
            self.unplaced.append(statement)
            return
        self.marks.append(mark)
        if any(each.label and (each.root or each.name.attribute is not None) for each in self.cues):
            place.under(criterion).closed = False  # the details follow a summary
        if not isinstance(statement, Counts) or place.is_in_tree:
            naming = [each.line for each in (*self.cues, statement) if each.name.mentions]
            self._enter(place, naming[-1] if naming else statement.line)
        self.criterion, self.cues = criterion, []

    def _enter(self, place: Place, line: int) -> None:
        """Whoever works a node has chosen the tests that lead to it."""
        for above, split, _ in place.way:
            if above.split != split:
                self._decide(above, split, Choice(line))
        self.here = place

    def _decide(self, place: Place, split: Split, choice: Choice) -> None:
        verdict, earlier = place.judge.choice(split), place.choice
        if earlier and place.has_test(split) and verdict.kind == Kind.CHOICE:
            verdict = Verdict(Kind.CARRIED, earlier.line)
        self.marks.append(Mark(choice.line, verdict, choice, place.work, split=split))
        place.work.closed = place.work.worked
        if not place.has_test(split):
            place.choice = self.marks[-1]

    def _choice(self, at: int, choice: Choice) -> None:
        place = self.place_of(choice)
        named = (each.criterion for each in self.cues if each.line == choice.line)
        criterion = next(filter(None, named), self.criterion)
        is_compared = place is self.root and criterion in self.case.comparisons
        work = place.under(criterion if is_compared else self.own)
        if not (split := work.chosen(choice)):
            return
        may_be_heading = not (choice.extreme or (choice.firm and (choice.root or choice.scope)))
        if may_be_heading and not work.scored(split.attribute) and self._opens_working(at, split):
            self.heed(Cue(choice.line, replace(choice.name, quantity=""), True))
        elif work is not place.work:
            verdict, work.closed = work.judge.choice(split), work.worked
            self.marks.append(Mark(choice.line, verdict, choice, work, split=split))
        elif not place.split or place.has_test(split) or _overrules(choice, place):
            self._enter(place, choice.line)
            self._decide(place, split, choice)
            self.cues = []
        elif not choice.extreme:
            self._elsewhere(choice)

    def _opens_working(self, at: int, split: Split) -> bool:
        """Whether the next figures are those of the test, so that its mention was their heading."""
        named = set()
        for each in self.statements[at + 1 : at + _NEAR]:
            named.add(each.name.attribute)
            if isinstance(each, Equation | Counts):
                return named <= {None, split.attribute}
        return False

    def _elsewhere(self, choice: Choice) -> None:
        """A choice that names no node, after this one's was made: the next one's, or a summary."""
        for place in self.root.subtree():
            split = None if place.split else place.work.chosen(choice)
            if split and place.judge.choice(split).kind == Kind.RIGHT:
                self._decide(place, split, choice)
                self.here, self.cues = place, []
                return
        made = {each.split.attribute for each in self.root.subtree() if each.split}
        if choice.name.attribute not in made:
            self.unplaced.append(Unread(choice.line))

    def _leaf(self, leaf: Leaf) -> None:
        headings = (each.name.mentions for each in reversed(self.cues) if each.label)
        mentions = leaf.name.mentions or next(headings, ())
        own = self.implied(mentions[-1:]) if self.here.worked else []
        places = [*own, *self.named(mentions), *self.named(mentions[-1:])] or self.implied(mentions)
        if not leaf.name.mentions:  # at a mixed node, "all" may be said of some of its rows
            places = [each for each in places[:1] if not each.is_mixed]
        marks = [Mark(leaf.line, each.judge.leaf(leaf.label), leaf, each.work) for each in places]
        if marks:
            self.marks.append(min(marks, key=lambda each: each.verdict.kind != Kind.RIGHT))
        else:
            self.unplaced.append(leaf)

    def _path(self, path: Path) -> None:
        if not (place := self._follow(path)):
            self.unplaced.append(path)
            return
        attribute = path.name.attribute
        if path.label is not None:
            verdict = place.judge.leaf(path.label)
            self.marks.append(Mark(path.line, verdict, Leaf(path.line), place.work))
        elif attribute is not None:
            # The lines below it give the cut or the groups.
            likely = (each for each in (place.split, *place.judge.best) if each)
            same = (each for each in likely if each.attribute == attribute)
            if split := next(same, None) or place.work.test(attribute):
                self._draw(
                    place, split, path.line, settled=place.work.is_multiway and bool(split.groups)
                )
        if path.counts and (mark := place.work.take(replace(path.counts, name=Name(whole=True)))):
            self.marks.append(mark)

    def _follow(self, path: Path) -> Place | None:
        """The node that the conditions lead to, in whatever order they are given."""
        decided = (each for each in self.root.subtree() if each.split or each is self.root)
        if not (top := next(islice(decided, path.top - 1, None), None)):
            return None
        place, rest = top, list(path.name.mentions)
        is_rule = path.label is not None
        while rest or (is_rule and place.within(path.name.mentions)):
            steps = ((each, place.branch_for(part)) for each in rest for part in each)
            mention, branch = next((each for each in steps if each[1] is not None), ((), None))
            if branch is not None:
                place = place.children[branch]
                rest.remove(mention)
            elif is_rule and (below := place.within(path.name.mentions)):
                place = below
            elif self.case.learned.rules or not (parts := place.work.ordered(rest.pop(0), None)):
                return None  # a pruned rule is no path
            else:
                split, branch = place.work.branch_of(parts[0])
                self._draw(place, split, path.line)
                place = place.below(split, branch)
        return place

    def _draw(self, place: Place, split: Split, line: int, settled: bool = True) -> None:
        """A drawn tree's test. It does not overrule the working's."""
        earlier = place.choice
        self._decide(place, split, Choice(line))
        place.choice = earlier or (place.choice if settled else None)


def _overrules(choice: Choice, place: Place) -> bool:
    """Whether a choice takes the place of another that was made at the node."""
    earlier = place.choice and place.choice.statement
    was_weak = isinstance(earlier, Choice) and bool(earlier.extreme)
    return not choice.extreme and bool(was_weak or choice.scope or choice.root)
