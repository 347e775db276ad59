"""Actions that are taken outside a creature's own choice of action."""

import numpy as np

from dice_core.combat.simulation.acting import able, act, answer, perform
from dice_core.combat.simulation.arrays import Ints
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import Move
from dice_core.creatures.actions import Aim, Timing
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
            if fighter.side == blow.move.target_side
            for move in battle.repertoire.of[fighter]
            if move.action.timing is timing
        ]


class Auras(Mechanic):
    """Each acts at the end of its owner's turn, even if the owner cannot."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.AURA)

    def turn_ends(self, actors: Actors) -> None:
        for move in self.battle.repertoire.of[actors.fighter]:
            if move.action.timing is Timing.AURA:
                act(self.battle, able(self.battle, actors, Timing.AURA), [move])


class Retaliation(_Triggered):
    """It answers each melee hit, even the one that drops its owner."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.RETALIATION)

    def finished(self, blow: Blow) -> None:
        battle = self.battle
        if blow.move.is_melee and blow.move.action.timing is not Timing.RETALIATION:
            for move, own in self._answers(blow, Timing.RETALIATION):
                hit = own.where(own.lands & (battle.hp.take(own.actors.cells) > 0))
                _, fights, cells = hit.actors
                answer(battle, Blow(move, Actors(move.fighter, fights, hit.targets), cells - fights, cells))


class DeathBursts(_Triggered):
    """One that drops the last of the other side as well loses the party the fight."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.DEATH)

    def dropped(self, blow: Blow, excess: Ints) -> None:
        battle = self.battle
        for move, own in self._answers(blow, Timing.DEATH):
            if move.action.aim is not Aim.SELF:
                dead = Actors(move.fighter, own.actors.fights, own.targets)
                has_targets = battle.roster.count(move.target_side, dead.fights) > 0
                perform(battle, move, dead.where(has_targets & battle.can_pay(dead.cells, move.prices)))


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
