"""Damage that heals."""

from dataclasses import replace
from functools import cache

import numpy as np

from dice_core.combat.attack import Defence
from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.draws import DrawTable
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import Move
from dice_core.creatures.creature import Creature
from dice_core.creatures.damage import added, read_damage


class Absorption(Mechanic):
    """What it regains is rolled by itself. An immunity to the same type is what keeps it from harm."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._table = cache(self._by_outcome)

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return bool(creature.absorbs)

    def finished(self, blow: Blow) -> None:
        battle = self.battle
        for kind, fighter in enumerate(battle.lineup.fighters):
            types = fighter.creature.absorbs
            if types and fighter.side != blow.actors.fighter.side and np.any(deals := blow.deals(types)):
                is_it = (battle.kinds.take(blow.members) == kind) & (battle.hp.take(blow.targets) > 0)
                for riders in np.unique(blow.riders):
                    own = blow.where(is_it & deals & (blow.riders == riders))
                    table = self._table(blow.move, int(riders), types)
                    amounts = table.draw(own.outcome, battle.luck(own.size))
                    battle.heal(fighter.side, own.actors.fights, own.members, amounts, "Absorption")

    def _by_outcome(self, move: Move, riders: int, types: tuple[str, ...]) -> DrawTable:
        used = (each for bit, each in enumerate(move.riders) if riders >> bit & 1 and each.is_in_the_hit)
        damage = added(move.attack.damage, *(read_damage(each.rider.damage) for each in used))
        absorbed = tuple(part for part in damage if part.type in types)
        attack = replace(move.attack, damage=absorbed, on_miss=(), on_critical=(), critical_damage=None)
        odds = self.battle.lineup.odds(attack, Defence())
        return DrawTable([odds.damage(outcome) for outcome in Outcome])
