"""From what people paste or upload to a tally for each die.

A file goes through five steps: `text` or `workbook` cuts it into rows, `blocks` parts them at titles,
`grid` finds the header, `columns` decides what each column holds, and `counting` adds them up. The
layout is settled on the first rows, and the rest stream past, so a long log is never held as a table.

Whatever is left out is named in the log's notes. What could be read two ways is refused, with the
option that settles it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice

from dice_core.errors import DiceError, quote
from dice_core.fair import Expectation
from dice_core.importers.roll_logs.blocks import is_all_numbers, titled_blocks
from dice_core.importers.roll_logs.columns import plan_columns
from dice_core.importers.roll_logs.counting import count_rolls, distinct, read_counts, too_many_dice
from dice_core.importers.roll_logs.grid import find_grid
from dice_core.importers.roll_logs.log import MOST_DICE, SAMPLE_ROWS, Layout, Log
from dice_core.importers.roll_logs.pasted import pasted_counts, pasted_rolls
from dice_core.importers.roll_logs.text import text_rows
from dice_core.importers.roll_logs.workbook import is_workbook, sheet_rows

__all__ = ["Layout", "Log", "pasted_counts", "pasted_rolls", "read_file"]

_ONLY_A_TITLE = re.compile(r"Left out line [0-9,]+ \(heading\)\.")


def read_file(
    name: str,
    content: bytes,
    fair: Expectation,
    *,
    layout: Layout | None = None,
    columns: str = "",
    sheet: str = "",
) -> Log:
    if is_workbook(content):
        source = sheet_rows(content, sheet)
    elif sheet:
        raise DiceError(f"`sheet` is for workbooks, and {quote(name)} is not one.")
    else:
        source = text_rows(content)
    logs: list[tuple[str, Log]] = []
    notes = [*source.notes]
    for title, rows in titled_blocks(source):
        head = list(islice(rows, SAMPLE_ROWS))
        if logs and not any(is_all_numbers(cells) for _, cells in head):
            notes.append(f"Left out {quote(title, 24)}, from line {head[0][0]:,} (no rolls).")
            continue
        grid = find_grid(source._replace(rows=chain(head, rows)), fair, layout)
        plan = plan_columns(grid, layout, columns)
        logs.append(
            (title, read_counts(grid, plan) if plan.holds_counts else count_rolls(grid, plan, layout))
        )
        if sum(len(log.tallies) for _, log in logs) > MOST_DICE:
            raise too_many_dice()
    log = _joined(logs, layout) if logs[1:] else logs[0][1]
    return Log(log.tallies, [*log.notes, *notes])


def _joined(logs: Sequence[tuple[str, Log]], layout: Layout | None) -> Log:
    tallies = [tally for _, log in logs for tally in log.tallies.values()]
    notes = dict.fromkeys(
        note for _, log in logs for note in log.notes[1:] if not _ONLY_A_TITLE.fullmatch(note)
    )
    if layout is Layout.MERGED:
        merged = sum(map(Counter[int], tallies), Counter[int]())
        return Log({"": merged}, [f"Read the rolls under {len(logs)} titles, all of one die.", *notes])
    names = (
        f"{title} {name}" if len(log.tallies) > 1 else title for title, log in logs for name in log.tallies
    )
    opening = (
        f"Read each of the {len(logs)} titled blocks by itself. For rolls of one die, add `layout:merged`."
    )
    return Log(dict(zip(distinct(names), tallies, strict=True)), [opening, *notes])
