"""The expected figures were worked out from the SRD's tables, and not from ours."""

import pytest
from pydantic import ConfigDict, TypeAdapter

from dice_core.creatures.creature import Creature, Trait
from dice_core.creatures.heroes import CLASSES, LEVELS, USUAL_PARTY, fields_of, hero
from dice_core.creatures.spells import with_spells
from dice_core.errors import DiceError

FULL_SLOTS = (
    "2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111 "
    "433321111 433331111 433332111 433332211"
)
HALF_SLOTS = "2 2 3 3 42 42 43 43 432 432 433 433 4331 4331 4332 4332 43331 43331 43332 43332"


def action(class_name, level, name):
    return next(each for each in with_spells(hero(class_name, level)).actions if each.name == name)


def slots(creature):
    return {pool.name: pool.size for pool in creature.pools if pool.name.startswith("Slot")}


@pytest.mark.parametrize(
    ("class_name", "level", "hp", "ac"),
    [
        ("barbarian", 1, 12 + 2, 14),
        ("barbarian", 20, 12 + 19 * 7 + 20 * 7, 19),
        ("bard", 1, 8 + 1, 13),
        ("cleric", 5, 8 + 4 * 5 + 5 * 2, 18),
        ("druid", 3, 8 + 2 * 5 + 3 * 2, 17),
        ("fighter", 1, 10 + 2, 17),
        ("fighter", 8, 10 + 7 * 6 + 8 * 3, 19),
        ("monk", 4, 8 + 3 * 5 + 4 * 2, 16),
        ("paladin", 2, 10 + 6 + 2 * 2, 19),
        ("ranger", 5, 10 + 4 * 6 + 5 * 2, 16),
        ("rogue", 3, 8 + 2 * 5 + 3 * 2, 15),
        ("sorcerer", 2, 6 + 4 + 2 * 2, 12),
        ("sorcerer", 3, 6 + 2 * 4 + 3 * 2 + 3, 15),
        ("warlock", 1, 8 + 2, 13),
        ("wizard", 5, 6 + 4 * 4 + 5 * 2, 14),
    ],
)
def test_hit_points_and_armour(class_name, level, hp, ac):
    creature = hero(class_name, level)
    assert (creature.hp, creature.ac) == (hp, ac)


@pytest.mark.parametrize(
    ("class_name", "level", "name", "to_hit", "damage"),
    [
        ("barbarian", 20, "Greatsword", 13, "2d6+7 slashing"),
        ("fighter", 1, "Greatsword", 5, "2d6+3 slashing"),
        ("fighter", 7, "Greatsword", 8, "2d6mi3+5 slashing"),
        ("monk", 11, "Unarmed Strike", 9, "1d10+5 force"),
        ("paladin", 11, "Longsword", 4 + 5 + 2, "1d8+5 slashing + 1d8 radiant"),
        ("ranger", 2, "Longbow", 7, "1d8+3 piercing"),
        ("rogue", 5, "Shortsword", 7, "1d6+4 piercing"),
        ("warlock", 2, "Eldritch Beam", 5, "1d10+3 force"),
        ("wizard", 11, "Fire Bolt", 9, "3d10+5 fire"),
        ("cleric", 1, "Guiding Bolt", 5, "4d6 radiant"),
    ],
)
def test_attacks(class_name, level, name, to_hit, damage):
    attack = action(class_name, level, name)
    assert (attack.to_hit, attack.damage) == (to_hit, damage)


@pytest.mark.parametrize("class_name", ["bard", "cleric", "druid", "sorcerer", "wizard", "paladin", "ranger"])
def test_spell_slots(class_name):
    found = " ".join("".join(map(str, slots(hero(class_name, level)).values())) for level in LEVELS)
    assert found == (HALF_SLOTS if class_name in ("paladin", "ranger") else FULL_SLOTS)


def test_pact_slots():
    found = [slots(hero("warlock", level)) for level in (1, 4, 9, 17)]
    assert found == [{"Slot 1": 1}, {"Slot 2": 2}, {"Slot 5": 2}, {"Slot 5": 4}]


def test_features_grow_with_level():
    assert [len(action("fighter", n, "Extra Attack").steps) for n in (5, 10, 11, 19, 20)] == [2, 2, 3, 3, 4]
    for level in LEVELS:
        assert action("rogue", level, "Dagger").riders[0].damage == f"{(level + 1) // 2}d6"
    smites = [(each.costs[0].pool, each.damage) for each in action("paladin", 9, "Longsword").riders]
    assert smites[0] == ("Slot 3", "4d8 radiant") and smites[-1] == ("Slot 1", "2d8 radiant")
    assert [Trait.EVASION in hero("monk", level).traits for level in (6, 7)] == [False, True]
    assert ["Indomitable" in hero("fighter", level).unmodelled for level in (8, 9)] == [False, True]
    assert action("cleric", 3, "Healing Word").healing == "2d4+6"


def test_saves():
    assert hero("wizard", 5).saves == (-1, 1, 2, 7, 5, 0)
    assert hero("paladin", 6).saves == (6, 2, 4, 1, 6, 7)
    assert action("wizard", 5, "Fireball").save.dc == 15


@pytest.mark.parametrize("class_name", CLASSES)
def test_every_level_is_whole(class_name):
    strict = TypeAdapter(list[Creature], config=ConfigDict(extra="forbid"))
    for level in LEVELS:
        creature = hero(class_name, level)
        assert strict.validate_python([fields_of(class_name, level)]) == [creature]  # no key is misspelt
        assert (creature.level, creature.is_hero) == (level, True)
        played = {each.name for each in (*with_spells(creature).actions, *with_spells(creature).reactions)}
        assert {spell.name for casting in creature.casting for spell in casting.spells} <= played


def test_a_class_is_found_in_any_case():
    assert hero("Wizard", 5).name == "Wizard 5"
    assert set(USUAL_PARTY) < set(CLASSES)


@pytest.mark.parametrize(("class_name", "level"), [("wizard", 0), ("wizard", 21), ("artificer", 3)])
def test_an_unknown_class_or_level_is_refused(class_name, level):
    with pytest.raises(DiceError, match=r"from 1 to 20|not a class"):
        hero(class_name, level)
