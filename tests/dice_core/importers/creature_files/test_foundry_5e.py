import pytest

from dice_core.creatures.actions import Cost, Pool, Refill
from dice_core.creatures.conditions import Condition, Save
from dice_core.creatures.creature import KnownSpell
from dice_core.creatures.damage import Resistance
from dice_core.creatures.rules import Ability
from dice_core.importers.creature_files.foundry_5e.formulas import FormulaError, dice_of
from tests.support.exports import (
    actions,
    actor,
    armor,
    class_item,
    effect,
    foundry_character,
    foundry_npc,
    item,
    read,
    weapon,
)


def test_an_npc_has_its_totals_worked_out():
    npc = read(foundry_npc())
    assert (npc.ac, npc.hp, npc.challenge, npc.saves) == (14 + 1 + 2, 30, "5", (3, 2, 5, 0, 1, -1))
    assert npc.resistances == (Resistance("cold"), Resistance("slashing", only_nonmagical=True))
    assert npc.condition_immunities == (Condition.POISONED,)
    assert npc.unmodelled == ("Dread Bargain",)


def test_placeholders_and_empty_descriptions_are_filled_from_the_data():
    npc = read(foundry_npc())
    maul, spray = actions(npc)["Maul"], actions(npc)["Mire Spray"]
    assert actions(npc)["Multiattack"].steps == (("Maul",), ("Maul",))
    assert (maul.to_hit, maul.damage, maul.riders[0].save) == (6, "2d6+3 bludgeoning", Save(14, Ability.STR))
    assert (spray.save, spray.damage, spray.targets) == (Save(13, Ability.DEX, halves=True), "6d6 acid", 3)
    assert npc.pools == (Pool("Mire Spray", refill=Refill.RECHARGE, recharge=5),)


def test_system_3_takes_figures_from_the_data_and_the_rest_from_the_prose():
    text = (
        '<section class="secret"><p>Melee Weapon Attack: +1 to hit, 5 ft., one target. Hit: <b>2 (1d4) '
        "piercing damage</b>, and the target must make a DC 11 Constitution saving throw, taking 7 (2d6) "
        "poison damage on a failed save, or half as much damage on a successful one.</p>"
        "</section><p>It stings!</p>"
    )
    sting = item(
        "Sting",
        "weapon",
        description={"value": text},
        activation={"type": "action"},
        actionType="mwak",
        ability="dex",
        attackBonus="1",
        damage={"parts": [["1d8 + @mod", "piercing"], ["2d6", "poison"]]},
    )
    npc = read(actor("npc", sting))
    (attack,) = npc.actions
    assert (attack.to_hit, attack.damage, npc.unmodelled) == (6, "1d8+2 piercing", ())
    assert [(rider.save.dc, rider.damage) for rider in attack.riders] == [(11, "2d6 poison")]


@pytest.mark.parametrize(
    ("ac", "gear", "total"),
    [
        ({"calc": "flat", "flat": 13}, [armor("Shield", "shield", 2)], 13),
        ({"calc": "natural", "flat": 13}, [armor("Shield", "shield", 2)], 15),
        ({"calc": "default"}, [], 12),
        ({"calc": "default"}, [armor("Plate", "heavy", 18)], 18),
        ({"calc": "unarmoredBarb"}, [], 14),
        ({"calc": "custom", "formula": "12 + @abilities.wis.mod"}, [], 13),
        ({}, [item("Calm", "feat", [effect("system.attributes.ac.calc", "unarmoredMonk", 5)])], 13),
        ({}, [item("Ring", "equipment", [effect("system.attributes.ac.bonus", "1")], equipped=True)], 13),
        (
            {},
            [item("Ring", "equipment", [effect("system.attributes.ac.bonus", "1")], attunement="required")],
            12,
        ),
    ],
)
def test_armor_class(ac, gear, total):
    assert read(actor("npc", *gear, ac=ac)).ac == total


def test_a_character_is_a_hero_with_its_features():
    hero = read(foundry_character())
    assert (hero.is_hero, hero.level, hero.hit_die, hero.ac) == (True, 8, 10, 11 + 4 + 1)
    assert hero.hp == (8 + 7 + 5) + 5 * 6 + 8 * (2 + 2)
    assert hero.saves == (0, 7, 2, 3, 1, -1)
    found = actions(hero)
    rapier, club = found["Rapier"], found["Club"]
    assert (rapier.to_hit, rapier.damage, rapier.is_magical) == (8, "1d8+5 piercing", True)
    assert ([rider.damage for rider in rapier.riders], club.to_hit, club.riders) == (["2d6"], 3, ())
    assert found["Extra Attack"].steps == (("Rapier", "Club"),) * 2
    assert (found["Action Surge"].steps, found["Second Wind"].healing) == ((("Extra Attack",),), "1d10+5")
    assert Pool("Second Wind", 1, Refill.SHORT_REST) in hero.pools
    assert hero.unmodelled == ("Uncommon Luck",)


