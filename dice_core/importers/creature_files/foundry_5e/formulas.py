"""Foundry's formulas, such as `1d8 + @mod`, as plain dice and numbers."""

import re
from collections.abc import Callable

from dice_core.errors import DiceError, quote
from dice_core.importers.creature_files.figures import plus
from dice_core.notation import parse_term
from dice_core.notation.bounds import bounds

Lookup = Callable[[str], object]  # what a reference stands for, or None

_LONGEST = 300
_REFERENCE = re.compile(r"@([a-zA-Z](?:[\w.-]*\w)?)")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_BRACKET = re.compile(r"(?:floor|ceil|round|abs|min|max)?\([^()]*\)")
_DIE = re.compile(r"(?<![a-z])d[0-9]")
_TERM = re.compile(r"[-+]*(?:[^-+()]|\([^()]*\))+")
_FOUNDRY_REROLL = re.compile(r"(?<=[0-9])r(?=[0-9<=>])")  # which rerolls once


class FormulaError(DiceError):
    """A formula that rests on something that is not in the export, or is not understood."""


def dice_of(formula: str, lookup: Lookup) -> str:
    """With its numbers added up, as in `1d8+4`."""

    def value(reference: re.Match[str]) -> str:
        if (found := lookup(reference[1])) is None:
            raise FormulaError(f"The formula {quote(formula)} needs {quote(reference[0])}, which is unknown.")
        return str(found)

    if len(formula) > _LONGEST:
        raise FormulaError(f"The formula {quote(formula)} is too long.")
    text = "".join(_REFERENCE.sub(value, _FLAVOUR.sub("", formula)).lower().split())
    while text != (text := _BRACKET.sub(_folded, text)):
        pass
    if "".join(terms := _TERM.findall(text)) != text:
        raise FormulaError(f"The formula {quote(formula)} is not understood.")
    dice = "".join(
        _signed(term) for term in terms if _DIE.search(term) and not _signed(term)[1:].startswith("0d")
    )
    dice = _FOUNDRY_REROLL.sub("ro", dice.removeprefix("+"))
    if dice:
        _least(dice)
    return plus(dice, sum(_least(term) for term in terms if not _DIE.search(term)))


def number_of(formula: str, lookup: Lookup) -> int:
    """The value of a formula that must have no dice."""
    if _DIE.search(total := dice_of(formula, lookup)):
        raise FormulaError(f"The formula {quote(formula)} has dice where a number is needed.")
    return int(total)


def _signed(term: str) -> str:
    bare = term.lstrip("+-")
    return ("-" if term.removesuffix(bare).count("-") % 2 else "+") + bare


def _folded(bracket: re.Match[str]) -> str:
    return bracket[0] if _DIE.search(bracket[0]) else str(_least(bracket[0]))


def _least(text: str) -> int:
    try:
        return int(bounds(parse_term(_signed(text))).low)
    except (DiceError, OverflowError):
        raise FormulaError(f"The formula {quote(text)} is not understood.") from None
