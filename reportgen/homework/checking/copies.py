"""An answer that follows the worked solution's own wording is compared with it, figure by figure.

That covers what has no name to be read by: pruning, predictions, and the numbers in sentences.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from fractions import Fraction

from reportgen.formula.expression import Number
from reportgen.homework.checking.lines import Line
from reportgen.homework.rounding import Rounding, places
from reportgen.solution import Solution

_NUMBER = re.compile(r"\d{1,30}(?:\.\d{1,30})?")
_LABEL = re.compile(r"^[^=≈]*[:：]|[≤>] \S+")
_LEAST_HEADINGS = 3
_LEAST_SHARED = 0.5


def counterparts(solution: Solution, lines: Sequence[Line]) -> list[tuple[Line, str]]:
    """The solution's line for each of the answer's that differs from it at most in its numbers."""
    if sum(line.heading for line in lines) < _LEAST_HEADINGS:
        return []
    ours = [_wording(line.typed) for line in lines]
    for model in _versions(solution):
        theirs = [_wording(line) for line in model]
        if len({*ours} & {*theirs}) >= _LEAST_SHARED * len({*ours}):
            return [(lines[at], model[other]) for at, other in _aligned(lines, ours, model, theirs)]
    return []


def differs(typed: str, right: str, judged: bool) -> bool:
    """Whether a line's numbers are not its counterpart's, to more places or fewer.

    A formula that was judged right may be arranged otherwise, which takes more than one change.
    """
    if not judged:
        return _changes(typed, right) > 0
    labels = ("".join(_LABEL.findall(each)) for each in (typed, right))
    return _changes(typed, right) == 1 or _changes(*labels) > 0


def _changes(typed: str, right: str) -> int:
    def alike(one: str, other: str) -> bool:
        short, long = sorted((Number(Fraction(each), each) for each in (one, other)), key=places)
        rounds = 1 < places(short) < places(long) and Rounding().reads_as(short, long.value)
        return short.value == long.value or rounds

    return [*map(alike, _NUMBER.findall(typed), _NUMBER.findall(right))].count(False)


def _versions(solution: Solution) -> Iterator[list[str]]:
    for lang in dict.fromkeys([solution.phrases.lang, "en", "zh"]):
        case = replace(solution.case, options=replace(solution.case.options, lang=lang))
        same = lang == solution.phrases.lang
        yield (solution if same else Solution(case)).text().rstrip().split("\n")


def _aligned(
    lines: Sequence[Line], ours: list[str], model: list[str], theirs: list[str]
) -> Iterator[tuple[int, int]]:
    """Lines that are the same come first, so that a row left out does not shift its table."""
    typed = [line.typed.rstrip() for line in lines]
    for tag, start, end, first, last in SequenceMatcher(None, typed, model).get_opcodes():
        if tag in ("equal", "replace") and end - start == last - first:
            pairs = zip(range(start, end), range(first, last), strict=True)
            moved = {*model[first:last]} if tag == "replace" else set()
            yield from (
                (a, b)
                for a, b in pairs
                if ours[a] == theirs[b] and (typed[a] == model[b] or typed[a] not in moved)
            )


def _wording(line: str) -> str:
    return re.sub(r"\s+", "", _NUMBER.sub("#", line))
