"""Text whose cells are parted by commas, semicolons, tabs, bars or spaces."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from reportgen.errors import InputError
from reportgen.table import limits
from reportgen.table.cells import HEAD, Cells, Words, clean
from reportgen.table.dataset import Ints
from reportgen.table.grid import Field, Grid, is_blank
from reportgen.table.layout import TAIL, Expected, Layout, locate, ragged, reach
from reportgen.table.rows import Record, ends, grid_of, sample
from reportgen.table.separators import given, note_on, regular, sniffed

LONG = 1_000_000  # characters past which importing pandas pays


def read_delimited(
    text: str, source: str, separator: str | None, expected: Expected, file: Path | None
) -> Grid:
    """`file`, if given, holds this same text in UTF-8."""
    typed = text
    if hint := re.match(r'(?i)"?sep=(.)"?.*', text[:200]):  # a first line meant for Excel
        text, separator = text[hint.end() :], separator or hint[1]
    lines = [line for line in islice(_lines(text), 100) if line.strip()]
    chosen = given(separator) if separator else sniffed(lines, expected.listing, source)
    notes = [] if separator or chosen == "," else [note_on(chosen)]
    text, sign = regular(text, lines, chosen)
    expected = replace(expected, spaces=chosen == " " or (chosen == "\t" and sign != chosen))
    reader = _Reader(text, sign, source)
    layout, columns, rows = (
        reader.long(expected, file if text is typed else None)
        if len(text) > LONG
        else reader.short(expected)
    )
    grid = grid_of(columns, rows, layout, source, lambda _: reader.place)
    if not text.endswith("\n") and not expected.second and not expected.listing:
        _refuse_cut_word(grid.fields[-1])
    return replace(grid, notes=(*notes, *grid.notes), semicolons=chosen == ";")


def _refuse_cut_word(field: Field) -> None:
    """A file that stops within its last cell would otherwise gain a class."""
    cells = field.cells
    if not isinstance(cells, Words) or not cells.texts:
        return
    last, counts = cells.texts[cells.codes[-1]], cells.counts
    if counts[cells.codes[-1]] > 1 or not last.isalpha():
        return
    for whole, count in zip(cells.texts, counts, strict=True):
        if count > 1 and whole.startswith(last) and whole[len(last)].isalpha():
            raise InputError(
                f"The file seems cut short in {field.where(cells.holding(last))}: it ends with "
                f"“{last}”, where other rows have “{whole}”. If that is meant, end the line."
            )


def _lines(text: str) -> Iterator[str]:
    return (found[0] for found in re.finditer(r".*\n|.+", text))


class _Reader:
    def __init__(self, text: str, separator: str, source: str) -> None:
        self.text, self.separator, self.source = text, separator, source
        self.place = f"line {{}} of {source}"

    def records(self, lines: Iterable[str], start: int = 1) -> Iterator[Record]:
        """Each row, numbered by the line on which it starts."""
        ended = False

        def watched() -> Iterator[str]:
            nonlocal ended
            yield from lines
            ended = True

        reader = csv.reader(watched(), delimiter=self.separator, skipinitialspace=True)
        number = start
        try:
            for cells in reader:
                if ended:
                    raise csv.Error("the text ended inside quotes")
                yield number, cells
                number = start + reader.line_num
        except csv.Error as error:
            raise InputError(
                f"A cell that starts in line {number} of {self.source} does not end ({error}). "
                'Close its quotes, and write "" for a quote inside it.'
            ) from error

    def body(self, records: Iterable[Record], layout: Layout) -> Iterator[Record]:
        """The rows of data, each as wide as the table."""
        for number, cells in records:
            if not layout.first <= number <= layout.last:
                continue
            if len(cells) == layout.width or reach(cells) <= layout.width < len(cells):
                yield number, cells[: layout.width]
            elif any(map(clean, cells)):
                raise ragged(self.place, number, cells, layout.width)

    def short(self, expected: Expected) -> tuple[Layout, list[Cells], Ints]:
        records = list(self.records(_lines(self.text)))
        layout = locate(sample(ends(records)), expected, self.source, self.place)
        body = list(self.body(records, layout))
        columns: list[Cells] = [
            Words.of([cells[at] for _, cells in body]) for at in range(layout.width)
        ]
        return layout, columns, np.array([number for number, _ in body], int)

    def long(self, expected: Expected, file: Path | None) -> tuple[Layout, list[Cells], Ints]:
        """The layout is found as in a short file, from both ends, and pandas reads the body."""
        from reportgen.table.bulk import read_bulk

        head = list(islice(self.records(_lines(self.text)), HEAD))
        tail = self._tail()
        far = 2 * limits.MOST_ROWS  # lines are not counted: the last ones get numbers from here
        rows = sample([*head, *self.records(tail, far)])
        if len(head) < HEAD or not rows or rows[0].number >= far:
            return self.short(expected)
        layout = locate(rows, expected, self.source, self.place)
        text = self.text
        if rows[-1].number > layout.last:
            text, file = text[: -len("\n".join(tail[max(layout.last + 1 - far, 0) :]))], None
        elif rows[-1].number < far:
            layout = replace(layout, last=far)
        known = [cells for _, cells in self.body(head, layout)]
        skipped = sum(number < layout.first for number, _ in head)
        length = max(len(cells) for number, cells in head if number >= layout.first)
        source = file or io.BytesIO(text.encode(errors="ignore"))
        start = sum(map(len, islice(_lines(text), layout.first - 1)))
        padded = text.find(" ", start) >= 0
        columns = read_bulk(source, self.separator, skipped, length, known, padded=padded)
        if columns and (empty := len(text[-99:]) - len(text[-99:].rstrip("\n")) - 1) > 0:
            columns = [each.take(slice(-empty)) for each in columns]
        if columns is None or not self._is_even(text, columns, layout, head[:skipped]):
            # Either a row is ragged, and is named, or the body needs the slower reader.
            last = replace(layout, last=far)
            deque(self.body(self.records(_lines(text)), last), maxlen=0)
            if columns is None or not all(map(is_blank, columns[layout.width :])):
                return self.short(expected)
        numbers = np.arange(len(columns[0].blank)) + layout.first
        return layout, columns[: layout.width], numbers

    def _tail(self) -> list[str]:
        """The last lines, from after the last one that a cell in quotes runs over."""
        lines = self.text[-LONG // 4 :].split("\n")[1:]
        filled = (at for at in reversed(range(len(lines))) if lines[at].strip(" " + self.separator))
        lines = lines[min(islice(filled, TAIL), default=0) :]
        broken = [at for at, line in enumerate(lines) if line.count('"') % 2]
        return lines[max(broken, default=-1) + 1 :]

    def _is_even(self, text: str, columns: list[Cells], layout: Layout, top: list[Record]) -> bool:
        """Whether no row can have been too long, or too short, which pandas would have padded."""
        if not all(map(is_blank, columns[layout.width :])):
            return False
        blank = columns[layout.width - 1].blank
        above = sum(max(len(cells) - 1, 0) for _, cells in top)
        return not blank.any() or (
            '"' not in text
            and text.count(self.separator) - above == len(blank) * (len(columns) - 1)
        )
