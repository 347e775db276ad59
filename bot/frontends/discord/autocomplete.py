"""Suggestions while an option is typed.

On a phone, Enter takes the first suggestion. So the first is exactly what was typed, every other
one only adds to it, and a suggestion's name is its value, since either may be what arrives.
"""

import asyncio
import re
from contextlib import suppress

from bot.framework.command import Holds, Option
from bot.framework.prepare import StorageError
from bot.framework.request import Saved
from bot.frontends.discord.markdown import length
from bot.frontends.discord.session import DiscordSession

_MOST, _LONGEST = 25, 100
_PATIENCE = 1.0  # seconds; an autocomplete cannot be deferred
_LAST_WORD = re.compile(r"(?:(?<!\w)[^\W\d]\w*)?\Z")


async def suggestions(option: Option, typed: str, session: DiscordSession) -> list[str]:
    if length(typed) > _LONGEST:
        return []
    saved = Saved() if option.holds is Holds.WORD else await _saved(session)
    names = {
        Holds.DICE: [*saved.macros],
        Holds.MACRO: [*saved.macros],
        Holds.CREATURE: [*saved.creatures],
        Holds.COMBATANTS: [*saved.creatures, *saved.macros],
    }.get(option.holds, [])
    recent = session.store.recent.of(session.caller.user_id) if option.holds is Holds.DICE else []
    last = _LAST_WORD.search(typed)
    word = last[0] if last else ""
    expects_name = bool(word) or typed.rstrip()[-1:] in "+-*/(,;|"
    offers = [typed, *(typed + rest for rest in _endings(typed, recent))]
    offers += [typed + rest for rest in _endings(word, [*names, *option.suggestions]) if expects_name]
    return [offer for offer in dict.fromkeys(offers) if offer.strip() and length(offer) <= _LONGEST][:_MOST]


def _endings(start: str, candidates: list[str]) -> list[str]:
    return [each[len(start) :] for each in candidates if each[: len(start)].casefold() == start.casefold()]


async def _saved(session: DiscordSession) -> Saved:
    lookup = asyncio.ensure_future(session.store.saved.usable_by(session.caller))
    with suppress(StorageError, TimeoutError):
        # Shielded, since cancelling would itself wait for a database that is stuck.
        return await asyncio.wait_for(asyncio.shield(lookup), _PATIENCE)
    return Saved()
