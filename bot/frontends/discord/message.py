"""From a request to a finished message, on the event loop or in a worker."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.features import find_command, read_line
from bot.framework.reply import Action, File, Reply
from bot.framework.request import Request
from bot.frontends.discord import markdown
from dice_core.errors import LimitError

_LARGEST_TABLE = 8 * 2**20  # Discord takes 10 MiB
_LARGEST_KEPT_TABLE = 2**20
_LONGEST_ALT_TEXT = 1_000


class Message(NamedTuple):
    description: str
    footer: str = ""
    chart: bytes | None = None
    alt_text: str = ""
    download: File | None = None
    actions: Sequence[Action] = ()
    has_table: bool = False
    table: bytes | None = None  # made now only if the line alone could not make it again
    thrown: Mapping[int, Sequence[int]] = {}


def message_for(reply: Reply, request: Request | None = None) -> Message:
    chart, alt_text = None, ""
    if reply.chart:
        from bot.presentation.png import draw  # only workers load Matplotlib

        chart, alt_text = draw(reply.chart), markdown.shorten(reply.chart.description, _LONGEST_ALT_TEXT)
    has_table, table = reply.full_table is not None, None
    if has_table and request and not request.is_whole_in_line:
        table = _csv(reply, _LARGEST_KEPT_TABLE)
        has_table = table is not None
    text, footer = markdown.description(reply), markdown.footer(reply)
    return Message(
        text, footer, chart, alt_text, reply.download, reply.actions, has_table, table, reply.thrown
    )


def answer(request: Request) -> Message:
    return message_for(_reply(request), request)


def full_table(request: Request) -> bytes:
    table = _csv(_reply(request), _LARGEST_TABLE)
    if table is None:
        raise LimitError(
            "That table is too big for Discord. In a terminal, `overkill --json` gives all of it."
        )
    return table


def warm_up(commands: Sequence[str]) -> None:
    """Load these and Matplotlib, so that a worker's first question is as quick as its others."""
    for name in commands:
        find_command(name)
    answer(read_line("/stats 2d6")[1])


def _reply(request: Request) -> Reply:
    handler = find_command(request.command).answer
    assert handler, "a command that acts on storage never comes here"
    return handler(request)


def _csv(reply: Reply, largest: int) -> bytes | None:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in reply.full_table() if reply.full_table else ():
        writer.writerow(map(_inert, row))
        if text.tell() > largest:
            return None
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark


def _inert(cell: str | float) -> str | float:
    """A spreadsheet would run text such as `=1+1` or `-1d4` as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell
