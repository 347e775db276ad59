"""A file that holds one die after another, each under its own title."""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter

from dice_core.importers.roll_logs.cells import is_missing, is_numeric, is_summary
from dice_core.importers.roll_logs.log import Row, Source

_NUMBERED_DIE = re.compile(r"(?:dic?e|set) #?[0-9]+:?", re.IGNORECASE)
_WORDS = re.compile(r"(?=.*[^\W\d])(?!.*(?<![\w#])[0-9]).+")  # a digit may end a word, as in `d20`


def titled_blocks(source: Source) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each title, with its rows from the title on. Most files are one block, with or without a title."""
    first = next(source.rows, None)
    rows = chain([first] if first else [], source.rows)
    if not first or not (title := _title(first[1], source.is_spaced)):
        return iter([("", rows)])
    blocks = groupby(_under_titles(rows, title, source.is_spaced), itemgetter(0))
    return ((title.removesuffix(":"), map(itemgetter(1), block)) for title, block in blocks)


def is_all_numbers(cells: list[str]) -> bool:
    return all(map(is_numeric, filter(None, cells)))


def _under_titles(rows: Iterator[Row], title: str, is_spaced: bool) -> Iterator[tuple[str, Row]]:
    last_line, has_numbers = 0, False
    for line, cells in rows:
        new = "" if cells[0].isdecimal() else _title(cells, is_spaced)
        # A word straight after a roll is more likely a mistyped roll, unless it echoes the last title.
        if (
            new
            and has_numbers
            and (line > last_line + 1 or new[-1] == ":" or {*new.split()} & {*title.split()})
        ):
            title, has_numbers = new, False
        last_line, has_numbers = line, has_numbers or is_all_numbers(cells)
        # The number in `Die 2` is no roll.
        yield title, (line, [title] if new == title and _NUMBERED_DIE.fullmatch(new) else cells)


def _title(cells: list[str], is_spaced: bool) -> str:
    text = " ".join(cells).strip() if is_spaced or not any(cells[1:]) else ""
    is_title = _NUMBERED_DIE.fullmatch(text) or _WORDS.fullmatch(text)
    return text if is_title and not is_missing(text) and not is_summary(text) else ""
