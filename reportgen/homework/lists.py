"""The teacher's workbooks are lists, a row for each student or each finding."""

from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.worksheet.worksheet import Worksheet

from reportgen.export import sheets
from reportgen.export.text import width
from reportgen.homework.problem import Problem
from reportgen.model.split import Split
from reportgen.model.tree import Node
from reportgen.phrases import Phrases

LINE_HEIGHT = 16
_LINE = 58  # characters in the widest column
_WORDS = {"name", "file", "node", "test", "rival", "root", "item", "verdict", "note", "mistake"}


def add_list(
    book: Workbook,
    phrases: Phrases,
    name: str,
    headings: str,
    rows: Sequence[Sequence[sheets.Value]],
) -> Worksheet:
    """`name` and the `headings`, which are parted by spaces, are keys of phrases."""
    sheet = sheets.add_sheet(book, phrases(f"homework.list.{name}"))
    for column, heading in enumerate(headings.split(), 1):
        sheets.put(sheet, 1, column, phrases(f"homework.heading.{heading}"), sheets.HEADER)
        style = sheets.LABEL if heading in _WORDS else sheets.PLAIN
        for at, row in enumerate(rows, 2):
            value = row[column - 1] if column <= len(row) else None
            sheets.put(sheet, at, column, None if value == "" else value, style)
    sheets.fit_columns(sheet)
    for at, row in enumerate(rows, 2):
        # Not every program makes a row tall enough for the text that wraps in it.
        cells = (str(value).split("\n") for value in row)
        lines = max(sum(1 + width(line) // _LINE for line in cell) for cell in cells)
        sheet.row_dimensions[at].height = LINE_HEIGHT * lines
    sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
    sheet.auto_filter.ref = sheet.dimensions
    sheet.page_setup.orientation = "landscape"
    return sheet


def path_words(node: Node, phrases: Phrases) -> str:
    return phrases.all_of(node.path) or phrases("homework.sheet.root")


def split_words(split: Split, problem: Problem) -> str:
    """Its attribute's name, and the cut or the groups where there is a choice of them."""
    first, *rest = split.conditions(problem.data)
    if not split.groups:
        return str(first)
    if max(map(len, split.groups)) == 1:
        return first.column.name
    return f"{first.column.name}: {' | '.join(each.label for each in (first, *rest))}"
