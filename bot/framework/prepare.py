"""The step between a `Request` and its handler: saved names are looked up and expanded."""

from __future__ import annotations

from dataclasses import replace

from bot.framework.command import Command, Holds, Session
from bot.framework.request import Request
from dice_core.errors import DiceError
from dice_core.notation import expand_macros, possible_names, starts_with_name

_NAMING_CREATURES = (Holds.CREATURE, Holds.COMBATANTS)


class StorageError(DiceError):
    """The database could not be read or written. Nothing was changed."""


async def prepare(command: Command, request: Request, session: Session) -> Request:
    """Make a request ready for `answer`. Plain dice never touch the database."""
    if uses_names(command, request):
        request = await _with_saved(command, request, session)
    return await command.gather(request, session) if command.gather else request


def uses_names(command: Command, request: Request) -> bool:
    return any(
        command.options[name].holds in (Holds.DICE, *_NAMING_CREATURES) and possible_names(value)
        for name, value in request.options.items()
    )


async def _with_saved(command: Command, request: Request, session: Session) -> Request:
    dice = {
        name: value for name, value in request.options.items() if command.options[name].holds is Holds.DICE
    }
    try:
        saved = await session.store.saved.usable_by(session.caller)
    except StorageError:
        # Words after the dice can only be a comment, and a combatant with its own dice needs nothing saved.
        needs_creature = any(command.options[name].holds is Holds.CREATURE for name in request.options)
        if needs_creature or any(map(starts_with_name, dice.values())):
            raise
        return request
    expanded = {name: expand_macros(value, saved.macros) for name, value in dice.items()}
    request = request.with_options(**expanded)
    names_others = any(command.options[name].holds in _NAMING_CREATURES for name in request.options)
    return replace(request, saved=saved) if names_others else request
