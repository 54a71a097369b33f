"""Reading tables of counts, of cuts and of scores, with bars, tabs or spaces between the cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from reportgen.homework.checking.lines import Line
from reportgen.homework.checking.reading import chains, wording
from reportgen.homework.checking.reading.names import Name, Words
from reportgen.homework.checking.reading.statements import (
    FIGURE,
    Counts,
    Cue,
    Equation,
    Statement,
    Unread,
)
from reportgen.homework.checking.reading.tallies import number
from reportgen.homework.checking.vocabulary import AMOUNT, Vocabulary

_RULE = re.compile(r"[\s|+:=-]+")
_COUNT = re.compile(r"\d{1,15}(?:\.\d{1,15})?")
_COUNTS = re.compile(rf"[(\[]?{_COUNT.pattern}[+-]?(?:\s*[:,]\s*{_COUNT.pattern}[+-]?)+[)\]]?")
_TOTAL = re.compile("(?i:total|sum|rows|count|size|samples|all)|n|合计|总[数计和]|样本数?|小计")
_PREDICTED = re.compile("(?i:actual|predicted)|实际|真实|预测")
_NO_HEAD = re.compile(r"[=≈]\s*[-(]?\.?\d|[│├└]")
_WITH_ITS_CUT = re.compile(r"(.*\d)\s+\(([^()]*)\)")  # 0.143 (≤ 2)

_Row = tuple[int, list[str]]  # its line and its cells


def grid_at(
    lines: Sequence[Line], start: int, vocabulary: Vocabulary
) -> tuple[list[Statement], int] | None:
    """The statements of a table that starts at this line, and the line after it."""
    head, end = lines[start].text, start + 1
    # Single spaces divide cells only under a head that lists the classes.
    labels = sum(vocabulary.classes.get(each) is not None for each in head.split())
    spaced = len(_cells(head)) < 2 and labels > 1
    cells_of = str.split if spaced else _cells
    if len(cells_of(head)) < 2 or _NO_HEAD.search(head):
        return None
    rows: list[_Row] = []
    while end < len(lines) and lines[end].typed.strip():
        text = lines[end].text
        if text and not _RULE.fullmatch(text):
            cells = cells_of(text)
            is_equation = re.search(":.*[=≈]", text) and "|" not in text
            is_uncounted = spaced and ("=" in cells or not _COUNT.fullmatch(cells[-1]))
            if len(cells) < 2 or is_equation or is_uncounted:
                break
            rows.append((lines[end].number, cells))
        end += 1
    grid = _Grid(Words(vocabulary, []), cells_of(head))
    return (list(grid.read(lines[start].number, rows)), end) if rows else None


def _cells(text: str) -> list[str]:
    text = text.strip()
    if text.startswith("|") and text.endswith("|"):
        bars = chains.outside_brackets(re.compile(r"\|"), text)
        return [text[one.end() : other.start()].strip() for one, other in pairwise(bars)]
    return re.split(r"\s{2,}|\t", text)


@dataclass(frozen=True)
class _Grid:
    words: Words
    heads: list[str]

    def read(self, line: int, rows: list[_Row]) -> Iterator[Statement]:
        vocabulary, corner = self.words.vocabulary, self.name(self.heads[0])
        attributes = sum(vocabulary.attributes.get(each) is not None for each in self.heads)
        if attributes > 1 and not any(self.name(cells[0]).quantity for _, cells in rows):
            return  # rows of the table itself
        yield Cue(line, Name(attribute=corner.attribute, mentions=corner.mentions), True)
        across = [self.subject(each, corner) for each in self.heads]
        has_classes = sum(self.label(each) is not None for each in self.heads) > 1
        is_turned = any(each.is_placed for each in across[1:]) and not has_classes
        if _PREDICTED.search(self.heads[0]):
            yield from (Unread(at) for at, _ in rows)
        elif is_turned and not any(each.quantity for each in across[1:]):
            for at, (head, *cells) in rows:
                for subject, cell in zip(reversed(across), reversed(cells), strict=False):
                    yield from self.row(at, subject, [head], [cell])
        else:
            yield from self.rows(rows, corner)

    def rows(self, rows: list[_Row], corner: Name) -> Iterator[Statement]:
        subject = corner
        for line, cells in rows:
            heads = ["", *self.heads] if self.label(self.heads[0]) is not None else self.heads
            # An attribute may stand in the first column, and its values in the second.
            is_paired = len(heads) > 2 and not self.is_read(heads[1])
            width = 2 if is_paired and self.subject(cells[1], corner).mentions else 1
            under = Name(attribute=subject.attribute) if width > 1 else corner
            subject = self.subject(" ".join(cells[:width]), under)
            yield from self.row(line, subject, heads[width:], cells[width:])

    def name(self, text: str) -> Name:
        return self.words.name(self.words.masked(text))

    def label(self, head: str) -> int | None:
        return self.words.vocabulary.classes.get(re.sub("^#|^.*=|(?<=.)[数类]$", "", head))

    def is_read(self, head: str) -> bool:
        is_count = self.label(head) is not None or _TOTAL.fullmatch(head)
        return bool(is_count or self.name(head).quantity)

    def subject(self, text: str, corner: Name) -> Name:
        """What a row is about, given the table's corner."""
        is_numeric = corner.attribute not in (None, *self.words.vocabulary.values)
        of_cuts = is_numeric or wording.CUT.search(self.heads[0]) or self.heads[0] in ("t", "Split")
        name = self.name(f"≤ {text}" if of_cuts and re.fullmatch(AMOUNT, text) else text)
        if _TOTAL.fullmatch(text) and not name.mentions:
            return Name(whole=True, text=text)
        is_its_own = name.attribute is not None or not (name.is_placed or name.quantity)
        return replace(
            name, attribute=name.attribute if is_its_own else corner.attribute, text=text
        )

    def row(
        self, line: int, subject: Name, heads: list[str], cells: list[str]
    ) -> Iterator[Statement]:
        figures = [each for each in cells if re.match(r"[-(\[]?\.?\d", each)]
        if len(cells) != len(heads):  # an empty cell leaves no trace between spaces
            heads, cells = [each for each in heads if self.is_read(each)], figures
        if not (subject.is_placed or subject.quantity) or not heads:
            if any(map(FIGURE.search, figures)) or (figures and any(map(self.is_read, heads))):
                yield Unread(line)
            return
        lists = [cell for cell in cells if _COUNTS.fullmatch(cell)]
        for index, cell in enumerate(lists, 1):
            name = replace(subject, index=index, of_test=True) if len(lists) > 1 else subject
            yield Counts(line, name, tuple((None, number(each)) for each in _COUNT.findall(cell)))
        counts, size, rest = [], None, []
        for head, cell in zip(heads, cells, strict=False):
            if _COUNT.fullmatch(cell) and self.label(head) is not None:
                counts.append((self.label(head), number(cell)))
            elif _COUNT.fullmatch(cell) and _TOTAL.fullmatch(head):
                size = number(cell)
            elif cell not in lists and re.search(r"\d", cell):
                rest.append((head, cell))
        if counts or size:
            yield Counts(line, subject, tuple(counts), size)
        for head, cell in rest:
            yield from self.figure(line, subject, head, cell)

    def figure(self, line: int, subject: Name, head: str, cell: str) -> Iterator[Statement]:
        column = self.name(head)
        mentions = (*column.mentions, *subject.mentions)
        if cut := _WITH_ITS_CUT.fullmatch(cell):
            cell, mentions = cut[1], (*mentions, *self.name(cut[2]).mentions)
        pieces, signs = chains.pieces_of(self.words.masked(cell))
        sides, lost = chains.sides_of(line, pieces, self.words)
        name = column if column.quantity else subject
        if lost or (not name.quantity and FIGURE.search(cell)):
            yield Unread(line)
        elif name.quantity:
            name = replace(name, attribute=subject.attribute, mentions=mentions)
            name = replace(name, of_test=bool(column.index), whole=subject.whole)
            yield Equation(line, name, tuple(sides), "≈" in signs, shown=f"{subject.text}: {head}")
