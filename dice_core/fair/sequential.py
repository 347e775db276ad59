"""Tests that stay valid however often a growing tally is looked at.

An ordinary test flags fair dice one time in twenty, so someone who keeps looking gets a false alarm
sooner or later. These instead compare how well two accounts predict the rolls: fair dice, and an
average over many biased ones. For fair dice the ratio of the two is a fair bet that starts at 1, so
it reaches 1 ÷ p, at any time at all, with a chance of at most p (Ville's inequality). One over the
ratio therefore serves as a p-value. Each is returned as a base-10 logarithm.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

import numpy as np

from dice_core.fair.expectation import Floats

# The biased dice have Dirichlet chances. A weight of w a face moves each by about 1 ÷ √w of itself.
_WEIGHTS = (1, 10, 100, 1_000, 10_000)
# The lopsided dice lean so that their average moves by about this many standard deviations of a roll.
_LEANS = (1.5, 0.6, 0.3, 0.1, 0.02)


def evenness(counts: Floats) -> float:
    """Of a uniform die that gave these counts."""
    sides, rolls, faces_with = len(counts), int(counts.sum()), Counter(counts.tolist())
    log_ratios = [
        sum(faces * _log_rising(weight, count) for count, faces in faces_with.items())
        - _log_rising(weight * sides, rolls)
        + rolls * math.log(sides)
        for weight in _WEIGHTS
    ]
    return _log10_p(log_ratios)


def single_result(count: int, rolls: int, chance: float) -> float:
    """Of one result that came up `count` times."""
    if_fair = count * math.log(chance) + (rolls - count) * math.log1p(-chance)
    log_ratios = [
        _log_rising(weight, count)
        + _log_rising(weight / chance - weight, rolls - count)
        - _log_rising(weight / chance, rolls)
        - if_fair
        for weight in _WEIGHTS
    ]
    return _log10_p(log_ratios)


def usual_counts(rolls: int, chance: float, level: float) -> tuple[int, int]:
    """The counts for which `single_result` is not under `level`."""

    def is_unusual(count: int) -> bool:
        return single_result(count, rolls, chance) < math.log10(level)

    middle = round(rolls * chance)
    below = bisect_left(range(middle, -1, -1), True, key=is_unusual)
    above = bisect_left(range(middle, rolls + 1), True, key=is_unusual)
    return middle - below + 1, middle + above - 1


def average(total: int, rolls: int, sides: int) -> float:
    """Of a die numbered from 1 whose rolls add up to `total`, whether that is low or high."""
    excess, faces = total - rolls * (sides + 1) / 2, np.arange(sides) - (sides - 1) / 2
    tilts = [sign * lean / faces.std() for lean in _LEANS for sign in (1, -1)]
    return _log10_p([tilt * excess - rolls * math.log(np.exp(tilt * faces).mean()) for tilt in tilts])


def _log_rising(start: float, steps: float) -> float:
    return math.lgamma(start + steps) - math.lgamma(start)


def _log10_p(log_ratios: Sequence[float]) -> float:
    top = max(log_ratios)
    mean = sum(math.exp(each - top) for each in log_ratios) / len(log_ratios)
    return min(0.0, -(top + math.log(mean)) / math.log(10))
