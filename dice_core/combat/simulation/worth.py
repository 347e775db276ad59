"""What a move is worth, in hit points, as far as that is the same in every fight."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.from_creature import dice_of
from dice_core.combat.simulation.arrays import Reals
from dice_core.combat.simulation.lineup import Fighter, Lineup
from dice_core.combat.simulation.moves import (
    OF_THE_ROLL,
    SLOT_LEVELS,
    Move,
    MoveRider,
    afflictions_of,
    moves_of,
)
from dice_core.creatures.actions import LEGENDARY_RESISTANCE, Aim, Refill, Timing, When
from dice_core.creatures.conditions import EFFECTS, Affliction, Condition, Effect, Ends, Figure
from dice_core.creatures.creature import Trait
from dice_core.creatures.rules import Advantage
from dice_core.odds import odds_of

# The share of a creature's usual damage that an effect on it is worth, each round.
_HINDRANCE = {
    Effect.OUT_OF_THE_FIGHT: 1.0,
    Effect.NO_ACTIONS: 1.0,
    Effect.ATTACKS_WORSE: 0.3,
    Effect.ONE_ATTACK: 0.3,
    Effect.EASY_TO_HIT: 0.2,
    Effect.HELPLESS: 0.2,
    Effect.OUT_OF_REACH: 0.2,
    Effect.SPARES_SOURCE: 0.1,
    Effect.NO_REACTIONS: 0.05,
    Effect.NO_BONUS_ACTIONS: 0.05,
}
_A_POINT = {Figure.ATTACKS: 0.08, Figure.AC: 0.05, Figure.SAVES: 0.02, Figure.DAMAGE: 0.08}  # likewise
LASTING_ROUNDS = 2  # of an affliction that does not end by itself
_IF_RESISTED = {True: 0.6, False: 0.2}  # what Legendary Resistance leaves of a save for half, or for none
_BRIEF = frozenset(Ends) - {Ends.SOURCE_DOWN}
_USUALLY = (When.ALWAYS, When.SNEAK, When.ALLY, When.RAGING)  # riders that are counted on
_A_SLOT_LEVEL, _A_USE = 3, 1  # what a hero must gain to spend one


class Worth(NamedTuple):
    """Each has an entry for each member, as the target."""

    damage: Reals  # on average
    hurts: Reals  # the chance of any
    hindrance: Reals  # what its conditions save
    effects: Effect  # of those conditions
    extras: Mapping[When, Reals]  # what its riders add while something is so


class Repertoire:
    """The moves of every fighter, without those that it would never choose."""

    def __init__(self, lineup: Lineup) -> None:
        self.lineup = lineup
        self.of = {fighter: [*moves_of(fighter, lineup)] for fighter in lineup.fighters}
        caused = (each for fighter in lineup.fighters for each in afflictions_of(fighter.creature))
        self._has_silence = any(Effect.NO_SPELLS in effects_of(each) for each in caused)
        self.worth = cache(self._worth)
        self.burden = cache(self._burden)
        self.damage = cache(self._damage)
        self.usual_damage = cache(self._usual_damage)
        self.options = cache(self._options)
        self.phases = cache(self._phases)
        self.steps = cache(lambda move: [self._undominated(step) for step in move.steps])

    def price(self, move: Move) -> float:
        """Heroes have another fight to come. Others only take the lower of two slots that do the same."""
        fighter, total = move.fighter, 0
        for pool in (fighter.pools[price.pool] for price in move.prices):
            if pool.refill in (Refill.SHORT_REST, Refill.LONG_REST):
                total += SLOT_LEVELS.get(pool.name, 0) * _A_SLOT_LEVEL or _A_USE
        return total if fighter.creature.is_hero else total / 1000

    def _burden(self, affliction: Affliction, victim: Fighter) -> float:
        """What an affliction costs its victim's side in a round. A bonus costs less than nothing."""
        if is_immune(victim, affliction):
            return 0
        effects = effects_of(affliction)
        share = sum(weight for effect, weight in _HINDRANCE.items() if effect in effects)
        if affliction.conditions == (Condition.PRONE,):  # it stands up before it attacks
            share = _HINDRANCE[Effect.EASY_TO_HIT]
        if Effect.WEAK in effects and victim.is_brawny:
            share += _HINDRANCE[Effect.ATTACKS_WORSE]
        share -= sum(_A_POINT[shift.figure] * self._mean(shift.dice) for shift in affliction.shifts)
        return share * self.threat(victim) + self._mean(affliction.damage)

    def _mean(self, dice: str) -> float:
        return float(odds_of(dice_of(dice or 0), self.lineup.budget).mean)

    def threat(self, fighter: Fighter) -> float:
        """The damage of its usual round, against the average enemy."""
        return float(self.usual_damage(fighter)[self.lineup.enemies(fighter)].mean())

    def most_damage(self, moves: Iterable[Move]) -> Reals:
        """Against each member, the average damage of the best of these."""
        most: Reals = np.max([np.zeros(self.lineup.size), *(self.damage(move)[0] for move in moves)], axis=0)
        return most

    def _usual_damage(self, fighter: Fighter) -> Reals:
        actions = (move for move in self.of[fighter] if move.action.timing is Timing.ACTION)
        return self.most_damage(move for move in actions if move.is_always_ready)

    def _options(self, fighter: Fighter, timing: Timing) -> list[Move]:
        return self._undominated([move for move in self.of[fighter] if move.action.timing is timing])

    def _phases(self, fighter: Fighter) -> list[tuple[Timing, list[Move]]]:
        """A bonus action that helps comes before the action, and one that harms comes after it."""
        bonus = self.options(fighter, Timing.BONUS)
        phases = [
            (Timing.BONUS, [move for move in bonus if move.action.aim is not Aim.ENEMY]),
            (Timing.ACTION, self.options(fighter, Timing.ACTION)),
            (Timing.BONUS, [move for move in bonus if move.action.aim is Aim.ENEMY]),
            (Timing.FREE, self.options(fighter, Timing.FREE)),
        ]
        return [(timing, moves) for timing, moves in phases if moves]

    def _undominated(self, moves: Sequence[Move]) -> list[Move]:
        kept: list[Move] = []
        for move in moves:
            if not any(self._outdoes(other, move) for other in kept):
                kept = [*(other for other in kept if not self._outdoes(move, other)), move]
        return kept

    def _outdoes(self, move: Move, other: Move) -> bool:
        """Whether it is as good against every enemy, and ready whenever the other is."""
        if any(each.action.aim is not Aim.ENEMY or not _is_steady(each) for each in (move, other)):
            return False
        if not set(move.prices) <= set(other.prices) or move.action.targets < other.action.targets:
            return False
        if move.action.is_spell > other.action.is_spell and self._has_silence:
            return False
        own, theirs = self.worth(move), self.worth(other)
        leads = [own.damage - theirs.damage, own.hindrance - theirs.hindrance]
        leads += [leads[0] + own.extras.get(when, 0) - extra for when, extra in theirs.extras.items()]
        return bool(np.min(leads) >= 0)

    def _damage(self, move: Move) -> tuple[Reals, Reals]:
        """The average and the chance of any. Of steps, only the choices that are always ready count."""
        size = self.lineup.size
        if move.action.steps:
            steps = [[self.damage(each) for each in step if each.is_always_ready] for step in move.steps]
            best = np.array(
                [np.max([np.zeros((2, size)), *map(np.array, step)], axis=0) for step in steps]
            ).reshape(-1, 2, size)
            return best[:, 0].sum(axis=0), 1 - (1 - best[:, 1]).prod(axis=0)
        usual = {
            bit: each
            for bit, each in enumerate(move.riders)
            if each.rider.when in _USUALLY and not (each.rider.costs or each.rider.up_to)
        }
        damage, hurts = self._hit_damage(move, sum(1 << bit for bit in usual))
        for each in usual.values():
            damage = damage + _usual_chances(move)[1] * each.reaches * self.damage(each.move)[0]
        return damage, hurts

    def _hit_damage(self, move: Move, riders: int) -> tuple[Reals, Reals]:
        """The same, of one blow with a bit for each rider that is used."""
        chances, table = -np.diff(_usual_chances(move), axis=0, prepend=1, append=0).T, move.damage(riders)
        damage, hurts = (
            (chances * figures.reshape(2, self.lineup.size, len(Outcome))[0]).sum(axis=1)
            for figures in (table.means, table.above_zero)
        )
        return damage, hurts

    def _worth(self, move: Move) -> Worth:
        if move.action.steps:
            return self._worth_of_steps(move)
        affliction, lands = move.action.affliction, _usual_chances(move)[1]
        hindrance = self.lineup.column(partial(self._saved, move), float)
        effects = effects_of(affliction) if affliction else Effect.NONE
        extras: dict[When, Reals] = {}
        for bit, each in enumerate(move.riders):
            when = each.rider.when
            if each.rider.costs or each.rider.replaces:
                continue
            if when in _USUALLY:
                hindrance = hindrance + self._aftermath(each)
                effects |= self.worth(each.move).effects
            elif when not in OF_THE_ROLL:
                added = self._hit_damage(move, 1 << bit)[0] - self._hit_damage(move, 0)[0]
                later = each.reaches * self.damage(each.move)[0] + self._aftermath(each)
                extras[when] = extras.get(when, 0) + each.reaches * added + lands * later
        damage, hurts = self.damage(move)
        if save := move.action.save:
            can_resist = self.lineup.column(lambda target: target.has_pool(LEGENDARY_RESISTANCE))
            damage = np.where(can_resist, damage * _IF_RESISTED[save.halves], damage)
        return Worth(damage, hurts, hindrance * lands, effects, extras)

    def _worth_of_steps(self, move: Move) -> Worth:
        """Only the choices that are always ready count, and only the worst of their conditions."""
        hindrance, effects = np.zeros(self.lineup.size), Effect.NONE
        extras: dict[When, Reals] = {}
        for step in move.steps:
            best: dict[When, Reals] = {}
            for own in (self.worth(each) for each in step if each.is_always_ready):
                hindrance, effects = np.maximum(hindrance, own.hindrance), effects | own.effects
                best |= {when: np.maximum(best.get(when, 0), extra) for when, extra in own.extras.items()}
            extras |= {when: extras.get(when, 0) + extra for when, extra in best.items()}
        return Worth(*self.damage(move), hindrance, effects, extras)

    def _saved(self, move: Move, target: Fighter) -> float:
        """By the move's own affliction, and by stopping a regeneration."""
        regeneration, affliction = target.creature.regeneration, move.action.affliction
        types = {name for name, _ in move.attack.damage}
        stopped = regeneration.amount if regeneration and types.intersection(regeneration.banes) else 0
        if not affliction or target.side == move.fighter.side or target.has_pool(LEGENDARY_RESISTANCE):
            return stopped
        rounds = 1 if _BRIEF.intersection(affliction.ends) else LASTING_ROUNDS
        later = self.burden(affliction.worsens_to, target) / 2 if affliction.worsens_to else 0
        return stopped + rounds * self.burden(affliction, target) + later

    def _aftermath(self, each: MoveRider) -> Reals:
        """What a rider is worth beside its own damage."""
        hp = self.lineup.hp.means
        slain = hp * (each.rider.drops | (hp <= each.rider.slays_up_to))
        reaches = each.reaches & (hp <= (each.rider.up_to or hp))
        followed = _usual_chances(each.move)[1] * self.most_damage(each.follow_ups)
        total: Reals = reaches * (self.worth(each.move).hindrance + slain + followed)
        return total


def effects_of(affliction: Affliction) -> Effect:
    """Of all its conditions together."""
    effects = Effect.NONE
    for condition in affliction.conditions:
        effects |= EFFECTS.get(condition, Effect.NONE)
    return effects


def is_immune(fighter: Fighter, affliction: Affliction) -> bool:
    """Immunity to its first condition prevents the whole affliction."""
    creature = fighter.creature
    sleep = (Condition.EXHAUSTION,) * (Trait.SLEEPLESS in creature.traits)  # which that spell starts with
    return any(first in (*creature.condition_immunities, *sleep) for first in affliction.conditions[:1])


def _is_steady(move: Move) -> bool:
    """Whether its worth is all in `Worth`, and does not wait on a use or on the state of a fight."""
    is_sustained = move.is_repeat or move.action.again
    return (
        move.action.needs is When.ALWAYS
        and not is_sustained
        and all(any(option.is_always_ready for option in step) or not move.prices for step in move.steps)
    )


def _usual_chances(move: Move) -> Reals:
    way = {Advantage.NONE: 0, Advantage.WORST_OF_TWO: 2}.get(move.attack.advantage, 1)
    return move.chances().reshape(3, 4, -1)[:, way].astype(float)
