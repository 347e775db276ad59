"""Blocks with one thing amiss. Each is read as it was meant, named as left out, or refused."""

import textwrap
from dataclasses import replace

import pytest

from dice_core.errors import DiceError
from dice_core.importers.creature_files import read_creatures

GORE = "Gore. Melee Weapon Attack: +12 to hit, reach 5 ft., one target. Hit: 15 (2d10 + 4) piercing damage."
SCORES = "18 (+4) 12 (+1) 16 (+3) 4 (-3) 10 (+0) 14 (+2)"
USUAL = {
    "title": "Large beast, unaligned",
    "ac": "16 (natural armor)",
    "hp": "102 (12d10 + 36)",
    "scores": SCORES,
    "line": "",
    "challenge": "5 (1,800 XP)",
    "action": GORE,
}
BLOCK = """Slate Ram
{title}
Armor Class {ac}
Hit Points {hp}
Speed 40 ft.
STR DEX CON INT WIS CHA
{scores}
Senses passive Perception 10
Languages Giant
{line}
Challenge {challenge}
Actions
{action}
"""


def block(**changes):
    return BLOCK.format(**USUAL | changes)


def read(**changes):
    (creature,) = read_creatures(block(**changes))
    return creature


@pytest.mark.parametrize(
    ("line", "usual"),
    [
        ("Resistant to acid and cold", "Damage Resistances acid, cold"),
        ("Damage Resistences: acid & cold", "Damage Resistances acid, cold"),
        ("immune to posion", "Damage Immunities poison"),
        ("Condition Imunities frightend", "Condition Immunities frightened"),
        ("Weaknesses thunder", "Damage Vulnerabilities thunder"),
        ("Weak to thunder", "Damage Vulnerabilities thunder"),
        ("Saving Thows Str +7, Con +6", "Saving Throws Str +7, Con +6"),
        ("Saving Throws Str 7, Con 6", "Saving Throws Str +7, Con +6"),
        ("Saves: Strength and Constitution", "Saving Throws Str +7, Con +6"),
        ("Skils Athletics 7", "Skills Athletics +7"),
    ],
)
def test_a_plain_line_is_read_wherever_it_stands(line, usual):
    meant = read(line=usual)
    assert meant != read()
    assert not meant.unmodelled
    assert read(line=line) == meant
    assert read(challenge=f"5 (1,800 XP)\n{line}") == meant
    assert read(title=f"Large beast\n{line}") == meant
    assert read_creatures(" ".join(block(line=line).split())) == [meant]


@pytest.mark.parametrize(
    "line",
    ["Damage Threshold 10", "Morale fearless", "Fire Immunity", "Magic Resistance", "Saving Throws all +5"],
)
@pytest.mark.parametrize(
    "above", ["Speed 40 ft.", "(12d10 + 36)", "(natural armor)", SCORES, "Perception 10", "Giant", "acid"]
)
def test_an_unknown_line_is_named_after_any_field(line, above):
    text = block(line="Damage Resistances acid")
    (usual,) = read_creatures(text)
    assert read_creatures(text.replace(above, f"{above}\n{line}")) == [replace(usual, unmodelled=(line,))]


def test_a_wrapped_field_is_not_taken_for_an_unknown_line():
    text = block().replace("Giant", "understands Giant, Deep Speech and Terran but can't speak")
    for width in range(24, 60):
        lines = (textwrap.fill(line, width) for line in text.splitlines())
        assert read_creatures("\n".join(lines)) == [read()]


@pytest.mark.parametrize(
    "change",
    [
        {"ac": "1 6 (natural armor)"},
        {"ac": "16 natural armor"},
        {"hp": "1 02 (1 2d10 + 36)"},
        {"hp": "l02 (12d1O + 36)"},
        {"hp": "102 (3d6)"},
        {"hp": "2d6 (102)"},
        {"scores": SCORES.replace("14", "1 4")},
        {"scores": "+4 +1 +3 -3 +0 +2"},
        {"action": GORE.replace("+12", "+1 2")},
        {"action": GORE.replace("2d10", "2d1 0")},
        {"action": GORE.replace("piercing damage", "peircing damge")},
        {"action": GORE.replace("15", "14")},
        {"action": GORE.replace("Gore", "\x1b[1;38:5:9mGo\x1b[0m\x1b[Kre")},
        {"action": GORE.replace("Gore", "[31mGore[0m")},
        {"action": "Gore: +12 to hit, 2d10+4 piercing"},
        {"action": "Gore - +12 to hit, reach 5, 2d10 + 4 piercing dmg"},
    ],
    ids=str,
)
def test_what_can_mean_only_one_thing_is_read(change):
    assert read(**change) == read()


