"""What takes the place of a hero's death saves: a venom that leaves it stable, or a curse that claims it."""

from dice_core.combat.simulation.arrays import Ints
from dice_core.combat.simulation.battle import NO_TURN, Battle
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import afflictions_of
from dice_core.creatures.actions import Fate
from dice_core.creatures.conditions import Condition, Effect
from dice_core.creatures.creature import Creature


class Fates(Mechanic):
    """Massive damage still kills."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._is_hero = battle.lineup.column(lambda fighter: fighter.creature.is_hero)

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        has_fate = any(own.fate or any(rider.fate for rider in own.riders) for own in creature.actions)
        return has_fate or any(Condition.DOOMED in each.conditions for each in afflictions_of(creature))

    def dropped(self, blow: Blow, excess: Ints) -> None:
        battle, fate = self.battle, blow.move.action.fate
        cells = blow.targets[self._is_hero.take(blow.members) & ~battle.is_dead.take(blow.targets)]
        dies = battle.has(cells, Effect.DIES_AT_0) | (fate is Fate.DEAD)
        battle.die(cells[dies])
        if fate is Fate.STABLE:
            battle.is_out[cells[~dies]], battle.turns[cells[~dies]] = True, NO_TURN
            battle.note(Happening.STABLE, cells[~dies])
