"""From typed text to a `Request`.

Discord may deliver `1d6 hp:10 hit:15%` as three options, whole in the first, or with a tail stuck
to a later one. So every value is searched for `name:value` pairs, and the finds are merged.
"""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from bot.framework import values
from bot.framework.command import SECRET, Command, Holds, Option
from bot.framework.request import Request
from dice_core.errors import DiceError, LimitError, quote
from dice_core.notation import COMMENT, LABEL, is_notation, split_alternatives

LONGEST_LINE = 100_000  # Discord's own limit is 6,000 for each option

_NAME = r"(?<!\S)(?P<name>[A-Za-z_]+)\s*(?P<mark>[:=\N{FULLWIDTH COLON}])"
_NAMES = re.compile(_NAME)
_NAMES_AND_ASIDES = re.compile(f"{_NAME}|{LABEL}|(?P<comment>{COMMENT})")
_SPACED_BAR = re.compile(r"\s\||\|\s")
_SECRECY = re.compile(r"\b(?:secret\s?[:=](?!\s*no\b)|gm\s?[:=])", re.IGNORECASE)
_AS_TYPED = (Holds.DATA, Holds.FILE)
_KEEPS_COMMENT = (Holds.FORMULA, Holds.COMBATANTS, Holds.ENTRY)


def read_request(command: Command, given: Mapping[str, str]) -> Request:
    """`given` holds the text that arrived in each option; a whole typed line goes in the first."""
    if sum(map(len, given.values())) > LONGEST_LINE:
        raise LimitError(f"That line is longer than {LONGEST_LINE:,} characters. Put long data in a file.")
    pairs = [pair for name, text in given.items() for pair in split_pairs(name, text, command.options)]
    _refuse_spaced_bar(command, pairs)
    options = merge_pairs(pairs, command.options)
    is_secret = values.yes_or_no(SECRET.name, options.pop(SECRET.name, "no"))
    # In a comment these are only words, but whoever typed them expects no audience.
    is_secret = is_secret or any(_SECRECY.search(value) for value in options.values())
    first = next(iter(command.options.values()))
    if command.first_is_required and first.name not in options and first.holds is not Holds.FILE:
        raise DiceError(f"`/{command.name}` needs `{first.name}`.", spellings=command.examples[:1])
    return Request(command.name, options, is_secret)


def split_pairs(first: str, text: str, known: Mapping[str, Option]) -> list[tuple[str, str]]:
    """Cut text into (name, value) pairs. What comes before any name belongs to `first`."""
    lead, *rest = _pairs(first, text, known)
    return [lead, *rest] if lead[1] else rest


def merge_pairs(pairs: list[tuple[str, str]], known: Mapping[str, Option]) -> dict[str, str]:
    """Refuse repeated and empty options, and move a stray comment to the dice."""
    options: dict[str, str] = {}
    for name, value in pairs:
        if name == "#":
            continue
        if name in options:
            raise DiceError(f"`{name}` is given twice: {quote(options[name])} and {quote(value)}.")
        if not value:
            raise DiceError(f"`{name}` has no value. {known[name].help}.")
        options[name] = value
    for name, comment in pairs:
        if name == "#":
            if "dice" not in options:
                raise DiceError(f"A comment such as {quote(comment)} needs dice to go with.")
            options["dice"] += f" {comment}"
    return options


def _pairs(name: str, text: str, known: Mapping[str, Option]) -> Iterator[tuple[str, str]]:
    start = position = 0
    while True:
        holds = known[name].holds
        match = (_NAMES if holds in _AS_TYPED else _NAMES_AND_ASIDES).search(text, position)
        if not match:
            break
        position = match.end()
        if match["name"]:
            found = match["name"].lower()
            if found in known:
                yield name, _tidy(text[start : match.start()])
                name, start = found, position
            elif not _is_part_of_value(match, holds, is_leading=not text[start : match.start()].strip()):
                raise _unknown(found, known)
        elif match["comment"] and name != "dice" and holds not in _KEEPS_COMMENT:
            yield name, _tidy(text[start : match.start()]) + text[position:]
            yield "#", match["comment"].strip()
            return
    yield name, _tidy(text[start:])


def _is_part_of_value(match: re.Match[str], holds: Holds, *, is_leading: bool) -> bool:
    is_drive_letter = holds is Holds.FILE and is_leading
    is_condition = match["mark"] == "=" and is_notation(match["name"])  # as in `4d6 rr=1`
    return holds in (Holds.COMBATANTS, Holds.ENTRY) or is_drive_letter or is_condition


def _tidy(value: str) -> str:
    return value.strip().removesuffix(",").rstrip()


def _unknown(name: str, known: Mapping[str, Option]) -> DiceError:
    nearest = get_close_matches(name, known, n=1, cutoff=0.6)
    advice = f"Did you mean `{nearest[0]}`?" if nearest else f"The options are `{'`, `'.join(known)}`."
    return DiceError(f"There is no option {quote(name)}. {advice}")


def _refuse_spaced_bar(command: Command, pairs: list[tuple[str, str]]) -> None:
    """`2d6 bonus:7 | 1d12` could be a second weapon or a second bonus, so offer the clear spelling."""
    if not any(
        name not in ("dice", "#")
        and command.options[name].holds in (Holds.WORD, Holds.DICE, Holds.CREATURE)
        and _SPACED_BAR.search(value)
        for name, value in pairs
    ):
        return
    merged: dict[str, list[str]] = {"dice": []}
    for name, value in pairs:
        for index, part in enumerate(split_alternatives(value) if name != "#" else ()):
            is_weapon = index > 0 and re.search(r"d[0-9%f{]", part, re.IGNORECASE)
            merged.setdefault("dice" if is_weapon else name, []).append(part)
    options = {name: (" | " if name == "dice" else "|").join(parts) for name, parts in merged.items()}
    raise DiceError(
        "A `|` with spaces belongs between the dice, before any option. An option's values take no spaces.",
        spellings=[Request(command.name, options).line] if options["dice"] else [],
    )
