import json

import pytest

from dice_core.creatures.conditions import Save
from dice_core.creatures.damage import Resistance
from dice_core.creatures.rules import Ability, Size
from dice_core.errors import DiceError
from dice_core.importers.creature_files import read_creatures
from dice_core.importers.creature_files.fivetools.tags import untagged
from tests.support.exports import actions, fivetools_monster, read


def with_copy(**copy):
    elder = {
        "name": "Elder",
        "hp": {"average": 90},
        "_copy": {"name": "Reed Witch", "source": "Home", **copy},
    }
    return read_creatures(json.dumps({"monster": [elder, fivetools_monster()]}))[0]


def test_a_monster_is_read_whole():
    witch = read({"monster": [fivetools_monster()]})
    assert (witch.size, witch.kind, witch.challenge, witch.ac, witch.hp) == (Size.SMALL, "fey", "3", 14, 44)
    assert (witch.saves, witch.skills) == ((1, 3, 2, 0, 3, 3), (("stealth", 5),))
    assert witch.resistances == (Resistance("cold"), Resistance("piercing", only_nonmagical=True))
    found = actions(witch)
    assert found["Multiattack"].steps == (("Claw",), ("Claw",))
    assert (found["Claw"].to_hit, found["Claw"].damage) == (5, "1d8+3 slashing")
    assert found["Bog Gas"].save == Save(12, Ability.CON, halves=True)
    assert [pool.recharge for pool in witch.pools if pool.name == "Bog Gas"] == [5]
    assert [spell.name.lower() for spell in witch.casting[0].spells] == ["fire bolt", "fireball"]
    assert witch.unmodelled == ("Borrowed Years",)


@pytest.mark.parametrize(
    ("tagged", "shown"),
    [
        ("{@atk mw,rw} {@hit -1}", "Melee or Ranged Weapon Attack: -1"),
        ("{@atkr r} {@hit 4}", "Ranged Attack Roll: +4"),
        ("{@i the {@condition prone|XPHB} one}", "the prone one"),
        ("{@creature goblin|mm|goblins} {@recharge}", "goblins (Recharge 6)"),
    ],
)
def test_tags_become_what_is_shown(tagged, shown):
    assert untagged(tagged) == shown


def test_a_copy_is_resolved_within_the_file():
    text = "{@atk mw} {@hit 7} to hit, reach 5 ft., one target. {@h}5 ({@damage 2d4}) piercing damage."
    changes = [
        {"mode": "removeArr", "names": "Bog Gas {@recharge 5}"},
        {"mode": "appendArr", "items": {"name": "Bite", "entries": [text]}},
    ]
    elder = with_copy(
        _mod={"action": changes, "*": {"mode": "replaceTxt", "replace": "witch", "with": "elder"}}
    )
    assert (elder.name, elder.hp, elder.ac) == ("Elder", 90, 14)
    assert list(actions(elder)) == ["Multiattack", "Claw", "Bite"]


@pytest.mark.parametrize(
    ("copy", "cause"),
    [
        ({"name": "Ogre"}, "`Ogre`, which is not in the file"),
        ({"name": "Elder", "source": ""}, "not in the file"),
        ({"_templates": [{"name": "Zombie"}]}, "template"),
        ({"_mod": {"action": {"mode": "scalarAddHit", "scalar": 2}}}, "scalarAddHit"),
        ({"_mod": {"*": {"mode": "replaceTxt", "replace": "poison", "with": "fire"}}}, "replaceTxt"),
    ],
)
def test_a_copy_that_cannot_be_followed_is_refused(copy, cause):
    with pytest.raises(DiceError, match=f"`Elder`: .*{cause}"):
        with_copy(**copy)


def test_hit_points_that_depend_on_a_summoner_are_refused():
    with pytest.raises(DiceError, match="no one number for its hit points"):
        read(fivetools_monster(hp={"special": "20 + 5 for each spell level"}))
