"""Traits that leave a creature at 1 hit point, where it would have dropped."""

import numpy as np

from dice_core.combat.attack import Attack
from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.arrays import Ints, Reals
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.lineup import Fighter
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.creatures.creature import Creature, Trait

_MOST_ENDURED = 64  # no save reaches the DC of more damage than this


class _LastStand(Mechanic):
    name: str

    def damaging(self, blow: Blow) -> None:
        if self.is_on_side(blow.move.target_side):
            hp = self.battle.hp.take(blow.targets)
            doomed = (self.is_on.take(blow.members) & (blow.damage >= hp)).nonzero()[0]
            saved = doomed[self._holds_on(blow.at(doomed))]
            blow.damage[saved] = hp[saved] - 1
            self.battle.note(Happening.WITH, blow.targets[saved], self.name)

    def _holds_on(self, blow: Blow) -> Ints:
        """Which of these killing blows are survived."""
        raise NotImplementedError


class UndeadFortitude(_LastStand):
    """A Constitution save against 5 plus the damage, unless that is radiant or from a critical."""

    name = Trait.UNDEAD_FORTITUDE

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._chances = battle.lineup.column(self._chances_by_damage)

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return Trait.UNDEAD_FORTITUDE in creature.traits

    def _holds_on(self, blow: Blow) -> Ints:
        chance = self._chances[blow.members, np.minimum(blow.damage, _MOST_ENDURED)]
        is_final = (blow.outcome == Outcome.CRITICAL.value) | blow.deals(("radiant",))
        return np.flatnonzero((self.battle.luck(blow.size) < chance) & ~is_final)

    def _chances_by_damage(self, fighter: Fighter) -> Reals:
        if not self.is_had_by(fighter.creature):
            return np.zeros(_MOST_ENDURED + 1)
        odds = self.battle.lineup.odds(Attack(()), fighter.defence)
        return np.array([odds.chance_to_endure(damage) for damage in range(_MOST_ENDURED + 1)], float)


class Relentless(_LastStand):
    """Once a fight, against a blow that is small enough."""

    name = "Relentless"

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._most = battle.lineup.column(lambda fighter: fighter.creature.relentless)
        self._is_spent = battle.cells(bool)

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return creature.relentless > 0

    def _holds_on(self, blow: Blow) -> Ints:
        saved = np.flatnonzero((blow.damage <= self._most[blow.members]) & ~self._is_spent[blow.targets])
        self._is_spent[blow.targets[saved]] = True
        return saved
