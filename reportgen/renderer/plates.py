"""Pictures that fit a report's page: one for a small tree, an overview and subtrees for a large."""

from bisect import bisect_left
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np

from reportgen.model.tree import Node, Tree
from reportgen.phrases import Phrases
from reportgen.renderer.drawing import Painter, Part
from reportgen.renderer.label import SMALL
from reportgen.renderer.layout import LAYOUTS
from reportgen.renderer.look import Look
from reportgen.renderer.view import Role, View

WIDTH, HEIGHT = 470, 567  # 166 × 200 mm, in points
LEAST_SCALE = 7.05 / SMALL  # keeps the small print at 7 pt
_STEP_HEIGHT = 300  # the tree so far comes after every decision, so it gets half a page
_MOST_NODES = 120  # more never fit
_ONE_PLATE = 32  # about as many nodes as a plate can be counted on to hold


@dataclass(frozen=True)
class Plate:
    dot: str
    root: Node
    stubs: tuple[Node, ...]  # the nodes whose branches are left out here


def plates(
    tree: Tree,
    phrases: Phrases,
    look: Look | None = None,
    *,
    after: int | None = None,
    kept: Tree | None = None,
    path: Collection[int] = (),
    linked: Collection[int] | None = None,
    most: int | None = None,
) -> list[Plate]:
    """The first `most` plates of a tree; with `after` or `path`, the one plate that shows it."""
    view = View(tree, phrases, look or Look(), after, kept, frozenset(path), linked)
    page = _Page(view, HEIGHT if after is None else _STEP_HEIGHT)
    if after is not None or view.path:
        return [page.plate(*page.around(_focus(view)), continued=())]
    chosen = _Atlas(page).parts(most)
    roots = {part.root for part, _ in chosen}
    # The plates of a set share one size of type.
    largest = 1 if len(chosen) == 1 else LEAST_SCALE
    return [page.plate(part, layout, roots, largest) for part, layout in chosen]


def _focus(view: View) -> list[Node]:
    """The nodes that a single plate is about, with their ancestors, from the root down."""
    if view.path:
        return [Node(view.tree, node) for node in sorted({0, *view.path})]
    decisions = view.tree.decisions
    made = decisions[view.tree.number[decisions] <= (view.after or 0)]
    return Node(view.tree, int(made[-1]) if len(made) else 0).lineage


class _Page:
    """What fits in the room that a picture has."""

    def __init__(self, view: View, height: float) -> None:
        self.view, self.height, self.painter = view, height, Painter(view)
        self.layouts = sorted(LAYOUTS, key=lambda layout: layout != view.look.layout)

    def _scale(self, part: Part, layout: str, continued: Collection[Node]) -> float:
        width, height = self.painter.size(part, layout, continued)
        return min(WIDTH / width, self.height / height)

    def fits(self, part: Part, layout: str) -> bool:
        nodes = part.nodes
        # Any stub may be continued, and saying so takes the most room.
        return len(nodes) <= _MOST_NODES and self._scale(part, layout, set(nodes)) >= LEAST_SCALE

    def layout_for(self, part: Part | None) -> str | None:
        return next((each for each in self.layouts if part and self.fits(part, each)), None)

    def branches(self, node: Node, children: Sequence[Node]) -> Part:
        """The node with as many of these children as fit in a list, and at least one."""
        counts = range(2, min(len(children), _MOST_NODES) + 1)
        count = 1 + bisect_left(
            counts, True, key=lambda n: not self.fits(Part(node, {node: children[:n]}), "indented")
        )
        return Part(node, {node: children[:count]})

    def around(self, focus: list[Node]) -> tuple[Part, str]:
        for part in self._ever_less(focus):
            if part and (layout := self.layout_for(part)):
                return part, layout
        last = focus[-1]
        if self.view.forks(last):
            return self.branches(last, last.children), "indented"
        return Part(last, {}), self.layouts[0]

    def _ever_less(self, focus: list[Node]) -> Iterator[Part | None]:
        """The whole tree, then the focus with its side branches, then with less and less above."""
        view = self.view
        yield Part.under(view, view.tree.root, _MOST_NODES)
        forks = [node for node in focus if view.forks(node)][-_MOST_NODES:]
        full = {node: node.children for node in forks}
        # A path matters more than its side branches; a decision, more than its ancestry.
        bare = {
            node: [child for child in children if child.id in view.path] or children
            for node, children in full.items()
        }
        for start, root in enumerate(forks):
            for opened in (full, bare) if view.path and not start else (bare,):
                reached = set(Part(root, opened).nodes)
                yield Part(root, {node: opened[node] for node in forks if node in reached})

    def plate(
        self, part: Part, layout: str, continued: Collection[Node], largest: float = 1
    ) -> Plate:
        scale = min(largest, self._scale(part, layout, continued))
        role = self.view.role
        stubs = tuple(node for node in part.nodes if role(node, node in part.opened) is Role.STUB)
        return Plate(self.painter.draw(part, layout, continued, scale), part.root, stubs)


