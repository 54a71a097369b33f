"""Options that say how to read a table."""

from dataclasses import dataclass
from functools import partial

from reportgen.options.declaration import Declared, option

_table = partial(option, "Table")
_columns = partial(_table, repeats=True, metavar="COLUMN")


@dataclass(frozen=True)
class TableOptions(Declared):
    target: str | None = _table(
        "The column to predict. Default: the last one that is not the weight.", metavar="COLUMN"
    )
    ignore: tuple[str, ...] = _columns("Leave a column out.")
    numeric: tuple[str, ...] = _columns("Read a column as numbers.")
    categorical: tuple[str, ...] = _columns("Read a column as categories.")
    missing: tuple[str, ...] = _table("A mark for a missing value.", repeats=True, metavar="MARK")
    weight: str | None = _table(
        "A column that says how many times each row counts.", metavar="COLUMN"
    )
    classes: tuple[str, ...] = _table(
        "The classes in order; the first wins a tied vote.", commas=True, metavar="A,B"
    )
    sheet: str | None = _table("The sheet of a workbook.", metavar="NAME")
    encoding: str | None = _table("The encoding of a text file.", metavar="NAME")
    no_header: bool = _table("The first row is data.", kind=bool)
