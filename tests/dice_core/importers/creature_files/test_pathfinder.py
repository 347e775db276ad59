import pytest

from dice_core.creatures.actions import Cost, Refill, Timing
from dice_core.creatures.conditions import Condition, Save
from dice_core.creatures.creature import Regeneration
from dice_core.creatures.damage import Resistance
from dice_core.creatures.rules import Ability, Rules, Size
from dice_core.errors import DiceError
from tests.support.exports import actions, pathbuilder_character, pathfinder_npc, read, strike


def test_an_npc_has_its_stored_totals():
    npc = read(pathfinder_npc())
    assert (npc.rules, npc.level, npc.size, npc.kind) == (Rules.PATHFINDER, 4, Size.LARGE, "beast")
    assert (npc.ac, npc.hp, npc.initiative, npc.saves) == (21, 60, 10, (4, 11, 12, -3, 7, 0))
    assert npc.resistances == (Resistance("piercing", 3), Resistance("slashing", 3))
    assert (npc.immunities, npc.vulnerabilities) == ((Resistance("fire"),), (Resistance("cold", 5),))
    assert (npc.condition_immunities, npc.regeneration) == (
        (Condition.PARALYZED,),
        Regeneration(5, ("cold",)),
    )


def test_a_turn_is_three_strikes_with_their_traits():
    found = actions(read(pathfinder_npc()))
    assert found["Strikes"].steps == (("Jaws", "Claw", "Quill"),) * 3
    jaws, claw, quill = (found[name] for name in ("Jaws", "Claw", "Quill"))
    assert (jaws.timing, jaws.to_hit, jaws.damage, jaws.fatal) == (Timing.PART, 13, "2d8+4 piercing", 12)
    assert (claw.is_agile, claw.is_magical, quill.deadly, quill.is_ranged) == (True, True, "2d10", True)


def test_a_breath_of_two_actions_is_followed_by_one_strike():
    npc = read(pathfinder_npc())
    turn, breath = actions(npc)["Ash Breath and Strike"], actions(npc)["Ash Breath"]
    assert (turn.steps, turn.costs) == ((("Ash Breath",), ("Jaws", "Claw", "Quill")), (Cost("Ash Breath"),))
    assert (breath.save, breath.damage, breath.targets) == (Save(21, Ability.DEX, halves=True), "5d6 fire", 3)
    assert [pool.refill for pool in npc.pools] == [Refill.RECHARGE]


def test_what_is_not_played_is_named():
    named = {"Grab", "Smoulder", "Fireball", "Immunity to precision", "Weakness to cold iron"}
    assert set(read(pathfinder_npc()).unmodelled) == named


@pytest.mark.parametrize(("adjustment", "figures"), [("elite", (23, 75, 15, 23)), ("weak", (19, 45, 11, 19))])
def test_elite_and_weak_creatures_are_adjusted(adjustment, figures):
    npc = read(pathfinder_npc(adjustment=adjustment))
    assert (npc.ac, npc.hp, actions(npc)["Jaws"].to_hit, actions(npc)["Ash Breath"].save.dc) == figures


def test_a_weapon_that_is_also_thrown_is_two_strikes():
    npc = pathfinder_npc() | {
        "items": [strike("Dagger", 7, "1d4", "piercing"), strike("Dagger", 9, "1d4", "piercing", "range-10")]
    }
    assert actions(read(npc))["Dagger (ranged)"].to_hit == 9


def test_a_foundry_character_is_sent_to_pathbuilder():
    with pytest.raises(DiceError, match="Pathbuilder"):
        read(pathfinder_npc() | {"type": "character"})


def test_a_pathbuilder_character_is_a_hero_with_worked_out_totals():
    hero = read(pathbuilder_character())
    assert (hero.is_hero, hero.level, hero.ac, hero.size) == (True, 6, 24, Size.SMALL)
    assert hero.hp == 6 + 6 * (10 + 2 + 1) + 2
    assert (hero.saves, hero.initiative) == ((4, 14, 13, 0, 10, -1), 11)
    assert hero.resistances == (Resistance("fire", 3),)
    rapier, dagger = actions(hero)["Rapier"], actions(hero)["Dagger"]
    assert (rapier.damage, rapier.deadly, dagger.is_agile) == ("2d6+4 piercing + 1d6 cold", "1d8", True)
    assert set(hero.unmodelled) == {"Eel Hook (its traits)", "Sudden Leap", "Raise a Shield"}
