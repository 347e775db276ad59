"""Buttons: what goes in their ids, and what is kept for them.

An id is `verb:line` when the line is short, so that a roll's buttons need no database. Otherwise
it is `verb#key`, the random key of a keepsake. A secret answer is always a keepsake.
"""

import json
import re
import time
from enum import StrEnum
from typing import NamedTuple

from bot.framework.prepare import StorageError
from bot.framework.request import Request
from bot.frontends.discord.markdown import length, shorten
from bot.frontends.discord.message import Message
from bot.frontends.discord.responder import Button, Post
from bot.frontends.discord.session import DiscordSession
from bot.storage.button_states import ButtonState
from dice_core.errors import DiceError, printable

_LONGEST_ID, _LONGEST_LABEL = 100, 80
_DAY = 86_400


class Verb(StrEnum):
    RUN = "run"  # a line, in public
    ASK = "ask"  # a line, for the presser alone
    HIDE = "hide"  # a line, as a secret that can be revealed
    TABLE = "table"
    OPEN = "open"
    REVEAL = "reveal"


_ID = re.compile(rf"({'|'.join(Verb)})([:#])(.*)", re.DOTALL)


class Pressed(NamedTuple):
    verb: Verb
    text: str
    keepsake: ButtonState | None
    key: str = ""


class Buttons:
    def __init__(self, days: float) -> None:
        self._lifetime = days * _DAY

    async def under(
        self, message: Message, request: Request | None, session: DiscordSession, ordinary: Verb
    ) -> list[Button]:
        """The buttons that a message offers. Those that cannot be kept just now are left off."""
        offers = [
            (label, Verb.ASK if private else ordinary, line) for label, line, private in message.actions
        ]
        if message.has_table and request:
            offers.append(("Full table (CSV)", Verb.TABLE, request.line))
        labels = {}  # by id, since two equal ids would be refused
        for label, verb, line in offers:
            custom_id, table = f"{verb}:{line}", message.table if verb is Verb.TABLE else None
            if table or length(custom_id) > _LONGEST_ID:
                try:
                    custom_id = f"{verb}#{await self._keep(session, '' if table else line, table)}"
                except StorageError:
                    break
            labels[custom_id] = shorten(printable(label), _LONGEST_LABEL)
        return [Button(label, custom_id) for custom_id, label in labels.items()]

    async def keep_secret(self, message: Message, session: DiscordSession, guest_id: int | None) -> str:
        text = json.dumps(
            {"description": message.description, "footer": message.footer, "alt_text": message.alt_text}
        )
        return await self._keep(session, text, message.chart, guest_id)

    async def _keep(
        self, session: DiscordSession, text: str, attachment: bytes | None, guest_id: int | None = None
    ) -> str:
        now, (owner_id, server_id, _) = time.time(), session.caller
        text = text.replace("\0", " ")  # PostgreSQL cannot store it
        keepsake = ButtonState(owner_id, guest_id, server_id, text, attachment, now, now + self._lifetime)
        return await session.store.button_states.keep(keepsake)


def secret_button(verb: Verb, key: str) -> Button:
    return Button("Reveal" if verb is Verb.REVEAL else "Show me", f"{verb}#{key}")


async def read_press(custom_id: str, session: DiscordSession) -> Pressed:
    if match := _ID.fullmatch(custom_id):
        verb, mark, rest = Verb(match[1]), match[2], match[3]
        if mark == ":":
            return Pressed(verb, rest, None)
        if keepsake := await session.store.button_states.fetch(rest):
            return Pressed(verb, keepsake.text, keepsake, rest)
    raise DiceError("That button has expired, or what it needed was deleted. Please type the command again.")


def secret_post(pressed: Pressed, user_id: int) -> Post:
    """The very answer that was kept, never a new one."""
    keepsake = pressed.keepsake
    if keepsake is None or user_id not in (keepsake.owner_id, keepsake.guest_id):
        raise DiceError("That roll is a secret. Only the roller and the person that it was for can see it.")
    message = Message(**json.loads(keepsake.text), chart=keepsake.attachment)
    whose = "their" if user_id == keepsake.owner_id else f"<@{keepsake.owner_id}>'s"
    if pressed.verb is Verb.OPEN:
        return Post(
            message, True, [secret_button(Verb.REVEAL, pressed.key)], f"<@{keepsake.owner_id}> rolled"
        )
    return Post(
        message, False, content=f"<@{user_id}> revealed {whose} secret from <t:{keepsake.created_at:.0f}:R>"
    )
