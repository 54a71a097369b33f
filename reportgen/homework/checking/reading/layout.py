"""An answer → its statements: the lines that only mean something together, then the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.errors import InputError
from reportgen.formula.parse import FormulaTooLargeError
from reportgen.homework.checking.lines import Line
from reportgen.homework.checking.reading import chains
from reportgen.homework.checking.reading.grids import grid_at
from reportgen.homework.checking.reading.names import Words
from reportgen.homework.checking.reading.outlines import outline_at
from reportgen.homework.checking.reading.prose import read_line
from reportgen.homework.checking.reading.statements import Equation, Statement, Unread
from reportgen.homework.checking.reading.tallies import Tallies
from reportgen.homework.checking.vocabulary import Vocabulary

MOST_FIGURES = 2000
MOST_SIDES = 20

_CONTINUES = re.compile(r"\s*[=≈]")
_UNFINISHED = re.compile(r"[-+*/(=≈]$")
_LONGEST_FORMULA = 20  # lines


def statements_of(lines: Sequence[Line], vocabulary: Vocabulary) -> list[Statement]:
    tallies, at = Tallies(vocabulary), 0
    found: list[Statement] = []
    while at < len(lines):
        line, end = lines[at], at + 1
        try:
            block = grid_at(lines, at, vocabulary) or outline_at(lines, at, vocabulary, tallies)
            if block:
                found += block[0]
                end = block[1]
            elif line.text:
                for below in lines[end : at + _LONGEST_FORMULA]:
                    if not _wraps(line.text, below.text):
                        break
                    line, end = replace(line, text=f"{line.text} {below.text}"), end + 1
                if _CONTINUES.match(line.text) and found:
                    found[-1:] = _continued(found[-1], line, Words(vocabulary, []))
                else:
                    found += read_line(line, vocabulary, tallies)
        except FormulaTooLargeError as error:
            raise InputError(f"Line {line.number} of the answer: {error}") from None
        at = end
    if sum(each.is_of_a_node for each in found) > MOST_FIGURES:
        raise InputError(f"The answer has more than {MOST_FIGURES:,} figures to check.")
    for each in found:
        if isinstance(each, Equation) and len(each.sides) > MOST_SIDES:
            raise InputError(f"Line {each.line} has more than {MOST_SIDES} equals signs in a row.")
    return found


def _wraps(text: str, below: str) -> bool:
    """Whether a formula goes on in the next line."""
    adds = re.match(r"\s+\+\s*[\d(]|\s{4,}-\s*[\d(][^:]*$", below)
    finishes = _UNFINISHED.search(text) and re.match(r"\s*[-\d(]", below)
    return bool(re.search("[=≈]", text) and (adds or finishes))


def _continued(last: Statement, line: Line, words: Words) -> Iterator[Statement]:
    """A line that starts with an equals sign adds its sides to the equation above."""
    pieces, signs = chains.pieces_of(words.masked(line.text))
    sides, lost = chains.sides_of(line.number, pieces[1:], words)
    if lost:
        yield Unread(line.number)
    if not isinstance(last, Equation):
        yield last
        last = Equation(line.number, last.name, tentative=not last.name.quantity)
    about = last.about or "≈" in signs
    yield replace(last, sides=(*last.sides, *sides), about=about)
