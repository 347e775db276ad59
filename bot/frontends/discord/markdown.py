"""The one place where a reply is escaped, and fitted into Discord's limits.

Users' text is only ever shown in code spans, code blocks and the footer, where Discord reads no
markup, mention or link. When a reply is too long its details are cut first, all to one length.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from bot.framework.reply import PHONE_COLUMNS, Detail, Line, Part, Reply, Span, Style, Table, bold, code
from dice_core.errors import printable

LONGEST_DESCRIPTION = 4_000  # of 4,096
LONGEST_FOOTER = 1_900  # of 2,048; with the description, of 6,000
_LONGEST_DETAIL = 700  # about a phone's screen
_SHORTEST_CODE = 32  # so that a saved name is never cut

_MARKUP = re.compile(r"[\\*_~|`\[<>#]|^(?:-(?= )|\+(?= ))|(?<=^[0-9])\.(?= )|:(?=\w+:)")
_WRAPPERS = {Style.BOLD: "**", Style.STRUCK: "~~"}


def length(text: str) -> int:
    """In UTF-16 units, the larger of the two ways that Discord might count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def shorten(text: str, longest: int) -> str:
    if length(text) <= longest:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (longest - 1)].decode("utf-16-le", "ignore") + "…"


def description(reply: Reply) -> str:
    blocks = [[code(shorten(reply.title, 200))], *reply.body] if reply.title else reply.body

    def written(room: int) -> list[str]:
        return [line for block in blocks for line in _block(block, room)]

    lines = written(_LONGEST_DETAIL)
    if _size(lines) > LONGEST_DESCRIPTION:
        too_much = bisect_left(
            range(_LONGEST_DETAIL), True, key=lambda r: _size(written(r)) > LONGEST_DESCRIPTION
        )
        lines = written(max(0, too_much - 1))
    if _size(lines) > LONGEST_DESCRIPTION:
        kept = bisect_left(
            range(len(lines)), True, key=lambda n: _size(lines[: n + 1]) > LONGEST_DESCRIPTION - 40
        )
        lines[kept:] = [f"… and {len(lines) - kept:,} more lines"]
    return "\n".join(lines)


def footer(reply: Reply) -> str:
    notes = [_line(note, _LONGEST_DETAIL // 2, _bare) for note in reply.notes]
    # With full stops they still read apart where a client runs the lines together.
    return shorten("\n".join([note.removesuffix(".") + "." for note in notes]), LONGEST_FOOTER)


def _size(lines: list[str]) -> int:
    return length("\n".join(lines))


def _block(block: Line | Table, room: int) -> Iterator[str]:
    if not isinstance(block, Table):
        yield _line(block, room, _marked_up)
        return
    lines = block.lines()
    if max(map(len, lines)) > PHONE_COLUMNS:
        lines = block.lines(gap=" ")
    fits_phone = max(map(len, lines)) <= PHONE_COLUMNS or len(block.header) == 1
    if fits_phone and _size(lines) < LONGEST_DESCRIPTION // 2:
        yield "\n".join(["```", *(line.replace("`", "'") for line in lines), "```"])
        return
    # A wrapped table is unreadable, so each row becomes a sentence.
    corner, *names = block.header
    for first, *cells in block.rows:
        parts: list[Part] = [code(f"{corner} {first}".strip())]
        for name, cell in zip(names, cells, strict=True):
            if cell:
                is_words = name.replace(" ", "").isalpha()
                parts += [" · " if parts[1:] else " ", name if is_words else code(name), " ", bold(cell)]
        yield _line(parts, room, _marked_up)


def _line(line: Line, room: int, write: Callable[[str | Span, int], str]) -> str:
    if isinstance(line, str):
        return write(line, room)
    return "".join([_detail(p.parts, room, write) if isinstance(p, Detail) else write(p, room) for p in line])


def _detail(parts: Sequence[str | Span], room: int, write: Callable[[str | Span, int], str]) -> str:
    text = ""
    for part in parts:
        written = write(part, room)
        if len(text) + len(written) > room:
            if isinstance(part, str):  # cut between dice or words, never inside a number
                text += write(part[: max(0, room - len(text))].rpartition(" ")[0], room)
            return text + " …"
        text += written
    return text


def _marked_up(part: str | Span, room: int) -> str:
    if isinstance(part, str):
        return _escaped(part)
    if part.style is Style.CODE:
        text = _bare(part, room).replace("`", "'").strip()
        return f"`{text}`" if text else ""
    return _WRAPPERS[part.style] + _marked_up(part.text, room) + _WRAPPERS[part.style]


@lru_cache(maxsize=256)
def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda mark: "\\" + mark[0], printable(text))


def _bare(part: str | Span, room: int) -> str:
    return printable(part if isinstance(part, str) else shorten(part.text, max(room, _SHORTEST_CODE)))
