"""What each column holds: the rolls of a die, its counts, the faces that they count, or none of these.

Names are trusted first and shapes second. A numeric column that is nothing else is a die.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dice_core.errors import DiceError, quote
from dice_core.importers.roll_logs import names
from dice_core.importers.roll_logs.cells import is_date, is_numeric, is_summary, whole
from dice_core.importers.roll_logs.faces import count_columns, face_column
from dice_core.importers.roll_logs.grid import Grid, cell_at
from dice_core.importers.roll_logs.log import Layout
from dice_core.text import some_of

_FEWEST_SUMS = 5
_SHORTEST_SORTED_RUN = 30
_EARLIEST_TIMESTAMP = 19_000_000  # 20210131, or seconds since 1970


@dataclass(frozen=True)
class Plan:
    dice: Sequence[int]
    left_out: dict[int, str]  # with the reason
    holds_counts: bool
    face: int | None  # of counts; without it, they are in the order of the faces
    group: int | None  # says which die each row is about
    is_chosen: bool  # the user named the columns
    is_loose: bool  # every cell that is not left out belongs to one die, however many a line has


def plan_columns(grid: Grid, layout: Layout | None, chosen: str) -> Plan:
    group = _group_column(grid)
    columns = [column for column in range(grid.width) if column != group]
    left_out = {column: reason for column in columns if (reason := _why_not_dice(grid, column))}
    left_out |= dict.fromkeys(_named_for_other_dice(grid), "other dice")
    numeric = [column for column in grid.numeric if column != group and column not in left_out]
    face = face_column(grid, numeric, layout) if layout in (None, Layout.COUNTS) else None
    if chosen:
        dice = [column for column in _chosen(grid, chosen) if column != face]
        left_out = {c: "not chosen" for c in columns if c not in (*dice, face) and grid.filled(c)}
    else:
        left_out |= _derived(grid, [column for column in numeric if column != face], face is not None)
        # A column that is empty so far stays in: it may be a die that joined later.
        dice = [column for column in columns if column != face and column not in left_out]
        _refuse_no_dice(grid, dice, left_out)
    is_count_list = not layout and all(names.COUNT.fullmatch(grid.name(c)) for c in dice if grid.filled(c))
    holds_counts = face is not None or layout is Layout.COUNTS or is_count_list
    if grid.names and not (holds_counts or chosen):
        _refuse_sorted_column(grid, dice)
    is_loose = not chosen and (not grid.names or layout is Layout.MERGED)
    return Plan(dice, left_out, holds_counts, face, group, bool(chosen), is_loose)


def _why_not_dice(grid: Grid, column: int) -> str:
    cells = grid.filled(column)
    # With no header, a stray word among the rolls is a mistake, and only a column of them is labels.
    is_labels = not any(map(is_numeric, cells)) and (len(cells) > 1 or column == 0)
    if cells and column not in grid.numeric and (grid.names or is_labels):
        is_decimal = all(re.fullmatch(r"[-+0-9.,% ]+", cell) for cell in cells)
        return "dates" if is_date(cells[0]) else "not whole numbers" if is_decimal else "text"
    if names.CONTEXT.fullmatch(grid.name(column)):
        return "not a die"
    values = grid.values(column)
    is_stamped = _never_falls(values) and values[0] > _EARLIEST_TIMESTAMP
    return "dates" if is_stamped and len(grid.numeric) > 1 else ""


def _never_falls(values: list[int]) -> bool:
    return len(values) >= _SHORTEST_SORTED_RUN and values == sorted(values)


def _named_for_other_dice(grid: Grid) -> list[int]:
    """In a table of `d4,d6,d20`, the columns that were not asked about. `D1,D2,D3` only numbers its dice."""
    mentions = {column: names.NOTATION.search(name) for column, name in enumerate(grid.names)}
    dice = {column: names.standard_notation(found[0]) for column, found in mentions.items() if found}
    wanted = names.standard_notation(grid.fair.dice)
    if wanted not in dice.values() or "d1" in dice.values():
        return []
    return [column for column, named in dice.items() if named != wanted]


def _group_column(grid: Grid) -> int | None:
    """In a log of `Die,Roll`, the column that says which die was thrown."""
    has_results = any(names.RESULT.fullmatch(name) or names.FACE.fullmatch(name) for name in grid.names)
    for column in range(grid.width):
        cells = grid.filled(column)
        if cells and all(map(names.NOTATION.fullmatch, cells)):
            return column
        if cells and names.WHICH_DIE.fullmatch(grid.name(column)):
            others = [c for c in grid.numeric if c != column and not grid.is_index(c)]
            if column not in grid.numeric or (has_results and others and len(set(cells)) < len(cells)):
                return column
    return None


def _derived(grid: Grid, columns: Sequence[int], are_counts: bool) -> dict[int, str]:
    """The columns that number the rows, or are worked out from the others."""
    if are_counts and (counted := count_columns(grid, columns)) and len(counted) < len(columns):
        others = [column for column in columns if column not in counted]
        return dict.fromkeys(others, "not counts") | _derived(grid, counted, are_counts)
    indexes = [
        column
        for column in (columns if grid.names else columns[:1])
        if (names.INDEX.fullmatch(grid.name(column)) if are_counts else grid.is_index(column))
    ]
    reasons = dict.fromkeys(indexes if len(indexes) < len(columns) else indexes[:-1], "index")
    rest = [column for column in columns if column not in reasons]
    for total in rest if grid.names and len(rest) > 1 else ():
        parts = [column for column in rest if column != total]
        if is_summary(grid.name(total)) or _adds_up(grid, parts, total):
            fits = {column: all(value in grid.fair for value in grid.values(column)) for column in rest}
            if not are_counts and fits[total] and not all(fits.values()):
                return reasons | dict.fromkeys(parts, "part of the total")
            return reasons | {total: "total"}
    return reasons


def _adds_up(grid: Grid, parts: Sequence[int], total: int) -> bool:
    def amount(cells: Sequence[str], column: int) -> int:
        return whole(cell_at(cells, column)) or 0

    return (len(parts) > 1 and len(grid.sample) >= _FEWEST_SUMS) and all(
        amount(cells, total) == sum(amount(cells, part) for part in parts) for _, cells in grid.sample
    )


def _refuse_no_dice(grid: Grid, dice: Sequence[int], left_out: dict[int, str]) -> None:
    if not any(map(grid.filled, dice)):
        others = some_of([f"{grid.label(column)} ({reason})" for column, reason in left_out.items()])
        raise DiceError(f"No column looks like rolls: there is only {others}. Pick one with `columns:`.")


def _refuse_sorted_column(grid: Grid, dice: Sequence[int]) -> None:
    """Beside rolls in no order, a column that never falls is more likely a session number than a die."""
    columns = {column: grid.values(column) for column in dice}
    rising = [column for column, values in columns.items() if _never_falls(values)]
    others = [str(column + 1) for column, values in columns.items() if values != sorted(values)]
    if rising and others:
        raise DiceError(
            f"The numbers in {grid.label(rising[0])} never go down, so they may not be rolls. "
            f"Name the columns to test, as in {quote('columns:' + ','.join(others))}."
        )


def _chosen(grid: Grid, typed: str) -> list[int]:
    """Columns by name, or by number from 1."""
    known = {str(column + 1): column for column in range(grid.width)}
    known |= {name.casefold(): column for column, name in enumerate(grid.names) if name}
    wanted = [typed] if typed.casefold() in known else [part.strip(" \"'") for part in typed.split(",")]
    for name in wanted:
        if name.casefold() not in known:
            labels = some_of([grid.label(column) for column in range(grid.width)])
            raise DiceError(f"There is no column {quote(name)}. The file has {labels}.")
    return list(dict.fromkeys(known[name.casefold()] for name in wanted))
