"""A table whose columns have names but no types yet. Every format is read into one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from reportgen.errors import InputError, unknown
from reportgen.phrases import Note
from reportgen.table.cells import HEAD, Cells, Words, fold, text_of
from reportgen.table.dataset import Bools, Ints

Kind = Literal["numeric", "categorical"]


@dataclass(frozen=True, eq=False)
class Field:
    """A column of a grid."""

    heading: str  # as typed; may be blank or repeated
    cells: Cells
    rows: Ints  # each row's number in the file
    place: str  # says where a cell is, given that number: "line {} of a.csv"
    kind: Kind | None = None  # as the file or an option declares
    values: tuple[str, ...] = ()  # declared likewise
    name: str = ""  # unique in its table

    def take(self, rows: Ints) -> "Field":
        return replace(self, cells=self.cells.take(rows), rows=self.rows[rows])

    def where(self, found: Bools) -> str:
        """The place of the first of these rows."""
        return self.place.replace("{}", str(self.rows[found.argmax()]), 1)

    def fault(self, found: Bools | str, trouble: str) -> InputError:
        """The error for the first cell among these rows, or with this text."""
        found = self.cells.words.holding(found) if isinstance(found, str) else found
        (text,) = self.cells.take(np.flatnonzero(found)[:1]).words.texts
        cell = f"“{excerpt(text)}”" if text else "a blank"
        return InputError(f"“{self.name}” has {cell} in {self.where(found)}, {trouble}")


@dataclass(frozen=True, eq=False)
class Grid:
    source: str  # what messages call it
    fields: tuple[Field, ...]
    headed: bool = True
    notes: tuple[Note, ...] = ()
    semicolons: bool = False  # as between the cells of those who write decimal commas

    def __len__(self) -> int:
        return len(self.fields[0].rows) if self.fields else 0

    def noting(self, *notes: Note) -> "Grid":
        return replace(self, notes=(*self.notes, *notes))

    def take(self, rows: Ints) -> "Grid":
        return replace(self, fields=tuple(each.take(rows) for each in self.fields))

    def named(self) -> "Grid":
        """With a name of its own for each column: A3 for a blank third, x (2) for a second x."""
        taken = {each.heading for each in self.fields}
        fields: dict[str, Field] = {}
        notes = []
        for position, each in enumerate(self.fields, 1):
            name = stem = each.heading or f"A{position}"
            copy = 1
            while name in fields or (name != each.heading and name in taken):
                copy += 1
                name = f"{stem} ({copy})"
            if self.headed and name != each.heading:
                notes.append(Note("reading.renamed", {"position": position, "name": name}))
            fields[name] = replace(each, name=name)
        return replace(self, fields=tuple(fields.values())).noting(*notes)

    def refuse_repeated_header(self) -> None:
        headed = [each for each in self.fields if each.heading]
        repeated = np.full(len(self), len(headed) > 2)
        for each in headed:
            repeated &= isinstance(each.cells, Words) and each.cells.holding(each.heading)
            if not repeated.any():
                return
        if headed:
            raise second_table(headed[0].where(repeated))

    def without_blank_rows(self) -> "Grid":
        blank = np.ones(len(self), bool)
        for each in self.fields:
            blank &= each.cells.blank
            if not blank.any():
                return self
        return self.take(np.flatnonzero(~blank))

    def without_margins(self) -> "Grid":
        """Without the empty columns that have no heading, and jottings beside the table."""
        groups: list[list[Field]] = [[]]
        for each in self.fields:
            if each.heading or not is_blank(each.cells):
                groups[-1].append(each)
            elif groups[-1]:
                groups.append([])
        groups = [group for group in groups if group]
        aside: list[Field] = []
        if self.headed and groups and any(each.heading for each in groups[0]):
            for group in groups[1:]:
                aside += self._beside(groups[0], group)
            last = groups[-1][-1]
            if not last.heading and last not in aside and 2 * _filled(last) < len(self):
                aside.append(last)
        kept = tuple(each for group in groups for each in group if each not in aside)
        texts = [text for each in aside for text in (each.heading, *each.cells.words.texts[:3])]
        notes = [Note("reading.beside", {"text": excerpt(*texts)})] if aside else []
        return replace(self, fields=kept).noting(*notes)

    def _beside(self, table: Sequence[Field], group: Sequence[Field]) -> Sequence[Field]:
        """The columns past an empty one, unless they carry on the table."""
        headings = {each.heading for each in group} - {""}
        if not headings or 2 * max(map(_filled, group)) <= max(map(_filled, table)):
            return group
        if len(headings) > 1 and headings & {each.heading for each in table}:
            raise InputError(
                f"{self.source} has a second table beside the first, from the column "
                f"“{group[0].heading}” on. Give each table a file or sheet of its own."
            )
        return ()


def second_table(place: str) -> InputError:
    return InputError(
        f"A second table starts in {place}. Give each table a file or sheet of its own, or "
        "delete that header if the rows belong together."
    )


def heading_of(*labels: object) -> str:
    """A column's heading, which is blank where pandas has made one up."""
    text = " ".join(map(text_of, labels)).strip()
    return "" if re.fullmatch(r"Unnamed: \d+", text) else text


def _filled(field: Field) -> int:
    return int(np.count_nonzero(~field.cells.blank))


def is_blank(cells: Cells) -> bool:
    if isinstance(cells, Words):
        return not any(cells.texts)
    return bool(cells.take(slice(HEAD)).blank.all() and cells.blank.all())


def excerpt(*texts: str) -> str:
    """Some cells, short enough to quote in a message."""
    text = " ".join(" ".join(texts).split())
    return text if len(text) <= 60 else text[:59] + "…"


def match(wanted: str, names: Iterable[str]) -> str | None:
    """The name, or else the only one that differs from it just in case, width or spacing."""

    def key(name: str) -> str:
        return re.sub(r"[\s_-]", "", fold(name))

    if wanted in (names := list(names)):
        return wanted
    near = [name for name in names if key(name) == key(wanted)]
    return near[0] if len(near) == 1 else None


def find(kind: str, wanted: str, names: Sequence[str]) -> str:
    """The column or sheet that an option means: by name, or by position counted from 1."""
    positions = {str(at): name for at, name in enumerate(names, 1)}
    if (found := match(wanted, names) or positions.get(wanted)) is None:
        raise unknown(kind, wanted, names)
    return found
