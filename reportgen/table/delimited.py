"""Text whose cells are parted by commas, semicolons, tabs, bars or spaces."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from reportgen.errors import InputError
from reportgen.phrases import Note
from reportgen.table import limits
from reportgen.table.cells import HEAD, Cells, Words, clean
from reportgen.table.dataset import Ints
from reportgen.table.grid import Grid, is_blank
from reportgen.table.layout import TAIL, Expected, Layout, locate, ragged, reach
from reportgen.table.rows import Record, ends, grid_of, sample

LONG = 1_000_000  # characters past which importing pandas pays
_NAMES = {"tab": "\t", "space": " ", "comma": ",", "semicolon": ";", "bar": "|"}
_SIGNS = ",;\t|，；"
# How a separator is also typed by hand: in both widths, or repeated to line the columns up.
_LOOSER = {
    ",": ["[,，]"],
    "，": ["[,，]"],
    ";": ["[;；]"],
    "；": ["[;；]"],
    "\t": [r"[ \t]*\t[ \t]*", r"[^\S\n]+"],
    " ": [r"[^\S\n]{2,}|\t", r"[^\S\n]+"],
}
_QUOTED = r'"[^"\n]*"'


def read_delimited(
    text: str, source: str, separator: str | None, expected: Expected, file: Path | None
) -> Grid:
    """`file`, if given, holds this same text in UTF-8."""
    typed = text
    if hint := re.match(r'(?i)"?sep=(.)"?.*', text[:200]):  # a first line meant for Excel
        text, separator = text[hint.end() :], separator or hint[1]
    lines = [line for line in islice(_lines(text), 100) if line.strip()]
    chosen = _given(separator) if separator else _sniffed(lines, expected, source)
    notes = [] if separator or chosen == "," else [_note(chosen)]
    text, chosen = _regular(text, lines, chosen)
    reader = _Reader(text, chosen, source)
    layout, columns, rows = (
        reader.long(expected, file if text is typed else None)
        if len(text) > LONG
        else reader.short(expected)
    )
    grid = grid_of(columns, rows, layout, source, lambda _: reader.place)
    return replace(grid, notes=(*notes, *grid.notes), semicolons=chosen == ";")


def _lines(text: str) -> Iterator[str]:
    return (found[0] for found in re.finditer(r".*\n|.+", text))


def _given(separator: str) -> str:
    sign = _NAMES.get(separator.lower(), separator.replace("\\t", "\t"))
    if len(sign) != 1 or sign in '"\r\n':
        raise InputError(f"--separator takes one character, or one of: {', '.join(_NAMES)}.")
    return sign


def _note(separator: str) -> Note:
    if separator in " \t":
        return Note("reading.spaces" if separator == " " else "reading.tabs")
    return Note("reading.separator", {"sign": separator})


def _sniffed(lines: list[str], expected: Expected, source: str) -> str:
    bare = [clean(re.sub(_QUOTED, '"x"', line).replace("\t", "\ue000")) for line in lines[:40]]
    bare = [line.replace("\ue000", "\t")[:2000] for line in bare]
    signs = [sign for sign in _SIGNS if 3 * sum(sign in line for line in bare) > len(bare)]
    # In a list, a space is part of a name unless an ID comes first.
    spaced = any(" " in line for line in bare) and not (
        expected.listing and not re.match(r"\S*\d\S* ", bare[-1])
    )
    if not signs:
        return " " if spaced and 2 * sum(" " in line for line in bare) > len(bare) else ","
    if len(signs) == 1 and (not spaced or all(signs[0] in line for line in bare)):
        return signs[0]  # nothing to choose between, and the sniffer is slow to load
    from clevercsv import Detector

    dialect = Detector().detect("\n".join(bare), delimiters=signs + [" "] * spaced)
    if not dialect or not dialect.delimiter:
        raise InputError(f"Cannot tell what parts the cells of {source}. Say so with --separator.")
    return str(dialect.delimiter)


def _regular(text: str, lines: list[str], separator: str) -> tuple[str, str]:
    """The text with one ASCII sign between cells, and that sign."""

    def even(lines: Iterable[str], sign: str) -> int:
        lengths = Counter(re.sub(_QUOTED, "x", line).count(sign) for line in lines)
        return max((count for signs, count in lengths.items() if signs), default=0)

    def parted(text: str, pattern: str) -> str:
        if '"' not in text:
            return re.sub(pattern, "\x1f", text)
        return re.sub(f"({_QUOTED})|{pattern}", lambda found: found[1] or "\x1f", text)

    lines = [line.strip(" \n") for line in lines]
    runs = [re.sub(" +", " ", line) for line in lines]
    best, most = None if separator.isascii() else re.escape(separator), even(runs, separator)
    for pattern in _LOOSER.get(separator, ()):
        if (count := even((parted(line, pattern) for line in lines), "\x1f")) > most:
            best, most = pattern, count
    if best is None:
        return text, separator
    return parted(re.sub(r"(?m)^ +", "", text), best), "\x1f"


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
            elif any(map(clean, cells)) and not cells[0].startswith(("# ", "---")):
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
        columns = read_bulk(source, self.separator, skipped, length, known)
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
