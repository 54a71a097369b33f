"""Saves rows in the ways that people do, and lists what the reader made of them."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl

from reportgen.phrases import Phrases
from reportgen.table.dataset import Categorical

HEADER = ["outlook", "temp", "windy", "play"]
ROWS = [
    ["sunny", 29.5, "calm", "no"],
    ["sunny", 26.5, "light wind", "no"],
    ["overcast", 28, "calm", "yes"],
    ["rain", 21, "calm", "yes"],
    ["rain", 18.5, "light wind", "no"],
    ["overcast", 17.5, "light wind", "yes"],
    ["sunny", 22, "calm", "no"],
    ["rain", 24, "calm", "yes"],
]
TABLE = [HEADER, *ROWS]
COLUMNS = {name: [row[at] for row in ROWS] for at, name in enumerate(HEADER)}
_PHRASES = [Phrases("en"), Phrases("zh")]


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def text(rows, separator=",", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return file.getvalue()


def column(cells, name="x"):
    """A file with these cells in its second column."""
    rows = [["pq"[at // 2 % 2], cell, "uv"[at % 2]] for at, cell in enumerate(cells)]
    return text([["other", name, "y"], *rows])


def xlsx(*sheets, merged=(), hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows, spans=None):
    """`spans` gives the attributes of some cells, by row and column."""

    def cell(value, place):
        if value is None:
            return "<table:covered-table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return (
            f"<table:table-cell office:value-type={kind} {(spans or {}).get(place, '')}>"
            f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
        )

    body = "".join(
        f"<table:table-row>{''.join(cell(v, (r, c)) for c, v in enumerate(row))}</table:table-row>"
        for r, row in enumerate(rows)
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def cells(column):
    """Strings for categories, floats for numbers, and None for a missing cell."""
    if isinstance(column, Categorical):
        return [column.values[code] if code >= 0 else None for code in column.cells]
    return [None if cell != cell else cell for cell in column.cells.tolist()]


def columns(data):
    return {each.name: cells(each) for each in (*data.attributes, data.target)}


def noted(table):
    """The notes' keys, once each is seen to fill in, in both languages."""
    assert all(say(note.key, **note.fields) for note in table.notes for say in _PHRASES)
    return [note.key.removeprefix("reading.") for note in table.notes]
