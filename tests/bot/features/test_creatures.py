"""/creature show, paste and import, and creatures that are richer than a typed line."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from bot.features.saved.creature.sheets import brief, in_lines, one_line
from bot.framework.command import Press
from dice_core import DiceError
from dice_core.creatures import bestiary
from dice_core.creatures.heroes import CLASSES, hero
from dice_core.creatures.rules import Edition
from dice_core.importers.creature_files import has_creatures, read_creatures
from dice_core.importers.sheet import write_sheet
from tests.support import exports

BLOCK = """Dream Stalker
Medium monstrosity, unaligned
Armor Class 14 (natural armor)
Hit Points 33 (6d8 + 6)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 16 (+3) 12 (+1) 6 (-2) 12 (+1) 6 (-2)
Challenge 2 (450 XP)
Secret Whisper. A creature that hears it takes damage in its dreams.
Actions
Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) slashing damage.
"""


def shown(player, name):
    return player.json(f"/creature show {name}")["creature"]


def imported(player, content, options=""):
    Path("upload").write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return player.text(f"/creature import upload {options}")


def sent(player, line, **texts):
    form = player.reply(line)
    return player._answer(Press(form.action, form.state, texts))


def mine(player):
    return player.json("/creature list")["me"]


def test_a_monster_is_shown_with_its_edition(player):
    owlbear = shown(player, "owlbear edition:2014")
    assert (owlbear["ac"], owlbear["hp"], owlbear["initiative"], owlbear["saves"]["str"]) == (13, 59, 1, 5)
    assert owlbear["attacks"] == {"beak": {"bonus": 7, "mean": 10.5}, "claws": {"bonus": 7, "mean": 14}}
    assert "From the 2024 rules." in player.text("/creature show owlbears")
    assert "The 2024 rules have none" in player.text("/creature show orc edition:2024")


def test_every_monster_is_shown_by_its_printed_name(player):
    for edition in Edition:
        odd = [name for name in bestiary.names(edition).values() if not name.replace(" ", "").isalpha()]
        assert all(shown(player, f"{name} edition:{edition}")["edition"] == edition for name in odd)


@pytest.mark.parametrize("name", ["wizard 5", "level 5 wizard", "5th level Wizard"])
def test_a_hero_is_shown_with_its_spells_and_assumptions(player, name):
    wizard = shown(player, name)
    assert (wizard["hp"], wizard["attacks"]["fire bolt"]) == (32, {"bonus": 7, "mean": 11})
    assert "Assumes: Evoker" in player.text(f"/creature show {name}")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("wizard", "What level"), ("level 5", "whole party"), ("2 ogres", "several"), ("owlber", "`owlbear`")],
)
def test_what_is_not_one_creature_is_refused(player, name, cause):
    assert cause in player.refusal(f"/creature show {name}")


def test_a_sheet_is_edited_and_pasted_back(player):
    sheet = player.json("/creature show troll")["sheet"]
    sent(player, "/creature paste", block=sheet.replace("AC 15", "AC 17"))
    assert player.json("/creature show troll")["sheet"] == sheet.replace("AC 15", "AC 17")
    assert "Your own creature, which is used in place" in player.text("/creature show troll")


@pytest.mark.parametrize("name", ["mage edition:2014", "orc edition:2024", "Mira wizard 5"])
def test_a_whole_reply_is_read_back_without_its_notes(player, name):
    sheet = player.json(f"/creature show {name}")["sheet"]
    for asked in (name, name.split()[0]):
        assert "Imported 1" in imported(player, player.text(f"/creature show {asked}"))
    assert player.json(f"/creature show {name.split()[0]}")["sheet"] == sheet


def test_the_button_under_a_sheet_opens_a_copy(player):
    form = player.press(player.reply("/creature show Mira wizard 5 hp:30"), "Change it, and save as mine")
    player._answer(Press(form.action, form.state, {"block": form.fields[0].text.replace("AC 14", "AC 9")}))
    assert (shown(player, "mira")["hp"], shown(player, "mira")["ac"]) == (30, 9)


def test_a_typed_creature_keeps_its_macro_through_its_sheet(player):
    player.reply("/macro save axe 1d12")
    player.reply("/creature save brom axe bonus:5 hp:20 ac:15")
    sent(player, "/creature paste", block=player.json("/creature show brom")["sheet"])
    player.reply("/macro save axe 2d12")
    assert shown(player, "brom")["attacks"]["attack"]["mean"] == 13


@pytest.mark.parametrize(
    ("line", "key", "hp", "ac"),
    [
        ("Mira wizard 5 hp:30", "mira", 30, 14),
        ("sir bob level 3 fighter", "sir_bob", 28, 17),
        ("Grok ogre hp 80", "grok", 80, 11),
        ("grok = ogre edition:2014", "grok", 59, 11),
        ("name:grok stats:ogre ac:15", "grok", 68, 15),
        ("Rat King; AC 11, HP 20; Bite: +4 to hit, 2d4 piercing", "rat_king", 20, 11),
        ("name:Bob stats:" + " ".join(BLOCK.split()), "bob", 33, 14),
        ("Bob = " + " ".join(BLOCK.split()), "bob", 33, 14),
        (" ".join(BLOCK.split()), "dream_stalker", 33, 14),
    ],
)
def test_saving_a_copy_or_a_block_from_a_line(player, line, key, hp, ac):
    assert list(player.json(f"/creature save {line}")["saved"]) == [key]
    creature = shown(player, key)
    assert (creature["hp"], creature["ac"], bool(creature["attacks"])) == (hp, ac, True)


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ("cave troll hp 80", {"cave_troll": "hp:80"}),
        ("Dire Wolf hp 50", {"dire_wolf": "hp:50"}),
        ("Grok ogre 2d6 AC 11 hp 9", {"grok_ogre": "2d6 ac:11 hp:9"}),
    ],
)
def test_a_name_that_ends_like_a_monsters_is_not_a_copy(player, line, saved):
    assert player.json(f"/creature save {line}")["saved"] == saved


def test_an_import_shows_what_was_read_what_was_not_and_what_it_replaced(player):
    player.reply("/creature save name:dream stalker stats:1d4 hp:5")
    text = imported(player, BLOCK)
    for said in (
        "dream stalker was 1d4 hp:5",
        "Claw: +5 to hit, 2d6+3 slashing",
        "Left out: Secret Whisper",
    ):
        assert said in text
    assert "dream stalker = AC 14, HP 33, …\n" in player.text("/creature list")
    assert player.result("/damage dream stalker ac:15")["mean"] == pytest.approx(0.55 * 10 + 0.05 * 7)


def test_export_edit_and_import_again_lose_nothing(player):
    documents = [exports.foundry_npc(), exports.pathfinder_npc(), exports.pathbuilder_character()]
    assert "Left out of fights" in imported(player, [*documents, exports.fivetools_monster()])
    imported(player, BLOCK)
    player.reply("/creature save rat 1d4 AC 11 hp 5")
    before = mine(player)
    for key in before:
        sent(player, f"/creature edit {key}", stats=player.reply(f"/creature edit {key}").fields[0].text)
    export = player.reply("/creature export").download.content.decode()
    player.reply("/privacy delete confirm:yes")
    imported(player, export)
    assert mine(player) == before == player.json("/privacy export")["creatures"]
    assert read_creatures(before["ash_stalker"]) == [exports.read(exports.pathfinder_npc())]


def test_every_monster_and_hero_can_be_stored_listed_and_edited():
    creatures = [bestiary.monster(key, edition) for edition in Edition for key in bestiary.names(edition)]
    for creature in (*creatures, *(hero(name, 20) for name in CLASSES)):
        stored = one_line(creature)
        assert has_creatures(stored) and in_lines(stored) == write_sheet(creature)
        assert brief(stored) == f"AC {creature.ac}, HP {creature.hp}, …"


def test_names_that_a_line_cannot_hold_are_mended(player):
    names = [
        "Half-Eel",
        "Max",
        "Lurker (Day)",
        "Lurker (Night)",
        "Ana (Human Bard)",
        "The Very Long Name " * 3,
    ]
    assert "Imported 6" in imported(player, [exports.fivetools_monster(name=name) for name in names])
    keys = {"half_eel", "max_npc", "lurker_day", "lurker_night", "ana", "the_very_long_name_the_very_long"}
    assert set(mine(player)) == keys
    assert shown(player, "Half-Eel")["name"] == "Half-Eel"


def many(count, prefix="Witch"):
    return [exports.fivetools_monster(name=f"{prefix} N{number}") for number in range(count)]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (BLOCK + "\n" + BLOCK.replace("Hit Points 33", "Hit Points lots"), "", "Hit Points"),
        (BLOCK + "\n" + BLOCK.replace("Class 14", "Class 15"), "", "Two different creatures"),
        (
            [*many(1), exports.fivetools_monster(hp={"special": "some"})],
            "",
            "Reed Witch: It has no one number",
        ),
        (many(501), "", "501 creatures, and the most is 500"),
        (many(2), "name:Bob", "2 creatures, and one name"),
        ("x" * (10 * 2**20 + 1), "", "at most 10 MiB"),
        ("Rat; AC 11, HP 5; Bite: +4 to hit, teeth", "", "Line 3"),
        ("Once upon a time", "", "Overkill reads 5e stat blocks"),
    ],
    ids=range(8),
)
def test_a_bad_file_changes_nothing(player, content, options, cause):
    assert cause in imported(player, content, options)
    assert mine(player) == {}


def test_a_sheet_too_long_for_a_message_comes_as_a_file(player):
    ogre = bestiary.monster("ogre", Edition.SRD_5_1)
    sheet = write_sheet(replace(ogre, unmodelled=tuple(f"Strange Gift Number {n}" for n in range(150))))
    imported(player, sheet)
    assert player.reply("/creature show ogre").download.content.decode() == f"{sheet}\n"


def test_a_paste_is_checked_before_its_form_opens_and_takes_a_name(player):
    assert "already means something" in player.refusal("/creature paste d6")
    with pytest.raises(DiceError, match="Nothing was pasted"):
        sent(player, "/creature paste", block=" ")
    sent(player, "/creature paste Bob scope:server hidden:yes", block=BLOCK)
    assert player.json("/creature list")["server"]["bob"].endswith(" hidden:yes")
    assert shown(player, "bob")["name"] == "Bob"
