"""Which kind of line is which."""

import re

from dice_core.importers.sheet.clauses import RIDER_LABEL
from dice_core.importers.sheet.words import NAME

_FIGURE = r"(?:ac|hp|cr|init|initiative|level)"
_COLON_AFTER_FIGURE = re.compile(rf"((?:^|,) ?{_FIGURE}): ?", re.IGNORECASE)
_OPENS_WITH_FIGURE = re.compile(r'(?:ac|hp|init|initiative) ?[-+0-9"]', re.IGNORECASE)
_RIDER = re.compile(rf"{RIDER_LABEL}(?: (.*))?", re.IGNORECASE)


def label_and_text(line: str) -> tuple[str, str]:
    """The label is empty for a line of figures, even one typed as `AC: 15`."""
    label, colon, text = _COLON_AFTER_FIGURE.sub(r"\1 ", line).partition(":")
    return (label, text.strip()) if colon else ("", label)


def is_name(line: str) -> bool:
    """Whether a first line is the creature's name. A sheet need not have one."""
    return NAME.matches(line) and not _OPENS_WITH_FIGURE.match(line)


def rider_name(label: str) -> str | None:
    """None if this is not the label of a rider."""
    match = _RIDER.fullmatch(label)
    return (match[1] or "") if match else None
