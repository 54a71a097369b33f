"""Reads further rows for a table: to validate on, to test on, or to classify."""

from dataclasses import replace
from typing import Any

import numpy as np

from reportgen.errors import InputError
from reportgen.options.table import TableOptions
from reportgen.table.columns import Typist
from reportgen.table.dataset import Ints
from reportgen.table.formats import is_file, read_grid
from reportgen.table.grid import Field, Grid, is_blank, match
from reportgen.table.headings import says
from reportgen.table.identity import is_id
from reportgen.table.layout import Expected
from reportgen.table.notes import some
from reportgen.table.quantities import convention_of
from reportgen.table.reader import Table, row_notes, rows_like, split, weights


def read_like(source: Any, table: Table, options: TableOptions, *, need_target: bool) -> Table:
    """Rows from a file, a DataFrame or dicts, typed as the table's own.

    Unless `need_target`, every row is in `data`, whether or not it has a target.
    """
    model = table.data
    expected = Expected(not table.order, listing=len(model.attributes) == 1, second=True)
    grid = read_grid(source, options, expected)
    if grid.headed:
        grid = (grid.without_margins() if is_file(source) else grid).named()
    fields, label = _matched(grid, table, need_target)
    typist = Typist(options, convention_of(grid, options, table.convention))
    every: Ints = np.arange(len(grid))
    used, unlabelled, weight = every, every[:0], None
    if need_target:
        if model.weight and model.weight.name in fields:
            weight = weights(fields[model.weight.name], typist)
        target = fields[model.target.name]
        used, unlabelled = split(target, typist.like(target, model.target), weight)
        weight = weight and replace(weight, cells=weight.cells[used])
    data = replace(rows_like(fields, used, model, label, typist), weight=weight)
    if need_target and model.classes and (data.target.cells >= len(model.classes)).all():
        raise InputError(
            f"No row of {grid.source} has a class of the training table. Its “{model.target.name}” "
            f"has {', '.join(some(data.classes[len(model.classes) :]))}; write them as the "
            f"training table does: {', '.join(some(model.classes))}."
        )
    rest = rows_like(fields, unlabelled, model, label, typist) if len(unlabelled) else None
    notes = [note for note in grid.notes if note.key != "reading.renamed"]
    notes += [*typist.notes.gathered(), *row_notes(len(grid), used, unlabelled, model.target.name)]
    return replace(table, data=data, unlabelled=rest, notes=tuple(notes))


def _matched(grid: Grid, table: Table, need_target: bool) -> tuple[dict[str, Field], str | None]:
    """The fields under the training table's names, and the one that names the rows."""
    model = table.data
    needed = [each.name for each in model.attributes] + [model.target.name] * need_target
    known = [
        *needed,
        model.target.name,
        *table.ignored,
        *([model.weight.name] if model.weight else []),
    ]
    known = list(dict.fromkeys(known))
    exact = {each.name for each in grid.fields}
    free = [name for name in known if name not in exact]
    names = [each.name if each.name in known else match(each.name, free) for each in grid.fields]
    if table.order and not (grid.headed and set(needed) <= set(names)):
        fields = _by_position(grid, table, needed)
        return fields, model.label_name if model.label_name in fields else None
    fields, label, extra = {}, None, []
    for at, (name, each) in enumerate(zip(names, grid.fields, strict=True)):
        if name and name not in fields:
            fields[name] = each
        elif (
            says(each.heading, "id", "name")
            or (not at and not each.heading)
            or is_id(each, not at, True)
        ):
            fields[each.name], label = each, label or each.name
        elif not is_blank(each.cells) and not says(each.heading, "remarks"):
            extra.append(each.name)
    if lacking := [name for name in needed if name not in fields]:
        raise InputError(
            f"{grid.source} lacks {_columns(lacking)} of the training table. It has "
            f"{_columns([each.name for each in grid.fields])}."
        )
    if extra:
        raise InputError(
            f"{grid.source} has {_columns(extra)}, which the training table lacks. That has "
            f"{_columns(known)}."
        )
    return fields, model.label_name if model.label_name in fields else label


def _by_position(grid: Grid, table: Table, needed: list[str]) -> dict[str, Field]:
    """The training table's columns in order, perhaps without those that are not needed."""
    model, order = table.data, table.order
    weight = model.weight.name if model.weight else ""
    target = model.target.name
    absent = [(), (target,), (weight,), (target, weight), table.ignored, (target, *table.ignored)]
    shapes = [[name for name in order if name not in each] for each in absent]
    fields = list(grid.fields)
    while len(fields) > len(order) and is_blank(fields[0].cells):
        del fields[0]  # a margin
    for names in shapes:
        if len(names) == len(fields) and set(needed) <= set(names):
            return {
                name: replace(each, name=name) for name, each in zip(names, fields, strict=True)
            }
    raise InputError(
        f"{grid.source} has {len(fields)} columns and the training table has {len(order)}. That "
        "has no header, so the two are matched by position."
    )


def _columns(names: list[str]) -> str:
    return f"the column{'s' * (len(names) > 1)} " + ", ".join(f"“{name}”" for name in some(names))
