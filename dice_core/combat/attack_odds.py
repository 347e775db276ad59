"""One attack against one defence, as exact odds. Kills, encounters and simulated fights all ask this.

Each type of damage takes these steps by itself, for each result of the dice and never for an average:

1. The dice are rolled, the rider's with them. A critical in 5e rolls each dice term twice.
2. The total is floored at 0. In Pathfinder, a hit's first type is floored at 1.
3. A successful save halves it, or a critical in Pathfinder doubles it.
4. Any extra damage of a critical is added.
5. The target's immunity applies, then its resistance, and then its vulnerability.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, partial, reduce
from typing import NamedTuple

from dice_core.combat import d20
from dice_core.combat.attack import Attack, AttackRoll, Defence, FlatChance
from dice_core.combat.d20 import Outcome
from dice_core.creatures.conditions import Save
from dice_core.creatures.damage import ALL, MIXED, Damage, Part, Resistance, added, typed_like
from dice_core.creatures.rules import Ability, Rules
from dice_core.errors import DiceError
from dice_core.notation.tree import Node, double_dice
from dice_core.odds import Budget, Distribution, odds_of
from dice_core.odds.algebra import add, mix, transform

_FORTITUDE_DC = 5  # plus the damage


class Resisting(NamedTuple):
    """What a defence does to one type of damage."""

    is_immune: bool = False
    change: int = 0  # Pathfinder's weakness less its resistance
    halves: bool = False
    doubles: bool = False

    def taken(self, damage: int) -> int:
        if self.is_immune or not damage:
            return 0
        return max(0, damage + self.change) // (2 if self.halves else 1) * (2 if self.doubles else 1)


def resisting(defence: Defence, damage_type: str, *, is_magical: bool) -> Resisting:
    """Several resistances to one type do not add up."""

    def amounts(entries: Sequence[Resistance]) -> list[int]:
        if damage_type == MIXED and any(entry.type != ALL for entry in entries):
            raise DiceError("That target treats damage types differently, so give each as a term of its own.")
        return [entry.amount for entry in entries if entry.meets(damage_type, is_magical=is_magical)]

    less, more = amounts(defence.resistances), amounts(defence.vulnerabilities)
    change = max(more, default=0) - max(less, default=0)
    return Resisting(bool(amounts(defence.immunities)), change, 0 in less, 0 in more)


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
            for effect in self.attack.after_hit if outcome >= Outcome.HIT else ():
                odds = AttackOdds(effect, self.defence, self._budget)
                ways = [(chance, odds.damage(each)) for each, chance in odds.chances.items()]
                parts.append(either(ways, self._budget))
            self._damage[outcome, rider] = reduce(partial(add, budget=self._budget), parts)
        return self._damage[outcome, rider]

    def taken(self, outcome: Outcome, damage_type: str, rolled: int) -> int:
        """The damage that gets through, when the dice of one type show this total."""
        return self._resisting(damage_type).taken(self._scaled(outcome, damage_type, rolled))

    def is_endured(self, outcome: Outcome, rider: Damage = ()) -> bool:
        """Whether Undead Fortitude allows a save, if this would be the killing blow."""
        is_radiant = any(part.type == "radiant" for part in self._dice(outcome, rider))
        return self.defence.has_fortitude and outcome is not Outcome.CRITICAL and not is_radiant

    def chance_to_endure(self, damage: int) -> Fraction:
        """That the save of Undead Fortitude succeeds."""
        modifier = self._odds(self.defence.save(Ability.CON))
        return sum((modifier.at_least(_FORTITUDE_DC + damage - n) for n in d20.FACES), Fraction()) / 20

    def _damage_by_type(self, outcome: Outcome, rider: Damage) -> Iterator[Distribution]:
        dice = dict(self._dice(outcome, rider))
        extra = dict(self.attack.on_critical if outcome is Outcome.CRITICAL else ())
        for name in dice | extra:
            odds = self._changed(self._odds(dice.get(name, 0)), partial(self._scaled, outcome, name))
            if name in extra:
                odds = add(odds, self._changed(self._odds(extra[name]), partial(max, 0)), self._budget)
            yield self._changed(odds, self._resisting(name).taken)

    def _dice(self, outcome: Outcome, rider: Damage) -> Damage:
        attack = self.attack
        if outcome is Outcome.MISS:
            return attack.on_miss
        is_critical = outcome is Outcome.CRITICAL
        dice = added(
            (is_critical and attack.critical_damage) or attack.damage, typed_like(rider, attack.damage)
        )
        if is_critical and attack.rules is Rules.FIFTH_EDITION:
            return tuple(Part(name, double_dice(node)) for name, node in dice)
        return dice

    def _scaled(self, outcome: Outcome, damage_type: str, rolled: int) -> int:
        attack = self.attack
        if attack.rules is not Rules.PATHFINDER:
            return max(rolled, 0) // (2 if outcome is Outcome.HALF else 1)
        is_hit = outcome is not Outcome.MISS and not isinstance(attack.aim, Save)
        damage = max(rolled, int(is_hit and any(damage_type == first.type for first in attack.damage[:1])))
        return damage // 2 if outcome is Outcome.HALF else damage * (2 if outcome is Outcome.CRITICAL else 1)

    def _resisting(self, damage_type: str) -> Resisting:
        return resisting(self.defence, damage_type, is_magical=self.attack.is_magical)

    def _changed(self, odds: Distribution, change: Callable[[int], int]) -> Distribution:
        """Floors change the lowest total, scaling the highest, and rounding one of two neighbours."""
        low, high = odds.values[0], odds.values[-1]
        is_same = all(change(total) == total for total in (low, min(low + 1, high), high))
        return odds if is_same else transform(odds, change, self._budget)
