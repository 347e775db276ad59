"""Overkill's own stat block, which holds all of a creature and can be edited and pasted back.

`clauses` is the table that both `reader` and `writer` follow, in the `words` that `grammar` makes.
"""

import re

from dice_core.errors import DiceError
from dice_core.importers.sheet import clauses
from dice_core.importers.sheet.grammar import LONGEST_CLAUSE, read_clauses
from dice_core.importers.sheet.layout import is_name, label_and_text
from dice_core.importers.sheet.reader import LONGEST_SHEET, read_sheet
from dice_core.importers.sheet.text import clauses_of, lines_of
from dice_core.importers.sheet.writer import SheetLine, sheet_lines, write_sheet

__all__ = ["SheetLine", "is_sheet", "read_sheet", "sheet_lines", "write_sheet"]

_ONLY_IN_BOOKS = re.compile(
    r"(?:^|\s)(?:armor class:? ?\d|hit points:? ?\d|speed:? \d+ ?f|attack roll:"
    r"|^str(?:ength)?(?::? ?\d|\W+dex\b|$)"
    r"|(?:weapon|spell) attack: ?[-+]\d+ to hit, (?:reach|range) \d)",
    re.IGNORECASE,
)
_ONLY_IN_SHEETS = re.compile(r" (?:(?:abilities|saves): str [-+]|left out: |assumes: )", re.IGNORECASE)
_OPTION = re.compile(r":\S")  # such as `hp:5`
_TYPED = re.compile(r"[0-9]d[0-9]|\bd[0-9]|:", re.IGNORECASE)


def is_sheet(text: str) -> bool:
    """Whether this is meant as a sheet, even a faulty one, and not as a typed line or a book's stat block."""
    if text.lstrip().startswith(("{", "[")):
        return False
    try:
        lines = lines_of(text[:LONGEST_SHEET])
    except DiceError:  # an odd quote
        lines = lines_of(re.sub('["“”]', "", text[:LONGEST_SHEET]))
    if not lines or any(map(_ONLY_IN_BOOKS.search, lines)):
        return False
    first, *others = lines
    if _ONLY_IN_SHEETS.search(first):  # its line breaks were lost, which the reader will say
        return True
    if is_name(first) and (first.startswith('"') or not _TYPED.search(first)):
        return any(_is_figures(line) or _is_labelled(line) for line in others)
    return _is_figures(first) and any(map(_is_labelled, others))


def _is_figures(line: str) -> bool:
    label, text = label_and_text(line)
    try:
        fields = read_clauses(text, clauses.IDENTITY + clauses.FIGURES)
    except DiceError:
        return False
    return not (label or _OPTION.search(line)) and any(each.field in fields for each in clauses.FIGURES)


def _is_labelled(line: str) -> bool:
    """Its label is one of ours, or some clause is more than a name."""
    label, text = label_and_text(line)
    if not label or _TYPED.search(re.sub('"[^"]*"', "", label)) or _OPTION.search(line):
        return False
    parts = [part for part in clauses_of(text) if len(part) <= LONGEST_CLAUSE]
    words = [each.word for each in clauses.ACTION if each.field != "steps"]
    return label.lower() in clauses.LABELS or any(word.matches(part) for word in words for part in parts)
