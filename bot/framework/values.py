"""Readers for the text of one option. Each names the option when it refuses."""

import re
from collections.abc import Sequence

from dice_core import limits
from dice_core.errors import DiceError, quote
from dice_core.notation import normalise
from dice_core.text import listed

_WHOLE = re.compile(r"[-+]? *(?:[0-9]{1,16}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5})")
_YES = {"yes", "y", "true", "on", "1"}
_NO = {"no", "n", "false", "off", "0"}


def whole(
    name: str, text: str, least: int = -limits.LARGEST_NUMBER, most: int = limits.LARGEST_NUMBER
) -> int:
    digits = normalise(text).strip()
    if not _WHOLE.fullmatch(digits):
        raise DiceError(f"`{name}` takes a whole number, not {quote(text)}.")
    value = int(digits.replace(",", "").replace(" ", ""))
    if value < least:
        raise DiceError(f"`{name}` must be at least {least:,}, not {value:,}.")
    if value > most:
        raise DiceError(f"`{name}` can be at most {most:,}, not {value:,}.")
    return value


def yes_or_no(name: str, text: str) -> bool:
    word = text.strip().lower()
    if word not in _YES and word not in _NO:
        raise DiceError(f"`{name}` takes `yes` or `no`, not {quote(text)}.")
    return word in _YES


def choice(name: str, text: str, choices: Sequence[str]) -> str:
    word = text.strip().lower()
    if word not in choices:
        raise DiceError(f"`{name}` takes {listed([f'`{c}`' for c in choices], 'or')}, not {quote(text)}.")
    return word
