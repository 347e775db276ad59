"""What the exports of several programs spell alike."""

from collections.abc import Iterable
from typing import TypeVar

from dice_core.creatures.conditions import Condition
from dice_core.creatures.rules import Size

_Item = TypeVar("_Item")

FOUNDRY_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), Size, strict=True))
CONDITIONS = {condition.value: condition for condition in Condition}


def plus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if dice and bonus else dice or str(bonus)


def once_each(items: Iterable[_Item]) -> tuple[_Item, ...]:
    return tuple(dict.fromkeys(items))
