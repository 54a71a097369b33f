"""What all the workbooks share: cells that keep text as text, styles, widths and saving."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any
from weakref import WeakKeyDictionary

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from reportgen.export.archive import repacked
from reportgen.export.blocks import printable
from reportgen.export.text import width

Value = str | float | None
_NARROWEST, _WIDEST = 9, 60  # a column, in characters
_MEASURED_ROWS = 200
_UNCALCULATED = re.compile(rb'(<c r="(\w+)"[^>]*><f>[^<]*</f>)(?:<v ?/>|<v></v>)')
_DRESSED: "WeakKeyDictionary[Workbook, dict[Style, Any]]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Formula:
    """The only way to a live cell. The text has no leading "="."""

    text: str


@dataclass(frozen=True)
class Style:
    colour: str = "1B2129"
    fill: str | None = None
    bold: bool = False
    size: int = 11
    align: str = "center"
    ruled: bool = True  # a line below; a cell without one is free text and may run on
    number_format: str = "General"

    def decimals(self, places: int) -> "Style":
        return replace(self, number_format="0." + "0" * places if places else "0")


PLAIN = Style()
LABEL = Style(align="left")
HEADER = Style("FFFFFF", "1C5D8C", bold=True)
BEST = Style("154A70", "E2EEF7", bold=True)
WRONG = Style(fill="FCEBD9")
INPUT = Style("0B4FC4", "FFFBEA")  # a cell to type in
TEXT = Style(align="left", ruled=False)
NOTE = replace(TEXT, colour="56606C", size=10)
HEADING = replace(TEXT, colour="1C5D8C", bold=True, size=12)
TITLE = replace(TEXT, bold=True, size=16)


def new_workbook() -> Workbook:
    """One with no sheet yet."""
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    return workbook


def add_sheet(workbook: Workbook, title: str) -> Worksheet:
    """A sheet with no grid, which prints one page wide."""
    name = re.sub(r"[\\/*?:\[\]'\s]+", " ", printable(title))[:31].strip()
    sheet: Worksheet = workbook.create_sheet(name)
    sheet.sheet_view.showGridLines = False
    sheet.sheet_properties.pageSetUpPr.fitToPage = True  # type: ignore[union-attr]
    sheet.page_setup.fitToHeight = 0
    sheet.page_setup.paperSize = 9  # A4
    return sheet


def put(
    sheet: Worksheet, row: int, column: int, value: Value | Formula, style: Style = PLAIN
) -> Cell:
    """Fill a cell, counting from 1. Text stays text, whatever it starts with."""
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell)
    _dress(cell, style)
    return _filled(cell, value)


def fit_columns(sheet: Worksheet) -> None:
    """Widen each column to its ruled cells."""
    texts: dict[int, list[Any]] = {}
    for cell in chain.from_iterable(sheet.iter_rows()):
        if cell.value is not None and cell.data_type != "f" and cell.alignment.wrap_text:
            texts.setdefault(cell.column or 1, []).append(cell.value)
    for column, values in texts.items():
        sheet.column_dimensions[get_column_letter(column)].width = _room(values)


def saved(workbook: Workbook, results: Mapping[str, Mapping[str, float]] | None = None) -> bytes:
    """The same bytes whenever it is saved.

    `results` are the values of formulas, by sheet and cell. Previews and Excel's protected view
    do not calculate, and show those.
    """
    workbook.properties.creator = "reportgen"
    file = io.BytesIO()
    workbook.save(file)
    parts = {workbook[title].path[1:]: values for title, values in (results or {}).items()}

    def with_results(name: str, xml: bytes) -> bytes:
        # openpyxl gives a cell a formula or a value, never both.
        def filled(cell: re.Match[bytes]) -> bytes:
            value = parts[name].get(cell[2].decode())
            return cell[0] if value is None else cell[1] + f"<v>{value!r}</v>".encode()

        return _UNCALCULATED.sub(filled, xml) if name in parts else xml

    return repacked(file.getvalue(), with_results)


def plain_table(header: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> bytes:
    """One sheet of values under a header, written as a stream."""
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    rest = iter(rows)
    first = list(islice(rest, _MEASURED_ROWS))
    for column, values in enumerate(zip(header, *first, strict=True), 1):
        sheet.column_dimensions[get_column_letter(column)].width = _room(values)
    sheet.freeze_panes = "A2"
    sheet.append([_filled(_dress(WriteOnlyCell(sheet), HEADER), name) for name in header])
    for row in chain(first, rest):
        sheet.append(
            [_filled(WriteOnlyCell(sheet), each) if isinstance(each, str) else each for each in row]
        )
    return saved(workbook)


def _room(values: Iterable[Value]) -> int:
    texts = (f"{value:.9g}" if isinstance(value, float) else str(value) for value in values)
    lines = (line for text in texts for line in text.split("\n"))
    return min(max(_NARROWEST, max(map(width, lines)) + 3), _WIDEST)


def _filled(cell: Cell, value: Value | Formula) -> Cell:
    if isinstance(value, Formula):
        cell.value = "=" + value.text
    elif isinstance(value, str):
        # A spreadsheet reads _x0041_ as "A", unless its underscore is spelled that way too.
        cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", printable(value))
        cell.data_type = "s"
        if value.startswith(("=", "+", "-", "@")):
            cell.quotePrefix = True  # still text after someone edits the cell
    else:
        cell.value = value
    return cell


def _dress(cell: Any, style: Style) -> Any:
    # Copying a style that the workbook already has is far faster than naming its parts.
    known = _DRESSED.setdefault(cell.parent.parent, {})
    if style in known:
        cell._style = copy(known[style])
        return cell
    cell.style = "Normal"
    cell.font = Font(name="Calibri", size=style.size, bold=style.bold, color=style.colour)
    cell.alignment = Alignment(style.align, "center", wrap_text=style.ruled)
    cell.number_format = style.number_format
    if style.fill:
        cell.fill = PatternFill("solid", fgColor=style.fill)
    if style.ruled:
        cell.border = Border(bottom=Side("thin", "D5DAE1"))
    known[style] = copy(cell._style)
    return cell
