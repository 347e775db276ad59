"""Foundry VTT's chat messages as JSON, its exported text log, and the CSV of its dice-stats module."""

import json
import re
from collections.abc import Iterator
from urllib.parse import unquote

from dice_core.errors import DiceError
from dice_core.importers.roll_logs.chats.throws import LoggedDice, Record, json_messages, objects_in

JSON_SIGN = re.compile(r'\A\s*[\[{](?=.*?"speaker"\s*:\s*\{)', re.DOTALL)
LOG_SIGN = re.compile(r"\A\s*\[[^\]\n]{6,40}\] .*?\n-{27}\s", re.DOTALL)
# With a row of totals it has been edited, and is read as any other table.
STATS_SIGN = re.compile(r'\A\s*"?(Username|Die Type)"?([,;\t])"?1"?\2"?2\b(?![\s\S]*\n"?(?i:total)\b)')

_INLINE = re.compile(r'data-roll="([^"]+)"')
_SPEAKER = re.compile(r"\[[^\]]{6,40}\] (.*)")
_FLAVOR = re.compile(r"\[[^\[\]]*\]")
_DICE = re.compile(r"\(*([0-9]*)d([0-9]{1,9})(.*)")


def json_throws(text: str) -> Iterator[LoggedDice]:
    """A `.db` file gains a line each time that a message changes, so only the last with rolls counts."""
    latest: dict[object, list[LoggedDice]] = {}
    for place, message in enumerate(json_messages(text)):
        if found := list(_in_message(message)):
            latest[message.get("_id", place)] = found
    return (throw for found in latest.values() for throw in found)


def _in_message(message: Record) -> Iterator[LoggedDice]:
    player = (message.get("speaker") or {}).get("alias") or message.get("author") or message.get("user") or ""
    rolls = message.get("rolls") or [message.get("roll")]
    rolls = rolls if any(rolls) else map(unquote, _INLINE.findall(message.get("content") or ""))
    for dice in objects_in([json.loads(roll) if isinstance(roll, str) else roll for roll in rolls if roll]):
        if isinstance(dice.get("faces"), int) and dice.get("class") not in ("FateDie", "Coin"):
            results = dice.get("results") or dice.get("rolls") or ()  # as older versions call them
            yield LoggedDice(
                str(player), dice["faces"], [each.get("result", each.get("roll")) for each in results]
            )


def log_throws(text: str) -> Iterator[LoggedDice]:
    """A roll reads `1d20 + 2 = 4 + 2 = 6`. Each term is one number, so only a lone die shows its face."""
    player = ""
    for line in text.splitlines():
        if speaker := _SPEAKER.match(line):
            player = speaker[1]
        elif len(sides := _FLAVOR.sub("", line).split(" = ")) == 3:
            terms, values, _ = map(str.split, sides)
            for at, dice in enumerate(map(_DICE.fullmatch, terms)):
                if dice:
                    is_lone = dice[1] in ("", "1") and not dice[3] and len(terms) == len(values)
                    is_shown = is_lone and values[at].isdecimal()
                    yield LoggedDice(player, int(dice[2]), [int(values[at])] if is_shown else None)


def stats_throws(text: str) -> Iterator[LoggedDice]:
    """Counts from face 1 up: a row for each player under `Username`, or for each die under `Die Type`."""
    header, *rows = text.replace('"', "").strip().splitlines()
    separator = header[header.index("1") - 1]
    faces = header.rstrip(f"{separator} ").count(separator)
    for line, row in enumerate(rows, 2):
        name, *counts = map(str.strip, row.rstrip(f"{separator} ").split(separator))
        player, sides = (name, faces) if header.startswith("Username") else ("", len(counts))
        is_whole = len(counts) == sides and (player or name.upper() == f"D{sides}")
        if name and not (is_whole and all(map(str.isdecimal, counts))):
            raise DiceError(f"Line {line:,} of that dice-stats file should have a count for every face.")
        yield from (LoggedDice(player, sides, [face], int(count)) for face, count in enumerate(counts, 1))
