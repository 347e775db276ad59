"""From typed text to `Options`.

Discord may deliver `1d6 hp:10 hit:15%` as three options, whole in the first, or with a tail stuck
to a later one. So every value is searched for `name:value` pairs and for phrases,
and the finds are merged.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from bot.framework.command import Command
from bot.framework.options import Option
from bot.framework.phrases import FILLER
from bot.framework.request import Options, Request
from dice_core.errors import DiceError, LimitError, quote
from dice_core.notation import COMMENT, LABEL, is_notation, normalise, split_alternatives
from dice_core.text import nearest

LONGEST_LINE = 100_000  # Discord's own limit is 6,000 for each option

_NAME = r"(?<![^\s,])(?P<name>[A-Za-z_]+)\s*(?P<mark>[:=\N{FULLWIDTH COLON}])"
_NAMES = re.compile(_NAME)
_NAMES_AND_ASIDES = re.compile(f"{_NAME}|{LABEL}|(?P<comment>{COMMENT})")
_ASIDES = re.compile(f"{LABEL}|{COMMENT}")
_DANGLING = re.compile(rf"(?<=[\s,]){FILLER}\s+\Z", re.IGNORECASE)  # as in `2d6 vs ac:11`
_SPACED_BAR = re.compile(r"\s\||\|\s")
_STRAY_COMMENT = "#"  # stands in for a name

Known: TypeAlias = Mapping[str, Option[Any]]
Pairs: TypeAlias = list[tuple[str, str]]


def read_request(command: Command, given: Mapping[str, str]) -> Request:
    """`given` holds the text that arrived in each option; a whole typed line goes in the first."""
    if sum(map(len, given.values())) > LONGEST_LINE:
        raise LimitError(f"That line is longer than {LONGEST_LINE:,} characters. Put long data in a file.")
    if gone := given.keys() - command.options.keys():
        raise DiceError(f"There is no option {quote(min(gone))} any more. Restart Discord to reload them.")
    pairs = [pair for name, text in given.items() for pair in _pairs(name, text, command.options)]
    _refuse_spaced_bar(command, pairs)
    options = _merged(pairs, command.options)
    if command.first_is_required and (first := command.declared[0]) not in options:
        raise DiceError(f"`/{command.name}` needs `{first.name}`. {first.help}.")
    return Request(command.name, options)


def read_options(text: str, known: Known, *, is_strict: bool = False) -> Options:
    """What comes before any name belongs to the first of the `known`. A strict text has no phrases."""
    return _merged(_pairs(next(iter(known)), text, known, is_strict=is_strict), known)


def _pairs(first: str, text: str, known: Known, *, is_strict: bool = False) -> Pairs:
    cut = _cut(first, text, known)
    lead, *rest = cut if is_strict else (pair for each in cut for pair in _without_phrases(*each, known))
    return [lead, *rest] if lead[1] else rest


def _without_phrases(name: str, text: str, known: Known, depth: int = 0) -> Pairs:
    """What is left of this option, and then each option that was said in it."""
    is_one_word = len(text.split()) == 1  # and so the value itself, which may be a saved name
    if name == _STRAY_COMMENT or known[name].is_verbatim or is_one_word or depth > 1:
        return [(name, text)]
    words = _ASIDES.sub(lambda aside: "#" * len(aside[0]), normalise(text))
    rest, position = "", 0
    found: Pairs = []
    while len(found) <= len(known) and (first := _first_phrase(words, position, known)):
        match, option, value = first
        if option == name and not match.start():  # as in `adv:adv`
            rest = text[: match.end()]
        else:
            said = value or text[slice(*match.span(match.lastindex or 0))]
            found += [(option, said)] if value else _without_phrases(option, said, known, depth + 1)
            rest += text[position : match.start()].rstrip(" ,")
        position = match.end()
    return [(name, (rest + text[position:]).strip(" ,.") if found else text), *found]


def _first_phrase(words: str, position: int, known: Known) -> tuple[re.Match[str], str, str | None] | None:
    found = [
        (match, option.name, value)
        for option in known.values()
        for pattern, value in option.phrases
        if (match := pattern.search(words, position))
    ]
    return min(found, key=lambda each: each[0].start(), default=None)


def _cut(name: str, text: str, known: Known) -> Iterator[tuple[str, str]]:
    start = position = 0
    while match := (_NAMES if known[name].is_verbatim else _NAMES_AND_ASIDES).search(text, position):
        option, position = known[name], match.end()
        if match["name"]:
            typed = match["name"].lower()
            found = next((each.name for each in known.values() if typed in each.aliases), typed)
            if found in known:
                yield name, _tidy(_DANGLING.sub("", text[start : match.start()]))
                name, start = found, position
            elif not _is_part_of_value(match, option):
                raise _unknown(found, known)
        elif match["comment"] and not (option.takes_comment or option.keeps_pairs):
            yield name, _tidy(text[start : match.start()]) + text[position:]
            yield _STRAY_COMMENT, match["comment"].strip()
            return
    yield name, _tidy(text[start:])


def _is_part_of_value(match: re.Match[str], option: Option[Any]) -> bool:
    is_drive_letter = option.is_verbatim and len(match["name"]) == 1
    is_condition = match["mark"] == "=" and is_notation(match["name"])  # as in `4d6 rr=1`
    is_inner = option.keeps_pairs or match["name"].lower() in option.inner_names
    return is_inner or is_drive_letter or is_condition


def _tidy(value: str) -> str:
    return value.strip().removesuffix(",").rstrip()


def _unknown(name: str, known: Known) -> DiceError:
    offered = "`, `".join(option.name for option in known.values() if option.is_listed)
    advice = (
        f"Did you mean `{meant}`?" if (meant := nearest(name, known)) else f"The options are `{offered}`."
    )
    return DiceError(f"There is no option {quote(name)}. {advice}")


def _merged(pairs: Pairs, known: Known) -> Options:
    """Refuse repeated and empty options, and move a stray comment to the option that takes one."""
    texts: dict[str, str] = {}
    for name, value in sorted(pairs, key=lambda pair: pair[0] == _STRAY_COMMENT):
        if name == _STRAY_COMMENT:
            if (holder := _comment_holder(known)) not in texts:
                raise DiceError(f"A comment such as {quote(value)} needs dice to go with.")
            texts[holder] += f" {value}"
        elif name in texts:
            raise DiceError(f"`{name}` is given twice: {quote(texts[name])} and {quote(value)}.")
        elif not value:
            raise DiceError(f"`{name}` has no value. {known[name].help}.")
        else:
            texts[name] = value
    return Options(texts)


def _comment_holder(known: Known) -> str:
    return next((option.name for option in known.values() if option.takes_comment), "")


def _refuse_spaced_bar(command: Command, pairs: Pairs) -> None:
    """`2d6 bonus:7 | 1d12` could be a second weapon or a second bonus, so offer the clear spelling."""
    valued = [(command.options[name], value) for name, value in pairs if name != _STRAY_COMMENT]
    if not any(
        _SPACED_BAR.search(value) and not (option.takes_comment or option.is_verbatim or option.keeps_pairs)
        for option, value in valued
    ):
        return
    dice = _comment_holder(command.options)
    merged: dict[str, list[str]] = {dice: []}
    for option, value in valued:
        for index, part in enumerate(split_alternatives(value)):
            is_weapon = index > 0 and re.search(r"d[0-9%f{]", part, re.IGNORECASE)
            merged.setdefault(dice if is_weapon else option.name, []).append(part)
    texts = {name: (" | " if name == dice else "|").join(parts) for name, parts in merged.items()}
    raise DiceError(
        "A `|` with spaces belongs between the dice, before any option. An option's values take no spaces.",
        spellings=[Request(command.name).line(**texts)] if dice and texts[dice] else [],
    )
