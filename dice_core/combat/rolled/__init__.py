"""Attacks rolled at the table, by the same rules that the exact odds ask."""

from dice_core.combat.rolled.record import Case, Dealt, Die, RolledRound, Strike
from dice_core.combat.rolled.round import catches_all, roll_attacks, round_to_roll, throws_in

__all__ = [
    "Case",
    "Dealt",
    "Die",
    "RolledRound",
    "Strike",
    "catches_all",
    "roll_attacks",
    "round_to_roll",
    "throws_in",
]
