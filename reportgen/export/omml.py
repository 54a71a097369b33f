"""Formulas as Word's own equations (Office Math Markup)."""

import re
from collections.abc import Iterator
from html import escape

from reportgen.export.blocks import Inline, Span, halves, words
from reportgen.export.tex import TOKEN

_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
_OPERATORS = set("+−×=≈<>/")


def is_portable(content: Inline) -> bool:
    """LibreOffice takes a quotation mark, a brace or a backslash in an equation for markup."""
    return not re.search(r'["{}\\]', words(content))


def equation(content: Inline) -> str:
    return f"<m:oMath>{_row(content)}</m:oMath>"


def _row(content: Inline) -> str:
    """A pair of brackets becomes one node, and a script takes the node before it as its base."""
    parts = list(_tokens(content))
    # A line that continues another starts with a sign, which LibreOffice wants a term before.
    levels: list[list[str]] = [[_text("\u200b")] if parts[:1] and parts[0] in _OPERATORS else []]
    for before, part in zip([None, *parts], parts, strict=False):
        nodes = levels[-1]
        if part == "(":
            levels.append([])
        elif part == ")" and len(levels) > 1:
            inside = "".join(levels.pop())
            levels[-1].append(_node("d", e=inside))
        elif isinstance(part, str):
            nodes.append(_token(part))
        elif part.kind == "sup" and isinstance(before, Span) and before.kind == "sub":
            both = nodes.pop().removeprefix("<m:sSub>").removesuffix("</m:sSub>")
            nodes.append(f"<m:sSubSup>{both}<m:sup>{_row(part.content)}</m:sup></m:sSubSup>")
        elif part.kind in ("sub", "sup"):
            base = nodes.pop() if nodes else _text("\u200b")
            script = {part.kind: _row(part.content)}
            nodes.append(_node(f"s{part.kind.title()}", e=base, **script))
        else:
            nodes.append(_span(part))
    return _text("(").join(map("".join, levels))


def _tokens(content: Inline) -> Iterator[str | Span]:
    for each in content:
        if isinstance(each, str):
            yield from (token for token in TOKEN.findall(each) if not token.isspace())
        else:
            yield each


def _span(span: Span) -> str:
    match span.kind:
        case "var":
            return _run(words(span.content))
        case "name" | "bracket":
            return _text(words(span.content))
        case "frac":
            top, bottom = map(_row, halves(span))
            return _node("f", num=top, den=bottom)
        case "group":
            return _node("d", e=_row(span.content))
        case "sqrt":
            return _node("rad", radPr='<m:degHide m:val="1"/>', deg="", e=_row(span.content))
    return _row(span.content)


def _token(token: str) -> str:
    if token in _OPERATORS or token[0].isdecimal():
        return _run(token)
    return _text(", " if token == "," else token)


def _node(tag: str, **parts: str) -> str:
    inside = "".join(f"<m:{name}>{part}</m:{name}>" for name, part in parts.items())
    return f"<m:{tag}>{inside}</m:{tag}>"


def _text(text: str) -> str:
    """Upright, and never read as an operator."""
    return _run(text, "<m:rPr><m:nor/></m:rPr>")


def _run(text: str, properties: str = "") -> str:
    return f'<m:r>{properties}{_FONT}<m:t xml:space="preserve">{escape(text, False)}</m:t></m:r>'
