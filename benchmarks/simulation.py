"""The simulator beside a plain Python loop, which plays one die at a time. Both are timed on one core."""

import random
import time
from dataclasses import dataclass

import dice_core
from benchmarks.table import Row

PLAIN_FIGHTS = 20_000
QUESTIONS = [
    ("level 2", "3 hobgoblin warriors"),
    ("level 5", "2 owlbears"),
    ("level 7", "mage, 2 knights and 4 guards"),
    ("level 10", "young blue dragon"),
    ("level 15", "adult green dragon"),
    ("level 20", "balor"),
]


@dataclass
class Plain:
    hp: int
    ac: int
    initiative: int
    bonus: int
    attacks: list[tuple[int, int, int]]  # dice, sides, plus

    def __str__(self):
        damage = " & ".join(f"{dice}d{sides}+{plus}" for dice, sides, plus in self.attacks)
        return f"{damage} bonus:{self.bonus} hp:{self.hp} ac:{self.ac} init:{self.initiative}"


PARTY = [
    Plain(44, 18, 1, 7, [(1, 8, 6)] * 2),
    Plain(38, 15, 4, 7, [(4, 6, 4)]),
    Plain(38, 18, 0, 7, [(2, 8, 3)]),
    Plain(32, 12, 2, 7, [(4, 10, 3)]),
]
FOES = [
    *[Plain(59, 13, 1, 7, [(1, 10, 5), (2, 8, 5)])] * 2,
    Plain(59, 11, -1, 6, [(2, 8, 4)]),
    Plain(45, 15, 1, 5, [(2, 6, 3)]),
]


def plain_fight(sides, rng):
    """Whether the party wins, when each attack goes to an enemy at random."""
    hp = [{place: each.hp for place, each in enumerate(side)} for side in sides]
    rolled = [
        (rng.randint(1, 20) + each.initiative, rng.random(), side, place)
        for side in (0, 1)
        for place, each in enumerate(sides[side])
    ]
    rolled.sort(reverse=True)
    while True:
        for _, _, side, place in rolled:
            if place not in hp[side]:
                continue
            attacker, enemies = sides[side][place], hp[1 - side]
            for dice, faces, plus in attacker.attacks:
                target, d20 = rng.choice([*enemies]), rng.randint(1, 20)
                if d20 == 1 or (d20 < 20 and d20 + attacker.bonus < sides[1 - side][target].ac):
                    continue
                thrown = 2 * dice if d20 == 20 else dice
                enemies[target] -= sum(rng.randint(1, faces) for _ in range(thrown)) + plus
                if enemies[target] <= 0:
                    del enemies[target]
                    if not enemies:
                        return side == 0


def timed(function, *arguments, **options):
    started = time.process_time()
    result = function(*arguments, **options)
    return time.process_time() - started, result


def plain_wins(sides, fights):
    rng = random.Random(1)
    return sum(plain_fight(sides, rng) for _ in range(fights)) / fights


def throughput():
    for name, copies, fights in (("four against four", 1, 1_000_000), ("twenty against twenty", 5, 100_000)):
        sides, plain_fights = [PARTY * copies, FOES * copies], PLAIN_FIGHTS // copies
        theirs, wins = timed(plain_wins, sides, plain_fights)
        texts = ([*map(str, side)] for side in sides)
        ours, odds = timed(dice_core.encounter, *texts, tactics="spread", fights=fights)
        assert abs(odds.party_wins - wins) < 0.025, (odds.party_wins, wins)
        yield Row(f"{name}, each of {fights:,}", ours / fights, "plain loop", theirs / plain_fights)


def questions():
    """Whole answers, with spells and the figure for focused fire, each asked for the first time."""
    theirs, _ = timed(plain_wins, [PARTY, FOES], PLAIN_FIGHTS)
    dice_core.encounter("level 1", "rat", fights=1)  # loads the code
    for party, foes in QUESTIONS:
        ours, odds = timed(dice_core.encounter, party, foes)
        yield Row(f"`{party} vs {foes}`, {odds.fights:,} fights", ours, "plain loop", theirs)
