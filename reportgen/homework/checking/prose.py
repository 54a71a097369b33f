"""Reading one line of sentences: its labels, counts, equations, choices and leaves."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from reportgen.formula.expression import Number
from reportgen.homework.checking import chains
from reportgen.homework.checking.lines import Line, without_bullet
from reportgen.homework.checking.names import Name, Words
from reportgen.homework.checking.statements import (
    BestCut,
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
from reportgen.homework.checking.vocabulary import (
    AMOUNT,
    MASK,
    TARGET,
    Part,
    Vocabulary,
    either,
)


def _words(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?i:(?<![a-z])(?:{english})(?![a-z]))|{chinese}")


_BREAK = re.compile(
    r"[,;:。!?→、]|\.(?:\s|$)|\s(?=(?:so|therefore|hence|thus|because|since|but)\b)|(?=所以|因此)|\sand\s(?=[^=≈]{1,40}[=≈])"
)
_CHOSEN = _words(
    r"cho(?:ose|oses|sen|se|ice)|select(?:s|ed)?|pick(?:s|ed)?|wins?|winner|go(?:es)? with|take|becomes|root|best(?: \w+)? (?:attribute|feature)|(?:decision|next|splitting|test) (?:node|attribute)",
    "(?<!候)选|作为|根[节结]点|最[优佳好](?:的)?(?:划分|分裂)?(?:特征|属性)|划分属性|分裂属性",
)
_SPLIT = _words(
    r"(?:split(?:s|ting)?|branch(?:es)?|divided?|partition(?:ed)?)(?: \w+){0,3} (?:on|by|with|using)|tests?|use",
    r"(?:根据|按|用|以|依据).{0,14}(?:分类|划分|分裂|分支|切分|来分)",
)
_CONCLUDES = _words("so|therefore|hence|thus|since|because|finally", "所以|因此|因为|故|于是|应")
_SUPPOSED = _words(
    r"if|would|suppose|try(?:ing)?|consider|not|cannot|can't|never|whether|already|after|was|remaining|except|without|when we|calculate|compute|for example",
    "如果|若|假[设如]|本应|不[能选再用是]|无法|已经?|之后|计算|为例|剩",
)
_IF = _words("if|suppose", "如果|若|假[设如]")
_MOST = _words("highest|largest|greatest|biggest|max(?:imum)?|most", "最[大高]")
_LEAST = _words("lowest|smallest|min(?:imum)?|least", "最[小低]")
_BEST = _words("best|optimal", "最[优佳好]")
_CUT = _words(
    r"cuts?|cut-?off|thresholds?|(?:split(?:ting)?|cut) ?point", "[切划]分点|分[割裂界]点|阈值"
)
_ROOT = _words(
    r"root(?! of (?:the|this) sub)|whole (?:table|data ?set)",
    "(?<!子树的)根[节结]点|第(?:一| ?1 ?)(?:次决策|层)",
)
_FILLER = _words(
    "for|the|a|branch|node|subset|subtree|when|where|case|step|level|under|at|in|on|now|next|then|is|and|decision|attribute|feature|value|rows|data|of|with|only|[DS]",
    r"对于?|分[支析]|[节结]点|子[集树]|当|时|的|第|次决策|[一二三四五]|步|层|属性|特征|且|在|下|中|先|再|来?看|样本|情况|[\W\d_]",
)
_CRITERIA = {
    "gain-ratio": _words(r"gain ratio|c4\.5", "增益[率比]"),
    "gini": _words("gini", "基尼"),
    "gain": _words("information gain|entropy|id3", "信息增益|熵"),
    "error": _words("error", "误差|误分类"),
}
_ROWS = r"\s*(?:(?i:rows?|examples?|samples?|instances?|records?|days?|cases?|tuples?)\b|[个条](?:样本|样例|记录|数据)|天(?![气]))"
_COUNT = r"(?<![\w./^])\d+(?:\.\d+)?(?![\d/%]|\.\d)".replace(r"\w", "A-Za-z0-9_")
_QUOTE = "[\"'“”‘「」]?"
_UNNAMED = (
    "+",
    "-",
    "positive",
    "negative",
    "pos",
    "neg",
    "正例",
    "反例",
    "负例",
    "正",
    "负",
    "反",
)
_TALLIED = "\x00"  # stands for the counts in a line


class Prose:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        label = vocabulary.classes.pattern
        some = rf"{_QUOTE}(?P<label>{label}|{either(_UNNAMED)}){_QUOTE}"
        count = rf"(?P<count>{_COUNT})"
        self._items = [
            re.compile(rf"{count}\s*(?:[个条]|in class |are |x |\* )?\s*{some}(?![\d(])"),
            re.compile(rf"{some}\s*(?:类|的|样本)*\s*[:=有为]?\s*{count}\s*[个条]?"),
        ]
        says = rf"→|:|{TARGET}|(?i:then|class|all|always|predicts?|label(?:l?ed)?|leaf|answer|pure)|那么|则|类别?|[均都全]部?|预测|判|标记|叶子?(?:[节结]点)?"
        ends = rf"{_QUOTE}(?=\s*(?:$|[,.;。()!{_TALLIED}]|类|leaf|so\b))"
        self._leaf = re.compile(
            rf"(?:{says})(?:[\s:=,(为]|is|are|as|node|是(?=.))*?{_QUOTE}({label}){ends}(?!,\s*{label})"
        )

    def read(self, line: Line) -> list[Statement]:
        masks: list[Part] = []
        text = self.vocabulary.masked(without_bullet(line.text).strip(), masks)
        words = Words(self.vocabulary, masks)
        text, counts = self.counts(line.number, text)
        found = list(self._clauses(line, chains.apart(text), words, counts))
        if (label := self.leaf(text)) is not None:
            found = self._with_leaf(line.number, text, words, label, found)
        choices = [each for each in found if isinstance(each, Choice)]
        firm = [each for each in choices if not each.extreme]
        found = [each for each in found if each not in choices] + (firm or choices[:1])

        return found

    def leaf(self, text: str) -> int | None:
        """The class that the words give to a leaf."""
        found = self._leaf.findall(text)
        return self.vocabulary.classes.get(found[-1]) if found else None

    def counts(self, line: int, text: str) -> tuple[str, list[Counts]]:
        """Each list such as "2 yes, 3 no" in the text, and the text with a mark in their places."""
        runs: list[list[re.Match[str]]] = []
        for pattern in self._items:
            own: list[list[re.Match[str]]] = []
            for item in pattern.finditer(text):
                last = own[-1] if own else []
                joined = last and re.fullmatch(
                    r"[\s,、/;&和与]*(?:and )?", text[last[-1].end() : item.start()]
                )
                if joined and item["label"] not in (each["label"] for each in last):
                    last.append(item)
                else:
                    own.append([item])
            own = [run for run in own if len(run) > 1 and self._are_counts(run)]
            runs = max(runs, own, key=lambda some: sum(map(len, some)))
        found = []
        for run in reversed(runs):
            counts = (
                (self.vocabulary.classes.get(each["label"]), number(each["count"])) for each in run
            )
            found.append(Counts(line, counts=tuple(counts)))
            text = text[: run[0].start()] + _TALLIED + text[run[-1].end() :]
        return text, found[::-1]

    def _are_counts(self, run: list[re.Match[str]]) -> bool:
        """Only missing values and weights make counts with decimals."""
        data = self.vocabulary.data
        in_pieces = data.weight or not all(column.known.all() for column in data.attributes)
        return bool(in_pieces) or not any("." in each["count"] for each in run)

    def _clauses(
        self, line: Line, text: str, words: Words, counts: list[Counts]
    ) -> Iterator[Statement]:
        label, before, size = Name(), "", self._size(text)
        subject = Name()  # of "Gain(Wind) = 0.048, which is the largest"
        concludes, supposed = bool(_CONCLUDES.search(text)), False
        for clause, mark in _split(text):
            clause = chains.with_equals(clause, words)
            pieces, signs = chains.pieces_of(clause)
            after_label = before in (":", "→") and label != Name()
            if not signs and after_label and chains.is_formula(clause, words):
                if label.quantity not in ("", "other") or chains.FIGURE.search(clause):
                    clause, signs = f"= {clause}", ["="]
            if _TALLIED in clause:
                name = _under(words.name(pieces[0].partition(_TALLIED)[0]), label)
                name = replace(
                    name, quantity="", attribute=name.attribute if name.mentions else None
                )
                for _ in range(clause.count(_TALLIED)):
                    yield replace(counts.pop(0), name=name, size=size, tentative=not name.mentions)
                clause = re.sub(rf"[(\[]?{_TALLIED}[)\]]?", " ", clause)
            claims = list(chains.chain(line.number, clause, words, label)) if signs else []
            yield from claims
            equations = (each.name for each in claims if isinstance(each, Equation))
            subject = next(equations, subject if before == "," and not label.attribute else Name())
            said = " ".join([pieces[0], pieces[-1]]) if signs else clause
            supposed |= bool(_IF.search(clause) and not re.search(MASK, clause))
            verdict = (
                None
                if supposed
                else self._verdict(line.number, said, words, subject, label, concludes)
            )
            if claims and isinstance(verdict, Choice) and not (verdict.firm or verdict.extreme):
                verdict = None  # "splitting on Wind gives a gain of 0.048"
            if verdict and not any(isinstance(each, Comparison) and each.names for each in claims):
                yield verdict
            supposed &= mark in (",", ":", "")
            if not verdict and re.fullmatch(MASK, clause) and mark in ("", ".", "。"):
                verdict = _pointed_at(line.number, text, words.name(clause), label)
                yield from filter(None, [verdict])
            if not (claims or verdict or line.heading) and _has_a_result(clause, words):
                yield Unread(line.number)
            if not claims and not isinstance(verdict, Choice):
                cue = self._cue(line, clause, words, mark)
                yield cue
                label = _under(cue.name, label) if cue.label or mark == ":" else label
                if mark == ":" and label == Name():
                    label = Name("other")
            elif not claims and mark == ":":
                label = verdict.name if verdict else label
            before, label = mark, Name() if mark in (".", "。") else label

    def _size(self, text: str) -> Number | None:
        """The number of rows in the sentence that has the counts. Weights make "rows" two things."""
        before, *after = text.split(_TALLIED)
        sentence = re.split(r"[;。]|\. ", before)[-1] + re.split(r"[;。]|\. ", "".join(after))[0]
        return size_in(sentence) if len(after) == 1 and not self.vocabulary.data.weight else None

    def _cue(self, line: Line, clause: str, words: Words, mark: str) -> Cue:
        found, rest = self.vocabulary.mentions(clause, words.masks)
        name = words.name(clause)
        if len({each[0].attribute for each in found if not each[0].is_condition}) > 1:
            name = replace(name, attribute=None)
        short = not _FILLER.sub("", rest) or (name.quantity and mark == ":" and len(rest) < 40)
        is_label = bool(line.heading or short or (mark == ":" and len(rest) < 25))
        criterion = next((each for each, said in _CRITERIA.items() if said.search(clause)), "")
        if not is_label:
            name = replace(name, quantity="", index=None)
        return Cue(
            line.number,
            replace(name, text=clause.strip() * bool(short)),
            is_label,
            bool(_ROOT.search(clause)),
            criterion,
        )

    def _verdict(
        self, line: int, clause: str, words: Words, subject: Name, label: Name, concludes: bool
    ) -> Choice | BestCut | None:
        """The choice of an attribute, or of one attribute's cut, that a clause makes."""
        if _SUPPOSED.search(clause):
            return None
        name = words.name(clause)
        parts = [words.masks[ord(each) - 0xE001] for each in re.findall(MASK, clause)]
        bare = list(dict.fromkeys(each.attribute for each in parts if not each.is_condition))
        chosen, splits, best = _CHOSEN.search(clause), _SPLIT.search(clause), _BEST.search(clause)
        test = (parts[-1],) if parts and not bare else None
        if (
            (best or chosen)
            and _CUT.search(clause)
            and not (_ROOT.search(clause) or "特征" in clause)
        ):
            amount = re.search(AMOUNT, clause[(_CUT.search(clause) or best or chosen).end() :])  # type: ignore[union-attr]
            cuts = self.vocabulary.mentions(f"≤{amount[0]}", [])[0] if amount else []
            mentions = (test,) if test else tuple(cuts)
            return (
                BestCut(line, Name(attribute=name.attribute, mentions=mentions))
                if mentions
                else None
            )
        if best and test and not chosen:
            return BestCut(line, Name(mentions=(test,)))
        root = bool(_ROOT.search(clause))
        extreme = "most" if _MOST.search(clause) else "least" if _LEAST.search(clause) else ""
        if len(bare) > 1 and (verb := chosen or splits) and not extreme:
            later = re.findall(MASK, clause[verb.end() :])
            either_or = re.search(
                rf"{MASK}\s*(?:or|或者?|over|instead of|rather than|而非)\s*{MASK}", clause
            )
            bare = (
                [words.masks[ord(later[0]) - 0xE001].attribute]
                if later and (len(later) == 1 or either_or)
                else bare
            )
        if len(bare) > 1 or not (chosen or splits or extreme or best):
            return None
        scope = (*label.mentions, *(name.mentions if bare else ()))
        own = tuple(
            each for each in scope if bare and each[0].attribute == bare[0] and len(each) == 1
        )
        scope = tuple(each for each in scope if each not in own)
        if bare:
            picked = Name(name.quantity, attribute=bare[0], mentions=own)
        elif test and (verb := chosen or splits) and re.search(MASK, clause[verb.start() :]):
            picked = Name(mentions=(test,))
        elif name.quantity == "weighted" and name.index:
            picked = name
        elif (
            (subject.attribute is not None or subject.index)
            and len(clause) < 40
            and (extreme or best or chosen)
        ):
            picked, scope = subject, ()
        else:
            return None
        if chosen or splits:
            return Choice(line, picked, scope, root, bool(chosen) or concludes)
        return Choice(
            line,
            replace(picked, quantity=name.quantity or subject.quantity),
            scope,
            root,
            False,
            extreme or "best",
        )

    def _with_leaf(
        self, line: int, text: str, words: Words, label: int, found: list[Statement]
    ) -> list[Statement]:
        """The statements of a line that gives a class, with its leaf or its rule."""
        claims = list(self._leaf.finditer(text))
        rest = [each for each in found if not isinstance(each, Unread)]
        if any(
            isinstance(each, Equation) and each.sides and each.name.quantity == "other"
            for each in rest
        ):
            rest = [each for each in rest if not isinstance(each, Equation)]
        start, leaves = 0, list[Statement]()
        for claim in claims:
            mentions = self.vocabulary.mentions(
                re.split(
                    r"[;。]|\.\s(?=.*[\ue001-\uf8ff])", text[start : claim.start(1)].rstrip(":→ ")
                )[-1],
                words.masks,
            )[0]
            mentions = [each for each in mentions if each[0].is_condition]
            start, label = claim.end(), self.vocabulary.classes.get(claim[1]) or 0
            if mentions:
                leaves.append(Leaf(line, Name(mentions=tuple(mentions)), label))
        is_rule = re.match(r"(?:R(?:ule)? ?\d+\W+|规则\s*\d+\W+)?(?:(?i:if)\b|如果|若)", text)
        if is_rule and len(leaves) == 1:
            size = size_in(text[claims[-1].end() :])
            return [Path(line, leaves[0].name, label, size and Counts(line, size=size))]
        return rest + leaves


