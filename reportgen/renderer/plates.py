"""Pictures that fit a report's page: one of a small tree, an overview and subtrees of a large."""

from collections.abc import Collection, Iterator

from reportgen.model.tree import Node, Tree
from reportgen.phrases import Phrases
from reportgen.renderer.atlas import Atlas
from reportgen.renderer.drawing import Part
from reportgen.renderer.look import Look
from reportgen.renderer.page import HEIGHT, MOST_NODES, Page, Plate
from reportgen.renderer.view import View

__all__ = ["Plate", "plates"]

_STEP_HEIGHT = 300  # the tree so far follows every decision, so it gets half a page
_MOST_LEVELS = 20  # more never fit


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
    forks = [node for node in _focus(view) if view.forks(node)]
    if not forks:
        return [page.plate(Part(tree.root, {}), view.look.layout)]
    for part in _ever_less(view, forks):
        if layout := page.layout_for(part):
            return [page.plate(part, layout)]
    return [page.plate(page.branches(forks[-1], _taken(view, forks[-1])), "indented")]


def _focus(view: View) -> list[Node]:
    """The nodes that a single plate is about, with their ancestors, from the root down."""
    if view.path:
        return [Node(view.tree, int(node)) for node in sorted({0, *view.path})]
    decisions = view.tree.decisions
    made = decisions[view.tree.number[decisions] <= (view.after or 0)]
    return Node(view.tree, int(made[-1]) if len(made) else 0).lineage


def _taken(view: View, node: Node) -> list[Node]:
    return [child for child in node.children if child.id in view.path] or node.children


def _ever_less(view: View, forks: list[Node]) -> Iterator[Part]:
    """The focus with its side branches, then without them, then with less and less above it."""
    if view.path:
        yield Part.reached(forks[0], {node: node.children for node in forks[:MOST_NODES]})
    # A row with missing values takes many paths, which only their common start sums up.
    if len({node.parent for node in forks}) < len(forks):
        for count in reversed(range(1, min(len(forks), MOST_NODES) + 1)):
            yield Part.reached(forks[0], {node: _taken(view, node) for node in forks[:count]})
        return
    for start in range(max(0, len(forks) - _MOST_LEVELS), len(forks)):
        yield Part.reached(forks[start], {node: _taken(view, node) for node in forks[start:]})
