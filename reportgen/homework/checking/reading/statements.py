"""What a line can say. None of these yet knows which node it belongs to."""

import re
from dataclasses import dataclass, field

from reportgen.formula.expression import Number
from reportgen.homework.checking.reading.names import OF_NO_NODE, Name, Words
from reportgen.homework.checking.vocabulary import Mention

FIGURE = re.compile(r"\d\.\d|\d\s*/\s*\d")  # whole numbers alone are all over any prose


@dataclass(frozen=True)
class Statement:
    line: int
    name: Name = field(default_factory=Name)  # what it is about

    @property
    def is_of_a_node(self) -> bool:
        """Whether it is part of some node's working."""
        return False


@dataclass(frozen=True)
class Cue(Statement):
    """Words that say what the next figures are about."""

    label: bool = False  # a heading or a label, and not a remark in passing
    root: bool = False
    criterion: str = ""


@dataclass(frozen=True)
class Side:
    line: int
    text: str
    words: Words


@dataclass(frozen=True)
class Equation(Statement):
    sides: tuple[Side, ...] = ()
    about: bool = False
    tentative: bool = False  # it may be no claim at all: "a pure node's entropy is 0"
    shown: str = ""  # the words before the equals sign, as the student has them

    @property
    def has_figures(self) -> bool:
        """A general formula has none: Gain(a) = H(D) − H(D|a)."""
        return any(re.search(r"(?<![\w^])\d", side.text) for side in self.sides)

    @property
    def is_of_a_node(self) -> bool:
        return self.name.quantity not in OF_NO_NODE and self.has_figures


@dataclass(frozen=True)
class Counts(Statement):
    counts: tuple[tuple[int | None, Number], ...] = ()  # each with its class, if that is said
    size: Number | None = None
    tentative: bool = False

    @property
    def is_of_a_node(self) -> bool:
        return True


@dataclass(frozen=True)
class Comparison(Statement):
    names: tuple[Name, ...] = ()
    signs: tuple[str, ...] = ()  # between numbers alone, they are kept only if they are false

    @property
    def is_of_a_node(self) -> bool:
        return bool(self.names)


@dataclass(frozen=True)
class Choice(Statement):
    """The name gives the test, and `scope` the node if the line names one."""

    scope: tuple[Mention, ...] = ()
    root: bool = False
    firm: bool = True  # "Split on Wind" may only head the working for Wind
    extreme: str = ""  # "most", "least" or "best", where it only says which figure is


@dataclass(frozen=True)
class BestCut(Statement):
    """The best threshold or grouping of one attribute."""

    @property
    def is_of_a_node(self) -> bool:
        return True


@dataclass(frozen=True)
class Leaf(Statement):
    label: int = 0


@dataclass(frozen=True)
class Path(Statement):
    """A rule or a line of a drawn tree. The name's conditions lead from the root."""

    label: int | None = None
    counts: Counts | None = None
    top: int = 1  # the decision that the conditions start from, where only a subtree is drawn


@dataclass(frozen=True)
class Unread(Statement):
    """It looks like working, and that is all that can be told."""
