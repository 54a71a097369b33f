"""What a sentence says of the classes: counts such as "2 yes, 3 no", and a leaf's class."""

import re
from collections.abc import Iterator
from fractions import Fraction

from reportgen.formula.expression import Number
from reportgen.homework.checking.reading import wording
from reportgen.homework.checking.reading.statements import Counts
from reportgen.homework.checking.vocabulary import QUOTE, TARGET, Vocabulary, either

TALLIED = "\x00"  # stands for a list of counts in a line

_COUNT = r"(?<![A-Za-z0-9_./^])\d{1,15}(?:\.\d{1,15})?(?![\d/%]|\.\d)"
_SIZE = re.compile(rf"({_COUNT})\s*(?:{wording.ROWS.pattern})")
_BETWEEN = re.compile(r"[\s,、/;&和与]*(?:and )?")
_SENTENCE_END = re.compile(r"[;。]|\. ")


def number(text: str) -> Number:
    return Number(Fraction(text), text)


def size_in(text: str) -> Number | None:
    """The first number of rows that the words give."""
    found = _SIZE.search(text)
    return number(found[1]) if found else None


class Tallies:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.classes, self.data = vocabulary.classes, vocabulary.data
        label, count = self.classes.pattern, rf"(?P<count>{_COUNT})"
        some = rf"{QUOTE}(?P<label>{label}|{either(wording.POSITIVE + wording.NEGATIVE)}){QUOTE}"
        ends = rf"(?:(?![\d(])|(?=\d+[个条]?{label}))"  # 2是3否
        self._items = [
            re.compile(rf"{count}\s*(?:[个条]|in class |are |x |\* )?\s*{some}{ends}"),
            re.compile(rf"{some}\s*(?:类|的|样本)*\s*[:=有为]?\s*{count}\s*[个条]?"),
        ]
        self._leaf = re.compile(
            rf"(?:→|:|{TARGET}|{wording.GIVES_A_CLASS.pattern})"
            rf"(?:[\s:=,(为]|is|are|as|node|是(?=.)){{0,12}}?{QUOTE}({label}){QUOTE}"
            rf"(?=\s*(?:$|[,.;。()!→{TALLIED}]|类|leaf|so\b))(?!,\s*{label})"
        )
        # Only weights and missing values make counts with decimals.
        self._in_pieces = bool(self.data.weight) or self.data.has_gaps

    def leaves(self, text: str) -> list[tuple[re.Match[str], int]]:
        """Where the words give a leaf its class, and which."""
        return [(each, self.classes.get(each[1]) or 0) for each in self._leaf.finditer(text)]

    def counts(self, line: int, text: str) -> tuple[str, list[Counts]]:
        """The text with a mark in place of each list of counts, and the lists."""
        orders = ([*self._runs(pattern, text)] for pattern in self._items)
        found = []
        for run in reversed(max(orders, key=lambda runs: sum(map(len, runs)))):
            counts = ((self._label(each["label"]), number(each["count"])) for each in run)
            found.append(Counts(line, counts=tuple(counts)))
            text = text[: run[0].start()] + TALLIED + text[run[-1].end() :]
        return text, found[::-1]

    def size(self, text: str) -> Number | None:
        """The number of rows in the sentence with the counts. With weights it has two meanings."""
        before, *after = text.split(TALLIED)
        if len(after) != 1 or self.data.weight:
            return None
        return size_in(_SENTENCE_END.split(before)[-1] + _SENTENCE_END.split(after[0])[0])

    def _runs(self, pattern: re.Pattern[str], text: str) -> Iterator[list[re.Match[str]]]:
        runs: list[list[re.Match[str]]] = []
        for item in pattern.finditer(text):
            last = runs[-1] if runs else []
            joined = last and _BETWEEN.fullmatch(text, last[-1].end(), item.start())
            if joined and item["label"] not in (each["label"] for each in last):
                last.append(item)
            else:
                runs.append([item])
        for run in runs:
            if len(run) > 1 and (self._in_pieces or all(each["count"].isdigit() for each in run)):
                yield run

    def _label(self, word: str) -> int | None:
        """None for + and −, unless the classes are plainly a yes and a no."""
        if (label := self.classes.get(word)) is not None:
            return label
        yes = [
            at for at, each in enumerate(self.data.classes) if each.lower() in wording.AFFIRMATIVE
        ]
        if len(yes) != 1 or len(self.data.classes) != 2:
            return None
        return yes[0] if word.lower() in wording.POSITIVE else 1 - yes[0]
