"""The test itself, against SciPy, brute force and seeded simulation."""

import math
from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy import special, stats

import dice_core
from dice_core import DiceError, fairness
from dice_core.fair import (
    DRAWS,
    LEVEL,
    Expectation,
    Method,
    bars,
    detectable_bias,
    examine,
    rolls_to_catch,
    significance,
)
from dice_core.fair.luck import chance_of_at_most
from dice_core.fair.pooling import cell_starts
from dice_core.fair.simulation import fair_chi2s


def samples(fair, rolls, number, chances=None):
    return np.random.default_rng(rolls).multinomial(
        rolls, fair.chances if chances is None else chances, number
    )


def examined(fair, counts, among=1):
    return examine(fair, fair.tally_of(counts.tolist()), among)


def share_flagged(fair, drawn):
    """Samples with one chi-square get one p-value, and it only falls, so few need the whole test."""
    rolls = drawn[0].sum()
    starts = cell_starts(fair, rolls)
    starts = np.arange(len(fair)) if starts is None else starts
    seen, expected = np.add.reduceat(drawn, starts, axis=1), np.add.reduceat(fair.chances * rolls, starts)
    ranked = drawn[((seen - expected) ** 2 / expected).sum(axis=1).argsort()]
    test = examined(fair, drawn[0])
    even = ranked[
        : bisect_left(ranked, True, key=lambda counts: examined(fair, counts).p < test.evenness_level)
    ]
    least, most = np.array([(bar.least, bar.most) for bar in bars(test)]).T
    return 1 - ((least <= even) & (even <= most)).all(axis=1).sum() / len(drawn)


def brute_force(dice, rolls):
    """The p-value, from every sequence of as many rolls."""
    odds = dice_core.distribution(dice)
    chances = {value: odds.probability(value) for value in odds.pmf}

    def chi2(sequence):
        return sum(Fraction(count**2) / chances[value] for value, count in Counter(sequence).items())

    sequences = Counter(tuple(sorted(sequence)) for sequence in product(chances, repeat=len(rolls)))
    return float(
        sum(n * math.prod(map(chances.get, s)) for s, n in sequences.items() if chi2(s) >= chi2(rolls))
    )


@pytest.mark.parametrize(("dice", "rolls"), [("d4", 20), ("d20", 100), ("2d6", 500), ("d1000", 10**12)])
def test_large_samples_agree_with_scipy(dice, rolls):
    fair = Expectation(dice)
    (counts,) = samples(fair, rolls, 1)
    test, oracle = examined(fair, counts), stats.chisquare(counts, fair.chances * rolls)
    assert (test.method, test.df) == (Method.FORMULA, len(fair) - 1)
    assert (test.chi2, test.p) == pytest.approx((oracle.statistic, oracle.pvalue), rel=1e-9)


def test_a_p_value_below_the_float_range_keeps_its_digits():
    test = fairness("d2", counts=[6 * 10**14, 4 * 10**14])
    assert test.p == 0
    assert test.log10_p * math.log(10) == pytest.approx(math.log(2) + special.log_ndtr(-math.sqrt(4e13)))


@pytest.mark.parametrize(
    ("dice", "rolls"), [("d6", [1, 1, 1, 2, 6]), ("d4", [3] * 7), ("d2", [1] * 7 + [2]), ("d8", [1, 2, 3])]
)
def test_small_samples_of_a_uniform_die_are_exact(dice, rolls):
    test = fairness(dice, rolls=rolls)
    assert (test.method, test.p) == (Method.EXACT, pytest.approx(brute_force(dice, rolls)))


def test_a_die_stuck_on_one_face_has_the_smallest_p():
    assert fairness("d20", rolls=[20] * 60).log10_p == pytest.approx(-59 * math.log10(20))


@pytest.mark.parametrize(
    ("dice", "rolls"),
    [("2d4", [2, 2, 8, 5]), ("2d4", [5, 4, 6]), ("d{1,1,1,1,2,3,4}", [1, 2, 2, 3, 1, 1, 3])],
)
def test_small_samples_of_other_dice_are_simulated(dice, rolls):
    test, truth = fairness(dice, rolls=rolls), brute_force(dice, rolls)
    assert test.method is Method.SIMULATED
    assert test.p == pytest.approx(truth, abs=4 * math.sqrt(truth * (1 - truth) / DRAWS))


@pytest.mark.parametrize(("sides", "rolls"), [(2, 9), (6, 20), (20, 8), (20, 99), (100, 60)])
def test_the_simulation_agrees_with_the_exact_method(sides, rolls):
    pairs = np.rint(((fair_chi2s(Expectation(f"d{sides}"), rolls) + rolls) * rolls / sides - rolls) / 2)
    for cut in np.quantile(pairs, [0.5, 0.95], method="higher"):
        truth = 10 ** significance.exactly(sides, rolls, int(cut))
        assert np.mean(pairs >= cut) == pytest.approx(
            truth, abs=4 * math.sqrt(truth * (1 - truth) / DRAWS) + 1e-9
        )


def test_repeats_on_a_huge_die_follow_the_birthday_problem():
    truth = 1 - math.prod(1 - seen / 100_000 for seen in range(300))
    assert fairness("d100000", rolls=[1, *range(1, 300)]).p == pytest.approx(truth, abs=0.015)