class _Atlas:
    """Cuts a tree into few parts that each fit the page."""

    def __init__(self, page: _Page) -> None:
        self.page, self.view = page, page.view
        tree = page.view.tree
        self.depths = np.zeros(len(tree.parent), np.intp)
        self.sizes = np.ones(len(tree.parent), np.intp)  # the nodes to be shown in each subtree
        levels = tree.levels[: None if page.view.look.depth is None else page.view.look.depth + 1]
        for depth, level in reversed(list(enumerate(levels))[1:]):
            self.depths[level] = depth
            np.add.at(self.sizes, tree.parent[level], self.sizes[level])

    def parts(self, most: int | None) -> list[tuple[Part, str]]:
        root = self.view.tree.root
        chosen: list[tuple[Part, str]] = []
        waiting = deque([(root, root.children)])
        while waiting and len(chosen) != most:
            node, children = waiting.popleft()
            part, layout = self._next(node, children, is_overview=not chosen)
            chosen.append((part, layout))
            if node in part.opened and (rest := children[len(part.opened[node]) :]):
                waiting.appendleft((node, rest))
            waiting += [(stub, stub.children) for stub in self._stubs(part)]
        return [chosen[0], *sorted(chosen[1:], key=lambda each: each[0].root.number)]

    def _stubs(self, part: Part) -> list[Node]:
        return [node for node in part.nodes if self.sizes[node.id] > 1 and node not in part.opened]

    def _whole(self, node: Node) -> Part | None:
        return Part.under(self.view, node, _MOST_NODES, int(self.depths[node.id]))

    def _next(self, node: Node, children: list[Node], is_overview: bool) -> tuple[Part, str]:
        whole = self._whole(node) if len(children) == self.view.tree.width[node.id] else None
        layouts = self.page.layouts if is_overview else ["indented"]
        for layout in layouts:
            if whole and self.page.fits(whole, layout):
                return whole, layout
        start = Part(node, {node: children})
        filled = [
            (self._filled(start, each), each) for each in layouts if self.page.fits(start, each)
        ]
        if not filled:
            return self.page.branches(node, children), "indented"
        # An overview should have the shape of a tree where it can.
        return max(filled, key=lambda each: (each[1] != "indented", len(each[0].opened)))

    def _filled(self, part: Part, layout: str) -> Part:
        """The part grown so that it leaves few stubs, and large ones."""
        # A subtree too large for a plate has to be cut somewhere, so cut it here, largest first.
        large: list[tuple[int, int]] = []
        fresh = part.opened[part.root]
        while True:
            for node in fresh:
                if self.sizes[node.id] > _ONE_PLATE:
                    heappush(large, (-int(self.sizes[node.id]), node.id))
            if not large:
                break
            node, fresh = Node(self.view.tree, heappop(large)[1]), ()
            trial = Part(part.root, {**part.opened, node: node.children})
            if self.page.fits(self._absorbed(trial, node), layout):
                part, fresh = self._absorbed(trial, node), node.children
        # Then take in whole subtrees, smallest first: each saves a plate.
        for stub in sorted(self._stubs(part), key=lambda node: self.sizes[node.id]):
            if whole := self._whole(stub):
                trial = Part(part.root, {**part.opened, **whole.opened})
                part = trial if self.page.fits(trial, layout) else part
        return part

    def _absorbed(self, part: Part, node: Node) -> Part:
        """The part with the subtrees under `node` that are too small to deserve a plate."""
        opened = dict(part.opened)
        for child in node.children:
            if self.sizes[child.id] <= 9 and (whole := self._whole(child)):
                opened.update(whole.opened)
        return Part(part.root, opened)
