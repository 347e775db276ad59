"""Runs command lines for the person at this machine."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Coroutine, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from bot.framework.command import Caller, Command, Holds
from bot.framework.prepare import prepare, uses_names
from bot.framework.reply import File, Reply
from bot.framework.request import Request, check_upload_size
from dice_core.errors import DiceError, quote

if TYPE_CHECKING:
    from asyncio import Runner

    from bot.storage import Store

T = TypeVar("T")


class TerminalSession(ExitStack):
    """asyncio and the database are loaded on first use, which a plain roll never is."""

    caller = Caller(user_id=0, server_id=0, manages_server=True)  # no Discord id is 0

    def __init__(self, rng: Random | None) -> None:
        super().__init__()
        self._rng = rng
        self._faces: defaultdict[int, Counter[int]] = defaultdict(Counter)

    @cached_property
    def store(self) -> Store:
        from bot.settings import load_settings
        from bot.storage import Store

        store = Store(load_settings().database)
        runner = self._runner  # entered first, so that it is closed last
        self.callback(lambda: runner.run(store.aclose()))
        return store

    async def own_rolls(self, sides: int, *, only_mine: bool) -> Mapping[int, int]:
        return self._faces[sides]

    def prepare(self, command: Command, request: Request) -> Request:
        request = replace(request, rng=self._rng)
        for name, value in request.options.items():
            if command.options[name].holds is Holds.FILE:
                request = replace(request.with_options(**{name: None}), upload=_read(value))
            elif command.options[name].holds is Holds.USER:
                raise DiceError(f"`{name}` names a Discord member, so it works only in Discord.")
        if command.gather or uses_names(command, request):
            return self._run(prepare(command, request, self))
        return request

    def answer(self, command: Command, request: Request) -> Reply:
        if command.act:
            return self._run(command.act(request, self))
        assert command.answer
        reply = command.answer(request)
        for sides, faces in () if request.is_secret else reply.thrown.items():
            self._faces[sides].update(faces)
        return reply

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        return self._runner.run(work)

    @cached_property
    def _runner(self) -> Runner:
        from asyncio import Runner

        return self.enter_context(Runner())


def _read(typed: str) -> File:
    try:
        path = Path(typed.strip("'\"")).expanduser()
        check_upload_size(path.stat().st_size)
        if not path.is_file():
            raise DiceError(f"{quote(typed)} is not a file.")
        return File(path.name, path.read_bytes())
    except (OSError, RuntimeError) as error:
        raise DiceError(f"Cannot read {quote(typed)}: {getattr(error, 'strerror', None) or error}.") from None
