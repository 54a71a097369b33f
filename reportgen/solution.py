"""The public API, which wires the stages together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reportgen import export
from reportgen.builder import learn, settings_for
from reportgen.builder.criteria import CRITERIA
from reportgen.builder.methods import wants_regression
from reportgen.errors import InputError
from reportgen.exercise import Exercise, load
from reportgen.files import write_whole
from reportgen.model.prediction import ends, predict
from reportgen.model.rules import leaf_rules
from reportgen.model.settings import Settings
from reportgen.model.tree import Node
from reportgen.options import PictureOptions
from reportgen.phrases import Phrases
from reportgen.report.document import Document
from reportgen.report.language import phrases_for
from reportgen.report.paths import Answers, Paths
from reportgen.table import Table, read_like, read_table
from reportgen.table.dataset import Dataset
from reportgen.working.case import Case, Decisions
from reportgen.working.decision import Decision

if TYPE_CHECKING:
    import pandas as pd

StrPath = str | PathLike[str]


def solve(table: "StrPath | pd.DataFrame", **options: Any) -> "Solution":
    """Grow the tree of a data file, an exercise file, a bundled example or a DataFrame.

    The keywords are the command's options, such as `method="id3", max_depth=2`. Nothing is
    drawn or written until it is asked for. Bad input raises `InputError`.
    """
    exercise = load(table, options)
    regression = wants_regression(exercise.options)
    return solve_table(
        exercise, read_table(exercise.source, exercise.options, regression=regression)
    )


def solve_table(exercise: Exercise, table: Table, **dictated: Any) -> "Solution":
    """Solve an exercise whose table is already read."""
    options, data = exercise.options, table.data
    settings = settings_for(options, data)
    others = {
        role: read_like(source, table, options, need_target=role != "classify")
        for role in ("validation", "test", "classify")
        if (source := getattr(options, role)) is not None
    }
    validation = others["validation"].data if "validation" in others else None
    learned = learn(
        data, settings, force=options.force, tree=options.tree, validation=validation, **dictated
    )
    comparisons = {name: _root(data, settings, name) for name in options.compare}
    return Solution(Case(options, table, learned, others, comparisons), tuple(exercise.inputs))


def _root(data: Dataset, settings: Settings, criterion: str) -> Decision:
    """The root's contest under another criterion, with no rule but the kind of test and of tie."""
    if CRITERIA[criterion].regression == bool(data.classes):
        needs = "numbers" if data.classes else "classes"
        raise InputError(f"--compare {criterion} needs {needs} in “{data.target.name}”.")
    plain = Settings(
        criterion, settings.splits, settings.threshold, settings.gain_filter, settings.tie, 1
    )
    return Decisions(learn(data, plain).trace).at(0)


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A tree with all its working. In a notebook it shows as its report."""

    case: Case
    inputs: tuple[Path, ...] = ()  # never overwritten

    def __repr__(self) -> str:
        return "\n".join(self.summary())

    def _repr_html_(self) -> str:
        from reportgen.export.html import embedded

        return embedded(self.document)

    @property
    def decisions(self) -> Sequence[Decision]:
        """The working at each node that was split, in the report's order."""
        return self.case.decisions

    @property
    def tree(self) -> "DrawnTree":
        """The final tree. It prints as text, and in a notebook it shows as its picture."""
        return DrawnTree(self)

    @property
    def rules(self) -> "pd.DataFrame":
        """The rules that predict: the tree's leaves, left to right, or the pruned rules."""
        import pandas as pd

        learned = self.case.learned
        rules = learned.rules or [rule for _, rule in leaf_rules(learned.tree)]
        rows = [
            (self.phrases.all_of(each.conditions), each.prediction, each.weight) for each in rules
        ]
        return pd.DataFrame(rows, columns=["conditions", "prediction", "weight"])

    def predict(self, rows: Any, *, paths: bool = True) -> "pd.DataFrame":
        """The `prediction` and `path` of new rows: a file, a DataFrame, or dicts."""
        import pandas as pd

        source = Path(rows) if isinstance(rows, str | PathLike) else rows
        data = read_like(source, self.case.table, self.case.options, need_target=False).data
        answers, classes = self.answers(data, paths), pd.Index(self.case.data.classes)
        columns: dict[str, Any] = {"prediction": answers.predicted}
        if len(classes):
            columns["prediction"] = pd.Categorical.from_codes(answers.predicted, classes)
        if paths:
            columns["path"] = pd.Categorical.from_codes(
                answers.path_of_row, pd.Index(answers.paths)
            )
        same_rows = isinstance(rows, pd.DataFrame) and len(rows) == len(data)
        return pd.DataFrame(
            columns, rows.index if same_rows else pd.Index(data.labels, name=data.label_name)
        )

    def save(self, *paths: StrPath) -> list[Path]:
        """Write the worked solution. Each suffix picks a format. Returns the files written."""
        files = {name: each for path in paths for name, each in self.files(Path(path)).items()}
        write_whole(files, self.inputs)
        return list(files)

    def draw(self, *paths: StrPath, **options: Any) -> list[Path]:
        """Write the tree alone. The keywords are `draw`'s options, such as `theme="dark"`."""
        from reportgen.export.picture import pictures

        given = PictureOptions.of(options)
        chosen = replace(self.case.options, **{name: getattr(given, name) for name in options})
        files = pictures(self.case, chosen, self.phrases, [Path(path) for path in paths])
        write_whole(files, self.inputs)
        return list(files)

    def summary(self) -> list[str]:
        """How the table was read and what was found, in a few lines."""
        from reportgen.report.summary import summary

        return summary(self.case, self.phrases)

    def text(self) -> str:
        """The worked solution as plain text."""
        return self.files(Path("-.txt"))[Path("-.txt")].decode()

    def files(self, path: Path) -> Mapping[Path, bytes]:
        """What saving to `path` would write: that file, and any pictures beside it."""
        suffix = export.suffix_of(path, export.REPORTS)
        writer = import_module(f"reportgen.export.{(export.NARRATIVES | export.RECORDS)[suffix]}")
        material = (self.document,) if suffix in export.NARRATIVES else (self.case, self.phrases)
        return {
            path if name == path.stem + suffix else path.parent / name: content
            for name, content in writer.write(*material, path.stem).items()
        }

    def answers(self, data: Dataset, paths: bool = True) -> Answers:
        """What the tree says of rows that are typed as the training table is."""
        learned, rests = self.case.learned, ends(self.case.learned.tree, data)
        predicted = (
            learned.predict(data) if learned.rules else predict(learned.tree, rests, len(data))
        )
        texts, which = self._paths.of(data, rests) if paths else ([], rests.row[:0])
        return Answers(data, predicted, texts, which, self.case.options.digits)

    @cached_property
    def phrases(self) -> Phrases:
        return phrases_for(self.case.data, self.case.options)

    @cached_property
    def document(self) -> Document:
        from reportgen.report.narrative import narrative

        return narrative(self.case, self.phrases)

    @cached_property
    def _paths(self) -> Paths:
        return Paths(self.case.learned, self.phrases, self.case.options.digits)


@dataclass(frozen=True, repr=False)
class DrawnTree:
    solution: Solution

    @property
    def root(self) -> Node:
        return self.solution.case.learned.tree.root

    def __repr__(self) -> str:
        from reportgen.renderer.outline import outline

        return outline(self.root.tree, self.solution.phrases)

    def _repr_svg_(self) -> str:
        from reportgen.renderer import engine
        from reportgen.renderer.look import Look
        from reportgen.renderer.plates import plates

        look = Look.of(self.solution.case.options)
        overview = plates(self.root.tree, self.solution.phrases, look, linked=(), most=1)[0]
        return engine.render([overview.dot], "svg")[0].decode()
