"""Damage, healing and death saves."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from dice_core.combat.damage_rules import FORTITUDE_DC, allows_fortitude, resisting
from dice_core.combat.from_creature import defence_of
from dice_core.combat.tracker.state import SAVES_NEEDED, Participant
from dice_core.creatures.creature import Creature
from dice_core.creatures.rules import Ability
from dice_core.errors import DiceError, quote
from dice_core.notation import Expression
from dice_core.rolling import Roller

_DEATH_SAVE_DC = 10


class Fortitude(NamedTuple):
    """The save that Undead Fortitude allowed."""

    total: int
    dc: int


def after_defences(creature: Creature, by_type: Mapping[str, int], *, is_magical: bool) -> dict[str, int]:
    """How much of each type gets through."""
    defence = defence_of(creature)
    return {name: resisting(defence, name, is_magical=is_magical).taken(n) for name, n in by_type.items()}


def struck(
    who: Participant, creature: Creature, taken: Mapping[str, int], roller: Roller, *, is_critical: bool
) -> tuple[Participant, Fortitude | None]:
    """After one blow, which may stop its regeneration, or be survived by Undead Fortitude."""
    damage, defence = sum(taken.values()), defence_of(creature)
    after = hurt(who, damage, is_critical=is_critical)
    if creature.regeneration and any(taken.get(bane) for bane in creature.regeneration.banes):
        after = replace(after, has_met_bane=True)
    if who.is_down or not after.is_down or not allows_fortitude(defence, taken, is_critical=is_critical):
        return after, None
    bonus = roller.roll(Expression(defence.save(Ability.CON), "")).total if defence.saves else 0
    save = Fortitude(roller.draw(range(1, 21), 1)[0] + bonus, FORTITUDE_DC + damage)
    return with_hp(after, 1) if save.total >= save.dc else after, save


def regenerated(who: Participant) -> Participant:
    """As its turn starts."""
    regained = 0 if who.has_met_bane or who.is_down else who.regeneration
    return replace(healed(who, regained), has_met_bane=False)


def hurt(who: Participant, damage: int, *, is_critical: bool = False) -> Participant:
    """Temporary hit points go first. A hero dies if what is left over at 0 is as much as their maximum."""
    absorbed = min(who.temporary_hp, damage)
    after, left = replace(who, temporary_hp=who.temporary_hp - absorbed), damage - absorbed
    if who.hp is None or who.max_hp is None:
        return replace(after, damage=who.damage + left)
    after = replace(after, damage=min(who.max_hp, who.damage + left))
    if not (who.is_hero and left and after.is_down):
        return after
    if left - who.hp >= who.max_hp:
        return replace(after, failures=SAVES_NEEDED)
    if not who.is_down:
        return after
    failures = min(SAVES_NEEDED, who.failures + 1 + is_critical)
    return replace(after, successes=who.successes % SAVES_NEEDED, failures=failures)  # no longer stable


def healed(who: Participant, amount: int) -> Participant:
    """Any healing also clears its death saves."""
    _refuse_the_dead(who)
    return replace(who, damage=max(0, who.damage - amount), successes=0, failures=0) if amount else who


def with_temporary(who: Participant, amount: int) -> Participant:
    """They do not add up, so the larger amount stays. 0 takes them away."""
    return replace(who, temporary_hp=amount and max(amount, who.temporary_hp))


def with_hp(who: Participant, hp: int) -> Participant:
    """Sets them outright, which can raise the dead, and raises the maximum if it has to."""
    most = max(hp, who.max_hp or 1)
    after = replace(who, max_hp=most, damage=most - hp)
    return replace(after, successes=0, failures=0) if hp else after


def with_maximum(who: Participant, most: int) -> Participant:
    """Someone who had no hit points keeps the damage that they have taken."""
    if most < 1:
        raise DiceError("A maximum must be at least 1.")
    hp = max(0, most - who.damage) if who.hp is None else min(who.hp, most)
    return replace(who, max_hp=most, damage=most - hp)


def after_death_save(who: Participant, natural: int) -> Participant:
    """`natural` is the d20. A 20 brings it back with 1 hit point."""
    _check_dying(who)
    if natural == 20:
        return healed(who, 1)
    if natural >= _DEATH_SAVE_DC:
        return (
            stabilised(who)
            if who.successes + 1 == SAVES_NEEDED
            else replace(who, successes=who.successes + 1)
        )
    return replace(who, failures=min(SAVES_NEEDED, who.failures + 1 + (natural == 1)))


def stabilised(who: Participant) -> Participant:
    """Still down, but making no more death saves."""
    _check_dying(who)
    return replace(who, successes=SAVES_NEEDED, failures=0)


def _check_dying(who: Participant) -> None:
    _refuse_the_dead(who)
    if not who.is_dying:
        raise DiceError(f"{quote(who.name)} is not dying.")


def _refuse_the_dead(who: Participant) -> None:
    if who.is_dead:
        raise DiceError(
            f"{quote(who.name)} is dead. To bring them back, set their hit points.",
            spellings=[f"/fight hp {who.name} =1"],
        )
