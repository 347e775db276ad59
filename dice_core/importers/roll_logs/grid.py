"""Where the data starts, and what its columns are called.

A column is numeric when, in the rows that have any number, it holds at least as many numbers as
words. Data starts at the first row that fits those columns. Of the rows above it, one that names
them is the header, and the others are titles.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise, zip_longest
from statistics import mode

from dice_core.errors import DiceError, LimitError, quote
from dice_core.fair import Expectation
from dice_core.importers.roll_logs.cells import (
    is_date,
    is_failed,
    is_missing,
    is_numeric,
    is_occasion,
    is_statistic,
    is_summary,
    is_total,
    whole,
)
from dice_core.importers.roll_logs.log import MOST_DICE, SAMPLE_ROWS, Layout, Omissions, Row, Source
from dice_core.importers.roll_logs.names import INDEX, RESULT, TITLE_WORD, is_familiar

_MOST_COLUMNS = 250  # a longer line can only be a run of rolls
_MOST_TITLE_ROWS = 30
_SHORTEST_INDEX = 5
_NUMBERED_NAME = re.compile(r"\S+(?: #?[0-9]+\b| [A-Z]\b| #(?!\S))?")  # as in `Roll Die 1 Die 2`


@dataclass(frozen=True)
class Grid:
    names: Sequence[str]  # empty if there is no header
    sample: Sequence[Row]  # the first rows of data
    rest: Iterator[Row]
    numeric: Sequence[int]
    omissions: Omissions
    totals: Sequence[Row]  # left out of `rows`, and complete once those have been read
    fair: Expectation

    @property
    def rows(self) -> Iterator[Row]:
        return chain(self.sample, self.rest)

    @property
    def width(self) -> int:
        return max(len(self.names), min(_MOST_COLUMNS, max(len(cells) for _, cells in self.sample)))

    def name(self, column: int) -> str:
        return cell_at(self.names, column)

    def label(self, column: int) -> str:
        """How a message refers to a column."""
        return quote(self.name(column), 24) if self.name(column) else f"column {column + 1}"

    def filled(self, column: int) -> list[str]:
        """The sample's cells in this column, without the gaps."""
        return [cell for _, cells in self.sample if not is_missing(cell := cell_at(cells, column))]

    def values(self, column: int) -> list[int]:
        return [value for value in map(whole, self.filled(column)) if value is not None]

    def is_index(self, column: int) -> bool:
        """Whether it numbers the rows. An index may run backwards, skip a few, or start again."""
        if INDEX.fullmatch(self.name(column)):
            return True
        values = self.values(column)
        steps = [after - before for before, after in pairwise(values)]
        is_named = bool(RESULT.fullmatch(self.name(column)))  # `Roll` often numbers the rolls
        if len(values) < _SHORTEST_INDEX:
            return is_named and values[:1] == [1] and set(steps) == {1}
        if max(steps.count(1), steps.count(-1)) < 0.8 * len(steps):
            return False
        if min(steps) > 0 or max(steps) < 0:
            return True
        return len(values) > 2 * _SHORTEST_INDEX and (is_named or any(v not in self.fair for v in values))


