"""How a command is declared. Registration, help and completion all come from these."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from bot.framework.reply import Reply
    from bot.framework.request import Request
    from bot.storage import Store


class Holds(Enum):
    """What an option holds, which decides how its text is read."""

    WORD = auto()  # a number, a choice or a name
    DICE = auto()  # macros are expanded before the handler sees it
    FORMULA = auto()  # dice to be saved, so macros stay as typed
    ENTRY = auto()  # a name to save under, and perhaps after it what to save
    MACRO = auto()  # the name of a saved macro
    CREATURE = auto()  # the name of a saved creature
    COMBATANTS = auto()  # keeps its own `name:value` pairs
    DATA = auto()  # pasted numbers, in which `#` and `|` mean nothing special
    FILE = auto()  # an upload; in the terminal, a path
    USER = auto()  # a member, as the mention `<@id>`


class Option(NamedTuple):
    name: str
    help: str  # at most 100 characters
    holds: Holds = Holds.WORD
    suggestions: tuple[str, ...] = ()  # offered by completion


SECRET = Option("secret", "yes: only you see the answer, until you reveal it", suggestions=("yes", "no"))


class Caller(NamedTuple):
    user_id: int
    server_id: int | None = None
    manages_server: bool = False


class Session(Protocol):
    """What a front end lends to a command that needs more than its options."""

    @property
    def caller(self) -> Caller: ...

    @property
    def store(self) -> Store: ...

    async def own_rolls(self, sides: int, *, only_mine: bool) -> Mapping[int, int]:
        """How often each face of this die has come up here."""


@dataclass(frozen=True, kw_only=True)
class Command:
    """A command has one of two handlers: `answer`, which is pure, or `act`, which uses storage."""

    name: str  # "roll", or "macro save"
    summary: str  # at most 100 characters
    declared: tuple[Option, ...] = ()  # the first one needs no name when typed
    first_is_required: bool = True
    examples: tuple[str, ...] = ()  # whole lines with every option named, so that they can be pasted
    details: str = ""  # more for /help; backticks mark code

    answer: Callable[[Request], Reply] | None = None
    gather: Callable[[Request, Session], Awaitable[Request]] | None = None  # fetches what `answer` needs
    is_heavy: bool = False  # `answer` may be slow, so the bot runs it in a worker
    act: Callable[[Request, Session], Coroutine[Any, Any, Reply]] | None = None
    is_private: bool = False  # only the caller ever sees the answer

    @cached_property
    def options(self) -> dict[str, Option]:
        return {option.name: option for option in (*self.declared, SECRET)}