@pytest.mark.parametrize(
    ("classes", "rules", "slots"),
    [
        ([("Wizard", 5, "full")], "2014", [4, 3, 2]),
        ([("Paladin", 1, "half")], "2014", []),
        ([("Paladin", 1, "half")], "2024", [2]),
        ([("Paladin", 5, "half")], "2014", [4, 2]),
        ([("Paladin", 5, "half"), ("Wizard", 2, "full")], "2014", [4, 3]),
        ([("Warlock", 5, "pact")], "2014", [2]),
    ],
)
def test_slots_follow_the_books_tables(classes, rules, slots):
    items = [class_item(name, level, 8, progression) for name, level, progression in classes]
    assert [pool.size for pool in read(actor("character", *items, rules=rules)).pools] == slots


def test_only_spells_that_are_ready_are_cast():
    spells = [
        item("Fire Bolt", "spell", level=0),
        item("Fireball", "spell", level=3, method="spell", prepared=1),
        item("Sleep", "spell", level=1, preparation={"mode": "prepared", "prepared": False}),
        item("Shield", "spell", level=1, method="innate", uses={"max": "@prof"}),
    ]
    wizard = class_item("Wizard", 5, 6, "full", "wis")
    (casting,) = read(actor("character", wizard, *spells, attributes={"spellcasting": "wis"})).casting
    assert (casting.dc, casting.to_hit, casting.level) == (12, 4, 5)
    assert casting.spells == (
        KnownSpell(name="Fire Bolt"),
        KnownSpell(name="Shield", costs=(Cost("Shield"),)),
        KnownSpell(name="Fireball", uses_slots=True),
    )


def test_a_rage_and_a_smite_go_on_the_weapons_that_can_carry_them():
    hero = read(
        actor(
            "character",
            class_item("Barbarian", 3, 12),
            class_item("Paladin", 2, 10, "half"),
            item("Rage", "feat"),
            item("Divine Smite", "feat"),
            weapon("Axe", 1, 12, "slashing"),
            weapon("Bow", 1, 8, "piercing", group="martialR"),
        )
    )
    riders = [(rider.damage, rider.costs) for rider in actions(hero)["Axe"].riders]
    assert (riders, actions(hero)["Bow"].riders) == ([("2", ()), ("2d8 radiant", (Cost("Slot 1"),))], ())


@pytest.mark.parametrize("kind", ["npc", "character"])
def test_rules_that_are_only_in_a_description_are_named(kind):
    text = "<p>On a 20, the target loses its head.</p>"
    blade = weapon("Keen Blade", 1, 8, "slashing", text=text, properties=["mgc"])
    creature = read(actor(kind, blade, *[class_item("Fighter", 1, 10)][: kind == "character"]))
    assert (creature.actions[0].damage, creature.unmodelled) == ("1d8+3 slashing", ("Keen Blade",))


@pytest.mark.parametrize("kind", ["npc", "character"])
def test_a_formula_that_cannot_be_worked_out_names_its_item(kind):
    odd = weapon("Moon Blade", 1, 8, "slashing", attack={"bonus": "@flags.world.moon"})
    creature = read(actor(kind, odd, *[class_item("Fighter", 1, 10)][: kind == "character"]))
    assert (creature.actions, creature.unmodelled) == ((), ("Moon Blade",))


@pytest.mark.parametrize(
    ("formula", "dice"),
    [
        ("1d8 + @mod + 2", "1d8+1"),
        ("(ceil(@level / 2))d6[fire] - @mod", "3d6+1"),
        ("2d6r<3 + -2 + 2", "2d6ro<3"),
        ("@level * 2", "10"),
        ("", "0"),
    ],
)
def test_formulas(formula, dice):
    assert dice_of(formula, {"mod": -1, "level": 5}.get) == dice


@pytest.mark.parametrize("formula", ["1d6 +", "(1d6", "@other", "1/0", "fire"])
def test_broken_formulas(formula):
    with pytest.raises(FormulaError):
        dice_of(formula, {}.get)
