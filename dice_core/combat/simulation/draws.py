"""Draws from exact distributions, with one random number for each draw."""

import math
from collections.abc import Sequence

import numpy as np

from dice_core.combat.simulation.arrays import Ints, Reals
from dice_core.odds import Distribution

_SLICES = 2048
_LARGEST = 2**24  # far more than any creature's hit points, and safe to add in 32 bits
_SPLIT = -1


class DrawTable:
    """Rows of odds of numbers from 0 up. The same luck gives the same quantile of every row.

    The range of luck is cut into equal slices. Nearly all lie within one value, which is looked up, and
    the few that are split between values are searched. So no chance is rounded.
    """

    def __init__(self, rows: Sequence[Distribution]) -> None:
        distinct = {odds: place for place, odds in enumerate(dict.fromkeys(rows))}
        pmfs = [odds.pmf for odds in distinct]
        values = [np.array([min(value, _LARGEST) for value in pmf], np.int32) for pmf in pmfs]
        chances = [np.fromiter(pmf.values(), float) for pmf in pmfs]
        kept = [distinct[odds] for odds in rows]
        # Summed exactly, so that a close choice, and so a seeded answer, is the same on every processor.
        self.means: Reals = np.array(
            [math.fsum(each * own) for each, own in zip(values, chances, strict=True)]
        )[kept]
        self.above_zero: Reals = np.array(
            [own[each > 0].sum() for each, own in zip(values, chances, strict=True)]
        )[kept]
        self._starts = np.array(kept) * _SLICES
        self._values = np.concatenate(values)
        # All rows lie end to end on one line, and each value's share of its row ends here.
        sums = [np.cumsum(own) for own in chances]
        self._ends = np.concatenate([(row + own / own[-1]) * _SLICES for row, own in enumerate(sums)])
        edges = np.arange(len(pmfs) * _SLICES)
        first, last = self._ends.searchsorted(edges, "right"), self._ends.searchsorted(edges + 1)
        self._slices = np.where(first == last, self._values[first], _SPLIT)

    def draw(self, rows: Ints, luck: Reals) -> Ints:
        """`luck` is uniform from 0 up to 1."""
        along = luck * _SLICES
        starts = self._starts.take(rows)
        drawn: Ints = self._slices.take(starts + along.astype(np.intp))
        split = (drawn == _SPLIT).nonzero()[0]
        drawn[split] = self._values.take(self._ends.searchsorted(starts[split] + along[split], "right"))
        return drawn
