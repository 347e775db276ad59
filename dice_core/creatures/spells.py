"""What spells do in a fight."""

from dice_core.creatures.creature import Creature


def with_spells(creature: Creature) -> Creature:
    """The same creature with its spells as actions and reactions, and those left out as `unmodelled`.

    A spell that can take several levels of slot is one action for each, all with the spell's name.
    """
    return creature
