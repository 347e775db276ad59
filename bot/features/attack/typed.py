"""An attack from typed dice or macros, in the shapes that people use for /roll as well as for /damage."""

import re
from contextlib import suppress

from dice_core.errors import DiceError
from dice_core.importers.typed_lines.attack_macros import with_attack_macros
from dice_core.importers.typed_lines.attack_options import AIMS, ATTACKS, DAMAGE
from dice_core.notation import expand_macros, key_of, normalise, parse_rolls
from dice_core.notation.tree import SystemCall, d20s_in
from dice_core.options.given import Options
from dice_core.options.saved import Saved

_BONUS_FIRST = re.compile(
    r"(?P<bonus>1?d20(?:\s?[-+]\s?[0-9]+(?:d[0-9]+)?)*|[-+][0-9]{1,2})"
    r"(?:$|(?:,|\s+(?:and|then|for))?\s+(?P<damage>[0-9]*d[0-9].*))",
    re.IGNORECASE,
)
_REPEATED = re.compile(r"(?P<before>[0-9]+)\s?x?\s+(?P<first>.+)|(?P<last>.+?)\s+x\s?(?P<after>[0-9]+)", re.I)
_JOIN = re.compile(r"\s*,\s*(?:and\s+|then\s+)?|\s+(?:and|then)\s+", re.IGNORECASE)


def in_strict_form(options: Options, saved: Saved) -> Options:
    """The options as /damage would take them, with any attack macro's among them."""
    text = normalise(options.text(DAMAGE)).strip()
    if (repeated := _REPEATED.fullmatch(text)) and ATTACKS not in options:
        name = repeated["first"] or repeated["last"]
        if key_of(name) in saved.macros:
            options = options.changed(dice=name, attacks=repeated["before"] or repeated["after"])
    elif all(key_of(each) in saved.macros for each in _JOIN.split(text)):
        options = options.changed(dice=" & ".join(_JOIN.split(text)))
    return _with_own_d20(with_attack_macros(options, saved), saved)


def _with_own_d20(options: Options, saved: Saved) -> Options:
    """`d20+7; 1d8+4` is a bonus and its damage, and so is a macro that holds those two rolls."""
    text, has_aim = normalise(options.text(DAMAGE)).strip(), bool(options.texts.keys() & AIMS)
    if (typed := _BONUS_FIRST.fullmatch(text)) and not has_aim:
        return options.changed(dice=typed["damage"] or "0", bonus=typed["bonus"])
    name, plus, more = text.partition("+")
    rolls, more = (name, plus + more) if key_of(name) in saved.macros else (text, "")
    with suppress(DiceError):  # it is refused as damage instead
        first, *rest = parse_rolls(expand_macros(rolls, saved.macros))
        is_d20 = not isinstance(first.tree, SystemCall) and d20s_in(first.tree)
        if is_d20 and all(each.repeats == 1 for each in (first, *rest)) and (rest or not has_aim):
            damage = " + ".join(
                f"({each.text})[{each.comment}]" if each.comment else each.text for each in rest
            )
            if not damage:
                return options.changed(dice="0", bonus=first.text + more)
            return options.changed(dice=damage + more, **({} if has_aim else {"bonus": first.text}))
    return options
