"""Following an answer down the student's own tree, and marking each statement where it belongs.

Headings help, but many answers have none. Where a figure could open the working of several nodes,
the lines after it are tried at each, and the node that they suit best is taken.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.builder.criteria import CRITERIA
from reportgen.homework.checking.names import Name
from reportgen.homework.checking.places import Place
from reportgen.homework.checking.statements import (
    BestCut,
    Choice,
    Comparison,
    Counts,
    Cue,
    Equation,
    Leaf,
    Path,
    Statement,
    Unread,
)
from reportgen.homework.checking.vocabulary import Mention
from reportgen.homework.checking.work import Mark, Work, score
from reportgen.homework.judge import Judge, Kind, Verdict
from reportgen.model.split import Split
from reportgen.working.case import Case

_LOOKAHEAD = 40  # statements
_MOST_TRIED = 12  # nodes
_BINDING = 1000  # a heading that names a node outweighs any fit
_OF_NO_NODE = ("accuracy", "error_rate", "other")
_CRITERION_OF = {"gini": "gini", "entropy": "gain", "error": "error"}


class Reader:
    def __init__(self, case: Case, statements: Sequence[Statement]) -> None:
        self.case, self.statements = case, statements
        self.own = self.criterion = case.learned.trace.settings.criterion
        self.root = self.here = Place(case, Judge.at_root(case.learned.trace, case.options.digits))
        self.marks: list[Mark] = []
        self.unplaced: list[Statement] = []
        self.cues: list[Cue] = []  # those since the last figure
        self.upcoming = _upcoming(statements)
        names = [each.name for each in statements if isinstance(each, Equation)]
        if not any(each.impurity or each.quantity in ("impurity", "weighted") for each in names):
            self.criterion = self._by("entropy")  # what a lone "Gain" is by custom

    def read(self) -> "Reader":
        for at, statement in enumerate(self.statements):
            match statement:
                case Cue():
                    self._cue(statement)
                case Choice():
                    self._choice(at, statement)
                case Leaf():
                    self._leaf(statement)
                case Unread():
                    self.unplaced.append(statement)
                case Path():
                    pass
                case _:
                    self._figure(at, statement)
        # A tree that is drawn first is still the outcome of the working below it.
        for statement in self.statements:
            if isinstance(statement, Path):
                self._path(statement)
        return self

    def _cue(self, cue: Cue) -> None:
        self.cues = [*self.cues[-_LOOKAHEAD:], cue]
        if self.case.comparisons and cue.label:
            if cue.criterion in (self.own, *self.case.comparisons):
                self.criterion = cue.criterion
            elif cue.root:
                self.criterion = self.own

    def _by(self, impurity: str) -> str:
        """The criterion that a named impurity belongs to."""
        same = (
            each
            for each in (self.criterion, self.own)
            if CRITERIA[each].impurity.__name__ == impurity
        )
        return next(same, _CRITERION_OF[impurity])

    def _criterion_for(self, statement: Statement) -> str:
        name = statement.names[0] if isinstance(statement, Comparison) else statement.name
        if name.impurity:
            return self._by(name.impurity)
        is_neutral = name.quantity in ("impurity", "weighted") and name.text[:1] in "MN"
        return self.own if is_neutral and not self.case.comparisons else self.criterion

    def _figure(self, at: int, statement: Statement) -> None:
        if not _is_of_a_node(statement):
            self.unplaced.append(statement)
            return
        criterion, place = self._criterion_for(statement), self._locate(at)
        work = place.under(criterion)
        for cue in self.cues:
            work.take(cue)
        if mark := work.take(statement, self.upcoming[at]):
            self.marks.append(mark)
            if not isinstance(statement, Counts) or self._is_in_tree(place):
                self._enter(
                    place,
                    self.cues[-1].line
                    if self.cues and not statement.name.mentions
                    else statement.line,
                )
            self.criterion, self.cues = criterion, []
        else:
            self.unplaced.append(statement)

    def _locate(self, at: int) -> Place:
        """The node that a statement belongs to."""
        here, statement = self.here, self.statements[at]
        is_active = (here.worked or bool(here.under(self.criterion).tests)) and not here.closed
        mark, repeats = next(self._trial(here, at), (None, False))
        headed, weight = self._headed()
        announced = self._announced()
        # A heading can name a branch of this node as well as a node.
        may_stay = is_active and all(here.work.ordered(each, None) for each in announced)
        moves_on = repeats or not mark or (is_active and announced and here.work.is_complete)
        if may_stay and not moves_on and (not headed or score(mark) > 0):
            return here
        odds = dict.fromkeys(headed, 0.5 if may_stay else weight)
        named = self._named(statement.name.mentions)
        stay = [] if here.closed else [here]
        implied = self._implied(statement.name.mentions or announced) if moves_on else []
        if is_active and repeats and not implied:
            best = filter(None, (here.work.test(each) for each in self._favoured(here)))
            implied = [here.below(split, branch) for split in best for branch in range(split.width)]
        implied = [each for each in implied if each.is_mixed]
        fresh = [each for each in self.root.subtree() if each.is_mixed and not each.worked]
        places = [
            *headed,
            *stay,
            *named,
            *fresh[:_MOST_TRIED],
            *implied[:_MOST_TRIED],
            here,
        ]
        if len(places := list(dict.fromkeys(places))) == 1:
            return here
        fits = {place: self._fit(place, at) for place in places}
        if max(fits.values()) <= 0 and not (self.cues or named) and mark:
            return here  # a slip in a line that only repeats
        return max(
            places, key=lambda place: fits[place] + odds.get(place, 0) * (fits[place] > -1.5)
        )

    def _trial(self, place: Place, at: int) -> Iterator[tuple[Mark | None, bool]]:
        """Each mark that the statements from here on would get at a node, and if it is a repeat."""
        criterion = self._criterion_for(self.statements[at])
        work = place.under(criterion).fork()
        for cue in self.cues:
            work.take(cue)
        for ahead, statement in enumerate(self.statements[at : at + _LOOKAHEAD], at):
            if isinstance(statement, Choice):
                return
            if isinstance(statement, Cue):
                if statement.label and not all(
                    work.ordered(each, None) for each in statement.name.mentions
                ):
                    return  # the heading of another node
                work.take(statement)
            elif _is_of_a_node(statement) and self._criterion_for(statement) == criterion:
                yield work.take(statement, self.upcoming[ahead]), work.repeated

    def _fit(self, place: Place, at: int) -> float:
        """How well the next lines suit a node, up to wherever they stop suiting it."""
        sums, seen = [0.0], set()
        for mark, _ in self._trial(place, at):
            key = mark and isinstance(mark.statement, Equation) and mark.addresses
            if key and key in seen:
                break
            seen.add(key)
            sums.append(sums[-1] + score(mark))
            if sums[1] == score(None):
                break
        return max(sums[1:])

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
                found = self._named(mentions) or [
                    p for each in mentions for p in self._named([each])
                ]
                if found := [each for each in found if each.is_mixed]:
                    return found, _BINDING if cue.label else 0.5
        return [], 0

    def _named(self, mentions: Sequence[Mention]) -> list[Place]:
        """The nodes of the tree that the conditions lead to, the nearest first."""
        found = (
            [each for each in self.root.subtree() if each.is_named_by(mentions)] if mentions else []
        )
        near = {self.here, *(above for above, _, _ in self.here.way)}
        return sorted(
            found,
            key=lambda each: (
                each.way[-1][0] is not self.here,
                each.worked,
                each.way[-1][0] not in near,
            ),
        )

    def _implied(self, mentions: Sequence[Mention]) -> list[Place]:
        """The nodes that the conditions would lead to, had the choice above them been written."""
        parents = self._named(mentions[:-1]) or [self.here]
        found = []
        for parent in (each for each in parents if mentions and not each.split):
            for part in parent.work.ordered(mentions[-1], None):
                found.append(parent.below(*parent.work.branch_of(part)))
        return found

    def _favoured(self, place: Place) -> list[int]:
        """The attributes that are best, or are by the student's own figures."""
        tests = filter(None, map(place.work.test, place.judge.decision.attributes))
        return [each.attribute for each in tests if place.judge.choice(each).kind != Kind.CHOICE]

    def _is_in_tree(self, place: Place) -> bool:
        return all(above.split == split for above, split, _ in place.way)

    def _enter(self, place: Place, line: int) -> None:
        """Whoever works a node has chosen the tests that lead to it."""
        for above, split, _ in place.way:
            if above.split != split:
                self._decide(above, split, Choice(line))
        self.here = place

    def _decide(self, place: Place, split: Split, choice: Choice) -> None:
        earlier = place.choice
        same = earlier and earlier.split and place.judge.figures.agree(earlier.split, split)
        verdict = place.judge.choice(split)
        if earlier and same and verdict.kind == Kind.CHOICE:
            verdict = Verdict(Kind.CARRIED, earlier.line)
        self.marks.append(Mark(choice.line, verdict, choice, place.work, split=split))
        place.closed = place.worked
        if not same:
            place.choice = self.marks[-1]

    def _choice(self, at: int, choice: Choice) -> None:
        place, name = self._place_of(choice), choice.name
        named = [
            each.criterion for each in self.cues if each.line == choice.line and each.criterion
        ]
        criterion = (named or [self.criterion])[-1] if place is self.root else self.own
        work = place.under(criterion if criterion in self.case.comparisons else self.own)
        if not (split := _chosen(work, choice)):
            return
        if (
            not choice.firm
            and not choice.extreme
            and not work.scored(split.attribute)
            and self._opens_working(at, split)
        ):
            self._cue(Cue(choice.line, replace(name, quantity=""), True))
            return
        if work is not place.work:
            self.marks.append(
                Mark(choice.line, work.judge.choice(split), choice, work, split=split)
            )
            return
        if place.split and not place.judge.figures.agree(place.split, split):
            was_weak = (
                place.choice
                and isinstance(place.choice.statement, Choice)
                and not place.choice.statement.firm
            )
            if choice.extreme:
                return
            if not (was_weak or choice.scope or choice.root):
                self._elsewhere(choice)
                return
        self._enter(place, choice.line)
        self._decide(place, split, choice)
        self.cues = []

    def _place_of(self, choice: Choice) -> Place:
        headed, weight = self._headed()
        places = self._named(choice.scope) or self._implied(choice.scope)[: self.here.worked]
        if not places and choice.root:
            is_below = (
                self.here.worked
                and self.root.split
                and choice.name.attribute not in (None, self.root.split.attribute)
            )
            return self.here if is_below else self.root
        places = places or (headed if weight == _BINDING or self.here.split else [])
        return (
            min(
                places,
                key=lambda each: (each is not self.here, bool(each.split)),
                default=self.here,
            )
            if len(places) != 1
            else places[0]
        )

    def _opens_working(self, at: int, split: Split) -> bool:
        """Whether the next figures are those of the test, so that its mention was their heading."""
        ahead = self.statements[at + 1 : at + 8]
        names = [
            each.name
            for each in ahead
            if isinstance(each, Equation | Counts)
            or (isinstance(each, Cue) and each.name.attribute is not None)
        ]
        return any(isinstance(each, Equation | Counts) for each in ahead) and names[
            0
        ].attribute in (None, split.attribute)

    def _elsewhere(self, choice: Choice) -> None:
        """A choice that names no node, after this one's was made: the next one's, or a summary."""
        for place in self.root.subtree():
            split = _chosen(place.work, choice)
            if split and not place.split and place.judge.choice(split).kind == Kind.RIGHT:
                self._decide(place, split, choice)
                self.here, self.cues = place, []
                return
        made = {each.split.attribute for each in self.root.subtree() if each.split}
        if choice.name.attribute not in made and choice.firm:
            self.unplaced.append(Unread(choice.line))

    def _leaf(self, leaf: Leaf) -> None:
        mentions = leaf.name.mentions
        own = [] if self.here.split or not self.here.worked else self._implied(mentions[-1:])
        places = [*own, *self._named(mentions), *self._named(mentions[-1:])] or self._implied(
            mentions
        )
        marks = [Mark(leaf.line, each.judge.leaf(leaf.label), leaf, each.work) for each in places]
        if marks:
            self.marks.append(min(marks, key=lambda each: each.verdict.kind != Kind.RIGHT))

    def _path(self, path: Path) -> None:
        place, rest = self.root, list(path.name.mentions)
        while rest:
            steps = [(each, place.branch_for(part)) for each in rest for part in each]
            mention, branch = next((each for each in steps if each[1] is not None), (rest[0], None))
            if branch is not None:
                place = place.children[branch]
            elif self.case.learned.rules or not place.work.ordered(mention, None):
                self.unplaced.append(path)
                return
            else:
                split, branch = place.work.branch_of(place.work.ordered(mention, None)[0])
                self._depart(place, split, path.line)
                place = place.below(split, branch)
            rest.remove(mention)
        if path.label is not None:
            self.marks.append(
                Mark(path.line, place.judge.leaf(path.label), Leaf(path.line), place.work)
            )
        elif path.name.attribute is not None and (split := place.work.test(path.name.attribute)):
            if (
                (split.groups and place.work.is_multiway)
                or not (place.split or place.judge.best)
                or split.attribute
                not in (
                    each.attribute for each in ([place.split] if place.split else place.judge.best)
                )
            ):
                self._depart(place, split, path.line)
        if path.counts and (mark := place.work.take(replace(path.counts, name=Name(whole=True)))):
            self.marks.append(mark)

    def _depart(self, place: Place, split: Split, line: int) -> None:
        """A drawn tree's test. It does not overrule the working's."""
        choice = place.choice
        self._decide(place, split, Choice(line))
        place.choice = choice or place.choice


