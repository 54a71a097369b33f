"""Checking a person's working: lines → statements → marks on their own tree → findings."""

from collections.abc import Iterator, Sequence

from reportgen.errors import InputError
from reportgen.homework.checking import copies
from reportgen.homework.checking.explain import Explainer
from reportgen.homework.checking.lines import lines_of
from reportgen.homework.checking.outcome import Finding, Outcome
from reportgen.homework.checking.places import Place
from reportgen.homework.checking.reader import Reader
from reportgen.homework.checking.reading.layout import statements_of
from reportgen.homework.checking.reading.statements import Equation
from reportgen.homework.checking.strays import looks_like_working, stray_mark
from reportgen.homework.checking.vocabulary import Vocabulary
from reportgen.homework.checking.work import Mark
from reportgen.homework.judge import Kind
from reportgen.solution import Solution

__all__ = ["Finding", "Outcome", "check"]

# A line has one finding: the first of these that it earns.
_GRAVITY = (Kind.CHOICE, Kind.COUNT, Kind.ARITHMETIC, Kind.NOTATION, Kind.CARRIED)


def check(solution: Solution, text: str) -> Outcome:
    """Check the text of an answer to the exercise that `solution` solves."""
    data, explainer = solution.case.data, Explainer(solution)
    if not data.classes:
        raise InputError(
            f"check reads the working of a classification tree, and “{data.target.name}” is a "
            "number to predict."
        )
    vocabulary = Vocabulary(data)
    lines = lines_of(text, vocabulary.has_dollars)
    vocabulary = Vocabulary(data, vocabulary.aliases_in(each.text for each in lines))
    reader = Reader(solution.case, statements_of(lines, vocabulary))
    reader.read()
    tree = list(reader.root.subtree())
    wrong = [each for each in tree if each.choice and each.choice.verdict.kind != Kind.RIGHT]

    marks = reader.marks
    unchecked = {each.line for each in marks if each.partial}
    for statement in reader.unplaced:
        if mark := stray_mark(statement, reader.root, bool(wrong)):
            marks.append(mark)
        elif looks_like_working(statement):
            unchecked.add(statement.line)
    right = {line for mark in marks if mark.verdict.kind == Kind.RIGHT for line in mark.lines}
    findings = {
        number: explainer.finding(own, lines[number - 1].typed.strip())
        for number, own in _wrong_by_line(marks).items()
    }
    equations = [each for each in marks if each.work and isinstance(each.statement, Equation)]

    if all(place.follows_the_solution for place in tree):
        judged = {each.line for each in equations} - unchecked
        for line, model in copies.counterparts(solution, lines):
            if copies.differs(line.typed, model, line.number in judged):
                findings.setdefault(line.number, explainer.difference(line, model))
            elif line.number in unchecked:
                right.add(line.number)
                unchecked.remove(line.number)

    impurities = {each.work.judge.decision.criterion.impurity for each in equations if each.work}
    is_foreign = impurities and reader.root.judge.decision.criterion.impurity not in impurities
    criterion = solution.phrases(f"criterion.{reader.own}")
    return Outcome(
        solution.phrases,
        tuple(lines),
        findings=tuple(findings[line] for line in sorted(findings)),
        right=tuple(sorted(right - findings.keys() - unchecked)),
        missing=tuple(each for place in _required(tree) for each in explainer.omissions(place)),
        unchecked=tuple(lines[line - 1] for line in sorted(unchecked - findings.keys())),
        departures=tuple(map(explainer.departure, wrong)),
        chose=reader.root.split is not None,
        notes=(explainer.say("other_method", criterion=criterion),) if is_foreign else (),
    )


def _wrong_by_line(marks: Sequence[Mark]) -> dict[int, list[Mark]]:
    """The marks that are not right, each line's gravest first."""
    found: dict[int, list[Mark]] = {}
    wrong = (each for each in marks if each.verdict.kind != Kind.RIGHT)
    for mark in sorted(wrong, key=lambda each: _GRAVITY.index(each.verdict.kind)):
        found.setdefault(mark.line, []).append(mark)
    return found


def _required(tree: Sequence[Place]) -> Iterator[Place]:
    """Pre-pruning stops before nodes that would otherwise be worked."""
    is_stopped = tree[0].case.learned.trace.settings.prune == "pre"
    return (place for place in tree if place.worked or not place.way or not is_stopped)
