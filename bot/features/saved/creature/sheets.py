"""A creature's sheet, as it is stored, listed, edited and shown."""

import re

from bot.presentation.text import Block, Detail, Line, Verbatim, code
from dice_core.creatures.creature import Creature
from dice_core.creatures.spells import with_spells
from dice_core.errors import LimitError, quote
from dice_core.importers.sheet import write_sheet
from dice_core.notation import LABEL

LONGEST_SHEET = 8_000  # so that an export of as many as anyone can save fits in one of Discord's files
LONGEST_SHOWN = 2_800  # which leaves room in a message for what goes with it

_SEPARATOR = "; "
_QUOTED_OR_SEPARATOR = re.compile(rf'("(?:[^"\\]|\\.)*")|{_SEPARATOR}')
_FIGURES = re.compile(r"(?:^|; )((?:AC|HP) [^;]*?)(?:, initiative[^;]*)?(?:;|$)")


def one_line(creature: Creature) -> str:
    if len(text := write_sheet(creature, _SEPARATOR)) > LONGEST_SHEET:
        raise LimitError(f"The sheet of {quote(creature.name)} is longer than {LONGEST_SHEET:,} characters.")
    return text


def in_lines(stored: str) -> str:
    return _QUOTED_OR_SEPARATOR.sub(lambda found: found[1] or "\n", stored) if _is_sheet(stored) else stored


def brief(stored: str) -> str:
    """Of a sheet, only its AC and hit points."""
    figures = _FIGURES.search(stored) if _is_sheet(stored) else None
    return f"{figures[1]}, …" if figures else stored


def left_out(creature: Creature) -> tuple[str, ...]:
    return with_spells(creature).unmodelled


def sheet_blocks(creature: Creature) -> list[Block]:
    """The sheet names the abilities that are left out, but not which of its spells are."""
    sheet, missing = write_sheet(creature), left_out(creature)
    if len(sheet) <= LONGEST_SHOWN:
        missing = tuple(name for name in missing if name not in creature.unmodelled)
        lead = "Spells that fights leave out, in whole or in part: "
    else:
        sheet, lead = sheet[: LONGEST_SHOWN // 2].rpartition("\n")[0] + "\n…", "Left out of fights: "
    named: Line = [lead, Detail([code(", ".join(missing))])]
    return [Verbatim(sheet), named] if missing else [Verbatim(sheet)]


def _is_sheet(stored: str) -> bool:
    """A typed line has a semicolon only inside a label."""
    return _SEPARATOR in re.sub(LABEL, "", stored)
