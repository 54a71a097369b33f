"""Tells a file's format from its content, since names mislead, and reads it into a grid."""

import codecs
import re
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from reportgen.errors import InputError
from reportgen.options.table import TableOptions
from reportgen.phrases import Note
from reportgen.table.delimited import read_delimited
from reportgen.table.grid import Grid
from reportgen.table.layout import Expected
from reportgen.table.markdown import has_markdown, read_markdown
from reportgen.table.text import decode, name_of, read_bytes
from reportgen.table.weka import is_arff, read_arff

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_BINARY = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"PAR1", b"SQLite format")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f\ue000-\uf8ff]")
_MARKUP = re.compile(
    r"""(?i)\s*(<(\?xml|!doctype|html\b|table\b)|\{\\rtf|\\begin\{"""
    r"""|\[?\s*\{\s*"[^"]*"\s*:|\[\s*\[)"""
)


def is_file(source: Any) -> bool:
    return isinstance(source, str | PathLike)


def read_grid(source: Any, options: TableOptions, expected: Expected) -> Grid:
    if options.header and options.no_header:
        raise InputError("--header and --no-header contradict each other.")
    if expected.header is None and (options.header or options.no_header):
        expected = replace(expected, header=options.header)
    if is_file(source):
        grid = _read_file(Path(source), options, expected)
        if not options.header:
            grid.refuse_repeated_header()
    else:
        from reportgen.table.frame import read_frame

        grid = read_frame(source)
    if not len(grid):
        raise InputError(f"{grid.source} has no rows of data.")
    return grid


def _read_file(path: Path, options: TableOptions, expected: Expected) -> Grid:
    data, source = read_bytes(path), name_of(path)
    if data[:64].startswith(_WORKBOOKS):
        from reportgen.table.workbook import read_workbook

        return read_workbook(data[:], source, options.sheet, expected)
    not_a_table = InputError(
        f"{source} is not a table in a known format, or is cut short. Save it as CSV, xlsx, ods, "
        "ARFF or Markdown."
    )
    if data[:64].startswith(_BINARY):
        raise not_a_table
    text, encoding = decode(data, source, options.encoding)
    del data
    head = text[:4000].strip("\0")
    if _MARKUP.match(head) or len(_CONTROL.findall(head)) > 1 + len(head) // 25:
        raise not_a_table
    encoding = codecs.lookup(encoding).name
    if is_arff(text):
        grid = read_arff(text, source)
    elif has_markdown(text):
        grid = read_markdown(text, source, options.sheet, expected)
    else:
        reread = encoding == "utf-8" and path != Path("-") and path.is_file() and "\0" not in text
        grid = read_delimited(
            text, source, options.separator, expected, path.absolute() if reread else None
        )
    if options.encoding or encoding == "utf-8":
        return grid
    note = Note("reading.encoding", {"name": encoding.upper()})
    return replace(grid, notes=(note, *grid.notes))
