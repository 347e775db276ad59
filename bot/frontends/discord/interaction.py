"""One slash command or button press, from its arrival to its answer."""

import asyncio
import logging
import re
import time
from dataclasses import replace
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.features import find_command, read_line
from bot.framework.command import Command, Holds
from bot.framework.failure import failure_reply
from bot.framework.line import read_request
from bot.framework.prepare import StorageError, prepare
from bot.framework.reply import File, Json
from bot.framework.request import Request, check_upload_size
from bot.frontends.discord import message as jobs
from bot.frontends.discord.buttons import Buttons, Pressed, Verb, read_press, secret_button, secret_post
from bot.frontends.discord.message import Message
from bot.frontends.discord.responder import Button, Post, Responder
from bot.frontends.discord.session import DiscordSession, Slash
from bot.runtime.throttle import Pacer
from bot.runtime.workers import BusyError, Workers
from dice_core.errors import DiceError, quote

_log = logging.getLogger("overkill")

_MENTION = re.compile(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>")  # an id fits in 63 bits
_NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_RESTARTING = "I'm restarting. Please try again in a moment."


class Services(NamedTuple):
    """What all exchanges share."""

    workers: Workers
    pacer: Pacer
    buttons: Buttons


class Exchange:
    def __init__(self, interaction: discord.Interaction, session: DiscordSession, services: Services) -> None:
        self._interaction, self._session = interaction, session
        self._workers, self._pacer, self._buttons = services
        self._responder = Responder(interaction)
        self._request: Request | None = None  # as far as it has been understood
        self._name = "button"
        self._verb = Verb.RUN  # how the answer's buttons run their lines

    async def run(self, *, is_closing: bool) -> None:
        started = time.perf_counter()
        try:
            if is_closing:
                raise BusyError(_RESTARTING)
            is_press = self._interaction.type is discord.InteractionType.component
            post, outcome = await (self._press() if is_press else self._slash()), "answered"
        except asyncio.CancelledError:  # the bot is stopping, and can wait no longer
            post, outcome = await self._refusal(BusyError(_RESTARTING)), "busy"
        except BusyError as error:
            post, outcome = await self._refusal(error), "busy"
        except Exception as error:
            post = await self._refusal(error)
            outcome = "refused" if isinstance(error, DiceError) else "failed"
        try:
            await self._responder.send(post)
        except _NETWORK_ERRORS as error:
            # A network error's own text holds the URL, and so the interaction's token.
            cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
            outcome = f"undelivered ({cause})"
        # Never the options or the answer: either may be secret.
        _log.info("%s %s in %.1f ms", self._name, outcome, 1000 * (time.perf_counter() - started))

    async def _slash(self) -> Post:
        slash = Slash.of(self._interaction)
        self._name = f"/{slash.name}"
        command = find_command(slash.name)
        if unknown := slash.texts.keys() - command.options.keys():
            raise DiceError(
                f"There is no option {quote(min(unknown))} any more. Restart Discord to reload the commands."
            )
        request = self._accept(command, read_request(command, slash.texts))
        if slash.attachment:
            request = self._request = replace(request, upload=await self._download(slash.attachment))
        post = await self._answer(command, request, may_use_names=True)
        if post.message.thrown and not request.is_secret:
            self._session.store.recent.add(self._session.caller.user_id, request.options["dice"])
        return post

    async def _press(self) -> Post:
        data: Any = self._interaction.data
        user_id = self._session.caller.user_id
        pressed = await read_press(data["custom_id"], self._session)
        self._name = f"button {pressed.verb}"
        if pressed.verb in (Verb.OPEN, Verb.REVEAL):
            return secret_post(pressed, user_id)
        if pressed.verb is Verb.TABLE:
            return await self._table(pressed)
        self._verb = pressed.verb
        command, request = read_line(pressed.text)
        self._name += f" /{command.name}"
        request = self._accept(
            command, replace(request, is_secret=request.is_secret or pressed.verb is Verb.HIDE)
        )
        self._responder.expects_private |= pressed.verb is Verb.ASK
        # A line under a public message has its macros expanded already, and the presser's own must not apply.
        message = self._interaction.message
        post = await self._answer(command, request, may_use_names=bool(message and message.flags.ephemeral))
        if post.is_private or post.content:
            return post
        return post._replace(content=f"<@{user_id}> {'rolled' if post.message.thrown else 'asked'}")

    def _accept(self, command: Command, request: Request) -> Request:
        for name, value in request.options.items():
            holds = command.options[name].holds
            if holds is Holds.FILE:
                raise DiceError(
                    f"Pick `{name}` from the command's options and attach the file. It cannot be typed."
                )
            if holds is Holds.USER and not _MENTION.fullmatch(value):
                raise DiceError(
                    f"Pick `{name}` from the command's options and choose a person, not {quote(value)}."
                )
        self._responder.expects_private = command.is_private or (
            request.is_secret and "gm" not in request.options
        )
        self._request = replace(request, is_secret=True) if "gm" in request.options else request
        return self._request

    async def _download(self, attachment: Json) -> File:
        check_upload_size(attachment["size"])
        try:
            return File(
                attachment["filename"], await self._interaction.client.http.get_from_cdn(attachment["url"])
            )
        except _NETWORK_ERRORS:
            raise DiceError("Discord would not hand over that file. Please attach it again.") from None

    async def _answer(self, command: Command, request: Request, *, may_use_names: bool) -> Post:
        session = self._session
        if command.act:
            message = jobs.message_for(await command.act(request, session))
        else:
            if may_use_names:
                request = self._request = await prepare(command, request, session)
            if command.is_heavy:
                message = await self._workers.run(session.caller.user_id, jobs.answer, request)
            else:
                message = await self._pacer.run(session.caller.user_id, lambda: jobs.answer(request))
        if request.is_secret and not command.is_private:
            return await self._secret(message, request)
        session.store.counts.add(session.caller, message.thrown)
        return Post(message, self._responder.expects_private, await self._buttons_under(message, request))

    async def _secret(self, message: Message, request: Request) -> Post:
        mention = _MENTION.fullmatch(request.options.get("gm", ""))
        guest_id = int(mention[1]) if mention else None
        try:
            key = await self._buttons.keep_secret(message, self._session, guest_id)
        except StorageError:
            note = (
                "The database cannot be used just now, so only you can see this, and it cannot be revealed."
            )
            return Post(message, is_private=True, content=note)
        if guest_id is None:
            buttons = await self._buttons_under(message, request)
            return Post(message, True, [*buttons, secret_button(Verb.REVEAL, key)])
        notice = Message(f"<@{self._session.caller.user_id}> made a secret roll for <@{guest_id}>.")
        return Post(notice, False, [secret_button(Verb.OPEN, key)])

    async def _table(self, pressed: Pressed) -> Post:
        table = pressed.keepsake and pressed.keepsake.attachment
        if not table:
            table = await self._workers.run(
                self._session.caller.user_id, jobs.full_table, read_line(pressed.text)[1]
            )
        return Post(Message("The full table.", download=File("overkill.csv", table)), is_private=True)

    async def _refusal(self, error: Exception) -> Post:
        request = self._request
        if request and "secret" in request.line.lower():  # however it was misspelt, a retry stays private
            request = replace(request, is_secret=True)
        message = jobs.message_for(failure_reply(error, request))
        if request and request.upload:  # a button cannot bring the file with it
            message = message._replace(actions=())
        return Post(message, True, await self._buttons_under(message, request), is_refusal=True)

    async def _buttons_under(self, message: Message, request: Request | None) -> list[Button]:
        verb = Verb.HIDE if request and request.is_secret else self._verb
        return await self._buttons.under(message, request, self._session, verb)
