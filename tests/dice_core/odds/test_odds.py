"""Larger questions, against icepool and closed forms."""

from fractions import Fraction
from math import comb

import icepool
import pytest
from icepool import Die, Pool, d

import dice_core
from dice_core import LimitError, distribution

EXACT = {
    "20d6-3d8+7": lambda: 20 @ d(6) - 3 @ d(8) + 7,
    "12d10kh5": lambda: d(10).highest(12, 5),
    "9d12kl4": lambda: d(12).lowest(9, 4),
    "9d8dl2dh3": lambda: d(8).pool(9)[2:-3].sum(),
    "7d{2,4,4,10}kh3": lambda: Die([2, 4, 4, 10]).highest(7, 3),
    "6d{1,30,1000}kl4": lambda: Die([1, 30, 1000]).lowest(6, 4),
    "8d6ro<3kh5": lambda: d(6).reroll([1, 2], depth=1).highest(8, 5),
    "{d4,d6,d8,d10,d12,2d6,d20}kh3": lambda: (
        Pool([d(4), d(6), d(8), d(10), d(12), 2 @ d(6), d(20)]).highest(3).sum()
    ),
    "{d8,d8,d6+3,d12}kl2": lambda: Pool([d(8), d(8), d(6) + 3, d(12)]).lowest(2).sum(),
    "{d4,d6,d8,d10,d12}dl1dh1": lambda: Pool([d(4), d(6), d(8), d(10), d(12)])[1:-1].sum(),
    "30d10>=7f1": lambda: 30 @ d(10).map(lambda face: (face >= 7) - (face == 1)),
    "10d10kh4>=8": lambda: d(10).pool(10).highest(4).keep_outcomes([8, 9, 10]).size(),
    "(3d4)d6": lambda: (3 @ d(4)) @ d(6),
    "3d6*2d4/1d3": lambda: (3 @ d(6)) * (2 @ d(4)) // d(3),
    "1d6*1000000+2d6": lambda: d(6) * 1000000 + 2 @ d(6),
    "2d6*10+1d8*4": lambda: (2 @ d(6)) * 10 + d(8) * 4,
    "5d{1,100,10000}": lambda: 5 @ Die([1, 100, 10000]),
    "max(3d6,1d20,10)": lambda: icepool.highest(3 @ d(6), d(20), 10),
    "4d8!o>=7": lambda: 4 @ d(8).explode([7, 8], depth=1),
}
ENDLESS = {
    "5d6!": lambda: 5 @ d(6).explode(depth=24),
    "3d10!>=9": lambda: 3 @ d(10).explode([9, 10], depth=27),
    "5d10!!kh2": lambda: d(10).explode(depth=18).highest(5, 2),
    "4d8!!kl2": lambda: d(8).explode(depth=8).lowest(4, 2),
    "1d6!-1d8!": lambda: d(6).explode(depth=24) - d(8).explode(depth=22),
    "3dF!=-1": lambda: 3 @ Die([-1, 0, 1]).explode([-1], depth=40),
}


@pytest.mark.parametrize("text", EXACT)
def test_equal_to_icepool(text):
    ours, theirs = distribution(text), EXACT[text]()
    expected = {value: Fraction(weight, theirs.denominator()) for value, weight in theirs.items() if weight}
    assert {value: ours.probability(value) for value in ours.pmf} == expected
    assert (ours.mean, ours.variance, ours.is_cut) == (theirs.mean(), theirs.variance(), False)


@pytest.mark.parametrize("text", ENDLESS)
def test_endless_tails_are_cut_too_far_out_to_show(text):
    ours, theirs = distribution(text), ENDLESS[text]()
    assert ours.is_cut
    for value, weight in theirs.items():
        assert ours.pmf.get(value, 0) == pytest.approx(weight / theirs.denominator(), rel=1e-9, abs=1e-16)


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("100d6!", 100, None),
        ("10-1d6!", None, 9),
        ("1d6!-1d6!", None, None),
        ("min(1d6!,1000)", 1, 1000),
        ("1000/1d6!", 0, 1000),
        ("(1d6!)>=1000", 0, 1),
        ("abs(2*1d6!-5)", 1, None),
        ("1d6!!cs=6", 0, 0),
        ("1d6!!cs=1001", 0, 1),
        ("3d6!!kl1", 1, None),
        ("3d6!!cs>=8", 0, 3),
        ("3d10!1cs>=8", 0, 3),
        ("2d10!cs>=8f1", -2, None),
        ("(1d4!)d6", 1, None),
        ("(1d4!)d6kh2", 1, 12),
        ("1d6!*0", 0, 0),
    ],
)
def test_the_ends_of_exploding_dice_are_those_of_the_real_dice(text, low, high):
    odds = distribution(text)
    assert (odds.min, odds.max) == (low, high)


