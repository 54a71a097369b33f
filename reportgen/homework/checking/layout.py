"""An answer → its statements: the lines that only mean something together, then the rest."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.errors import InputError
from reportgen.formula.parse import FormulaTooLargeError
from reportgen.homework.checking import chains
from reportgen.homework.checking.grids import grid_at
from reportgen.homework.checking.lines import Line
from reportgen.homework.checking.names import Name, Words
from reportgen.homework.checking.prose import Prose, size_in
from reportgen.homework.checking.statements import Counts, Equation, Path, Statement, Unread
from reportgen.homework.checking.vocabulary import Mention, Part, Vocabulary

_TWIGS = re.compile(r"(?:[\s│├└─┣┗━┃|`\\]|[-+*](?=[-\s]))*(?:>\s(?=\D))?")
_CONTINUES = re.compile(r"\s*&?\s*[=≈]")
_UNFINISHED = re.compile(r"[=≈].*[-+*/(]$|[=≈]$")


def statements_of(lines: Sequence[Line], vocabulary: Vocabulary) -> list[Statement]:
    prose, at = Prose(vocabulary), 0
    found: list[Statement] = []
    while at < len(lines):
        line, end = lines[at], at + 1
        try:
            if block := line.text and (grid_at(lines, at, prose) or _outline_at(lines, at, prose)):
                said, end = block
                found += said
            elif _CONTINUES.match(line.text) and found:
                found[-1:] = _continued(found[-1], line, vocabulary)
            elif line.text:
                while end < min(len(lines), at + 20) and _wraps(line.text, lines[end].text):
                    line, end = replace(line, text=f"{line.text} {lines[end].text}"), end + 1
                found += prose.read(line)
        except FormulaTooLargeError as error:
            raise InputError(f"Line {line.number} of the answer: {error}") from None
        at = end
    return found


def _wraps(text: str, below: str) -> bool:
    """Whether a formula goes on in the next line."""
    adds = re.search("[=≈]", text) and re.match(r"\s+[+-]\s*[\d(][^:]*$", below)
    return bool(adds or (below and _UNFINISHED.search(text) and re.match(r"\s*[-\d(]", below)))


def _continued(last: Statement, line: Line, vocabulary: Vocabulary) -> Iterator[Statement]:
    """A line that starts with an equals sign adds its sides to the equation above."""
    masks: list[Part] = []
    pieces, signs = chains.pieces_of(vocabulary.masked(line.text, masks))
    sides, lost = chains.sides_of(line.number, pieces[1:], Words(vocabulary, masks))
    if lost:
        yield Unread(line.number)
    if not isinstance(last, Equation):
        yield last
        last = Equation(line.number, last.name, tentative=not last.name.quantity, shown="")
    yield replace(
        last,
        sides=(*last.sides, *sides),
        about=last.about or "≈" in signs,
        tentative=last.tentative and not last.name.quantity,
    )


def _outline_at(
    lines: Sequence[Line], start: int, prose: Prose
) -> tuple[list[Statement], int] | None:
    """The paths of a tree that is drawn in text from this line on, and the line after it."""
    paths: list[Statement] = []
    above: list[tuple[int, Name]] = []  # the lines that the next may hang from, by indentation
    at, depths = start, set()
    while at < len(lines) and lines[at].text:
        twigs = _TWIGS.match(lines[at].text)
        assert twigs
        if text := lines[at].text[twigs.end() :]:
            while above and above[-1][0] >= twigs.end():
                above.pop()
            path = _twig(lines[at].number, text, above[-1][1] if above else Name(), prose)
            if not path:
                break
            paths.append(path)
            above.append((twigs.end(), path.name))
            depths.add(twigs.end())
        at += 1
    ends = sum(isinstance(each, Path) and each.label is not None for each in paths)
    drawn = any(re.search("[├└┣┗]", line.text) for line in lines[start:at])
    return (paths, at) if len(depths) > 1 and (ends > 1 or drawn) else None


def _twig(line: int, text: str, parent: Name, prose: Prose) -> Path | None:
    """A line of a drawn tree: a condition, then an attribute or a class, or only one of those."""
    vocabulary, masks = prose.vocabulary, list[Part]()
    text, counts = prose.counts(line, vocabulary.masked(text, masks))
    size = size_in(text)
    text = re.sub(r"^\[\d+\]|\([^()]*\)$|(?<=→) ?\[\d+\]", "", text.strip()).strip(" ?[]")
    if re.search("[=≈]", text) and not prose.leaf(text):
        return None
    head, _, tail = (
        each.strip(" ?[]") for each in re.sub(":|─+|-{2,}", "→", text, count=1).partition("→")
    )
    found, rest = vocabulary.mentions(head, masks)
    conditions: list[Mention] = [
        tuple(part for part in each if part.attribute == parent.attribute) or each
        for each in found
        if each[0].is_condition
    ]
    if not conditions:
        tail = tail or head
    label = vocabulary.classes.get(tail.strip("→> "))
    label = prose.leaf(f":{tail}") if label is None else label
    tests = [
        each[0].attribute
        for each in vocabulary.mentions(tail, masks)[0]
        if not each[0].is_condition
    ]
    if (
        len(conditions) > 1
        or len(rest.strip()) > 8
        or not (conditions or tests or label is not None)
    ):
        return None
    name = Name(attribute=tests[0] if tests else None, mentions=(*parent.mentions, *conditions))
    tally = replace(counts[0], size=size) if counts else size and Counts(line, size=size)
    return Path(line, name, None if tests else label, tally)
