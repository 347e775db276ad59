import pytest

from dice_core.creatures.experience import XP, Rating, rating
from dice_core.errors import DiceError


def test_the_books_own_examples():
    assert rating([1] * 4, ["1"]) == Rating("Low", 200, 200, 300, 400)
    assert rating([3] * 5, ["2"] * 2 + ["1/8"] * 9) == Rating("Moderate", 1_125, 750, 1_125, 2_000)


@pytest.mark.parametrize(("goblins", "word"), [(4, "Low"), (5, "Moderate"), (8, "High"), (9, "above High")])
def test_a_fight_has_the_smallest_budget_that_it_fits(goblins, word):
    assert rating([1] * 4, ["1/4"] * goblins).word == word


def test_heroes_of_different_levels_each_bring_their_own_budget():
    assert rating([5, 17, 20], ["30"]) == Rating("above High", 155_000, 11_400, 21_150, 34_800)


def test_xp_rises_with_challenge():
    assert list(XP.values()) == sorted(set(XP.values()))
    assert (XP["14"], XP["24"], len(XP)) == (11_500, 62_000, 34)


@pytest.mark.parametrize(("levels", "challenges", "cause"), [([21], ["1"], "21"), ([1], ["1/3"], "1/3")])
def test_an_unknown_level_or_challenge_is_refused(levels, challenges, cause):
    with pytest.raises(DiceError, match=cause):
        rating(levels, challenges)
