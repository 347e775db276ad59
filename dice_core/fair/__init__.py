"""Are these dice fair? From a tally of results to a test."""

from collections import Counter
from collections.abc import Iterable, Sequence

from dice_core.errors import DiceError
from dice_core.fair.bands import Standout, Stretch, bars
from dice_core.fair.expectation import Expectation
from dice_core.fair.luck import ROLLS_TO_CLEAR, Fortune, Luck, luck_of
from dice_core.fair.sample import LEVEL
from dice_core.fair.sensitivity import Bias, detectable_bias, rolls_to_catch, rolls_to_confirm
from dice_core.fair.significance import DRAWS, Method
from dice_core.fair.verdict import Fairness, audit, examine, examine_all

__all__ = [
    "DRAWS",
    "LEVEL",
    "ROLLS_TO_CLEAR",
    "Bias",
    "Expectation",
    "Fairness",
    "Fortune",
    "Luck",
    "Method",
    "Standout",
    "Stretch",
    "audit",
    "bars",
    "detectable_bias",
    "examine",
    "examine_all",
    "fairness",
    "luck_of",
    "rolls_to_catch",
    "rolls_to_confirm",
]


def fairness(
    dice: str, counts: Sequence[int] | None = None, *, rolls: Iterable[int] | None = None
) -> Fairness:
    """Test results against the exact odds of `dice`.

    Give `counts`, with one for each possible value, lowest first, or else the `rolls` themselves.
    """
    fair = Expectation(dice)
    if counts is not None and rolls is None:
        return examine(fair, fair.tally_of(counts))
    if rolls is not None and counts is None:
        return examine(fair, Counter(rolls))
    raise DiceError("Give either `counts` or `rolls`.")
