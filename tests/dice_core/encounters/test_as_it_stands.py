from dataclasses import replace

import pytest

from dice_core import DiceError
from dice_core.creatures.actions import Action
from dice_core.creatures.conditions import Condition
from dice_core.creatures.creature import Creature
from dice_core.encounters.as_it_stands import Standing, odds_as_it_stands

DUELLIST = Creature(hp=100, ac=11, actions=(Action(name="Jab", to_hit=0, damage="5"),))  # hits half the time
WALL = Creature(hp=100, ac=11)


def odds(*in_order):
    return odds_as_it_stands(in_order, 2)


def close_to(chance):
    return pytest.approx(chance, abs=0.02)


def test_whoever_is_about_to_act_goes_first_from_the_hit_points_left():
    hero, foe = Standing(DUELLIST, True, 5), Standing(DUELLIST, False, 5)
    assert odds(hero, foe).party_wins == close_to(2 / 3)
    assert odds(foe, hero).party_wins == close_to(1 / 3)


def test_a_condition_counts_for_as_long_as_it_lasts():
    def wins(condition, rounds):
        return odds(
            Standing(DUELLIST, True, 5, ((condition, rounds),)), Standing(DUELLIST, False, 5)
        ).party_wins

    assert wins(Condition.POISONED, None) == close_to(0.25 / (1 - 0.75 * 0.5))
    assert wins(Condition.INCAPACITATED, 1) == close_to(1 / 3)
    assert wins(Condition.INCAPACITATED, 2) == close_to(1 / 6)
    assert wins(Condition.PRONE, None) == close_to(2 / 3)  # it stands up first


def test_a_dying_hero_goes_on_from_its_death_saves():
    hero = replace(DUELLIST, is_hero=True)
    sure = Standing(replace(DUELLIST, actions=(Action(name="Jab", damage="5"),)), True, 5)
    fight = odds(Standing(hero, True, 0, death_saves=(0, 2)), sure, Standing(WALL, False, 5))
    assert fight.party_dead == close_to([9 / 20, 0])
    assert (fight.party_wins, fight.any_down) == (1, 0)


def test_a_fight_that_is_over_has_no_odds():
    with pytest.raises(DiceError, match="none of the foes"):
        odds(Standing(DUELLIST, True, 5), Standing(DUELLIST, False, 0))
