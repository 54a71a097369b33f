"""Whether a column holds numbers, dates or categories, judged from its distinct values."""

import re
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from reportgen.table import dates
from reportgen.table.cells import HEAD, fold
from reportgen.table.dataset import Floats
from reportgen.table.numbers import Spelled, spelled

_FEW = 6  # distinct small whole numbers that may be the steps of a scale
_RANGE = re.compile(
    r"^[<>≤≥≦≧~]|\d ?(\+|-|~|…|\.\.|to |至|到)|more|less|many|over|under|above|below|plus|other"
    r"|以上|以下|以内|大于|小于|多|其他|^none$|^无$"
)
_MOST_CLASSES = 26  # numbered one after another, as the letters are


def numbers_among(texts: Collection[str]) -> dict[str, Spelled]:
    """The texts that are numbers in this company."""
    found = {text: each for text in texts if (each := spelled(text))}
    sure = {text: each for text, each in found.items() if each.sure}
    if len(sure) == len(found):
        return sure
    # An unknown unit counts when it is on every cell of what is plainly a measurement.
    if not sure and len({each.unit for each in found.values()}) == 1:
        united = not any(each.booked for each in found.values())
        fractions = any(each.either % 1 for each in found.values())
        return found if united and (fractions or len(found) > 12) else {}
    if _is_measurement(sure):
        return {text: each for text, each in found.items() if each.sure or each.booked}
    return sure


def _is_measurement(numbers: Mapping[str, Spelled]) -> bool:
    values = {each.either for each in numbers.values()}
    large = len(values) > 2 and max(map(abs, values)) > 20
    return len(values) > _FEW or large or any(value % 1 for value in values)


def holds_numbers(counts: Mapping[str, int], numbers: Mapping[str, Spelled]) -> bool:
    """True if the column's words, if any, are slips among numbers and not fellow categories."""
    words = [text for text in counts if text not in numbers]
    if not numbers or not words:
        return bool(numbers)
    rows, wordy = sum(counts.values()), sum(counts[text] for text in words)
    values = [each.either for each in numbers.values()]
    if all(_RANGE.search(fold(text)) and fold(text) not in ("none", "无") for text in words):
        # 1, 2, 3, 4+ is a scale. <0.01 among many readings is neither number nor category.
        return len(numbers) > 12 + 2 * len(words) or (
            len(numbers) > _FEW and any(value % 1 for value in values)
        )
    if _is_measurement(numbers):
        return len(numbers) > 2 * len(words) and (len(words) <= 3 or 10 * wordy <= rows)
    return wordy == 1 and rows > 3 and not _RANGE.search(fold(words[0]))


def odd_words(counts: Mapping[str, int], numbers: Mapping[str, Spelled]) -> list[str]:
    """The words that made categories of a column of mostly numbers, other than a scale's."""
    mostly = 2 * sum(counts[text] for text in numbers) > sum(counts.values())
    return [
        text for text in counts if mostly and text not in numbers and not _RANGE.search(fold(text))
    ]


def holds_dates(texts: Sequence[str]) -> bool:
    """True if all but a few slips are dates."""
    head = texts[:HEAD]
    dated = sum(bool(dates.readings(text)) for text in head)
    return dated > 0 and dated >= 0.75 * len(head)


def holds_codes(texts: Collection[str]) -> bool:
    """True for digits padded to one length, such as 007 and 042."""
    return (
        all(text.isdigit() and len(text) > 2 for text in texts)
        and len(set(map(len, texts))) == 1
        and any(text.startswith("0") for text in texts)
    )


def is_zero_or_one(numbers: Floats) -> bool:
    def only(part: Floats) -> bool:
        return bool(((part == 0) | (part == 1) | (part != part)).all())

    return only(numbers[:HEAD]) and only(numbers)


def are_classes(numbers: Floats, rows: float) -> bool:
    """Whether a target's numbers are class labels: whole, and few or numbered in a run."""
    if (numbers[:HEAD] % 1 > 0).any():
        return False
    values = np.unique(numbers[~np.isnan(numbers)])
    count, repeat = len(values), 2 * len(values) <= rows
    if not count or (values % 1).any():
        return False
    run = values[0] in (0, 1) and values[-1] - values[0] < 1.25 * count
    return bool(
        count <= 2
        or (count <= 10 and repeat)
        or (values[-1] - values[0] < 5 and count < rows)
        or (run and count <= (_MOST_CLASSES if repeat else 3))
    )
