from dataclasses import replace

from dice_core.creatures.actions import Action
from dice_core.creatures.creature import Creature
from tools.build_bestiary import differences, misprints


def test_an_average_that_is_not_the_mean_of_its_dice_is_listed():
    assert list(misprints("Hit: 7 (1d8 + 3), or 9 (2d6), or 1 (1d4 - 3), or 4 (2d4-1)")) == ["9 (2d6)"]


def test_each_figure_that_differs_is_listed_with_its_place():
    bite = Action(name="Bite", to_hit=3)
    one, other = Creature(hp=9, actions=(bite,)), Creature(hp=9, actions=(replace(bite, to_hit=4),))
    assert list(differences(one, other, "Bear")) == ["Bear.actions.Bite.to_hit: 3 in the PDF, but 4"]
