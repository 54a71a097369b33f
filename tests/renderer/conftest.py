"""Trees to draw, and a reader for the SVG that comes out."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
import pytest

from reportgen.builder import PRESETS, grow
from reportgen.phrases import Phrases
from reportgen.renderer.engine import render
from reportgen.table.dataset import Categorical, Dataset, Numeric

SVG = "{http://www.w3.org/2000/svg}"


def _column(name, cells):
    if not any(isinstance(cell, str) for cell in cells):
        return Numeric(name, np.array(cells, float))
    values = tuple(dict.fromkeys(cell for cell in cells if cell is not None))
    codes = {value: code for code, value in enumerate(values)}
    return Categorical(name, np.array([codes.get(cell, -1) for cell in cells]), values)


def _tree(columns, settings=PRESETS["gini"]):
    *attributes, target = (_column(name, list(cells)) for name, cells in columns.items())
    return grow(Dataset(tuple(attributes), target, np.arange(len(target.cells))), settings).tree


@dataclass
class Text:
    words: str
    x: float
    y: float
    size: float
    colour: str


class Picture:
    """A drawn picture, measured in points."""

    def __init__(self, dot):
        self.svg = render([dot], "svg", embed_font=False)[0].decode()
        self.root = ElementTree.fromstring(self.svg)
        self.width, self.height = (float(self.root.get(side)[:-2]) for side in ("width", "height"))
        transform = self.root.find(SVG + "g").get("transform")
        zoom, _, _, right, down = map(float, re.findall(r"-?[\d.]+", transform))
        self.texts = [
            Text(
                each.text,
                (float(each.get("x")) + right) * zoom,
                (float(each.get("y")) + down) * zoom,
                float(each.get("font-size")) * zoom,
                each.get("fill"),
            )
            for each in self.root.iter(SVG + "text")
        ]
        self.words = [text.words for text in self.texts]
        self.links = re.findall(r'href="#([^"]*)"', self.svg)

    def __getitem__(self, words):
        return self.texts[self.words.index(words)]


@pytest.fixture(scope="session")
def tree_of():
    """Grows the tree of {name: cells}, whose last column is the target."""
    return _tree


@pytest.fixture(scope="session")
def drawn():
    return Picture


@pytest.fixture(scope="session")
def en():
    return Phrases("en")


@pytest.fixture(scope="session")
def weather():
    """Quinlan's tree: outlook, then humidity under sunny and wind under rain."""
    outlook = {"s": "sunny", "o": "overcast", "r": "rain"}
    return _tree(
        {
            "outlook": [outlook[each] for each in "ssorrrossrsoor"],
            "humidity": ["high" if each == "h" else "normal" for each in "hhhhnnnhnnnhnh"],
            "wind": ["weak" if each == "w" else "strong" for each in "wswwwsswwwssws"],
            "play": ["yes" if each == "y" else "no" for each in "nnyyynynyyyyyn"],
        }
    )


@pytest.fixture(scope="session")
def noise():
    """Grows a ragged tree on random rows, with names of about a given length."""

    def grown(seed, rows, classes=3, length=4, method="gini"):
        random = np.random.default_rng(seed)

        def words(stem, count):
            return [f"{stem * length} {each}" for each in random.integers(count, size=rows)]

        columns = {
            f"{stem * length}": words(stem, n) for stem, n in zip("a乙c", (2, 5, 9), strict=True)
        }
        columns["size"] = random.normal(size=rows).round(2).tolist()
        return _tree({**columns, "class": words("k", classes)}, PRESETS[method])

    return grown


@pytest.fixture(scope="session")
def chain():
    """Alternating classes along one number: every test peels off one row, 1,500 times."""
    return _tree({"x": range(1501), "y": ["ab"[each % 2] for each in range(1501)]})