def test_figures_in_other_notations():
    assert read(hp="1.200").hp == 1200
    ratings = [read(challenge=each).challenge for each in ("0.5", ".25", "0,125", "1 2 (8,400 XP)")]
    assert ratings == ["1/2", "1/4", "1/8", "12"]
    assert read(action=GORE.replace("15 (2d10 + 4)", "3 (ld6)")).actions[0].damage == "1d6 piercing"
    assert read_creatures(
        block().replace("Challenge 5 (1,800 XP)\n", "").replace("Armor", "CR 5\nArmor")
    ) == [read()]


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"action": GORE.replace("15", "40")}, "Gore's average of 40 (its dice give 15)"),
        ({"scores": SCORES.replace("+4", "+6")}, "Str modifier of +6 (its score gives +4)"),
        ({"ac": "16 (natural armor), 20 when curled up"}, "AC 20 when curled up"),
        ({"hp": "102 (12d10 + 36) + 20 temporary"}, "HP + 20 temporary"),
        ({"line": "Hit Points 90"}, "A second HP of 90"),
        ({"line": "Saving Throws Dex +1, Wiz +6"}, "Wiz +6"),
        ({"title": "Large beast, unaligned\nDamage Threshold 10"}, "Damage Threshold 10"),
    ],
    ids=str,
)
def test_a_figure_that_is_not_used_is_named(change, name):
    assert read(**change) == replace(read(), unmodelled=(name,))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hp": "1 42"}, "they are `1 42`"),
        ({"hp": "30-45"}, "they are `30-45`"),
        ({"hp": "10.5"}, "they are `10.5`"),
        ({"ac": "13 + PB"}, "Armor Class of `Slate Ram` must be one number"),
        ({"ac": "1.8"}, "Armor Class of `Slate Ram` must be one number"),
        ({"scores": "4 1 3 0 0 2"}, "look like modifiers"),
        ({"scores": "18 12 16 4 10 14 9"}, "ability scores"),
    ],
    ids=str,
)
def test_a_doubtful_figure_is_refused(change, cause):
    with pytest.raises(DiceError, match=cause):
        read(**change)


def test_a_block_that_was_jotted_down():
    jotted = """Old Nettle
        large plant
        ac 12, hp 60
        Speed: 20
        Str 18, Dex 8, Con 14, Int 6, Wis 10, Cha 6
        Weak to fire
        CR 3
        Actions
        Multiatack: Nettle attacks twice with her lash.
        Lash: +6 to hit, 1d8+4 slashing + 1d4 poison
        Burr (2/day): +6 to hit, range 30/60, 2d6 piercing dmg
        Sulk: nobody knows
        Spores: recharge 6, DC 12 con save for half, area of 3, 4d6 poison
        Thrash (recharge 5-6): everyone within 10 ft makes a DC 14 Dex save or takes 3d6 slashing damage"""
    sheet = """Old Nettle
        Large plant, CR 3, 2014 rules
        AC 12, HP 60, initiative -1
        Abilities: Str +4, Dex -1, Con +2, Int -2, Wis +0, Cha -2
        Saves: Str +4, Dex -1, Con +2, Int -2, Wis +0, Cha -2
        Vulnerable: fire
        Multiattack: 2 Lash
        Lash: +6 to hit, 1d8+4 slashing + 1d4 poison
        Burr: 2 a day, +6 to hit, 2d6 piercing, ranged
        Thrash: recharge 5-6, DC 14 dex save, area of 2, 3d6 slashing
        Spores: recharge 6, DC 12 con save for half, area of 3, 4d6 poison
        Left out: Sulk"""
    (found,), (meant,) = read_creatures(jotted), read_creatures(sheet)
    assert set(found.pools) == set(meant.pools)
    assert replace(found, pools=()) == replace(meant, pools=())


def test_a_sheet_with_a_terminals_colours():
    sheet = "Ram\nAC 16, HP 102\nAsh Breath: DC 12 dex save, 4d6 fire"
    assert read_creatures(sheet.replace("Ash", "\x1b[1mAsh\x1b[0m")) == read_creatures(sheet)
