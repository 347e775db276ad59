import subprocess
import sys
from pathlib import Path

import pytest

from dice_core.creatures.bestiary import monster, names
from dice_core.creatures.damage import DAMAGE_TYPES, read_damage
from dice_core.creatures.rules import Ability, Edition
from dice_core.creatures.spells import with_spells
from tests.support.playable import check_is_playable

OLD, NEW = Edition


@pytest.fixture(scope="module")
def monsters():
    return list({monster(key, edition) for edition in Edition for key in names(edition)})


def test_both_books_are_there(monsters):
    assert [sum(each.edition is edition for each in monsters) for edition in Edition] == [317, 330]


def test_every_monster_can_be_played(monsters):
    for each in monsters:
        check_is_playable(each)
        assert (len(each.saves), len(each.modifiers)) == (6, 6)
        assert each.hp > 0 and each.ac >= 5 and each.initiative is not None and each.challenge


def test_only_those_with_no_attack_in_the_books_have_no_action(monsters):
    harmless = {each.name for each in monsters if not with_spells(each).actions}
    assert harmless == {"Frog", "Sea Horse", "Seahorse", "Shrieker", "Shrieker Fungus"}


def test_damage_has_its_types(monsters):
    untyped = {
        each.name
        for each in monsters
        for action in each.actions
        if any(part.type not in DAMAGE_TYPES for part in read_damage(action.damage))
    }
    assert untyped == {"Half-Dragon"}  # whose type is the game master's to choose


def test_a_save_is_the_modifier_with_or_without_proficiency(monsters):
    for each in monsters:
        proficiency = 2 + max(0, int(each.challenge) - 1) // 4 if each.challenge.isdigit() else 2
        gaps = {each.saves[ability.place] - each.modifiers[ability.place] for ability in Ability}
        assert gaps <= {0, proficiency}, each.name


def test_four_in_five_monsters_leave_nothing_out(monsters):
    assert sum(not with_spells(each).unmodelled for each in monsters) >= 0.8 * len(monsters)


def test_names():
    assert names(NEW)["adult_red_dragon"] == "Adult Red Dragon"
    assert monster("svirfneblin", OLD) == monster("deep_gnome", OLD) is not None
    assert [monster("incubus", edition).name for edition in Edition] == ["Succubus/Incubus", "Incubus"]
    assert [monster(key, OLD).name for key in ("elf,_drow", "svirfneblin")] == ["Drow", "Deep Gnome"]
    assert monster("orc", NEW) is None


def test_listing_names_loads_no_pydantic():
    program = """
import sys
from dice_core.creatures.bestiary import Edition, names
names(Edition.SRD_5_1)
print("pydantic" in sys.modules)
"""
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True).strip() == "False"
