"""What people call the figures: M1, Gain(S, Outlook), Ent(D^1), Info_age(D), 天气的信息增益."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from reportgen.homework.checking.reading import wording
from reportgen.homework.checking.vocabulary import (
    AMOUNT,
    HAN,
    MASK,
    TARGET,
    Mention,
    Part,
    Vocabulary,
)

OTHER = "other"  # the quantity of a name that is none of ours
OF_NO_NODE = ("accuracy", "error_rate", OTHER)

# A letter is a symbol only with more to it, or at the end.
_ALONE = rf"(?=[(\[_\d′]|{MASK}|\s*$)"
_INFO = "info(?:rmation)?"
# In order: the quantity, the impurity that it implies, its words in any case, and its exact ones.
_HEADS = (
    ("mean_gain", "", "(?:mean|average|avg)[ _](?:information )?gain", "平均(?:信息)?增益"),
    ("accuracy", "", "accuracy|acc", "准确率|正确率|精度"),
    ("error_rate", "", "error[ _]rate", "错误率"),
    ("ratio", "entropy", f"(?:{_INFO}[ _]?)?gain[ _-]?ratios?|ratio", "(?:信息)?增益[率比]"),
    ("ratio", "entropy", "gain_?r", "I?GR|g_?[Rr]"),
    ("split_info", "entropy", f"split[ _-]?(?:{_INFO}|entropy|I|E)", "(?:分裂|分割)信息[量熵]?"),
    ("split_info", "entropy", f"intrinsic[ _](?:value|{_INFO})", "IV|SI|固有值"),
    ("gain", "gini", "Δ ?gini|gini[ _]?gain|gain[ _]gini", "基尼增益"),
    ("gain", "entropy", f"{_INFO}[ _]?gains?", "IG|信息增益"),
    ("gain", "", "gains?", f"增益|[GgΔ]{_ALONE}"),
    ("weighted", "gini", "gini[ _]?(?:split|weighted|children)", "加权基尼(?:指数|系数)?"),
    ("weighted", "entropy", "remainder|rem", "(?:经验)?条件熵"),
    ("weighted", "", "weighted(?: (?:mean|average|avg|sum))?", f"加权平均值?|N{_ALONE}"),
    ("impurity", "entropy", f"entropy|entr?|{_INFO}", "(?:信息|经验|香农)?熵|期望信息"),
    ("impurity", "entropy", "shannon", rf"[HE]{_ALONE}|[IB](?=[(\[_])"),
    (
        "impurity",
        "gini",
        "gini(?:[ _]?(?:index|idx|impurity|coefficient))?",
        "基尼(?:指数|系数|值)?",
    ),
    ("impurity", "error", "(?:(?:mis)?classification )?error|err", "分类误差|误分类率"),
    ("impurity", "", "impurity", f"不纯度|M{_ALONE}"),
    ("share", "", "rho", "ρ"),
    ("proportion", "", "prob", r"[Pp](?=[(_\d+-]|\s*$)"),
)
_INNER = r"[^()\[\]]"
_ARGUMENTS = rf"[(\[](?:{_INNER}|[(\[](?:{_INNER}|[(\[]{_INNER}*[)\]])*[)\]])*[)\]]"
_HEAD = "|".join(f"(?P<h{at}>(?i:{head[2]})|{head[3]})" for at, head in enumerate(_HEADS))
_SCRIPT = (
    rf"(?:['′]|_?\d{{1,2}}(?![\d./])|_\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}"
    rf"|_(?:[^\W_]|{MASK})+|{MASK}(?=\())*"
)
_SYMBOL = re.compile(
    rf"(?<![A-Za-z])(?:{_HEAD})(?![A-Za-z])(?P<script>{_SCRIPT})(?P<arguments> ?{_ARGUMENTS})?"
)
_SIZE = re.compile(r"\|\s*([DST](?:[^|\s][^|]{0,30})?)\s*\|")
_SUBSET = re.compile(r"(?<![A-Za-z])[DST](?:[_^]?\(?(\d{1,2})\)?(?![\d.])|(?=[a-z]{3}|[A-Z][a-z]))")
_KNOWN = re.compile(r"[DS]['′~]|~ ?\{?[DS]")
# Ent(D|a), Info_a(D) and Gini(D, A1 = young) are a test's.
_OF_A_TEST = re.compile(rf"[|,_]\s*[aAX]\s*[()]|(?i:gini)\w*\s?\(\s*D\d*\s*,\s*{MASK}")
_SIDE = re.compile(r"(?i:(?<![a-z])(?:(left)|right)(?![a-z]))|(左)|右")
_COUNTS = re.compile(r"\d{1,15}(?:/[1-9]\d{0,15}|\.\d{1,15})?")


@dataclass(frozen=True)
class Name:
    """What some words say of the figure that they name. The rest is left to where they stand."""

    quantity: str = ""  # "impurity" is a node's, a branch's or a test's
    impurity: str = ""
    attribute: int | None = None
    mentions: tuple[Mention, ...] = ()  # the conditions
    index: int | None = None
    of_test: bool = False  # the conditions name the test, and the index its branch
    whole: bool = False  # it speaks of the node's own rows
    counts: tuple[tuple[Fraction, ...], ...] = ()  # I(2, 3), or info([2, 3], [4, 0])
    label: int | None = None  # the class of a proportion
    strange: bool = False  # its argument is no word of the table
    text: str = ""

    @property
    def is_placed(self) -> bool:
        """Whether it says anything of which rows or test it is about."""
        return bool(self.mentions or self.index or self.whole) or self.attribute is not None


@dataclass(frozen=True, eq=False)
class Words:
    """Reads the pieces of one masked line."""

    vocabulary: Vocabulary
    masks: list[Part]

    def symbol(self, text: str, at: int) -> tuple[Name, int] | None:
        """The symbol that starts at a place in a formula, and where it ends."""
        if size := _SIZE.match(text, at):
            return self._qualified(Name("count", whole=len(size[1]) == 1), size[1]), size.end()
        found = _SYMBOL.match(text, at)
        return (self._symbol(found), found.end()) if found else None

    def masked(self, text: str) -> str:
        return self.vocabulary.masked(text, self.masks)

    def parts(self, text: str) -> list[Part]:
        """The attributes, and the conditions that name theirs."""
        return [self.masks[ord(each) - 0xE001] for each in re.findall(MASK, text)]

    def mentions(self, text: str) -> tuple[list[Mention], str]:
        return self.vocabulary.mentions(text, self.masks)

    def unmasked(self, text: str) -> str:
        text = re.sub(MASK, lambda mask: self.parts(mask[0])[0].typed, text)
        return text.replace(TARGET, self.vocabulary.data.target.name)

    def has_symbol(self, text: str) -> bool:
        return bool(_SYMBOL.search(text))

    def names_a_figure(self, text: str) -> bool:
        """Whether a number straight after the words is a figure: "Sunny", "the gain"."""
        found, rest = self.mentions(text)
        if any(each.end() == len(text) for each in _SYMBOL.finditer(text)):
            return bool(found) or not wording.FILLER.sub("", _SYMBOL.sub("", text))
        named = {part.attribute for each in found for part in each}
        return bool(named) and named <= self.vocabulary.values.keys() and not rest.strip(" -")

    def name(self, text: str) -> Name:
        """What the words before an equals sign, or at the head of a column, say."""
        text = text.strip()
        if self.mentions(text)[1] == "" or not text:  # a value such as N
            return self._described(Name(text=text), text)
        if size := _SIZE.search(text):
            name = self._qualified(Name("count", whole=len(size[1]) == 1), size[1])
            return replace(name, text=text)
        if not (symbols := list(_SYMBOL.finditer(text))):
            return self._described(Name(text=text), text, loosely=text.isalpha() and len(text) < 12)
        *before, found = symbols
        name, around = self._symbol(found), f"{text[: found.start()]} {text[found.end() :]}"
        earlier = [self._symbol(each) for each in before]
        impurity = name.impurity or next((each.impurity for each in earlier if each.impurity), "")
        if name.quantity == "impurity" and wording.FALL.search(around):
            name = replace(name, quantity="gain")
        elif name.quantity in ("impurity", "error_rate") and wording.AVERAGED.search(around):
            impurity = impurity or "error" * (name.quantity == "error_rate")
            name = replace(name, quantity="weighted")
        whole = name.whole or bool(wording.WHOLE.search(around))
        return self._described(replace(name, impurity=impurity, whole=whole), around)

    def _symbol(self, found: re.Match[str]) -> Name:
        head = next(at for at in range(len(_HEADS)) if found[f"h{at}"])
        quantity, impurity = _HEADS[head][:2]
        script, inside = found["script"], (found["arguments"] or "").strip()[1:-1]
        name = Name(quantity, impurity, text=found[0])
        if quantity == "proportion":
            first, _, rest = (inside or script.strip("_{}")).partition("|")
            label = self.vocabulary.classes.get(first.rpartition("=")[2])
            return self._qualified(replace(name, label=label), first * (label is None) + rest)
        if quantity == "impurity" and re.fullmatch(r"[\d./+\-\s,;:\[\]()]+", inside):
            groups = re.findall(r"[^\[\]()]*\d[^\[\]()]*", inside)
            counts = tuple(tuple(map(Fraction, _COUNTS.findall(each))) for each in groups)
            if counts and (
                len(counts[0]) > 1 or counts[0][0].denominator > 1 or found[0][0] == "B"
            ):
                return replace(name, counts=counts)
        if quantity == "gain" and re.search("['′]", script):
            name = replace(name, quantity="net_gain")
        if index := re.fullmatch(r"_?(\d+)", script):
            name, script = replace(name, index=int(index[1])), ""
        if quantity == "impurity" and re.fullmatch(_KNOWN.pattern + r"\}?", inside.strip()):
            return replace(name, quantity="known")
        name = self._qualified(self._qualified(name, script.strip("_{}'′")), inside)
        if name.quantity == "impurity" and found[f"h{head}"] == "H" and re.search(MASK, script):
            return replace(name, quantity="split_info")  # 李航's H_A(D)
        if (
            name.quantity == "impurity"
            and name.attribute is not None
            and not name.mentions
            and name.index
        ):
            return replace(name, quantity="weighted")  # H(D2|A1)
        if name.quantity == "impurity" and _OF_A_TEST.search(found[0]) and not name.index:
            return replace(name, quantity="weighted", of_test=True)
        whole = name.attribute is None and re.fullmatch(rf"\s*[DSTY{TARGET}]\s*", inside)
        said = (
            name.attribute is not None
            or name.mentions
            or name.index
            or wording.WHOLE.search(inside)
        )
        strange = not said and re.search(rf"[A-Za-z]{{3}}|[{HAN}]", inside)
        if strange and name.quantity not in ("impurity", "accuracy", "error_rate"):
            return replace(name, quantity=OTHER)
        return replace(name, whole=bool(whole), strange=bool(strange))

    def _qualified(self, name: Name, inside: str) -> Name:
        """The name with what its subscript or its arguments add."""
        if subset := _SUBSET.search(inside):
            value = self.mentions(inside[subset.end() :])[0]
            if subset[1] or (value and not self.mentions(inside)[0]):
                inside = inside[: subset.start()] + " " + inside[subset.end() :]
                name = replace(name, index=int(subset[1]) if subset[1] else name.index)
        pieces = re.split(r"[,;|∧&](?![^{}]*\})", inside) if inside else []
        for at, piece in enumerate(pieces):
            piece = piece.strip()
            if piece in ("D", "S") or (piece == "T" and len(pieces) > 1 and not at):
                continue
            amount = re.fullmatch(rf"(?:({MASK})\s*=|[A-Za-z]\s*=)?\s*({AMOUNT})", piece)
            name = self._described(name, (amount[1] or "") if amount else piece, loosely=True)
            if (
                amount
                and name.attribute is not None
                and (part := self._at(name.attribute, amount[2]))
            ):
                name = replace(name, mentions=(*name.mentions, (part,)), of_test=True)
            elif amount:
                name = self._described(name, amount[2])
        return name

    def _at(self, attribute: int, amount: str) -> Part | None:
        """A number after an attribute: a threshold, or as in 李航's A1 = 2 a value's place."""
        values = self.vocabulary.values.get(attribute)
        if values is None:
            return self.vocabulary.cut(attribute, "≤", amount)
        placed = amount.isdigit() and 0 < int(amount) <= len(values.words)
        code = values.get(amount)
        code = int(amount) - 1 if code is None and placed else code
        return None if code is None else Part(attribute, frozenset([code]))

    def _described(self, name: Name, text: str, loosely: bool = False) -> Name:
        found, rest = self.vocabulary.mentions(text, self.masks, loosely)
        attributes = [each[0].attribute for each in found if not each[0].is_condition]
        mentions = (*name.mentions, *(each for each in found if each[0].is_condition))
        if name.index is None and len(rest) < 12 and (side := _SIDE.search(rest)):
            name = replace(name, index=1 if side[1] or side[2] else 2)
        attribute = attributes[-1] if attributes and name.attribute is None else name.attribute
        return replace(name, attribute=attribute, mentions=mentions)
