"""The names of what a creature has and exact odds do not count."""

from collections.abc import Iterator, Sequence

from dice_core.combat.attack import Defence
from dice_core.combat.usual_round import UsualRound, counted_riders, is_at_will
from dice_core.creatures.actions import LEGENDARY_ACTIONS, LEGENDARY_RESISTANCE, Action, Aim, Timing
from dice_core.creatures.creature import Creature, Trait

_AGAINST_ATTACKS = (Trait.RECKLESS, Trait.INVISIBLE, Trait.BLURRED, Trait.REACTIVE)
_AGAINST_SAVES = (Trait.MAGIC_RESISTANCE, Trait.EVASION, Trait.COMMANDING)
_ONLY_DEFENSIVE = (
    Trait.BLURRED,
    Trait.UNDEAD_FORTITUDE,
    Trait.REACTIVE,
    Trait.SLEEPLESS,
    Trait.MAGIC_RESISTANCE,
    Trait.EVASION,
)
_CHOSEN_AMONG = (Timing.ACTION, Timing.BONUS, Timing.PART)


def left_out_of_attack(creature: Creature, usual: UsualRound, defence: Defence) -> list[str]:
    """What the attacker has beyond its usual round. An attack that is merely worse is not named."""
    names = [
        *(name for action in usual.actions for name in _effects(action, defence)),
        *attacking_traits(creature),
        *(
            LEGENDARY_ACTIONS if action.timing is Timing.LEGENDARY else action.name
            for action in creature.actions
            if not (_is_an_option(action) or action.healing)
        ),
        *(["spells other than cantrips"] if creature.casting else []),
        *creature.unmodelled,
    ]
    return [*dict.fromkeys(names)]


def left_out_of_defence(creature: Creature, usual: UsualRound) -> list[str]:
    """What could help the target to last against that round."""
    names = [
        *(["Regeneration"] if creature.regeneration else []),
        *(["Relentless"] if creature.relentless else []),
        *answers_to(creature, usual.actions),
        *(action.name for action in creature.actions if action.healing),
        *(["spells"] if creature.casting else []),
        *creature.unmodelled,
    ]
    return [*dict.fromkeys(names)]


def attacking_traits(creature: Creature) -> list[str]:
    """The names of its traits, but for those that only defend it."""
    return [trait.value for trait in creature.traits if trait not in _ONLY_DEFENSIVE]


def answers_to(creature: Creature, actions: Sequence[Action]) -> list[str]:
    """What the target has that could change the d20s of those actions, or their damage."""
    rolls = any(action.to_hit is not None for action in actions)
    saves = any(action.save for action in actions)
    casts = any(action.is_spell for action in actions)
    traits = _AGAINST_ATTACKS * rolls + _AGAINST_SAVES * saves
    return [
        *(trait.value for trait in creature.traits if trait in traits),
        *(["its advantage on some saves"] if saves and creature.resolves else []),
        *(f"{name.title()} Absorption" for name in creature.absorbs),
        *(pool.name for pool in creature.pools if saves and pool.name == LEGENDARY_RESISTANCE),
        *(reaction.name for reaction in creature.reactions if (casts if reaction.counters else rolls)),
    ]


def is_plain(creature: Creature) -> bool:
    """Whether the exact encounter holds all that it has: one round of attacks, the same against anyone."""
    more = (creature.traits, creature.pools, creature.reactions, creature.casting, creature.regeneration)
    if creature.initiative is not None or creature.is_hero or creature.relentless or any(more):
        return False
    if creature.resolves or creature.absorbs:
        return False
    return sum(action.timing is not Timing.PART for action in creature.actions) <= 1 and all(
        _is_an_option(action)
        and not (action.is_area or action.targets > 1 or action.healing)
        and not any(_effects(action, Defence()))
        and all(len(step) == 1 for step in action.steps)
        for action in creature.actions
    )


def _is_an_option(action: Action) -> bool:
    """Whether the usual round could have been made of it."""
    hurts = action.steps or action.damage or any(rider.damage for rider in action.riders)
    return bool(hurts) and action.aim is Aim.ENEMY and action.timing in _CHOSEN_AMONG and is_at_will(action)


def _effects(action: Action, defence: Defence) -> Iterator[str]:
    counted = [*counted_riders(action, defence)]
    immunizes = action.save and action.save.immunizes
    does_more = bool(action.affliction or action.fate or action.again or action.hits_held or immunizes)
    for rider in action.riders:
        extras = (rider.affliction, rider.boon, rider.drains, rider.feeds, rider.slays_up_to, rider.follow_up)
        more = (rider.drops, rider.fate, rider.save and rider.save.immunizes)
        if rider.name and rider not in counted:
            yield rider.name
        elif rider.damage and rider not in counted:
            yield f"the extra damage of {action.name}"
        else:
            does_more = does_more or any(extras) or any(more)
    if does_more:
        yield f"the effects of {action.name}"
