import re
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dice_core.creatures.actions import Action, Cost, Pool, Refill, Rider
from dice_core.creatures.conditions import Affliction, Condition, Save
from dice_core.creatures.creature import Casting, Creature, KnownSpell, Trait
from dice_core.creatures.damage import Resistance
from dice_core.creatures.rules import Ability, Edition, Size
from dice_core.errors import DiceError, LimitError
from dice_core.importers.stat_blocks import MOST_CHARACTERS, looks_like_stat_block, read_stat_blocks
from tests.support.playable import check_is_playable


def test_the_2024_layout(blocks):
    assert read_stat_blocks(blocks["cinder-wyrm"]) == [
        Creature(
            name="Cinder Wyrm",
            edition=Edition.SRD_5_2_1,
            size=Size.LARGE,
            kind="dragon",
            challenge="6",
            hp=114,
            ac=16,
            initiative=3,
            modifiers=(4, 0, 4, -1, 1, 0),
            saves=(4, 3, 7, -1, 1, 0),
            resistances=(Resistance("slashing"),),
            immunities=(Resistance("fire"),),
            pools=(Pool("Ash Breath", 1, Refill.RECHARGE, 5),),
            actions=(
                Action(name="Multiattack", steps=(("Rend",), ("Rend",))),
                Action(name="Rend", to_hit=7, damage="2d6+4 slashing + 1d6 fire"),
                Action(
                    name="Ash Breath",
                    costs=(Cost("Ash Breath"),),
                    targets=3,
                    is_area=True,
                    save=Save(15, Ability.DEX, halves=True),
                    damage="10d6 fire",
                ),
            ),
        )
    ]


def test_the_2014_layout_with_a_cell_on_each_line(blocks):
    (lurker,) = read_stat_blocks(blocks["marsh-lurker"])
    save = Save(13, Ability.CON)
    sting = Rider(save=save, affliction=Affliction((Condition.PARALYZED,), repeat=save))
    assert lurker.actions == (Action(name="Sting", to_hit=5, damage="2d6+3 piercing", riders=(sting,)),)
    assert (lurker.edition, lurker.ac, lurker.hp, lurker.initiative) == (2014, 13, 52, 2)
    assert lurker.saves == lurker.modifiers == (3, 2, 2, -4, 0, -3)
    assert not lurker.unmodelled


def test_defences_skills_and_spell_slots(blocks):
    (witch,) = read_stat_blocks(blocks["fen-witch"])
    assert (witch.ac, witch.challenge, witch.kind, witch.saves) == (15, "1/2", "fey", (-1, 2, 1, 6, 4, -1))
    assert witch.skills == (("sleight of hand", 5), ("stealth", 5))
    assert witch.resistances[:2] == (Resistance("cold"), Resistance("bludgeoning", only_nonmagical=True))
    assert witch.vulnerabilities == (Resistance("fire"),)
    assert witch.condition_immunities == (Condition.CHARMED, Condition.POISONED)
    slotted = (KnownSpell(name=name, uses_slots=True) for name in ("Magic Missile", "Shield"))
    spells = (KnownSpell(name="Ray of Frost"), *slotted)
    assert witch.casting == (Casting(dc=14, to_hit=6, modifier=3, level=5, spells=spells),)
    assert Pool("Slot 1", 4) in witch.pools
    assert (witch.traits, witch.idle, witch.unmodelled) == ((Trait.MAGIC_RESISTANCE,), ("Hold Breath",), ())


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def markdown(text):
    name, kind, rest = text.split("\n", 2)
    rest = re.sub(r"(?m)^(Armor Class|AC|Hit Points|HP|Speed|Challenge|CR)\b", r"**\1**", rest)
    rest = re.sub(r"(?m)^([A-Z][\w ]{2,20}(?: \(.*?\))?\.) (?=[A-Z])", r"***\1*** ", rest)
    return f"## {name}\n*{kind}*\n___\n" + rest.replace("Actions", "### Actions").replace("Hit:", "*Hit:*")


