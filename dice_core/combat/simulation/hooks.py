"""The moments at which a mechanic can step into a fight. Each does nothing unless it is overridden."""

from dice_core.combat.simulation.arrays import Ints, Mask
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.moves import Move
from dice_core.combat.simulation.settings import MemberState
from dice_core.creatures.actions import Timing


class Hooks:
    """In the order in which they come."""

    def resumed(self, member: int, state: MemberState) -> None:
        """The fight starts part of the way through, with a member in this state."""

    def fallen_turn(self, fights: Ints, cells: Ints) -> None:
        """The turn of heroes who are at 0 hit points."""

    def turn_starts(self, actors: Actors) -> None:
        """Whether or not they can act."""

    def allows(self, actors: Actors, timing: Timing) -> Mask:
        """Who may take such an action. `Timing.PART` asks about a second step."""
        return True

    def permits(self, actors: Actors, move: Move) -> Mask:
        """Who may choose this move."""
        return True

    def starting(self, actors: Actors, move: Move) -> Mask:
        """They have chosen it. Who goes through with it?"""
        return True

    def aiming(self, actors: Actors, members: Ints) -> None:
        """Change whom they attack, in place."""

    def rolling(self, blow: Blow) -> None:
        """Give advantage, disadvantage or a shift."""

    def rolled(self, blow: Blow) -> None:
        """Change the outcome, and choose riders."""

    def damaging(self, blow: Blow) -> None:
        """Change the damage before it is taken."""

    def damaged(self, blow: Blow) -> None:
        """It has been taken, and nobody has dropped yet."""

    def dropped(self, blow: Blow, excess: Ints) -> None:
        """Each of its targets has dropped, with this much damage left over."""

    def finished(self, blow: Blow) -> None:
        """Whatever follows a blow, such as a condition."""

    def turn_ends(self, actors: Actors) -> None:
        """For those still standing."""

    def after_turn(self, actors: Actors) -> None:
        """Between their turn and the next one."""
