"""Both tests together, against SciPy and a list of every outcome."""

import math
from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy import stats

from dice_core import fairness
from dice_core.fair import LEVEL, Expectation, Method, binomial, examine


def every_tally(rolls, cells):
    cuts = combinations(range(rolls + cells - 1), cells - 1)
    return np.array([[b - a - 1 for a, b in pairwise((-1, *cut, rolls + cells - 1))] for cut in cuts])


@pytest.mark.parametrize("counts", [[9, 2], [60, 40], [50, 50], [5_100, 4_900]])
def test_a_coin_gets_the_binomial_test(counts):
    test = fairness("d2", counts)
    assert (test.method, test.p) == (
        Method.EXACT,
        pytest.approx(stats.binomtest(counts[0], sum(counts)).pvalue),
    )


@pytest.mark.parametrize(
    ("dice", "counts"),
    [("d3", [10, 2, 4]), ("d3", [130, 90, 80]), ("2d2", [11, 10, 3]), ("d20>=20", [26, 4])],
)
def test_two_or_three_cells_are_exact(dice, counts):
    chances, rolls = Expectation(dice).chances, sum(counts)
    tallies = every_tally(rolls, len(counts))
    chi2s = stats.chisquare(tallies, chances * rolls, axis=1).statistic
    is_as_uneven = chi2s >= stats.chisquare(counts, chances * rolls).statistic - 1e-9
    test = fairness(dice, counts)
    assert test.method is Method.EXACT
    assert test.p == pytest.approx(stats.multinomial.pmf(tallies[is_as_uneven], rolls, chances).sum())


@pytest.mark.parametrize(
    ("dice", "rolls"),
    [("d2", 11), ("d2", 100), ("d20>=20", 120), ("d3", 15), ("2d2", 24), ("d4", 20), ("2d3", 6)],
)
def test_false_alarms_stay_within_the_level(dice, rolls):
    fair = Expectation(dice)
    tallies = every_tally(rolls, len(fair))
    flagged = [examine(fair, fair.tally_of(counts)).is_flagged for counts in tallies.tolist()]
    assert 0.005 < stats.multinomial.pmf(tallies[flagged], rolls, fair.chances).sum() <= LEVEL


def test_a_pooled_result_is_judged_by_its_own_tail():
    test = fairness("4d6kh3", rolls=[*[18] * 6, 8, 9, 9, 10, 10, 11, 11, 12, 12, 12, 13, 13])
    tail = stats.binom.sf(5, 18, 21 / 1296)
    assert (test.p, test.is_flagged) == (pytest.approx(1), True)
    assert test.adjusted_p == pytest.approx(tail * 16 * 5)  # one of 16 results, with a fifth of the level


@pytest.mark.parametrize(
    ("count", "rolls", "chance"),
    [
        (6, 12, 1 / 36),
        (0, 300, 0.05),
        (12, 12, 0.5),
        (40, 1000, 0.1),
        (9, 10**12, 1e-12),
        (5_007_000, 10**7, 0.5),
    ],
)
def test_the_tail_of_one_count(count, rolls, chance):
    law = stats.binom(rolls, chance)
    truth = law.sf(count - 1) if count > rolls * chance else law.cdf(count)
    assert binomial.log10_tail(count, rolls, chance) == pytest.approx(math.log10(truth), rel=1e-5)
