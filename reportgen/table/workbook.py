"""xlsx, xls and ods workbooks."""

import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import python_calamine as calamine

from reportgen.errors import InputError
from reportgen.phrases import Note
from reportgen.table.cells import HEAD, Cells, Figures, Words, text_of
from reportgen.table.grid import Grid, find, match
from reportgen.table.layout import Expected, locate
from reportgen.table.package import Package, Span, inspect
from reportgen.table.rows import Record, ends, grid_of, sample


def read_workbook(data: bytes, source: str, wanted: str | None, expected: Expected) -> Grid:
    try:
        package = inspect(data, source) if data.startswith(b"PK") else Package()
        book = calamine.load_workbook(io.BytesIO(data))
        name, notes = _chosen(book, source, wanted, expected)
        spans = package.merged.get(name)
        sheet = book.get_sheet_by_name(name, load_merged_cells=spans is None)
        spans = sheet.merged_cell_ranges if spans is None else spans
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        if package.uncomputed:
            _refuse_uncomputed(data, name, source)
    except InputError:
        raise
    except calamine.PasswordError as error:
        raise InputError(f"{source} has a password. Save a copy without one.") from error
    except BaseException as error:
        # calamine reports some damage by a Rust panic, which is not an Exception.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise InputError(f"{source} is damaged, cut short or not a workbook: {error}") from error
    values = [[_value(cell) for cell in row] for row in rows]
    notes += [Note("reading.merged_cells")] * _spread(values, spans or ())
    records: list[Record] = list(enumerate(values, 1))
    layout = locate(sample(ends(records)), expected, source, f"row {{}} of {source}")
    body = values[layout.first - 1 : layout.last]
    width = layout.width if len(values) <= HEAD else len(values[0])
    layout = replace(layout, headings=layout.headings and (layout.headings + [""] * width)[:width])
    columns = [_cells([row[at] for row in body]) for at in range(width)]
    numbers = np.arange(layout.first, layout.last + 1)
    grid = grid_of(
        columns, numbers, layout, source, lambda at: f"cell {_letters(at)}{{}} of {source}"
    )
    return replace(grid, notes=(*notes, *grid.notes))


def _chosen(
    book: calamine.CalamineWorkbook, source: str, wanted: str | None, expected: Expected
) -> tuple[str, list[Note]]:
    """The sheet that is asked for, or else the only one that holds a table."""
    sheets = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    # The training table's --sheet says nothing of a second workbook that has no such sheet.
    if wanted and (not expected.second or match(wanted, names)):
        return find("sheet", wanted, names), []
    shown = [each.name for each in sheets if each.visible == calamine.SheetVisibleEnum.Visible]
    if len(shown) == 1:
        return shown[0], []
    shapes = {name: _shape(book, name) for name in shown}
    best = max(shapes.values(), default=0)
    if not best:
        raise InputError(f"{source} is empty.")
    filled = [name for name in shown if shapes[name] == best]
    if len(filled) > 1:
        raise InputError(
            f"{source} has {len(filled)} filled sheets: {', '.join(filled)}. Pick one with --sheet."
        )
    others = [name for name in shown if 0 < shapes[name] < best]
    return filled[0], [Note("reading.sheet", {"name": filled[0], "others": others})] * bool(others)


def _shape(book: calamine.CalamineWorkbook, name: str) -> int:
    """2 for a sheet with a table, 1 for one with only notes or a list, and 0 for an empty one."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    rows = islice(sheet.iter_rows(), 1000) if sheet.height else ()
    filled = [sum(bool(text_of(cell)) for cell in row) for row in rows]
    return 2 if sum(count > 1 for count in filled) > 1 else int(any(filled))


def _refuse_uncomputed(data: bytes, name: str, source: str) -> None:
    """A formula that a script wrote has no result yet, and would pass for a missing value."""
    from openpyxl import load_workbook

    results = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[name]
    formulas = load_workbook(io.BytesIO(data), read_only=True)[name]
    for shown, written in zip(results.iter_rows(), formulas.iter_rows(), strict=True):
        for result, cell in zip(shown, written, strict=True):
            if cell.data_type == "f" and result.value is None and result.data_type == "n":
                raise InputError(
                    f"The formula in cell {cell.coordinate} of {source} has never been "
                    "calculated. Open the workbook in a spreadsheet program and save it."
                )


def _value(cell: Any) -> Any:
    """The cell as a spreadsheet shows it."""
    if type(cell) is float:
        # A formula leaves 0.30000000000000004 where its author sees 0.3.
        return cell if cell.is_integer() or len(shown := f"{cell:.15g}") > 13 else float(shown)
    if type(cell) is bool:
        return str(cell).upper()
    return cell.value if isinstance(cell, calamine.CellError) else cell


def _spread(rows: list[list[Any]], spans: Sequence[Span]) -> bool:
    """Copy each merged cell's value into all that it covers. True if that changed any."""
    changed = False
    for (top, left), (bottom, right) in spans:
        if top >= len(rows) or left >= len(rows[top]) or (value := rows[top][left]) == "":
            continue
        if right > left and sum(cell != "" for cell in rows[top]) == 1:
            continue  # a title or a note
        for row in rows[top : bottom + 1]:
            row[left : right + 1] = [value] * len(row[left : right + 1])
        changed = True
    return changed


def _cells(values: list[Any]) -> Cells:
    if all(type(each) in (float, int) or each == "" for each in values):
        return Figures(np.array([np.nan if each == "" else each for each in values], float))
    return Words.of(values)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