def test_chances_inside_the_cut_are_exact():
    assert distribution("1d6!").at_least(61) == Fraction(1, 6**10)


def test_the_largest_promised_questions():
    assert distribution("1000d6").probability(1002) == Fraction(comb(1001, 2), 6**1000)
    assert distribution("100d100").variance == Fraction(100 * (100**2 - 1), 12)
    halves = [distribution(f"100d20k{end}50").mean for end in "hl"]
    assert sum(halves) == 1050

    def at_least(value):  # one exploding d10
        laps, rest = divmod(value - 1, 10)
        return 0.1**laps * (1 - rest / 10)

    def reaching(p):  # how many of the 10 kept dice reach a value that each of 50 does with chance p
        return sum(min(n, 10) * comb(50, n) * p**n * (1 - p) ** (50 - n) for n in range(51))

    mean = sum(reaching(at_least(value)) for value in range(1, 250))
    assert float(distribution("50d10!!kh10").mean) == pytest.approx(mean, rel=1e-12)


@pytest.mark.parametrize(
    "text",
    [
        "10000d1000000",
        "10000d100!>1",
        "d1000000*d1000000",
        "1000d1000kh500",
        "(100d100)d100",
        "1000d100dl300dh300",
        "100d{1,1000,1000000,1000000000,1000000000000}kh60",
        "1000d{1,1000,1000000,1000000000}",
        "{" + ",".join(f"d{sides}" for sides in range(10, 50)) + "}dl15dh15",
        "d1000000!>1",
        "1d6*999999999999999*999",
    ],
    ids=lambda text: text[:30],
)
def test_hopeless_questions_are_refused(text):
    with pytest.raises(LimitError):
        distribution(text)


def test_the_python_api():
    odds = dice_core.distribution("2d6")
    assert (odds.min, odds.max, odds.mean, odds.median, odds.modes) == (2, 12, 7, 7, [7])
    assert [odds.probability(k) for k in (1, 7, 13)] == [0, Fraction(1, 6), 0]
    assert [odds.at_least(k) for k in (-5, 7, 13)] == [1, Fraction(7, 12), 0]
    assert [roll.total for roll in dice_core.roll_all("2x 3d1; 5")] == [3, 3, 5]
    assert all(hasattr(dice_core, name) for name in dice_core.__all__)
    for ask, text in (
        (dice_core.roll, "2x d6"),
        (dice_core.distribution, "d6|d8"),
        (dice_core.outcomes, "d6"),
    ):
        with pytest.raises(dice_core.DiceError):
            ask(text)


@pytest.mark.parametrize(
    ("text", "outcome", "chance"),
    [
        ("blades(0)", "critical", 0),
        ("blades(0)", "bad", Fraction(3, 4)),
        ("blades(30)", "bad", Fraction(1, 2**30)),
        ("coc(49)", "fumble", Fraction(5, 100)),
        ("coc(50)", "fumble", Fraction(1, 100)),
        ("coc(50,+1)", "fumble", Fraction(1, 1000)),
        ("cofd(0)", "dramatic failure", Fraction(1, 10)),
        ("cofd(0)", "success", Fraction(1, 10)),
        ("savage(12,+5)", "critical failure", Fraction(1, 72)),
        ("sr5(30)", "no glitch", sum(Fraction(comb(30, k) * 5 ** (30 - k), 6**30) for k in range(16))),
        ("v5(30,5,1)", "failure", Fraction(1, 2**25) * Fraction(2, 5) ** 5),
    ],
)
def test_game_outcomes_by_hand(text, outcome, chance):
    assert float(dice_core.outcomes(text)[outcome]) == pytest.approx(float(chance), rel=1e-12, abs=0)


def test_keeping_nearly_all_of_a_huge_pool():
    assert distribution("10000d2kh9999").mean == 15_000 - 1 - Fraction(1, 2**10_000)


def test_a_hopeless_sum_is_refused_before_any_of_it_is_added(monkeypatch):
    monkeypatch.setattr("dice_core.odds.evaluate.add", lambda *_: pytest.fail("began to add"))
    with pytest.raises(LimitError):
        distribution("+".join(["d1000"] * 300))


def test_the_cut_leaves_no_trace_in_the_mean_or_the_mode():
    assert distribution("4dF!").mean == 0
    assert distribution("d2!-d2!+d2").modes == [1, 2]
