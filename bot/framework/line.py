"""From typed text to `Options`.

Discord may deliver `1d6 hp:10 hit:15%` as three options, whole in the first, or with a tail stuck
to a later one. So every value is searched for `name:value` pairs and for phrases, and the finds are merged.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, TypeAlias

from bot.framework.command import Command
from bot.framework.options import Option
from bot.framework.phrases import FILLER, take_phrases
from bot.framework.request import Options, Request
from dice_core.errors import DiceError, LimitError, quote
from dice_core.notation import COMMENT, LABEL, is_notation, split_alternatives
from dice_core.text import nearest

_LONGEST_LINE, _LONGEST_WITH_DATA = 20_000, 100_000  # Discord's own limit is 6,000 for each option

_NAME = r"(?<![^\s,])(?P<name>(?:[Tt]o[ -](?=[Hh]it))?[A-Za-z_]+)\s*(?P<mark>[:=\N{FULLWIDTH COLON}])"
_NAMES = re.compile(_NAME)
_NAMES_AND_ASIDES = re.compile(f"{_NAME}|{LABEL}|(?P<comment>{COMMENT})")
_DANGLING = re.compile(rf"(?<=[\s,]){FILLER}\s+\Z", re.IGNORECASE)  # as in `2d6 vs ac:11`
_SPACED_BAR = re.compile(r"\s\||\|\s")
_DICE_SOON = re.compile(r"\s*(?:[0-9]+\s*\()?[0-9]*d[0-9%f]", re.IGNORECASE)
_STRAY_COMMENT = "#"  # stands in for a name

Known: TypeAlias = Mapping[str, Option[Any]]
Pairs: TypeAlias = list[tuple[str, str]]


def read_request(command: Command, given: Mapping[str, str]) -> Request:
    """`given` holds the text that arrived in each option; a whole typed line goes in the first."""
    takes_data = any(option.is_verbatim for option in command.options.values())
    if sum(map(len, given.values())) > (longest := _LONGEST_WITH_DATA if takes_data else _LONGEST_LINE):
        advice = " Put long data in a file." if takes_data else ""
        raise LimitError(f"That line is longer than {longest:,} characters.{advice}")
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
    first = next(iter(known))
    pairs = _pairs(first, text, known, is_strict=is_strict)
    own = [value for name, value in pairs if name == first]
    if len(own) == 2 and not re.search("[0-9]", own[0]):  # a name, as in `ogre damage:2d6`
        pairs = [(first, " ".join(own)), *(pair for pair in pairs if pair[0] != first)]
    return _merged(pairs, known)


def _pairs(first: str, text: str, known: Known, *, is_strict: bool = False) -> Pairs:
    (_, lead), *named = _cut(first, text, known)
    if is_strict:
        return [(first, lead), *named] if lead else named
    is_named = first != next(iter(known))
    (_, lead), *said = _with_phrases(first, lead, known, is_named=is_named)
    said += [pair for name, value in named for pair in _with_phrases(name, value, known, is_named=True)]
    return [(first, lead), *said] if lead else said


def _with_phrases(name: str, text: str, known: Known, *, is_named: bool, is_said: bool = False) -> Pairs:
    """This option, and then each that was said in its text, or in the text of one so said."""
    is_one_word = len(text.split()) == 1  # and so the value itself, which may be a saved name
    if name == _STRAY_COMMENT or known[name].is_verbatim or is_one_word:
        return [(name, text)]
    phrases = {option.name: option.phrases for option in known.values()}
    if is_said and (again := take_phrases("", text, {name: phrases[name]}, is_named=True)[1]):
        raise DiceError(f"`{name}` is given twice: {quote(text)} and {quote(again[0][1])}.")
    rest, said = take_phrases(name, text, phrases, is_named=is_named)
    if is_said:
        return [(name, rest), *said]
    inner = (_with_phrases(option, value, known, is_named=True, is_said=True) for option, value in said)
    return [(name, rest), *chain.from_iterable(inner)]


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
    before, after = match.string[: match.start()], match.string[match.end() :]
    if option.takes_label and not re.search("[0-9]", before) and _DICE_SOON.match(after):
        return True  # as in `Stealth: d20+5`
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
            holder = _comment_holder(known)
            holder = holder if holder in texts else next((n for n in texts if known[n].keeps_pairs), "")
            if not holder:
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
