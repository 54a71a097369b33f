"""What part of a tree fits in the room that a report gives a picture."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from reportgen.model.tree import Node
from reportgen.renderer.drawing import Painter, Part
from reportgen.renderer.label import SMALL
from reportgen.renderer.view import View

WIDTH, HEIGHT = 470, 566  # 166 × 200 mm, in points
LEAST_SCALE = 7.05 / SMALL  # keeps the small print at 7 pt
MOST_NODES = 120  # more never fit


@dataclass(frozen=True)
class Plate:
    dot: str
    root: Node
    stubs: tuple[Node, ...]  # the nodes whose branches are left out here
    nodes: frozenset[Node]


class Page:
    """With `in_set`, the plate is one of several, and its stubs point to the others."""

    def __init__(self, view: View, height: float = HEIGHT, in_set: bool = False) -> None:
        self.view, self.height, self.in_set = view, height, in_set
        self.painter = Painter(view)
        self.layouts = list(dict.fromkeys([view.look.layout, "top-down", "left-right", "indented"]))

    def size(self, part: Part, layout: str) -> tuple[float, float]:
        # Any stub of a set may be continued, and saying so takes the most room.
        return self.painter.size(part, layout, set(part.nodes) if self.in_set else ())

    def fits(self, part: Part, layout: str) -> bool:
        return len(part.nodes) <= MOST_NODES and self._scale(self.size(part, layout)) >= LEAST_SCALE

    def _scale(self, size: tuple[float, float]) -> float:
        return min(WIDTH / size[0], self.height / size[1])

    def layout_for(self, part: Part) -> str | None:
        return next((layout for layout in self.layouts if self.fits(part, layout)), None)

    def branches(self, node: Node, children: Sequence[Node]) -> Part:
        """The node with as many of these children as fit when indented, and at least one."""

        def overflows(count: int) -> bool:
            return not self.fits(Part(node, {node: children[:count]}), "indented")

        counts = range(2, min(len(children), MOST_NODES) + 1)
        return Part(node, {node: children[: 1 + bisect_left(counts, True, key=overflows)]})

    def plate(self, part: Part, layout: str, continued: Collection[Node] = ()) -> Plate:
        # The plates of a set share one size of type.
        largest = LEAST_SCALE if self.in_set else 1
        scale = min(largest, self._scale(self.painter.size(part, layout, continued)))
        stubs = [node for node in part.nodes if self.view.forks(node) and node not in part.opened]
        return Plate(
            self.painter.draw(part, layout, continued, scale),
            part.root,
            tuple(stubs),
            frozenset(part.nodes),
        )
