"""What a check finds."""

from dataclasses import dataclass

from markupsafe import Markup

from reportgen.homework.checking.lines import Line
from reportgen.homework.judge import Kind
from reportgen.phrases import Phrases


@dataclass(frozen=True)
class Finding:
    line: int
    kind: Kind
    text: str  # as typed
    why: str
    right: str = ""  # the right line
    right_html: Markup = Markup("")
    origin: int | None = None  # the line that a carried mistake comes from
    node: str = ""  # the path to its node; empty at the root


@dataclass(frozen=True)
class Omission:
    node: str
    step: str  # "node", "choice", "cut", or the quantity of a figure
    attribute: str | None
    text: str


@dataclass(frozen=True)
class Departure:
    """A node where the student's tree is not a right one."""

    line: int
    node: str
    text: str


@dataclass(frozen=True)
class Outcome:
    phrases: Phrases
    lines: tuple[Line, ...]
    findings: tuple[Finding, ...]  # at most one for a line
    right: tuple[int, ...]  # the lines that were checked and are right
    missing: tuple[Omission, ...]
    unchecked: tuple[Line, ...]
    departures: tuple[Departure, ...]
    chose: bool  # whether the answer makes any choice
    notes: tuple[str, ...] = ()

    @property
    def checked(self) -> int:
        return len(self.right) + len(self.findings)

    @property
    def tree_changed(self) -> bool:
        return bool(self.departures)

    @property
    def first_mistake(self) -> Finding | None:
        """The first wrong figure or choice that is not carried; else a slip of notation."""
        order = {Kind.NOTATION: 1, Kind.CARRIED: 2}
        return min(self.findings, key=lambda each: order.get(each.kind, 0), default=None)

    def summary(self) -> list[str]:
        say = self.phrases
        if not self.checked:
            return [say("check.nothing"), *self.notes]
        own = sum(each.kind != Kind.CARRIED for each in self.findings)
        carried = len(self.findings) - own
        key = "check.carried" if carried else "check.mistakes" if own else "check.all_right"
        found = [say(key, checked=self.checked, mistakes=own, carried=carried)]
        if self.departures:
            found += [say("check.changed"), *(each.text for each in self.departures)]
        elif self.findings and self.chose:
            found.append(say("check.unchanged"))
        return [*found, *self.notes]
