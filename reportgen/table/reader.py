"""From a file or a DataFrame to typed rows."""

import csv
import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from reportgen.errors import InputError, unknown
from reportgen.options import TableOptions
from reportgen.phrases import Note
from reportgen.table.dataset import Categorical, Column, Dataset, NumberStyle, Numeric

_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?)([kK万%]?)")
_EXPONENTS = {"": 0, "k": 3, "K": 3, "万": 4, "%": -2}
_ID = re.compile(r"(?i)[tr]?id|.* id|id .*|day|example|instance|编号|序号|")


@dataclass(frozen=True, eq=False)
class Table:
    data: Dataset
    unlabelled: Dataset | None = None
    ignored: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


def table_of(data: Dataset) -> Table:
    return Table(data)


def parse_number(text: str) -> float | None:
    found = _NUMBER.fullmatch(text.strip())
    return float(Decimal(found[1]).scaleb(_EXPONENTS[found[2]])) if found else None


def read_text(path: Path, encoding: str | None = None) -> str:
    return path.read_text(encoding=encoding or "utf-8-sig")


def read_rows(
    source: Any, options: TableOptions | None = None
) -> tuple[list[str], list[list[str]]]:
    rows: list[Any]
    if isinstance(source, dict | list):
        records = [source] if isinstance(source, dict) else source
        rows = [list(records[0]), *([each[key] for key in records[0]] for each in records)]
    elif not isinstance(source, Path):
        rows = [list(source.columns), *source.astype(object).fillna("").to_numpy().tolist()]
    elif source.suffix in (".xlsx", ".xls", ".ods"):
        from python_calamine import load_workbook

        rows = load_workbook(source).get_sheet_by_index(0, load_merged_cells=False).to_python()
    else:
        rows = list(csv.reader(read_text(source).splitlines()))
    header, *body = [
        [str(cell).removesuffix(".0" if isinstance(cell, float) else "").strip() for cell in row]
        for row in rows
        if row
    ]
    return header, body


def _columns(source: Any, options: TableOptions) -> dict[str, list[str]]:
    header, rows = read_rows(source, options)
    marks = {"?", *options.missing}
    return {
        name: ["" if row[at] in marks else row[at] for row in rows]
        for at, name in enumerate(header)
    }


def _typed(name: str, cells: list[str], numeric: bool, first: tuple[str, ...] = ()) -> Column:
    if not numeric:
        values = tuple(dict.fromkeys([*first, *filter(None, cells)]))
        codes = {value: at for at, value in enumerate(values)}
        return Categorical(
            name, np.array([codes.get(each, -1) for each in cells], np.int32), values
        )
    if any(each and parse_number(each) is None for each in cells):
        raise InputError(f"“{name}” must hold numbers.")
    suffix = next((found[2] for each in cells if (found := _NUMBER.fullmatch(each))), "")
    numbers = np.array([parse_number(each) for each in cells], float)
    return Numeric(name, numbers, NumberStyle("", suffix, _EXPONENTS[suffix]))


def read_table(source: Any, options: TableOptions, *, regression: bool | None = None) -> Table:
    raw = _columns(source, options)
    target = options.target or [name for name in raw if name != options.weight][-1]
    for name in (target, *options.ignore, *options.numeric, *options.categorical):
        if name not in raw:
            raise unknown("column", name, raw)
    typed = {}
    for name, cells in raw.items():
        numbers = {parse_number(each) for each in cells if each}
        numeric = None not in numbers and not numbers <= {0, 1}
        if name == target:
            numeric = bool(regression) or (numeric and len(numbers) > 9 and not options.classes)
        numeric = name in (*options.numeric, options.weight) or (
            numeric and name not in options.categorical
        )
        typed[name] = _typed(name, cells, numeric, options.classes if name == target else ())
    ids = [name for name in list(raw)[:1] if _ID.fullmatch(name)]
    ignored = tuple(dict.fromkeys([*ids, *options.ignore]))
    weight = typed.get(options.weight or "")
    data = Dataset(
        tuple(typed[name] for name in raw if name not in (target, options.weight, *ignored)),
        typed[target],
        np.array(raw[ids[0]], object) if ids else np.arange(1, len(raw[target]) + 1),
        ids[0] if ids else None,
        weight if isinstance(weight, Numeric) and options.weight else None,
    )
    known = data.target.known
    rest = None if known.all() else data.take(np.flatnonzero(~known))
    return Table(data.take(np.flatnonzero(known & (data.weights > 0))), rest, ignored)


def read_like(source: Any, table: Table, options: TableOptions, *, need_target: bool) -> Table:
    raw, model = _columns(source, options), table.data
    size = len(next(iter(raw.values())))
    if not need_target:
        raw.setdefault(model.target.name, [""] * size)

    def like(column: Column) -> Column:
        if column.name not in raw:
            raise unknown("column", column.name, raw)
        values = getattr(column, "values", ())
        return _typed(column.name, raw[column.name], isinstance(column, Numeric), values)

    name = model.label_name if model.label_name in raw else None
    labels = np.arange(1, size + 1) if name is None else np.array(raw[name], object)
    return Table(Dataset(tuple(map(like, model.attributes)), like(model.target), labels, name))
