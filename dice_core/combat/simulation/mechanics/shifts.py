"""Bonuses and penalties that come with an affliction, such as Bless."""

from functools import cache

import numpy as np

from dice_core.combat.from_creature import dice_of
from dice_core.combat.simulation.arrays import Ints
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.draws import DrawTable
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import afflictions_of
from dice_core.creatures.conditions import Figure
from dice_core.creatures.creature import Creature
from dice_core.odds import odds_of

_MOST = 30  # more than this decides any d20, and each value needs a table


class Shifts(Mechanic):
    """Each is rolled afresh for each blow. Those of different afflictions add up."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._table = cache(lambda dice: DrawTable([odds_of(dice_of(dice), battle.lineup.budget)]))

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(each.shifts for each in afflictions_of(creature))

    def rolling(self, blow: Blow) -> None:
        move = blow.move
        if move.is_attack_roll:
            shift = self._rolled(Figure.AC, move.target_side, blow.targets)
            shift = shift - self._rolled(Figure.ATTACKS, move.fighter.side, blow.actors.cells)
        else:
            shift = self._rolled(Figure.SAVES, move.target_side, blow.targets) if move.action.save else 0
        blow.shift = shift if isinstance(shift, int) else shift.clip(-_MOST, _MOST)

    def damaging(self, blow: Blow) -> None:
        shift = self._rolled(Figure.DAMAGE, blow.actors.fighter.side, blow.actors.cells)
        if not isinstance(shift, int):
            blow.damage = np.maximum(0, blow.damage + shift * (blow.damage > 0))

    def _rolled(self, figure: Figure, side: int, cells: Ints) -> Ints | int:
        total: Ints | int = 0
        for case in self.battle.cases_on(side):
            for shift in case.affliction.shifts:
                if shift.figure is figure and (own := case.among(cells)).size:
                    drawn = np.zeros(cells.size, np.int32)
                    drawn[own] = self._table(shift.dice).draw(0 * own, self.battle.luck(own.size))
                    total = total + drawn
        return total
