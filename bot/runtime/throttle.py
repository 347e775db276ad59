"""Keeps one user's huge rolls, which run on the event loop, from delaying everyone else's."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_NOTICEABLE = 0.02  # seconds of processor time; an everyday roll takes a thousandth of it
_REST = 4  # times as long as the roll took, so that no one user gets over a fifth of the loop


class Pacer:
    def __init__(self) -> None:
        self._resting: dict[int, asyncio.Task[None]] = {}

    async def run(self, user_id: int, job: Callable[[], T]) -> T:
        while rest := self._resting.get(user_id):
            await asyncio.shield(rest)
        started = time.thread_time()
        try:
            return job()
        finally:
            if (spent := time.thread_time() - started) > _NOTICEABLE:
                self._resting[user_id] = asyncio.create_task(self._rest(user_id, _REST * spent))

    async def _rest(self, user_id: int, seconds: float) -> None:
        await asyncio.sleep(seconds)
        del self._resting[user_id]