def cell_at(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def find_grid(source: Source, fair: Expectation, layout: Layout | None) -> Grid:
    omissions, totals = Omissions(), list[Row]()
    rest = _without_occasions(source, omissions)
    head = list(islice(rest, SAMPLE_ROWS))
    if layout in (None, Layout.COUNTS):
        head = _upright(head, fair, layout) or head
    numeric = _numeric_columns(head, fewest=2) or _numeric_columns(head)  # a year in a title makes no column
    start = _start_of_data(head, numeric)
    if start is None:
        raise DiceError("There are no rolls in that file. It needs results or counts, as whole numbers.")
    while start and _is_spoilt_data(head[start - 1][1], head[start:], numeric):
        start -= 1
    header, names = _header(head[:start], head[start:], source.is_spaced)
    if len(names) > _MOST_COLUMNS:
        raise LimitError(f"A table can have at most {_MOST_COLUMNS} columns, not {len(names):,}.")
    if header:  # between the header and the data there may be units, but nothing with a number
        between = range(head.index(header) + 1, start)
        start = next((at for at in between if any(map(is_numeric, " ".join(head[at][1]).split()))), start)
    for row in head[:start]:
        if row is not header:
            omissions.add(row[0], "heading")
    opening = _first(head[start][1])
    has_labels = not is_numeric(opening) and not is_date(opening)

    def data(rows: Iterator[Row]) -> Iterator[Row]:
        for line, cells in rows:
            if header and cells == header[1]:
                omissions.add(line, "header again")
            elif (label := cells[0] or _first(cells))[0].isdecimal():
                yield line, cells
            elif is_summary(label):
                omissions.add(line, "total")
                if is_total(label):
                    totals.append((line, cells))
            elif not has_labels and is_statistic(label):
                omissions.add(line, "statistic")
            else:
                yield line, cells

    sample = list(data(iter(head[start:])))
    return Grid(names, sample, data(rest), _numeric_columns(sample), omissions, totals, fair)


def _without_occasions(source: Source, omissions: Omissions) -> Iterator[Row]:
    """A line such as `Session 2` heads more rolls of the same dice."""
    most_cells = 2 if source.is_spaced else 1
    for line, cells in source.rows:
        if len(cells) <= most_cells and not cells[0].isdecimal() and is_occasion(" ".join(cells)):
            omissions.add(line, "heading")
        else:
            yield line, cells


def _first(cells: Sequence[str]) -> str:
    return next(filter(None, cells))


def _numeric_columns(rows: Sequence[Row], fewest: int = 1) -> list[int]:
    numbers: Counter[int] = Counter()
    words: Counter[int] = Counter()
    for _, cells in rows:
        kinds = {
            at: is_numeric(cell) for at, cell in enumerate(cells[:_MOST_COLUMNS]) if not is_missing(cell)
        }
        if any(kinds.values()) and not is_summary(_first(cells)):
            for column, is_number in kinds.items():
                (numbers if is_number else words)[column] += 1
    return [column for column in sorted(numbers) if numbers[column] >= max(fewest, words[column])]


def _start_of_data(head: Sequence[Row], numeric: Sequence[int]) -> int | None:
    width = mode([len(cells) for _, cells in reversed(head)] or [0])

    def is_data(index: int) -> bool:
        return _is_data(head[index][1], numeric, width)

    # Details such as `Rolls,200` pass for data, so look for a header under them.
    for index, (line, cells) in enumerate(head[: min(len(head) - 1, _MOST_TITLE_ROWS)]):
        if is_data(index) and len(cells) >= width and (is_numeric(_first(cells)) or is_date(_first(cells))):
            break
        is_set_apart = index > 0 and (line > head[index - 1][0] + 1 or len(head[index - 1][1]) < len(cells))
        is_header = not is_data(index) and _covers(cells, numeric) and is_data(index + 1)
        if is_header and (is_set_apart or any(map(is_familiar, cells[:_MOST_COLUMNS]))):
            return index + 1
    return next(filter(is_data, range(len(head))), None)


def _is_data(cells: Sequence[str], numeric: Sequence[int], usual_width: int) -> bool:
    own = [cell for column in numeric if not is_missing(cell := cell_at(cells, column))]
    if not own or is_summary(_first(cells)):
        return False
    numbers = sum(map(is_numeric, own))
    if len(own) > 2 and own[1:] == [str(n) for n in range(1, len(own))] and own[0].isalpha():
        return False  # a header whose dice are numbered, as in `Roll,1,2,3`
    if 2 * numbers == len(own) and not is_numeric(own[0]):  # perhaps `Session 3` or `Rolls: 200`
        return len(cells) == usual_width and not own[0].endswith(":") and not is_familiar(own[0])
    return 2 * numbers >= len(own)


def _is_spoilt_data(cells: Sequence[str], data: Sequence[Row], numeric: Sequence[int]) -> bool:
    """A row whose roll is missing or mistyped is no header, if the rest of it is like the data below."""
    if any(is_failed(cell_at(cells, column)) for column in numeric):
        return True
    if len(cells) != len(data[0][1]):
        return False
    others = [other for _, other in data if other != cells]  # a header may come again
    return any(
        (is_date(cell) and is_date(data[0][1][column])) or any(cell == cell_at(o, column) for o in others)
        for column, cell in enumerate(cells[:_MOST_COLUMNS])
        if cell and column not in numeric
    )


def _covers(cells: Sequence[str], numeric: Sequence[int]) -> bool:
    """Whether these could be the names of the numeric columns. An index may go unnamed."""
    named = sum(bool(cell_at(cells, column)) for column in numeric)
    return 2 * named > len(numeric) or (named == 1 and len(cells) > 1 and not cells[0] and len(numeric) == 2)


def _header(above: Sequence[Row], data: Sequence[Row], is_spaced: bool) -> tuple[Row | None, list[str]]:
    """The row that names the most columns: of equals the lowest, unless that one only gives units."""
    numeric, width = _numeric_columns(data), max(len(cells) for _, cells in data)

    def names_in(cells: list[str]) -> list[str]:
        if len(cells) == 2 and is_numeric(cells[1]):  # a detail, such as `Session 1`
            return []
        if not is_spaced:
            return cells
        # Spaces also part the words of a name or a title, so these must match the columns exactly.
        names = cells if len(cells) == width else _NUMBERED_NAME.findall(" ".join(cells))
        is_title = len(numeric) == width > 1 and any(map(TITLE_WORD.fullmatch, names))
        return names if len(names) == width and not is_title else []

    def merit(row: Row) -> tuple[int, int]:
        return len({name for name in names_in(row[1])[:width] if name[:1] not in "(["}), row[0]

    header = max((row for row in above if _covers(names_in(row[1]), numeric)), key=merit, default=None)
    return header, names_in(header[1]) if header else []


def _upright(head: Sequence[Row], fair: Expectation, layout: Layout | None) -> list[Row] | None:
    """A table with the faces along one row and counts under them, turned so that the faces run down."""
    if len(head) > MOST_DICE + _MOST_TITLE_ROWS:
        return None
    tops = (at for at, (_, cells) in enumerate(head[:-1]) if _lists_every_face(cells, fair))
    top = next(tops, None)
    if top is None or any(is_numeric(_first(cells)) for _, cells in head[:top]):
        return None
    (line, faces), *below = head[top:]
    labels = [_first(cells) for _, cells in below]
    numbers = [value for _, cells in below for value in map(whole, cells) if value is not None]
    is_labelled = not any(is_numeric(label) or is_date(label) for label in labels)
    if whole(faces[0]) is None and not is_labelled:
        return None
    if not (is_labelled or layout or len(below) == 1 or 2 * sum(n in fair for n in numbers) < len(numbers)):
        return None
    columns = zip_longest(
        ["face", *faces[1:]] if is_labelled else faces, *(c for _, c in below), fillvalue=""
    )
    return [*head[:top], *((line + 1, list(column)) for column in columns if any(column))]


def _lists_every_face(cells: Sequence[str], fair: Expectation) -> bool:
    if not 0 <= len(cells) - len(fair) <= 3:
        return False
    return [value for value in map(whole, cells) if value is not None] == list(map(int, fair.values))
