"""What the exports of several programs spell alike."""

from dice_core.creatures.conditions import Condition
from dice_core.creatures.rules import Size

FOUNDRY_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), Size, strict=True))
CONDITIONS = {condition.value: condition for condition in Condition}


def plus(dice: str, bonus: int) -> str:
    """Such as `1d8+3`. Either part may be missing."""
    return f"{dice}{bonus:+}" if dice and bonus else dice or str(bonus)
