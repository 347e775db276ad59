"""An area spell: damage is rolled once, and each target saves for itself.

Once the damage is known the targets are independent, so the number that drop is binomial. Averaging
the damage first would be wrong: a low roll spares them all together.
"""

import math
from collections import defaultdict
from fractions import Fraction
from operator import add

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.exact import costs
from dice_core.combat.exact.floats import settled
from dice_core.combat.limits import FightBudget
from dice_core.combat.matchup import Matchup
from dice_core.odds import odds_of


def dropped(matchup: Matchup, targets: int, budget: FightBudget) -> list[float]:
    """The chance that each number of the targets drops, from 0."""
    (odds,) = matchup.attacks
    landings = {outcome: chance for outcome, chance in odds.chances.items() if outcome > Outcome.MISS}
    rolls = [(name, odds_of(dice, budget.odds)) for name, dice in odds.attack.damage]
    damages = {(0,) * len(landings): 1.0}  # for each way to land, from the same dice
    for name, dice in rolls:
        budget.spend(len(damages) * len(dice.values) * costs.AREA_PAIR)
        before, damages = damages, defaultdict(float)
        for total, chance in dice.pmf.items():
            more = [odds.taken(outcome, name, total) for outcome in landings]
            for so_far, share in before.items():
                damages[tuple(map(add, so_far, more))] += chance * share

    def risk(outcome: Outcome, damage: int) -> Fraction:
        endures = odds.chance_to_endure(damage) if odds.is_endured(outcome) else 0
        return landings[outcome] * matchup.hp.at_most(damage) * (1 - endures)

    budget.spend(len(damages) * (costs.AREA_TOTAL + matchup.hp.bits / costs.HIT_POINT_BITS))
    by_risk: defaultdict[Fraction, float] = defaultdict(float)  # one target's chance to drop
    for damage, chance in damages.items():
        by_risk[sum(map(risk, landings, damage), Fraction())] += chance
    if any(dice.max is None for _, dice in rolls):  # exploding dice go on to where any damage is enough
        by_risk[sum(landings.values(), Fraction())] += 0
    counts = np.arange(targets + 1)
    ways = np.array([float(math.comb(targets, count)) for count in range(targets + 1)])
    chances = np.zeros(targets + 1)
    for one, chance in by_risk.items():
        chances += chance * ways * float(one) ** counts * float(1 - one) ** counts[::-1]
    is_open = any(0 < one < 1 for one in by_risk)
    possible = range(targets + 1) if is_open else {targets * one for one in by_risk}
    return [
        settled(chance, is_possible=count in possible, is_certain=count in possible and len(possible) == 1)
        for count, chance in enumerate(chances)
    ]
