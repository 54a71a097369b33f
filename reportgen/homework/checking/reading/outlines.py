"""Reading a tree that is drawn in text, with twigs or only with indentation."""

import re
from collections.abc import Sequence
from dataclasses import replace

from reportgen.homework.checking.lines import Line
from reportgen.homework.checking.reading.names import Name, Words
from reportgen.homework.checking.reading.statements import Counts, Path, Statement, Unread
from reportgen.homework.checking.reading.tallies import Tallies, size_in
from reportgen.homework.checking.vocabulary import Vocabulary

_TWIGS = re.compile(r"^(?:[\s│├└─┣┗━┃|`\\]|[-+*](?=[-\s]))*(?:>\s(?=\D))?")
_DRAWN = re.compile("[├└┣┗]")
_ASIDES = re.compile(r"^\[\d+\]|\([^()]*\)$|(?<=→) ?\[\d+\]")
_ARROW = re.compile("[:→]|─+|-{2,}")
_MOST_OTHER_CHARACTERS = 8
_FARTHEST_LEAVES = 12  # lines; a tree shows itself by then


def outline_at(
    lines: Sequence[Line], start: int, vocabulary: Vocabulary, tallies: Tallies
) -> tuple[list[Statement], int] | None:
    """The paths of a tree that starts at this line, and the line after it."""
    found: list[Statement] = []
    above: list[tuple[int, Path | None]] = []  # the lines that the next may hang from
    numbered = re.match(r"\s*\[([1-9]\d{0,5})\]", lines[start].text)
    top = int(numbered[1]) if numbered else 1
    at, depths, leaves, is_tree = start, set[int](), 0, False
    while at < len(lines) and lines[at].text and (is_tree or at - start < _FARTHEST_LEAVES):
        line = lines[at]
        if text := _TWIGS.sub("", line.text):
            depth = len(line.text) - len(text)
            above = [each for each in above if each[0] < depth]
            parent = above[-1][1] if above else Path(line.number)
            path = parent and _twig(line.number, text, parent.name, Words(vocabulary, []), tallies)
            if not path and not _DRAWN.search(line.text):
                break
            found.append(replace(path, top=top) if path else Unread(line.number))
            above.append((depth, path))
            depths.add(depth)
            leaves += bool(path and path.label is not None)
            is_tree |= len(depths) > 1 and bool(leaves > 1 or _DRAWN.search(line.text))
        at += 1
    return (found, at) if is_tree else None


def _twig(line: int, text: str, parent: Name, words: Words, tallies: Tallies) -> Path | None:
    """One line: a condition, then an attribute or a class; or only one of those."""
    text, counts = tallies.counts(line, words.masked(text))
    size = size_in(text)
    text = _ASIDES.sub("", text.strip())
    if re.search("[=≈]", text) and not tallies.leaves(text):
        return None
    head, _, tail = (each.strip(" ?[]→>") for each in _ARROW.sub("→", text, 1).partition("→"))
    found, rest = words.mentions(head)
    conditions = [
        tuple(part for part in each if part.attribute == parent.attribute) or each
        for each in found
        if each[0].is_condition
    ]
    tail = tail if conditions else tail or head
    labels = [label for _, label in tallies.leaves(f":{tail}")]
    tests = [each[0].attribute for each in words.mentions(tail)[0] if not each[0].is_condition]
    is_prose = len(conditions) > 1 or len(rest.strip()) > _MOST_OTHER_CHARACTERS
    if is_prose or not (conditions or tests or labels):
        return None
    name = Name(attribute=tests[0] if tests else None, mentions=(*parent.mentions, *conditions))
    rows = replace(counts[0] if counts else Counts(line), size=size) if counts or size else None
    return Path(line, name, labels[-1] if labels and not tests else None, rows)
