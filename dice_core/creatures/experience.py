"""The book's own measure of a fight: experience points against a budget, from SRD 5.2.1."""

from collections.abc import Sequence
from typing import NamedTuple

from dice_core.errors import DiceError, quote

_XP_FROM_1 = (
    *(200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900),
    *(7_200, 8_400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000),
    *(33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
)
# By challenge rating. The book gives 0 or 10 for the first, and 10 to whatever can fight.
XP = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {str(cr): xp for cr, xp in enumerate(_XP_FROM_1, 1)}

_WORDS = ("Low", "Moderate", "High")
_BUDGETS = {  # for one character, by level
    1: (50, 75, 100),
    2: (100, 150, 200),
    3: (150, 225, 400),
    4: (250, 375, 500),
    5: (500, 750, 1_100),
    6: (600, 1_000, 1_400),
    7: (750, 1_300, 1_700),
    8: (1_000, 1_700, 2_100),
    9: (1_300, 2_000, 2_600),
    10: (1_600, 2_300, 3_100),
    11: (1_900, 2_900, 4_100),
    12: (2_200, 3_700, 4_700),
    13: (2_600, 4_200, 5_400),
    14: (2_900, 4_900, 6_200),
    15: (3_300, 5_400, 7_800),
    16: (3_800, 6_100, 9_800),
    17: (4_500, 7_200, 11_700),
    18: (5_000, 8_700, 14_200),
    19: (5_500, 10_700, 17_200),
    20: (6_400, 13_200, 22_000),
}


class Rating(NamedTuple):
    """`word` names the smallest of the party's three budgets that the foes fit in, or is "above High"."""

    word: str
    xp: int
    low: int
    moderate: int
    high: int


def rating(levels: Sequence[int], challenges: Sequence[str]) -> Rating:
    """Rate a fight from each hero's level and each foe's challenge rating."""
    for level in levels:
        if level not in _BUDGETS:
            raise DiceError(f"The XP budget is for levels 1 to {max(_BUDGETS)}, not {level}.")
    for challenge in challenges:
        if challenge not in XP:
            raise DiceError(f"{quote(challenge)} is not a challenge rating.")
    xp = sum(XP[challenge] for challenge in challenges)
    budgets = [sum(_BUDGETS[level][column] for level in levels) for column in range(len(_WORDS))]
    word = next((word for word, budget in zip(_WORDS, budgets, strict=True) if xp <= budget), "above High")
    return Rating(word, xp, *budgets)


def proficiency_at(level: int) -> int:
    """In 5e, at a level or a challenge rating."""
    return (max(level, 1) + 7) // 4
