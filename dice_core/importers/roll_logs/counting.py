"""Adds up the rows of a file, once its columns are known."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from dice_core.errors import DiceError, LimitError, quote
from dice_core.importers.roll_logs.cells import is_missing, is_summary, whole
from dice_core.importers.roll_logs.columns import Plan
from dice_core.importers.roll_logs.grid import Grid, cell_at
from dice_core.importers.roll_logs.log import MOST_DICE, Layout, Log
from dice_core.importers.roll_logs.names import NOTATION, standard_notation
from dice_core.importers.roll_logs.pasted import unlisted
from dice_core.importers.roll_logs.rolls import NotARoll, RollReader
from dice_core.text import some_of

_SAMPLE_CELLS = 50  # of each row
_POINT_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+")

_Die = tuple[str, int]  # the label in the group column, if any, and the column
_Tallies = Mapping[_Die, Mapping[int, int]]


def count_rolls(grid: Grid, plan: Plan, layout: Layout | None) -> Log:
    is_loose, skipped = plan.is_loose, {*plan.left_out, plan.group}
    is_merged = is_loose or layout is Layout.MERGED
    sample = (cell for _, cells in grid.sample for cell in _cells(cells, plan)[:_SAMPLE_CELLS])
    reader = RollReader(grid.fair, layout, sample)
    rolls_in = lru_cache(maxsize=4096)(reader.rolls_in)
    tallies: defaultdict[_Die, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
    for line, group, cells in _rows(grid, plan):
        for column, cell in enumerate(cells) if is_loose else ((c, cell_at(cells, c)) for c in plan.dice):
            if not cell or column in skipped:
                continue
            try:
                rolls = rolls_in(cell)
            except NotARoll as error:
                raise _in_file(error.reason, grid, plan, line, column) from None
            if not rolls:
                grid.omissions.add(line, "a gap such as `n/a`")
            tally = tallies[group, -1 if is_merged else column]
            for value, count in rolls:
                tally[value] += count
    reading = "each digit as a roll" if reader.splits_digits else "rolls"
    if is_merged and plan.group is None:
        reading += ", all of one die"
    elif grid.names:
        reading += f" from {some_of([grid.label(column) for column in plan.dice if grid.filled(column)])}"
    return _log(tallies, grid, plan, [f"Read {reading}"])


def read_counts(grid: Grid, plan: Plan) -> Log:
    _refuse_ambiguous_points(grid, plan)
    tallies = _listed_counts(grid, plan) if plan.face is None else _face_counts(grid, plan, plan.face)
    where = f" from {some_of([grid.label(c) for c in plan.dice if grid.filled(c)])}" if grid.names else ""
    order = "lowest result first" if plan.face is None else f"for the faces in {grid.label(plan.face)}"
    fewest = min(map(len, tallies.values()), default=0)
    notes = [f"Read counts{where}, {order}", *unlisted(grid.fair, fewest), *_wrong_total(grid, tallies)]
    return _log(tallies, grid, plan, notes)


def _wrong_total(grid: Grid, tallies: _Tallies) -> list[str]:
    """A total that disagrees points to a mistyped count, or to a face that was left out."""
    if len(grid.totals) != 1:
        return []
    line, cells = grid.totals[0]
    stated = {whole(text) for cell in cells for text in (cell, *cell.split()[-1:])} - {None}
    sums = [sum(tally.values()) for tally in tallies.values()]
    wrong = [f"{total:,}" for total in sums if total not in stated]
    if not stated or not wrong or stated == {sum(sums)}:
        return []
    return [f"The counts add up to {some_of(wrong)}, which is not the total on line {line:,}."]


def _cells(cells: Sequence[str], plan: Plan) -> Sequence[str]:
    if plan.is_loose and not plan.left_out and plan.group is None:
        return cells
    return [cell_at(cells, column) for column in plan.dice]


def _rows(grid: Grid, plan: Plan) -> Iterator[tuple[int, str, list[str]]]:
    """Each row with the die that it is about, leaving out those about other kinds of dice."""
    groups: dict[str, str] = {}
    wanted = standard_notation(grid.fair.dice)
    width = 0 if plan.is_chosen or plan.is_loose else len(grid.names)

    @lru_cache(maxsize=MOST_DICE)
    def key_of(label: str) -> str | None:
        if not NOTATION.fullmatch(label):
            return label.casefold()
        return wanted if standard_notation(label) == wanted else None

    for line, cells in grid.rows:
        if 0 < width < len(cells) and any(whole(c) is not None for c in cells[width:]):
            raise DiceError(
                f"Line {line:,} has more cells than the header has names. Name every column, and put "
                'quotation marks around a number such as `"3,246"`. If all are one die, add `layout:merged`.'
            )
        if plan.group is None:
            yield line, "", cells
            continue
        label = cell_at(cells, plan.group)
        if (key := key_of(label)) is None:
            grid.omissions.add(line, "other dice")
        elif len(groups) > MOST_DICE:
            raise too_many_dice()
        else:
            yield line, groups.setdefault(key, label or "unnamed"), cells


def _face_counts(grid: Grid, plan: Plan, faces: int) -> _Tallies:
    tallies: defaultdict[_Die, dict[int, int]] = defaultdict(dict)
    for line, group, cells in _rows(grid, plan):
        text = cell_at(cells, faces)
        counts = {(group, c): _count(grid, plan, line, cells, c) for c in plan.dice if cell_at(cells, c)}
        face = whole(text)
        if face is None:
            is_sum = all(sum(tallies[die].values()) == n for die, n in counts.items())
            if not (is_sum or is_summary(text)):
                reason = f"{quote(text, 24)} is not a face." if text else "The face is missing."
                raise _in_file(reason, grid, plan, line, faces)
            grid.omissions.add(line, "total" if counts else "text")
            continue
        if face not in grid.fair and any(counts.values()):
            raise _in_file(f"{grid.fair.why_not(text)}.", grid, plan, line, faces)
        for die, count in counts.items() if face in grid.fair else ():
            if face in tallies[die]:
                reason = f"{face:,} is listed twice. If these are rolls, add `layout:rolls`."
                raise _in_file(reason, grid, plan, line, faces)
            tallies[die][face] = count
    return tallies


def _listed_counts(grid: Grid, plan: Plan) -> _Tallies:
    """Counts with no faces beside them: down each named column, or else in reading order."""
    lists: defaultdict[_Die, list[int]] = defaultdict(list)
    for line, group, cells in _rows(grid, plan):
        for column in plan.dice if grid.names or plan.is_chosen else range(len(cells)):
            if cell_at(cells, column) and column not in plan.left_out:
                lists[group, column if grid.names else -1].append(_count(grid, plan, line, cells, column))
    try:
        return {die: grid.fair.tally_of(counts) for die, counts in lists.items()}
    except DiceError as error:
        raise DiceError(f"{error.reason} If these are rolls, add `layout:rolls`.") from None


def _count(grid: Grid, plan: Plan, line: int, cells: Sequence[str], column: int) -> int:
    cell = cells[column]
    count = 0 if len(cell) == 1 and is_missing(cell) else whole(cell)  # a dash is none, but n/a is unknown
    if count is None or count < 0:
        raise _in_file(f"{quote(cell, 24)} is not a count.", grid, plan, line, column)
    return count


def _refuse_ambiguous_points(grid: Grid, plan: Plan) -> None:
    dotted = [
        cell for column in plan.dice for cell in grid.filled(column) if _POINT_THOUSANDS.fullmatch(cell)
    ]
    if dotted and all(cell.partition(".")[2] == "000" for cell in dotted):
        raise DiceError(f"The point in {quote(dotted[0])} could mark decimals or thousands. Remove it.")


def _in_file(reason: str, grid: Grid, plan: Plan, line: int, column: int) -> DiceError:
    if not grid.names or len(grid.numeric) < 2:
        return DiceError(f"On line {line:,}: {reason}")
    others = [str(other + 1) for other in plan.dice if other != column and grid.filled(other)]
    advice = f" To leave that column out, add {quote('columns:' + ','.join(others), 200)}."
    is_optional = others and column in plan.dice and len(others) <= 10
    return DiceError(f"On line {line:,}, in {grid.label(column)}: {reason}{advice if is_optional else ''}")


def too_many_dice() -> LimitError:
    return LimitError(
        f"At most {MOST_DICE} dice are tested at once. Pick some with `columns:`, or split the file."
    )


def _log(tallies: _Tallies, grid: Grid, plan: Plan, notes: list[str]) -> Log:
    """`notes` opens with an unfinished sentence on how the file was read."""
    groups = list(dict.fromkeys(group for group, _ in tallies))
    columns = {column: place for place, column in enumerate(plan.dice)}
    rolled = [die for die, tally in tallies.items() if any(tally.values())]
    rolled.sort(key=lambda die: (groups.index(die[0]), columns.get(die[1], 0)))
    if len(rolled) > MOST_DICE:
        raise too_many_dice()
    used = {column for _, column in rolled}
    unused = {
        column: "empty"
        for column in plan.dice
        if grid.name(column) and not grid.filled(column) and not used & {column, -1}
    }
    omitted = [f"{grid.label(column)} ({why})" for column, why in (plan.left_out | unused).items()]
    omitted = [*([some_of(omitted)] if len(omitted) > 6 else omitted), *grid.omissions.phrases()]
    left_out = [f"Left out {some_of(omitted, 12)}."] if omitted else []
    if not rolled:
        raise DiceError(" ".join(["There are no rolls to test in that file.", *left_out]))
    opening = notes[0] + ("." if plan.group is None else f", by {grid.label(plan.group)}.")
    names = distinct(_die_name(grid, die, has_columns=len(used) > 1) for die in rolled)
    return Log(
        {name: tallies[die] for name, die in zip(names, rolled, strict=True)},
        [opening, *notes[1:], *left_out],
    )


def _die_name(grid: Grid, die: _Die, *, has_columns: bool) -> str:
    group, column = die
    if column < 0 or (group and not has_columns):
        return group
    return f"{group} {grid.name(column) or f'column {column + 1}'}".strip()


def distinct(names: Iterable[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"
