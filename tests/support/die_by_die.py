"""The rules as they are played at a table, a die at a time, sharing no code with `dice_core.combat`.

Each rule asks `roll` for the total of some dice. The real roller makes that a simulation, and
`every_way` makes it exact, by replaying the rule for each total that the dice could show.
"""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cache

import dice_core


def options(text):
    """From such as `1d6 hp:5 ac:12`."""
    dice, *pairs = text.split()
    return {"dice": dice, **dict(pair.split(":") for pair in pairs)}


def strike(roll, attack, target, index, has_rider):
    """The damage of one attack, and whether it hit."""
    is_pathfinder = attack.get("rules") == "pf2e"
    if "dc" in attack:
        return spell(roll, attack, target, roll(attack["dice"])), False
    if "bonus" in attack:
        natural = d20(roll, attack)
        margin = natural + roll(attack["bonus"]) - int(target["ac"])
        if is_pathfinder:
            degree = degree_of_success(natural, margin - 5 * min(index, 2))
            hits, is_critical = degree >= 2, degree == 3
        else:
            is_critical = attack.get("crit") != "none" and natural >= int(attack.get("crit", 20))
            hits = is_critical or natural == 20 or (natural != 1 and margin >= 0)
    else:
        hits, is_critical = roll("1d100") <= int(attack.get("hit", "100").rstrip("%")), False
    if not hits:
        return resisted(max(0, roll(attack.get("miss", "0"))), target), False
    dice = attack["dice"] + (f"+{attack['once']}" if has_rider and "once" in attack else "")
    if is_pathfinder:
        return resisted(max(1, roll(dice)) * (1 + is_critical), target), True
    if is_critical:
        dice = re.sub(r"\d+d\d+\w*", r"(\g<0>+\g<0>)", dice)
    return resisted(max(0, roll(dice)), target), True


def spell(roll, attack, target, rolled):
    natural = d20(roll, attack)
    margin = natural + roll(target["save"]) - int(attack["dc"])
    full = max(0, rolled)
    if attack.get("rules") == "pf2e":
        return resisted([2 * full, full, full // 2, 0][degree_of_success(natural, margin)], target)
    return resisted(full if margin < 0 else full // 2 if attack.get("half") == "yes" else 0, target)


def d20(roll, attack):
    return roll({"adv": "2d20kh1", "dis": "2d20kl1", "elven": "3d20kh1"}.get(attack.get("adv"), "1d20"))


def degree_of_success(natural, margin):
    degree = 3 if margin >= 10 else 2 if margin >= 0 else 1 if margin > -10 else 0
    return min(3, degree + 1) if natural == 20 else max(0, degree - 1) if natural == 1 else degree


def resisted(damage, target):
    resist, vulnerable = target.get("resist", "0"), target.get("vulnerable", "0")
    if "yes" in (resist, vulnerable):
        return damage // (1 + (resist == "yes")) * (1 + (vulnerable == "yes"))
    return damage and max(0, damage + int(vulnerable) - int(resist))


def hit_points(roll, target):
    return max(1, roll(target["hp"]))


def every_way(rule, *arguments):
    """The exact chance of each result of `rule(roll, *arguments)`."""
    results, scripts = defaultdict(Fraction), [((), Fraction(1))]
    while scripts:
        script, chance = scripts.pop()
        totals = iter(script)

        def roll(dice, totals=totals):
            if (total := next(totals, None)) is None:
                raise _OutOfScript(dice)
            return total

        try:
            results[rule(roll, *arguments)] += chance
        except _OutOfScript as wanted:
            scripts += [((*script, total), chance * share) for total, share in _totals(*wanted.args)]
    return dict(results)


class _OutOfScript(Exception):
    pass


@cache
def _totals(dice):
    odds = dice_core.distribution(dice)
    return [(total, odds.probability(total)) for total in odds.pmf]


class Enemies:
    """A line of targets under one attacker's blows. Its state is (how many are down, hit points left)."""

    def __init__(self, attack, targets):
        self.attacks = int(attack.get("attacks", 1))
        self.size = len(targets)
        self.strikes = cache(lambda down, *phase: _floats(every_way(strike, attack, targets[down], *phase)))
        self.fresh = [
            {(down, hp): chance for hp, chance in _floats(every_way(hit_points, target)).items()}
            for down, target in enumerate(targets)
        ] + [{(len(targets), 0): 1.0}]

    def after_attack(self, states, index):
        """`states` maps (state, whether the rider is unused) to its chance."""
        following = defaultdict(float)
        for ((down, hp), has_rider), chance in states.items():
            if down == self.size:
                following[(down, hp), False] += chance
                continue
            has_rider = has_rider or index == 0
            for (damage, hits), share in self.strikes(down, index, has_rider).items():
                ways = self.fresh[down + 1] if damage >= hp else {(down, hp - damage): 1}
                for state, part in ways.items():
                    following[state, has_rider and not hits] += chance * share * part
        return following


def _floats(chances):
    return {result: float(chance) for result, chance in chances.items()}
