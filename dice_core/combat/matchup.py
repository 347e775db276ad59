"""One attack against one defence, as exact odds.

Damage passes through these steps, for each result of the dice and never for an average:

1. The dice are rolled, the rider's with them. A critical in 5e rolls each dice term twice.
2. The total is floored at 0, or at 1 for a hit in Pathfinder.
3. A successful save halves it, or a critical in Pathfinder doubles it.
4. The target's resistance applies, and then its vulnerability.

All that one attack passes to the next is a `Phase`, whichever target each is aimed at.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from dice_core.combat import d20
from dice_core.combat.attack import Attack, AttackRoll, Defence, FlatChance, Rules, SavingThrow
from dice_core.combat.d20 import Outcome
from dice_core.notation.tree import Node, Sum, double_dice
from dice_core.odds import Budget, Distribution, odds_of
from dice_core.odds.algebra import add, mix, transform


class Phase(NamedTuple):
    made: int  # attacks so far in this round
    has_rider: bool  # there is one, and no hit has used it


class Branch(NamedTuple):
    """One way for an attack to go."""

    chance: Fraction
    damage: Distribution
    then: Phase


class Matchup:
    def __init__(self, attack: Attack, defence: Defence, budget: Budget) -> None:
        self.attack = attack
        self.defence = defence
        self.opening = Phase(0, attack.rider is not None)
        self._budget = budget
        self._damage: dict[tuple[Outcome, bool], Distribution] = {}
        self._means: dict[Distribution, float] = {}
        self._modifiers: dict[Node, Distribution] = {}
        self._chances: dict[int, dict[Outcome, Fraction]] = {}

    def against(self, ac: int) -> Matchup:
        """The same but for the armour, and sharing the odds of the dice, which armour does not change."""
        other = copy(self)
        other.defence, other._chances = replace(self.defence, ac=ac), {}
        return other

    @cached_property
    def hp(self) -> Distribution:
        """However its hit points are rolled, a target has at least 1."""
        assert self.defence.hp is not None
        rolled = odds_of(self.defence.hp, self._budget)
        return rolled if rolled.values[0] >= 1 else transform(rolled, partial(max, 1), self._budget)

    def chances(self, index: int = 0) -> dict[Outcome, Fraction]:
        """Each possible outcome of the attack at this place in the round."""
        penalty = d20.penalty(self.attack, index)
        if penalty not in self._chances:
            self._chances[penalty] = self._work_out_chances(penalty)
        return self._chances[penalty]

    def phases(self, made: int) -> list[Phase]:
        """Those that there can be after this many attacks."""
        riders = {self.opening.has_rider, False} if made else {self.opening.has_rider}
        return [Phase(made, has_rider) for has_rider in sorted(riders)]

    def branches(self, phase: Phase) -> list[Branch]:
        """The ways for the next attack to go."""
        return [
            Branch(
                chance,
                self.damage(outcome, phase.has_rider and outcome is not Outcome.MISS),
                Phase(phase.made + 1, phase.has_rider and outcome is Outcome.MISS),
            )
            for outcome, chance in self.chances(phase.made).items()
        ]

    def damage(self, outcome: Outcome, with_rider: bool = False) -> Distribution:
        if (outcome, with_rider) not in self._damage:
            odds = odds_of(self._dice(outcome, with_rider), self._budget)
            if not self._is_taken_as_rolled(outcome, odds):
                odds = transform(odds, partial(self.taken, outcome), self._budget)
            self._damage[outcome, with_rider] = odds
        return self._damage[outcome, with_rider]

    def taken(self, outcome: Outcome, rolled: int) -> int:
        """The damage that gets through, when the dice show this total."""
        defence = self.defence
        is_pathfinder = self.attack.rules is Rules.PATHFINDER
        is_hit = outcome is not Outcome.MISS and not isinstance(self.attack.aim, SavingThrow)
        damage = max(rolled, 1 if is_pathfinder and is_hit else 0)
        if outcome is Outcome.HALF:
            damage //= 2
        elif outcome is Outcome.CRITICAL and is_pathfinder:
            damage *= 2
        if not damage:
            return 0
        damage = max(0, damage - defence.resistance + defence.weakness)
        return damage // (2 if defence.halves else 1) * (2 if defence.doubles else 1)

    def means_to_come(self) -> dict[Phase, float]:
        """From each phase, the average damage of the rest of the round."""
        means = dict.fromkeys(self.phases(self.attack.per_round), 0.0)
        for made in reversed(range(self.attack.per_round)):
            for phase in self.phases(made):
                means[phase] = math.fsum(
                    float(chance) * (self._mean(damage) + means[then])
                    for chance, damage, then in self.branches(phase)
                )
        return means

    @property
    def round_mean(self) -> float:
        return self.means_to_come()[self.opening]

    def round_damage(self) -> Distribution:
        """The odds of the damage of a whole round."""
        to_come = dict.fromkeys(self.phases(self.attack.per_round), Distribution.constant(0))
        for made in reversed(range(self.attack.per_round)):
            to_come = {
                phase: self._either(
                    [
                        (c, add(damage, to_come[then], self._budget))
                        for c, damage, then in self.branches(phase)
                    ]
                )
                for phase in self.phases(made)
            }
        return to_come[self.opening]

    @property
    def can_hurt(self) -> bool:
        phases = (phase for made in range(self.attack.per_round) for phase in self.phases(made))
        return any(branch.damage.values[-1] > 0 for phase in phases for branch in self.branches(phase))

    def _is_taken_as_rolled(self, outcome: Outcome, odds: Distribution) -> bool:
        """Floors change the lowest total, scaling the highest, and rounding one of two neighbours."""
        low, high = odds.values[0], odds.values[-1]
        return all(self.taken(outcome, total) == total for total in (low, min(low + 1, high), high))

    def _mean(self, damage: Distribution) -> float:
        if damage not in self._means:
            self._means[damage] = float(damage.mean)
        return self._means[damage]

    def _modifier(self, dice: Node) -> Distribution:
        if dice not in self._modifiers:
            self._modifiers[dice] = odds_of(dice, self._budget)
        return self._modifiers[dice]

    def _either(self, parts: Sequence[tuple[Fraction, Distribution]]) -> Distribution:
        common = math.lcm(*(chance.denominator for chance, _ in parts))
        return mix([(int(chance * common), odds) for chance, odds in parts], self._budget)

    def _dice(self, outcome: Outcome, with_rider: bool) -> Node:
        attack = self.attack
        if outcome is Outcome.MISS:
            return attack.on_miss
        dice = Sum((attack.damage, attack.rider or 0), (1, 1)) if with_rider else attack.damage
        if outcome is Outcome.CRITICAL and attack.rules is Rules.FIFTH_EDITION:
            return double_dice(dice)
        return dice

    def _work_out_chances(self, penalty: int) -> dict[Outcome, Fraction]:
        match self.attack.aim, self.defence:
            case FlatChance() as aim, _:
                return d20.flat_chances(aim)
            case AttackRoll(bonus), Defence(ac=int(ac)):
                return d20.rolled_chances(self.attack, self._modifier(bonus), ac + penalty)
            case SavingThrow(dc), Defence(save=save) if save is not None:
                return d20.rolled_chances(self.attack, self._modifier(save), dc)
        raise AssertionError("The defence lacks what the attack rolls against")
