"""Actions that are taken outside a creature's own choice of action."""

import numpy as np

from dice_core.combat.simulation.acting import able, act, perform, strike
from dice_core.combat.simulation.arrays import Ints
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import Move
from dice_core.creatures.actions import Timing
from dice_core.creatures.creature import Creature


def _has(creature: Creature, timing: Timing) -> bool:
    return any(action.timing is timing for action in creature.actions)


class _Triggered(Mechanic):
    def _answers(self, blow: Blow, timing: Timing) -> list[tuple[Move, Blow]]:
        """Each such move of the blow's targets, with the part of the blow that its owner took."""
        battle = self.battle
        return [
            (move, blow.where(battle.kinds.take(blow.members) == kind))
            for kind, fighter in enumerate(battle.lineup.fighters)
            if fighter.side != blow.actors.fighter.side
            for move in battle.repertoire.of[fighter]
            if move.action.timing is timing
        ]


class Auras(Mechanic):
    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.AURA)

    def turn_ends(self, actors: Actors) -> None:
        for move in self.battle.repertoire.of[actors.fighter]:
            if move.action.timing is Timing.AURA:
                act(self.battle, able(self.battle, actors, Timing.AURA), [move])


class Retaliation(_Triggered):
    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.RETALIATION)

    def finished(self, blow: Blow) -> None:
        battle = self.battle
        if blow.move.is_melee and blow.move.action.timing is not Timing.RETALIATION:
            for move, own in self._answers(blow, Timing.RETALIATION):
                is_due = (
                    own.lands & (battle.hp.take(own.actors.cells) > 0) & (battle.hp.take(own.targets) > 0)
                )
                hit = own.where(is_due & battle.can_pay(own.targets, move.prices))
                battle.pay(hit.targets, move.prices)
                _, fights, cells = hit.actors
                strike(battle, Blow(move, Actors(move.fighter, fights, hit.targets), cells - fights, cells))


class DeathBursts(_Triggered):
    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.DEATH)

    def dropped(self, blow: Blow, excess: Ints) -> None:
        for move, own in self._answers(blow, Timing.DEATH):
            dead = Actors(move.fighter, own.actors.fights, own.targets)
            perform(
                self.battle,
                move,
                dead.where(self.battle.roster.count(blow.actors.fighter.side, dead.fights) > 0),
            )


class LegendaryActions(Mechanic):
    """One follows each other standing creature's turn, while any are left."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.LEGENDARY)

    def after_turn(self, actors: Actors) -> None:
        battle = self.battle
        for member in np.flatnonzero(self.is_on):
            fighter = battle.lineup.by_member[member]
            legends = Actors(fighter, actors.fights, actors.fights + member)
            legends = able(battle, legends.where(legends.cells != actors.cells), Timing.LEGENDARY)
            battle.note(Happening.LEGENDARY, legends.cells)
            act(battle, legends, battle.repertoire.options(fighter, Timing.LEGENDARY))
