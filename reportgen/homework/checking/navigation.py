"""Which node of the student's own tree a statement belongs to.

Headings help, but many answers have none. Where a figure could open the working of several nodes,
the lines after it are tried at each, and the node that they suit best is taken.
"""

from collections.abc import Iterator, Sequence

from reportgen.builder.criteria import CRITERIA
from reportgen.homework.checking.places import Place
from reportgen.homework.checking.reading.statements import (
    Choice,
    Comparison,
    Counts,
    Cue,
    Equation,
    Statement,
)
from reportgen.homework.checking.vocabulary import Mention
from reportgen.homework.checking.work import Mark, Work
from reportgen.homework.judge import Judge, Kind
from reportgen.working.case import Case

_LOOKAHEAD = 40  # statements
_MOST_TRIED = 12  # nodes of each sort
_CRITERION_OF = {"gini": "gini", "entropy": "gain", "error": "error"}

# What speaks for a node. A heading that names it outweighs any fit; a remark only breaks ties.
_BINDING, _HINTED = 1000, 0.5
_WORTH = {Kind.RIGHT: 1, Kind.CARRIED: 1, Kind.NOTATION: 0}
_WRONG, _MEANINGLESS, _HOPELESS = -1, -2, -5


class Navigator:
    def __init__(self, case: Case, statements: Sequence[Statement]) -> None:
        self.case, self.statements = case, statements
        self.root = self.here = Place(case, Judge.at_root(case.learned.trace, case.options.digits))
        self.cues: list[Cue] = []  # those since the last figure
        self.upcoming = _upcoming(statements)
        self.own = self.criterion = case.learned.trace.settings.criterion
        names = [each.name for each in statements if isinstance(each, Equation)]
        if not any(each.impurity or each.quantity in ("impurity", "weighted") for each in names):
            self.criterion = self._by("entropy")  # what a lone "Gain" is by custom

    def heed(self, cue: Cue) -> None:
        self.cues = [*self.cues[-_LOOKAHEAD:], cue]
        if self.case.comparisons and cue.label:
            if cue.criterion in (self.own, *self.case.comparisons):
                self.criterion = cue.criterion
            elif cue.root:
                self.criterion = self.own

    def criterion_for(self, statement: Statement) -> str:
        name = statement.names[0] if isinstance(statement, Comparison) else statement.name
        if name.impurity:
            return self._by(name.impurity)
        is_neutral = name.quantity in ("impurity", "weighted") and name.text[:1] in "MN"
        return self.own if is_neutral and not self.case.comparisons else self.criterion

    def _by(self, impurity: str) -> str:
        """The criterion that a named impurity belongs to."""
        for criterion in (self.criterion, self.own):
            if CRITERIA[criterion].impurity_name == impurity:
                return criterion
        return _CRITERION_OF[impurity]

    def briefed(self, work: Work) -> Work:
        for cue in self.cues:
            work.heed(cue)
        return work

    def locate(self, at: int) -> Place:
        """The node of a figure, some counts or a comparison."""
        here, statement = self.here, self.statements[at]
        work, announced = here.under(self.criterion_for(statement)), self._announced()
        mark, (headed, weight) = next(self._trial(here, at), None), self._headed()
        is_open = (work.worked or bool(work.tests)) and not work.closed
        # A heading can name a branch of this node as well as a node.
        may_stay = is_open and all(work.ordered(each, None) for each in announced)
        moves_on = not mark or mark.repeats or (announced and is_open and work.is_complete)
        is_branch = any(part.attribute == work.attribute for each in announced for part in each)
        if may_stay and not moves_on and (not headed or is_branch or _worth(mark) > 0):
            return here

        carries_on = is_branch or (statement.name.quantity == "weighted" and not self.cues)
        if may_stay and carries_on and statement.name.index and _worth(mark) > 0:
            return here  # the best cut's M or N, written out after a table of cuts has given it
        headed = [] if may_stay and is_branch else headed
        named = self.named(statement.name.mentions)
        if isinstance(statement, Counts) and statement.size and not is_open:
            # Counts that describe a node, as a list of branches does, open no working.
            fitting = (each for each in named if _worth(next(self._trial(each, at), None)) > 0)
            if headed and (place := next(fitting, None)):
                return place
        if weight == _BINDING and not may_stay:
            bound = [each for each in headed if next(self._trial(each, at), None)]
            if len(bound) == 1:
                return bound[0]  # no fit could outweigh the heading, so none is tried
        implied = self.implied(statement.name.mentions or announced) if moves_on else []
        if is_open and mark and mark.repeats and not implied:
            implied = here.likely_children()
        fresh = [each for each in self.root.subtree() if each.is_mixed and not each.worked]
        places = [*headed, *([] if work.closed else [here]), *named, *fresh[:_MOST_TRIED]]
        places += [*[each for each in implied if each.is_mixed][:_MOST_TRIED], here]
        if isinstance(statement, Counts) and statement.tentative:
            places.append(self.root)
        if len(places := list(dict.fromkeys(places))) == 1:
            return here
        fits = {place: self._fit(place, at) for place in places}
        if max(fits.values()) <= 0 and mark and not (self.cues or named):
            return here  # a slip in a line that only repeats
        for place in (each for each in headed if fits[each] > _MEANINGLESS):
            fits[place] += _HINTED if may_stay else weight
        return max(places, key=fits.__getitem__)

    def place_of(self, choice: Choice) -> Place:
        here, root = self.here, self.root
        places = self.named(choice.scope) or self.implied(choice.scope)[: int(here.worked)]
        if not places and choice.root:
            # "The root" may be that of a subtree.
            is_other = root.split and choice.name.attribute not in (None, root.split.attribute)
            return here if here.worked and is_other else root
        headed, weight = self._headed()
        places = places or (headed if weight == _BINDING or here.split else [])
        return min(places, key=lambda each: (each is not here, bool(each.split)), default=here)

    def named(self, mentions: Sequence[Mention]) -> list[Place]:
        """The nodes of the tree that the conditions lead to, the nearest first."""
        found = [each for each in self.root.subtree() if mentions and each.is_named_by(mentions)]
        near = {self.here, *(above for above, _, _ in self.here.way)}

        def distance(place: Place) -> tuple[bool, ...]:
            parent = place.way[-1][0]
            return parent is not self.here, place.worked, parent not in near

        return sorted(found, key=distance)

    def implied(self, mentions: Sequence[Mention]) -> list[Place]:
        """The nodes that the conditions would lead to, had the choice above them been written."""
        return [
            parent.below(*parent.work.branch_of(part))
            for parent in self.named(mentions[:-1]) or [self.here]
            if mentions and not parent.split
            for part in parent.work.ordered(mentions[-1], None)
        ]

    def _announced(self) -> tuple[Mention, ...]:
        return next((each.name.mentions for each in reversed(self.cues) if each.name.mentions), ())

    def _headed(self) -> tuple[list[Place], float]:
        """The nodes that the words since the last figure name, and how much that counts."""
        for at, cue in reversed(list(enumerate(self.cues))):
            mentions = cue.name.mentions
            if cue.root and cue.label and not mentions:
                return [self.root], _BINDING
            attributes = {each.name.attribute for each in self.cues[: at + 1] if each.label}
            if mentions and not any(part.attribute in attributes for part in mentions[-1]):
                apart = (place for each in mentions for place in self.named([each]))
                if found := [each for each in self.named(mentions) or apart if each.is_mixed]:
                    return found, _BINDING if cue.label else _HINTED
        return [], 0

    def _trial(self, place: Place, at: int) -> Iterator[Mark | None]:
        """The marks that the statements from here on would get at a node."""
        criterion = self.criterion_for(self.statements[at])
        work = self.briefed(place.under(criterion).fork())
        for ahead, statement in enumerate(self.statements[at : at + _LOOKAHEAD], at):
            if isinstance(statement, Choice):
                return
            if isinstance(statement, Cue):
                is_ours = all(work.ordered(each, None) for each in statement.name.mentions)
                if statement.label and not is_ours:
                    return
                work.heed(statement)
            elif statement.is_of_a_node and self.criterion_for(statement) == criterion:
                yield work.take(statement, self.upcoming[ahead])

    def _fit(self, place: Place, at: int) -> float:
        """How well the next lines suit a node, up to wherever they stop suiting it."""
        sums, seen = [0], set()
        for mark in self._trial(place, at):
            if mark and isinstance(mark.statement, Equation):
                if mark.addresses in seen:
                    break
                seen.add(mark.addresses)
            sums.append(sums[-1] + _worth(mark))
            if sums[1] == _MEANINGLESS or sums[-1] <= max(sums) + _HOPELESS:
                break
        return max(sums[1:])


def _worth(mark: Mark | None) -> int:
    return _WORTH.get(mark.verdict.kind, _WRONG) if mark else _MEANINGLESS


def _upcoming(statements: Sequence[Statement]) -> list[int | None]:
    """For each statement, the attribute that the next equation to name one is about."""
    found: list[int | None] = [None]
    for each in reversed(statements):
        named = each.name.attribute if isinstance(each, Equation) else None
        found.append(found[-1] if named is None else named)
    return found[:0:-1]
