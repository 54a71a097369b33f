"""What parts the cells of a text file."""

import re
from collections import Counter
from collections.abc import Iterable

from reportgen.errors import InputError
from reportgen.phrases import Note
from reportgen.table.cells import clean

_NAMES = {"tab": "\t", "space": " ", "comma": ",", "semicolon": ";", "bar": "|"}
_SIGNS = ",;\t|，；、"
# How a separator is also typed by hand: in both widths, or repeated to line the columns up.
_LOOSER = {
    ",": ["[,，]"],
    "，": ["[,，]"],
    ";": ["[;；]"],
    "；": ["[;；]"],
    "\t": [r"[ \t]*\t[ \t]*", r"[^\S\n]+"],
    " ": [r"[^\S\n]{2,}|\t", r"[^\S\n]+"],
}
_QUOTED = r'"[^"\n]*"'


def given(separator: str) -> str:
    sign = _NAMES.get(separator.lower(), separator.replace("\\t", "\t"))
    if len(sign) != 1 or sign in '"\r\n':
        raise InputError(f"--separator takes one character, or one of: {', '.join(_NAMES)}.")
    return sign


def note_on(separator: str) -> Note:
    if separator in " \t":
        return Note("reading.spaces" if separator == " " else "reading.tabs")
    return Note("reading.separator", {"sign": separator})


def sniffed(lines: list[str], listing: bool, source: str) -> str:
    unquoted = (re.sub(_QUOTED, "x", line)[:2000] for line in lines[:40])
    bare = ["\t".join(map(clean, line.split("\t"))) for line in unquoted]
    signs = [sign for sign in _SIGNS if 3 * sum(sign in line for line in bare) > len(bare)]
    # In a list, a space is part of a name unless an ID comes first.
    spaced = any(" " in line for line in bare) and not (
        listing and not re.match(r"\S*\d\S* ", bare[-1])
    )
    if not signs:
        return " " if spaced and 2 * sum(" " in line for line in bare) > len(bare) else ","
    if len(signs) == 1 and (not spaced or all(signs[0] in line for line in bare)):
        return signs[0]  # nothing to choose between, and the sniffer is slow to load
    from clevercsv import Detector

    dialect = Detector().detect("\n".join(bare), delimiters=signs + [" "] * spaced)
    if not dialect or not dialect.delimiter:
        raise InputError(f"Cannot tell what parts the cells of {source}. Say so with --separator.")
    return str(dialect.delimiter)


def regular(text: str, lines: list[str], separator: str) -> tuple[str, str]:
    """The text with one ASCII sign between cells, and that sign."""

    def even(lines: Iterable[str], sign: str) -> int:
        lengths = Counter(re.sub(_QUOTED, "x", line).count(sign) for line in lines)
        return max((count for signs, count in lengths.items() if signs), default=0)

    def parted(text: str, pattern: str) -> str:
        if '"' not in text:
            return re.sub(pattern, "\x1f", text)
        return re.sub(f"({_QUOTED})|{pattern}", lambda found: found[1] or "\x1f", text)

    lines = [line.strip(" \n") for line in lines]
    runs = [re.sub(" +", " ", line) for line in lines]
    best, most = None if separator.isascii() else re.escape(separator), even(runs, separator)
    for pattern in _LOOSER.get(separator, ()):
        if (count := even((parted(line, pattern) for line in lines), "\x1f")) > most:
            best, most = pattern, count
    if best is None:
        return text, separator
    return parted(re.sub(r"(?m)^ +", "", text), best), "\x1f"
