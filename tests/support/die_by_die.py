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
    dice, *pairs = re.sub(r" (?=\d+\b(?!:))", "_", text).split()
    return {"dice": dice, **dict(pair.split(":") for pair in pairs)}


def strike(roll, attack, target, index, has_rider):
    """The damage of one attack, and whether it hit."""
    return blow(roll, attack, target, index, has_rider)[:2]


def blow(roll, attack, target, index, has_rider):
    """The same, and whether it was a critical."""
    if "dc" in attack:
        return spell(roll, attack, target, roll(attack["dice"])), False, False
    hits, is_critical = lands(roll, attack, target, index)
    if not hits:
        return resisted(max(0, roll(attack.get("miss", "0"))), target), False, False
    is_pathfinder, total = attack.get("rules") == "pf2e", 0
    for place, (dice, kind) in enumerate(by_type(nth(attack["dice"], "&", index))):
        is_weapon = place == 0
        if is_weapon and is_critical and "fatal" in attack:
            dice = re.sub(r"d\d+", attack["fatal"], dice, count=1)
        if is_weapon and has_rider and "once" in attack:
            dice += f"+{attack['once']}"
        if is_pathfinder:
            damage = max(is_weapon, roll(dice)) * (1 + is_critical)
        else:
            damage = max(0, roll(re.sub(r"\d+d\d+\w*", r"(\g<0>+\g<0>)", dice) if is_critical else dice))
        if is_weapon and is_critical:
            damage += sum(roll(attack[extra]) for extra in ("brutal", "deadly", "fatal") if extra in attack)
        total += resisted(damage, target, kind, "magical" in attack)
    return total, True, is_critical


def lands(roll, attack, target, index):
    """Whether it hits, and whether that is a critical."""
    if "bonus" not in attack:
        return roll("1d100") <= int(attack.get("hit", "100").rstrip("%")), False
    natural = d20(roll, attack)
    margin = natural + roll(nth(attack["bonus"], "/", index)) - int(target["ac"])
    if attack.get("rules") == "pf2e":
        step = 0 if "/" in attack["bonus"] else 4 if "agile" in attack else 5
        degree = degree_of_success(natural, margin - step * min(index, 2))
        return degree >= 2, degree == 3
    is_critical = attack.get("crit") != "none" and natural >= int(attack.get("crit", 20))
    return is_critical or natural == 20 or (natural != 1 and margin >= 0), is_critical


def nth(text, separator, index):
    each = text.split(separator)
    return each[index % len(each)]


def by_type(dice):
    """From such as `1d8[slashing]+2d6[fire]`."""
    return re.findall(r"\+?([^\[]+)\[(\w+)\]", dice) or [(dice, "")]


def attacks_in(attack):
    return int(attack.get("attacks", 1 + max(attack["dice"].count("&"), attack.get("bonus", "").count("/"))))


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


def resisted(damage, target, kind="", is_magical=False):
    def against(name):
        """True, a number, or 0. `options` has made `fire 5` into `fire_5`."""
        for entry in target.get(name, "0").split(","):
            word, _, amount = entry.rpartition("_") if entry[-1].isdigit() else (entry, "", "")
            is_mundane = word == "nonmagical" and kind in ("slashing", "piercing") and not is_magical
            if word in ("", "yes", kind) or is_mundane:
                return int(amount) if amount else True
        return 0

    resist, vulnerable = against("resist"), against("vulnerable")
    if against("immune"):
        return 0
    if resist is True or vulnerable is True:
        return damage // (1 + resist) * (1 + vulnerable)
    return damage and max(0, damage + vulnerable - resist)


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
        self.attacks = attacks_in(attack)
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
