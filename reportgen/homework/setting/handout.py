"""What a student is given: the question, and a workbook with the table and the blanks."""

from dataclasses import replace

from openpyxl import Workbook
from openpyxl.styles import Border, Side
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from reportgen.builder.criteria import CRITERIA
from reportgen.export import sheets
from reportgen.export.sheets import put
from reportgen.export.text import width
from reportgen.homework.classset import ClassSet, Student
from reportgen.homework.form import LEAVES, NODES, Line, typesetter
from reportgen.homework.lists import LINE_HEIGHT
from reportgen.options import Options
from reportgen.phrases import Phrases
from reportgen.report import layout
from reportgen.report.coverage import Coverage
from reportgen.report.document import Document
from reportgen.report.environment import render, style
from reportgen.table.dataset import Column, Dataset, NumberStyle, Numeric
from reportgen.working import pruning

_WORDS = replace(sheets.INPUT, number_format="@")
# In a cell with a number format, a spreadsheet takes 2/5 for a fraction and not for a date.
_FIGURE = replace(sheets.INPUT, number_format="0.0#####")
_BAND = replace(sheets.BEST, align="left")
_RULE = Side("thin", "D5DAE1")
_BOX = Border(left=_RULE, right=_RULE, bottom=_RULE)
_NODE_WIDTH = 20


def question(homework: ClassSet, student: Student, options: Options, phrases: Phrases) -> Document:
    problem, settings = student.problem, student.problem.settings
    body = render(
        "question.html.j2",
        phrases,
        options.templates,
        homework=homework,
        student=student,
        called=student.called(phrases),
        options=options,
        settings=settings,
        criterion=CRITERIA[settings.criterion],
        data=problem.data,
        validation=problem.validation,
        has_gaps=problem.data.has_gaps,
        coverage=Coverage("brief", [], False),
        m=typesetter(settings, options, phrases),
        layout=layout,
        pruning=pruning,
    )
    return Document(
        homework.title, phrases.lang, body, style(options.templates), {}, options.author
    )


def workbook(homework: ClassSet, student: Student, phrases: Phrases) -> bytes:
    """A blank form is a mere list of labels, so `solve` takes the first sheet for the table."""
    book, problem = sheets.new_workbook(), student.problem
    table = _table(book, phrases("homework.sheet.table"), problem.data)
    working = sheets.add_sheet(book, phrases("homework.sheet.working"))
    if problem.validation:
        _table(book, phrases("homework.sheet.validation"), problem.validation)
    put(working, 1, 1, homework.title, sheets.TITLE)
    for line in homework.form:
        _add(working, line, student, phrases, table)
    labels = [width(line.label) for line in homework.form if line.attribute is not None]
    working.column_dimensions["A"].width = min(max(44, max(labels) + 3), 60)
    for column in range(2, NODES + 2):
        working.column_dimensions[get_column_letter(column)].width = _NODE_WIDTH
    working.freeze_panes = "B1"
    working.page_setup.orientation = "landscape"
    return sheets.saved(book)


def _table(book: Workbook, title: str, data: Dataset) -> Worksheet:
    """Nothing but the table, so that `solve` can read it."""
    sheet, rows = sheets.add_sheet(book, title), range(len(data))
    every = [[column.name, *(_value(column, row) for row in rows)] for column in data.columns]
    if data.label_name is not None:
        labels = [str(label) for label in data.labels]
        counter = labels == [str(row + 1) for row in rows]
        every.insert(0, [data.label_name, *(range(1, len(data) + 1) if counter else labels)])
    for at, cells in enumerate(every, 1):
        for row, cell in enumerate(cells, 1):
            put(sheet, row, at, cell, sheets.HEADER if row == 1 else sheets.PLAIN)
    sheets.fit_columns(sheet)
    sheet.freeze_panes = "A2"
    return sheet


def _value(column: Column, row: int) -> sheets.Value:
    if isinstance(column, Numeric) and column.style == NumberStyle() and column.known[row]:
        return float(column.cells[row])
    return column.text(row)


def _add(
    sheet: Worksheet, line: Line, student: Student, phrases: Phrases, table: Worksheet
) -> None:
    """One line of the form, below the last, with whatever introduces it."""
    data, row = student.problem.data, sheet.max_row + 1

    def introduce(part: str, notes: list[str]) -> int:
        put(sheet, row + 1, 1, phrases(f"homework.sheet.{part}"), sheets.HEADING)
        for at, note in enumerate(notes, row + 2):
            put(sheet, at, 1, phrases(f"homework.sheet.{note}"), sheets.NOTE)
        return row + 2 + len(notes)

    def blanks(label: sheets.Style, blank: sheets.Style) -> None:
        put(sheet, row, 1, line.label, label)
        for column in range(2, NODES + 2):
            put(sheet, row, column, None, blank).border = _BOX

    match line.asks:
        case "id" | "name" | "code":
            row, text = row + (line.asks == "code"), getattr(student, line.asks)
            look = sheets.NOTE if line.asks == "code" else sheets.TEXT
            put(sheet, row, 1, phrases("list.pair", name=line.label, value=text), look)
            if not text:
                put(sheet, row, 2, None, _WORDS)
        case "path":
            row = introduce("decisions", ["columns", "paths", "figures"]) + 1
            for column in range(1, NODES + 2):
                root = phrases("homework.sheet.root") if column == 2 else None
                put(sheet, row - 1, column, root, sheets.HEADER)
            blanks(_BAND, _WORDS)
            put(sheet, row, 2, None, _BAND)
            sheet.row_dimensions[row].height = 4 * LINE_HEIGHT
        case "choice":
            blanks(replace(sheets.HEADER, align="left"), _WORDS)
            first = 1 + (data.label_name is not None)
            left, right = map(get_column_letter, (first, first + len(data.attributes) - 1))
            names = DataValidation(
                "list", formula1=f"{quote_sheetname(table.title)}!${left}$1:${right}$1"
            )
            names.add(f"B{row}:{get_column_letter(NODES + 1)}{row}")
            sheet.add_data_validation(names)
        case "leaves":
            pruned = student.problem.settings.prune != "none"
            row = introduce("leaves", ["pruned_leaves" if pruned else "each_leaf"])
            put(sheet, row, 1, line.label, replace(sheets.HEADER, align="left"))
            put(sheet, row, 2, data.target.name, sheets.HEADER)
            for at in range(row + 1, row + 1 + LEAVES):
                put(sheet, at, 1, None, replace(_WORDS, align="left"))
                put(sheet, at, 2, None, _WORDS if data.classes else _FIGURE).border = _BOX
        case "test":
            blanks(sheets.LABEL, _WORDS)
        case _:
            blanks(sheets.LABEL if line.asks == "branch" else _BAND, _FIGURE)
