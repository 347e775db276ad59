"""The dice language: from text to a checked syntax tree."""

from dice_core.notation.lexicon import COMMENT, LABEL, is_notation, normalise
from dice_core.notation.macros import check_name, expand_macros, possible_names, starts_with_name
from dice_core.notation.reader import (
    Expression,
    parse,
    parse_rolls,
    parse_term,
    spell_rolls,
    split_alternatives,
)
from dice_core.notation.words import read_back

__all__ = [
    "COMMENT",
    "LABEL",
    "Expression",
    "check_name",
    "expand_macros",
    "is_notation",
    "normalise",
    "parse",
    "parse_rolls",
    "parse_term",
    "possible_names",
    "read_back",
    "spell_rolls",
    "split_alternatives",
    "starts_with_name",
]
