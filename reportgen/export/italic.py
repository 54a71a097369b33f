"""An italic for variables. The bundled fonts have none, and WeasyPrint does not slant by itself."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from reportgen.renderer import fonts

_SLANT = (1, 0, 0.2, 1, -45, 0)


def italic(letters: str) -> bytes:
    """Some of the serif's letters, slanted, as a font of their own."""
    serif = TTFont(io.BytesIO(fonts.subset(fonts.SERIF, letters + "x")))  # never empty
    glyphs, names = serif.getGlyphSet(), serif.getBestCmap()
    characters = {code: f"u{code:05X}" for code in sorted(names)}
    sources = {".notdef": ".notdef"} | {name: names[code] for code, name in characters.items()}
    outlines = {}
    for name, source in sources.items():
        pen = T2CharStringPen(glyphs[source].width, None)
        glyphs[source].draw(TransformPen(pen, _SLANT))
        outlines[name] = pen.getCharString()

    builder = FontBuilder(serif["head"].unitsPerEm, isTTF=False)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=serif["head"].created, modified=serif["head"].modified)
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
