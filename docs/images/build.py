"""`make images`: every picture in the README and the docs, made by the product."""

from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

import reportgen

HERE = Path(__file__).parent


def pages(name: str, numbers: tuple[int, ...], output: str) -> None:
    """Some pages of an exercise's PDF, side by side."""
    pdf = pypdfium2.PdfDocument(reportgen.solve(name).files(Path("r.pdf"))[Path("r.pdf")])
    sheets = [ImageOps.expand(pdf[n - 1].render(scale=1.4).to_pil(), 1, "#b4bcc6") for n in numbers]
    width, gap = sheets[0].width, 16
    spread = Image.new("RGB", (len(sheets) * (width + gap) - gap, sheets[0].height), "white")
    for at, sheet in enumerate(sheets):
        spread.paste(sheet, (at * (width + gap), 0))
    spread.quantize(128).save(HERE / output, optimize=True)


pages("playtennis", (1, 3), "pages-en.png")
pages("fertilizer", (1, 2), "pages-zh.png")
reportgen.solve("tax-cheat-cart").draw(HERE / "tree-en.png", dpi=144)
reportgen.solve("watermelon-3.0").draw(HERE / "tree-zh.png", dpi=144)
tennis = reportgen.solve("playtennis")
tennis.draw(HERE / "highlight.png", highlight="D6", dpi=144)
tennis.draw(HERE / "dark.png", theme="dark", layout="left-right", dpi=144)
