"""What every mechanic has in common."""

from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.hooks import Hooks
from dice_core.creatures.creature import Creature


class Mechanic(Hooks):
    """One rule, with any state of its own. A fight in which nobody has it pays nothing for it."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.is_on = battle.lineup.column(lambda fighter: self.is_had_by(fighter.creature), bool)  # by member
        self._sides = {fighter.side for fighter in battle.lineup.fighters if self.is_on[fighter.members[0]]}

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        """Whether this creature brings the mechanic into a fight."""
        raise NotImplementedError

    def is_on_side(self, side: int) -> bool:
        """Whether anyone on this side has it."""
        return side in self._sides
