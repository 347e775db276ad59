"""One attack against one defence, as exact odds. Kills, encounters and simulated fights all ask this."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, partial, reduce

from dice_core.combat import d20
from dice_core.combat.attack import Attack, AttackRoll, Defence, FlatChance
from dice_core.combat.d20 import Outcome
from dice_core.combat.damage_rules import (
    FORTITUDE_DC,
    Resisting,
    allows_fortitude,
    critical_extra,
    dice_for,
    resisting,
    saves_after,
    scaled,
)
from dice_core.creatures.conditions import Save
from dice_core.creatures.damage import Damage, added
from dice_core.creatures.rules import Ability
from dice_core.notation.tree import Node
from dice_core.odds import Budget, Distribution, odds_of
from dice_core.odds.algebra import add, mix, transform


def either(ways: Sequence[tuple[Fraction, Distribution]], budget: Budget) -> Distribution:
    """The odds when each of these comes about with its chance."""
    common = math.lcm(*(chance.denominator for chance, _ in ways))
    return mix([(int(chance * common), odds) for chance, odds in ways], budget)


class AttackOdds:
    """The chance of each outcome of an attack, and the damage that each deals."""

    def __init__(self, attack: Attack, defence: Defence, budget: Budget) -> None:
        self.attack = attack
        self.defence = defence
        self._budget = budget
        self._odds: Callable[[Node], Distribution] = cache(partial(odds_of, budget=budget))
        self._damage: dict[tuple[Outcome, Damage], Distribution] = {}

    def against(self, ac: int) -> AttackOdds:
        """The same but for the armour, and sharing the odds of the dice, which armour does not change."""
        other = copy(self)
        other.defence = replace(self.defence, ac=ac)
        vars(other).pop("chances", None)
        return other

    @cached_property
    def chances(self) -> dict[Outcome, Fraction]:
        """Of each outcome that is possible."""
        match self.attack.aim, self.defence:
            case FlatChance() as aim, _:
                return d20.flat_chances(aim)
            case AttackRoll(bonus, _, penalty), Defence(ac=int(ac)):
                return d20.rolled_chances(self.attack, self._odds(bonus), ac + penalty)
            case Save(dc, ability), Defence(saves=saves) if saves:
                return d20.rolled_chances(self.attack, self._odds(self.defence.save(ability)), dc)
        raise AssertionError("The defence lacks what the attack rolls against")

    def damage(self, outcome: Outcome, rider: Damage = ()) -> Distribution:
        """What gets through, of all types together."""
        if (outcome, rider) not in self._damage:
            parts = [*self._damage_by_type(outcome, rider)] or [Distribution.constant(0)]
            for effect in saves_after(self.attack, outcome):
                odds = AttackOdds(effect, self.defence, self._budget)
                ways = [(chance, odds.damage(each)) for each, chance in odds.chances.items()]
                parts.append(either(ways, self._budget))
            self._damage[outcome, rider] = reduce(partial(add, budget=self._budget), parts)
        return self._damage[outcome, rider]

    def taken(self, outcome: Outcome, damage_type: str, rolled: int) -> int:
        """The damage that gets through, when the dice of one type show this total."""
        return self._resisting(damage_type).taken(scaled(self.attack, outcome, damage_type, rolled))

    def is_endured(self, outcome: Outcome, rider: Damage = ()) -> bool:
        """Whether Undead Fortitude allows a save, if this would be the killing blow."""
        types = dict(self._dice(outcome, rider))
        return allows_fortitude(self.defence, types, is_critical=outcome is Outcome.CRITICAL)

    def chance_to_endure(self, damage: int) -> Fraction:
        """That the save of Undead Fortitude succeeds."""
        modifier = self._odds(self.defence.save(Ability.CON))
        return sum((modifier.at_least(FORTITUDE_DC + damage - n) for n in d20.FACES), Fraction()) / 20

    def _damage_by_type(self, outcome: Outcome, rider: Damage) -> Iterator[Distribution]:
        dice, extra = dict(self._dice(outcome, rider)), dict(dice_for(self.attack, outcome).extra)
        for name in dice | extra:
            odds = self._changed(self._odds(dice.get(name, 0)), partial(scaled, self.attack, outcome, name))
            if name in extra:
                odds = add(odds, self._changed(self._odds(extra[name]), critical_extra), self._budget)
            yield self._changed(odds, self._resisting(name).taken)

    def _dice(self, outcome: Outcome, rider: Damage) -> Damage:
        dice = dice_for(self.attack, outcome, rider)
        return added(dice.own, dice.rider)

    def _resisting(self, damage_type: str) -> Resisting:
        return resisting(self.defence, damage_type, is_magical=self.attack.is_magical)

    def _changed(self, odds: Distribution, change: Callable[[int], int]) -> Distribution:
        """Floors change the lowest total, scaling the highest, and rounding one of two neighbours."""
        low, high = odds.values[0], odds.values[-1]
        is_same = all(change(total) == total for total in (low, min(low + 1, high), high))
        return odds if is_same else transform(odds, change, self._budget)
