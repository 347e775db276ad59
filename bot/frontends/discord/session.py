"""What one interaction brought with it, and who sent it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord

from bot.framework.command import Caller
from bot.framework.reply import Json
from bot.storage import Store

_SUBCOMMAND = discord.AppCommandOptionType.subcommand.value
_USER = discord.AppCommandOptionType.user.value
_ATTACHMENT = discord.AppCommandOptionType.attachment.value


@dataclass(frozen=True, slots=True)
class DiscordSession:
    caller: Caller
    store: Store

    async def own_rolls(self, sides: int, *, only_mine: bool) -> Mapping[int, int]:
        return await self.store.counts.of_die(self.caller, sides, only_mine=only_mine)


def caller_of(interaction: discord.Interaction) -> Caller:
    # Through a user install the bot may be a stranger in the server, and would never hear when to forget it.
    if interaction.guild_id is None or not interaction.is_guild_integration():
        return Caller(interaction.user.id)
    permissions = interaction.permissions
    return Caller(
        interaction.user.id, interaction.guild_id, permissions.manage_guild or permissions.administrator
    )


class Slash(NamedTuple):
    """A slash command as Discord delivered it."""

    name: str
    texts: dict[str, str]
    attachment: Json | None
    focused: str | None  # the option being typed, in an autocomplete

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Slash":
        data: Any = interaction.data
        name, options = data["name"], data.get("options", [])
        if options and options[0]["type"] == _SUBCOMMAND:
            name, options = f"{name} {options[0]['name']}", options[0].get("options", [])
        texts, attachment, focused = {}, None, None
        for option in options:
            if option["type"] == _ATTACHMENT:
                attachment = data.get("resolved", {}).get("attachments", {}).get(option["value"])
            else:
                texts[option["name"]] = (
                    f"<@{option['value']}>" if option["type"] == _USER else option["value"]
                )
            if option.get("focused"):
                focused = option["name"]
        return cls(name, texts, attachment, focused)
