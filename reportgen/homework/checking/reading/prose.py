"""Reading one line of sentences, a clause at a time."""

import re
from collections.abc import Iterator
from dataclasses import replace

from reportgen.homework.checking.lines import Line, without_bullet
from reportgen.homework.checking.reading import chains, choices, wording
from reportgen.homework.checking.reading.names import OTHER, Name, Words
from reportgen.homework.checking.reading.statements import (
    FIGURE,
    Choice,
    Comparison,
    Counts,
    Cue,
    Equation,
    Leaf,
    Path,
    Statement,
    Unread,
)
from reportgen.homework.checking.reading.tallies import TALLIED, Tallies, size_in
from reportgen.homework.checking.vocabulary import AMOUNT, MASK, Vocabulary

_BREAK = re.compile(
    r":(?!(?<=[ :]\d\d:)\d\d)"  # but not that of a time of day
    r"|[,;。!?→、]|\.(?:\s|$)|\s(?=(?:so|therefore|hence|thus|because|since|but)\b)|(?=所以|因此)"
    r"|\sand\s(?=[^=≈]{1,40}[=≈])|(?<=\d)\sand\s(?=\D)"
)
_CUT_TRIED = re.compile(rf"{wording.CUT_AT}({AMOUNT})\s*时?")
_FULL_STOPS = (".", "。")
_RESULT = re.compile(r"(?<![\d.])0?\.\d\d")
_LONGEST_LABEL = 25


def read_line(line: Line, vocabulary: Vocabulary, tallies: Tallies) -> list[Statement]:
    words = Words(vocabulary, [])
    text, counts = tallies.counts(line.number, words.masked(without_bullet(line.text).strip()))
    found = list(_Clauses(line, chains.apart(text), words, counts, tallies))
    if leaves := list(_leaves(line.number, text, words, tallies)):
        if wording.RULE.match(text) and len(leaves) == 1:
            size = size_in(text)
            rows = Counts(line.number, size=size) if size else None
            return [Path(line.number, leaves[0].name, leaves[0].label, rows)]
        found += leaves
    elif wording.ALL.search(text) and wording.LEAF.search(text) and not counts:
        found.append(Unread(line.number))  # a class in the student's own words
    # "A has the largest gain" counts only where the line makes no choice in so many words.
    chosen = [each for each in found if isinstance(each, Choice)]
    outright = [each for each in chosen if not each.extreme]
    return [each for each in found if each not in chosen] + [*(outright or chosen[:1])]


def _leaves(line: int, text: str, words: Words, tallies: Tallies) -> Iterator[Leaf]:
    start = 0
    for found, label in tallies.leaves(text):
        said = re.split(rf"[;。]|\.\s(?=.*{MASK})", text[start : found.start(1)].rstrip(":→ "))[-1]
        mentions = tuple(each for each in words.mentions(said)[0] if each[0].is_condition)
        if mentions or wording.ALL.search(found[0]):
            yield Leaf(line, Name(mentions=mentions), label)
        start = found.end()


