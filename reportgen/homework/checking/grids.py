"""Reading tables: of counts, of cuts, of scores; with bars, tabs or spaces between the cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reportgen.homework.checking import chains
from reportgen.homework.checking.lines import Line
from reportgen.homework.checking.names import Name, Words
from reportgen.homework.checking.prose import Prose, number
from reportgen.homework.checking.statements import Counts, Cue, Equation, Statement, Unread
from reportgen.homework.checking.vocabulary import AMOUNT

_RULE = re.compile(r"[\s|+:=-]*[-=]{1,}[\s|+:=-]*")
_COUNT = re.compile(r"\d+(?:\.\d+)?")
_COUNTS = re.compile(r"[(\[]?\d+(?:\.\d+)?[+-]?(?:\s*[:,]\s*\d+(?:\.\d+)?[+-]?)+[)\]]?")
_TOTAL = re.compile(r"(?i:total|sum|n|rows|count|size|samples|all)|合计|总[数计和]|样本数?|小计")
_PREDICTED = re.compile(r"(?i:actual|predicted)|实际|真实|预测")
_CUT = re.compile(r"(?i:cut|threshold|split|point|^t$)|[切划]分点|分[割裂]点|阈值")


def grid_at(lines: Sequence[Line], start: int, prose: Prose) -> tuple[list[Statement], int] | None:
    """The statements of a table that starts at this line, and the line after it."""
    heads, rows, end = _cells(lines[start].text), [], start + 1
    spaced = (
        len(heads) < 2
        and sum(
            prose.vocabulary.classes.get(each) is not None for each in lines[start].text.split()
        )
        > 1
    )
    heads = lines[start].text.split() if spaced else heads
    if len(heads) < 2 or any(re.search(r"[=≈]\s*-?\d|[│├└]", each) for each in heads):
        return None
    while end < len(lines) and lines[end].typed.strip():
        text = lines[end].text
        cells = text.split() if spaced else _cells(text)
        if text and not _RULE.fullmatch(text):
            if (
                len(cells) < 2
                or (spaced and ("=" in cells or not _COUNT.fullmatch(cells[-1])))
                or (re.search(r":.*[=≈]", text) and "|" not in text)
            ):
                break
            rows.append((lines[end], cells))
        end += 1
    if not rows:
        return None
    grid = _Grid(prose, Words(prose.vocabulary, []), heads)
    return list(grid.read(lines[start].number, rows)), end


def _cells(text: str) -> list[str]:
    text = text.strip()
    if text.startswith("|") and text.endswith("|"):
        bars = chains.outside_brackets(re.compile(r"\|"), text)
        return [
            text[one.end() : other.start()].strip()
            for one, other in zip(bars, bars[1:], strict=False)
        ]
    return re.split(r"\s*\t\s*|\s{2,}", text)


@dataclass(frozen=True)
class _Grid:
    prose: Prose
    words: Words
    heads: list[str]

    def read(self, line: int, rows: list[tuple[Line, list[str]]]) -> Iterator[Statement]:
        vocabulary = self.prose.vocabulary
        named = [vocabulary.attributes.get(each) for each in self.heads]
        columns = [self.name(each) for each in self.heads]
        if sum(each is not None for each in named) > 1 and not any(
            self.name(cells[0]).quantity for _, cells in rows
        ):
            return  # rows of the table itself
        corner = columns[0]
        yield Cue(line, Name(attribute=corner.attribute, mentions=corner.mentions), True)
        labels = [vocabulary.classes.get(cells[0]) for _, cells in rows]
        across = [self.subject(each, corner) for each in self.heads[1:]]
        classes_across = sum(self.label(each) is not None for each in self.heads) > 1
        turned = (
            not classes_across
            and any(each.mentions or each.attribute is not None for each in across)
            and not any(each.quantity for each in columns[1:])
        )
        if _PREDICTED.search(self.heads[0]):
            yield from (Unread(row.number) for row, _ in rows)
        elif turned:
            for (row, cells), label in zip(rows, labels, strict=True):
                head = cells[0] if label is None else vocabulary.data.classes[label]
                for subject, cell in zip(reversed(across), reversed(cells[1:]), strict=False):
                    yield from self.row(row, subject, [head], [cell])
        else:
            subject = corner
            for row, cells in rows:
                heads = (
                    self.heads
                    if len(cells) <= len(self.heads) or not classes_across
                    else ["", *self.heads]
                )
                width = (
                    2
                    if len(heads) > 2
                    and not self.is_read(heads[1])
                    and self.subject(cells[1], corner).mentions
                    and not _COUNT.fullmatch(cells[1])
                    else 1
                )
                kept = Name(attribute=subject.attribute) if width > 1 else corner
                subject = self.subject(" ".join(cells[:width]), kept)
                yield from self.row(row, subject, heads[width:], cells[width:])

    def name(self, text: str) -> Name:
        return self.words.name(self.prose.vocabulary.masked(text, self.words.masks))

    def label(self, head: str) -> int | None:
        return self.prose.vocabulary.classes.get(re.sub(r"^#|^.*=|(?<=.)[数类]$", "", head))

    def is_read(self, head: str) -> bool:
        return self.label(head) is not None or bool(
            _TOTAL.fullmatch(head) or self.name(head).quantity
        )

    def subject(self, text: str, corner: Name) -> Name:
        """What a row is about, given the table's corner."""
        of_cuts = _CUT.search(self.heads[0]) or (
            corner.attribute is not None and corner.attribute not in self.prose.vocabulary.values
        )
        name = self.name(f"≤ {text}" if of_cuts and re.fullmatch(AMOUNT, text) else text)
        if _TOTAL.fullmatch(text) and not name.mentions:
            return Name(whole=True, text=text)
        is_own = name.attribute is not None or not (name.mentions or name.index or name.quantity)
        attribute = name.attribute if is_own else corner.attribute
        return replace(name, attribute=attribute, text=text)

    def row(
        self, row: Line, subject: Name, heads: list[str], cells: list[str]
    ) -> Iterator[Statement]:
        if len(cells) != len(heads):  # empty cells leave no trace between spaces
            heads = [each for each in heads if self.is_read(each)]
            cells = [each for each in cells if re.match(r"[-(]?\d", each)]
        placed = (
            subject.mentions or subject.attribute is not None or subject.whole or subject.quantity
        )
        if not placed or not heads:
            if (
                any(re.search(r"\d", each) for each in cells) and any(map(self.is_read, heads))
            ) or chains.FIGURE.search(row.text):
                yield Unread(row.number)
            return
        pairs = list(zip(heads, cells, strict=False))
        counts = [
            (self.label(head), number(cell))
            for head, cell in pairs
            if self.label(head) is not None and _COUNT.fullmatch(cell)
        ]
        sizes = [
            number(cell)
            for head, cell in pairs
            if _TOTAL.fullmatch(head)
            and cell.isdigit() | (head != "N")
            and _COUNT.fullmatch(cell)
            and (head != "N" or counts)
        ]
        if counts or sizes:
            yield Counts(row.number, subject, tuple(counts), sizes[0] if sizes else None)
        lists = [cell for _, cell in pairs if _COUNTS.fullmatch(cell)]
        for index, cell in enumerate(lists, 1):
            name = replace(subject, index=index, of_test=True) if len(lists) > 1 else subject
            yield Counts(
                row.number, name, tuple((None, number(each)) for each in _COUNT.findall(cell))
            )
        for head, cell in pairs:
            if (
                self.label(head) is None
                and cell not in lists
                and re.search(r"\d", cell)
                and not (sizes and _TOTAL.fullmatch(head))
            ):
                yield from self.figure(row.number, subject, head, cell)

    def figure(self, line: int, subject: Name, head: str, cell: str) -> Iterator[Statement]:
        column = self.name(head)
        if not column.quantity and not subject.quantity:
            if chains.FIGURE.search(cell):
                yield Unread(line)
            return
        mentions = (*column.mentions, *subject.mentions)
        if cut := re.fullmatch(r"(.*\d)\s+\(([^()]*)\)", cell):  # 0.143 (≤ 2)
            cell, mentions = cut[1], (*mentions, *self.name(cut[2]).mentions)
        name = replace(
            column if column.quantity else subject,
            attribute=subject.attribute,
            mentions=mentions,
            of_test=bool(column.index),
            whole=subject.whole,
        )
        pieces, signs = chains.pieces_of(self.prose.vocabulary.masked(cell, self.words.masks))
        sides, lost = chains.sides_of(line, pieces, self.words)
        if lost:
            yield Unread(line)
        if any(not self.words.symbol(side.text, 0) for side in sides):
            yield Equation(line, name, tuple(sides), "≈" in signs, shown=f"{subject.text}: {head}")
