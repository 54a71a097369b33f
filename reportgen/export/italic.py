"""An italic for variables. The bundled fonts have none, and WeasyPrint does not slant by itself."""

import io
import string
from functools import cache

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from reportgen.renderer import fonts

_LETTERS = string.ascii_letters + "αβγεμρσ"
_SLANT = (1, 0, 0.2, 1, -45, 0)


@cache
def italic() -> bytes:
    """The serif's letters, slanted, as a font of their own."""
    serif = TTFont(io.BytesIO(fonts.subset(fonts.SERIF, _LETTERS)))
    glyphs, names = serif.getGlyphSet(), serif.getBestCmap()
    characters = {ord(letter): f"uni{ord(letter):04X}" for letter in _LETTERS}
    sources = {".notdef": ".notdef"} | {name: names[code] for code, name in characters.items()}
    outlines = {}
    for name, source in sources.items():
        pen = T2CharStringPen(glyphs[source].width, None)
        glyphs[source].draw(TransformPen(pen, _SLANT))
        outlines[name] = pen.getCharString()

    builder = FontBuilder(serif["head"].unitsPerEm, isTTF=False)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(sources))
    builder.setupCharacterMap(characters)
    builder.setupCFF(fonts.ITALIC, {"FullName": fonts.ITALIC}, outlines, {})
    builder.setupHorizontalMetrics(
        {name: (glyphs[each].width, 0) for name, each in sources.items()}
    )
    builder.setupHorizontalHeader(ascent=serif["hhea"].ascent, descent=serif["hhea"].descent)
    builder.setupNameTable({"familyName": fonts.ITALIC, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(saved := io.BytesIO())
    return saved.getvalue()
