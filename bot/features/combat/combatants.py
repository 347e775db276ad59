"""Combatants as they are typed: `[Nx] [name] damage` and options, or the name of a saved creature."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from bot.features.combat.attack_options import (
    AIMS,
    DEFENCES,
    OPTIONS,
    idle_options,
    read_attack,
    read_defence,
)
from bot.framework import values
from bot.framework.command import Holds
from bot.framework.line import merge_pairs, split_pairs
from bot.framework.request import Saved
from dice_core.combat import limits
from dice_core.combat.attack import Attack, Defence
from dice_core.errors import DiceError, LimitError, Place, quote
from dice_core.notation import LABEL, expand_macros, is_notation, normalise
from dice_core.notation.lexicon import FUNCTION, WORD

_SEPARATOR = re.compile(rf"{LABEL}|(;)")
_COPIES = re.compile(r"([0-9]+)(?:[x×]\s*|\s+[x×](?![^\W\d])\s*)", re.IGNORECASE)
_COPIES_WITHOUT_X = re.compile(rf"([0-9]+)\s+({WORD})(?!\w|\s?[:=])")
_NAME_WORD = re.compile(rf"(?:{WORD}(?:['’.-]{WORD})*['’.,]?|[^\w\x00-\x7f]+)(?:\s+|$)")
_DICE_START = re.compile(rf"d(?:[0-9%{{]|f\b|\s+[0-9]+\b)|{FUNCTION}|[×÷≥≤]", re.IGNORECASE)
_STARTS_ARITHMETIC = re.compile(r"$|[-+*/\[#]")


class Combatant(NamedTuple):
    name: str  # empty if none was typed
    copies: int
    options: Mapping[str, str]  # with macros expanded
    attack: Attack
    defence: Defence


def read_side(text: str, saved: Saved) -> list[Combatant]:
    side = [_read_combatant(piece, saved) for piece in _split(text)]
    if not side:
        raise DiceError("Each side needs a combatant, such as `goblin 1d6+2 bonus:4 hp:7 ac:15`.")
    if sum(combatant.copies for combatant in side) > limits.COMBATANTS_ON_A_SIDE:
        raise LimitError(f"A side can have at most {limits.COMBATANTS_ON_A_SIDE} combatants.")
    return side


def check_creature(stats: str, saved: Saved) -> None:
    """Refuse `stats` unless they are one combatant, or only a target such as `hp:59 ac:11`."""
    options = _expanded(_creature_options(stats, saved), saved)
    if "hp" not in options:
        raise DiceError("A creature needs hit points, as in `2d8+4 bonus:6 hp:59 ac:11`.")
    read_defence(options)
    if "dice" in options:
        _refuse_idle(read_attack(options), options)
    elif attacking := [name for name in options if name not in DEFENCES]:
        raise DiceError(f"`{attacking[0]}` belongs to an attack, so put its damage first, such as `2d8+4`.")


def defences_of(creature: str, saved: Saved) -> dict[str, str]:
    """The options of a saved creature that matter to someone attacking it."""
    key = _key(creature)
    if key not in saved.creatures:
        raise DiceError(f"There is no saved creature {quote(creature)}. {_advice(key, saved)}")
    options = _creature_options(saved.creatures[key], saved)
    return _expanded({name: options[name] for name in DEFENCES if name in options}, saved)


def _read_combatant(text: str, saved: Saved) -> Combatant:
    copies = 1
    if counted := _COPIES.match(text):
        copies = values.whole("Nx", counted[1], 1, limits.COMBATANTS_ON_A_SIDE)
        text = text[counted.end() :]
    elif (bare := _COPIES_WITHOUT_X.match(text)) and not is_notation(bare[2]):
        reason = f"A number of copies takes an `x`, as in {quote(f'{bare[1]}x {bare[2]}')}."
        place = Place(text, *bare.span(1))
        raise DiceError(reason, place=place, spellings=[f"{bare[1]}x{text[bare.end(1) :]}"])
    name, typed = _name_and_options(text, saved)
    # Someone who gives both damage and hit points means a new combatant, whatever its name.
    stats = None if "dice" in typed and "hp" in typed else _saved_stats(name, saved)
    if stats is None and "dice" not in typed and name:
        raise DiceError(
            f"{quote(name)} has no damage, such as `1d8+3`, and is not a saved creature. "
            + _advice(_key(name), saved)
        )
    try:
        options = _expanded({**_inherited(stats, typed, saved), **typed}, saved)
        for needed, example in (("dice", "damage, such as `1d8+3`"), ("hp", "hit points, such as `hp:12`")):
            if needed not in options:
                raise DiceError(f"A combatant needs {example}.")
        attack = read_attack(options)
        _refuse_idle(attack, typed)
        return Combatant(name, copies, options, attack, read_defence(options))
    except DiceError as error:
        reason = f"{quote(name or text)}: {error.reason}"
        raise type(error)(reason, place=error.place, spellings=error.spellings) from None


def _split(text: str) -> list[str]:
    cuts = [match.start() for match in _SEPARATOR.finditer(normalise(text)) if match[1]]
    pieces = (text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, None], strict=True))
    return [piece for piece in pieces if piece]


def _name_and_options(text: str, saved: Saved) -> tuple[str, dict[str, str]]:
    """The name is the words before the damage, which may itself start with a macro."""
    options = merge_pairs(split_pairs("dice", text, OPTIONS), OPTIONS)
    head = options.pop("dice", "")
    plain, end = normalise(head), 0
    while (word := _NAME_WORD.match(plain, end)) and not _DICE_START.match(plain, end):
        is_macro = (key := _key(word[0])) in saved.macros and _STARTS_ARITHMETIC.match(plain, word.end())
        # A lone name that is both a macro and a creature means the creature.
        if is_macro and (end or word.end() < len(plain) or key not in saved.creatures):
            break
        end = word.end()
    return head[:end].strip(" ,"), {"dice": head[end:], **options} if head[end:] else options


def _creature_options(stats: str, saved: Saved) -> dict[str, str]:
    pieces = _split(stats)
    if len(pieces) != 1 or _COPIES.match(pieces[0]):
        raise DiceError("A creature is one combatant, with no `;` and no count such as `2x`.")
    name, options = _name_and_options(pieces[0], saved._replace(creatures={}))
    if name and "dice" not in options:
        raise DiceError(f"{quote(name)} is neither damage, such as `2d8+4`, nor an option, such as `hp:59`.")
    return options


def _saved_stats(name: str, saved: Saved) -> str | None:
    """By the whole name, or by its last word, so that `Grok ogre` is an ogre."""
    keys = map(_key, [name, *name.split()[-1:]])
    return next((saved.creatures[key] for key in keys if key in saved.creatures), None)


def _inherited(stats: str | None, typed: Mapping[str, str], saved: Saved) -> dict[str, str]:
    """A typed way to hit takes the place of the saved one, whichever kind each is."""
    replaced = AIMS if any(aim in typed for aim in AIMS) else ()
    options = _creature_options(stats, saved) if stats else {}
    return {name: value for name, value in options.items() if name not in replaced}


def _expanded(options: Mapping[str, str], saved: Saved) -> dict[str, str]:
    return {
        name: expand_macros(value, saved.macros) if OPTIONS[name].holds is Holds.DICE else value
        for name, value in options.items()
    }


def _refuse_idle(attack: Attack, options: Mapping[str, str]) -> None:
    """A combatant's defences are its own, and answer the enemy's attacks, so they are never idle."""
    for name, reason in idle_options(attack, options).items():
        if name in options and name not in DEFENCES:
            raise DiceError(f"`{name}` would have no effect: {reason}.")


def _key(name: str) -> str:
    return "_".join(normalise(name).casefold().split())


def _advice(key: str, saved: Saved) -> str:
    nearest = get_close_matches(key, saved.creatures, n=1)
    return f"Did you mean {quote(nearest[0])}?" if nearest else "Save one with `/creature save`."
