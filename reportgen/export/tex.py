"""Formulas in TeX's notation, which LaTeX and Markdown share."""

import re
from collections.abc import Callable

from reportgen.export.blocks import Inline, Span, halves, words

_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "varepsilon", "θ": "theta"}
_GREEK |= {"λ": "lambda", "μ": "mu", "π": "pi", "ρ": "rho", "σ": "sigma", "Δ": "Delta"}
_NAMED = {"×": "times", "÷": "div", "±": "pm", "≈": "approx", "≠": "ne", "≤": "le", "≥": "ge"}
_NAMED |= {"∈": "in", "∉": "notin", "→": "rightarrow", "∞": "infty", "Σ": "Sigma"}
SYMBOLS = {sign: f"\\{name} " for sign, name in (_GREEK | _NAMED).items()} | {"−": "-"}
_SIGNS = SYMBOLS | {"′": "'", "|": r"\vert ", "…": r"\dots ", "%": r"\%", "Σ": r"\sum\nolimits "}
_SIGNS |= {"log": r"\log ", "max": r"\max ", "\u2003": r"\quad "}

# A word or several, a number, spaces, or any other character.
_LETTER = r"[^\W\d_\u0370-\u03ff]"
TOKEN = re.compile(rf"{_LETTER}+(?:[ _]{_LETTER}+)*|[0-9][0-9.]*(?:e-?[0-9]+)?|[ \xa0]+|.", re.S)


def formula(content: Inline, text: Callable[[str], str], fraction: str = r"\frac") -> str:
    """`text` sets words, such as an attribute's name, inside a formula."""

    def token(found: re.Match[str]) -> str:
        each = found[0]
        if each in _SIGNS:
            return _SIGNS[each]
        if re.fullmatch(r"[0-9.]+|[-+=<>()/,:;!]", each):
            return each
        if re.fullmatch(r"[A-Za-z]+", each):
            return rf"\mathrm{{{each}}}"
        return " " if each.isspace() else text(each)

    def inner(content: Inline, fraction: str = fraction) -> str:
        return formula(content, text, fraction)

    def span(part: Span) -> str:
        match part.kind:
            case "var" if re.fullmatch(r"[A-Za-z]+", words(part.content)):
                return words(part.content)
            case "name":
                return text(words(part.content))
            case "sub" | "sup":
                script = inner(part.content, r"\frac")
                return f"{'_' if part.kind == 'sub' else '^'}{{{script}}}"
            case "frac":
                top, bottom = (inner(half, r"\frac") for half in halves(part))
                return f"{fraction}{{{top}}}{{{bottom}}}"
            case "group":
                return rf"\left({inner(part.content)}\right)"
            case "bracket":
                return r"\biggl(" if part.content == ("(",) else r"\biggr)"
            case "sqrt":
                return rf"\sqrt{{{inner(part.content)}}}"
        return inner(part.content)

    parts = (TOKEN.sub(token, each) if isinstance(each, str) else span(each) for each in content)
    return re.sub(" +", " ", "".join(parts)).strip()
