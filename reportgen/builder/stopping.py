"""Why a node becomes a leaf."""

import numpy as np

from reportgen.builder.criteria import CRITERIA, standard_deviation
from reportgen.builder.level import Level
from reportgen.model.flow import Flow
from reportgen.model.settings import Settings
from reportgen.model.trace import Standing, Survey
from reportgen.model.tree import NOISE, Stop
from reportgen.table.dataset import Bools, Dataset, Floats, Ints


def before_search(
    data: Dataset, settings: Settings, flow: Flow, totals: Floats, depth: int
) -> tuple[Ints, Floats]:
    """For the new nodes of a level: the stops that their own rows decide, and their impurity."""
    nodes = len(totals)
    with np.errstate(all="ignore"):
        if data.classes:
            weight, sums = totals.sum(axis=1), totals.T
            pure = (totals > 0).sum(axis=1) == 1
            pure |= weight - totals.max(axis=1) < settings.tolerance
            steady = np.zeros(nodes, bool)
        else:
            weight, y = totals[:, 0], data.target.cells[flow.row]
            # Measured from one of the node's own targets, large numbers keep their small spread.
            origin = np.zeros(nodes)
            origin[flow.node] = y
            offset = y - origin[flow.node]
            sums = np.stack(
                [np.bincount(flow.node, flow.weight * offset**k, nodes) for k in (1, 2)]
            )
            pure = np.bincount(flow.node, offset != 0, nodes) == 0
            variation = standard_deviation(weight, list(sums)) / np.abs(totals[:, 1] / weight)
            steady = variation < settings.min_cv * (1 - NOISE)
        impurity = CRITERIA[settings.criterion].impurity(weight, list(sums))
    reasons = {
        Stop.EMPTY: weight == 0,
        Stop.PURE: pure,
        Stop.MAX_DEPTH: np.full(nodes, depth == settings.max_depth),
        Stop.MIN_SPLIT: weight < settings.min_split * (1 - NOISE) - settings.tolerance,
        Stop.MIN_CV: steady,
    }
    return _first_of(reasons), np.where(impurity > 0, impurity, 0.0)


def after_search(level: Level, settings: Settings, survey: Survey, winner: Ints) -> Ints:
    """For the slots of a level: the stops that the search decides."""
    best = survey.standing.max(axis=0, initial=Standing.NO_TEST)
    reasons = {
        Stop.ALIKE: best == Standing.NO_TEST,
        Stop.NO_GAIN: best < Standing.BEST,
    }
    if (settings.min_leaf or settings.min_gap) and reasons[Stop.ALIKE].any():
        reasons = {Stop.MIN_LEAF: reasons[Stop.ALIKE] & _varies(level), **reasons}
    if settings.min_gain and len(survey.gain):
        gain = survey.gain[winner, np.arange(len(winner))]
        reasons[Stop.MIN_GAIN] = gain < settings.min_gain * (1 - NOISE)
    return _first_of(reasons)


def _varies(level: Level) -> Bools:
    """The slots where some attribute has two values."""
    varies = np.zeros(len(level.nodes), bool)
    for column in level.data.attributes:
        cells = column.cells[level.row]
        cells = cells if cells.dtype == float else np.where(cells < 0, np.nan, cells)
        varies |= np.fmin.reduceat(cells, level.starts) < np.fmax.reduceat(cells, level.starts)
    return varies


def _first_of(reasons: dict[Stop, Bools]) -> Ints:
    stop = np.zeros(len(next(iter(reasons.values()))), np.int8)
    for reason, holds in reversed(reasons.items()):
        stop[holds] = reason
    return stop
