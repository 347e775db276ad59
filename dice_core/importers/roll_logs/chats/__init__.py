"""The exports of virtual tabletops and chats, which hold the faces of many kinds of dice."""

import csv
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from dice_core.errors import DiceError
from dice_core.fair import Expectation
from dice_core.importers.roll_logs.chats import discord, foundry, roll20
from dice_core.importers.roll_logs.chats.throws import LoggedDice
from dice_core.importers.roll_logs.log import Layout, Log, chosen_from, named_tallies
from dice_core.text import some_of


class _Format(NamedTuple):
    name: str
    sign: re.Pattern[str]
    throws: Callable[[str], Iterator[LoggedDice]]


_FORMATS = (
    _Format("Foundry chat log", foundry.JSON_SIGN, foundry.json_throws),
    _Format("Foundry text log", foundry.LOG_SIGN, foundry.log_throws),
    _Format("dice-stats table", foundry.STATS_SIGN, foundry.stats_throws),
    _Format("Discord export", discord.JSON_SIGN, discord.json_throws),
    _Format("Discord export", discord.CSV_SIGN, discord.csv_throws),
    _Format("Discord export", discord.TEXT_SIGN, discord.text_throws),
)
_PASTED = _Format("Discord chat", discord.PASTED_SIGN, discord.text_throws)
_ROLL20 = _Format("Roll20 chat archive", roll20.SIGN, roll20.throws)
_OPENING = 100_000  # the characters in which a sign is looked for
_MARKUP = re.compile(r"\s*<[!?a-z]", re.IGNORECASE)
_JSON = re.compile(r'^[ \[]*+\{\s*+"', re.MULTILINE)
_BINARIES = {
    b"%PDF": "A PDF",
    b"\x89PNG": "A picture",
    b"\xff\xd8\xff": "A picture",
    b"GIF8": "A picture",
    b"\x1f\x8b": "A compressed file",
    b"SQLite format": "An SQLite database",
    b"{\\rtf": "Rich text",
    b"From: <Saved by": "A page saved as a single file (MHTML)",
}


def refuse_other_binaries(name: str, content: bytes) -> None:
    """Name a format that is not text, where its first bytes or its extension tell."""
    if name.lower().endswith(".ldb"):
        raise _unsupported("Foundry's LevelDB", "Use Export Chat Log, or the dice-stats module's CSV.")
    for magic, kind in _BINARIES.items():
        if content.startswith(magic):
            raise _unsupported(kind)


def read_chat(text: str, fair: Expectation, layout: Layout | None, players: str) -> Log | None:
    """The faces of the wanted die by player, or None if the text is no export. `players` picks some."""
    form = _format_of(text)
    if form is None:
        return None
    try:
        return _log(form.name, form.throws(text), fair, layout, players)
    except DiceError:
        raise
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError, csv.Error):
        # Another program's data has no schema to check, so any surprise in its shape ends up here.
        raise DiceError(f"That {form.name} is damaged, or of a version that is not supported.") from None


def _format_of(text: str) -> _Format | None:
    if _MARKUP.match(text):
        if roll20.SIGN.search(text):  # it may come after megabytes of styles and scripts
            return _ROLL20
        if "chatlog__" in text:
            raise _unsupported("DiscordChatExporter's HTML", "Export the channel as JSON.")
        raise _unsupported("HTML or XML other than Roll20's chat archive")
    opening = text[:_OPENING]
    if form := next((form for form in _FORMATS if form.sign.search(opening)), None):
        return form
    if _JSON.search(opening):
        raise _unsupported("JSON that is not purely Foundry's or Discord's messages")
    return _PASTED if _PASTED.sign.search(opening) else None


def _log(
    source: str, throws: Iterable[LoggedDice], fair: Expectation, layout: Layout | None, players: str
) -> Log:
    sides = len(fair)
    is_one_die = fair.is_uniform and (fair.lowest, fair.highest) == (1, sides)
    tallies = defaultdict[str, Counter[int]](Counter)
    spellings: dict[str, str] = {}
    others, unreadable = Counter[int](), 0
    for player, size, faces, times in throws:
        if size != sides or not is_one_die:
            others[int(size)] += times
        elif faces is None or not all(face in fair for face in faces):
            unreadable += 1
        elif times:
            name = " ".join(unicodedata.normalize("NFKC", player).split()) or "unnamed"
            name = spellings.setdefault(name.casefold(), name)
            for face in faces:
                tallies[name][face] += times
    kinds = some_of([f"d{size}" for size, _ in (+others).most_common()])
    omitted = [f"other dice ({kinds})"] if kinds else []
    if unreadable:
        rolls = f"{unreadable:,} d{sides} {'rolls' if unreadable > 1 else 'roll'}"
        omitted.append(f"{rolls} whose thrown faces are not all on record")
    if not is_one_die:
        raise DiceError(f"A {source} is tested by the faces of one numbered die. It has {kinds or 'none'}.")
    chosen = chosen_from({name: name for name in tallies}, players, f"d{sides} player") or [*tallies]
    omitted += ["the other players"] if len(chosen) < len(tallies) else []
    notes = [f"Left out {some_of(omitted)}."] if omitted else []
    if not chosen:
        raise DiceError(" ".join([f"There are no d{sides} faces in that {source}.", *notes]))
    is_split = len(chosen) > 1 and layout is not Layout.MERGED
    how = "by player. To test them together, add `layout:merged`" if is_split else "all as one die"
    opening = f"Read the d{sides} faces in a {source}, {how}."
    return Log(named_tallies([(name, tallies[name]) for name in chosen], layout), [opening, *notes])


def _unsupported(kind: str, advice: str = "") -> DiceError:
    usual = "Send text, CSV, TSV or xlsx, or a chat export from Roll20, Foundry or Discord."
    return DiceError(f"{kind} is an unsupported format. {advice or usual}")
