"""Keeps each board up to date in place, with no permission in its channel.

A message can be edited by the token of the interaction that sent it or last pressed it, for 15 minutes.
So a press always updates its own board, however old, and any other change reaches those that were sent
or pressed lately. When there is none, the board is sent anew. Tokens are only ever kept in memory.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from bot.framework.reply import Board, Reply
from bot.frontends.discord.responder import NETWORK_ERRORS, Destination, Message, Responder, Sent

Compose: TypeAlias = Callable[[Reply, Destination, int | None], Awaitable[Message]]


@dataclass
class _Live:
    """Where one board is shown."""

    newest: Board
    copies: dict[int, Sent] = field(default_factory=dict)  # by message id; seldom more than one
    notice: Sent | None = None
    notice_turn: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    users: int = 0  # interactions that hold the lock or wait for it


class Boards:
    def __init__(self) -> None:
        self._live: dict[int, _Live] = {}

    async def show(self, board: Board, responder: Responder, compose: Compose, pressed: int | None) -> None:
        """`pressed` is the id of the message to update, if a board or its notice was pressed."""
        live = self._live.setdefault(board.key, _Live(board))
        live.newest = max(live.newest, board, key=lambda each: (each.version, each is board))
        live.users += 1
        try:
            async with live.lock:  # or an older version could be the last to arrive
                await _show(live, board, responder, compose, pressed)
        finally:
            live.users -= 1

    def tidy(self) -> None:
        """Forget those that can no longer be reached."""
        for key, live in [*self._live.items()]:
            if not live.users and not any(copy.is_reachable for copy in live.copies.values()):
                del self._live[key]


async def _show(live: _Live, own: Board, responder: Responder, compose: Compose, pressed: int | None) -> None:
    board = live.newest
    to_notify = own.notify if own.turn == board.turn else None
    others = {key: copy for key, copy in live.copies.items() if copy.is_reachable and key != pressed}
    live.copies = {}
    if pressed and live.notice and pressed == live.notice.message_id:
        live.notice = await responder.acknowledge() if others else None  # else it becomes the board
    if pressed and not (live.notice and pressed == live.notice.message_id):
        await _send(live, responder, await compose(board.reply, Destination.IN_PLACE, None))
    elif own.is_called_for:
        await _send(live, responder, await compose(board.reply, Destination.PUBLIC, None))
    for key, copy in others.items():
        with suppress(*NETWORK_ERRORS):  # someone has deleted it, or the token has run out
            if own.is_called_for and live.copies:
                await copy.delete()
            else:
                await copy.edit(await compose(board.reply, Destination.IN_PLACE, None))
                live.copies[key] = copy
    if not (live.copies or pressed or own.is_called_for):
        await _send(live, responder, await compose(board.reply, Destination.PUBLIC, to_notify))
        to_notify = None  # the new board has told them
    if live.notice and live.notice_turn != board.turn:
        stale, live.notice = live.notice, None
        with suppress(*NETWORK_ERRORS):
            await stale.delete()
    if to_notify and own.notice:
        await responder.send(await compose(own.notice, Destination.PUBLIC, to_notify))
        live.notice, live.notice_turn = responder.latest, board.turn


async def _send(live: _Live, responder: Responder, message: Message) -> None:
    """One that Discord made private is no board for the others."""
    await responder.send(message)
    if (sent := responder.latest) and not sent.is_private:
        live.copies[sent.message_id] = sent
