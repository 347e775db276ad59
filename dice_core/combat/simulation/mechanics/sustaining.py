"""Actions that go on in later turns, such as Spirit Guardians, and concentration."""

import numpy as np

from dice_core.combat.simulation.afflicting import release
from dice_core.combat.simulation.arrays import Ints, Mask
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.cases import Case
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.lineup import Fighter
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import Move, repeat_of
from dice_core.creatures.actions import Action, Aim
from dice_core.creatures.conditions import Effect
from dice_core.creatures.creature import Creature

_CAST, _READY = 1, 2
_LEAST_DC, _MOST_DC = 10, 30


class Sustaining(Mechanic):
    """Nobody starts what it has going already, nor breaks its own concentration."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        # By the action of later turns, and then by cell. Each is made when it is first taken.
        self._states: dict[Fighter, dict[Action, Ints]] = {each: {} for each in battle.lineup.fighters}
        self._may_concentrate = battle.cells(bool)  # it still shows after the last victim gets free

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(action.again or action.concentrates for action in creature.actions)

    def turn_starts(self, actors: Actors) -> None:
        for state in self._states[actors.fighter].values():
            state[actors.cells[state.take(actors.cells) == _CAST]] = _READY

    def permits(self, actors: Actors, move: Move) -> Mask:
        action = move.action
        if not (move.is_repeat or action.again or action.concentrates):
            return True
        states = self._states[actors.fighter]
        if move.is_repeat:
            return action in states and states[action].take(actors.cells) == _READY
        in_the_way: Ints | int = sum(
            state.take(actors.cells).astype(np.intp)
            for own, state in states.items()
            if own.name == action.name or (own.concentrates and action.concentrates)
        )
        for case in self._concentrated_on(actors.fighter) if action.concentrates else ():
            victims = self.battle.side_cells(case.side, actors.fights)
            in_the_way += case.is_from(actors.cells, actors.fights, victims).sum(axis=0)
        if action.concentrates and action.aim is not Aim.ENEMY:  # a boon would come first, and shut these out
            for other in self.battle.repertoire.of[actors.fighter]:
                if other.action.again and other.action.concentrates and other.action.aim is Aim.ENEMY:
                    in_the_way += self.battle.can_pay(actors.cells, other.prices)
        return in_the_way == 0

    def starting(self, actors: Actors, move: Move) -> Mask:
        if move.action.again:
            states, repeat = self._states[actors.fighter], repeat_of(move.action)
            if repeat not in states:
                states[repeat] = self.battle.cells(np.uint8)
            states[repeat][actors.cells] = _CAST
        if move.action.concentrates:
            self._may_concentrate[actors.cells] = True
        return True

    def finished(self, blow: Blow) -> None:
        battle = self.battle
        if not self.is_on_side(blow.move.target_side):
            return
        if (own := self._may_concentrate.take(blow.targets).nonzero()[0]).size:
            cells, damage = blow.targets.take(own), blow.damage.take(own)
            holds_on = battle.holds_out(blow.members.take(own), (damage // 2).clip(_LEAST_DC, _MOST_DC))
            is_lost = ((damage > 0) & ~holds_on) | battle.has(cells, Effect.NO_ACTIONS)
            self._stop(blow.actors.fights.take(own[is_lost]), cells[is_lost])

    def dropped(self, blow: Blow, excess: Ints) -> None:
        if self.is_on_side(blow.move.target_side):
            own = self.is_on.take(blow.members).nonzero()[0]
            self._stop(blow.actors.fights.take(own), blow.targets.take(own), is_down=True)

    def _concentrated_on(self, fighter: Fighter) -> list[Case]:
        cases = self.battle.all_cases()
        return [case for case in cases if case.cause.action.concentrates and case.cause.fighter is fighter]

    def _stop(self, fights: Ints, cells: Ints, *, is_down: bool = False) -> None:
        self._may_concentrate[cells] = False
        for fighter, states in self._states.items() if cells.size else ():
            for action, state in states.items():
                if action.concentrates and not is_down:
                    self.battle.note(Happening.LAPSED, cells[state.take(cells) > 0], action.name)
                if action.concentrates or is_down:
                    state[cells] = 0
            for case in self._concentrated_on(fighter):
                release(self.battle, case, fights, cells)
