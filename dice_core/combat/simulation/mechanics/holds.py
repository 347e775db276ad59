"""What comes of holding a creature, beside the conditions that it is under."""

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.afflicting import begin, case_of, end
from dice_core.combat.simulation.arrays import Ints, Mask
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.cases import Case
from dice_core.combat.simulation.circumstances import holds
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import afflictions_of
from dice_core.creatures.actions import Timing, When
from dice_core.creatures.conditions import PRONE
from dice_core.creatures.creature import Creature


class SureHits(Mechanic):
    """An attack that needs no roll against a target that it grapples. It is never a critical."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(action.hits_held for action in creature.actions)

    def rolled(self, blow: Blow) -> None:
        if blow.move.action.hits_held:
            is_held = holds(When.TARGET_HELD, self.battle, blow)
            blow.outcome[is_held], blow.luck[is_held] = Outcome.HIT, 0  # so that nothing parries it


class Occupation(Mechanic):
    """A stirge that has latched on, or a toad with its mouth full, takes no action."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(each.occupies for each in afflictions_of(creature))

    def allows(self, actors: Actors, timing: Timing) -> Mask:
        is_free: Mask = True
        for case in self.battle.all_cases() if timing is Timing.ACTION else ():
            if case.affliction.occupies and case.cause.fighter is actors.fighter:
                victims = self.battle.side_cells(case.side, actors.fights)
                is_free &= case.is_from(actors.cells, actors.fights, victims).sum(axis=0) == 0
        return is_free


class Regurgitations(Mechanic):
    """Only what a victim deals in its own turn counts."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._dealt = battle.cells(np.int32)  # to the source, in this turn

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(each.regurgitation for each in afflictions_of(creature))

    def turn_starts(self, actors: Actors) -> None:
        self._dealt[actors.cells] = 0

    def damaged(self, blow: Blow) -> None:
        fighter, fights, cells = blow.actors
        for case in self.battle.cases_on(fighter.side):
            if case.affliction.regurgitation:
                self._dealt[cells] += blow.damage * case.is_from(blow.targets, fights, cells)

    def turn_ends(self, actors: Actors) -> None:
        for case in self.battle.cases_on(actors.fighter.side):
            if limit := case.affliction.regurgitation:
                own = actors.at(case.among(actors.cells))
                own = own.where(self._dealt.take(own.cells) >= limit.damage)
                sources = case.source.take(own.cells).astype(np.intp) - 1
                fails = ~self.battle.holds_out(sources, limit.dc)
                self._bring_up(case, own.fights[fails], (own.fights + sources)[fails])

    def _bring_up(self, case: Case, fights: Ints, sources: Ints) -> None:
        battle = self.battle
        for cells in battle.side_cells(case.side, fights):
            inside = case.is_from(sources, fights, cells)
            blow = case.blow(case.cause, fights[inside], cells[inside])
            end(battle, case, fights[inside], cells[inside])
            begin(battle, case_of(battle, PRONE, case.cause, case.side), blow)
