"""From a file's rows to a grid, whatever the format."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from reportgen.table.cells import HEAD, Cells, text_of
from reportgen.table.dataset import Ints
from reportgen.table.grid import Field, Grid, heading_of
from reportgen.table.layout import TAIL, Layout, Row

Record = tuple[int, Sequence[Any]]  # a row's number in the file, and its cells


def sample(records: Iterable[Record]) -> list[Row]:
    """The rows that the layout is judged from."""
    rows, spaced = [], False
    for number, cells in records:
        row = Row(number, list(map(text_of, cells)), spaced)
        spaced = not any(row.cells)
        rows += [] if spaced else [row]
    return rows


def ends(records: list[Record]) -> list[Record]:
    """The start and the end of some records, without the empty ones around them."""
    filled = [at for at, (_, cells) in enumerate(records) if any(map(text_of, cells))]
    if len(filled) <= HEAD + TAIL:
        return records
    return records[: filled[HEAD]] + records[filled[-TAIL] :]


def grid_of(
    columns: Sequence[Cells], rows: Ints, layout: Layout, source: str, place: Callable[[int], str]
) -> Grid:
    """`place` gives each column's way of saying where a cell is."""
    headings = layout.headings or [""] * len(columns)
    fields = tuple(
        Field(heading_of(heading), cells, rows, place(at))
        for at, (heading, cells) in enumerate(zip(headings, columns, strict=True))
    )
    return Grid(source, fields, layout.headings is not None, layout.notes).without_blank_rows()
