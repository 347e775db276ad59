"""Traits that bend saving throws."""

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.creatures.actions import LEGENDARY_RESISTANCE
from dice_core.creatures.conditions import Effect
from dice_core.creatures.creature import Creature, Trait
from dice_core.creatures.rules import Ability


class MagicResistance(Mechanic):
    """Advantage on saves against spells and other magical effects."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return Trait.MAGIC_RESISTANCE in creature.traits

    def rolling(self, blow: Blow) -> None:
        if blow.move.action.save and blow.move.action.is_spell:
            blow.better = blow.better | self.is_on.take(blow.members)


class Evasion(Mechanic):
    """Of a Dexterity save for half, a success takes nothing and a failure takes half."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return Trait.EVASION in creature.traits

    def damaging(self, blow: Blow) -> None:
        save = blow.move.action.save
        if save and save.halves and save.ability is Ability.DEX:
            evades = self.is_on.take(blow.members) & ~self.battle.has(blow.targets, Effect.NO_ACTIONS)
            blow.damage = np.where(evades, blow.damage // 2 * blow.lands, blow.damage)


class LegendaryResistance(Mechanic):
    """It is spent on each failed save, while any is left."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(pool.name == LEGENDARY_RESISTANCE for pool in creature.pools)

    def rolled(self, blow: Blow) -> None:
        battle, save = self.battle, blow.move.action.save
        for kind, fighter in enumerate(battle.lineup.fighters):
            if save and fighter.side != blow.actors.fighter.side and fighter.has_pool(LEGENDARY_RESISTANCE):
                uses = battle.uses[fighter.pool(LEGENDARY_RESISTANCE)]
                resists = (
                    blow.lands & (battle.kinds.take(blow.members) == kind) & (uses.take(blow.targets) > 0)
                )
                uses[blow.targets[resists]] -= 1
                blow.outcome[resists] = Outcome.HALF if save.halves else Outcome.MISS
                battle.note(Happening.WITH, blow.targets[resists], LEGENDARY_RESISTANCE)
