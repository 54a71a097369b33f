"""Reads the training table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from reportgen.errors import InputError
from reportgen.options.table import TableOptions
from reportgen.phrases import Note
from reportgen.table.cells import Words, by_appearance, code_type
from reportgen.table.columns import Typist
from reportgen.table.dataset import Categorical, Column, Dataset, Ints, Numeric
from reportgen.table.formats import read_grid
from reportgen.table.grid import Field, Grid
from reportgen.table.identity import labels_of
from reportgen.table.layout import Expected
from reportgen.table.quantities import Convention, convention_of
from reportgen.table.roles import assign, left_out


@dataclass(frozen=True, eq=False)
class Table:
    """A table's typed rows, and how they were read."""

    data: Dataset  # the rows that have a target and a positive weight
    unlabelled: Dataset | None = None  # the rows to classify
    ignored: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    # What it takes to read more rows in the same way:
    order: tuple[str, ...] = ()  # every column's name, if the file had no header
    convention: Convention = field(default_factory=Convention)


def table_of(data: Dataset) -> Table:
    """The table of rows that are already typed."""
    return Table(data)


def read_rows(
    source: Any, options: TableOptions | None = None
) -> tuple[list[str], list[list[str]]]:
    """The header and rows of a list such as a class roster, as clean text."""
    grid = _tidy(read_grid(source, options or TableOptions(), Expected(listing=True)))
    columns = [each.cells.words for each in grid.fields]
    texts = [[cells.texts[code] for code in cells.codes.tolist()] for cells in columns]
    return [each.name for each in grid.fields], [list(row) for row in zip(*texts, strict=True)]


def read_table(source: Any, options: TableOptions, *, regression: bool | None = None) -> Table:
    """The table in a file (`-` is standard input) or a DataFrame.

    With `regression` the target must be numbers; otherwise its cells decide.
    """
    grid = _tidy(read_grid(source, options, Expected()))
    typist = Typist(options, convention_of(grid, options, Convention()))
    roles = assign(grid, options, regression, typist.notes)
    weight = weights(roles.fields[roles.weight], typist) if roles.weight else None
    target = typist.target(
        roles.fields[roles.target], np.nansum(weight.cells) if weight else len(grid)
    )
    used, unlabelled = split(roles.fields[roles.target], target, weight)
    fields = roles.fields
    if len(used) < len(grid):
        fields = {name: each.take(used) for name, each in fields.items()}
        target = _cut(target, used, fields[roles.target].values)
        weight = weight and replace(weight, cells=weight.cells[used])
    if options.classes:
        _hold_to_classes(fields[roles.target], target)
    others = [each for name, each in fields.items() if name not in (roles.target, roles.weight)]
    ignored, label = left_out(others, roles, grid.headed, bool(weight), typist.notes)
    attributes = tuple(typist.attribute(each) for each in others if each.name not in ignored)
    if not attributes:
        raise InputError(
            f"{grid.source} has no attribute to split on once {', '.join(ignored)} is left out. "
            "Bring a column back with --keep."
        )
    data = Dataset(attributes, target, labels_of(fields.get(label or ""), used + 1), label, weight)
    rest = rows_like(roles.fields, unlabelled, data, label, typist) if len(unlabelled) else None
    notes = [note for note in grid.notes if not _names_an_id(note, label)]
    notes += [*typist.notes.gathered(), *row_notes(len(grid), used, unlabelled, target.name)]
    order = () if grid.headed else tuple(fields)
    return Table(data, rest, tuple(ignored), tuple(notes), order, typist.convention)


def _tidy(grid: Grid) -> Grid:
    tidy = grid.without_margins().without_blank_rows().named()
    if not len(tidy):
        raise InputError(f"{grid.source} has no rows of data.")
    return tidy


def _names_an_id(note: Note, label: str | None) -> bool:
    """An ID column often has no heading, and one note on it is enough."""
    return note.key == "reading.renamed" and note.fields["name"] == label


def _cut(column: Column, rows: Ints, declared: tuple[str, ...]) -> Column:
    """Some rows of the target, with only the classes that are declared or occur in them."""
    if isinstance(column, Numeric):
        return replace(column, cells=column.cells[rows])
    cells = column.cells[rows]
    kept = list(dict.fromkeys([*range(len(declared)), *by_appearance(cells, len(column.values))]))
    codes = np.zeros(len(column.values), code_type(len(kept)))
    codes[kept] = np.arange(len(kept))
    return Categorical(column.name, codes.take(cells), tuple(column.values[at] for at in kept))


def _hold_to_classes(field: Field, target: Column) -> None:
    if isinstance(target, Categorical) and len(target.values) > len(field.values):
        listed = ", ".join(field.values)
        raise field.fault(target.cells >= len(field.values), f"which is not in --classes {listed}.")


def weights(field: Field, typist: Typist) -> Numeric:
    column = typist.numeric(replace(field, kind="numeric"))
    if (negative := column.cells < 0).any():
        raise field.fault(negative, "but a weight cannot be negative.")
    return column


def split(field: Field, target: Column, weight: Numeric | None) -> tuple[Ints, Ints]:
    """The rows to learn from or be judged on, and the rows to classify."""
    known = target.known
    if not known.any():
        raise InputError(
            f"The target “{target.name}” has no values. Fill it in, or name another with --target."
        )
    counted = known & (weight.cells != 0) if weight else known
    if weight and (lacking := known & ~weight.known).any():
        raise InputError(f"The row in {field.where(lacking)} has no weight in “{weight.name}”.")
    if not counted.any():
        raise InputError("Every row that has a target has a weight of 0.")
    return np.flatnonzero(counted), np.flatnonzero(~known)


def row_notes(rows: int, used: Ints, unlabelled: Ints, target: str) -> list[Note]:
    counts = {"unlabelled": len(unlabelled), "weightless": rows - len(used) - len(unlabelled)}
    return [
        Note(f"reading.{key}", {"rows": count, "target": target})
        for key, count in counts.items()
        if count
    ]


def rows_like(
    fields: Mapping[str, Field], rows: Ints, model: Dataset, label: str | None, typist: Typist
) -> Dataset:
    """Some rows of the fields, typed as the model's columns were. The target may be absent."""
    size = len(next(iter(fields.values())).rows)
    if len(rows) < size:
        fields = {name: each.take(rows) for name, each in fields.items()}
    attributes = tuple(typist.like(fields[each.name], each) for each in model.attributes)
    if model.target.name in fields:
        target = typist.like(fields[model.target.name], model.target)
    else:
        blank = Words(np.zeros(len(rows), np.int8), ("",))
        target = typist.like(Field("", blank, rows, ""), model.target)
    return Dataset(attributes, target, labels_of(fields.get(label or ""), rows + 1), label)
