"""Checking a person's working: lines → statements → marks on their own tree → findings."""

from collections.abc import Iterator

from markupsafe import Markup

from reportgen.errors import InputError
from reportgen.homework.checking import copies
from reportgen.homework.checking.chains import FIGURE
from reportgen.homework.checking.explain import Explainer
from reportgen.homework.checking.layout import statements_of
from reportgen.homework.checking.lines import lines_of
from reportgen.homework.checking.outcome import Finding, Outcome
from reportgen.homework.checking.places import Place
from reportgen.homework.checking.reader import Reader
from reportgen.homework.checking.statements import Equation, Statement
from reportgen.homework.checking.strays import stray_mark
from reportgen.homework.checking.vocabulary import Vocabulary
from reportgen.homework.checking.work import Mark
from reportgen.homework.judge import Kind
from reportgen.solution import Solution

__all__ = ["Finding", "Outcome", "check"]

# A line has one finding: the first of these that it earns.
_GRAVITY = (Kind.CHOICE, Kind.COUNT, Kind.ARITHMETIC, Kind.NOTATION, Kind.CARRIED, Kind.RIGHT)


def check(solution: Solution, text: str) -> Outcome:
    """Check the text of an answer to the exercise that `solution` solves."""
    case, explainer = solution.case, Explainer(solution)
    if not case.data.classes:
        raise InputError(
            f"check reads the working of a classification tree, and “{case.data.target.name}” is a number to predict."
        )
    vocabulary = Vocabulary(case.data)
    lines = lines_of(text, vocabulary.has_dollars)
    reader = Reader(case, statements_of(lines, vocabulary)).read()
    wrong = [
        place
        for place in reader.root.subtree()
        if place.choice and place.choice.verdict.kind != Kind.RIGHT
    ]

    marks, unchecked = reader.marks, set()
    for statement in reader.unplaced:
        if mark := stray_mark(statement, reader.root, bool(wrong)):
            marks.append(mark)
        elif _looks_like_working(statement):
            unchecked.add(statement.line)
    gravest: dict[int, Mark] = {}
    for mark in sorted(marks, key=lambda each: _GRAVITY.index(each.verdict.kind)):
        gravest.setdefault(mark.line, mark)
    right = {line for line, mark in gravest.items() if mark.verdict.kind == Kind.RIGHT}
    for mark in marks:  # a formula may run over several lines
        if isinstance(mark.statement, Equation) and mark.line in right:
            right |= {side.line for side in mark.statement.sides} - gravest.keys()
    findings = {
        line: explainer.finding(mark, lines[line - 1].typed.strip())
        for line, mark in gravest.items()
        if line not in right
    }

    if all(place.follows_the_solution for place in reader.root.subtree()):
        worked = {
            mark.line for mark in marks if mark.work and isinstance(mark.statement, Equation)
        } - unchecked
        for number, model in copies.counterparts(solution, lines).items():
            typed = lines[number - 1].typed
            if number in findings or number in worked:
                continue
            if not copies.agrees(typed, model):
                why, model = explainer.say("why.copy"), model.strip()
                kind = Kind.ARITHMETIC if FIGURE.search(model) else Kind.COUNT
                findings[number] = Finding(
                    number, kind, typed.strip(), why, model, Markup.escape(model)
                )
            elif number in unchecked:
                right.add(number)
                unchecked.remove(number)

    unchecked -= findings.keys()
    impurities = {
        mark.work.judge.decision.criterion.impurity
        for mark in marks
        if mark.work and isinstance(mark.statement, Equation)
    }
    is_other_method = impurities and reader.root.judge.decision.criterion.impurity not in impurities
    criterion = solution.phrases(f"criterion.{reader.own}")
    return Outcome(
        solution.phrases,
        tuple(lines),
        tuple(findings[line] for line in sorted(findings)),
        tuple(sorted(right - findings.keys() - unchecked)),
        tuple(each for place in _required(reader.root) for each in explainer.omissions(place)),
        tuple(lines[line - 1] for line in sorted(unchecked)),
        tuple(map(explainer.departure, wrong)),
        reader.root.split is not None,
        (explainer.say("other_method", criterion=criterion),) * bool(is_other_method),
    )


def _looks_like_working(statement: Statement) -> bool:
    if not isinstance(statement, Equation):
        return True
    figures = any(FIGURE.search(side.text) for side in statement.sides)
    is_named = statement.name.quantity not in ("", "other") and not statement.tentative
    return figures or (is_named and statement.has_figures) or len(statement.sides) > 1


def _required(root: Place) -> Iterator[Place]:
    """Pre-pruning stops before nodes that would otherwise be worked."""
    is_stopped = root.case.learned.trace.settings.prune == "pre"
    return (place for place in root.subtree() if place.worked or not place.way or not is_stopped)
