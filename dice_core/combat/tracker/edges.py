"""What the conditions on the board do to an attack in 5e.

What holds wherever the two stand is applied. What rests on distance or sight is only pointed out.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dice_core.creatures.actions import Action
from dice_core.creatures.conditions import EFFECTS, Condition, Effect
from dice_core.creatures.rules import Ability, Advantage

_BETTER = Effect.ATTACKS_BETTER | Effect.EASY_TO_HIT
_BY_ATTACKER = Effect.ATTACKS_WORSE | Effect.ATTACKS_BETTER | Effect.NO_ACTIONS
_BY_TARGET = Effect.EASY_TO_HIT | Effect.HARD_TO_HIT | Effect.LYING | Effect.HELPLESS
_BY_SAVE = {
    Ability.STR: Effect.FAILS_BODY_SAVES,
    Ability.DEX: Effect.FAILS_BODY_SAVES | Effect.DODGES_WORSE,
}
_ON_THE_DIE = _BETTER | Effect.ATTACKS_WORSE | Effect.HARD_TO_HIT
_NEEDS_A_MAP = (Condition.FRIGHTENED, Condition.INVISIBLE, Condition.BLURRED, Condition.UNCONSCIOUS)


class Bearer(NamedTuple):
    """The attacker or the target, with its conditions."""

    name: str
    conditions: Collection[Condition]


class Edge(NamedTuple):
    """One thing that a condition calls for."""

    name: str  # of whoever has it
    condition: Condition
    effect: Effect
    is_sure: bool = False  # it changes every attack roll of the round


def edges_of(attacker: Bearer, targets: Sequence[Bearer], actions: Sequence[Action]) -> list[Edge]:
    """A round has one kind of die, so a target's condition is sure only if there is no other target."""
    rolls = any(action.to_hit is not None for action in actions)
    against = _BY_TARGET if rolls else Effect.NONE
    for action in actions:
        if action.save and action.save.ability in _BY_SAVE:
            against |= _BY_SAVE[action.save.ability]
    return [
        *_edges(attacker, _BY_ATTACKER if rolls else Effect.NO_ACTIONS, is_alone=True),
        *(edge for each in targets for edge in _edges(each, against, is_alone=len(targets) == 1)),
    ]


def with_edges(action: Action, edges: Sequence[Edge]) -> Action:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    sure = [edge.effect for edge in edges if edge.is_sure]
    if action.to_hit is None or not sure:
        return action
    own = action.advantage
    is_worse = own is Advantage.WORST_OF_TWO or any(each not in _BETTER for each in sure)
    was_better = own in (Advantage.BEST_OF_TWO, Advantage.BEST_OF_THREE)
    if was_better or any(each in _BETTER for each in sure):
        better = own if was_better else Advantage.BEST_OF_TWO
        return replace(action, advantage=Advantage.NONE if is_worse else better)
    return replace(action, advantage=Advantage.WORST_OF_TWO)


def _edges(bearer: Bearer, wanted: Effect, *, is_alone: bool) -> Iterator[Edge]:
    for condition in bearer.conditions:
        for effect in EFFECTS.get(condition, Effect.NONE) & wanted:
            is_sure = is_alone and effect in _ON_THE_DIE and condition not in _NEEDS_A_MAP
            yield Edge(bearer.name, condition, effect, is_sure)
