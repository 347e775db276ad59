from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dice_core.creatures.actions import Action, Cost, Pool, Refill, Rider
from dice_core.creatures.bestiary import monster, names
from dice_core.creatures.conditions import PRONE, Save
from dice_core.creatures.creature import Creature, Regeneration
from dice_core.creatures.damage import Resistance
from dice_core.creatures.heroes import CLASSES, LEVELS, hero
from dice_core.creatures.rules import Ability, Edition, Size
from dice_core.creatures.spells import with_spells
from dice_core.errors import DiceError
from dice_core.importers.sheet import SheetLine, is_sheet, read_sheet, sheet_lines, write_sheet
from tests.support.creatures import creatures

SHEET = """Fire Troll
Large giant, CR 5
AC 15, HP 84, initiative +1
Resists: fire, nonmagical slashing
Traits: regenerates 10 unless it took acid or cold
Multiattack: Bite, 2 Claw
Bite: +7 to hit, 1d6+4 piercing
Claw: +7 to hit, 2d6+4 slashing
Plus: DC 15 str save, prone until its turn starts
Fire Breath: recharge 5-6, DC 21 dex save for half, area of 6, 18d6 fire
Left out: Loathsome Limbs"""

TRIP = Rider(save=Save(15, Ability.STR), affliction=PRONE)
TROLL = Creature(
    name="Fire Troll",
    size=Size.LARGE,
    kind="giant",
    challenge="5",
    ac=15,
    hp=84,
    initiative=1,
    resistances=(Resistance("fire"), Resistance("slashing", only_nonmagical=True)),
    regeneration=Regeneration(10, ("acid", "cold")),
    pools=(Pool("Fire Breath", 1, Refill.RECHARGE, 5),),
    actions=(
        Action(name="Multiattack", steps=(("Bite",), ("Claw",), ("Claw",))),
        Action(name="Bite", to_hit=7, damage="1d6+4 piercing"),
        Action(name="Claw", to_hit=7, damage="2d6+4 slashing", riders=(TRIP,)),
        Action(
            name="Fire Breath",
            costs=(Cost("Fire Breath"),),
            save=Save(21, Ability.DEX, halves=True),
            targets=6,
            is_area=True,
            damage="18d6 fire",
        ),
    ),
    unmodelled=("Loathsome Limbs",),
)


def test_a_sheet_has_one_line_for_each_thing():
    assert write_sheet(TROLL) == SHEET
    assert read_sheet(SHEET) == TROLL
    assert sheet_lines(TROLL)[5] == SheetLine("Multiattack", "Bite, 2 Claw")


@pytest.mark.parametrize(
    "text",
    [
        SHEET.replace("\n", "; "),
        SHEET.replace("\n", "\r\n\r\n"),
        "\ufeff" + SHEET.replace(" ", "\xa0").replace("5-6", "5–6"),
        SHEET.replace(", ", " ,").replace(": ", "  :  ").replace("AC 15", "ac15").replace("+7", "+ 7"),
        SHEET.replace("AC ", "AC: ").replace("HP ", "HP: "),
        SHEET.replace("Bite, 2 Claw", "bite, 2 CLAWS.").replace("18d6 fire", "18D6 Fire"),
        SHEET.replace("Left out", "LEFT OUT").replace("DC 21 dex save", "dc 21 DEX Save"),
        SHEET.replace("\n", "\n- "),
        SHEET.replace("\n", "\n• ").replace("1d6+4 piercing", "`1d6+4 piercing`"),
        "## " + SHEET.replace("Bite:", "**Bite:**").replace("Claw:", "**Claw**:"),
        f"```text\n{SHEET}\n```",
        f"```{SHEET}```",
    ],
)
def test_it_is_read_the_same_as_people_type_and_paste_it(text):
    assert is_sheet(text)
    assert read_sheet(text) == TROLL


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("2 Claw", "2 Clow", 6, "`Clow` is none of"),
        ("2 Claw", "Multiattack", 6, "lead back"),
        ("2 Claw", "999999999999 Claw", 6, "at most 100 steps"),
        ("recharge 5-6", "costs Air", 10, "costs `Air`"),
        ("recharge 5-6", "recharge 7", 10, "`recharge 7` is none of"),
        ("1d6+4 piercing", "1d6+ piercing", 7, "not dice"),
        ("1d6+4 piercing", "1d6+4 peircing", 7, "`1d6\\+4 peircing` is not something"),
        ("1d6+4 piercing", "1d6, 2d6", 7, "second figure"),
        ("HP 84", "HP 84000000", 3, "from 1 to 1,000,000"),
        ("HP 84", "HP lots", 3, "`HP lots` is not something"),
        ("Resists: fire", "Resists: fier", 4, "`fier` is not something"),
        ("Resists: fire, nonmagical slashing", "Saves: Str +4", 4, "six abilities"),
        ("Resists: fire, nonmagical slashing", "Speed: 30", 4, "`30` is not something"),
        ("Resists: fire, nonmagical slashing", "Plus: 1d6", 4, "after an action"),
        ("Resists: fire, nonmagical slashing", "Spells: Fireball", 4, "after a `Spellcasting`"),
        ("Resists: fire, nonmagical slashing", "Spellcasting: DC 12", 4, "DC and a bonus"),
        ("Resists: fire, nonmagical slashing", "Uses: Fire Breath (2 a day)", 10, "given twice"),
        ("Resists: fire, nonmagical slashing", "Resists:", 4, "Nothing follows"),
        ("\nClaw:", " Claw:", 7, "runs on"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(old, new, line, cause):
    text = SHEET.replace(old, new)
    assert is_sheet(text)
    with pytest.raises(DiceError, match=f"^Line {line}, .*{cause}"):
        read_sheet(text)


def test_a_sheet_that_lost_its_line_breaks_says_so():
    text = SHEET.replace("\n", " ")
    assert is_sheet(text)
    with pytest.raises(DiceError, match="line break or `;`"):
        read_sheet(text)


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no stat block"), ('x; y: "z', "never closed"), ("x" * 20_001, "20,000")]
)
def test_what_has_no_lines_to_read_is_refused(text, cause):
    with pytest.raises(DiceError, match=cause):
        read_sheet(text)


