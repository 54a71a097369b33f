"""The working as a workbook, in which every score is a live formula over the counts."""

from dataclasses import replace
from math import ceil

from openpyxl.worksheet.worksheet import Worksheet

from reportgen.export import sheets
from reportgen.export.worksheet import Page
from reportgen.phrases import Phrases
from reportgen.report.coverage import Coverage
from reportgen.table.dataset import Column, Numeric
from reportgen.working.case import Case

_MOST_SHEETS = 50  # past that, decisions share them
_MOST_CELLS = 100_000  # of data, unless --detail is all
_MOST_ROWS = 1_048_000  # what a sheet holds, less the notes


def write(case: Case, phrases: Phrases, stem: str) -> dict[str, bytes]:
    # The working is all that a workbook is for, so there is no brief one.
    coverage = Coverage.of(case)
    coverage = replace(coverage, detail="full") if coverage.brief else coverage
    workbook = sheets.new_workbook()
    _data(sheets.add_sheet(workbook, phrases("workbook.data")), case, coverage, phrases)
    worked, results = coverage.worked or [case.decisions.at(0)], {}
    together = ceil(len(worked) / _MOST_SHEETS)
    for start in range(0, len(worked), together):
        decisions = worked[start : start + together]
        first, last = decisions[0].number, decisions[-1].number
        key = "root" if not coverage.worked else "decision" if first == last else "decisions"
        title = phrases(f"workbook.{key}", number=first, first=first, last=last)
        page = Page(sheets.add_sheet(workbook, title), case, phrases)
        for decision in decisions:
            page.decision(decision, coverage.written_out(decision))
        sheets.fit_columns(page.sheet)
        results[page.sheet.title] = page.results
    return {f"{stem}.xlsx": sheets.saved(workbook, results)}


def _data(sheet: Worksheet, case: Case, coverage: Coverage, say: Phrases) -> None:
    data, columns = case.data, case.data.columns
    shown = min(len(data), _MOST_ROWS if coverage.detail == "all" else _MOST_CELLS // len(columns))
    notes = [say(note.key, **note.fields) for note in case.table.notes]
    notes = [*_scope(case, coverage, shown, say), *notes]
    sheets.put(
        sheet, 1, 1, case.options.title or say("title", target=data.target.name), sheets.TITLE
    )
    for row, note in enumerate(notes, 2):
        sheets.put(sheet, row, 1, note, sheets.NOTE)
    top = len(notes) + 3
    headings = [data.label_name or say("data.row"), *(column.name for column in columns)]
    values = [data.labels[:shown].tolist(), *(_values(column, shown) for column in columns)]
    for at, (heading, cells) in enumerate(zip(headings, values, strict=True), 1):
        sheets.put(sheet, top, at, heading, sheets.HEADER)
        for row, value in enumerate(cells, top + 1):
            sheets.put(sheet, row, at, value)
    sheet.print_title_rows = f"{top}:{top}"
    sheets.fit_columns(sheet)


def _scope(case: Case, coverage: Coverage, rows: int, say: Phrases) -> list[str]:
    """What the workbook holds, and what it leaves out."""
    learned, data = case.learned, case.data
    omissions = [
        say(f"workbook.{key}", shown=shown, every=every)
        for key, shown, every in (
            ("some_rows", rows, len(data)),
            ("some_decisions", len(coverage.worked), len(case.decisions)),
            ("leaders", 0, coverage.abridged),
        )
        if shown < every
    ]
    several = any(isinstance(column, Numeric) for column in data.attributes)
    remarks = {
        "guide": True,
        "editable": True,
        "best_only": several or learned.trace.settings.splits != "multiway",
        "unpruned": bool(learned.reviews or learned.links or learned.rules),
    }
    notes = [say(f"workbook.{key}") for key, applies in remarks.items() if applies] + omissions
    return notes + [say("workbook.detail")] * bool(omissions and coverage.detail != "all")


def _values(column: Column, rows: int) -> list[sheets.Value]:
    if isinstance(column, Numeric):
        pairs = zip(column.cells[:rows].tolist(), column.known[:rows], strict=True)
        return [number if known else "?" for number, known in pairs]
    return [column.text(row) for row in range(rows)]
