"""Whether a table holds counts or rolls.

It holds counts when its names say so, or when one column lists faces, each once, beside numbers
that cannot be rolls. If they could be, the list may as well be an index, and the user is asked.
"""

import math
from collections.abc import Sequence

from dice_core.errors import DiceError
from dice_core.importers.roll_logs import names
from dice_core.importers.roll_logs.grid import Grid
from dice_core.importers.roll_logs.log import Layout

_COINCIDENCE = 0.02  # rolls seldom fall into a pattern that is rarer than this
_LONGEST_RUN_OF_COUNTS = 30
_MOST_SYMBOLS = 5  # any more one-letter names, and `N` is only the die after `M`


def count_columns(grid: Grid, numeric: Sequence[int]) -> list[int]:
    """Those that are named as counts, unless a `Count` or an `n` only numbers the rolls."""
    if sum(len(name) == 1 for name in grid.names) > _MOST_SYMBOLS:
        return []
    is_long = len(grid.sample) > min(len(grid.fair), _LONGEST_RUN_OF_COUNTS)
    return [c for c in numeric if names.COUNT.fullmatch(grid.name(c)) and not (is_long and grid.is_index(c))]


def face_column(grid: Grid, numeric: Sequence[int], layout: Layout | None) -> int | None:
    """The column that lists the faces, if this is a table of counts. `layout` may insist that it is."""
    counted = count_columns(grid, numeric)
    columns = [column for column in numeric if not names.INDEX.fullmatch(grid.name(column))]
    if len(numeric) == 2 and (counted or layout):  # what is called an index must be the faces
        columns = list(numeric)
    candidates = [column for column in columns if column not in counted]
    if len(columns) < 2 or not candidates:
        return None

    def merit(column: int) -> tuple[bool, bool, bool]:
        name, values = grid.name(column), grid.values(column)
        is_list = len(set(values)) == len(values) and all(value in grid.fair for value in values)
        return bool(names.FACE.fullmatch(name)), is_list, bool(names.RESULT.fullmatch(name))

    face = max(candidates if grid.names or len(candidates) == 2 else candidates[:1], key=merit)
    is_named, is_list, _ = merit(face)
    if counted or (layout and (is_named or is_list or len(columns) == 2)):
        return face
    others = [column for column in columns if column != face]
    amounts = [value for column in others for value in grid.values(column)]
    impossible = sum(value not in grid.fair for value in amounts)
    if is_named:  # `Face` may also head a log of rolls, beside an index or another die
        is_log = all(_counts_from_one(grid, c) or names.FACE.match(grid.name(c)) for c in others)
        has_index = all(map(grid.is_index, others))
        return face if not is_log and (is_list or (impossible and not has_index)) else None
    faces = grid.values(face)
    if not is_list or (not grid.names and len(columns) > 2 and not impossible):
        return None
    is_complete = len(faces) == len(grid.fair)
    if 2 * impossible > len(amounts) and (is_complete or len(faces) > 2):
        return face
    # Twenty numbered rolls with one slip look much like the counts of a d20.
    may_number_rolls = grid.name(face).lower().startswith(("roll", "throw")) and grid.is_index(face)
    if impossible and is_complete and not may_number_rolls:
        return face
    is_short_log = not impossible and not is_complete and grid.is_index(face)
    are_results = all(names.RESULT.fullmatch(grid.name(column)) for column in others) and may_number_rolls
    if is_short_log or are_results or _chance_of_pattern(faces, len(grid.fair)) > _COINCIDENCE:
        return None
    raise DiceError(
        f"The numbers beside {grid.label(face)} could be rolls, or how often each face came up. "
        "Say which with `layout:rolls` or `layout:counts`."
    )


def _counts_from_one(grid: Grid, column: int) -> bool:
    return grid.is_index(column) and min(grid.values(column), default=0) <= 1


def _chance_of_pattern(values: list[int], sides: int) -> float:
    """How often rolls would all differ, and be in order if these are."""
    distinct = math.prod(1 - seen / sides for seen in range(len(values)))
    if values in (sorted(values), sorted(values, reverse=True)):
        return 2 * distinct / math.factorial(min(len(values), 20))
    return distinct
