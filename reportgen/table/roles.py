"""The part that each column plays: target, weight, ID, left out, or attribute."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reportgen.errors import InputError
from reportgen.options.table import TableOptions
from reportgen.table.cells import HEAD, Figures, clean
from reportgen.table.grid import Field, Grid, Kind, find, is_blank
from reportgen.table.headings import says
from reportgen.table.identity import counts_rows, is_called_id, is_id
from reportgen.table.marks import is_always_mark
from reportgen.table.notes import Notes
from reportgen.table.numbers import is_number


@dataclass(frozen=True)
class Roles:
    fields: dict[str, Field]  # all of them, with the types that options declare
    target: str
    weight: str | None
    ignored: set[str]  # by option
    kept: set[str]  # attributes, whatever they look like


def assign(grid: Grid, options: TableOptions, regression: bool | None, notes: Notes) -> Roles:
    fields = {each.name: each for each in grid.fields}

    def named(*wanted: str | None) -> list[str]:
        # A flag may also hold a list, as in --ignore a,b.
        parts = [
            part.strip()
            for each in filter(None, wanted)
            for part in ([each] if clean(each) in fields else each.replace("，", ",").split(","))
        ]
        return [find("column", clean(part), list(fields)) for part in parts]

    target, weight = (
        each and find("column", clean(each), list(fields))
        for each in (options.target, options.weight)
    )
    ignored, keep = set(named(*options.ignore)), named(*options.keep)
    numeric, categorical = named(*options.numeric), named(*options.categorical)
    _refuse_both("--numeric", numeric, "--categorical", categorical)
    _refuse_both("--weight", [weight], "--categorical", categorical)
    _refuse_both("--target", [target], "--weight", [weight])
    for flag, names in (("--target", [target]), ("--weight", [weight]), ("--keep", keep)):
        _refuse_both(flag, names, "--ignore", list(ignored))
    kept = {*keep, *numeric, *categorical} - ignored
    free = [each for each in grid.fields if each.name not in ignored and each.name != weight]
    if not weight and (weight := _count_column(free, {*kept, target}, regression)):
        notes.add("weight", weight)
        free.remove(fields[weight])
    if len(free) < 2:
        raise InputError(
            f"{grid.source} needs an attribute and a target, but has only "
            f"{'“' + free[0].name + '”' if free else 'columns that are left out'}. If its cells "
            "were not told apart, name the --separator."
        )
    target = target or _default_target(free, kept, grid.headed, notes)
    kinds: dict[str, Kind] = dict.fromkeys(numeric, "numeric")
    kinds |= dict.fromkeys(categorical, "categorical")
    if options.classes:
        _refuse_both("--classes", [target], "--numeric", numeric)
        kinds[target] = "categorical"
        classes = tuple(dict.fromkeys(filter(None, map(clean, options.classes))))
        fields[target] = replace(fields[target], values=classes)
    if regression:
        if kinds.get(target) == "categorical":
            raise InputError(f"A regression needs numbers in “{target}”, but it is set to classes.")
        kinds[target] = "numeric"
    fields |= {name: replace(fields[name], kind=kind) for name, kind in kinds.items()}
    return Roles(fields, target, weight, ignored, kept)


def _refuse_both(
    flag: str, names: Sequence[str | None], other: str, others: Sequence[str | None]
) -> None:
    for name in names:
        if name and name in others:
            raise InputError(f"{flag} and {other} cannot both apply to “{name}”.")


def _count_column(
    fields: list[Field], taken: set[str | None], regression: bool | None
) -> str | None:
    """The column that counts the rows of a summary table, whose other columns are categories."""
    counts = [each for each in fields if says(each.heading, "count") and each.name not in taken]
    if len(counts) != 1 or len(fields) < 3 or (regression and counts[0] is fields[-1]):
        return None
    heads = {
        each.name: each.cells.take(slice(HEAD)).words.texts
        for each in fields
        if not is_called_id(each)
    }
    whole = all(text.removesuffix(".0").isdigit() for text in heads.pop(counts[0].name))
    measured = any(len(texts) > 5 and any(map(is_number, texts)) for texts in heads.values())
    return counts[0].name if whole and not measured else None


def _default_target(fields: list[Field], kept: set[str], headed: bool, notes: Notes) -> str:
    """The last column, unless that is an ID or remarks."""

    def is_aside(field: Field) -> bool:
        counter = says(field.heading, "counter") or (headed and not field.heading)
        return is_called_id(field) or _is_remarks(field) or (counter and counts_rows(field))

    possible = (each for each in reversed(fields) if each.name in kept or not is_aside(each))
    target = next(possible, fields[-1])
    if not says(target.heading, "class"):
        for each in fields:
            if says(each.heading, "class") and each.name not in kept:
                notes.add("target", each.name, target=target.name)
    return target.name


def _is_remarks(field: Field) -> bool:
    """A “Note” may also be a grade, but that is there in every row, and repeats."""
    if not says(field.heading, "remarks"):
        return False
    cells = field.cells.words
    wordy = not isinstance(field.cells, Figures) and not any(map(is_number, cells.texts))
    return bool(cells.blank.mean() > 0.4 or (wordy and 2 * len(cells.texts) > len(cells.codes)))


def left_out(
    fields: Sequence[Field], roles: Roles, headed: bool, weighted: bool, notes: Notes
) -> tuple[list[str], str | None]:
    """Those of the would-be attributes that are left out, and the one that names the rows."""
    first = next(iter(roles.fields))
    out: list[str] = []
    ids = []
    for each in fields:
        if each.name in roles.kept:
            continue
        asked = each.name in roles.ignored
        others = len(fields) - len({*out, *roles.ignored, each.name})
        # In a summary table, or with no other attribute, it is natural that no value repeats.
        guess = asked or (others and not each.values and not (weighted and len(each.rows) < 20))
        reason = None
        if _is_empty(each) and not each.kind:
            reason = "empty"
        elif _is_remarks(each) and others:
            reason = "remarks"
        elif is_id(each, each.name == first, headed) if guess else is_called_id(each):
            reason = "id"
            ids.append(each)
        elif each.name == first and others and not asked and counts_rows(each):
            notes.add("counter", each.name)
        if reason and not asked:
            notes.add(reason, each.name)
        if reason or asked:
            out.append(each.name)
    return out, ids[0].name if ids else None


def _is_empty(field: Field) -> bool:
    cells = field.cells
    return is_blank(cells) if isinstance(cells, Figures) else all(map(is_always_mark, cells.texts))
