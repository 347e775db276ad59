from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dice_core import DiceError
from dice_core.combat.tracker.names import complete, find_all
from dice_core.combat.tracker.state import Participant
from dice_core.importers.fight_lines.arrivals import read_arrivals
from dice_core.importers.fight_lines.conditions import read_marking
from dice_core.importers.fight_lines.hit_points import read_changes
from dice_core.options.saved import Saved
from dice_core.rolling import Roller

NAMES = (
    "Goblin 1",
    "Goblin 2",
    "Goblin 12",
    "Goblin Boss",
    "Fire Giant",
    "Ogre",
    "Brom",
    "Éowyn",
    "Max",
    "Hexblade",
)
ME = 5
ORDER = [
    Participant(id=n, name=name, stats=0, initiative=1, is_party=n > 5, player=ME if name == "Brom" else None)
    for n, name in enumerate(NAMES)
]


def names(whom):
    return ", ".join(each.name for each in whom)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "Goblin 2") for typed in ("gob 2", "G2", "goblin #2", "the goblin 2")),
        ("goblin 1", "Goblin 1"),
        ("boss", "Goblin Boss"),
        ("eowyn", "Éowyn"),
        ("me", "Brom"),
        ("goblins", "Goblin 1, Goblin 2, Goblin 12"),
        ("goblins 1 12", "Goblin 1, Goblin 12"),
        ("goblin 1-2", "Goblin 1, Goblin 2"),
        ("goblin 12, 1 and ogre", "Goblin 12, Goblin 1, Ogre"),
        ("party", "Brom, Éowyn, Max, Hexblade"),
    ],
)
def test_names(typed, meant):
    assert names(find_all(typed, ORDER, ME)) == meant


def test_completion_finishes_the_last_name():
    assert complete("7 fire to gob 1", NAMES) == ["7 fire to Goblin 1", "7 fire to Goblin 12"]
    assert complete("ogre, b", NAMES) == ["ogre, Goblin Boss", "ogre, Brom"]
    assert complete("", NAMES) == [*NAMES]
    assert complete("ogre -1", NAMES) == []


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("gob 2 -7 fire", "Goblin 2: damage 7 fire"),
        ("7 fire damage to goblin 2", "Goblin 2: damage 7 fire"),
        ("goblin 2−7", "Goblin 2: damage 7"),
        ("goblin 1 takes 2", "Goblin 1: damage 2"),
        ("fire giant -7 cold", "Fire Giant: damage 7 cold"),
        ("OGRE -12HP", "Ogre: damage 12"),
        ("ogre -2d6+3 slash + 1d6 fire", "Ogre: damage 2d6+3 slashing 1d6 fire"),
        ("ogre -7 slashing -3 fire", "Ogre: damage 7 slashing 3 fire"),
        ("goblin 1 and 2 -4", "Goblin 1, Goblin 2: damage 4"),
        ("goblin 1 -5, ogre +11", "Goblin 1: damage 5; Ogre: healing 11"),
        ("heal brom for 2d4+2", "Brom: healing 2d4+2"),
        ("brom gains 5 temp hp", "Brom: temporary 5"),
        ("brom is down to 3", "Brom: set 3"),
        ("kill ogre", "Ogre: set 0"),
        ("ogre max 90", "Ogre: maximum 90"),
        ("max -5", "Max: damage 5"),
        ("-5", "Brom: damage 5"),
        *(
            (line, "Ogre: damage 12")
            for line in (
                "ogre 12 dmg from brom",
                "12 dmg from brom to ogre",
                "ogre hit by goblin 2 for 12",
                "brom hits ogre for 12",
                "Max deals 12 to the ogre",
                "ogre -12 from a pit trap",
            )
        ),
        ("ogre takes 12 from fire", "Ogre: damage 12 fire"),
        ("ogre -12 cold from fire giant", "Ogre: damage 12 cold"),
        ("12 dmg from ogre", "Brom: damage 12"),
        ("max heals brom 5", "Brom: healing 5"),
        ("ogre healed by d8", "Ogre: healing d8"),
        ("max heals 5", "Max: healing 5"),
        ("ogre 40/77", "Ogre: maximum 77; Ogre: set 40"),
    ],
)
def test_changes_to_hit_points(line, meant):
    def words(whom, change):
        amounts = " ".join(f"{dice} {kind}".strip() for kind, dice in change.amounts)
        return f"{names(whom)}: {change.kind.name.lower()} {amounts}"

    assert "; ".join(words(*each) for each in read_changes(line, ORDER, ME)) == meant


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ogre 10", "damage, healing or a new total"),
        ("goblin 2 7", "Goblin 2 -7"),
        ("goblin -3", "Which `goblin`"),
        ("goblin 2 fire", "Which `goblin`"),
        ("goblin 9 -2", "called `goblin 9`"),
        ("orge -6", "Try `Ogre`"),
        ("ogre -7 fier", "ogre -7 fire"),
        ("-7 fire giant", "more than one way"),
        ("12 dmg from brom", "Who is that for"),
        ("take 5 from ogre", "Try `Ogre -5` or `Brom -5`"),
        *((f"ogre -7 from {cause}", "cannot read") for cause in ("fier", "fireball", "a trap half")),
        ("ogre +5 fire", "cannot read"),
        ("ogre -5.5", "cannot read"),
        ("ogre " * 61, "more than 60 words"),
    ],
)
def test_a_doubtful_change_is_refused(line, cause):
    with pytest.raises(DiceError, match=cause):
        read_changes(line, ORDER, ME)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("goblin 2 prone 3", ("Goblin 2", ("prone",), 3, False)),
        ("prone ogre", ("Ogre", ("prone",), None, False)),
        ("bless on brom and max for 1 minute", ("Brom, Max", ("bless",), 10, False)),
        ("ogre is poisoned, prone for two rounds", ("Ogre", ("poisoned", "prone"), 2, False)),
        ("max marked by brom", ("Max", ("marked by brom",), None, False)),
        ("brom exhaustion 2", ("Brom", ("exhaustion 2",), None, False)),
        ("concentrating on bless", ("Brom", ("concentrating on bless",), None, False)),
        ("shield until my next turn", ("Brom", ("shield until my next turn",), None, False)),
        ("me mage armor 8 hours", ("Brom", ("mage armor",), 4800, False)),
        ("hidden", ("Brom", ("hidden",), None, False)),
        *(
            (line, ("Ogre", ("prone",), None, True))
            for line in (
                "ogre -prone",
                "ogre not prone",
                "remove prone from ogre",
                "ogre prone 0",
                "ogre stands up",
            )
        ),
        ("ogre clear", ("Ogre", (), None, True)),
    ],
)
def test_conditions(line, meant):
    whom, marking = read_marking(line, ORDER, ME)
    assert (names(whom), *marking) == meant


