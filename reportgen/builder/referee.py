"""Floats shortlist, and exact arithmetic decides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

import numpy as np

from reportgen.builder import criteria
from reportgen.builder.criteria import Criterion, Impurity
from reportgen.builder.scoring import Prints
from reportgen.formula.exact import rank
from reportgen.model.sample import Sample, Tally
from reportgen.model.split import Split
from reportgen.model.tree import run_starts
from reportgen.table.dataset import Bools, Ints

_NONE = Fraction(0)


@dataclass(frozen=True)
class Referee:
    criterion: Criterion
    _ranks: dict[tuple[int, bool], int] = field(default_factory=dict)

    def best(
        self,
        contest: Ints,
        prints_of: Callable[[Ints], Prints],
        entrant: Callable[[int], tuple[Sample, Split]],
        by_ratio: bool,
    ) -> Bools:
        """Which of some nearly tied tests are exactly the best of their contest.

        The tests of a contest stand together. Equal prints are equal scores, so most contests
        need no arithmetic, and no score is worked out twice.
        """
        best = np.ones(len(contest), bool)
        doubtful = _in_runs(contest, contest[1:] == contest[:-1])
        if not len(doubtful):
            return best
        contests, prints = contest[doubtful], prints_of(doubtful)
        mixed = _in_runs(contests, (contests[1:] == contests[:-1]) & (prints[1:] != prints[:-1]))
        if not len(mixed):
            return best
        doubtful = doubtful[mixed]
        distinct, example, which = np.unique(prints[mixed], return_index=True, return_inverse=True)
        ranks = []
        for mark, at in zip(distinct.tolist(), doubtful[example].tolist(), strict=True):
            if (mark, by_ratio) not in self._ranks:
                self._ranks[mark, by_ratio] = rank(self.score(*entrant(at), by_ratio))
            ranks.append(self._ranks[mark, by_ratio])
        places = np.unique(np.array(ranks, object), return_inverse=True)[1][which]
        starts = run_starts(contest[doubtful])
        top = np.maximum.reduceat(places, starts)
        best[doubtful] = places == np.repeat(top, np.diff(starts, append=len(places)))
        return best

    def score(self, sample: Sample, split: Split, by_ratio: bool) -> Fraction:
        tallies = [tally for tally in sample.tallies(split) if tally.weight]
        known, sizes = pooled(tallies), [tally.weight for tally in tallies]
        before, *ms = (self._impurity(tally) for tally in (known, *tallies))
        after = criteria.weighted_mean(known.weight, sizes, ms)
        score: Fraction = criteria.gain(before, after, known.weight / sample.weight)
        if by_ratio:
            unknown = sample.weight - known.weight
            score = criteria.gain_ratio(
                score, criteria.split_info(sample.weight, [*sizes, unknown])
            )
        return score

    def _impurity(self, tally: Tally) -> Fraction:
        # Absent classes add nothing, and small nodes have the same few counts again and again.
        sums = tally.sums if self.criterion.regression else tuple(filter(None, tally.sums))
        return _impurity(self.criterion.impurity, tally.weight, sums)


@lru_cache(maxsize=4096)
def _impurity(impurity: Impurity, weight: Fraction, sums: tuple[Fraction, ...]) -> Fraction:
    return Fraction(impurity(weight, sums))


def _in_runs(contest: Ints, marked: Bools) -> Ints:
    """The places of all the tests of those contests where some neighbours are marked."""
    if not marked.any():
        return contest[:0]
    wanted = np.zeros(contest.max() + 1, bool)
    wanted[contest[1:][marked]] = True
    return np.flatnonzero(wanted.take(contest))


def pooled(tallies: Sequence[Tally]) -> Tally:
    """The tally of several branches together."""
    columns = zip(*(tally.sums for tally in tallies), strict=True)
    sums = tuple(sum(filter(None, column), _NONE) for column in columns)
    return Tally(sum((tally.weight for tally in tallies), _NONE), sums)
