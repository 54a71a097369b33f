"""Reading `name = formula = value` and `N1 < N2 = N3` in one clause."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from reportgen.formula.expression import Expression, Operation, Symbol
from reportgen.formula.parse import FormulaError, FormulaTooLargeError, parse_from
from reportgen.homework.checking.reading.names import OTHER, Name, Words
from reportgen.homework.checking.reading.statements import (
    FIGURE,
    Comparison,
    Equation,
    Side,
    Statement,
    Unread,
)
from reportgen.homework.checking.vocabulary import HAN, MASK

_RELATION = re.compile("[=≈<>≤≥]")
_COPULA = re.compile(
    r"(?:\s(?:is|was|equals|becomes|gives|of)(?:\s(?:about|approximately|only|just))?\s|约?(?:为|是|等于|得):?)"
    r"\s*(?=[-(]?\.?\d)"
)
_NO_SIGN = re.compile(r"([^=≈<>≤≥]*[^\d.=≈<>≤≥])(\d\.\d+)")  # gain 0.246
_ASIDE = re.compile(rf"([^=≈<>≤≥]*(?:\s|{MASK}|[{HAN}]))\(([^()]*\d)\)")  # Sunny (entropy 0.971)
_ABOUT = re.compile("about|approx|约")
_GOES_ON = re.compile(r"[A-Za-zΣ∑_^(\[{|!]|\s*(?:[*/^Σ∑]|[A-Za-z](?:_|\s*[(*/^+-]))")
_RUN_ON = re.compile(
    r"(?<=[=≈])(\s*-?[\d.]+(?:/\d+)?)\s+(?=(?!log|l[ng]|max|sqrt)[^\s\d=≈<>≤≥*/+(x-][^=≈<>+*/]*[=≈])"
)


def outside_brackets(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that no pair of brackets encloses."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for bracket in re.finditer(r"[(\[{)\]}]", text):
        if bracket[0] in "([{":
            opened.append(bracket.start())
        elif opened:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, bracket.start()))
    return [
        found
        for found in pattern.finditer(text)
        if not any(start < found.start() < end for start, end in pairs)
    ]


def apart(text: str) -> str:
    """The line with a semicolon between equations that only a space divides."""
    return _RUN_ON.sub(r"\1; ", text)


def formula_in(text: str, words: Words) -> tuple[Expression, str] | None:
    """The formula that the text starts with, over stand-ins for its symbols; and what follows."""

    def stand_in(source: str, at: int) -> tuple[Expression, int] | None:
        found = words.symbol(source, at)
        return found and (Symbol(Fraction(at + 1, at + 3), found[0].quantity), found[1])

    try:
        formula, end = parse_from(text, 0, stand_in)
    except FormulaTooLargeError:
        raise
    except FormulaError:
        return None
    rest = text[end:]
    return (
        None
        if _GOES_ON.match(rest) and not re.match(r"bits?|\([^\d]*\)", rest)
        else (formula, rest)
    )


def is_formula(text: str, words: Words) -> bool:
    found = formula_in(text, words)
    return bool(found and not found[1].strip(" ."))


def with_equals(clause: str, words: Words) -> str:
    """The clause with an equals sign for the "is" of "its gain is 0.246", or for nothing."""
    aside = _ASIDE.fullmatch(clause)
    if aside and words.has_symbol(aside[2]) and not words.has_symbol(aside[1]):
        said = with_equals(aside[2], words)
        if "=" in said and words.mentions(aside[1])[0]:
            return f"{aside[1]} {said}"
    for found in _COPULA.finditer(clause):
        before = clause[: found.start()]
        if words.has_symbol(before) and not outside_brackets(_RELATION, before):
            return f"{before} {'≈' if _ABOUT.search(found[0]) else '='} {clause[found.end() :]}"
    terse = _NO_SIGN.fullmatch(clause)
    if terse and words.names_a_figure(terse[1].rstrip()):
        return f"{terse[1].rstrip()} = {terse[2]}"
    return clause


def pieces_of(clause: str) -> tuple[list[str], list[str]]:
    """What stands between the signs of relation, and those signs."""
    found = [
        each
        for each in outside_brackets(_RELATION, clause)
        if clause[: each.start()].strip() or each[0] in "=≈"
    ]
    edges = [0, *(edge for each in found for edge in each.span()), len(clause)]
    pieces = [clause[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    return pieces, [each[0] for each in found]


def chain(line: int, clause: str, words: Words, label: Name) -> Iterator[Statement]:
    """The equations of a clause, then its comparison. `label` is what stands before it."""
    pieces, signs = pieces_of(clause)
    groups, between = [[pieces[0]]], []
    for sign, piece in zip(signs, pieces[1:], strict=True):
        if sign in "=≈":
            groups[-1].append(piece)
        else:
            groups.append([piece])
            between.append(sign)
    names: list[Name] = []
    links: list[str] = []
    for group, sign in zip(groups, ["", *between], strict=True):
        tied = [_compared(each, words, last=each is pieces[0]) for each in group]
        if all(tied) and len({each.quantity for each in tied if each}) == 1:
            names += filter(None, tied)
            links += [sign, *"=" * (len(group) - 1)]
            continue
        if len(group) > 1:
            yield from _equation(line, group, words, label, "≈" in signs)
        if tied[0] or tied[-1]:
            names += [tied[0] or tied[-1] or Name()]
            links.append(sign)
    if len(names) > 1 and len(names) > len(between):
        yield Comparison(line, names=tuple(names), signs=tuple(links[1:]))
    elif between:
        yield from _of_numbers(line, groups, between, words)


def sides_of(line: int, pieces: list[str], words: Words) -> tuple[list[Side], bool]:
    """The pieces that are arithmetic, and whether another has figures that could not be read."""
    sides, lost = [], False
    for piece in pieces:
        found = formula_in(piece, words)
        remark = found[1] if found else piece
        if found and (piece is pieces[-1] or not remark.strip()):
            sides.append(Side(line, piece[: len(piece) - len(remark)], words))
            lost |= bool(FIGURE.search(remark))
        else:
            lost |= bool(FIGURE.search(piece))
    return sides, lost


def _equation(
    line: int, group: list[str], words: Words, label: Name, about: bool
) -> Iterator[Statement]:
    first = formula_in(group[0], words)
    nameless = bool(first and not first[1].strip() and not _is_a_name(first[0]))
    name = Name() if nameless else words.name(group[0])
    sides, lost = sides_of(line, group[not nameless :], words)
    if name.counts:
        sides.insert(0, Side(line, name.text, words))
    if lost:
        yield Unread(line)
    strange = not (nameless or name.quantity or name.mentions or name.attribute is not None)
    is_foreign = label.quantity == OTHER and not (name.quantity or name.mentions)
    if (strange and group[0]) or is_foreign:
        name = Name(OTHER)
    shown = ": ".join(filter(None, [label.text, "" if nameless else group[0]]))
    name = replace(
        name,
        attribute=label.attribute if name.attribute is None else name.attribute,
        mentions=(*(each for each in label.mentions if each not in name.mentions), *name.mentions),
    )
    if not name.quantity:
        name = replace(label, attribute=name.attribute, mentions=name.mentions)
    said = name.is_placed
    wordy = len(re.findall(rf"[A-Za-z]{{2,}}|[{HAN}]{{1,3}}", group[0])) > 1
    figures = any(FIGURE.search(side.text) for side in sides)
    vague = (wordy and not said) or not name.quantity
    if name.quantity == "proportion" and sides and re.search(r"[+*]", sides[0].text):
        name = Name(OTHER)  # a new row's chance of a class
    yield Equation(
        line,
        name,
        tuple(sides),
        about,
        name.strange or not name.quantity or (vague and not figures),
        words.unmasked(shown),
    )


def _is_a_name(formula: Expression) -> bool:
    """Two symbols in a row, as in "information gain Gain(A)", are no product."""
    is_product = isinstance(formula, Operation) and formula.operator == "*"
    named = all(isinstance(each, Symbol) for each in formula.leaves())
    return named and (is_product or isinstance(formula, Symbol))


def _compared(piece: str, words: Words, last: bool) -> Name | None:
    """The score or attribute that a piece of a comparison is; the first may follow other words."""
    starts = [0]
    if last:
        starts += [each.end() for each in re.finditer(rf"[\s{HAN}]", piece)]
    for start in starts:
        if found := words.symbol(piece, start):
            name, rest = found[0], piece[found[1] :]
        elif re.match(MASK, piece[start:]):
            name, rest = words.name(piece[start]), piece[start + 1 :]
        else:
            continue
        ends = not rest.strip() or (
            not last and re.match(rf"\s*(?:[{HAN}.]|[a-z]{{2}}|\([\d.]+\))", rest)
        )
        if (
            ends
            and not name.counts
            and (
                name.index
                or name.attribute is not None
                or name.mentions
                or name.quantity == "mean_gain"
            )
        ):
            return replace(name, text=words.unmasked(name.text))
    return None


def _of_numbers(
    line: int, groups: list[list[str]], signs: list[str], words: Words
) -> Iterator[Statement]:
    """0.246 > 0.151 names nothing, and can still be false."""
    ends = [group[-1] for group in groups]
    ends[0] = re.sub(r"^.*[^\d./]", "", ends[0])
    values = [
        found[0].value
        for end in ends
        if (found := formula_in(end, words)) and not isinstance(found[0], Symbol)
    ]
    if len(values) == len(ends):
        holds = all(
            a <= b if sign in "<≤" else a >= b
            for (a, b), sign in zip(pairwise(values), signs, strict=True)
        )
        yield Comparison(line, signs=() if holds else tuple(signs))
    elif any(words.has_symbol(end) or FIGURE.search(end) for end in ends):
        yield Unread(line)
