"""What conditions do to rolls and to turns. `afflictions` says who has them."""

from functools import reduce
from operator import or_

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.arrays import Flags, Ints, Mask
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import Move, afflictions_of
from dice_core.combat.simulation.worth import effects_of
from dice_core.creatures.actions import Timing
from dice_core.creatures.conditions import Condition, Effect
from dice_core.creatures.creature import Creature, Trait
from dice_core.creatures.rules import Ability

_OF_TRAITS = {
    Trait.RECKLESS: Effect.ATTACKS_BETTER | Effect.EASY_TO_HIT,
    Trait.INVISIBLE: Effect.ATTACKS_BETTER | Effect.HARD_TO_HIT,
    Trait.BLURRED: Effect.HARD_TO_HIT,
}
_WORSE_OR_WEAK = Effect.ATTACKS_WORSE | Effect.WEAK
_SAVES_WORSE = {Ability.STR: Effect.WEAK, Ability.DEX: Effect.DODGES_WORSE}
_BARRING = {
    **dict.fromkeys((Timing.FREE, Timing.PART, Timing.RAMPAGE), Effect.NO_ACTIONS | Effect.ONE_ATTACK),
    Timing.BONUS: Effect.NO_ACTIONS | Effect.ONE_ATTACK | Effect.NO_BONUS_ACTIONS,
    Timing.AURA: Effect.NONE,  # it acts by itself
}


def innate_effects(creature: Creature) -> int:
    """The bits of `Effect` that its traits always give it."""
    return reduce(or_, (_OF_TRAITS.get(trait, Effect.NONE).value for trait in creature.traits), 0)


class Conditions(Mechanic):
    """Plays each `Effect`. One that nobody in the fight can have is never looked for."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        lineup = battle.lineup
        innate = lineup.each(lambda fighter: innate_effects(fighter.creature))
        caused = [effects_of(each).value for own in lineup.fighters for each in afflictions_of(own.creature)]
        battle.status.reshape(-1, lineup.size)[:] = battle.innate[:] = innate
        self._possible = reduce(or_, [*innate, *caused])

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return bool(innate_effects(creature) or any(afflictions_of(creature)))

    def allows(self, actors: Actors, timing: Timing) -> Mask:
        barring = _BARRING.get(timing, Effect.NO_ACTIONS)
        barred = self._has(actors.cells, barring)
        if self._possible & (Effect.SPARES_SOURCE | Effect.OUT_OF_REACH).value:
            enemies = self.battle.roster.count(1 - actors.fighter.side, actors.fights)
            spares = timing is not Timing.AURA and self._has(actors.cells, Effect.SPARES_SOURCE)
            is_away = timing is Timing.AURA and self.battle.has(actors.cells, Condition.BANISHED)
            barred = barred | (enemies == 0) | ((enemies == 1) & spares) | is_away
        return True if barred is False else np.logical_not(barred)

    def permits(self, actors: Actors, move: Move) -> Mask:
        is_cast = move.action.is_spell and not move.is_repeat
        is_silenced = is_cast and self._has(actors.cells, Effect.NO_SPELLS)
        return True if is_silenced is False else np.logical_not(is_silenced)

    def aiming(self, actors: Actors, members: Ints) -> None:
        if (is_inside := self._has(actors.cells, Effect.OUT_OF_REACH)) is not False:
            members[is_inside] = self.battle.holder.take(actors.cells[is_inside])

    def rolling(self, blow: Blow) -> None:
        move, actors, targets = blow.move, blow.actors.cells, blow.targets
        if move.is_attack_roll:
            near, far = (Effect.LYING, Effect.NONE) if move.is_melee else (Effect.NONE, Effect.LYING)
            blow.better |= self._has(actors, Effect.ATTACKS_BETTER)
            blow.better |= self._has(targets, Effect.EASY_TO_HIT | near)
            uses_strength = move.is_melee and not move.action.is_spell and move.fighter.is_brawny
            blow.worse |= self._has(actors, _WORSE_OR_WEAK if uses_strength else Effect.ATTACKS_WORSE)
            blow.worse |= self._has(targets, Effect.HARD_TO_HIT | far)
        elif move.action.save and move.action.save.ability in _SAVES_WORSE:
            blow.worse |= self._has(targets, _SAVES_WORSE[move.action.save.ability])
        blow.is_raging = self._has(targets, Effect.HALVES_PHYSICAL)

    def rolled(self, blow: Blow) -> None:
        save = blow.move.action.save
        if blow.move.is_melee and (is_helpless := self._has(blow.targets, Effect.HELPLESS)) is not False:
            blow.outcome[blow.lands & is_helpless] = Outcome.CRITICAL
        elif save and save.ability in (Ability.STR, Ability.DEX):
            fails = self._has(blow.targets, Effect.FAILS_BODY_SAVES)
            blow.outcome[~blow.lands & fails & blow.move.reaches.take(blow.members)] = Outcome.HIT

    def _has(self, cells: Ints, effects: Effect) -> Flags | bool:
        return self.battle.has(cells, effects) if self._possible & effects.value else False
