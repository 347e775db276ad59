"""Odds from text, for the Python API."""

from fractions import Fraction

from dice_core.errors import DiceError, quote
from dice_core.notation import Mode, parse
from dice_core.notation.tree import SystemCall
from dice_core.odds import Budget, Distribution, odds_of, system_odds


def distribution(dice: str) -> Distribution:
    """The exact odds of each total of one expression."""
    tree = parse(dice, Mode.KNOWN_WORDS).tree
    return system_odds(tree, Budget()).totals if isinstance(tree, SystemCall) else odds_of(tree, Budget())


def outcomes(dice: str) -> dict[str, Fraction]:
    """The chance of each named outcome of a game system, from worst to best."""
    tree = parse(dice, Mode.KNOWN_WORDS).tree
    if not isinstance(tree, SystemCall):
        raise DiceError(f"{quote(dice)} is no game system, such as `blades(3)`, so it has only totals.")
    return system_odds(tree, Budget()).outcomes
