"""What any imported creature must pass, whatever it was read from."""

import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Any

from dice_core.creatures.actions import Action, Cost, Pool, Reaction, Refill, Rider, Timing
from dice_core.creatures.creature import Casting, Creature, KnownSpell
from dice_core.creatures.damage import read_damage
from dice_core.creatures.rules import Ability
from dice_core.errors import DiceError, quote
from dice_core.notation import expand_macros, possible_names

LONGEST_LIST = 200  # of actions, spells, skills or anything else
MOST_STEPS = 100  # in one action, with the steps of its steps and their follow-ups
LONGEST_NAME = 200
DEEPEST = 12  # afflictions that worsen are all that can nest without end
REPEATABLE = (Timing.ACTION, Timing.BONUS, Timing.AURA)

_LARGE = 1_000_000
_BONUS = (-1_000, 1_000)
# The lowest and highest of a number, by its field, where that is not 0 and `_LARGE`.
_RANGES = {
    **dict.fromkeys(("ac", "dc", "initiative", "modifier", "modifiers", "saves", "skills", "to_hit"), _BONUS),
    "hp": (1, _LARGE),
    "level": (-1, 30),
    "hit_die": (0, 100),
    "fatal": (0, 100),
    "recharge": (0, 6),
    "targets": (1, 100),
    "critical_from": (2, 20),
}
_DICE = {"hp", "saves", "to_hit", "damage", "brutal", "miss", "healing", "deadly", "reduces", "dice"}
_CALLED = {"ac": "AC", "dc": "DC", "hp": "HP", "size": "number of uses", "critical_from": "lowest critical"}
_CHANCE = re.compile(r"(\d{1,3}(?:\.\d{1,20})?|\.\d{1,20}|\d{1,20}/[1-9]\d{0,19}) ?(%?)", re.ASCII)
_PARTS = (Action, Rider, Reaction, Pool, Casting, KnownSpell)


class CreatureError(DiceError):
    """`part` is the action, pool or other part that is at fault, or the name of a field of the creature."""

    def __init__(self, reason: str, part: object = None) -> None:
        super().__init__(reason)
        self.part = part


def checked(creature: Creature, *, may_name_macros: bool = False) -> Creature:
    """The same creature, if its names resolve, its dice parse and its figures are within the limits."""
    for field in fields(creature):
        for part, name, value in _values(getattr(creature, field.name), field.name, field.name, 0):
            try:
                _check_value(name, value, may_name_macros)
            except DiceError as error:
                raise _fault(part, error.reason) from None
    for name in ("modifiers", "saves"):
        if len(getattr(creature, name)) not in (0, len(Ability)):
            raise _fault(name, f"A creature has all six {name}, or none.")
    _check_pools(creature)
    _check_steps(creature)
    _check_repeats(creature)
    return creature


def _fault(part: object, reason: str) -> CreatureError:
    name = getattr(part, "name", "")
    return CreatureError(f"In {quote(name)}: {reason}" if name else reason, part)


def _values(value: Any, name: str, part: object, depth: int) -> Iterator[tuple[object, str, object]]:
    """Every value at any depth, after the part that holds it and the name of its field."""
    part = value if isinstance(value, _PARTS) else part
    if depth > DEEPEST:
        raise _fault(part, "An affliction worsens too many times.")
    yield part, name, value
    if isinstance(value, tuple):
        for each in value:
            yield from _values(each, name, part, depth + 1)
    elif is_dataclass(value):
        for field in fields(value):
            yield from _values(getattr(value, field.name), field.name, part, depth + 1)


def _check_value(name: str, value: object, may_name_macros: bool) -> None:
    called = _CALLED.get(name, name.replace("_", " "))
    if isinstance(value, tuple) and len(value) > LONGEST_LIST:
        raise DiceError(f"There can be at most {LONGEST_LIST} {called}, not {len(value):,}.")
    if type(value) is int:
        low, high = _RANGES.get(name, (0, _LARGE))
        if not low <= value <= high:
            raise DiceError(f"The {called} must be from {low:,} to {high:,}, not {quote(value, 20)}.")
    elif isinstance(value, str):
        if name in _DICE:
            check_dice(value, may_name_macros=may_name_macros)
        elif name == "chance" and not _is_chance(value):
            raise DiceError(f"A chance to hit is from 0% to 100%, not {quote(value)}.")
        elif len(value) > LONGEST_NAME:
            raise DiceError(f"{quote(value)} is longer than {LONGEST_NAME} characters.")


def check_dice(text: str, *, may_name_macros: bool = False) -> None:
    """Refuse text that is not damage or another amount in dice."""
    try:
        read_damage(text)
    except DiceError as error:
        if not (may_name_macros and (names := possible_names(text))):
            raise DiceError(f"{quote(text)} is not dice. {error.reason}") from None
        check_dice(expand_macros(text, dict.fromkeys(names, "1d6")))


def _is_chance(text: str) -> bool:
    match = _CHANCE.fullmatch(text)
    return match is not None and Fraction(match[1]) <= (100 if match[2] else 1)


def _check_pools(creature: Creature) -> None:
    names: set[str] = set()
    for pool in creature.pools:
        if pool.name in names:
            raise _fault(pool, "Its uses are given twice.")
        if (pool.refill is Refill.RECHARGE) != bool(pool.recharge):
            raise _fault(pool, "A recharge needs a number from 1 to 6, and nothing else has one.")
        names.add(pool.name)
    for part, _, cost in _values((creature.actions, creature.reactions, creature.casting), "", None, 0):
        if isinstance(cost, Cost) and cost.pool not in names:
            raise _fault(part, f"It costs {quote(cost.pool)}, but the creature has no uses of that name.")


def _check_repeats(creature: Creature) -> None:
    for action in creature.actions:
        if action.again not in (None, *REPEATABLE):
            raise _fault(action, "It can be taken again only as an action, a bonus action or an aura.")


def _check_steps(creature: Creature) -> None:
    """A step names an action exactly, or a spell in any case."""
    spells = {spell.name.lower() for casting in creature.casting for spell in casting.spells}
    named: dict[str, list[Action]] = {}
    for action in creature.actions:
        named.setdefault(action.name, []).append(action)
    leads_to: dict[str, list[str]] = {name: [] for name in named}
    for action in creature.actions:
        for step in _steps(action):
            if not step:
                raise _fault(action, "One of its steps is empty.")
            for name in step:
                if name not in named and name.lower() not in spells:
                    raise _fault(action, f"{quote(name)} is none of the creature's actions or spells.")
            leads_to[action.name] += step
    try:
        order = [name for name in TopologicalSorter(leads_to).static_order() if name in named]
    except CycleError as error:
        raise _fault(named[error.args[1][0]][0], "Its steps lead back to itself.") from None
    counts: dict[str, int] = {}
    for action in (action for name in order for action in named[name]):
        count = (not action.steps) + sum(max(counts.get(name, 1) for name in step) for step in _steps(action))
        if count > MOST_STEPS:
            raise _fault(action, f"An action can have at most {MOST_STEPS} steps in all.")
        counts[action.name] = max(count, counts.get(action.name, 0))


def _steps(action: Action) -> list[tuple[str, ...]]:
    return [*action.steps, *((rider.follow_up,) for rider in action.riders if rider.follow_up)]
