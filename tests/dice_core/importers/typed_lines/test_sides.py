"""From the text of one side to its creatures."""

import pytest

from dice_core import DiceError
from dice_core.creatures import bestiary
from dice_core.creatures.actions import Timing
from dice_core.creatures.damage import Resistance
from dice_core.creatures.heroes import hero
from dice_core.creatures.rules import Edition
from dice_core.importers.typed_lines.combatants import read_side
from dice_core.options.saved import Saved

USUAL = "fighter {0}, rogue {0}, cleric {0}, wizard {0}"


def one(text, saved=None):
    (combatant,) = read_side(text, saved or Saved())
    return combatant.creature


@pytest.mark.parametrize(
    ("text", "side"),
    [
        *((text, "wizard 5") for text in ("wizard 5", "level 5 wizard", "lvl5 wizard", "5th-level wizard")),
        ("2 level 3 fighters", "2 fighter 3"),
        ("Mira wizard 5 hp:30 ac:15", "Mira (wizard 5)"),
        *((text, USUAL.format(5)) for text in ("level 5", "a level 5 party", "4 level 5 characters")),
        *((text, USUAL.format(3) + ", paladin 3") for text in ("five level 3 heroes", "party of 5 level 3")),
        ("level 5 fighter, 2 clerics and a wizard", "fighter 5, 2 cleric 5, wizard 5"),
        ("fighter, cleric and wizard at level 5", "fighter 5, cleric 5, wizard 5"),
        ("level 3 fighter, wizard 5 and a wolf", "fighter 3, wizard 5, wolf"),
        ("druid 5; druid", "druid 5, druid"),
        ("fighter 1d8 20 hp; fighter 20 hp 1d8", "fighter, fighter"),
        ("2 swarms of rats and three will o wisps", "2 swarm of rats, 3 will-o-wisp"),
        ("2 ogres 3 giant rats", "2 ogre, 3 giant rat"),
        ("troll resist:fire, cold, fire giant", "troll, fire giant"),
        ("troll immune to fire and cold and an ice mephit", "troll, ice mephit"),
        ("animated armor 1, animated armor 2", "animated armor 1, animated armor 2"),
        ("ogre & troll", "ogre, troll"),
    ],
)
def test_who_is_on_a_side(text, side):
    read = read_side(text, Saved())
    assert ", ".join(f"{each.copies} " * (each.copies > 1) + each.name for each in read) == side


@pytest.mark.parametrize("edition", Edition)
def test_every_monster_is_found_by_its_name(edition):
    for key, name in bestiary.names(edition).items():
        if "," not in name:
            assert one(f"2 {name}", Saved(edition=edition)) == bestiary.monster(key, edition), name


def test_a_saved_creature_comes_before_the_bestiary_and_a_level_means_a_hero():
    own = one("Mine 1d4 hp:3")
    saved = Saved(creatures={"ogre": own, "druid": own})
    assert (one("ogre", saved), one("druid", saved), one("druid 5", saved)) == (own, own, hero("druid", 5))


@pytest.mark.parametrize(
    ("text", "chosen", "book"),
    [("ogre", None, 2024), ("ogre", 2014, 2014), ("goblin", 2024, 2014), ("2014 ogre", 2024, 2014)],
)
def test_the_edition(text, chosen, book):
    assert read_side(text, Saved(edition=chosen))[0].book == book


@pytest.mark.parametrize("text", ["1..8 goblins", "1-8 goblins", "1 to 8 goblins"])
def test_a_count_can_be_a_range_only_in_a_sweep(text):
    assert read_side(f"ogre and {text}", Saved(), may_sweep=True)[1].counts == range(1, 9)
    with pytest.raises(DiceError, match="How many"):
        read_side(text, Saved())


@pytest.mark.parametrize("text", ["Knight 2d6+4 hp:45", "rat 1 hp:2", "troll 0 hp:9"])
def test_damage_and_hit_points_look_nothing_up(text):
    creature = one(text)
    assert (creature.ac, creature.initiative, len(creature.actions)) == (None, None, 1)


def test_a_macro_hides_a_monster_only_where_it_can_be_the_damage():
    saved = Saved(macros={"wolf": "1d4"})
    assert [one(text, saved).name for text in ("wolf", "2 dire wolf")] == ["Wolf", "Dire Wolf"]
    assert one("wolf +4 to hit, 9 hp", saved).actions[0].damage == "(1d4)[wolf]"


def test_different_attacks_are_the_steps_of_a_multiattack():
    multiattack, *attacks = one("1d6 & 1d8 & 1d6 bonus:7/5/7 once:2d6 hp:9").actions
    named = {attack.name: attack for attack in attacks}
    assert [(named[name].damage, named[name].to_hit) for (name,) in multiattack.steps] == [
        ("1d6", 7),
        ("1d8", 5),
        ("1d6", 7),
    ]
    assert {(each.timing, each.has_penalty, each.riders[0].once_a_turn) for each in attacks} == {
        (Timing.PART, False, True)
    }


def test_options_change_a_monster():
    troll, changed = one("troll"), one("troll bonus:1 hp:30 init:9 save:4 resist:fire regen:3")
    assert (changed.hp, changed.initiative, changed.saves) == (30, 9, (4,) * 6)
    assert changed.resistances == (Resistance("fire"),)
    assert (changed.regeneration.amount, changed.regeneration.banes) == (3, troll.regeneration.banes)
    assert {action.to_hit for action in changed.actions if action.damage} == {1}
    assert [(action.damage, action.to_hit) for action in one("troll 1d4").actions] == [("1d4", 7)]
    assert changed.ac == troll.ac


@pytest.mark.parametrize(
    ("text", "reason", "offer"),
    [
        ("owlbaer", "Did you mean", "owlbear"),
        ("2 orks", "Did you mean", "orc"),
        ("red dragon", "Which `red dragon`", "young red dragon"),
        ("ogre troll", "names both", "ogre, troll"),
        ("wizard", "What level", None),
        ("level 25", "from 1 to 20", None),
        ("Zzyzx", "neither a saved creature nor in the bestiary", None),
        ("troll resist:fier", "Did you mean `fire`", None),
        ("1d6 & 1d8 bonus:1/2/3 hp:4", "lists 2 attacks", None),
    ],
)
def test_refusals(text, reason, offer):
    with pytest.raises(DiceError, match=reason) as caught:
        read_side(text, Saved())
    assert offer is None or offer in caught.value.spellings
