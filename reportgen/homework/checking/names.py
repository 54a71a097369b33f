"""What people call the figures: M1, Gain(S, Outlook), Ent(D^1), Info_age(D), 天气的信息增益."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from reportgen.homework.checking.vocabulary import (
    AMOUNT,
    HAN,
    MASK,
    TARGET,
    Mention,
    Part,
    Vocabulary,
)

_ENTROPY = r"(?i:entropy|entr?|info(?:rmation)?)|(?:信息|经验|香农)?熵|期望信息"
_GINI = r"(?i:gini(?:[ _]?(?:index|idx|impurity|coefficient))?)(?:指数|系数|值)?|基尼(?:指数|系数|值|不纯度)?"
_ERROR = r"(?i:(?:(?:mis)?classification )?error|err)|分类误差|误分类率"
_SHORT = r"(?=[(\[_\d′\ue001-\uf8ff]|\s*$)"  # a letter is a symbol only with more to it, or last

# In order: the pattern, the quantity, and the impurity that it implies.
_HEADS = (
    (r"(?i:(?:mean|average|avg)[ _](?:information )?gain)|平均(?:信息)?增益|增益的?平均值?", "mean_gain", ""),
    (r"(?i:accuracy|acc)|准确率|正确率|精度", "accuracy", ""),
    (r"(?i:error[ _]rate)|错误率", "error_rate", ""),
    (r"(?i:(?:info(?:rmation)?[ _]?)?gain[ _-]?ratios?|I?GR|g_?R|gain_?r|ratio)|(?:信息)?增益[率比]", "ratio", "entropy"),
    (r"(?i:split[ _-]?(?:info(?:rmation)?|entropy|I|E)|intrinsic[ _](?:value|info(?:rmation)?))|IV|SI|(?:分裂|划分|分割)信息[量熵]?|固有值", "split_info", "entropy"),
    (r"(?i:Δ ?gini|gini[ _]?gain|gain[ _]gini)|基尼增益", "gain", "gini"),
    (r"(?i:info(?:rmation)?[ _]?gains?)|IG|信息增益", "gain", "entropy"),
    (rf"(?i:gains?)|SDR|增益|[GgΔ]{_SHORT}", "gain", ""),
    (r"(?i:gini[ _]?(?:split|weighted|children))", "weighted", "gini"),
    (r"(?i:remainder|rem)|(?:经验)?条件熵", "weighted", "entropy"),
    (rf"(?i:weighted(?: (?:mean|average|avg|sum))?)|加权平均值?|N{_SHORT}", "weighted", ""),
    (rf"{_ENTROPY}|[HE]{_SHORT}|[IB](?=[(\[_])", "impurity", "entropy"),
    (_GINI, "impurity", "gini"),
    (_ERROR, "impurity", "error"),
    (rf"(?i:impurity)|不纯度|M{_SHORT}", "impurity", ""),
    ("ρ", "share", ""),
    (r"[Pp](?=[(_\d+-]|\s*$)", "proportion", ""),
)  # fmt: skip
_INNER = r"[^()\[\]]"
_ARGUMENTS = rf"[(\[](?:{_INNER}|[(\[](?:{_INNER}|[(\[]{_INNER}*[)\]])*[)\]])*[)\]]"
_SYMBOL = re.compile(
    r"(?<![A-Za-z])(?:" + "|".join(f"(?P<h{at}>{head[0]})" for at, head in enumerate(_HEADS)) + ")"
    rf"(?![A-Za-z])(?P<script>(?:['′]|_?\d{{1,2}}(?![\d./])|_\{{[^{{}}]*\}}|_(?:[^\W_]|{MASK})+|{MASK}(?=\())*)"
    rf"(?P<arguments> ?{_ARGUMENTS})?"
)
_SIZE = re.compile(r"\|\s*([DST](?:[^|\s][^|]{0,30})?)\s*\|")
_SUBSET = re.compile(r"(?<![A-Za-z])[DST](?:[_^]?\(?(\d{1,2})\)?(?![\d.])|(?=[a-z]{3}|[A-Z][a-z]))")
_KNOWN = re.compile(r"[DS]['′~]|~ ?\{?[DS]")
# Ent(D|a), Info_a(D) and Gini(D, A1 = young) are a test's.
_OF_A_TEST = re.compile(rf"[|,_]\s*[aAX]\s*[()]|(?i:gini)\w*\s?\(\s*D\d*\s*,\s*{MASK}")
_SIDE = re.compile(r"(?i:(?<![a-z])(?:(left)|right)(?![a-z]))|(左)|右")
_COUNTS = re.compile(r"\d+(?:\.\d+)?(?:/[1-9]\d*)?")
_AVERAGED = re.compile(
    r"(?i)weighted|conditional|average|expected|after|children|加权|条件|平均|划分后"
)
_FALL = re.compile(r"(?i)reduction|decrease|fall in|drop in|减少|下降")
_WHOLE = re.compile(
    r"(?i)(?<![a-z])(?:before|parent|node|total|all|whole|entire|overall|root|data ?set)|总|整|根|父|划分前"
)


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

    def unmasked(self, text: str) -> str:
        text = re.sub(MASK, lambda mask: self.masks[ord(mask[0]) - 0xE001].typed, text)
        return text.replace(TARGET, self.vocabulary.data.target.name)

    def has_symbol(self, text: str) -> bool:
        return bool(_SYMBOL.search(text))

    def name(self, text: str) -> Name:
        """What the words before an equals sign, or at the head of a column, say."""
        text = text.strip()
        if self.vocabulary.mentions(text, self.masks)[1] == "" or not text:  # a value such as N
            return self._described(Name(text=text), text)
        if size := _SIZE.search(text):
            name = self._qualified(Name("count", whole=len(size[1]) == 1), size[1])
            return replace(name, text=text)
        *before, found = [None, *_SYMBOL.finditer(text)]
        if not found:
            return self._described(Name(text=text), text, loosely=text.isalpha() and len(text) < 12)
        name, around = self._symbol(found), f"{text[: found.start()]} {text[found.end() :]}"
        earlier = [self._symbol(each) for each in before if each]
        impurity = name.impurity or next((each.impurity for each in earlier if each.impurity), "")
        if name.quantity == "impurity" and _FALL.search(around):
            name = replace(name, quantity="gain")
        elif name.quantity in ("impurity", "error_rate") and _AVERAGED.search(around):
            impurity = impurity or "error" * (name.quantity == "error_rate")
            name = replace(name, quantity="weighted")
        whole = name.whole or bool(_WHOLE.search(around))
        return self._described(replace(name, impurity=impurity, whole=whole), around)

    def _symbol(self, found: re.Match[str]) -> Name:
        head = next(at for at in range(len(_HEADS)) if found[f"h{at}"])
        _, quantity, impurity = _HEADS[head]
        script, inside = found["script"], (found["arguments"] or "").strip()[1:-1]
        name = Name(quantity, impurity, text=found[0])
        if quantity == "proportion":
            first, _, rest = (inside or script.strip("_{}")).partition("|")
            label = self.vocabulary.classes.get(first.rpartition("=")[2])
            return self._qualified(replace(name, label=label), first * (label is None) + rest)
        if quantity == "impurity" and re.fullmatch(r"[\d./+\-\s,;:\[\]()]+", inside):
            groups = re.findall(r"[^\[\]()]*\d[^\[\]()]*", inside)
            counts = tuple(tuple(map(Fraction, _COUNTS.findall(each))) for each in groups)
            if len(counts[0]) > 1 or counts[0][0].denominator > 1 or found[0][0] == "B":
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
        said = name.attribute is not None or name.mentions or name.index or _WHOLE.search(inside)
        strange = not said and re.search(rf"[A-Za-z]{{3}}|[{HAN}]", inside)
        return replace(name, whole=bool(whole), strange=bool(strange))

    def _qualified(self, name: Name, inside: str) -> Name:
        """The name with what its subscript or its arguments add."""
        if subset := _SUBSET.search(inside):
            value = self.vocabulary.mentions(inside[subset.end() :], self.masks)[0]
            if subset[1] or (value and not self.vocabulary.mentions(inside, self.masks)[0]):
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
