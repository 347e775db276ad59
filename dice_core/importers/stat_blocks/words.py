"""Words of the rules that several parts of the reader look for."""

from dice_core.creatures.abilities import ABILITY_WORD
from dice_core.creatures.conditions import Condition
from dice_core.creatures.damage import DAMAGE_TYPES
from dice_core.creatures.rules import Size

KINDS = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant"),
    *("humanoid", "monstrosity", "ooze", "plant", "undead"),
)
SMALL_WORDS = ("a", "an", "and", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with", "without")

ABILITY = rf"(?:{ABILITY_WORD})(?![a-z])"
SIZE = "|".join(size.name.lower() for size in Size)
DAMAGE_TYPE = "|".join(DAMAGE_TYPES)
CONDITION = "|".join(list(Condition)[: list(Condition).index(Condition.UNCONSCIOUS) + 1])


def titled(name: str) -> str:
    """Such as "Cone of Cold"."""
    return " ".join(
        word if place and word in SMALL_WORDS else "/".join(map(str.capitalize, word.split("/")))
        for place, word in enumerate(name.lower().split())
    )
