"""A class's table, read at one level.

- A table whose keys are levels, such as `{ 1 = 2, 5 = 3 }`, is its value at the hero's level. Below its
  first level, the field or the item of a list is left out.
- A table with `from` or `until` is there only at those levels.
- Text takes figures by name, as in `1d8{dex:+}`. If that leaves a sum of numbers, it is that number.
"""

import re
from collections.abc import Mapping
from math import prod
from typing import Any

_ARITHMETIC = re.compile(r"-?\d+( [+*] -?\d+)*")


def at_level(value: Any, level: int) -> Any:
    """None if nothing is there at this level."""
    if isinstance(value, list):
        return [item for each in value if (item := at_level(each, level)) is not None]
    if not isinstance(value, dict):
        return value
    if all(map(str.isdigit, value)):
        reached = [int(key) for key in value if int(key) <= level]
        return at_level(value[str(max(reached))], level) if reached else None
    if not value.get("from", level) <= level <= value.get("until", level):
        return None
    fields = {key: at_level(each, level) for key, each in value.items() if key not in ("from", "until")}
    return {key: each for key, each in fields.items() if each is not None}


def filled(value: Any, figures: Mapping[str, object]) -> Any:
    """A value of the table, with the figures put into all the text within it."""
    if isinstance(value, list):
        return [filled(each, figures) for each in value]
    if isinstance(value, dict):
        return {key: filled(each, figures) for key, each in value.items()}
    if not isinstance(value, str):
        return value
    text = value.format_map(figures)
    if _ARITHMETIC.fullmatch(text):
        return sum(prod(map(int, term.split("*"))) for term in text.split("+"))
    return text
