"""An answer's lines, with the Markdown and LaTeX taken off and the code set aside."""

import html
import re
from dataclasses import dataclass

from reportgen.errors import InputError
from reportgen.formula.parse import plain

MOST_CHARACTERS = 1_000_000
MOST_LINES = 10_000
LONGEST_LINE = 5000

_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\([^)\n]*\)?")
_CODE = re.compile(
    r"""^\s*(?:import\s+\w+|from\s+[\w.]+\s+import|def\s+\w+\(|return\b|>>>|\#?\s*print\s*\(|```|~~~)
    | \w\[['"] | =\s*\[['"] | [A-Za-z_\])]\.(?!log|sqrt)[A-Za-z_]\w*\(""",
    re.X,
)
_WORKING = re.compile(r"""[^'"=]*\)\s*=[^'"]*\d\.\d+\W*""")  # a.Gain(Wind) = 0.048
_RULE = re.compile(r"\s*(?:-{2,}|={3,}|·{2,}|\*{2,})\s*")
_BULLET = re.compile(
    r"^(\s*)(?:>\s+(?![\d.]))?(?:[-*+]\s+|•\s*|\d{1,3}(?:\.\s+|[、)]\s*)|\(\d{1,2}\)\s*)?"
)
_HASHES = re.compile(r"^\s*#{1,6}\s+")
_EMPHASIS = re.compile(r"(?<![\d)*])\*\*(?=\S)(.{1,300}?)\*\*|`([^`]*)`")
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_FRACTION = re.compile(rf"\\[dtc]?frac\s*(?:{_GROUP}|(\d))\s*(?:{_GROUP}|(\d))")
_STYLED = re.compile(r"\\(?:text\w*|math\w+|operatorname|boxed|mbox|bm|underline)\s*\{([^{}]*)\}")
_COMMAND = re.compile(r"\\(?:(?:begin|end|tag|label)\{[^{}]*\}|([A-Za-z]+|.))")
_SPELLED = {
    "times": "*", "cdot": "*", "ast": "*", "div": "/", "approx": "≈", "simeq": "≈", "le": "≤",
    "leq": "≤", "leqslant": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥", "lt": "<", "gt": ">",
    "ne": "≠", "neq": "≠", "mid": "|", "vert": "|", "lvert": "|", "rvert": "|", "sum": "Σ",
    "rho": "ρ", "Delta": "Δ", "in": "∈", "to": "→", "rightarrow": "→", "Rightarrow": "→",
    "implies": "→", "quad": ";", "qquad": ";", "\\": ";", "log": " log", "ln": " ln",
    "sqrt": " sqrt", "max": " max", "min": " min", "tilde": "~", "prime": "′",
    **{each: each for each in "_%{}|"},
}  # fmt: skip
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "=", "~=": "≈", "=~": "≈"}
_SIGN = re.compile(r"(?<![|+`\\-])(?:-{1,2}|={1,2})>|[⇒⟶➔➜]|[<>!=~]=|=~")
_UNSEEN = re.compile("[\x00-\x08\ue000-\uf8ff\u200b-\u200f\u2061-\u2064\ufeff]")


@dataclass(frozen=True)
class Line:
    number: int
    typed: str
    text: str  # in plain signs, with its indentation; empty for code
    heading: bool = False
    code: bool = False


def lines_of(answer: str, dollars: bool = False) -> list[Line]:
    """`dollars` says that the table's own values have $ in them, so that it may not be LaTeX's."""
    if len(answer) > MOST_CHARACTERS:
        raise InputError(f"The answer has more than {MOST_CHARACTERS:,} characters.")
    typed = re.split(r"\r\n|\r|\n", answer.rstrip())
    if len(typed) > MOST_LINES:
        raise InputError(f"The answer has more than {MOST_LINES:,} lines.")
    lines = []
    for number, (line, below) in enumerate(zip(typed, [*typed[1:], ""], strict=True), 1):
        line = _PICTURE.sub("", line)
        if len(line) > LONGEST_LINE:
            raise InputError(f"Line {number} has more than {LONGEST_LINE:,} characters.")
        if _CODE.search(line) and not _WORKING.fullmatch(line):
            lines.append(Line(number, line, "", code=True))
            continue
        heading = bool(_HASHES.match(line) or (line.strip() and _RULE.fullmatch(below)))
        text = "" if _RULE.fullmatch(line) else _unmarked(_HASHES.sub("", line), dollars)
        lines.append(Line(number, line, text.rstrip(), heading))
    return lines


def signs(text: str) -> str:
    """One spelling for each sign, in an answer and in the table's names alike."""
    return _SIGN.sub(lambda found: _SIGNS.get(found[0], "→"), plain(_UNSEEN.sub("", text)))


def without_bullet(text: str) -> str:
    return _BULLET.sub(r"\1", text, count=1)


def _unmarked(text: str, dollars: bool) -> str:
    text = re.sub(r"<sub>(.{1,40}?)</sub>", r"_{\1}", text)
    text = re.sub(r"<sup>(.{1,40}?)</sup>", r"^{\1}", text)
    text = html.unescape(re.sub(r"</?(?:br|p|b|i|em|strong)\s*/?>", " ", text))
    text = _EMPHASIS.sub(lambda found: found[1] or found[2] or "", text)
    if "\\" in text or not dollars:
        text = text.replace("$", "")
    if "\\" in text:
        text = _without_latex(text)
    # A bullet and a dash between words would both become signs of arithmetic.
    text = re.sub(r"^(\s*)[•·]\s*", r"\1- ", text).replace("&=", "=").replace("——", ": ")
    if not re.search(r"\d\.\d", text):  # decimal commas
        text = re.sub(r"(?<![\d,(\[])0,(?=\d)|(?<=[=≈] )\d,(?=\d\d)", lambda n: n[0][0] + ".", text)
    text = re.sub(r"(?<=\s)~(?=\s*\d)", "≈", text)
    text = re.sub(r"<-+\s|←", ", ", text)
    text = re.sub(r"([_^])\{(\w+)\}", r"\1\2 ", signs(text))
    return re.sub(r"(?<=\w) (?=[()])", "", text) if "_" in text else text


def _without_latex(text: str) -> str:
    def fraction(found: re.Match[str]) -> str:
        halves = (found[1] or found[2] or "", found[3] or found[4] or "")
        top, bottom = (each if re.fullmatch(r"[\d.]+", each) else f"({each})" for each in halves)
        return f"({top}/{bottom})"

    for _ in range(4):  # from the inside out
        text = _FRACTION.sub(fraction, _STYLED.sub(r"\1", text))
    text = re.sub(r"\\\\\s*(?=&?\s*(?:=|\\approx|$))", " ", text).replace("&", "")
    return _COMMAND.sub(lambda found: _SPELLED.get(found[1] or "", " "), text)
