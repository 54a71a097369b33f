"""A Markdown table among prose."""

import re

import numpy as np

from reportgen.errors import InputError
from reportgen.table import limits
from reportgen.table.cells import Words, clean
from reportgen.table.grid import Grid, find
from reportgen.table.layout import Expected, Layout, locate, ragged
from reportgen.table.rows import ends, grid_of, sample

_RULE = re.compile(r"(?m)^[ >]*+(?=.*\|)\|?(?: *+:?-++:? *+(?:\||$))++ *$")
_EMPHASIS = re.compile(r"(\*\*|\*|`)((?:(?!\1).)+)\1")


def has_markdown(text: str) -> bool:
    return bool(_RULE.search(text[:200_000]))


def read_markdown(text: str, source: str, sheet: str | None, expected: Expected) -> Grid:
    lines = text.split("\n")
    bars = [0, *(line.count("|") for line in lines)]  # in the line before each
    # A row of dashes further down a table is data: a rule has only the header above it.
    rules = [
        at
        for at, line in enumerate(lines)
        if bars[at] and _RULE.match(line) and bars[at - 1] != bars[at + 1]
    ]
    if not rules:
        raise InputError(f"The Markdown table in {source} has no header above its line of dashes.")
    if len(rules) > 1 and not sheet:
        raise InputError(
            f"{source} has {len(rules)} tables, at lines {', '.join(map(str, rules[:20]))}. "
            "Pick one by its number, as in --sheet 1."
        )
    numbers = [str(at + 1) for at in range(len(rules))]
    rule = rules[int(find("table", sheet, numbers)) - 1 if sheet and len(rules) > 1 else 0]
    headings, place = _cells(lines[rule - 1]), f"line {{}} of {source}"
    limits.hold(source, len(headings), limits.MOST_COLUMNS, "columns")
    rows = []
    for number, line in enumerate(lines[rule + 1 :], rule + 2):
        if "|" not in line:
            break
        rows.append(_cells(line))
        if len(rows[-1]) != len(headings):
            raise ragged(place, number, rows[-1], len(headings))
    layout = Layout(headings, rule + 2, rule + 1 + len(rows), len(headings), ())
    if not any(headings):  # as a table pasted from a word processor has it
        records = ends(list(enumerate(rows, layout.first)))
        layout = locate(sample(records), expected, source, place)
        rows = rows[layout.first - rule - 2 : layout.last - rule - 1]
    columns = [Words.of([row[at] for row in rows]) for at in range(layout.width)]
    return grid_of(
        columns, np.arange(layout.first, layout.last + 1), layout, source, lambda _: place
    )


def _cells(line: str) -> list[str]:
    inner = re.sub(r"(?<!\\)\|$", "", line.strip().removeprefix("> ").removeprefix("|"))
    cells = [clean(cell) for cell in re.split(r"(?<!\\)\|", inner)]
    cells = [found[2] if (found := _EMPHASIS.fullmatch(cell)) else cell for cell in cells]
    return [re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", cell) for cell in cells]
