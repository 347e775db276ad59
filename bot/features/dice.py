"""How commands read and show plain dice."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.framework.reply import Detail, Line, Span, Style, code
from bot.framework.request import Request
from dice_core.errors import DiceError
from dice_core.notation import Expression, parse_rolls, read_back
from dice_core.odds import Distribution
from dice_core.rolling import Mark, Roll
from dice_core.systems import SYSTEMS

SYSTEM_EXAMPLES = tuple(system.example for system in SYSTEMS.values())

_SWITCHES = {"secret", "sort"}
_VALUE = re.compile(r"(?:\s+(yes|no|-?[0-9][0-9,]*)(?!\S))?", re.IGNORECASE)
_STYLES = {Mark.DROPPED: Style.STRUCK, Mark.NOTABLE: Style.BOLD, Mark.LABEL: Style.CODE}


def read_rolls(request: Request, option_names: frozenset[str]) -> tuple[Expression, ...]:
    """Parse the dice. An option that was typed without its colon is offered with one."""
    try:
        return parse_rolls(request.options["dice"], option_names)
    except DiceError as error:
        text, start, end = error.place or ("", 0, 0)
        word = text[start:end].lower().removesuffix("ly")
        value = _VALUE.match(text, end)
        if start and value and word in option_names - {"dice"} and (value[1] or word in _SWITCHES):
            dice = text[:start].rstrip() + text[value.end() :]
            error.spellings = (request.with_options(dice=dice, **{word: value[1] or "yes"}).line,)
        raise


def breakdown(roll: Roll, *, most_dice: int, sort: bool = False) -> Detail:
    pieces = roll.breakdown(sort=sort, most_dice=most_dice)
    return Detail([p if isinstance(p, str) else Span(p.text, _STYLES[p.mark]) for p in pieces if p])


def middle_90(odds: Distribution) -> str:
    return f"{odds.quantile(Fraction(1, 20)):,} to {odds.quantile(Fraction(19, 20)):,}"


def read_backs(expressions: Iterable[Expression]) -> list[Line]:
    """Each different expression in words; of a sweep, only the first step."""
    distinct = {
        each.text.partition("(")[0] if each.swept else each.text: each for each in reversed([*expressions])
    }
    readings = [(each, words) for each in reversed(distinct.values()) if (words := read_back(each.tree))]
    return [
        [code(each.text), ": ", Detail([words])] if each.swept or len(distinct) > 1 else [Detail([words])]
        for each, words in readings
    ]