@pytest.mark.parametrize("dice", ["2d6", "4d6kh3", "d6!", "100d6", "d{1,1,1,2,3,3,3}", "d20>=20"])
def test_every_pooled_cell_expects_five(dice):
    fair = Expectation(dice)
    for rolls in (*range(1, 130), 1000, 10**6):
        starts = cell_starts(fair, rolls)
        if starts is None:
            assert rolls < 15 or rolls * (1 - fair.chances.max()) < 10
        else:
            assert starts[0] == 0 and len(starts) > 1 and np.diff(starts).min() > 0
            assert np.add.reduceat(fair.chances * rolls, starts).min() > 4.999


def test_an_explosion_past_the_listed_values_is_possible():
    assert fairness("d6!", rolls=[*[1, 2, 3, 4, 5] * 10, *[7] * 9, 1001]).chi2 == pytest.approx(0, abs=1e-9)
    assert fairness("d6!", rolls=[1, 2, 1001]).standouts[0].stretch.high == 1001
    with pytest.raises(DiceError, match="`12` is not a possible result"):
        fairness("d6!", rolls=[1, 12])


@pytest.mark.parametrize("rolls", [20, 100, 1000])
@pytest.mark.parametrize("dice", ["d6", "d20", "d100", "2d6"])
def test_fair_dice_are_flagged_no_more_often_than_the_level(dice, rolls):
    fair, number = Expectation(dice), 20_000
    assert share_flagged(fair, samples(fair, rolls, number)) <= LEVEL + 3 * math.sqrt(LEVEL / number)


def test_ten_fair_dice_together_are_flagged_no_more_often_than_one():
    fair = Expectation("d6")
    files = samples(fair, 60, (500, 10))
    worst = [file[(file**2).sum(axis=1).argmax()] for file in files]
    assert np.mean([examined(fair, counts, among=10).is_flagged for counts in worst]) < LEVEL + 0.02


def with_bias(fair, bias):
    is_favoured = (bias.low <= fair.values) & (fair.values <= bias.high)
    return fair.chances * np.where(is_favoured, bias.biased / bias.fair, (1 - bias.biased) / (1 - bias.fair))


@pytest.mark.parametrize(
    ("dice", "rolls"),
    [("d2", 50), ("d6", 20), ("d6", 60), ("d20", 8), ("d20", 40), ("d20", 1000), ("d100", 200), ("2d6", 100)],
)
def test_the_detectable_bias_is_caught_four_times_in_five(dice, rolls):
    fair = Expectation(dice)
    bias = detectable_bias(examined(fair, samples(fair, rolls, 1)[0]))
    assert share_flagged(fair, samples(fair, rolls, 4000, with_bias(fair, bias))) == pytest.approx(
        0.8, abs=0.04
    )


@pytest.mark.parametrize("dice", ["d6", "d20", "3d6"])
def test_the_advised_number_of_rolls_catches_a_smaller_bias(dice):
    fair = Expectation(dice)
    test = examined(fair, samples(fair, 200, 1)[0])
    bias = detectable_bias(test)
    smaller = bias._replace(biased=bias.fair * 1.25)
    drawn = samples(fair, rolls_to_catch(test, smaller), 4000, with_bias(fair, smaller))
    assert share_flagged(fair, drawn) == pytest.approx(0.8, abs=0.04)


@pytest.mark.parametrize("rolls", [8, 300, 10**9])
def test_the_band_is_a_binomial_range_shared_among_the_faces(rolls):
    fair = Expectation("2d6")
    for bar, chance in zip(bars(examined(fair, samples(fair, rolls, 1)[0])), fair.chances, strict=True):
        least, most = stats.binom.interval(1 - 0.01 / 11, rolls, chance)
        most = most if least else stats.binom.isf(0.01 / 11, rolls, chance)
        assert (bar.least, bar.most) == pytest.approx((least, most), rel=1e-7)


@pytest.mark.parametrize("dice", ["d1000", "100d6", "d6!", "d6*1000", "d{1,10,1000}"])
def test_the_bars_hold_every_roll(dice):
    fair = Expectation(dice)
    shown = bars(fairness(dice, rolls=[fair.lowest, fair.highest, *[int(fair.values[1])] * 5]))
    assert len(shown) <= 100
    assert sum(bar.seen for bar in shown) == 7


def test_one_favoured_face_of_a_large_die_is_named():
    ((standout, _),) = fairness("d1000", rolls=[*range(1, 1001), *[77] * 9]).standouts
    assert standout[:3] == (77, 77, 10)


@pytest.mark.parametrize(("rolls", "total"), [(1, 3), (7, 21), (300, 1000), (301, 1000)])
def test_the_chance_of_a_low_total(rolls, total):
    truth = dice_core.distribution(f"{rolls}d6").at_most(total)
    assert chance_of_at_most(total, rolls=rolls, sides=6) == pytest.approx(
        truth, rel=1e-9 if rolls <= 300 else 0.01
    )


@pytest.mark.parametrize("dice", ["d20", "3d12", "d200", "4d6kh3", "d6!", "4dF"])
def test_the_roller_passes(dice):
    rng = Random(1)
    assert not fairness(dice, rolls=(dice_core.roll(dice, rng).total for _ in range(5000))).is_flagged


def test_a_roller_that_is_uniform_over_the_total_is_caught():
    rng = Random(1)
    assert fairness("3d12", rolls=(rng.randint(3, 36) for _ in range(500))).p < 1e-20


@pytest.mark.parametrize(
    "given", [{}, {"counts": [1] * 6, "rolls": [1]}, {"rolls": []}, {"rolls": [2.5]}, {"counts": [1.5] * 6}]
)
def test_the_python_api_refuses_with_its_own_error(given):
    with pytest.raises(DiceError):
        fairness("d6", **given)
