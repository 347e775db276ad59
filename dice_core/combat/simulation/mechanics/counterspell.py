"""A reaction that stops a spell as it is cast."""

import numpy as np

from dice_core.combat.simulation.arrays import Mask
from dice_core.combat.simulation.blows import Actors
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.mechanics.reactions import react
from dice_core.combat.simulation.moves import SLOT_LEVELS, Move
from dice_core.creatures.actions import Refill
from dice_core.creatures.creature import Creature


class Counterspell(Mechanic):
    """The first enemy who can tries it. A spell that fails wastes its action, but not its slot."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(reaction.counters for reaction in creature.reactions)

    def starting(self, actors: Actors, move: Move) -> Mask:
        battle, side = self.battle, actors.fighter.side
        if not (self.is_on_side(1 - side) and any(cost.pool in SLOT_LEVELS for cost in move.action.costs)):
            return True
        is_untried, fails = np.ones(actors.size, bool), np.zeros(actors.size, bool)
        for member in battle.lineup.sides[1 - side]:
            enemy, cells = battle.lineup.by_member[member], actors.fights + member
            for reaction in (each for each in enemy.creature.reactions if each.counters):
                wants = is_untried & battle.roster.holds(enemy.side, actors.fights, cells)
                tries = react(battle, enemy, reaction, cells, wants)
                is_untried &= ~tries
                fails |= tries & ~battle.holds_out(actors.cells - actors.fights, reaction.counters)
        pools = actors.fighter.pools
        battle.pay(
            actors.cells[fails], [each for each in move.prices if pools[each.pool].refill is Refill.TURN]
        )
        battle.note(Happening.LAPSED, actors.cells[fails], move.action.name)
        return ~fails
