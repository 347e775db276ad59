"""Dice such as `2d6+4 slashing + 1d6 fire`, thrown one by one."""

import re
from functools import cache
from random import Random


class Dice(Random):
    def die(self, sides):
        return int(self.random() * sides) + 1

    def d20(self, better=False, worse=False, best_of=2):
        if bool(better) == bool(worse):
            return self.die(20)
        return max(self.die(20) for _ in range(best_of)) if better else min(self.die(20), self.die(20))

    def damage(self, text, times=1, sides=None):
        """A total for each type. `times` multiplies the dice alone, and `sides` swaps them for others."""
        totals = {}
        for count, own_sides, flat, kind in _terms(text):
            for _ in range(count * times):
                flat += self.die(sides or own_sides)
            totals[kind] = totals.get(kind, 0) + flat
        return totals

    def total(self, amount):
        return amount if isinstance(amount, int) else sum(self.damage(amount).values())


@cache
def _terms(text):
    terms = [re.fullmatch(r"(?:(\d+)d(\d+))?([+-]?\d+)? ?(\w*)", term) for term in text.split(" + ") if term]
    return [(int(term[1] or 0), int(term[2] or 0), int(term[3] or 0), term[4]) for term in terms]