def _is_of_a_node(statement: Statement) -> bool:
    if isinstance(statement, Equation):
        return statement.name.quantity not in _OF_NO_NODE and statement.has_figures
    return isinstance(statement, Counts | BestCut) or (
        isinstance(statement, Comparison) and bool(statement.names)
    )


def _chosen(work: Work, choice: Choice) -> Split | None:
    """The test that the words choose; None if they only say which of some other figure is least."""
    name, own = choice.name, work.judge.decision.quantity
    if choice.extreme:
        quantity = {"impurity": "weighted", "net_gain": "gain", "": own}.get(
            name.quantity, name.quantity
        )
        wanted = ("best", "least" if quantity == "weighted" else "most")
        ranks = quantity == own or {quantity, own} == {"weighted", "gain"}
        if not ranks or choice.extreme not in wanted:
            return None
    if name.mentions and (parts := work.ordered(name.mentions[-1], name.attribute)):
        return work.branch_of(parts[0])[0]
    if name.attribute is not None:
        return work.test(name.attribute)
    return work.numbers.get(name.index or 0)


def _upcoming(statements: Sequence[Statement]) -> list[int | None]:
    """For each statement, the attribute that the next equation to name one is about."""
    found: list[int | None] = [None]
    for each in reversed(statements):
        named = each.name.attribute if isinstance(each, Equation) else None
        found.append(found[-1] if named is None else named)
    return found[:0:-1]
