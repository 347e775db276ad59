"""Traits that bend saving throws."""

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.arrays import Ints
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.circumstances import is_bloodied
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.creatures.actions import LEGENDARY_RESISTANCE
from dice_core.creatures.conditions import Effect
from dice_core.creatures.creature import Creature, Trait
from dice_core.creatures.rules import Ability

_BITS = 63


class MagicResistance(Mechanic):
    """Advantage on saves against spells and other magical effects."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return Trait.MAGIC_RESISTANCE in creature.traits

    def rolling(self, blow: Blow) -> None:
        if blow.move.action.save and blow.move.action.is_spell:
            blow.better = blow.better | self.is_on.take(blow.members)


class Resolves(Mechanic):
    """Advantage on some saves, as from Brave or Sure-Footed."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return bool(creature.resolves)

    def rolling(self, blow: Blow) -> None:
        battle, move, save = self.battle, blow.move, blow.move.action.save
        if not (save and self.is_on_side(move.target_side)):
            return
        for kind, fighter in enumerate(battle.lineup.fighters):
            for resolve in fighter.creature.resolves:
                is_of_ability = not resolve.abilities or save.ability in resolve.abilities
                is_of_condition = not resolve.conditions or move.threatens.intersection(resolve.conditions)
                if is_of_ability and is_of_condition and (move.action.is_spell or not resolve.only_spells):
                    is_so = not resolve.only_bloodied or is_bloodied(battle, blow.targets)
                    blow.better = blow.better | (is_so & (battle.kinds.take(blow.members) == kind))


class Immunizing(Mechanic):
    """One success against such a save stands for the rest of the fight."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._saved: dict[str, Ints] = {}  # by action and cell: a bit for each creature that it came from

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        saves = [save for own in creature.actions for save in (own.save, *(each.save for each in own.riders))]
        return any(save and save.immunizes for save in saves)

    def rolled(self, blow: Blow) -> None:
        action = blow.move.action
        if action.save and action.save.immunizes:
            if action.name not in self._saved:
                self._saved[action.name] = self.battle.cells(np.int64)
            saved, bits = self._saved[action.name], 1 << (blow.actors.cells - blow.actors.fights) % _BITS
            success = Outcome.HALF if action.save.halves else Outcome.MISS
            blow.outcome[saved.take(blow.targets) & bits != 0] = success
            saved[blow.targets] |= bits * ~blow.lands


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