SAVED_AS = {
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "narrow columns": lambda text: wrapped(text, 32),
    "double spacing": lambda text: wrapped(text, 60).replace("\n", "\n\n"),
    "hyphens": lambda text: re.sub("[−–]", "-", text),
    "long dashes": lambda text: re.sub("[-−–]", "—", text),
    "hyphenation": lambda text: text.replace("damage", "dam-\nage").replace("saving", "sav-\ning"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "one line": lambda text: " ".join(text.split()),
    "the 2014 PDF": lambda text: text.replace(" ", "\t\r \xa0").replace("ttack", "tt ack"),
    "a title and lore": lambda text: f"Chapter 3\nFew come back.\n\n{text}\nNobody has tamed one.\n",
    "a variant": lambda text: f"{text}Variant: Elders\nKick. Melee Weapon Attack: +9 to hit. Hit: 9 (2d8).",
    "a page break": lambda text: text.replace("Actions", "System Reference Document 5.1 261\nActions"),
    "no heading": lambda text: text.replace("Actions\n", ""),
    "Markdown": markdown,
    "Markdown on one line": lambda text: markdown(text).replace("\n", " "),
    "Homebrewery": lambda text: "{{monster,frame\n" + markdown(text).replace("s** ", "s** :: ") + ":\n}}\n",
    "legacy Homebrewery": lambda text: "___\n" + re.sub(r"(?m)^", "> ", markdown(text)),
    "HTML": lambda text: re.sub(r"(?m)^(.+)$", r"<p>\1</p>", text).replace("+", "&#43;"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_block_reads_the_same_however_it_was_copied(block, way):
    assert looks_like_stat_block(SAVED_AS[way](block))
    assert read_stat_blocks(SAVED_AS[way](block)) == read_stat_blocks(block)


def test_tables_of_scores(blocks):
    pipes = "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:---:|:---:|:---:|:---:|:---:|\n|9 (-1)|14|12|17|12|8|"
    witch = re.sub(r"STR DEX.*\n.*", pipes, blocks["fen-witch"])
    cells = "<tr><td><strong>STR</strong></td><td>18</td><td>+4</td><td>+4</td></tr>"
    wyrm = blocks["cinder-wyrm"].replace("Str 18 +4 +4", cells).replace("8 −1 −1", "8 −1 1")
    assert read_stat_blocks(witch + wyrm) == read_stat_blocks(blocks["fen-witch"] + blocks["cinder-wyrm"])


@pytest.mark.parametrize("between", ["", "\n\n", "Monsters (M)\n"])
def test_many_blocks(blocks, between):
    each = [read_stat_blocks(text)[0] for text in blocks.values()]
    assert read_stat_blocks(between.join(blocks.values())) == each
    assert read_stat_blocks(" ".join(" ".join(blocks.values()).split())) == each


def test_a_rule_at_the_end_is_not_taken_for_lore(blocks):
    assert read_stat_blocks(blocks["marsh-lurker"] + "The lurker then rewinds time.")[0].unmodelled == (
        "Sting",
    )


def test_sections_and_defences_that_are_not_played_are_named(blocks):
    text = blocks["cinder-wyrm"].replace("Slashing\n", "Cold, Piercing from arrows\n")
    (wyrm,) = read_stat_blocks(text + "Lair Actions\nThe floor melts.")
    assert wyrm.resistances == (Resistance("cold"),)
    assert set(wyrm.unmodelled) == {"Resistances", "Lair Actions"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Armor Class 13 (natural armor)\n", "", "no Armor Class"),
        ("Class 13", "Class 1300", "below 100"),
        ("Hit Points 52 (8d8 + 16)\n", "", "`Marsh Lurker` has no Hit Points"),
        ("52 (8d8 + 16)", "lots", "they are `lots`"),
        ("5 (−3)\n", "", "ability scores of `Marsh Lurker`"),
        ("Marsh Lurker\n", "", "no name"),
    ],
)
def test_a_broken_block_is_refused_with_its_cause(blocks, old, new, cause):
    broken = blocks["marsh-lurker"].replace(old, new)
    assert looks_like_stat_block(broken)
    for text in (broken, f"{blocks['cinder-wyrm']}\n{broken}"):
        with pytest.raises(DiceError, match=cause):
            read_stat_blocks(text)


@pytest.mark.parametrize("text", ["", "goblin hp:7 ac:15", "A tale of two ogres."])
def test_other_text_is_no_stat_block(text):
    assert not looks_like_stat_block(text)
    with pytest.raises(DiceError, match="No stat block"):
        read_stat_blocks(text)


def test_limits(blocks):
    lurker = blocks["marsh-lurker"]
    for text in ("x" * (MOST_CHARACTERS + 1), lurker * 1001, lurker + "Kick. The lurker kicks.\n" * 101):
        with pytest.raises(LimitError):
            read_stat_blocks(text)


@given(st.data())
@settings(max_examples=300)
def test_a_mangled_block_gives_a_playable_creature_or_a_refusal(blocks, data):
    words = re.split(r"(\s)", data.draw(st.sampled_from(sorted(blocks.values()))))
    spare = st.sampled_from(re.findall(r"\S+", "".join(blocks.values()))) | st.text(max_size=4)
    for _ in range(data.draw(st.integers(1, 6))):
        start = data.draw(st.integers(0, len(words)))
        words[start : start + data.draw(st.integers(0, 6))] = [
            " ".join(data.draw(st.lists(spare, max_size=3)))
        ]
    with suppress(DiceError):
        for creature in read_stat_blocks("".join(words)):
            check_is_playable(creature)
