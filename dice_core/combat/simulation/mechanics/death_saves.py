"""A hero at 0 hit points: death saves, and death outright from massive damage."""

import numpy as np

from dice_core.combat.simulation.arrays import Ints
from dice_core.combat.simulation.battle import DYING, NO_TURN, Battle
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.settings import MemberState
from dice_core.creatures.creature import Creature

_NEEDED, _DC = 3, 10


class DeathSaves(Mechanic):
    """Three successes make it stable, three failures kill, and a natural 20 gets it up."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._successes, self._failures = battle.cells(np.int8), battle.cells(np.int8)
        self._side_of = battle.lineup.column(lambda fighter: fighter.side)

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return creature.is_hero

    def resumed(self, member: int, state: MemberState) -> None:
        if self.is_on[member] and not (state.hp or state.is_dead) and state.successes < _NEEDED:
            cells = self.battle.fights + member
            self.battle.turns[cells] = DYING
            self._successes[cells], self._failures[cells] = state.successes, state.failures

    def dropped(self, blow: Blow, excess: Ints) -> None:
        battle = self.battle
        if self.is_on_side(blow.move.target_side):
            is_hero = self.is_on.take(blow.members)
            dying = blow.targets[is_hero & ~battle.is_over.take(blow.actors.fights)]
            battle.turns[dying], self._successes[dying], self._failures[dying] = DYING, 0, 0
            battle.die(blow.targets[is_hero & (excess >= battle.most_hp.take(blow.targets))])

    def fallen_turn(self, fights: Ints, cells: Ints) -> None:
        battle = self.battle
        natural = battle.rng.integers(1, 21, cells.size)
        battle.note(Happening.TURN, cells)
        battle.note(Happening.DEATH_SAVE, cells, amounts=natural)
        self._successes[cells] += natural >= _DC
        self._failures[cells] += (natural < _DC).astype(np.int8) + (natural == 1)
        battle.turns[cells[self._successes[cells] >= _NEEDED]] = NO_TURN  # stable
        battle.die(cells[self._failures[cells] >= _NEEDED])
        members = cells - fights
        for side in self._sides:
            up = (natural == 20) & (self._side_of.take(members) == side)
            battle.heal(side, fights[up], members[up], 1, "a natural 20")
