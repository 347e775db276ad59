"""Options as people say them, with no colon: `hp 59`, `59hp`, `+5 to hit`, a bare `adv`.

Each option declares its phrases, and a line's are taken out from left to right.
"""

import re
from typing import NamedTuple

NUMBER = r"[0-9]+(?:,[0-9]{3})*"
AMOUNT = rf"[-+]?(?:[0-9]*d[0-9]+|{NUMBER})(?:[-+/|]+(?:[0-9]*d)?[0-9]+)*"  # such as 7, 7|2 or 7d10+21
VERSUS = r"(?:vs\.?|versus|against)"
FILLER = rf"(?:{VERSUS}|with|and|at)"

_UNIT = r"(?:hp|ac|hit\s?points|health|attacks|targets|to[\s-]?hit)\b"


class Phrase(NamedTuple):
    pattern: re.Pattern[str]
    value: str | None  # None if it is the pattern's last group


def phrase(pattern: str, value: str | None = None) -> Phrase:
    """Whole words that match this, perhaps after a word such as "with"."""
    return Phrase(re.compile(rf"(?<![^\s,])(?:{FILLER}\s+)?(?:{pattern})(?![^\s,.])", re.IGNORECASE), value)


def name_first(names: str, value: str = AMOUNT) -> Phrase:
    """Such as `hp 59` or `hp59`."""
    return phrase(rf"(?:{names})(?:\s+of)?\s*({value})")


def value_first(names: str, value: str = NUMBER) -> Phrase:
    """Such as `59hp`. In `2d6 + 3 hp 59` and `hp:20 ac 11`, the number before a name is not its value."""
    has_its_own = rf"\s*[-+]?[0-9]+(?![0-9]|\s?%|\s*{_UNIT}(?!\s*[-+]?[0-9]+\b(?!\s*{_UNIT})))"
    return phrase(rf"(?<=[\s,])(?<![-+*/]\s)({value})\s*(?:{names})(?!{has_its_own})")
