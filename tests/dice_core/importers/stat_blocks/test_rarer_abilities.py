"""Holds, fates, penalties and the like, each as the line of a sheet that it should come to."""

import pytest

from dice_core.creatures.creature import Creature
from dice_core.importers.sheet import write_sheet
from dice_core.importers.stat_blocks import Section, with_abilities
from tests.support.playable import check_is_playable

TRAITS, ACTIONS, _, REACTIONS, *_ = Section
HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage"
SAVE = "Wisdom Saving Throw: DC 12, one creature within 30 feet. Failure:"
HELD = ", and the target is grappled (escape DC 13). Until this grapple ends, the target is restrained"


def sheet(*entries):
    creature = with_abilities(Creature(name="Mire Grub"), [(ACTIONS, "Claw", f"{HIT}."), *entries])
    check_is_playable(creature)
    assert not creature.unmodelled
    return write_sheet(creature)


OF_TRAITS = {
    "The grub has advantage on saving throws against being poisoned or stunned.": (
        "advantage on saves against being poisoned or stunned"
    ),
    "The grub has advantage on Wisdom saving throws against magic.": "advantage on wis saves against spells",
    "While Bloodied, the grub has Advantage on attack rolls and saving throws.": (
        "Bloodied Fury, advantage on saves while bloodied"
    ),
    "Whenever the grub is subjected to cold damage, it takes no damage and regains a number of hit points "
    "equal to the cold damage dealt.": "Immune: cold\nTraits: absorbs cold",
    "When the grub reduces a creature to 0 hit points with a melee attack on its turn, the grub can take a "
    "bonus action to move up to half its speed and make a claw attack.": (
        "when it drops an enemy, 1 a turn, Claw"
    ),
}
OF_ACTIONS = {
    f"{HIT}, and it can't take Reactions until the end of its next turn.": "reeling until its turn ends",
    f"{HIT}. The target dies if it is reduced to 0 hit points by this attack.": "slashing, kills at 0 HP",
    f"{HIT}{HELD}, and the grub can automatically hit it with its tail.": "always hits whoever it holds",
    f"{HIT}{HELD} and can't be targeted by the grub's Claw.": "Claw: unless it holds the target",
    f"{HIT}, and the target is swallowed. If the grub takes 9 damage or more on a single turn from a "
    "creature inside it, the grub must succeed on a DC 11 Constitution saving throw at the end of that turn "
    "or regurgitate it.": "the source fails a DC 11 con save after it deals 9 damage",
    f"{SAVE} The target takes a -3 penalty to AC until the end of its next turn.": (
        "-3 to AC until its turn ends"
    ),
    f"{SAVE} If the target has 9 Hit Points or fewer, it drops to 0 Hit Points. Otherwise, it takes 3 (1d6) "
    "Cold damage.": "1d6 cold\nPlus: if the target has up to 9 HP, damage 0, in place of its damage, drops",
    f"{SAVE} The target has the Poisoned condition for 1 hour. Failure by 5 or more: While Poisoned, the "
    "target also has the Stunned condition.": "Plus: on a failure by 5, poisoned and stunned",
}


@pytest.mark.parametrize("text", OF_TRAITS)
def test_traits(text):
    assert OF_TRAITS[text] in sheet((TRAITS, "Knack", text))


@pytest.mark.parametrize("text", OF_ACTIONS)
def test_actions(text):
    assert OF_ACTIONS[text] in sheet((ACTIONS, "Tail", text))


def test_a_riposte_is_a_parry_and_an_attack():
    text = (
        "Trigger: The grub is hit by a melee attack roll. Response: The grub adds 2 to its AC against that "
        "attack, possibly causing it to miss. On a miss, the grub makes one Claw attack against the "
        "triggering creature."
    )
    assert sheet((REACTIONS, "Flick", text)).splitlines()[-2:] == [
        "Flick: when it parries, +5 to hit, 1d8+3 slashing",
        "Flick: reaction, +2 AC, melee only",
    ]


def test_losing_one_of_two_attacks_while_it_swallows_is_named():
    gulp = (
        "The grub swallows a Small or smaller target it is grappling. "
        "While swallowing it, the grub can't use Bite."
    )
    entries = [(ACTIONS, "Bite", f"{HIT}."), (ACTIONS, "Claw", f"{HIT}."), (ACTIONS, "Gulp", gulp)]
    assert with_abilities(Creature(name="Mire Grub"), entries).unmodelled == ("Gulp",)
