"""What the columns of some rows are like, to judge whether another row is one of them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from reportgen.table import dates
from reportgen.table.cells import fold
from reportgen.table.headings import says
from reportgen.table.marks import is_mark
from reportgen.table.numbers import is_number, number_of

_COLUMNS = 64  # enough to judge by
_WORD = re.compile(r"[一-鿿]{2}|[^\s一-鿿]+")
_SLIP = 0.01  # the chance of a word among numbers
_ECHO = 0.04  # the chance that a heading looks like one of its own column's cells


@dataclass(frozen=True)
class _Column:
    counts: Counter[str]

    @cached_property
    def numbers(self) -> list[float]:
        """Its numbers, if it is a column of numbers."""
        parsed = [number_of(text) for text in self.counts.elements()]
        numbers = [each for each in parsed if each is not None]
        return numbers if len(numbers) >= 0.75 * len(parsed) else []

    @cached_property
    def dated(self) -> bool:
        return bool(self.counts) and all(map(dates.readings, self.counts))

    @cached_property
    def wordy(self) -> bool:
        """Whether it holds words that repeat, and no digit."""
        return len(self.counts) < self.counts.total() and not re.search(r"\d", "".join(self.counts))

    def holds(self, text: str) -> bool:
        """Whether the text is one of its values, or one more of the same pattern."""
        if text in self.counts:
            return True
        if is_number(text) or self.dated:
            return bool(dates.readings(text) if self.dated else self.numbers)
        shape = _shape(text)
        return shape != text and 2 * sum(shape == _shape(each) for each in self.counts) > max(
            len(self.counts), 2
        )

    def heading_odds(self, text: str) -> float:
        """The logarithm of how much likelier the text is as its heading than as a cell."""
        if not text or not self.counts:
            return 0
        if is_mark(text):
            return math.log(_ECHO)
        if self.numbers and (number := number_of(text)) is not None:
            low, high = min(self.numbers), max(self.numbers)
            # A year may head a column of measurements.
            year = 1900 < number < 2100 and not 2 * low - high <= number <= 2 * high - low
            return 0 if year and low < high else math.log(_ECHO)
        if self.holds(text) or (is_number(text) and not self.wordy):
            return math.log(_ECHO)
        if self.numbers or self.dated:
            return -math.log(_SLIP)
        if says(text, "id", "name", "counter", "class"):
            return -math.log(_ECHO)
        if fold(text) in map(fold, self.counts):
            return 0
        # Good and Turing: a new value is about as likely as those that were seen only once.
        once = sum(count == 1 for count in self.counts.values())
        return -math.log(max((once + 0.5) / (self.counts.total() + 0.5), _ECHO))


def _shape(text: str) -> str:
    return re.sub(r"\d+", "\0", text)


class Profile:
    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        width = min(max(map(len, rows), default=0), _COLUMNS)
        cells = [Counter(row[at] for row in rows if at < len(row)) for at in range(width)]
        self.columns = [
            _Column(Counter({text: count for text, count in each.items() if not is_mark(text)}))
            for each in cells
        ]

    def heading_odds(self, row: Sequence[str]) -> list[float]:
        """For each cell, above 0 if it is more like a heading and below if more like data."""
        return [column.heading_odds(text) for column, text in self._pairs(row)]

    def is_foreign(self, row: Sequence[str]) -> bool:
        """Whether nothing in the row is like the data, and much of it is unlike."""
        odds = self.heading_odds(row)
        return sum(odds) > 4 and min(odds) >= 0 and sum(map(bool, row)) > 1

    def is_afterword(self, row: Sequence[str]) -> bool:
        """Whether it is all new, and is a sentence or some working under columns of words."""
        pairs = self._pairs(row)
        if len(pairs) < 2 or any(column.holds(text) for column, text in pairs):
            return False
        (first, start), *rest = pairs
        words = len(_WORD.findall(start))
        return all(column.wordy and is_number(text) for column, text in rest) or (
            first.wordy and all(words > 1 + len(_WORD.findall(each)) for each in first.counts)
        )

    def has_words_for_numbers(self, row: Sequence[str]) -> bool:
        return any(column.numbers and not is_number(text) for column, text in self._pairs(row))

    def could_start(self, row: Sequence[str]) -> bool:
        """Whether its first cell is like the data, even if cut short."""
        return any(
            column.holds(text) or any(each.startswith(text) for each in column.counts)
            for column, text in self._pairs(row)[:1]
        )

    def _pairs(self, row: Sequence[str]) -> list[tuple[_Column, str]]:
        return [pair for pair in zip(self.columns, row, strict=False) if pair[1]]
