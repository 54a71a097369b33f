"""Graphviz's SVG, made fit to stand alone or to sit in a page beside others."""

import re
from base64 import b64encode
from html import unescape

from reportgen.renderer import fonts

_FAMILIES = f"'{fonts.SANS}','Noto Sans CJK SC','PingFang SC','Microsoft YaHei',sans-serif"
# Made-up names would show as tooltips, and IDs would clash between the pictures of a page.
_CLUTTER = re.compile(r"<!--.*?-->\n?|<title>.*?</title>\n?", re.DOTALL)


def finished(svg: str, embed_font: bool) -> str:
    svg = _CLUTTER.sub("", svg[svg.index("<svg") :])
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    # The dashes that Graphviz gives a PNG or a PDF, which are longer than those of its SVG.
    svg = svg.replace('dasharray="5,2"', 'dasharray="6"').replace('ray="1,5"', 'ray="2,6"')
    if not embed_font:
        return svg
    svg = svg.replace(f'font-family="{fonts.SANS}"', f'font-family="{_FAMILIES}"')
    head, _, rest = svg.partition(">")
    return f"{head}>\n<style>{_font_face(text_of(svg))}</style>{rest}"


def text_of(svg: str) -> str:
    """Every line of text in a picture."""
    return "\n".join(map(unescape, re.findall(r"<text[^>]*>([^<]*)</text>", svg)))


def _font_face(text: str) -> str:
    # The range lets the subsets of several pictures add up in one page.
    codes = ",".join(f"U+{ord(each):X}" for each in sorted({*text, " "}))
    font = b64encode(fonts.subset(fonts.SANS, text + " ")).decode()
    return (
        f"@font-face{{font-family:'{fonts.SANS}';unicode-range:{codes};"
        f"src:url(data:font/otf;base64,{font})}}"
    )
