"""Traits that give advantage on attack rolls."""

from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.circumstances import holds
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.creatures.actions import When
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
