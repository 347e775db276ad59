"""What a command answers, in a form that any front end can show.

No text here holds markup. A plain string is shown as it stands, and emphasis is a `Span`.
Whatever a user typed goes in a `code` span, a table cell or the title, where it stays inert.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias

from bot.presentation.chart import Chart
from dice_core.errors import printable

Json: TypeAlias = dict[str, Any]

PHONE_COLUMNS = 34


class Style(Enum):
    BOLD = auto()
    STRUCK = auto()
    CODE = auto()


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    style: Style


@dataclass(frozen=True, slots=True)
class Detail:
    """Part of a line that a front end may cut short when the reply is too long."""

    parts: Sequence[str | Span]


Part: TypeAlias = str | Span | Detail
Line: TypeAlias = str | Sequence[Part]


@dataclass(frozen=True, slots=True)
class Table:
    """Shown in fixed-width type. If it is wider than `PHONE_COLUMNS`, Discord lists the rows instead."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def lines(self, gap: str = "  ") -> list[str]:
        """The first column to the left, the others to the right. A blank header takes no line."""
        rows = [[printable(cell) for cell in row] for row in (self.header, *self.rows) if any(row)]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        return [gap.join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip() for row in rows]


class Action(NamedTuple):
    """A command line offered as a button. Whoever presses it runs it as themselves."""

    label: str
    line: str
    private: bool = False  # only they see the answer


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(slots=True, kw_only=True)
class Reply:
    title: str = ""  # the question as it was understood, such as "4d12"
    body: Sequence[Line | Table]  # the answer comes first
    notes: Sequence[Line] = ()  # small print: read-backs, assumptions, methods
    chart: Chart | None = None
    actions: Sequence[Action] = ()
    download: File | None = None
    # These two can be huge and are seldom wanted, so they are built on demand.
    data: Callable[[], Json] = dict
    full_table: Callable[[], Iterable[Sequence[str | float]]] | None = None  # header row first
    # The natural faces that were thrown, by number of sides, for the audit of the bot's own dice.
    thrown: Mapping[int, Sequence[int]] = field(default_factory=dict)


def bold(text: object) -> Span:
    return Span(str(text), Style.BOLD)


def code(text: object) -> Span:
    return Span(str(text), Style.CODE)


def prose(text: str) -> list[str | Span]:
    """A line from our own sentences, or a refusal's, where backticks mark code."""
    return [code(part) if index % 2 else part for index, part in enumerate(text.split("`")) if part]