def test_a_macro_stands_in_quotes_which_a_phone_may_curl():
    creature = Creature(name="Brom", actions=(Action(name="Axe", to_hit="5+bless", damage="axe"),))
    assert write_sheet(creature) == 'Brom\nAxe: "5+bless" to hit, damage "axe"'
    assert read_sheet("Brom\nAxe: “5+bless” to hit, damage “axe”") == creature


@pytest.mark.parametrize(
    "text",
    [
        "",
        "troll",
        "2d8+4, +6 to hit, 59 hp, AC 11",
        "2d8+4, +6 to hit; 59 hp, AC 11",
        "ogre 1d8 hp:5; goblin 1d6 hp:3",
        "ogre; goblin 1d6 hp:3; hp:3",
        "Brom: 1d8+3, +5 to hit; Mira: 2d6",
        "fighter 3; level 5",
        '{"name": "Ogre",\n"ac": 11}',
        "Ogre\nLarge giant, chaotic evil\nArmor Class 11 (hide)\nHit Points 59 (7d10 + 21)\nSpeed 40 ft.",
        "## Ogre\n*Large Giant*\n**AC** 11\n**HP** 68 (8d10 + 24)\n**Speed** 40 ft.",
    ],
)
def test_typed_lines_and_the_books_layouts_are_not_sheets(text):
    assert not is_sheet(text)


@pytest.mark.parametrize("class_name", CLASSES)
def test_every_hero_reads_back(class_name):
    for creature in (*(hero(class_name, level) for level in LEVELS), with_spells(hero(class_name, 17))):
        text = write_sheet(creature)
        assert is_sheet(text) and '"' not in text
        assert read_sheet(text) == creature


@settings(max_examples=150)
@given(creatures())
def test_any_creature_reads_back(creature):
    assert read_sheet(write_sheet(creature)) == creature
    line = write_sheet(creature, "; ")
    assert len(line.splitlines()) == 1 and read_sheet(line) == creature


@settings(max_examples=300)
@given(
    st.integers(0, len(SHEET)),
    st.integers(0, 12),
    st.text('d19 ,:;()"\\+-or\nİ\u017f²', max_size=6) | st.text(max_size=3),
)
def test_any_edit_is_refused_or_gives_a_creature_that_reads_back(start, length, typed):
    text = SHEET[:start] + typed + SHEET[start + length :]
    is_sheet(text)
    creature = TROLL
    with suppress(DiceError):
        creature = read_sheet(text)
    assert read_sheet(write_sheet(creature)) == creature


@pytest.mark.parametrize("edition", Edition)
def test_every_monster_reads_back(edition):
    for key in names(edition):
        text = write_sheet(monster(key, edition))
        assert is_sheet(text) and len(text) <= 4_000  # as much as a form in Discord holds
        assert read_sheet(text) == monster(key, edition)


def test_the_manuals_example_is_written_as_it_stands():
    page = (Path(__file__).parents[3] / "docs" / "stat-blocks.md").read_text("utf-8")
    example = page.split("```text\n")[1].split("\n```")[0]
    assert write_sheet(read_sheet(example)) == example
