"""The report as plain text: a formula or a paragraph to a line, as a calculator takes them."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from unicodedata import combining, east_asian_width

from reportgen.export.blocks import (
    Block,
    Figure,
    Heading,
    Inline,
    Items,
    Paragraph,
    Row,
    Span,
    Table,
    halves,
    parse,
    spans,
    spread,
    words,
)
from reportgen.report.document import Document

_TYPED = str.maketrans({"−": "-", "×": "*", "\xa0": " "})
_UNDERLINES = {1: "=", 2: "-", 3: "·"}


def write(document: Document, stem: str) -> dict[str, bytes]:
    colon = "：" if document.lang.startswith(("zh", "ja")) else ": "
    blocks = parse(document.body)
    parts = (
        "\n".join(text.rstrip() for text in _lines(block, before, colon))
        for before, block in zip([None, *blocks], blocks, strict=False)
    )
    return {f"{stem}.txt": ("\n\n".join(filter(None, parts)) + "\n").encode()}


def width(text: str) -> int:
    """In a terminal's columns."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def _lines(block: Block, before: Block | None, colon: str) -> Iterator[str]:
    match block:
        case Heading(level, content):
            yield (heading := line(content))
            yield _UNDERLINES[level] * width(heading)
        case Paragraph(content, "line" | "display"):
            yield from _equations(content)
        case Paragraph(content):
            yield _text(content)
        case Items(numbered, items):
            for number, item in enumerate(items, 1):
                yield f"{number}. {line(item)}" if numbered else f"• {line(item)}"
        case Figure(caption=caption, outline=outline) if outline:
            yield from (line(caption), outline)
        case Table():
            yield from _table(block, before, colon)


def _equations(content: Inline) -> Iterator[str]:
    """Formulas that stand side by side get a line each."""
    starts = [
        at for at, each in enumerate(content) if isinstance(each, Span) and each.kind == "math"
    ]
    for start, end in zip([0, *starts[1:]], [*starts[1:], None], strict=True):
        yield line(content[start:end]).rstrip(" \u2003,;，；")


def _table(table: Table, before: Block | None, colon: str) -> Iterator[str]:
    continues = isinstance(before, Table) and "counts" in before.classes
    if table.classes & {"counts", "working"} and table.head and not continues:
        yield line(table.head[0][0].content) + colon
    if table.caption:
        yield line(table.caption)
    if "working" in table.classes:
        yield from _working(table, colon)
    elif table.head and any(_formulas(row) > 1 for row in table.body):
        yield from _records(table, colon)
    else:
        yield from _grid(table.head, table.body, table.foot)


def _working(table: Table, colon: str) -> Iterator[str]:
    """The counts, then a line for each branch, then the results, which name themselves."""
    if table.width > 2:
        yield from _grid([row[:-1] for row in table.head], [row[:-1] for row in table.body], [])
    for row in table.body:
        if row[-1].content:
            yield line(row[0].content) + colon + line(row[-1].content)
    yield from (line(row[-1].content) for row in table.foot)


def _formulas(row: Row) -> int:
    return sum(len(list(spans(cell.content, "math"))) for cell in row if "formula" in cell.classes)


def _records(table: Table, colon: str) -> Iterator[str]:
    """Rows with several formulas, which would be too wide side by side."""
    headings = [line(cell.content) for cell in spread(table.head[-1])]
    for row in table.body + table.foot:
        for at, (heading, cell) in enumerate(zip(headings, spread(row), strict=True)):
            for text in filter(None, _equations(cell.content)):
                yield "  " * bool(at) + heading + colon + text


def _grid(*sections: Sequence[Row]) -> Iterator[str]:
    """Columns in line, with a rule between the head, the body and the foot."""
    texts = [[_cells(row) for row in rows] for rows in sections if rows]
    columns = zip(*(row for rows in texts for row in rows), strict=True)
    widths = [max(width(text) for cell in column for text in cell) for column in columns]
    for at, rows in enumerate(texts):
        if at:
            yield "  " + "  ".join("-" * room for room in widths if room)
        for tier in (tier for row in rows for tier in zip_longest(*row, fillvalue="")):
            cells = zip(tier, widths, strict=True)
            yield "  " + "  ".join(
                text + " " * (room - width(text)) for text, room in cells if room
            )


def _cells(row: Row) -> list[list[str]]:
    return [_text(cell.content).split("\n") for cell in spread(row)]


def line(content: Inline) -> str:
    """Some content on one line, with its formulas flattened."""
    return _text(content).replace("\n", " ")


def _text(content: Inline) -> str:
    return "".join(each if isinstance(each, str) else _span(each) for each in content)


def _span(span: Span) -> str:
    match span.kind:
        case "strong" | "em" | "link" | "label" | "aside" | "bar":
            return _text(span.content)
    return _formula((span,))


def _formula(content: Inline) -> str:
    text, lettered = "", False
    for each in content:
        part = each.translate(_TYPED) if isinstance(each, str) else _term(each)
        text += " " * (lettered and part[:1].isalnum()) + part  # Σ_k p, not Σ_kp
        lettered = isinstance(each, Span) and each.kind == "sub" and part.startswith("_")
    return text


def _term(span: Span) -> str:
    match span.kind:
        case "name":
            return words(span.content)
        case "frac":
            return "/".join(map(_operand, halves(span)))
        case "sup":
            return "^" + _operand(span.content)
        case "sub":
            index = _formula(span.content)
            return (
                index if index.isdecimal() and not any(spans(span.content, "name")) else f"_{index}"
            )
        case "sqrt":
            return "sqrt" + _bracketed(span.content)
        case "group" | "arg":
            return _bracketed(span.content)
    return _formula(span.content)


def _operand(content: Inline) -> str:
    return _bracketed(content) if re.search(r"[-+*/ ]", _shape(content)) else _formula(content)


def _bracketed(content: Inline) -> str:
    return _formula(content) if _shape(content) == "□" else f"({_formula(content)})"


def _shape(content: Inline) -> str:
    """The signs that stand outside all brackets, with a box for each pair of those."""
    marks = {"frac": "/", "group": "□"}
    shape = "".join(
        each.translate(_TYPED) if isinstance(each, str) else marks.get(each.kind, "x")
        for each in content
    )
    count = 1
    while count:
        shape, count = re.subn(r"\([^()]*\)", "□", shape)
    return shape
