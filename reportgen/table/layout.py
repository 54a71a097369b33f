"""Where the table is among a file's rows: titles above, the header, and notes or totals below."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from reportgen.errors import InputError
from reportgen.phrases import Note
from reportgen.table import limits
from reportgen.table.cells import HEAD, fold, plain
from reportgen.table.grid import excerpt, second_table
from reportgen.table.headings import says
from reportgen.table.numbers import UNITS, is_number
from reportgen.table.profile import Profile

TAIL = 30  # rows at the end in which notes are looked for
_TOP = 30  # rows at the start in which the header is looked for
_RULE = re.compile(r"[-=+:_|]{3,}")
_NOTE = re.compile(r"(?i)\(?(notes?|source|注|备注|说明|(资料|数据)?来源) ?:")
_REMARK = re.compile(rf"{_NOTE.pattern}|[#*%]|//|```|[(\[]\d+ rows\b|end$")
_TITLE = re.compile(
    r"(?i)(table|exercise|example|problem|question|homework|[表例]|.?[题題]) ?\d|[^\W\d]+ ?:"
)
_UNIT = re.compile(r"[(\[].*[)\]]|%|万元|units?|单位")
_TOTAL = re.compile(r"((grand|sub) ?)?(totals?|sum)|[合总總共小][计計]|总和|汇总")
_MEAN = re.compile(r"average|mean|平均值?|均值")


class Row(NamedTuple):
    number: int
    cells: list[str]  # clean
    spaced: bool = False  # comes after an empty row

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Expected:
    """What is known of a table before it is read."""

    header: bool | None = None
    listing: bool = False  # it may have one column, and is as likely to have no header
    second: bool = False  # it goes with a training table, whose options it shares
    spaces: bool = False  # spaces part its cells, so a sentence may pass for a row


@dataclass(frozen=True)
class Layout:
    headings: list[str] | None
    first: int  # the numbers of the first and last rows of data
    last: int
    width: int
    notes: tuple[Note, ...]


def reach(cells: Sequence[str]) -> int:
    """How many cells there are up to the last filled one."""
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1].strip()), 0)


def ragged(place: str, number: int, cells: Sequence[str], width: int) -> InputError:
    count = len(cells) if len(cells) < width else reach(cells)
    return InputError(
        f"The table has {width} columns, but {place.replace('{}', str(number), 1)} has {count}: "
        f"“{excerpt(*cells)}”. Write ? for a missing cell, and put quotes round a cell that "
        "holds the separator."
    )


def locate(rows: Sequence[Row], expected: Expected, source: str, place: str) -> Layout:
    """The layout of a file, from its first HEAD and last TAIL rows that are not empty."""
    rows = [row for row in rows if not all(map(_RULE.fullmatch, row.filled))]
    if not rows:
        raise InputError(f"{source} is empty.")
    limits.hold(source, max(reach(row.cells) for row in rows), limits.MOST_COLUMNS, "columns")
    return _Page(rows, expected, source, place).layout()


class _Page:
    def __init__(self, rows: list[Row], expected: Expected, source: str, place: str) -> None:
        self.rows, self.expected, self.source, self.place = rows, expected, source, place
        wide = [row for row in rows if len(row.filled) > 1] or rows
        fills = Counter(at for row in wide for at, cell in enumerate(row.cells) if cell)
        most = max(fills.values())
        self.core = [at for at, count in fills.items() if 2 * count > most]  # the table's columns
        self.length = Counter(len(row.cells) for row in wide).most_common(1)[0][0]

    def layout(self) -> Layout:
        headings, above, start = self._top()
        body = self.rows[start:]
        if headings and len(body) > 1 and self._is_units(start):
            above.append(body.pop(0))
        if not body:
            raise InputError(
                f"{self.source} has no rows of data below “{excerpt(*headings or ())}”."
            )
        end = self._end(body)
        body, below = body[:end], body[end:]
        self._refuse_second_table(body)
        length = len(headings) if headings else self.length
        alike = [headings or [], *(row.cells for row in body if len(row.cells) == length)]
        notes = [
            Note(f"reading.{key}", {"text": excerpt(*(cell for row in rows for cell in row.cells))})
            for key, rows in (("above", above), ("below", below))
            if rows
        ]
        if headings is None and self.expected.header is None:
            notes.append(Note("reading.no_header"))
        width = max(map(reach, alike)) or length
        headings = headings and (headings + [""] * width)[:width]
        return Layout(headings, body[0].number, body[-1].number, width, tuple(notes))

    def _is_thin(self, row: Row) -> bool:
        filled = sum(at < len(row.cells) and bool(row.cells[at]) for at in self.core)
        return 2 * filled <= len(self.core)

    def _fits(self, row: Row) -> bool:
        return len(row.cells) > max(self.core) and reach(row.cells) <= self.length

    def _is_full(self, row: Row) -> bool:
        remark = _NOTE.match(plain(row.filled[0]))
        return self._fits(row) and not self._is_thin(row) and not remark

    def _below(self, at: int) -> Profile:
        """The rows after this one. A copy of it among them may be a header that is repeated."""
        row, rest = self.rows[at], self.rows[at + 1 : at + HEAD]
        if len(self.core) > 2:
            rest[2:] = [each for each in rest[2:] if each.cells != row.cells]
        return Profile([each.cells for each in rest if self._fits(each)])

    def _top(self) -> tuple[list[str] | None, list[Row], int]:
        """The headings, the rows that are passed over, and where the data start."""
        rows = self.rows
        first = next((at for at, row in enumerate(rows[:_TOP]) if self._is_full(row)), 0)
        at = self._past_preamble(first)
        if self.expected.listing and len(self.core) == 1:
            titles = enumerate(row.filled[0] for row in rows[:5])
            at = next((at for at, text in titles if says(text, "id", "name")), at)
        profile = self._below(at)
        before = rows[at - 1] if at and not rows[at].spaced else None
        looks_like_data = at == first and sum(profile.heading_odds(rows[at].cells)) < -2
        if before and looks_like_data and self.expected.header is not False:
            headings = self._odd_header(before, at, profile)
            if headings:
                return headings, rows[: at - 1], at
        if not self._is_header(rows[at], profile):
            while at and self._fits(rows[at - 1]) and profile.could_start(rows[at - 1].cells):
                at -= 1  # data with many blanks
            return None, rows[:at], at
        headings = rows[at].cells
        spanning = before and len(before.filled) > 1 and reach(before.cells) > max(self.core)
        if before and spanning and len(before.cells) == len(headings):
            # A heading that spans two rows is in the upper one.
            headings = [low or high for low, high in zip(headings, before.cells, strict=True)]
        return headings, rows[:at], at + 1

    def _past_preamble(self, first: int) -> int:
        """The header, if full rows that are not data come before it: details, or group names."""
        rows = self.rows
        spaced = [at for at, row in enumerate(rows[:_TOP]) if at > first and row.spaced]
        fitting = [at for at, row in enumerate(rows[:_TOP]) if at > first and self._fits(row)]
        for at in dict.fromkeys(fitting[:1] + spaced[:1]):
            if at + 2 >= len(rows) or at not in fitting or self._is_units(at):
                continue
            row, before, profile = rows[at], rows[at - 1], self._below(at)
            if row.spaced:
                # Details have a line each, so they end differently; a table's classes repeat.
                details = len({each.filled[-1] for each in rows[first:at]}) == at - first < 12
                likely = details and self._is_full(row) and not rows[at + 1].spaced
            else:
                pairs = list(zip(before.cells, row.cells, strict=False))
                grouped = any(low and not high for high, low in pairs) or any(
                    left == right != "" for left, right in pairwise(before.cells)
                )
                prose = self.expected.spaces or at > first + 1 or before.cells[0].startswith("# ")
                second = prose or profile.has_words_for_numbers(row.cells)
                likely = grouped or (second and len(set(row.filled)) >= len(before.filled))
            if (likely and profile.is_foreign(row.cells)) or (
                at == first + 1 and _heads_instead(row, before, profile)
            ):
                return at
        return first

    def _odd_header(self, row: Row, start: int, profile: Profile) -> list[str] | None:
        """A row just above the data that is too short, long or thin, but is the header."""
        if profile.could_start(row.cells) or _REMARK.match(plain(row.filled[0])):
            return None
        if self._fits(row):
            return None if row.cells[min(self.core)] else row.cells
        if len(row.filled) == 1 or (self._is_thin(row) and len(row.cells) < self.length - 1):
            return None
        # R and pandas write no heading over the row names.
        names = [each.cells[0] for each in self.rows[start:]]
        unnamed = len(set(names)) == len(names) and not says(row.cells[0], "id", "name", "counter")
        counted = self.expected.spaces or _counts(names[:3], 0) or _counts(names[:3], 1)
        if len(row.cells) == self.length - 1 and unnamed and (counted or not is_number(names[0])):
            return ["", *row.cells]
        raise ragged(self.place, row.number, row.cells, self.length)

    def _is_header(self, row: Row, profile: Profile) -> bool:
        if self.expected.header is not None:
            return self.expected.header
        place = self.place.replace("{}", str(row.number), 1)
        if _counts(row.filled, 0) and len(row.filled) > 2 and not _same_kind(row, self.rows[-1]):
            return True  # as pandas numbers the columns
        odds = profile.heading_odds(row.cells)
        if not odds:
            named = any(says(cell, "id", "name") for cell in row.filled)
            return named or not (self.expected.listing or any(map(is_number, row.filled)))
        total = sum(odds) + (-1 if self.expected.listing else 1.5)
        repeats = total > 0 and 3 * len(set(row.filled)) <= 2 * len(row.filled)
        if len(row.filled) > len(self.rows) + 1 and (repeats or _counts(row.filled[1:], 1)):
            raise InputError(
                f"The table in {self.source} seems to lie on its side, with an example in each "
                "column. Turn it so that each is a row, or say --header if it is as meant."
            )
        if -2.5 < total < 1.5 and max(odds) > 2 and min(odds) < -2:
            raise InputError(
                f"Cannot tell whether {place} names the columns or is data: "
                f"“{excerpt(*row.cells)}”. Say which with --header or --no-header."
            )
        return total > 0

    def _is_units(self, at: int) -> bool:
        """Whether the row holds only units, or dashes for none."""
        cells = [cell.strip("-—/") for cell in self.rows[at].cells]
        filled = list(filter(None, cells))
        if not filled:
            return True
        if any(map(is_number, filled)) or not any(
            cell in UNITS or _UNIT.fullmatch(plain(cell)) for cell in filled
        ):
            return False
        profile = self._below(at)
        return profile.has_words_for_numbers(cells) and min(profile.heading_odds(cells)) >= 0

    def _end(self, body: list[Row]) -> int:
        """How many of these rows are data."""
        start = len(body)
        # Working, after an empty row, that is as wide as the table.
        gap = next((at for at in range(4, start) if body[at].spaced and start - at < TAIL), 0)
        if gap:
            data = Profile([row.cells for row in body[:gap]])
            rest = [row.cells for row in body[gap:]]
            if any(map(data.is_afterword, rest)) and not any(map(data.could_start, rest)):
                return self._end(body[:gap])
        # A note may happen to have as many cells as the table.
        if start > 3:
            others, last = Profile([row.cells for row in body[:-1]]), body[-1]
            if others.is_afterword(last.cells) and not self.expected.listing:
                return self._end(body[:-1])
            start -= last.spaced and not body[-2].spaced and others.is_foreign(last.cells)
        while start > 1 and (not self._is_full(body[start - 1]) or _is_total(body[start - 1])):
            start -= 1
        if start == len(body):
            return start
        profile = Profile([row.cells for row in body[:start]])
        for at, row in enumerate(body[start:], start):
            text = plain(row.filled[0])
            if profile.could_start(row.cells):
                continue
            # A row to classify may have one cell, but not a long one.
            prose = len(row.filled) == 1 and (
                len(text.encode()) > 15 or (len(self.core) > 2 and not self.expected.second)
            )
            apart = row.spaced and (len(row.filled) < 3 or profile.is_foreign(row.cells))
            if _is_total(row) or _REMARK.match(text) or prose or apart:
                return at
        return len(body)

    def _refuse_second_table(self, body: list[Row]) -> None:
        starts = [
            at
            for at, (row, following) in enumerate(pairwise(body))
            if at and (row.spaced or len(body[at - 1].filled) == 1) and not following.spaced
        ]
        for at in starts[:5]:
            if Profile([row.cells for row in body if row is not body[at]]).is_foreign(
                body[at].cells
            ):
                raise second_table(self.place.replace("{}", str(body[at].number), 1))


def _heads_instead(row: Row, before: Row, profile: Profile) -> bool:
    """Whether the row is new in every column, and so the one before is a title or translation."""
    odds = profile.heading_odds(row.cells)
    if len(odds) < 2 or len(set(row.filled)) < len(before.filled):
        return False
    if _TITLE.match(plain(before.filled[0])):
        return min(odds) > 0 and odds[-1] > 1
    return len(odds) > 2 and min(odds) > 1 and sum(odds) > 6


def _counts(cells: list[str], start: int) -> bool:
    return len(cells) > 1 and cells == [str(start + at) for at in range(len(cells))]


def _same_kind(row: Row, other: Row) -> bool:
    """Whether both hold nothing but small whole numbers."""
    return len(row.filled) < 5 and all(cell.isdigit() and len(cell) < 2 for cell in other.filled)


def _is_total(row: Row) -> bool:
    label = fold(row.filled[0]).rstrip(":")
    named = _TOTAL.fullmatch(label) or (_MEAN.fullmatch(label) and "" in row.cells)
    return bool(named) and all(is_number(each) or each == "-" for each in row.filled[1:])
