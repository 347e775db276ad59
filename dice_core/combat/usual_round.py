"""The round of attacks that a creature can make every turn, which is what exact odds are about."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from dice_core.combat.attack import Attack, Defence, Round
from dice_core.combat.from_creature import attack_of
from dice_core.combat.matchup import Matchup
from dice_core.creatures.actions import Action, Aim, Rider, Timing, When
from dice_core.creatures.creature import Creature
from dice_core.creatures.damage import added, read_damage, typed_like
from dice_core.creatures.rules import Advantage
from dice_core.creatures.spells import with_spells
from dice_core.odds import Budget


class UsualRound(NamedTuple):
    """A round of attacks, and the parts of the creature that it was made from."""

    round: Round  # with no attacks, if the creature has none that it can repeat
    actions: tuple[Action, ...]  # the one behind each attack
    once: tuple[Rider, ...]  # those that make up the round's rider


def usual_round(creature: Creature, defence: Defence, budget: Budget) -> UsualRound:
    """Its action and bonus action with the highest average damage, among those that cost nothing.

    An action is taken against a defence that lacks what it rolls against only if there is no other.
    """
    creature = with_spells(creature)

    @cache
    def merit(actions: tuple[Action, ...]) -> tuple[bool, float]:
        if not all(can_target(action, defence) for action in actions):
            return False, 0
        return True, Matchup(round_of(actions, creature, defence).round, defence, budget).round_mean

    def best(choices: Sequence[tuple[Action, ...]]) -> tuple[Action, ...]:
        return max(choices, key=merit) if choices[1:] else next(iter(choices), ())

    def attacks_in(action: Action) -> tuple[Action, ...]:
        if not action.steps:
            return (action,) if _can_hurt(action) else ()
        steps = (
            [(each,) for each in usable if each.name in step and _can_hurt(each)] for step in action.steps
        )
        return tuple(attack for choices in steps for attack in best(choices))

    def best_at(timing: Timing) -> tuple[Action, ...]:
        return best([own for action in usable if action.timing is timing and (own := attacks_in(action))])

    usable = [action for action in creature.actions if is_at_will(action)]
    main, more = best_at(Timing.ACTION), best_at(Timing.BONUS)
    can_add = all(can_target(action, defence) for action in more)
    return round_of(main + more if can_add or not main else main, creature, defence)


def is_at_will(action: Action) -> bool:
    """Whether it can be taken against any enemy, every turn."""
    is_for_anyone = action.needs in (When.ALWAYS, When.TARGET_FREE) and not (action.largest or action.spares)
    return is_for_anyone and not action.costs and action.aim is Aim.ENEMY


def can_target(action: Action, defence: Defence) -> bool:
    """Whether the defence has what the action rolls against."""
    if action.to_hit is not None:
        return defence.ac is not None
    return action.save is None or bool(defence.saves)


def counted_riders(action: Action, defence: Defence) -> Iterator[Rider]:
    """Those whose damage is in the usual round. A rogue is taken to have an ally beside its target."""
    for rider in action.riders:
        applies = {
            When.ALWAYS: True,
            When.SNEAK: action.advantage is not Advantage.WORST_OF_TWO,
            When.ADVANTAGE: action.advantage in (Advantage.BEST_OF_TWO, Advantage.BEST_OF_THREE),
        }.get(rider.when)
        is_limited = rider.costs or rider.largest or rider.spares or rider.replaces or rider.up_to
        can_save = not rider.save or (defence.saves and not action.save and not rider.once_a_turn)
        if rider.damage and applies and can_save and not is_limited:
            yield rider


def _can_hurt(action: Action) -> bool:
    return bool(action.damage or any(rider.damage for rider in action.riders))


def round_of(actions: Sequence[Action], creature: Creature, defence: Defence) -> UsualRound:
    """These actions, which have no steps, with the riders that count."""
    attacks, once = [], dict[str, Rider]()
    for place, action in enumerate(actions):
        attack = attack_of(action, creature.rules, sum(each.to_hit is not None for each in actions[:place]))
        for rider in counted_riders(action, defence):
            if rider.once_a_turn:
                once.setdefault(rider.name, rider)
            else:
                attack = _with_rider(attack, rider)
        attacks.append(attack)
    extra = added(*(read_damage(rider.damage) for rider in once.values()))
    return UsualRound(Round(tuple(attacks), extra), tuple(actions), tuple(once.values()))


def _with_rider(attack: Attack, rider: Rider) -> Attack:
    damage = typed_like(read_damage(rider.damage), attack.damage)
    if rider.save:
        effect = Attack(damage, rider.save, is_magical=attack.is_magical, rules=attack.rules)
        return replace(attack, after_hit=(*attack.after_hit, effect))
    critical = attack.critical_damage and added(attack.critical_damage, damage)
    return replace(attack, damage=added(attack.damage, damage), critical_damage=critical)
