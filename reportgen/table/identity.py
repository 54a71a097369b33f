"""Which columns only tell the rows apart."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reportgen.table import dates
from reportgen.table.cells import HEAD, Figures, Words
from reportgen.table.dataset import Floats, Ints
from reportgen.table.grid import Field
from reportgen.table.headings import says
from reportgen.table.marks import is_mark
from reportgen.table.numbers import is_number, number_of, spelled

_CODE = re.compile(r"(\D+)\d+|\d+([号號.])")


def is_called_id(field: Field) -> bool:
    """Whether its heading says that it is an ID, and its cells hardly repeat."""
    if not says(field.heading, "id"):
        return False
    numbers = _numbers(field)
    # An “index” may also be a measurement, but that would not be in whole numbers, all different.
    return (numbers is None or not (numbers % 1).any()) and _distinct_share(field) >= 0.75


def is_id(field: Field, first: bool, headed: bool) -> bool:
    """`first` is true of the table's first column."""
    if is_called_id(field):
        return True
    cells = field.cells
    measured = isinstance(cells, Figures) or all(map(is_number, cells.texts[:HEAD]))
    if measured and field.heading and not says(field.heading, "counter"):
        return False
    share, rows = _distinct_share(field), len(field.rows)
    if rows < 3 or share < (0.9 if rows >= 20 or says(field.heading, "name") else 1):
        return False
    if (numbers := _numbers(field)) is not None:
        if (numbers % 1).any() or share < 1:
            return False
        if not field.heading:
            return (first and headed) or ((first or headed) and counts_rows(field))
        named = first and not says(field.heading, "amount")
        return says(field.heading, "counter") and (named or counts_rows(field))
    texts = [text for text in field.cells.words.texts[:HEAD] if not is_mark(text)]
    if 2 * sum(bool(dates.readings(text)) for text in texts) > len(texts):
        return first
    stems = {found and (found[1] or found[2]) for found in map(_CODE.fullmatch, texts)}
    if len(stems) == 1 and re.fullmatch(r"[\w#. -]+", stems.pop() or ""):
        return first or rows >= 8
    if first and says(field.heading, "counter"):
        return True
    # Measurements with a unit or a slip among them, and ranges, are not names.
    if 2 * sum(
        bool(spelled(text) or re.match(r"[<>≤≥\d]\D*\d*\D{1,3}\d+\D*$", text)) for text in texts
    ) > len(texts):
        return False
    return (
        says(field.heading, "name", "counter")
        or rows >= (5 if first else 10)
        or (first and headed and not field.heading)
    )


def counts_rows(field: Field) -> bool:
    """Whether it runs 1, 2, 3, … or 0, 1, 2, …"""
    if field.cells.take(slice(1)).words.texts[0].lstrip("0").removesuffix(".0") not in ("", "1"):
        return False
    numbers = _numbers(field)
    return numbers is not None and len(numbers) > 2 and bool((np.diff(numbers) == 1).all())


def labels_of(field: Field | None, positions: Ints) -> NDArray[Any]:
    """What each row is called: its ID, or else its position counted from 1."""
    if field is None:
        return positions
    if isinstance(field.cells, Figures):
        numbers = field.cells.numbers
        if numbers.dtype.kind == "i" or (
            (np.abs(numbers) < 2**53).all() and not (numbers % 1).any()
        ):
            return numbers.astype(np.int64)
    cells = field.cells.words
    texts = [re.sub(r"^(\d+)\.0$", r"\1", text) for text in cells.texts]
    labels: NDArray[Any] = np.array(texts, object).take(cells.codes)
    labels[cells.blank] = positions[cells.blank].astype(str).tolist()
    return labels


def _distinct_share(field: Field) -> float:
    """How many different values it has for each row."""
    cells = field.cells
    if isinstance(cells, Words):
        return (len(cells.texts) - sum(map(is_mark, cells.texts[:HEAD]))) / len(cells.codes)
    return len(np.unique(cells.numbers[~cells.blank])) / len(cells.numbers)


def _numbers(field: Field) -> Floats | None:
    """Its known cells, if all are numbers."""
    cells = field.cells
    if isinstance(cells, Figures):
        numbers = cells.numbers
    elif all(is_number(text) or is_mark(text) for text in cells.texts):
        numbers = np.array([number_of(text) for text in cells.texts], float).take(cells.codes)
    else:
        return None
    return np.asarray(numbers[np.isfinite(numbers)], float)
