"""An attack, and what it is aimed at. Kills, rounds of damage and encounters all start from these."""

import re
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from dice_core.errors import DiceError, quote
from dice_core.notation import normalise
from dice_core.notation.tree import Node

_CHANCE = re.compile(
    r"(?P<top>[0-9]{1,20}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})\s*(?:(?P<percent>%)|/\s*(?P<bottom>[1-9][0-9]{0,19}))?"
)


class Rules(Enum):
    FIFTH_EDITION = "5e"
    PATHFINDER = "pf2e"


class Advantage(Enum):
    NONE = "no"
    BEST_OF_TWO = "adv"
    WORST_OF_TWO = "dis"
    BEST_OF_THREE = "elven"


@dataclass(frozen=True, slots=True)
class FlatChance:
    chance: Fraction = Fraction(1)


@dataclass(frozen=True, slots=True)
class AttackRoll:
    bonus: Node
    critical_from: int | None = 20  # the lowest natural roll; None if there are no criticals
    penalties: tuple[int, ...] = ()  # one for each attack of the round, in place of those of the rules


@dataclass(frozen=True, slots=True)
class SavingThrow:
    dc: int
    halves: bool = False  # a success takes half, not nothing


@dataclass(frozen=True, slots=True)
class Attack:
    damage: Node
    aim: FlatChance | AttackRoll | SavingThrow = FlatChance()
    advantage: Advantage = Advantage.NONE  # for whoever rolls the d20
    on_miss: Node = 0
    rider: Node | None = None  # extra damage on the round's first hit
    per_round: int = 1
    rules: Rules = Rules.FIFTH_EDITION


@dataclass(frozen=True, slots=True)
class Defence:
    """An `AttackRoll` needs `ac`, a `SavingThrow` needs `save`, and a kill needs `hp`."""

    hp: Node | None = None
    ac: int | None = None
    save: Node | None = None
    halves: bool = False
    doubles: bool = False
    resistance: int = 0  # taken off each hit
    weakness: int = 0  # added to each hit


def read_chance(text: str) -> Fraction:
    """From `15%`, `0.15` or `3/20`."""
    match = _CHANCE.fullmatch(normalise(text).strip())
    if match:
        chance = Fraction(match["top"]) / (100 if match["percent"] else int(match["bottom"] or 1))
        if chance <= 1:
            return chance
    raise DiceError(f"`hit` takes a chance from 0% to 100%, as `15%`, `0.15` or `3/20`, not {quote(text)}.")
