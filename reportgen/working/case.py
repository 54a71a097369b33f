"""A solved exercise: everything that a report, a workbook or a trace is written from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import overload

from reportgen.model.learned import Learned
from reportgen.model.prediction import Evaluation
from reportgen.model.sample import Samples
from reportgen.model.trace import Trace
from reportgen.model.tree import Node
from reportgen.options import Options
from reportgen.table import Table
from reportgen.table.dataset import Dataset
from reportgen.working.decision import Decision


@dataclass(frozen=True, eq=False)
class Decisions(Sequence[Decision]):
    """A trace's decisions in their order, each worked out when it is first asked for."""

    trace: Trace
    samples: Samples = field(default_factory=Samples)
    _made: dict[int, Decision] = field(default_factory=dict, repr=False)

    def __repr__(self) -> str:
        return f"<{len(self)} decisions>"

    def __len__(self) -> int:
        return len(self._nodes)

    @overload
    def __getitem__(self, index: int) -> Decision: ...
    @overload
    def __getitem__(self, index: slice) -> list[Decision]: ...
    def __getitem__(self, index: int | slice) -> Decision | list[Decision]:
        if isinstance(index, slice):
            return [self.at(node) for node in self._nodes[index]]
        return self.at(self._nodes[index])

    def at(self, node: int) -> Decision:
        """The working at any node of the grown tree, a leaf too."""
        if node not in self._made:
            self._made[node] = Decision(self.trace, Node(self.trace.tree, node), self.samples)
        return self._made[node]

    @cached_property
    def _nodes(self) -> list[int]:
        return list(self.trace.tree.decisions.tolist())


@dataclass(frozen=True, eq=False)
class Case:
    options: Options
    table: Table
    learned: Learned
    others: Mapping[str, Table] = field(default_factory=dict)  # validation, test and classify
    comparisons: Mapping[str, Decision] = field(default_factory=dict)  # the root, by criterion

    @property
    def data(self) -> Dataset:
        return self.table.data

    @cached_property
    def decisions(self) -> Decisions:
        return Decisions(self.learned.trace)

    @cached_property
    def evaluations(self) -> dict[str, Evaluation]:
        tables = {"training": self.table, **self.others}
        return {
            role: self.learned.evaluate(table.data)
            for role, table in tables.items()
            if role != "classify"
        }

    @property
    def to_classify(self) -> list[Dataset]:
        """The rows given to classify, and those of any table that have no target."""
        asked = [self.others["classify"].data] if "classify" in self.others else []
        tables = (self.table, *self.others.values())
        return asked + [table.unlabelled for table in tables if table.unlabelled]
