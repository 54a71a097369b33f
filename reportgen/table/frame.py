"""DataFrames and dicts. No step here loops over rows in Python."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reportgen.errors import InputError
from reportgen.table import limits
from reportgen.table.cells import HEAD, Cells, Figures, Words, text_of
from reportgen.table.grid import Field, Grid, heading_of


def read_frame(rows: Any) -> Grid:
    source = "DataFrame" if isinstance(rows, pd.DataFrame) else "list of rows"
    frame = _frame(rows)
    limits.hold(f"The {source}", frame.shape[0], limits.MOST_ROWS, "rows")
    limits.hold(f"The {source}", frame.shape[1], limits.MOST_COLUMNS, "columns")
    numbers = np.arange(1, len(frame) + 1)
    fields = tuple(
        Field(
            heading_of(*label) if isinstance(label, tuple) else heading_of(label),
            cells_of(column),
            numbers,
            f"row {{}} of the {source}",
            "categorical" if isinstance(column.dtype, pd.CategoricalDtype) else None,
        )
        for label, column in frame.items()
    )
    return Grid(f"The {source}", fields)


def _frame(rows: Any) -> pd.DataFrame:
    if isinstance(rows, pd.DataFrame):
        return rows
    records = [dict(rows)] if isinstance(rows, Mapping | pd.Series) else rows
    if not isinstance(records, list | tuple) or not all(isinstance(r, Mapping) for r in records):
        raise InputError("Rows are a file, a DataFrame, or dicts from column name to value.")
    return pd.DataFrame(list(records), dtype=object)


def cells_of(column: "pd.Series[Any]") -> Cells:
    dtype = column.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        codes, values = np.asarray(column.array.codes), dtype.categories
    elif dtype.kind in "iuf":
        return Figures(_numbers(column))
    elif pd.api.types.is_object_dtype(dtype) or getattr(dtype, "storage", "") == "python":
        codes, values = _factorized(np.asarray(column.array))
    else:
        codes, values = pd.factorize(column)
    texts = [text_of(each) for each in values.tolist()]
    # A missing cell's code is -1, which picks the last text.
    return Words.coded(codes, [*texts, ""] if codes.min(initial=0) < 0 else texts)


def _factorized(objects: NDArray[Any]) -> tuple[NDArray[Any], Any]:
    """The rows of a category mostly share one object, and its address is quicker to hash."""
    if 2 * len(set(map(id, objects[:HEAD]))) < HEAD:
        codes, addresses = pd.factorize(np.frombuffer(objects.tobytes(), np.intp), size_hint=HEAD)
        distinct = np.empty(len(addresses), np.intp)
        distinct[codes] = np.arange(len(codes))
        return codes, np.where(pd.isna(objects[distinct]), "", objects[distinct])
    try:
        return pd.factorize(objects)
    except TypeError:  # a list in a cell
        return pd.factorize(objects.astype(str))


def _numbers(column: "pd.Series[Any]") -> NDArray[Any]:
    if not isinstance(column.dtype, np.dtype):
        whole = column.dtype.kind == "i" and not column.hasnans
        return column.to_numpy(np.int64) if whole else column.to_numpy(float, na_value=np.nan)
    numbers = column.to_numpy()
    if numbers.dtype.kind == "u":
        return numbers.astype(np.int64 if numbers.dtype.itemsize < 8 else float)
    if numbers.dtype.kind == "f" and numbers.dtype != float:
        return _widened(numbers)
    # In place of a copy: while the Series lives, pandas copies before it writes to these cells.
    return np.asarray(SimpleNamespace(__array_interface__=numbers.__array_interface__, of=column))


def _widened(numbers: NDArray[Any]) -> NDArray[Any]:
    """float32's 0.1 as 0.1 and not 0.10000000149, if the column was typed as short decimals."""
    wide = numbers.astype(float)

    def survives(rows: slice, digits: int) -> bool:
        rounded = wide[rows].round(digits).astype(numbers.dtype)
        return np.array_equal(rounded, numbers[rows], equal_nan=True)

    for digits in range(7):
        if survives(slice(HEAD), digits) and survives(slice(None), digits):
            return wide.round(digits)
    return wide
