"""Fitting formulas and tables to a page, for the formats that do not do it themselves.

Lengths are estimates, in ems, and err on the wide side.
"""

import re
from collections.abc import Iterator
from itertools import chain, groupby, starmap
from math import ceil
from unicodedata import east_asian_width

from reportgen.export.blocks import (
    Cell,
    Inline,
    Span,
    Table,
    halves,
    joined,
    placed,
    spans,
    trimmed,
    words,
)

PAGE = 51.0  # in the tables' type
PADDING = 1.0  # of a cell, both sides together
BAR = 10.0
_WIDEST_TERM = 16.0  # a column need not be wider for the sake of a formula
_SIGNS = 2.5  # what stands before the first term of a line
_SHORT = 5.0  # never broken, however narrow the column
WIDEST_WORD = 12.0
_UNBROKEN_LINES = 22
_FULL_WIDTH = {"working", "list", "trials"}
_WIDTHS = (
    dict.fromkeys(" \xa0.,:;'!|ijl", 0.31)
    | dict.fromkeys("()[]frt-I", 0.4)
    | dict.fromkeys("=≈+−×<>≤≥∈%mw&_#", 0.85)
    | dict.fromkeys("MW@→…—\u2003", 1.0)
)
_PIECE = re.compile(r"[^ _]{1,8}[ _]?|.", re.S)  # of a long name
_WORD = re.compile(r"[\u2e80-\uffff]|[^ \n\u2e80-\uffff]+")


def length(content: Inline) -> float:
    return sum(_text(each) if isinstance(each, str) else _span(each) for each in content)


def terms(formula: Inline, room: float) -> list[Inline]:
    """The formula, cut wherever a line may break. A span "bracket" is a tall one that is alone."""
    found: list[list[str | Span]] = [[]]
    for part in _opened(formula, room):
        if isinstance(part, str):
            first, *rest = re.split(r"(?=[ \xa0][=≈]| [-−+<>])", part)
            found[-1].append(first)
            found += [[each] for each in rest]
        elif part.kind == "name" and _span(part) > max(room / 2, _SHORT):
            start, *others = (Span("name", (each,)) for each in _PIECE.findall(words(part.content)))
            found[-1].append(start)
            found += [[each] for each in others]
        else:
            found[-1].append(part)
    return [term for term in map(joined, found) if trimmed(term)]


def lines(formula: Inline, room: float) -> list[Inline]:
    """The formula in lines that fit. One side of an equation is parted only if it must be."""
    if length(formula) <= room:
        return [formula]
    sides: list[list[Inline]] = []
    for term in terms(formula, room):
        if not sides or words(term)[1:2] in ("=", "≈"):
            sides.append([])
        sides[-1].append(term)
    found: list[Inline] = []
    for side in sides:
        whole = joined(chain(*side))
        for piece in [whole] if length(whole) <= room else side:
            if found and length(found[-1] + piece) <= room:
                found[-1] = joined(found[-1] + piece)
            else:
                found.append(trimmed(piece))
    return list(map(_mended, found))


def _mended(line: Inline) -> Inline:
    """With the pieces of a name together again."""
    parts: list[str | Span] = []
    for is_name, run in groupby(line, lambda part: isinstance(part, Span) and part.kind == "name"):
        pieces = tuple(run)
        parts += [Span("name", (words(pieces),))] if is_name else pieces
    return tuple(parts)


def is_long(table: Table, widths: list[float]) -> bool:
    """Whether it may run over a page's end."""

    def height(at: int, cell: Cell) -> int:
        rows = ceil(length(cell.content) / sum(widths[at : at + cell.span]))
        return (rows + words(cell.content).count("\n")) * (1 + any(spans(cell.content, "frac")))

    return sum(max(starmap(height, placed(row))) for row in table.rows) > _UNBROKEN_LINES


def column_widths(table: Table, enlarged: float = 1) -> list[float]:
    """With padding, and together no wider than the page. Formulas may be in larger type."""
    least, most = [PADDING + 0.5] * table.width, [PADDING + 0.5] * table.width
    cells = (each for row in table.rows for each in placed(row))
    for at, cell in sorted(cells, key=lambda each: each[1].span):
        for widths, need in zip((least, most), _needs(cell, enlarged), strict=True):
            lack = max(need + PADDING - sum(widths[at : at + cell.span]), 0)
            for column in range(at, at + cell.span):
                widths[column] += lack / cell.span
    if len(table.shares) == table.width - 1 > 0:
        asked = [max(PAGE * share, low) for share, low in zip(table.shares, least, strict=False)]
        if sum(asked) + least[-1] <= PAGE:
            return [*asked, PAGE - sum(asked)]
    if sum(least) >= PAGE:
        return [each * PAGE / sum(least) for each in least]
    if sum(most) <= PAGE:
        wanted = PAGE if table.classes & _FULL_WIDTH else min(max(sum(most) * 1.1, PAGE / 2), PAGE)
        return [each + (wanted - sum(most)) / table.width for each in most]
    given = (PAGE - sum(least)) / (sum(most) - sum(least))
    return [low + given * (high - low) for low, high in zip(least, most, strict=True)]


def _needs(cell: Cell, enlarged: float) -> tuple[float, float]:
    """The room for a cell's longest word, and for all of it on one line."""
    scale = enlarged if any(spans(cell.content, "math")) else 1
    return scale * max(_unbroken(cell.content), default=0), scale * length(cell.content)


def _unbroken(content: Inline) -> Iterator[float]:
    for each in content:
        if isinstance(each, str):
            yield from (min(_text(word), WIDEST_WORD) for word in _WORD.findall(each))
        elif each.kind == "math":
            yield from map(length, terms(each.content, _WIDEST_TERM))
        else:
            yield from _unbroken(each.content)


def _opened(formula: Inline, room: float) -> Iterator[str | Span]:
    """Whatever is too long to stay in one piece, in a form that can be broken."""
    for part in formula:
        if isinstance(part, str):
            yield part
        elif part.kind == "group" and _span(part) > max(room - _SIGNS, _SHORT):
            yield Span("bracket", ("(",))
            yield from _opened(part.content, room)
            yield Span("bracket", (")",))
        elif part.kind == "sub" and _span(part) > max(room / 2, _SHORT):
            yield from ("[", *part.content, "]")
        elif part.kind == "frac" and _span(part) > max(room - _SIGNS, _SHORT):
            top, bottom = halves(part)
            is_number = len(bottom) == 1 and re.fullmatch(r"[\d.]+", str(bottom[0]))
            under = bottom if is_number else ("(", *bottom, ")")
            yield from _opened(("(", *top, ")/", *under), room)
        else:
            yield part


def _span(span: Span) -> float:
    match span.kind:
        case "frac":
            return max(map(length, halves(span))) + 0.4
        case "sub" | "sup":
            return 0.8 * length(span.content)
        case "group" | "sqrt":
            return length(span.content) + 1.5
        case "bracket" | "arg":
            return length(span.content) + 0.3
        case "name":
            return 1.15 * length(span.content)
        case "bar":
            return BAR
    return length(span.content)


def _text(text: str) -> float:
    return sum(
        _WIDTHS.get(c) or (1.0 if east_asian_width(c) in "WF" else 0.78 if c.isupper() else 0.54)
        for c in text
    )
