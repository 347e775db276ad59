"""What every chat reader yields, and the JSON that several of them walk."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from dice_core.errors import DiceError

Record: TypeAlias = dict[str, Any]

_SPACE = re.compile(r"\s*")


class LoggedDice(NamedTuple):
    """Dice of one size that a player threw, dropped and rerolled ones included."""

    player: str
    sides: int
    faces: Sequence[int] | None  # None if the export does not show them all
    times: int = 1


def json_values(text: str) -> Iterator[Any]:
    """The one document in the text, or each of several, as in a file with one on each line."""
    decoder, at = json.JSONDecoder(strict=False), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise DiceError(f"That JSON is broken or cut short on line {error.lineno:,}.") from None
        yield value


def json_messages(text: str) -> Iterator[Record]:
    """The objects on its lines, in its list, or in the list that it calls `messages`."""
    for value in json_values(text):
        found = value.get("messages", value) if isinstance(value, dict) else value
        yield from (
            each for each in (found if isinstance(found, list) else [found]) if isinstance(each, dict)
        )


def objects_in(value: object) -> Iterator[Record]:
    """Every object in a piece of JSON, outermost first."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            if isinstance(each, dict | list):
                yield from objects_in(each)
