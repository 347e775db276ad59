"""Traits that give advantage on attack rolls, or to a whole side."""

from dice_core.combat.simulation.arrays import Ints, Mask
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.circumstances import holds
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.creatures.actions import When
from dice_core.creatures.conditions import Effect
from dice_core.creatures.creature import Creature, Trait

_GIVEN_WHEN = {
    Trait.PACK_TACTICS: When.ALLY,
    Trait.BLOOD_FRENZY: When.TARGET_HURT,
    Trait.BLOODIED_FURY: When.BLOODIED,
    Trait.AMBUSHER: When.CHARGING,
    Trait.GRAPPLER: When.TARGET_HELD,
}


class AttackAdvantage(Mechanic):
    """Each trait gives it when some `When` holds."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(trait in _GIVEN_WHEN for trait in creature.traits)

    def rolling(self, blow: Blow) -> None:
        for trait in blow.actors.fighter.creature.traits:
            if trait in _GIVEN_WHEN and blow.move.is_attack_roll:
                blow.better = blow.better | holds(_GIVEN_WHEN[trait], self.battle, blow)


class Commanding(Mechanic):
    """While a commander can act, its side has advantage on attack rolls and saves."""

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return Trait.COMMANDING in creature.traits

    def rolling(self, blow: Blow) -> None:
        move = blow.move
        side = move.fighter.side if move.is_attack_roll else move.target_side
        if self.is_on_side(side) and (move.is_attack_roll or move.action.save):
            blow.better = blow.better | self._is_led(side, blow.actors.fights)

    def _is_led(self, side: int, fights: Ints) -> Mask:
        battle = self.battle
        cells = battle.side_cells(side, fights)[self.is_on[battle.lineup.sides[side]]]
        is_led: Mask = ((battle.hp.take(cells) > 0) & ~battle.has(cells, Effect.NO_ACTIONS)).any(axis=0)
        return is_led
