"""Uses that come back at the start of a turn: a recharge, a reaction, legendary actions."""

from dice_core.combat.simulation.blows import Actors
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.creatures.actions import Refill, Timing
from dice_core.creatures.creature import Creature


class Refills(Mechanic):
    """A bonus action, and a rider that is used once a turn, are pools too."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        has_limits = any(action.riders or action.timing is Timing.BONUS for action in creature.actions)
        return bool(creature.pools or has_limits)

    def turn_starts(self, actors: Actors) -> None:
        for uses, pool in zip(self.battle.uses, actors.fighter.pools, strict=False):
            if pool.refill is Refill.TURN:
                uses[actors.cells] = pool.size
            elif pool.refill is Refill.RECHARGE:
                uses[actors.cells[self.battle.rng.integers(1, 7, actors.size) >= pool.recharge]] = pool.size