@pytest.mark.parametrize(
    "line", ["ogre", "orge prone", "goblin prone", "goblin 9 prone", "hex ogre", "ogre 3", "bless on brim"]
)
def test_a_doubtful_condition_is_refused(line):
    with pytest.raises(DiceError):
        read_marking(line, ORDER, ME)


class Tens(Roller):
    def draw(self, faces, quantity):
        return [10] * quantity


def arrivals(line):
    return read_arrivals(line, Saved(edition=2014), Tens(), is_party=False)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("2 more goblins and an ogre", [("Goblin", 12, 7), ("Goblin", 12, 7), ("Ogre", 9, 59)]),
        *(
            (line, [("Zed", 14, None)])
            for line in ("Zed 14", "Zed: 14", "zed rolled 14", "Zed init:14", "Zed (14)")
        ),
        ("my wolf", [("Wolf", 12, 11)]),
        ("Hidden One 3", [("Hidden One", 3, None)]),
        ("Zed +3", [("Zed", 13, None)]),
        ("Zed 14 Ana 9", [("Zed", 14, None), ("Ana", 9, None)]),
        ("Captain Vex, initiative 17, 45 hp, AC 16", [("Captain Vex", 17, 45)]),
        ("brute 1d6 bonus:4 hp:20 ac:12 init:2", [("Brute", 12, 20)]),
        ("Grok ogre 5 hp:70", [("Grok", 5, 70)]),
        ("Orc 1, Orc 2", [("Orc 1", 11, 15), ("Orc 2", 11, 15)]),
        ("Goblin 7 14", [("Goblin 7", 14, 7)]),
        ("big bad wolf 14", [("Big Bad Wolf", 14, None)]),
        ("2 stormtroopers", [("Stormtrooper", 10, None)] * 2),
    ],
)
def test_arrivals(line, meant):
    assert [(each.name, each.initiative, each.hp) for each in arrivals(line)] == meant


def test_sides():
    assert [each.is_party for each in arrivals("Mira wizard 5, Brom 12 vs ogre")] == [True, True, False]
    assert [each.is_party for each in arrivals("guard ally")] == [True]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 gobs", "goblin"),
        ("14 Zed", "Zed 14"),
        ("41 rats", "holds 40"),
        ("Zed 14.5", "whole"),
        ("14", "name"),
        *((line, "Everyone sees") for line in ("assassin hidden", "Spy secret 14", "hidden assassin")),
    ],
)
def test_a_doubtful_arrival_is_refused(line, cause):
    with pytest.raises(DiceError, match=cause):
        arrivals(line)


WORDS = "goblin ogre me all 2 14 -7 +5 = 2d6 fire temp to and , ; prone not for rounds vs ally Zed hp:9 ("


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=6).map(" ".join))
def test_any_line_is_read_or_refused(line):
    with suppress(DiceError):
        for whom, change in read_changes(line, ORDER, ME):
            assert whom
            assert all(amount >= 0 for amount in change.rolled(Roller(Random(1))).values())
    with suppress(DiceError):
        assert read_marking(line, ORDER, ME)[0]
    with suppress(DiceError):
        assert all(each.name for each in read_arrivals(line, Saved(), Roller(Random(1)), is_party=False))
