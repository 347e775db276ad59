"""Saved creatures: the options that name them, and the options that they hold."""

import re
from collections.abc import Iterable
from contextlib import suppress

from bot.features.combat.attack_options import DAMAGE, DEFENCES, HP, OPTIONS
from bot.features.combat.attacks import idle_options, read_attack, read_defence
from dice_core.combat import Attack
from dice_core.errors import DiceError, quote
from dice_core.notation import LABEL, key_of, possible_names
from dice_core.options.given import Options
from dice_core.options.line import read_options
from dice_core.options.names import find_name, names_in, split_name
from dice_core.options.saved import Saved
from dice_core.options.types import Text
from dice_core.text import nearest


class CreatureName(Text):
    """A saved creature."""

    completes_names = True

    def names(self, saved: Saved) -> Iterable[str]:
        return saved.creatures

    def may_use_saved(self, text: str) -> bool:
        return bool(possible_names(text) or re.search(r"[^\W\d]{3,}+(?!:)", text))  # no option name

    def needs_saved(self, text: str) -> bool:
        return True

    def creatures_in(self, text: str, saved: Saved) -> Iterable[str]:
        return names_in(text, saved.creatures)


def stats_of(key: str, saved: Saved) -> Options:
    """What is stored is in strict spelling, so that it never comes to mean something else."""
    return _without_name(read_options(saved.creatures[key], OPTIONS, is_strict=True), saved)


def defences_of(name: str, saved: Saved) -> Options:
    """The options of a saved creature that matter to someone attacking it."""
    if not (key := find_name(name, saved.creatures)):
        raise DiceError(f"There is no saved creature {quote(name)}. {advice_on(name, saved)}")
    return expanded(
        Options({n: text for n, text in stats_of(key, saved).texts.items() if n in DEFENCES}), saved
    )


def stats_to_store(typed: str, saved: Saved) -> str:
    """The strict spelling of one combatant, or of only a target such as `hp:59 ac:11`."""
    if ";" in re.sub(LABEL, "", typed) or re.match(r"(?i)[0-9]+\s*[x×]", typed):
        raise DiceError("A creature is one combatant, with no `;` and no count such as `2x`.")
    said = read_options(typed, OPTIONS)
    options = expanded(_without_name(said, saved), saved)
    if HP not in options:
        raise DiceError("A creature needs hit points, as in `2d8+4 bonus:6 hp:59 ac:11`.")
    read_defence(options)
    if DAMAGE in options:
        refuse_idle(read_attack(options), options)
    elif attacking := [name for name in options.texts if name not in DEFENCES]:
        raise DiceError(f"`{attacking[0]}` belongs to an attack, so put its damage first, such as `2d8+4`.")
    with suppress(DiceError):
        if said == read_options(typed, OPTIONS, is_strict=True):
            return typed
    damage, mark, comment = said.text(DAMAGE).partition("#")
    return " ".join(f"{damage} {said.changed(dice=None)} {mark}{comment}".split())


def expanded(options: Options, saved: Saved) -> Options:
    return Options({name: OPTIONS[name].expand(text, saved) for name, text in options.texts.items()})


def refuse_idle(attack: Attack, options: Options) -> None:
    """A combatant's defences are its own, and answer the enemy's attacks, so they are never idle."""
    for name, reason in idle_options(attack, options).items():
        if name in options.texts and name not in DEFENCES:
            raise DiceError(f"`{name}` would have no effect: {reason}.")


def advice_on(name: str, saved: Saved) -> str:
    key = key_of(name)
    meant = nearest(key, saved.creatures) or nearest(key.removesuffix("s"), saved.creatures)
    return f"Did you mean {quote(meant)}?" if meant else "Save one with `/creature save`."


def _without_name(options: Options, saved: Saved) -> Options:
    name, damage = split_name(options.text(DAMAGE), saved._replace(creatures={}))
    if name and not damage:
        raise DiceError(f"{quote(name)} is neither damage, such as `2d8+4`, nor an option, such as `hp:59`.")
    return options.changed(dice=damage)
