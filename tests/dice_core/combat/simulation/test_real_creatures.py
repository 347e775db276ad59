"""A sample of the bestiary and every class, watched for a state that makes no sense."""

from fractions import Fraction

import pytest

from dice_core.combat.sides import FOES, PARTY
from dice_core.combat.simulation.settings import Settings
from dice_core.combat.simulation.simulation import Simulation, Stage
from dice_core.creatures.bestiary import monster
from dice_core.creatures.heroes import CLASSES, USUAL_PARTY, hero
from dice_core.creatures.rules import Edition
from dice_core.importers.sheet import read_sheet
from tests.support.invariants import watched

# Between them they swallow, burst, drain, petrify, put to sleep, cast spells and take legendary actions.
MONSTERS = {
    Edition.SRD_5_1: (
        "behir",
        "magmin",
        "wraith",
        "basilisk",
        "troll",
        "fire_elemental",
        "mage",
        "knight",
        "gnoll",
        "giant_spider",
    ),
    Edition.SRD_5_2_1: (
        "young_brass_dragon",
        "gelatinous_cube",
        "vampire",
        "zombie",
        "aboleth",
        "priest",
        "adult_gold_dragon",
        "giant_toad",
        "archmage",
    ),
}


def play_watched(party, foes):
    with watched() as struck:
        odds = Simulation(party, [Stage(foes)]).odds(Settings(fights=100))
    assert odds.unfinished == 0
    assert {side for side, _ in struck} == {PARTY, FOES}


@pytest.mark.parametrize(("key", "edition"), [(key, each) for each, keys in MONSTERS.items() for key in keys])
def test_a_pair_of_monsters_against_the_usual_party(key, edition):
    foe = monster(key, edition)
    level = 1 + int(Fraction(foe.challenge))
    play_watched([hero(name, level) for name in USUAL_PARTY], (foe, foe))


@pytest.mark.parametrize("name", CLASSES)
def test_each_class_against_trolls(name):
    play_watched([hero(name, 5), hero(name, 11)], (monster("troll", Edition.SRD_5_1),) * 2)


def test_a_death_burst_that_petrifies_its_own_side_does_not_set_itself_off():
    idol = read_sheet("Idol; AC 9, HP 9; Rap: +9 to hit, 1d4; Crack: when it drops, on an ally, petrified")
    play_watched([hero("fighter", 1)], (idol, idol))
