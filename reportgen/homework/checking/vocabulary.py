"""Finding the table's own words in a line: attributes, values, conditions, classes and counts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from reportgen.homework.checking.lines import signs
from reportgen.model.split import Condition
from reportgen.table import parse_number
from reportgen.table.dataset import Categorical, Dataset, Numeric

MASK = "[\ue001-\uf8ff]"  # each stands for one attribute or condition of a line
TARGET = "\ue000"
HAN = "\u3400-\u9fff"
_DATE = r"\d{4}(?:[-/]\d\d?[-/]\d\d?|年\d\d?月\d\d?日)(?: \d\d?:\d\d(?::\d\d(?:\.\d+)?)?)?"
_NUMBER = (
    r"-?[$¥€£]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e-?\d+)?(?: ?[kK](?![A-Za-z])|[万%M])?"
)
AMOUNT = f"(?:{_DATE}|{_NUMBER})"  # where a column is cut
QUOTE = "[\"'“”‘「」]?"
_IS = (
    rf"{QUOTE}\s*(?:属性)?(?:的?取?值)?(?:(?P<no>≠|is not|不是|不为|∉)|=|:|∈|is|in|为|是|取|-)?\s*"
)
_CUT = re.compile(rf"\s*([≤≥<>])\s*({AMOUNT})(?![\d/])")
_CUT_AT = re.compile(
    rf"(?: at | ?\((?=[^()]*\))(?:threshold|cut|t|阈值|划分点) ?[=:为]? ?)()({AMOUNT})(?![\d/])\)?"
)


@dataclass(frozen=True)
class Part:
    """An attribute, or the rows that a condition on it picks."""

    attribute: int
    codes: frozenset[int] = frozenset()
    threshold: float | None = None
    above: bool = False
    groups: tuple[tuple[int, ...], ...] = ()  # the whole test, where it is written a | b, c
    typed: str = field(default="", compare=False)

    @property
    def is_condition(self) -> bool:
        return bool(self.codes) or self.threshold is not None

    def names(self, edge: Condition) -> bool:
        """Whether it can mean this edge. Of a cut it gives only the side."""
        if edge.attribute != self.attribute:
            return False
        if self.threshold is not None:
            return self.above == (edge.op == ">")
        return bool(self.codes) and (self.codes <= {*edge.codes} or {*edge.codes} <= self.codes)


Mention = tuple[Part, ...]  # what some words may mean: "high" is a value of several attributes


def either(words: Iterable[str]) -> str:
    """A pattern for any of the words, the longest first, and not as part of a longer word."""

    def pattern(word: str) -> str:
        body = r"[ _]?".join(map(re.escape, re.split(r"[\s_]+", word)))
        body = re.sub(r"([≤≥<>])", r"\1\\s?", body)
        start = r"(?<![A-Za-z0-9])" * bool(re.match(r"[A-Za-z0-9]", word))
        end = r"(?![A-Za-z0-9]|\.\d)" * bool(re.search(r"[A-Za-z0-9]$", word))
        return start + (f"(?i:{body})" if len(word) > 1 else body) + end

    return f"(?:{'|'.join(map(pattern, sorted(set(words), key=len, reverse=True))) or '(?!)'})"


def key(word: str) -> str:
    return re.sub(r"[\s_]+", "", word)


class Lexicon:
    """Words and what they stand for. Case counts only where it tells two of them apart."""

    def __init__(self, words: Iterable[tuple[str, int]]) -> None:
        self.words = {spelled: each for word, each in words if (spelled := signs(word).strip())}
        self.pattern = either(self.words)
        self._exact = {key(word): each for word, each in self.words.items()}
        self._folded = {word.casefold(): each for word, each in reversed(self._exact.items())}

    def get(self, word: str) -> int | None:
        word = key(word.strip("\"'“”‘「」 "))
        return self._exact.get(word, self._folded.get(word.casefold()))

    def near(self, word: str, longer: int = 2) -> int | None:
        """The one entry that the word shortens or lengthens a little: Temp, Rainy, 房子."""
        word, least = key(word).casefold(), 1 if re.search(f"[{HAN}]", word) else 3
        found = {
            each
            for known, each in self._folded.items()
            if min(len(word), len(known)) >= least and not word[0].isdigit()
            if word in known or (word.startswith(known) and len(word) <= len(known) + longer)
        }
        return found.pop() if len(found) == 1 else None


class Vocabulary:
    def __init__(self, data: Dataset, aliases: Iterable[tuple[str, int]] = ()) -> None:
        self.data = data
        self.classes = Lexicon((label, at) for at, label in enumerate(data.classes))
        self.values = {
            at: Lexicon((value, code) for code, value in enumerate(column.values))
            for at, column in enumerate(data.attributes)
            if isinstance(column, Categorical)
        }
        self._words = [word for each in self.values.values() for word in each.words]
        self.has_dollars = any("$" in word for word in (*self._words, *self.classes.words))
        names = [(column.name, at) for at, column in enumerate(data.attributes)]
        target = [] if data.target.name in data.classes else [(data.target.name, -1)]
        self.attributes = Lexicon([*self._short_names(names), *aliases, *target, *names])
        # Before a bracket or a digit, a name such as H or Gain is a symbol.
        self._attribute = re.compile(rf"{self.attributes.pattern}(?<!\b[HEIGMN](?=[(_]))")

    def _short_names(self, names: list[tuple[str, int]]) -> list[tuple[str, int]]:
        """Temp for Temperature, Income for Taxable Income, and 李航's A1 for the first column."""
        short = [(f"A_{at + 1}", at) for _, at in names]
        for name, at in names:
            words = re.findall(r"[A-Za-z]{4,}", name)
            short += {(each.lower(), at) for each in words if len(words) > 1}
            short += [(name[:4].lower(), at)] * (name.lower().startswith(("temp", "wind")))
        uses = Counter(word for word, _ in set(short))
        taken = {word.casefold() for word in (*self._words, *self.classes.words)}
        taken |= {key(name).casefold() for name, _ in names}
        return [(w, at) for w, at in short if uses[w] == 1 and key(w).casefold() not in taken]

    def aliases_in(self, lines: Iterable[str]) -> Iterator[tuple[str, int]]:
        """What an answer's own A1, A2… stand for: "A1 = Wind", "let A1, A2 be Wind, Outlook"."""
        own = {key(column.name).casefold() for column in self.data.attributes}
        for line in (each for each in lines if not re.search(r"\d\.\d|[<>]", each)):
            words = re.findall(self.attributes.pattern, line)
            letters = [each for each in words if re.fullmatch(r"(?i)A[_ ]?\d+", each)]
            names = [self.attributes.get(each) for each in words if each not in letters]
            if len(letters) == len(names):
                for letter, at in zip(letters, names, strict=True):
                    if at is not None and at >= 0 and key(letter).casefold() not in own:
                        yield f"A_{key(letter)[1:]}", at

    def masked(self, text: str, masks: list[Part]) -> str:
        """The text with one character for each attribute or condition, which joins `masks`."""
        pieces, at = [], 0
        while found := self._attribute.search(text, at):
            attribute, end = self.attributes.get(found[0]), found.end()
            pieces.append(text[at : found.start()])
            is_article = found[0] == "A" and re.match(r" (?!is|has|and|or)[a-z]", text[end:])
            if attribute is None or (is_article and re.search(r"(^|\. )\W*$", pieces[-1])):
                pieces.append(found[0])
            elif attribute < 0:
                pieces.append(TARGET)
            else:
                part, end = self._condition(attribute, text, found.start(), end)
                masks.append(replace(part, typed=text[found.start() : end]))
                pieces.append(chr(0xE000 + len(masks)))
            at = end
        return "".join(pieces) + text[at:]

    def _condition(self, attribute: int, text: str, start: int, at: int) -> tuple[Part, int]:
        if attribute not in self.values:
            found = _CUT.match(text, at) or _CUT_AT.match(text, at)
            cut = found and self.cut(attribute, found[1] or "≤", found[2])
            return (cut, found.end()) if found and cut else (Part(attribute), at)
        found = self._conditions[attribute].match(text, at)
        if found and parse_number(found["values"]) is not None:
            # Gain_A = 0 and A: 1 yes give figures, not values.
            is_figure = text[:start].endswith("_") or not re.search("[=≠为]", found[0])
            found = None if is_figure else found
        if not found:
            return Part(attribute), at
        part = self._grouped(attribute, found["values"])
        if found["no"]:
            part = replace(
                part, codes=frozenset(self.values[attribute].words.values()) - part.codes
            )
        return part, found.end()

    @cached_property
    def _conditions(self) -> dict[int, re.Pattern[str]]:
        return {
            at: re.compile(rf"{_IS}(?P<values>{self._groups(at)})(?![/*])") for at in self.values
        }

    def _groups(self, attribute: int) -> str:
        value = rf"{QUOTE}{self.values[attribute].pattern}{QUOTE}"
        group = rf"(?:\{{\s*{value}(?:\s*[,、]\s*{value})*\s*\}}|{value})"
        return rf"{group}(?:\s*(?:\||vs\.?)\s*{group})*"

    def _grouped(self, attribute: int, text: str) -> Part:
        lexicon = self.values[attribute]
        codes: list[set[int]] = [set()]
        for word in re.findall(rf"{lexicon.pattern}|\||\bvs\b", text):
            if (code := lexicon.get(word)) is None:
                codes.append(set())
            else:
                codes[-1].add(code)
        groups = tuple(tuple(sorted(each)) for each in codes if each) or ((),)
        apart = len({code for each in groups for code in each}) == sum(map(len, groups))
        return Part(attribute, frozenset(groups[0]), groups=groups * (apart and len(groups) > 1))

    def cut(self, attribute: int, sign: str, amount: str) -> Part | None:
        column, number = self.data.attributes[attribute], parse_number(amount)
        if number is None or not isinstance(column, Numeric):
            return None
        if amount[-1].isdigit() and abs(number) < np.nanmin(np.abs(column.cells)):
            number *= 10**column.style.exponent  # 97.5 among 60k and 220k
        if sign in "<≥" and number in column.cells:
            lower = column.cells[column.cells < number]
            number = float(lower.max()) if len(lower) else number - 1
        return Part(attribute, threshold=number, above=sign in ">≥")

    def mentions(
        self, text: str, masks: list[Part], loosely: bool = False
    ) -> tuple[list[Mention], str]:
        """The attributes and conditions in masked words, values alone too; and the other words.

        `loosely` is for a label or a symbol's arguments, where any word is likely to be one.
        """
        found: list[Mention] = []

        def note(match: re.Match[str]) -> str:
            if re.fullmatch(MASK, match[0]):
                found.append((masks[ord(match[0]) - 0xE001],))
            elif mention := self._alone(match[0]):
                found.append(mention)
            return " "

        if whole := self._alone(text.strip()):
            return [whole], ""
        rest = self._mention.sub(note, text)
        for word in re.findall(rf"[A-Za-z]{{3,}}|[{HAN}]+", rest) if loosely else ():
            if mention := self._near(word):
                found.append(mention)
                rest = rest.replace(word, " ")
        return found, rest

    def _alone(self, text: str) -> Mention:
        """What a value, a group of values or a side of a cut means with no attribute before it."""
        found = [
            self._grouped(at, text) for at, each in self._wholes.items() if each.fullmatch(text)
        ]
        if not found and (cut := _CUT.fullmatch(text)):
            cuts = (self.cut(at, cut[1], cut[2]) for at in range(len(self.data.attributes)))
            found = list(filter(None, cuts))
        return tuple(found)

    def _near(self, word: str) -> Mention:
        codes = {at: each.near(word) for at, each in self.values.items()}
        values = tuple(Part(at, frozenset([c])) for at, c in codes.items() if c is not None)
        attribute = self.attributes.near(word, longer=len(word))  # Patrons for Pat
        return values or ((Part(attribute),) if attribute is not None and attribute >= 0 else ())

    @cached_property
    def _wholes(self) -> dict[int, re.Pattern[str]]:
        return {at: re.compile(self._groups(at)) for at in self.values}

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        """One character or a number is a value only where it stands apart: not 中 in 其中.

        In a sentence, a word that is a class as well is the class.
        """
        words = {word for word in self._words if self.classes.get(word) is None}
        clear = {word for word in words if len(word) > 1 and parse_number(word) is None}
        short = {word for word in words if word.isalpha()} - clear
        apart = rf"(?<![^\W_当于为对的在\ue001-\uf8ff]){either(short)}(?![^\W_的时分节结子组:])"
        group = r"\{[^{}]*[,、][^{}]*\}"
        listed = rf"(?:{group}|{either(self._words)})"
        return re.compile(
            rf"{MASK}|{listed}(?: \| {listed})+|(?<!_){group}|{either(clear)}|{apart}"
            rf"|[≤≥<>]\s*{AMOUNT}"
        )
