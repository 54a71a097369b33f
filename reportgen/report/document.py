"""The one type between the report and the writers."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Document:
    """A report as semantic HTML, in the vocabulary that docs/architecture.md lists."""

    title: str
    lang: str
    body: str  # what goes inside <body>
    css: str  # the style sheets, joined; they name the families of `renderer.fonts`
    pictures: Mapping[str, str] = field(default_factory=dict)  # DOT, by the `src` of its <img>
    author: str | None = None
