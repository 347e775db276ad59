"""What the steps of reading hand to each other."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias

MOST_DICE = 100
MOST_LINES = 2_000_000
MOST_CELLS = 4_000_000
SAMPLE_ROWS = 1_000  # the layout is settled on these

Row: TypeAlias = tuple[int, list[str]]  # a line number and its trimmed cells, not all empty


class Layout(StrEnum):
    ROLLS = "rolls"
    COUNTS = "counts"
    DIGITS = "digits"  # rolls, one for each digit
    MERGED = "merged"  # rolls, with every column from the same die


class Source(NamedTuple):
    rows: Iterator[Row]
    notes: Sequence[str]  # on what is not among the rows
    is_spaced: bool = False  # only spaces separate its cells


class Log(NamedTuple):
    tallies: Mapping[str, Mapping[int, int]]  # by the name of the die
    notes: Sequence[str] = ()  # how it was read; backticks mark the user's own text


class Omissions:
    """The lines of a file that were passed over, by reason."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}

    def add(self, line: int, reason: str) -> None:
        self._counts[reason] += 1
        self._first_lines.setdefault(reason, line)

    def phrases(self) -> list[str]:
        return [
            f"line {line:,} ({reason})" if count == 1 else f"{count:,} lines from line {line:,} ({reason})"
            for reason, line in self._first_lines.items()
            for count in [self._counts[reason]]
        ]


def trimmed(rows: Iterable[Row]) -> Iterator[Row]:
    for line, untrimmed in rows:
        cells = list(map(str.strip, untrimmed))
        if any(cells):
            yield line, cells
