"""Edits a table, a cell or a few at a time, until its tree is the kind that is wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from reportgen.homework.problem import Problem, worked_nodes
from reportgen.homework.setting.dice import Dice
from reportgen.homework.setting.doubts import Doubt, doubts, inner_doubts, scores, unit
from reportgen.homework.setting.draft import Draft
from reportgen.model.learned import Learned
from reportgen.model.sample import Samples
from reportgen.model.tree import Node
from reportgen.table.dataset import Ints

_PATIENCE = 60  # trees without progress, before starting afresh
_EDITS = 30  # that may be tried for one that keeps the table plausible
_MOST_STIRS = 40  # more would put noise in a large table that single edits cannot take out
_SETBACK = 0.1  # the chance of taking an edit that is one flaw worse


def size(learned: Learned) -> tuple[int, int]:
    """How many decisions are worked out, and how many of them pruning keeps."""
    return len(worked_nodes(learned)), len(learned.tree.decisions)


def search(original: Problem, root: int, dice: Dice, trees: int) -> Problem | None:
    """A table with that root, a tree of the original's size and no doubts, within so many tries."""
    first = Draft.of(original)
    state, best, stuck = None, 0, 0
    for _ in range(trees):
        if state is None or stuck > _PATIENCE:
            state = _State(_stirred(first, root, dice), root, dice)
            best, stuck = state.cost, 0
        else:
            edits = (state.edited() for _ in range(_EDITS))
            draft = next((each for each in edits if _is_step(each, state.draft, first)), None)
            new = _State(draft, root, dice) if draft else state
            if new.is_within(state.cost + dice.chance(_SETBACK)):
                state = new
            best, stuck = (state.cost, 0) if state.cost < best else (best, stuck + 1)
        if not state.cost:
            return state.draft.problem
    return None


def _is_step(new: Draft, old: Draft, first: Draft) -> bool:
    return not np.array_equal(new.cells, old.cells, equal_nan=True) and new.resembles(first)


def _heft(node: Node) -> float:
    return round(node.weight, 6)


def _stirred(first: Draft, root: int, dice: Dice) -> Draft:
    """A start of its own, which already leans towards the root."""
    draft, rows = first.shuffled(dice), first.rows
    for turn in range(min(2 * len(rows), _MOST_STIRS)):
        if turn % 2:
            new = _leaning(draft, root, rows, dice)
        else:
            new = draft.swapped(dice.below(len(draft.cells)), dice.row(rows), dice.row(rows))
        draft = new if new.resembles(first) else draft
    return draft


def _leaning(draft: Draft, attribute: int, rows: Ints, dice: Dice) -> Draft:
    """Two rows that are alike in the attribute or the target become alike in the other too."""
    known, changed = dice.pick([(attribute, draft.target), (draft.target, attribute)])
    row = dice.row(rows)
    return draft.copied(changed, row, dice.row(draft.alike(known, row, rows)))


@dataclass(frozen=True, eq=False)
class _State:
    draft: Draft
    root: int
    dice: Dice

    @property
    def cost(self) -> int:
        return len(self._flaws) + len(self._inner)

    def is_within(self, cost: int) -> bool:
        return len(self._flaws) <= cost and self.cost <= cost

    def edited(self) -> Draft:
        """An edit that may mend one of the flaws."""
        return self.dice.pick(self._flaws + self._inner)()

    @cached_property
    def _flaws(self) -> list[Callable[[], Draft]]:
        """A remedy for each flaw, and several for a grave one."""
        answer = self.draft.problem.answer
        top, wanted = answer.trace.tree.root, size(self.draft.original.answer)
        flaws: list[Callable[[], Draft]] = []
        if top.is_leaf or top.split.attribute != self.root:
            score = scores(answer.trace, top) / (unit(answer.trace, top) or 1)
            behind = score.max() - max(score[self.root], 0) if not top.is_leaf else 1
            flaws += [self._promote] * (3 + int(behind * 20 + 1e-6))
        for has, needs in dict.fromkeys(zip(size(answer), wanted, strict=True)):
            flaws += [self._shrink if has > needs else self._grow] * (2 * abs(has - needs))
        return flaws + [partial(self._settle, doubt) for doubt in doubts(answer)]

    @cached_property
    def _inner(self) -> list[Callable[[], Draft]]:
        return [partial(self._settle, each) for each in inner_doubts(self.draft.problem.answer)]

    @cached_property
    def _samples(self) -> Samples:
        return Samples()

    def _rows(self, node: Node) -> Ints:
        grown = self.draft.problem.answer.trace.tree
        rows = self._samples.at(Node(grown, node.id)).rows
        return rows if len(rows) else self.draft.rows

    def _nudge(self, column: int, rows: Ints) -> Draft:
        edit = self.dice.pick([self.draft.swapped, self.draft.copied])
        source = self.dice.row(self.dice.pick([rows, self.draft.rows]))
        return edit(column, self.dice.row(rows), source)

    def _anything(self, rows: Ints) -> Draft:
        return self._nudge(self.dice.below(len(self.draft.cells)), rows)

    def _promote(self) -> Draft:
        top = self.draft.problem.answer.trace.tree.root
        if top.is_leaf or self.dice.chance(0.6):
            return _leaning(self.draft, self.root, self._rows(top), self.dice)
        return self._nudge(top.split.attribute, self._rows(top))

    def _settle(self, doubt: Doubt) -> Draft:
        rows = self._rows(doubt.node)
        if self.dice.chance(0.2):
            return self._anything(rows)
        if doubt.attribute is None or self.dice.chance(0.15):
            return self._nudge(self.draft.target, rows)
        return self._nudge(doubt.attribute, rows)

    def _shrink(self) -> Draft:
        """Makes a small node purer, or lets an earlier test deal with one of its rows."""
        nodes = worked_nodes(self.draft.problem.answer)
        node = min(self.dice.pick(nodes), self.dice.pick(nodes), key=_heft)
        rows, above = self._rows(node), self.dice.pick(node.lineage)
        if self.dice.chance(0.15):
            return self._anything(self.draft.rows)
        if self.dice.chance(0.5):
            return self._nudge(above.split.attribute, rows)
        some = rows if self.dice.chance(0.4) else self.dice.row(rows)
        return self.draft.copied(self.draft.target, some, self.dice.row(rows))

    def _grow(self) -> Draft:
        """Gives another target to the rows of a large leaf that share a value."""
        draft, dice = self.draft, self.dice
        leaves = [node for node in draft.problem.answer.trace.tree.root.walk() if node.is_leaf]
        rows = self._rows(max((dice.pick(leaves) for _ in range(3)), key=_heft))
        if dice.chance(0.3):
            return self._anything(draft.rows)
        some = draft.alike(dice.below(draft.target), dice.row(rows), rows)
        return draft.copied(draft.target, some, dice.row(draft.rows))
