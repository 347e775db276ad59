"""What exploding dice can and cannot show, near and far past the cut of their odds."""

from dataclasses import FrozenInstanceError
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dice_core import DiceError, distribution
from dice_core.notation import parse
from dice_core.notation.tree import ENDLESS
from dice_core.odds import Budget
from dice_core.odds.possible import possible_totals
from tests.support.expressions import DICE, SMALL, arithmetic, every_roll, one_of

EXPLODING = one_of("d2!", "d3!", "d3!p", "d{2,4}!", "d{-2,1}!1", "d3!!cs>=4f3", "(d2!)d{2}", "2d3!!kh1", "d3")
# Near enough to 0 that whatever can happen does so before the cut.
NEAR = range(-6, 7)


def can_show(odds, total):
    return odds.can_fall_in(range(total, total + 1))


def check(text):
    try:
        expression, odds = parse(text), distribution(text)
    except DiceError:
        assume(False)
    possible = possible_totals(expression.tree)
    rolled = {roll.total for roll, _ in every_roll(expression, Fraction(1, 500))}
    assert all(possible.meets(total, total) for total in {*rolled, *list(odds.pmf)[:300]})
    assert {total for total in NEAR if possible.meets(total, total)} == {*NEAR} & {*odds.pmf}
    for end, listed in ((odds.min, min(odds.pmf)), (odds.max, max(odds.pmf))):
        assert end == listed or (odds.is_cut and (end is None or end not in NEAR))


@settings(max_examples=200)
@given(DICE.filter(lambda text: "500" not in text))
def test_modifiers_leave_possible_just_what_can_be_rolled(text):
    check(text)


@settings(max_examples=200)
@given(st.recursive(st.one_of(EXPLODING, SMALL), arithmetic, max_leaves=3))
def test_arithmetic_leaves_possible_just_what_can_be_rolled(text):
    check(text)


@pytest.mark.parametrize(
    ("text", "always"),
    [
        ("(1d6!)=12", 0),
        ("(1d6!)=6000", 0),
        ("(1d10!+3)=23", 0),
        ("(2*1d6!)=(2*1d8!+1)", 0),
        ("(1d6!*1d6!)=6", None),
        ("(1d6!)=6001", None),
        ("abs(1d6!-600)>=1", 1),
        ("((1d6!)=6)+4", 4),
        ("3d6!!cs=600", 0),
        ("(min(1d6!,1000000000))>1000000000", 0),
    ],
)
def test_what_is_impossible_or_certain_is_exactly_so(text, always):
    odds = distribution(text)
    if always is None:
        assert (odds.min, odds.max, odds.is_rough(range(1, 2))) == (0, 1, True)
    else:
        assert (odds.min, odds.max, odds.pmf, odds.is_cut) == (always, always, {always: 1}, False)


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("1d6!!cs>=8f6", 0, 1),
        ("1d6!!cs>=8f600", 0, 1),
        ("abs(1d6!-601)", 0, None),
        ("abs(1d6!-600)", 1, None),
        ("1d4+((1d6!)=12)", 1, 4),
        ("min(1d6!,1000000000)+1", 2, 1_000_000_001),
        ("1000000/1d6!", 0, 1_000_000),
        ("savage(8,-2)", -1, None),
    ],
)
def test_the_ends_can_be_reached(text, low, high):
    odds = distribution(text)
    assert (odds.min, odds.max) == (low, high)


@pytest.mark.parametrize(
    ("text", "is_possible"),
    [
        ("1d6!", lambda total: total % 6),
        ("1d6!+1d4", lambda total: True),
        ("1d6!*10+3", lambda total: total % 10 == 3 and total % 60 != 3),
        ("2d{2,4}!", lambda total: total % 4 == 0),
        ("1d{1,10}!/4", lambda total: total % 5 in (0, 2)),
        ("1d{1,10}!*1d2", lambda total: total % 10 == 1 or total % 20 == 2),
        ("max(1d4!,1d6!)", lambda total: total % 12),
        ("(1d2!)d{3}", lambda total: total % 6 == 3),
        ("savage(4,+1)", lambda total: total % 12 != 1),
        ("cofd(3)", lambda total: True),
    ],
)
def test_gaps_go_on_for_ever(text, is_possible):
    odds = distribution(text)
    for total in (*range(12, 80), *range(10**9, 10**9 + 70)):
        assert can_show(odds, total) == bool(is_possible(total)), total


def test_a_span_is_rough_only_if_it_can_go_either_way():
    odds = distribution("1d6!")
    spans = (range(6, 7), range(1, ENDLESS), range(-ENDLESS, 1), range(600, ENDLESS), range(1, 600))
    assert [(odds.can_fall_in(span), odds.must_fall_in(span), odds.is_rough(span)) for span in spans] == [
        (False, False, False),
        (True, True, False),
        (False, False, False),
        (True, False, True),
        (True, False, True),
    ]
    assert not distribution("1d6").is_rough(range(3, 5))


@pytest.mark.parametrize(
    ("one", "other", "can_tie"),
    [("2*d6!", "2*d8!+1", False), ("d6!", "600", False), ("d6!", "601", True), ("d6", "2*d6+5", False)],
)
def test_ties(one, other, can_tie):
    assert distribution(one).can_tie(distribution(other)) == can_tie


def test_with_no_work_to_spare_nothing_possible_is_denied(monkeypatch):
    monkeypatch.setattr("dice_core.odds.possible.Budget", lambda _: Budget(0))
    odds = distribution("10-2*1d6!")
    assert (odds.min, odds.max, can_show(odds, 10 - 2 * 601)) == (None, 8, True)


def test_odds_are_frozen():
    odds = distribution("1d6!")
    with pytest.raises(FrozenInstanceError):
        odds.is_cut = False
