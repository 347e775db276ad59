"""Gets one answer to one interaction, inside Discord's three seconds.

A quick answer is the first response. If none is ready in time, a timer defers, and the answer then
fills that deferral. Deferring fixes who can see it, so an answer for other eyes replaces it.
"""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.framework.reply import Json
from bot.frontends.discord.message import Message

_log = logging.getLogger("overkill")

_DEFER_AFTER = 1.0  # seconds; the rest is for the network, and for one retry
_SLOW_UPLOAD = 200_000  # bytes
_ANSWER_COLOUR, _REFUSAL_COLOUR = 0x56B4E9, 0xF5B93C
_ALREADY_ACKNOWLEDGED = 40060
_FILES_REFUSED = (403, 413)
_WORDS_REFUSED = 400
_BUTTONS_IN_A_ROW = 5


class Button(NamedTuple):
    label: str
    custom_id: str


class Post(NamedTuple):
    message: Message
    is_private: bool
    buttons: Sequence[Button] = ()
    content: str | None = None  # above the embed; our own words only
    is_refusal: bool = False


class Responder:
    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.expects_private = True  # until the request is read and says otherwise
        self._deferral: asyncio.Task[bool] | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, self._begin_deferral)

    async def send(self, post: Post) -> None:
        self._timer.cancel()
        message = post.message
        if message.download and len(message.download.content) > _SLOW_UPLOAD and not self._deferral:
            self.expects_private = post.is_private
            self._begin_deferral()
        deferred_privately = await self._deferral if self._deferral else None
        if deferred_privately not in (None, post.is_private):
            with suppress(discord.NotFound):  # a retry, after a try that had in fact gone through
                await _with_retry(self._interaction.delete_original_response)
        try:
            await _with_retry(self._send, post, deferred_privately)
        except discord.HTTPException as error:
            await _with_retry(self._send, _stand_in(post, error), deferred_privately)

    def _begin_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer(self.expects_private))

    async def _defer(self, is_private: bool) -> bool:
        await _with_retry(lambda: self._interaction.response.defer(thinking=True, ephemeral=is_private))
        return is_private

    async def _send(self, post: Post, deferred_privately: bool | None) -> None:
        interaction, files = self._interaction, _files(post.message)
        if deferred_privately is None and not files:
            await _respond_plainly(interaction, post)
            return
        parts: dict[str, Any] = {"content": post.content, "embed": discord.Embed.from_dict(_embed(post))}
        if post.buttons:
            parts["view"] = _Layout(post.buttons)
        if deferred_privately is None:
            await interaction.response.send_message(**parts, files=files, ephemeral=post.is_private)
        elif deferred_privately == post.is_private:
            await interaction.edit_original_response(**parts, attachments=files)
        else:
            await interaction.followup.send(**parts, files=files, ephemeral=post.is_private)


async def _with_retry(request: Callable[..., Awaitable[object]], *arguments: object) -> None:
    """discord.py tries again after a 5xx, but not when a kept-alive connection turns out to be dead."""
    try:
        try:
            await request(*arguments)
        except aiohttp.ClientConnectionError:
            await request(*arguments)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:  # a retry, after a try that had in fact gone through
            raise


def _stand_in(post: Post, error: discord.HTTPException) -> Post:
    """What to send in place of a post that Discord refused, so that nobody is left waiting."""
    message = post.message
    if error.status in _FILES_REFUSED and (message.chart or message.download):
        advice = "A file is missing: it is too big, or the bot lacks Attach Files here."
        footer = f"{message.footer}\n{advice}".strip()
        return post._replace(message=message._replace(chart=None, download=None, footer=footer))
    if error.status == _WORDS_REFUSED:
        _log.warning("Discord refused an answer: %s", error)
        apology = f"Discord would not show my answer (its error {error.code}). AutoMod may have blocked it."
        return Post(Message(apology), post.is_private, is_refusal=True)
    raise error


async def _respond_plainly(interaction: discord.Interaction, post: Post) -> None:
    """`send_message` would also fetch and parse the new message, which costs as much as the whole roll."""
    data: Json = {
        "content": post.content,
        "embeds": [_embed(post)],
        "components": _rows(post.buttons),
        "allowed_mentions": {"parse": []},
        "flags": discord.MessageFlags.ephemeral.flag if post.is_private else 0,
    }
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    payload = {"type": discord.InteractionResponseType.channel_message.value, "data": data}
    await async_context.get().request(route, interaction._session, payload=payload)


class _Layout(discord.ui.View):
    """A press is routed by its id alone, so it works after a restart, and the view has no callbacks.

    discord.py keeps no finished view, and so never meets its bug in which a view that times out
    unregisters the buttons of others.
    """

    def __init__(self, buttons: Sequence[Button]) -> None:
        super().__init__(timeout=None)
        self._buttons = buttons
        self.stop()

    def to_components(self) -> list[Json]:
        return _rows(self._buttons)


def _rows(buttons: Sequence[Button]) -> list[Json]:
    grey = [{"type": 2, "style": 2, "label": label, "custom_id": custom_id} for label, custom_id in buttons]
    return [
        {"type": 1, "components": grey[i : i + _BUTTONS_IN_A_ROW]}
        for i in range(0, len(grey), _BUTTONS_IN_A_ROW)
    ]


def _embed(post: Post) -> Json:
    message = post.message
    embed: Json = {
        "description": message.description,
        "color": _REFUSAL_COLOUR if post.is_refusal else _ANSWER_COLOUR,
    }
    if message.footer:
        embed["footer"] = {"text": message.footer}
    if message.chart:
        embed["image"] = {"url": "attachment://chart.png"}
    return embed


def _files(message: Message) -> list[discord.File]:
    files = []
    if message.chart:
        files.append(discord.File(io.BytesIO(message.chart), "chart.png", description=message.alt_text))
    if message.download:
        files.append(discord.File(io.BytesIO(message.download.content), message.download.name))
    return files
