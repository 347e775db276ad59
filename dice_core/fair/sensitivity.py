"""What a test could have missed, and how many rolls would do better.

The bias considered is the one that players suspect: one result comes up too often, and the others
give way evenly. Chi-square then splits into a term for that result's count, which is binomial, and
the chi-square of the other results among themselves, which is that of fair dice. Both are cheap to
draw, for any number of rolls. A bias is caught when four tests in five flag it, for unevenness or
because that result stands out. In a running tally only the second is counted on.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dice_core.fair.bands import most_usual
from dice_core.fair.expectation import Expectation, Floats, Integers
from dice_core.fair.pooling import cell_starts
from dice_core.fair.significance import DRAWS, TIE, by_formula
from dice_core.fair.simulation import SEED, fair_chi2s
from dice_core.fair.verdict import Fairness

_POWER = 0.8
_PRECISION = 1.002
_MOST_ROLLS = 1e18
_FEWEST_TO_CONFIRM = 30


class Bias(NamedTuple):
    """The results from `low` to `high` come up with chance `biased`, in place of `fair`."""

    low: int
    high: int
    fair: float
    biased: float


def detectable_bias(test: Fairness) -> Bias | None:
    """The smallest bias that this many rolls would catch, or None if they are too few to catch any."""
    fair, rolls = test.fair, test.n
    bias = Bias(*_suspect(fair, _cells(fair, rolls)), biased=1)
    if test.is_running:
        threshold = math.inf
    elif cell_starts(fair, rolls) is not None:
        threshold = _critical(test.df, test.evenness_level)
        if test.df == 1:  # the exact test of two cells needs about half a roll more than the formula
            threshold = (math.sqrt(threshold) + 0.5 / math.sqrt(rolls * bias.fair * (1 - bias.fair))) ** 2
    else:
        draws = fair_chi2s(fair, rolls)
        threshold = float(np.quantile(draws, 1 - test.evenness_level, method="higher")) * (1 + TIE)
        # A uniform die's chi-square moves in steps, so the line is drawn halfway to the next one.
        threshold += len(fair) / rolls if fair.is_uniform else 0
    is_caught = _catcher(test, rolls, bias, threshold)
    if not is_caught(1):
        return None
    excess = _least(lambda excess: is_caught(bias.fair + excess), 1e-16, 1 - bias.fair)
    return bias._replace(biased=bias.fair + excess)


def rolls_to_catch(test: Fairness, bias: Bias) -> int:
    """About how many rolls in all would catch this bias."""

    def is_enough(rolls: float) -> bool:
        df = len(_cells(test.fair, int(rolls))) - 1  # more rolls are pooled less
        threshold = math.inf if test.is_running else _critical(df, test.evenness_level)
        return _catcher(test, int(rolls), bias, threshold)(bias.biased)

    # With fewer rolls than this, the bias does not add one standard deviation to the count.
    fewest = max(test.n, bias.fair * (1 - bias.fair) / (bias.biased - bias.fair) ** 2)
    return math.ceil(_least(is_enough, fewest, min(1000 * fewest, _MOST_ROLLS), 1.01))


def rolls_to_confirm(test: Fairness) -> int:
    """About how many fresh rolls of this die alone would flag it again, if its bias is real.

    A die is noticed when luck has exaggerated its bias, so only half of the effect is counted on.
    """
    if test.deciding_result:  # the chi-square may have pooled that result away, and so be no guide
        return max(2 * test.n, _FEWEST_TO_CONFIRM)
    level = test.evenness_level * test.among
    effect = max(test.chi2 - test.df, 1) / test.n / 2  # fair dice average a chi-square of df
    return max(test.n, 5 * min(test.df + 1, 100), math.ceil(_noncentrality(test.df, level) / effect))


def _catcher(test: Fairness, rolls: int, bias: Bias, threshold: float) -> Callable[[float], bool]:
    """Whether this many rolls would catch the results of `bias`, given how often they come up."""
    chance, starts = bias.fair, cell_starts(test.fair, rolls)
    df = len(test.fair if starts is None else starts) - 1
    is_rest_known = test.fair.is_uniform or starts is not None  # if not, it is not relied on
    rest = _fair_rest(df)
    most = most_usual(test, rolls, chance) if bias.low == bias.high else rolls

    def is_caught(biased: float) -> bool:
        hits = np.random.default_rng(SEED).binomial(rolls, min(1, biased), DRAWS)
        misses = np.maximum(rolls - hits, 1)
        narrowed = df - 1 + (rest - df + 1) * np.sqrt(1 - 1 / misses)  # few rolls vary less
        own = (hits - rolls * chance) ** 2 / (rolls * chance)
        others = is_rest_known * (rolls - hits) / rolls * narrowed
        return bool(np.mean(((own + others) / (1 - chance) > threshold) | (hits > most)) >= _POWER)

    return is_caught


def _cells(fair: Expectation, rolls: int) -> Integers:
    starts = cell_starts(fair, rolls)
    return np.arange(len(fair)) if starts is None else starts


def _suspect(fair: Expectation, starts: Integers) -> tuple[int, int, float]:
    """The likeliest cell that has room to grow, and a single value if possible."""
    chances, stops = np.add.reduceat(fair.chances, starts), np.append(starts[1:], len(fair))
    cell = np.lexsort((chances, stops - starts == 1, chances <= 0.5))[-1]
    return int(fair.values[starts[cell]]), int(fair.values[stops[cell] - 1]), float(chances[cell])


@lru_cache(maxsize=8)
def _fair_rest(df: int) -> Floats:
    """Chi-squares with one degree of freedom fewer, which may be none."""
    return np.random.default_rng(SEED + 1).gamma((df - 1) / 2, 2, DRAWS)


@lru_cache(maxsize=32)
def _critical(df: int, level: float) -> float:
    return _least(lambda chi2: by_formula(chi2, df) < math.log10(level), df, df + 40 * math.sqrt(df), 1.00001)


def _noncentrality(df: int, level: float) -> float:
    """How far a bias must raise the average chi-square of a large sample to be caught."""
    noise = np.random.default_rng(SEED).standard_normal(DRAWS)
    shortfall = _critical(df, level) - _fair_rest(df)
    return _least(lambda rise: bool(np.mean((noise + rise**0.5) ** 2 > shortfall) >= _POWER), 1, 1e6)


def _least(holds: Callable[[float], bool], low: float, high: float, precision: float = _PRECISION) -> float:
    """Bisect by ratio for where `holds` turns true."""
    while high / low > precision:
        middle = math.sqrt(low * high)
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
