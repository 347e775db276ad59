"""How often one result comes up in a set number of rolls."""

import math
from statistics import NormalDist

import numpy as np
from flint import arb, ctx

from dice_core.fair.expectation import Floats
from dice_core.fair.significance import by_formula

_NORMAL_FROM = 1_000  # a standard deviation at which a binomial count is as good as normal


def usual_counts(rolls: int, chance: float, level: float) -> tuple[int, int]:
    """The range that the count leaves with a chance of at most `level`.

    Each side gets half, unless even a count of 0 would be in range. Then the high side gets it all.
    """
    mean, sd = rolls * chance, math.sqrt(rolls * chance * (1 - chance))
    if sd > _NORMAL_FROM:
        reach = -NormalDist(0, sd).inv_cdf(level / 2)
        return math.floor(mean - reach), math.ceil(mean + reach)
    first = max(0, int(mean - _reach(sd)))
    logs = _log_weights(rolls, chance, first, int(mean + _reach(sd)))
    below = np.exp(logs - logs.max()).cumsum()
    least = first + int(below.searchsorted(below[-1] * level / 2))
    return least, first + int(below.searchsorted(below[-1] * (1 - (level / 2 if least else level))))


def log10_tail(count: int, rolls: int, chance: float) -> float:
    """The chance of a count at least this far out, on its own side of the mean."""
    mean, sd = rolls * chance, math.sqrt(rolls * chance * (1 - chance))
    if sd > _NORMAL_FROM:
        return by_formula(((abs(count - mean) - 0.5) / sd) ** 2, 1) - math.log10(2)
    with ctx.workprec(128):  # a float loses the difference between two factorials of 10¹⁵
        ways = arb(rolls + 1).lgamma() - arb(count + 1).lgamma() - arb(rolls - count + 1).lgamma()
        exactly = float(ways + count * arb(chance).log() + (rolls - count) * arb(-chance).log1p())
    if count >= mean:
        beyond = _log_weights(rolls, chance, count, count + _reach(sd))
    else:
        beyond = _log_weights(rolls, chance, max(0, count - _reach(sd)), count)
        beyond -= beyond[-1]
    return (exactly + math.log(np.exp(beyond).sum())) / math.log(10)


def _reach(sd: float) -> int:
    """Counts further out than this add nothing that a float could hold."""
    return int(10 * sd + 20)


def _log_weights(rolls: int, chance: float, first: int, last: int) -> Floats:
    """The log of the chance of each count from `first` to `last`, over that of the first."""
    counts = np.arange(first, min(last, rolls))
    return np.insert(np.log((rolls - counts) / (counts + 1) * (chance / (1 - chance))).cumsum(), 0, 0)
