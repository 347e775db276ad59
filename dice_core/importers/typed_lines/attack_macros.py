"""A macro that is a whole attack, such as `1d8+4 slashing bonus:+7`. In dice, it stands for its damage."""

import re

from dice_core.creatures.rules import Rules
from dice_core.errors import DiceError, quote
from dice_core.importers.typed_lines.attack_options import AIMS, BONUS, DAMAGE, RULES
from dice_core.importers.typed_lines.own_options import OPTIONS
from dice_core.notation import normalise, saved_names_in
from dice_core.notation.macros import split_attack
from dice_core.notation.names import mentions
from dice_core.notation.reader import refuse_too_long
from dice_core.options.given import Options
from dice_core.options.line import read_options
from dice_core.options.saved import Saved


def attack_macros_in(damage: str, saved: Saved) -> list[str]:
    """The names of those that stand for dice in this text."""
    attacks = {key for key in saved_names_in(damage, saved.macros) if split_attack(saved.macros[key])[1]}
    if not attacks:
        return []
    refuse_too_long(damage)
    named = (each.key for each in mentions(normalise(damage), saved.macros) if each.is_operand)
    return [key for key in named if key in attacks]


def with_attack_macros(options: Options, saved: Saved) -> Options:
    """With the options of each such macro added, unless they were typed, and the macros expanded."""
    damage = options.text(DAMAGE)
    if not attack_macros_in(damage, saved):
        return options
    each = [_options_of(part, saved) for part in DAMAGE.each(damage)]
    if options.texts.keys() & AIMS:
        each = [own.changed(**dict.fromkeys(AIMS)) for own in each]
    texts = {**_common(each, damage).texts, DAMAGE.name: damage}
    expanded = {name: OPTIONS[name].expand(text, saved) for name, text in texts.items()}
    return Options({**expanded, **options.changed(dice=expanded[DAMAGE.name]).texts})


def _options_of(attack: str, saved: Saved) -> Options:
    name, *others = attack_macros_in(attack, saved) or [""]
    if others:
        raise DiceError(f"`{name}` and `{others[0]}` are each a whole attack. Put `&` between them.")
    return read_options(split_attack(saved.macros[name])[1], OPTIONS, is_strict=True) if name else Options()


def _common(each: list[Options], damage: str) -> Options:
    """The attacks of a round can differ in a plain bonus, unless Pathfinder's penalty goes on top of it."""
    first, bonuses = each[0], [own.text(BONUS) for own in each]
    if all(own == first for own in each):
        return first
    differ_in_bonus = all(own.changed(bonus=None) == first.changed(bonus=None) for own in each)
    are_plain = all(re.fullmatch("[-+]?[0-9]+", bonus) for bonus in bonuses)
    if not (differ_in_bonus and are_plain) or first[RULES] is Rules.PATHFINDER:
        raise DiceError(
            f"The attacks of {quote(damage)} are saved with different options, so take them one at a time."
        )
    return first.changed(bonus="/".join(bonuses))
