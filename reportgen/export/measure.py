"""Fitting formulas and tables to a page, for the formats that do not do it themselves.

Lengths are estimates, in ems, and err on the wide side.
"""

import re
from collections.abc import Iterator
from unicodedata import east_asian_width

from reportgen.export.blocks import Cell, Inline, Span, Table, halves, joined, placed, trimmed

PAGE = 51.0  # in the tables' type
PADDING = 1.0  # of a cell, both sides together
BAR = 10.0
_WIDEST_TERM = 13.0  # brackets that hold more may be broken across lines
_WIDEST_WORD = 12.0
_FULL_WIDTH = {"working", "list", "trials"}
_WIDTHS = (
    dict.fromkeys(" \xa0.,:;'!|ijl", 0.31)
    | dict.fromkeys("()[]frt-I", 0.4)
    | dict.fromkeys("=≈+−×<>≤≥∈%mw&", 0.85)
    | dict.fromkeys("MW@→…—\u2003", 1.0)
)
_WORD = re.compile(r"[\u2e80-\uffff]|[^ \n\u2e80-\uffff]+")


def length(content: Inline) -> float:
    return sum(_text(each) if isinstance(each, str) else _span(each) for each in content)


def terms(formula: Inline, room: float) -> list[Inline]:
    """The formula, cut wherever a line may break. A span "bracket" is a tall one that is alone."""
    found: list[list[str | Span]] = [[]]
    for part in _opened(formula, room):
        first, *rest = re.split(r"(?= [-−+=≈<>])", part) if isinstance(part, str) else [part]
        found[-1].append(first)
        found += [[each] for each in rest]
    return [term for term in map(joined, found) if trimmed(term)]


def lines(formula: Inline, room: float) -> list[Inline]:
    """The formula in as few lines as will fit."""
    if length(formula) <= room:
        return [formula]
    found: list[Inline] = []
    for term in terms(formula, room):
        if found and length(found[-1] + term) <= room:
            found[-1] = joined(found[-1] + term)
        else:
            found.append(trimmed(term))
    return found


def column_widths(table: Table) -> list[float]:
    """With their padding, and together no wider than the page."""
    if len(table.shares) == table.width - 1 > 0 and sum(table.shares) < 0.9:
        return [PAGE * share for share in (*table.shares, 1 - sum(table.shares))]
    least, most = [PADDING + 0.5] * table.width, [PADDING + 0.5] * table.width
    cells = (each for row in table.rows for each in placed(row))
    for at, cell in sorted(cells, key=lambda each: each[1].span):
        for widths, need in zip((least, most), _needs(cell), strict=True):
            lack = max(need + PADDING - sum(widths[at : at + cell.span]), 0)
            for column in range(at, at + cell.span):
                widths[column] += lack / cell.span
    if sum(least) >= PAGE:
        return _scaled(least, PAGE)
    if sum(most) <= PAGE:
        wanted = PAGE if table.classes & _FULL_WIDTH else min(max(sum(most) * 1.1, PAGE / 2), PAGE)
        return [each + (wanted - sum(most)) / table.width for each in most]
    given = (PAGE - sum(least)) / (sum(most) - sum(least))
    return [low + given * (high - low) for low, high in zip(least, most, strict=True)]


def _scaled(widths: list[float], total: float) -> list[float]:
    return [each * total / sum(widths) for each in widths]


def _needs(cell: Cell) -> tuple[float, float]:
    """The room for a cell's longest word, and for all of it on one line."""
    return max(_unbroken(cell.content), default=0), length(cell.content)


def _unbroken(content: Inline) -> Iterator[float]:
    for each in content:
        if isinstance(each, str):
            yield from (min(_text(word), _WIDEST_WORD) for word in _WORD.findall(each))
        elif each.kind == "math":
            yield from map(length, terms(each.content, _WIDEST_TERM))
        else:
            yield from _unbroken(each.content)


def _opened(formula: Inline, room: float) -> Iterator[str | Span]:
    """A fraction too long for the room is written with a slash, and long brackets come apart."""
    for part in formula:
        if isinstance(part, str):
            yield part
        elif part.kind == "group" and _span(part) > min(room, _WIDEST_TERM):
            yield Span("bracket", ("(",))
            yield from _opened(part.content, room)
            yield Span("bracket", (")",))
        elif part.kind == "frac" and _span(part) > room:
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
        case "bar":
            return BAR
    return length(span.content)


def _text(text: str) -> float:
    return sum(
        _WIDTHS.get(c) or (1.0 if east_asian_width(c) in "WF" else 0.78 if c.isupper() else 0.54)
        for c in text
    )
