"""Regeneration, and the damage that stops it."""

from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.creatures.creature import Creature


class Regenerating(Mechanic):
    """At the start of the turn, unless a bane struck since the last."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._is_stopped = battle.cells(bool)

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return creature.regeneration is not None

    def turn_starts(self, actors: Actors) -> None:
        if regeneration := actors.fighter.creature.regeneration:
            fighter, fights, cells = actors.where(~self._is_stopped.take(actors.cells))
            self.battle.heal(fighter.side, fights, cells - fights, regeneration.amount, "Regeneration")
            self._is_stopped[actors.cells] = False

    def damaged(self, blow: Blow) -> None:
        for kind, fighter in enumerate(self.battle.lineup.fighters):
            regeneration = fighter.creature.regeneration
            if regeneration and fighter.side != blow.actors.fighter.side:
                is_hurt = (self.battle.kinds.take(blow.members) == kind) & (blow.damage > 0)
                self._is_stopped[blow.targets[is_hurt & blow.deals(regeneration.banes)]] = True
