"""The teacher's own exercise as a problem, or the reason why it cannot be homework."""

import re
from dataclasses import replace

import numpy as np

from reportgen.errors import InputError
from reportgen.homework.form import LEAVES, NODES
from reportgen.homework.problem import Problem, with_columns, worked_nodes
from reportgen.options import Options
from reportgen.table.dataset import MISSING, Categorical, Column, Dataset, Numeric
from reportgen.table.headings import says

MOST_ROWS, MOST_ATTRIBUTES = 200, 20


def check_size(data: Dataset) -> None:
    if len(data) > MOST_ROWS or len(data.attributes) > MOST_ATTRIBUTES:
        raise InputError(
            f"The table has {len(data):,} rows and {len(data.attributes):,} attributes. Homework "
            f"is worked by hand, so the limits are {MOST_ROWS} and {MOST_ATTRIBUTES}."
        )


def original(problem: Problem, options: Options, same: bool) -> Problem:
    settings, data, validation = problem.settings, problem.data, problem.validation
    by_folds = settings.prune == "cost-complexity" and settings.alpha is None and not validation
    reasons = [
        (options.tree, "--tree gives the whole tree, which leaves the students nothing to grow."),
        (
            options.force and not same,
            "--force fixes a test, and in a class set the tests differ from student to student. "
            "Leave it out, or give everyone this table with --same.",
        ),
        (
            settings.prune == "rules",
            "--prune rules ends in a list of rules, and the answer sheet is for a tree. Choose "
            "another kind of pruning.",
        ),
        (
            by_folds,
            "--prune cost-complexity would cross-validate on random folds, which nobody can repeat "
            "by hand. Give --alpha or --validation.",
        ),
    ]
    for found, message in reasons:
        if found:
            raise InputError(message)
    if settings.prune not in ("pre", "reduced-error", "cost-complexity") or settings.alpha:
        validation = None
    if validation:
        check_size(validation)
        ones = data.weight and Numeric(data.weight.name, np.ones(len(validation)))
        validation = replace(validation, weight=validation.weight or ones)
    data, validation = _labelled(data, same), validation and _labelled(validation, same)
    problem = as_read(replace(problem, data=data, validation=validation), options)
    decisions, leaves = len(worked_nodes(problem.answer)), len(problem.answer.tree.leaves)
    if not decisions:
        raise InputError("This table's tree is a single leaf, so there is nothing to work out.")
    if decisions > NODES or leaves > LEAVES:
        raise InputError(
            f"This table's tree has {decisions} decisions and {leaves} leaves, and an answer sheet "
            f"holds {NODES} and {LEAVES}. Make it smaller with --max-depth or --min-split."
        )
    return problem


def as_read(problem: Problem, options: Options) -> Problem:
    """With its values in order of first appearance, as `solve` has them from the hand-out."""
    data, validation = problem.data, problem.validation
    ordered = [
        column if column is data.target and options.classes else _recoded(column)
        for column in data.columns
    ]
    if validation:
        validation = with_columns(validation, list(map(_recoded, validation.columns, ordered)))
    return replace(problem, data=with_columns(data, ordered), validation=validation)


def _recoded(column: Column, like: Column | None = None) -> Column:
    if not isinstance(column, Categorical):
        return column
    first = like.values if isinstance(like, Categorical) else ()
    values = tuple(
        dict.fromkeys([*first, *map(column.text, np.flatnonzero(column.known).tolist())])
    )
    codes = [values.index(value) if value in values else MISSING for value in column.values]
    return Categorical(column.name, np.array([*codes, MISSING])[column.cells], values)


def _labelled(data: Dataset, same: bool) -> Dataset:
    """A row whose cells have changed can still be D7, but it is no longer the penguin.

    And a column of labels stays only under a heading that `solve` will know it by.
    """
    fitting = same or all(re.search(r"\d", str(label)) for label in data.labels)
    if fitting and says(data.label_name or "", "id", "counter", "name"):
        return data
    return replace(data, labels=np.arange(1, len(data) + 1), label_name=None)
