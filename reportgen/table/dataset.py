"""A typed table: what reading produces and every later stage takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

MISSING = -1  # the code of a missing category


@dataclass(frozen=True)
class NumberStyle:
    """How a column writes its numbers: 97.5k is 97500 with the suffix k and the exponent 3."""

    prefix: str = ""
    suffix: str = ""
    exponent: int = 0

    def write(self, number: float) -> str:
        """The number in full, without floating-point noise."""
        digits = Decimal(repr(abs(float(number)))).scaleb(-self.exponent).normalize()
        text = f"{digits:f}" if -7 < digits.adjusted() < 16 else f"{digits:e}".replace("+", "")
        return f"{'-' if number < 0 else ''}{self.prefix}{text}{self.suffix}"


@dataclass(frozen=True, eq=False)
class Categorical:
    name: str
    cells: Ints  # each row's index into `values`, or MISSING
    values: tuple[str, ...]

    @property
    def known(self) -> Bools:
        return self.cells > MISSING

    def text(self, row: int) -> str:
        return "?" if self.cells[row] == MISSING else self.values[self.cells[row]]


@dataclass(frozen=True, eq=False)
class Numeric:
    name: str
    cells: Floats  # in full units; NaN where missing
    style: NumberStyle = NumberStyle()

    @property
    def known(self) -> Bools:
        return ~np.isnan(self.cells)

    def text(self, row: int) -> str:
        return "?" if np.isnan(self.cells[row]) else self.style.write(self.cells[row])


Column = Categorical | Numeric


@dataclass(frozen=True, eq=False)
class Dataset:
    attributes: tuple[Column, ...]
    target: Column  # Numeric in regression
    labels: NDArray[Any]  # what each row is called: its ID if the table has one, else 1, 2, …
    label_name: str | None = None  # the ID column's heading
    weight: Numeric | None = None  # the count column; every weight is positive

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def classes(self) -> tuple[str, ...]:
        """The class labels in order; none in regression."""
        return self.target.values if isinstance(self.target, Categorical) else ()

    @property
    def weights(self) -> Floats:
        return self.weight.cells if self.weight else np.ones(len(self))

    @property
    def columns(self) -> list[Column]:
        """The attributes, the target, and the weight if there is one."""
        return [*self.attributes, self.target, *([self.weight] if self.weight else [])]

    @property
    def has_gaps(self) -> bool:
        return not all(column.known.all() for column in self.attributes)

    def take(self, rows: Ints | Sequence[int]) -> "Dataset":
        """Some of the rows, in the same vocabulary."""

        def cut(column: Any) -> Any:
            return column and replace(column, cells=column.cells[rows])

        attributes = tuple(map(cut, self.attributes))
        labels = self.labels[rows]
        return Dataset(attributes, cut(self.target), labels, self.label_name, cut(self.weight))
