"""The creature that someone plays."""

from dice_core.creatures.creature import Creature
from dice_core.errors import DiceError, quote
from dice_core.importers.typed_lines.roster import creature_for, find_creature, spoken
from dice_core.importers.typed_lines.stats import creature_of
from dice_core.options.given import Options
from dice_core.options.saved import Saved

HOW_TO_PLAY = "Choose one with `/creature play`, as in `/creature play Mira wizard 5`."


class LostCharacterError(DiceError):
    """The creature that someone played has been deleted, or hidden from them."""


def character_in(saved: Saved) -> Creature | None:
    """With its macros expanded. If it is a saved creature, it has to be among `saved.creatures`."""
    if not saved.character:
        return None
    if not (key := find_creature(saved.character, saved)):
        raise LostCharacterError(
            f"Your character, {quote(spoken(saved.character))}, is no longer saved. {HOW_TO_PLAY}"
        )
    return creature_of(Options(), saved, creature_for(key, saved))
