"""Pictures that fit a report's page: one of a small tree, an overview and subtrees of a large."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from reportgen.model.tree import Node, Tree
from reportgen.phrases import Phrases
from reportgen.renderer.atlas import Atlas
from reportgen.renderer.drawing import Part
from reportgen.renderer.look import Look
from reportgen.renderer.page import HEIGHT, MOST_NODES, Page, Plate
from reportgen.renderer.view import View

__all__ = ["Plate", "plates"]

_STEP_HEIGHT = 330  # the tree so far follows every decision, so it gets half a page
_MOST_LEVELS = 24  # more never fit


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
    page = Page(view, HEIGHT if after is None else _STEP_HEIGHT)
    whole = Part.under(view, tree.root, MOST_NODES)
    if whole and (layout := page.layout_for(whole)):
        return [page.plate(whole, layout)]
    if after is None and not view.path:
        return Atlas(view).plates(most)
    for part, layouts in _along_path(page) if view.path else _around_decision(page):
        if fitting := [layout for layout in layouts if page.fits(part, layout)]:
            return [page.plate(part, fitting[0])]
    return [page.plate(part, "indented")]  # the least that was offered


def _around_decision(page: Page) -> Iterator[tuple[Part, list[str]]]:
    """The latest decision with less and less above it, and the layouts to try."""
    tree = page.view.tree
    made = tree.decisions[tree.number[tree.decisions] <= (page.view.after or 0)]
    latest = Node(tree, int(made[-1]) if len(made) else 0)
    forks = [node for node in latest.lineage[-_MOST_LEVELS:] if page.view.forks(node)]
    for start, root in enumerate(forks):
        yield Part(root, {node: node.children for node in forks[start:]}), page.layouts
    yield page.branches(latest, latest.children) if forks else Part(latest, {}), []


def _along_path(page: Page) -> Iterator[tuple[Part, list[str]]]:
    """The path with its side branches, then without them, then less and less of it."""
    view, root = page.view, page.view.tree.root
    nodes = [Node(view.tree, int(node)) for node in sorted({0, *view.path})]
    forks = [node for node in nodes[:MOST_NODES] if view.forks(node)]
    yield Part.reached(root, {node: node.children for node in forks}), page.layouts
    if nodes == nodes[-1].lineage:
        for start in range(max(0, len(nodes) - _MOST_LEVELS), len(nodes)):
            steps = {node: [child] for node, child in pairwise(nodes[start:])}
            yield Part(nodes[start], steps), ["chain"]
        return
    # A row with missing values takes many paths, and their common start sums them up.
    taken = [
        (node, [child for child in node.children if child.id in view.path] or node.children)
        for node in forks
    ]
    for count in range(len(taken), 0, -1):
        yield Part.reached(root, dict(taken[:count])), page.layouts
    yield page.branches(*taken[0]), []
