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

_IN_ITS_TURN = (Timing.ACTION, Timing.BONUS, Timing.FREE, Timing.PART)


def _has(creature: Creature, timing: Timing) -> bool:
    return any(timing in (action.timing, action.again) for action in creature.actions)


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

    def _strike_back(self, move: Move, blow: Blow) -> None:
        """The blow's targets make the move against those of its actors who stand."""
        blow = blow.where(self.battle.hp.take(blow.actors.cells) > 0)
        _, fights, cells = blow.actors
        answer(self.battle, Blow(move, Actors(move.fighter, fights, blow.targets), cells - fights, cells))


class Auras(Mechanic):
    """Each acts at the end of its owner's turn, even if the owner cannot."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.AURA)

    def turn_ends(self, actors: Actors) -> None:
        battle = self.battle
        for move in battle.repertoire.of[actors.fighter]:
            if move.action.timing is Timing.AURA and (own := actors.where(battle.permits(actors, move))).size:
                act(battle, able(battle, own, Timing.AURA), [move])


class Retaliation(_Triggered):
    """It answers each melee hit, even the one that drops its owner."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.RETALIATION)

    def finished(self, blow: Blow) -> None:
        if blow.move.is_melee and blow.move.action.timing is not Timing.RETALIATION:
            for move, own in self._answers(blow, Timing.RETALIATION):
                self._strike_back(move, own.where(own.lands))


class Ripostes(_Triggered):
    """It follows a reaction that turned a hit into a miss."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.RIPOSTE)

    def finished(self, blow: Blow) -> None:
        if blow.is_parried is not False:
            for move, own in self._answers(blow, Timing.RIPOSTE):
                self._strike_back(move, own.where(own.is_parried & (self.battle.hp.take(own.targets) > 0)))


class Rampages(Mechanic):
    """It follows a melee attack that drops an enemy, but never another rampage's."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return _has(creature, Timing.RAMPAGE)

    def finished(self, blow: Blow) -> None:
        battle, move = self.battle, blow.move
        if move.is_melee and move.action.timing in _IN_ITS_TURN and self.is_on[move.fighter.members[0]]:
            actors = able(battle, blow.actors.where(battle.hp.take(blow.targets) == 0), Timing.RAMPAGE)
            act(battle, actors, battle.repertoire.options(move.fighter, Timing.RAMPAGE))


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
