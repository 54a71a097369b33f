"""What the words in a cell name: a node, an attribute, a test or a class."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product

import numpy as np

from reportgen.formula.parse import FormulaError, parse
from reportgen.homework.checking.lines import signs
from reportgen.homework.checking.vocabulary import AMOUNT, Part, Vocabulary
from reportgen.model.sample import Sample
from reportgen.model.split import Condition, Split, value_count
from reportgen.model.tree import Node
from reportgen.table import parse_number
from reportgen.table.dataset import Bools, Dataset

_ROOT = re.compile(r"\W*(?:(?:the )?root(?: node)?|all(?: rows)?|根|根[节结]点|全部)?\W*", re.I)
_MOST_READINGS = 256  # of a path whose values belong to several attributes

Path = Sequence[Part]


@dataclass(frozen=True, eq=False)
class Words:
    data: Dataset

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.data)

    def paths(self, text: str) -> list[Path]:
        """Each list of conditions that the text may mean."""
        text, name = signs(text), self._vocabulary.attributes.pattern
        for sign, turned in ("<>", "≤≥"):  # 80 < x ≤ 95 is two conditions
            between = rf"(?<![\w.])({AMOUNT})\s*{sign}\s*({name})(?=\s*[<≤])"
            text = re.sub(between, rf"\2 {turned} \1 & \2", text)
        spelled = [(part,) for form, part in self._bracketed.items() if form in text]
        for form in self._bracketed:
            text = text.replace(form, " ")
        masks: list[Part] = []
        spaced = re.sub(r"\s*&+\s*|且", " & ", text) if self._plain else text
        masked = self._vocabulary.masked(spaced, masks)
        masked = re.sub(r"(?i)\b(?:and|then?|root)\b", self._unless_a_value, masked)
        mentions, _ = self._vocabulary.mentions(masked, masks, loosely=True)
        mentions = [*spelled, *(each for each in mentions if each[0].is_condition)]
        if not mentions:
            return [()] if _ROOT.fullmatch(text) else []
        return list(islice(product(*mentions), _MOST_READINGS))

    def leads_to(self, path: Path, node: Node) -> bool:
        """Conditions may come in any order, and a threshold may be any that takes the same rows."""
        edges, typed = node.path, self._conditions(path)
        if {each.attribute for each in typed} != {each.attribute for each in edges}:
            return False
        # Empty branches have the same rows, and only their values tell them apart.
        named = all(
            self._codes(edges, e.attribute) <= self._codes(typed, e.attribute) for e in edges
        )
        return named and np.array_equal(self._rows(typed), self._rows(edges))

    def attribute(self, text: str) -> int | None:
        """The one that the text is, or begins a test on."""
        masks: list[Part] = []
        masked = self._vocabulary.masked(signs(text), masks)
        if (whole := self._vocabulary.attributes.get(signs(text))) is not None and whole >= 0:
            return whole
        mentions, _ = self._vocabulary.mentions(masked, masks, loosely=True)
        named = {each.attribute for each in masks} or {
            part.attribute for each in mentions for part in each if not part.is_condition
        }
        return named.pop() if len(named) == 1 else None

    def test(self, text: str, attribute: int, sample: Sample, one_vs_rest: bool) -> Split | None:
        """A threshold, or groups of values. Those left unnamed are one more group."""
        column, text = self.data.attributes[attribute], signs(text)
        text = re.sub(rf"(?i)^\s*{re.escape(signs(column.name))}\s*[:=∈≤<>]", "", text)
        if not value_count(column):
            cut = self._vocabulary.cut(attribute, "≤", _amount(text))
            return Split(attribute, cut.threshold) if cut else None
        lexicon, groups = self._vocabulary.values[attribute], [set[int]()]
        for word in re.findall(rf"{lexicon.pattern}|[|;}}]", text):
            if (code := lexicon.get(word)) is None:
                groups.append(set())
            elif not any(code in group for group in groups):
                groups[-1].add(code)
        if not any(groups):
            return None
        here = {int(code) for code in column.cells[sample.rows] if code >= 0}
        here = set(range(value_count(column))) if one_vs_rest else here
        groups = [group & here for group in groups] + [here.difference(*groups)]
        return Split(attribute, groups=tuple(tuple(sorted(group)) for group in groups if group))

    def label(self, text: str) -> int | None:
        """A class, alone or as in `Play = Yes`."""
        classes, text = self._vocabulary.classes, signs(text)
        named = {
            classes.get(each) for each in re.findall(classes.pattern, re.split("[=:]", text)[-1])
        }
        whole = classes.get(text)
        alone = not re.search(r"[不非没]|\bnot\b", text) and len(named) == 1
        return named.pop() if whole is None and alone else whole

    def _unless_a_value(self, word: re.Match[str]) -> str:
        """A word that only joins conditions must not pass for a value cut short: and, sand."""
        known = (each.get(word[0]) is not None for each in self._vocabulary.values.values())
        return word[0] if any(known) else " "

    @cached_property
    def _bracketed(self) -> dict[str, Part]:
        """The conditions whose values look like groups of values, as `a = {x|y}` does."""
        return {
            f"{signs(self.data.attributes[at].name)} = {value}": Part(at, frozenset([code]))
            for at, values in self._vocabulary.values.items()
            for value, code in values.words.items()
            if re.search("[{|}]", value)
        }

    @cached_property
    def _plain(self) -> bool:
        """Whether no name or value has a sign in it that joins conditions."""
        lexicons = (self._vocabulary.attributes, *self._vocabulary.values.values())
        return not any(re.search("[&且]", word) for each in lexicons for word in each.words)

    def _conditions(self, path: Path) -> list[Condition]:
        """`a = x or y` mentions an attribute twice, and means either."""
        found: list[Condition] = []
        for part in path:
            column, last = self.data.attributes[part.attribute], found[-1] if found else None
            if part.threshold is not None:
                sign = ">" if part.above else "<="
                found.append(Condition(part.attribute, column, sign, threshold=part.threshold))
            elif last and last.attribute == part.attribute and part.codes.isdisjoint(last.codes):
                found[-1] = replace(last, codes=(*last.codes, *part.codes))
            else:
                found.append(Condition(part.attribute, column, "in", tuple(part.codes)))
        return found

    def _codes(self, path: Sequence[Condition], attribute: int) -> set[int]:
        every = set(range(value_count(self.data.attributes[attribute])))
        return every.intersection(*(each.codes for each in path if each.attribute == attribute))

    def _rows(self, path: Sequence[Condition]) -> Bools:
        rows, reached = np.arange(len(self.data)), np.ones(len(self.data), bool)
        for each in path:
            reached &= each.holds(self.data, rows) | ~each.column.known
        return reached


def _amount(text: str) -> str:
    """The number in `97,5`, `≤ 97.5k` or `(95 + 100)/2`; "?" if there is not just one."""
    if parse_number(text) is not None:
        return text.strip()
    with suppress(FormulaError, OverflowError):
        return repr(float(parse(text.split("=")[-1]).value))
    amounts = re.findall(AMOUNT, text)
    return str(amounts[0]) if len(amounts) == 1 else "?"