def number(text: str) -> Number:
    return Number(Fraction(text), text)


def size_in(text: str) -> Number | None:
    """The first number of rows that the words give."""
    found = re.search(rf"({_COUNT}){_ROWS}", text)
    return number(found[1]) if found else None


def _pointed_at(line: int, text: str, name: Name, label: Name) -> Choice | None:
    """An attribute alone at the end of a line, as in "Root: Wind" or "Rain → Wind"."""
    before = re.match(rf"(.*)([:→])\s*{MASK}\W*$", text)
    if name.attribute is None or not before or _SUPPOSED.search(before[1]):
        return None
    if before[2] == "→" or _CHOSEN.search(before[1]) or _SPLIT.search(before[1]):
        return Choice(line, name, label.mentions, bool(_ROOT.search(before[1])), firm=False)
    return None


def _has_a_result(clause: str, words: Words) -> bool:
    """Whether words that make no equation look like working all the same."""
    is_about = re.search(MASK, clause) or words.has_symbol(clause)
    return bool(
        re.search(r"(?<![\d.])0?\.\d\d", clause) or (is_about and chains.FIGURE.search(clause))
    )


def _split(text: str) -> Iterator[tuple[str, str]]:
    """The clauses, each with the mark that ends it."""
    start = 0
    for found in chains.outside_brackets(_BREAK, text):
        if clause := text[start : found.start()].strip():
            yield clause, found[0].strip()
        start = found.end()
    if clause := text[start:].strip():
        yield clause, ""


def _under(name: Name, label: Name) -> Name:
    """The name, with what it leaves unsaid taken from the label before it."""
    attribute = label.attribute if name.attribute is None else name.attribute
    same = {part.attribute for each in name.mentions for part in each}
    kept = (each for each in label.mentions if not same & {part.attribute for part in each})
    return replace(
        name, attribute=attribute, mentions=(*kept, *name.mentions), text=name.text or label.text
    )
