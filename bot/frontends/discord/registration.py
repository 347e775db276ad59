"""Tells Discord about the commands, when they differ from what it has."""

import logging
from collections.abc import Sequence
from typing import Any

import discord

from bot.framework.command import Command, Holds, Option
from bot.framework.reply import Json

_log = logging.getLogger("overkill")

_TYPES = {Holds.FILE: discord.AppCommandOptionType.attachment, Holds.USER: discord.AppCommandOptionType.user}
_SERVER_INSTALL, _USER_INSTALL = 0, 1
_EVERYWHERE = [0, 1, 2]  # servers, the bot's DMs, and other DMs and groups
_NAMING = (Holds.MACRO, Holds.CREATURE, Holds.COMBATANTS)
_COMPARED = ("type", "name", "description", "required", "autocomplete")


async def sync_commands(client: discord.Client, commands: Sequence[Command], *, force: bool) -> None:
    """Discord's own copy is the record, so every process and every data folder agrees on it."""
    application = client.application
    assert application, "known once logged in"
    configs = {
        _SERVER_INSTALL: application.guild_integration_config,
        _USER_INSTALL: application.user_integration_config,
    }
    # A command may name only the kinds of install that are turned on in the Developer Portal.
    wanted = _payload(commands, [kind for kind, config in configs.items() if config] or list(configs))
    present = await client.http.get_global_commands(application.id)
    if force or _comparable(sorted(present, key=_name)) != _comparable(sorted(wanted, key=_name)):
        await client.http.bulk_upsert_global_commands(application.id, wanted)
        _log.info("Sent %d commands to Discord", len(wanted))


def completes(option: Option) -> bool:
    return (
        bool(option.suggestions)
        or option.holds in _NAMING
        or (option.name, option.holds) == ("dice", Holds.DICE)
    )


def _payload(commands: Sequence[Command], installs: list[int]) -> list[Json]:
    roots: dict[str, Json] = {}
    places = {"type": 1, "integration_types": installs, "contexts": _EVERYWHERE}
    for command in commands:
        root, _, verb = command.name.partition(" ")
        options = [
            _option(option, is_required=index == 0 and command.first_is_required)
            for index, option in enumerate(command.options.values())
        ]
        entry = {"name": verb or root, "description": command.summary, "options": options}
        if verb:
            group = roots.setdefault(root, {**entry, **places, "name": root, "options": []})
            group["options"].append({**entry, "type": discord.AppCommandOptionType.subcommand.value})
        else:
            roots[root] = {**entry, **places}
    return list(roots.values())


def _option(option: Option, *, is_required: bool) -> Json:
    # Text has no fixed choices: those would stop a line with a tail stuck to the option from being sent.
    return {
        "type": _TYPES.get(option.holds, discord.AppCommandOptionType.string).value,
        "name": option.name,
        "description": option.help,
        "required": is_required,
        **({"autocomplete": True} if completes(option) else {}),
    }


def _name(entry: Any) -> str:
    return str(entry["name"])


def _comparable(entries: Sequence[Any]) -> list[object]:
    """What we set, without the ids that Discord adds or the defaults that it leaves out."""
    return [
        (
            [entry.get(key) or None for key in _COMPARED],
            [sorted(entry.get(key) or ()) for key in ("integration_types", "contexts")],
            _comparable(entry.get("options") or ()),
        )
        for entry in entries
    ]
