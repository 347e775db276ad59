"""The odds of a game system: its rule, judged on every reading of its dice."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from dice_core import limits
from dice_core.notation import parse_term
from dice_core.notation.tree import Dice, SystemCall, kept_ranks
from dice_core.odds import costs
from dice_core.odds.budget import Budget
from dice_core.odds.distribution import Distribution
from dice_core.odds.evaluate import odds_of
from dice_core.odds.pools import pool_odds
from dice_core.odds.possible import possible_totals
from dice_core.odds.support import Support, unroll
from dice_core.systems import SYSTEMS, RuleDice, Tally


class SystemOdds(NamedTuple):
    outcomes: dict[str, Fraction]  # from worst to best, impossible ones included
    totals: Distribution


class _Readings(NamedTuple):
    values: list[int] | list[tuple[int, ...]]
    weights: list[int]
    is_cut: bool


def system_odds(call: SystemCall, budget: Budget) -> SystemOdds:
    system = SYSTEMS[call.name]
    rule = system.rule_for(call.arguments)
    throws = [_readings(throw, budget) for throw in rule.throws.values()]
    budget.loop(costs.STEPS_TO_TALLY * prod(len(throw.values) for throw in throws))
    by_outcome = dict.fromkeys(system.outcomes, 0)
    by_total: defaultdict[int, int] = defaultdict(int)
    readings = product(*(throw.values for throw in throws))
    weights = map(prod, product(*(throw.weights for throw in throws)))
    for reading, weight in zip(readings, weights, strict=True):
        total, outcome = rule.judge(*reading)
        by_total[total] += weight
        by_outcome[outcome] += weight
    totals = Distribution.of_weights(by_total, is_cut=any(throw.is_cut for throw in throws))
    if totals.is_cut:
        totals = Distribution(totals.values, totals.polynomial, True, partial(_possible, call, totals.values))
    return SystemOdds({name: Fraction(w, totals.total_weight) for name, w in by_outcome.items()}, totals)


def _possible(call: SystemCall, listed: Sequence[int]) -> Support:
    """The totals of a system whose dice explode. Far out, a total rises steadily with its one reading."""
    rule = SYSTEMS[call.name].rule_for(call.arguments)
    first, *others = rule.throws.values()
    if others:
        return Support.of_rays([(listed[0], 1)])

    def total(reading: int) -> int:
        return rule.judge(reading)[0]

    readings = possible_totals(parse_term(first.dice))
    rays = unroll(readings, max(-listed[0], listed[-1]), Budget(limits.POSSIBLE_TOTALS_WORK))
    return Support.of_rays((total(start), total(start + step) - total(start)) for start, step in rays)


def _readings(throw: RuleDice, budget: Budget) -> _Readings:
    dice = parse_term(throw.dice)
    if not isinstance(throw, Tally):
        odds = odds_of(dice, budget)
        weights = dict(odds.weights())
        return _Readings(list(weights), list(weights.values()), odds.is_cut)

    # Give each class its own digit of one number, and a tally is a total like any other.
    assert isinstance(dice, Dice) and isinstance(dice.quantity, int), "a Tally is one plain dice term"
    base = len(kept_ranks(dice.keeps, dice.quantity)) + 1
    places = [base**index for index in range(len(throw.classes))]

    def digit(face: int) -> int:
        index = throw.class_of(face)
        return 0 if index is None else places[index]

    weights = dict(pool_odds(dice, dice.quantity, digit, budget).weights())
    tallies = [tuple([total // place % base for place in places]) for total in weights]
    return _Readings(tallies, list(weights.values()), is_cut=False)