class _Clauses:
    """The statements of a line. A clause leans on those before it, as "Sunny: Gini = 0.48" does."""

    def __init__(
        self, line: Line, text: str, words: Words, counts: list[Counts], tallies: Tallies
    ) -> None:
        self.line, self.text, self.words = line, text, words
        self.counts = [replace(each, size=tallies.size(text)) for each in counts]
        self.label = self.subject = Name()
        self.before = ""  # the mark that ended the last clause
        self.supposed = False  # within an "if"

    def __iter__(self) -> Iterator[Statement]:
        start = 0
        for found in [*chains.outside_brackets(_BREAK, self.text), None]:
            clause = self.text[start : found.start() if found else None].strip()
            mark, start = (found[0].strip(), found.end()) if found else ("", start)
            if clause:
                yield from self._clause(clause, mark)
                self.before = mark
                self.supposed &= mark in (",", ":", "")
                self.label = Name() if mark in _FULL_STOPS else self.label

    def _clause(self, clause: str, mark: str) -> Iterator[Statement]:
        number, words = self.line.number, self.words
        if TALLIED in clause:
            yield from self._counts(clause)
            clause = re.sub(rf"[(\[]?{TALLIED}[)\]]?", " ", clause)
        if (cut := _CUT_TRIED.fullmatch(clause)) and words.mentions(f"≤{cut[1]}")[0]:
            clause = f"≤{cut[1]}"
        clause = self._with_equals(clause)
        pieces, signs = chains.pieces_of(clause)
        claims = list(chains.chain(number, clause, words, self.label)) if signs else []
        yield from claims
        verdict = self._verdict(f"{pieces[0]} {pieces[-1]}" if signs else clause, claims, mark)
        yield from filter(None, [verdict])
        if claims or isinstance(verdict, Choice):
            return
        is_about = re.search(MASK, clause) or words.has_symbol(clause)
        has_result = _RESULT.search(clause) or (is_about and FIGURE.search(clause))
        cue = self._cue(clause, mark)
        is_cut = cue.label and mark and not FIGURE.search(words.mentions(clause)[1])
        if has_result and not (verdict or self.line.heading or is_cut):
            yield Unread(number)
        yield cue
        if cue.label or mark == ":":
            self.label = _under(cue.name, self.label)
        if mark == ":" and self.label == Name():
            self.label = Name(OTHER)

    def _with_equals(self, clause: str) -> str:
        """The colon of "Outlook: 0.246" is an equals sign, and so is the "is" of a sentence."""
        is_labelled = self.before in (":", "→") and self.label != Name()
        is_figure = self.label.quantity not in ("", OTHER) or FIGURE.search(clause)
        if is_labelled and is_figure and chains.is_formula(clause, self.words):
            return f"= {clause}"
        return chains.with_equals(clause, self.words)

    def _counts(self, clause: str) -> Iterator[Counts]:
        for said in clause.split(TALLIED)[:-1]:
            name = _under(self.words.name(said.partition("=")[0]), self.label)
            name = Name(
                attribute=name.attribute if name.mentions else None,
                mentions=name.mentions,
                index=name.index,
                whole=name.whole,
            )
            yield replace(self.counts.pop(0), name=name, tentative=not name.mentions)

    def _verdict(self, said: str, claims: list[Statement], mark: str) -> Statement | None:
        number, words = self.line.number, self.words
        carried = self.subject if self.before == "," else Name()
        self.subject = next((each.name for each in claims if isinstance(each, Equation)), carried)
        self.supposed |= bool(wording.IF.search(said) and not re.search(MASK, said))
        if self.supposed or any(isinstance(each, Comparison) and each.names for each in claims):
            return None
        if re.fullmatch(MASK, said) and mark in ("", *_FULL_STOPS):
            return choices.pointed_at(number, self.text, words.name(said), self.label)
        if cut := choices.best_cut(number, said, words):
            return cut
        choice = choices.choice(number, said, words, self.subject, self.label)
        if not choice or choice.firm or choice.extreme:
            return choice
        # "Splitting on Wind gives a gain of 0.048" chooses nothing.
        return None if claims else replace(choice, firm=bool(wording.CONCLUDES.search(self.text)))

    def _cue(self, clause: str, mark: str) -> Cue:
        (found, rest), name = self.words.mentions(clause), self.words.name(clause)
        if len({each[0].attribute for each in found if not each[0].is_condition}) > 1:
            name = replace(name, attribute=None)
        leads_in = mark == ":" and len(rest) < _LONGEST_LABEL * (2 if name.quantity else 1)
        is_bare = not wording.FILLER.sub("", rest) or bool(leads_in and name.quantity)
        is_label = self.line.heading or is_bare or leads_in
        if not is_label:
            name = replace(name, quantity="", index=None)
        stands_alone = mark != ":" or self.text.endswith(":")  # not "The node's entropy: …"
        criteria = (
            each for each, said in wording.CRITERIA.items() if stands_alone and said.search(clause)
        )
        name = replace(name, text=clause.strip() if is_bare else "")
        root = bool(wording.ROOT.search(clause))
        return Cue(self.line.number, name, is_label, root, next(criteria, ""))


def _under(name: Name, label: Name) -> Name:
    """The name, with what it leaves unsaid taken from the label before it."""
    attribute = label.attribute if name.attribute is None else name.attribute
    same = {part.attribute for each in name.mentions for part in each}
    kept = (each for each in label.mentions if not same & {part.attribute for part in each})
    mentions = (*kept, *name.mentions)
    return replace(name, attribute=attribute, mentions=mentions, text=name.text or label.text)
