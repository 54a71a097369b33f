"""Marks → findings in the reader's language, each with its right line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from markupsafe import Markup

from reportgen.export import text as plain_text
from reportgen.formula.exact import rank
from reportgen.formula.expression import Expression, Number, Symbol
from reportgen.homework.checking.lines import Line
from reportgen.homework.checking.outcome import Departure, Finding, Omission
from reportgen.homework.checking.places import Place
from reportgen.homework.checking.reading.statements import (
    FIGURE,
    BestCut,
    Choice,
    Comparison,
    Counts,
    Equation,
    Leaf,
)
from reportgen.homework.checking.work import Mark, Work
from reportgen.homework.judge import Address, Judge, Kind
from reportgen.model.split import Split
from reportgen.report.document import Document
from reportgen.report.mathematics import Typesetter
from reportgen.solution import Solution


@dataclass(frozen=True)
class Explainer:
    solution: Solution

    def say(self, key: str, **fields: object) -> str:
        return self.solution.phrases(f"check.{key}", **fields)

    @cached_property
    def typesetter(self) -> Typesetter:
        return Typesetter.of("mn", "gini", self.solution.phrases, self.solution.case.options.digits)

    def finding(self, marks: Sequence[Mark], typed: str) -> Finding:
        """The first mark gives a line its kind, and each adds what it should have said."""
        mark, explained = marks[0], [self._explained(each) for each in marks]
        kind, origin, why = mark.verdict.kind, mark.verdict.origin, explained[0][0]
        rights = dict.fromkeys(right for _, right in explained if right)
        right = Markup.escape(self.solution.phrases("list.semicolon")).join(rights)
        if kind == Kind.CARRIED:
            why = self.say("why.carried", line=origin)
        body = f'<p class="line">{right}</p>'
        text = (
            plain_text.write(Document("", self.solution.phrases.lang, body, ""), "")[".txt"]
            .decode()
            .strip()
        )
        node = self.path(mark.work.judge) if mark.work else ""
        return Finding(
            mark.line,
            kind,
            typed,
            why,
            text,
            right,
            origin if isinstance(origin, int) else None,
            node,
        )

    def difference(self, line: Line, model: str) -> Finding:
        """A line whose numbers are not those of the worked solution's line."""
        kind, model = Kind.ARITHMETIC if FIGURE.search(model) else Kind.COUNT, model.strip()
        why = self.say("why.copy")
        return Finding(line.number, kind, line.typed.strip(), why, model, Markup.escape(model))

    def _explained(self, mark: Mark) -> tuple[str, Markup]:
        statement, work, kind = mark.statement, mark.work, mark.verdict.kind
        if work is None:
            if isinstance(statement, Equation) and mark.right:
                why = self.say("why.rows" if kind == Kind.COUNT else "why.sum")
                return why, self._equation(statement.shown, mark.right)
            return self.say("why.comparison"), Markup("")
        judge = work.judge
        match statement:
            case Equation():
                return self._why(mark, judge), self._equation(
                    statement.shown, self._formula(mark, work)
                )
            case Counts():
                return self.say("why.counts"), Markup.escape(self._rows(judge, mark.addresses[0]))
            case Comparison():
                return self.say("why.comparison"), Markup.escape(self._chain(mark, judge))
            case Leaf():
                label = judge.decision.node.prediction
                return self._rows(judge, Address("count")), Markup.escape(
                    self.say("right.leaf", place=self.place(judge), label=label)
                )
            case BestCut():
                best = mark.split and judge.test(mark.split.attribute)
                return self.say("why.cut"), Markup.escape(
                    self.say("right.cut", test=self.test(best)) if best else ""
                )
        assert isinstance(statement, Choice)
        key = "why.forced" if judge.dictated else "why.choice" if judge.best else "why.stop"
        return self.say(key), Markup.escape(self._choice(judge))

    def _why(self, mark: Mark, judge: Judge) -> str:
        assert isinstance(mark.statement, Equation)
        address = mark.addresses[0]
        if mark.verdict.kind == Kind.NOTATION:
            return self.say("why.notation")
        if mark.verdict.kind == Kind.ARITHMETIC:
            return self.say("why.arithmetic" if mark.sound else "why.value")
        if not address.split or address.branch is not None:
            return self.say("why.count") + self._rows(judge, address)
        test = judge.figures.candidate(address.split)
        sizes = [self.typesetter.count(each.tally.weight) for each in test.branches]
        return self.say("why.weights", sizes=sizes, weight=self.typesetter.count(test.known.weight))

    def _formula(self, mark: Mark, work: Work) -> Expression:
        """The right formula, in the student's own numbering if they use M and N."""
        address = mark.addresses[0]
        own = {
            branch + 1: index
            for (split, index), branch in work.indices.items()
            if split == address.split
        }

        def written(leaf: Expression) -> Expression:
            if not isinstance(leaf, Symbol):
                return leaf
            if leaf.branch in own and mark.statement.name.text.startswith("N"):
                return replace(leaf, branch=own[leaf.branch])
            return Number(leaf.value)

        return work.judge.figures.step(address).formula.replaced(written)

    def _equation(self, shown: str, formula: Expression) -> Markup:
        worked = self.typesetter.formula(formula)
        colon = self.solution.phrases("list.pair", name="", value="")
        shown = shown.strip(": ").replace(": ", colon)
        return Markup("{} = {}").format(shown, worked) if shown else worked

    def _rows(self, judge: Judge, address: Address) -> str:
        data, tally, count = (
            judge.decision.sample.data,
            judge.figures.tally(address),
            self.typesetter.count,
        )
        counts = [
            self.say("count", label=label, count=count(n))
            for label, n in zip(data.classes, tally.sums, strict=True)
        ]
        branch = (
            address.split
            and address.branch is not None
            and address.split.condition(data, address.branch)
        )
        conditions = [*judge.decision.node.path, *filter(None, [branch])]
        path = self.solution.phrases.all_of(conditions)
        return self.say(
            "rows" if path else "all_rows", path=path, weight=count(tally.weight), counts=counts
        )

    def _chain(self, mark: Mark, judge: Judge) -> str:
        assert isinstance(mark.statement, Comparison)
        values = (rank(judge.figures.value(each)) for each in mark.addresses)
        falling = judge.decision.quantity != "weighted" or (
            mark.verdict.kind == Kind.CARRIED and ">" in mark.statement.signs
        )
        ranked = sorted(
            zip(values, mark.statement.names, strict=True),
            key=lambda each: each[0],
            reverse=falling,
        )
        links = (
            f" {'=' if a == b else '<>'[falling]} {name.text}"
            for (a, _), (b, name) in pairwise(ranked)
        )
        return ranked[0][1].text + "".join(links)

    def _choice(self, judge: Judge) -> str:
        tests = [self.test(each) for each in judge.best]
        key = "right.stop" if not tests else "right.tie" if len(tests) > 1 else "right.choice"
        return self.say(key, tests=tests, place=self.place(judge))

    def test(self, split: Split) -> str:
        first, *rest = split.conditions(self.solution.case.data)
        if split.threshold is not None:
            return str(first)
        grouped = any(len(each) > 1 for each in split.groups)
        labels = " | ".join(each.label for each in (first, *rest))
        return f"{first.column.name} ({labels})" if grouped else first.column.name

    def path(self, judge: Judge) -> str:
        return self.solution.phrases.all_of(judge.decision.node.path)

    def place(self, judge: Judge) -> str:
        return (
            self.say("node", path=self.path(judge)) if judge.decision.node.id else self.say("root")
        )

    def departure(self, place: Place) -> Departure:
        assert place.choice and place.split
        judge = place.judge
        text = self.say(
            "departure" if judge.best else "overgrown",
            place=self.place(judge),
            chosen=self.test(place.split),
            tests=[self.test(each) for each in judge.best],
        )
        return Departure(place.choice.line, self.path(judge), text)

    def omissions(self, place: Place) -> Iterator[Omission]:
        judge = place.judge
        for step, test, branch in place.left_out():
            data = judge.decision.sample.data
            name = test and data.attributes[test.attribute].name
            what = str(test.condition(data, branch)) if test and branch is not None else name
            impurity = judge.decision.criterion.impurity_name
            figure = (
                self.say(f"figure.{step}.{impurity}")
                if step in ("branch", "weighted", "gain")
                else ""
            )
            text = self.say(
                f"missing.{'figure' if figure else step}",
                place=self.place(judge),
                name=what,
                figure=figure,
            )
            yield Omission(self.path(judge), step, name or None, text)
