"""The combatants of one side, each from a saved creature, from typed stats, or from both."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.features.combat.attack_options import AIMS, DAMAGE, HP
from bot.features.combat.attacks import read_attack, read_defence
from bot.features.combat.creatures import (
    CreatureName,
    advice_on,
    expanded,
    refuse_idle,
    stats_of,
)
from bot.features.combat.entries import Entry, entries_of, is_plural
from dice_core.combat.attack import Attack, Defence
from dice_core.errors import DiceError, Place, quote
from dice_core.options.given import Options
from dice_core.options.names import find_name, names_in
from dice_core.options.saved import Saved

# Before a creature's name, these make it another creature.
_KINDS = re.compile("dire|giant|half|young|adult|ancient|elder|baby|greater|lesser|undead", re.IGNORECASE)


class Combatants(CreatureName):
    """One side. `read_side` reads it, given what is saved."""

    keeps_pairs = True

    def names(self, saved: Saved) -> Iterable[str]:
        return (*saved.creatures, *saved.macros)

    def needs_saved(self, text: str) -> bool:
        return False  # a combatant with its own dice needs nothing saved


class Combatant(NamedTuple):
    name: str  # empty if none was typed
    copies: int
    options: Options  # with macros expanded
    attack: Attack
    defence: Defence


def read_side(text: str, saved: Saved) -> list[Combatant]:
    return [_combatant(entry, saved) for entry in entries_of(text, saved)]


def _combatant(entry: Entry, saved: Saved) -> Combatant:
    typed, name = entry.options, f"{entry.name} {entry.number}".strip()
    # Someone who gives both damage and hit points means a new combatant, whatever its name.
    creature = None if DAMAGE in typed and HP in typed else entry.creature
    if creature is None and DAMAGE not in typed and name:
        raise DiceError(
            f"{quote(name)} has no damage, such as `1d8+3`, and is not a saved creature. "
            + advice_on(name, saved)
        )
    name = _name_of(entry, creature, saved) if creature else name
    try:
        options = expanded(_over(stats_of(creature, saved), typed) if creature else typed, saved)
        for needed, example in ((DAMAGE, "damage, such as `1d8+3`"), (HP, "hit points, such as `hp:12`")):
            if needed not in options:
                raise DiceError(f"A combatant needs {example}.")
        attack = read_attack(options)
        refuse_idle(attack, typed)
        return Combatant(name, entry.copies or 1, options, attack, read_defence(options))
    except DiceError as error:
        reason = f"{quote(name or entry.text)}: {error.reason}"
        raise type(error)(reason, place=error.place, spellings=error.spellings) from None


def _name_of(entry: Entry, creature: str, saved: Saved) -> str:
    """What to call a saved creature. Words before its name are refused unless they are a name of its own."""
    kind, words = creature.replace("_", " "), entry.name.split()
    if is_plural(entry.name, creature) and (entry.copies or 1) == 1:
        raise DiceError(f"How many is {quote(entry.name)}? Put the number first, as in `3 {words[-1]}`.")
    if find_name(entry.name, saved.creatures):
        return kind if entry.copies else f"{entry.name} {entry.number}".strip()
    own = next(words[:size] for size in range(len(words)) if find_name(" ".join(words[size:]), [creature]))
    own_name, place = " ".join(own), Place(entry.name, 0, len(entry.name))
    if others := names_in(own_name, saved.creatures):
        are_two = find_name(own_name, saved.creatures)
        raise DiceError(
            f"{quote(entry.name)} names both `{min(others)}` and `{creature}`. Put a comma between them.",
            place=place,
            spellings=[f"{own_name}, {kind}"] if are_two else [],
        )
    if not own_name[0].isupper() or _KINDS.fullmatch(own_name):
        raise DiceError(
            f"There is no saved creature {quote(entry.name)}. To give `{kind}` a name of its own, "
            f"start that with a capital, as in `Grok {kind}`."
        )
    return f"{own_name} ({kind}) {entry.number}".strip()


def _over(stats: Options, typed: Options) -> Options:
    """A typed way to hit takes the place of the saved one, whichever kind each is."""
    replaced = dict.fromkeys(AIMS if typed.texts.keys() & AIMS else ())
    return stats.changed(**replaced).changed(**typed.texts)
