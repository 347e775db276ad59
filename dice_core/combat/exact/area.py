"""An area spell: damage is rolled once, and each target saves for itself.

Once the damage is known the targets are independent, so the number that drop is binomial. Averaging
the damage first would be wrong: a low roll spares them all together.
"""

import math
from collections import defaultdict
from fractions import Fraction

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.exact import costs
from dice_core.combat.exact.floats import settled
from dice_core.combat.limits import FightBudget
from dice_core.combat.matchup import Matchup
from dice_core.odds import odds_of


def dropped(matchup: Matchup, targets: int, budget: FightBudget) -> list[float]:
    """The chance that each number of the targets drops, from 0."""
    rolls = odds_of(matchup.attack.damage, budget.odds)
    budget.spend(len(rolls.values) * (costs.AREA_TOTAL + matchup.hp.bits / costs.HIT_POINT_BITS))
    landings = [(outcome, c) for outcome, c in matchup.chances().items() if outcome is not Outcome.MISS]
    by_risk: defaultdict[Fraction, float] = defaultdict(float)  # one target's chance to drop
    for total, chance in rolls.pmf.items():
        risks = (share * matchup.hp.at_most(matchup.taken(outcome, total)) for outcome, share in landings)
        by_risk[sum(risks, Fraction())] += chance
    if rolls.max is None:  # exploding dice go on past the cut, to where any damage is enough
        by_risk[sum((share for _, share in landings), Fraction())] += 0
    counts = np.arange(targets + 1)
    ways = np.array([float(math.comb(targets, count)) for count in range(targets + 1)])
    chances = np.zeros(targets + 1)
    for risk, chance in by_risk.items():
        chances += chance * ways * float(risk) ** counts * float(1 - risk) ** counts[::-1]
    is_open = any(0 < risk < 1 for risk in by_risk)
    possible = range(targets + 1) if is_open else {targets * risk for risk in by_risk}
    return [
        settled(chance, is_possible=count in possible, is_certain=count in possible and len(possible) == 1)
        for count, chance in enumerate(chances)
    ]
