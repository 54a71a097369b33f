"""The methods, as presets of `Settings`. No other code knows a method's name."""

from dataclasses import fields, replace

import numpy as np

from reportgen.builder.criteria import CRITERIA
from reportgen.errors import InputError
from reportgen.model.settings import Settings
from reportgen.model.split import value_count
from reportgen.options import Options
from reportgen.options.declaration import flag
from reportgen.table.dataset import Dataset

PRESETS = {
    "gini": Settings(),
    "id3": Settings(criterion="gain"),
    "c45": Settings(criterion="gain-ratio", threshold="lower"),
    "cart": Settings(splits="subset"),
    "j48": Settings(
        criterion="gain-ratio",
        threshold="observed",
        prune="error-based",
        min_leaf=2,
        two_branches=True,
        cut_share=0.1,
        min_gap=1e-5,
        cut_penalty=True,
        positive_gain=True,
        filter_slack=1e-3,
        many_values=0.3,
        tolerance=1e-6,
        collapse=True,
    ),
}
_REGRESSES = {"cart": "squared-error"}  # the criterion that a method takes for a measurement
_PRUNING_OF = {"alpha": "cost-complexity", "confidence": "error-based", "penalty": "pessimistic"}
MOST_CLASSES = 100
MOST_VALUES = {"multiway": 100_000, "subset": 5000, "one-vs-rest": 5000, "grouped": 100}


def wants_regression(options: Options) -> bool | None:
    """True if the options ask for regression; None if the target decides."""
    return True if options.criterion and CRITERIA[options.criterion].regression else None


def settings_for(options: Options, data: Dataset) -> Settings:
    """The method's preset with the options laid over it, checked against the table."""
    preset = PRESETS[options.method]
    if not data.classes and options.method in _REGRESSES:
        preset = replace(preset, criterion=_REGRESSES[options.method])
    given = {
        each.name: value
        for each in fields(Settings)
        if (value := getattr(options, each.name, None)) is not None
    }
    settings = replace(preset, gain_filter=not options.no_gain_filter, **given)
    if settings.two_branches:
        settings = replace(settings, min_split=max(settings.min_split, 2 * settings.min_leaf))
    _check_target(settings, data)
    _check_options(settings, options)
    for column in data.attributes:
        if value_count(column) > (most := MOST_VALUES[settings.splits]):
            raise InputError(
                f"“{column.name}” has {value_count(column):,} values, and --splits "
                f"{settings.splits} takes at most {most:,}. Leave it out with --ignore."
            )
    return settings


def _check_target(settings: Settings, data: Dataset) -> None:
    target = data.target.name
    if not data.classes and not CRITERIA[settings.criterion].regression:
        raise InputError(
            f"The target “{target}” is a measurement, and --criterion {settings.criterion} needs "
            f"classes. Use --criterion squared-error for a regression tree, or --categorical "
            f"“{target}” to make each number a class."
        )
    if data.classes and CRITERIA[settings.criterion].regression:
        raise InputError(f"--criterion {settings.criterion} needs numbers in “{target}”.")
    size = 1 if data.classes else np.abs(data.target.cells).max() or 1
    if not 1e-15 <= size <= 1e100:
        raise InputError(
            f"The numbers in “{target}” are around {size:.0e}, and their squares are out of range. "
            "Give them in a unit that puts the largest between 1e-15 and 1e100."
        )
    if len(data.classes) > MOST_CLASSES:
        raise InputError(
            f"The target “{target}” has {len(data.classes):,} classes, and the limit is "
            f"{MOST_CLASSES}. If it is the wrong column, name the right one with --target."
        )


def _check_options(settings: Settings, options: Options) -> None:
    regression, prune = CRITERIA[settings.criterion].regression, settings.prune
    contradictions = [
        (
            settings.cut_penalty and settings.criterion not in ("gain", "gain-ratio"),
            f"--method {options.method} counts in bits: use --criterion gain or gain-ratio.",
        ),
        (
            options.min_cv is not None and not regression,
            "--min-cv is for regression, with --criterion squared-error or sd.",
        ),
        (
            regression and prune in ("pessimistic", "error-based", "rules"),
            f"--prune {prune} counts wrong classes. For regression use --prune cost-complexity, "
            "reduced-error or pre.",
        ),
        (
            prune in ("pre", "reduced-error") and options.validation is None,
            f"--prune {prune} needs held-out rows: give them with --validation FILE.",
        ),
        (
            options.no_gain_filter and "gain-ratio" not in (settings.criterion, *options.compare),
            "--no-gain-filter needs --criterion gain-ratio.",
        ),
        (
            options.tree and options.force,
            "--tree gives every test, so it cannot be combined with --force.",
        ),
        *(
            (
                getattr(options, name) is not None and prune != kind,
                f"{flag(name)} needs --prune {kind}.",
            )
            for name, kind in _PRUNING_OF.items()
        ),
        *(
            (
                options.tree and getattr(options, name) is not None,
                f"--tree says where the leaves are, so it cannot be combined with {flag(name)}.",
            )
            for name in ("max_depth", "min_split", "min_leaf", "min_gain", "min_cv")
        ),
    ]
    for found, message in contradictions:
        if found:
            raise InputError(message)
