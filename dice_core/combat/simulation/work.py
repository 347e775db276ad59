"""What a simulation will cost, so that one which is too big is refused before it starts.

The figures are microseconds, as measured on one core.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from dice_core.combat import limits
from dice_core.combat.sides import FOES, PARTY
from dice_core.combat.simulation.lineup import Fighter, Lineup
from dice_core.combat.simulation.mechanics import mechanics_for
from dice_core.combat.simulation.moves import Move
from dice_core.combat.simulation.worth import Repertoire
from dice_core.creatures.actions import Timing
from dice_core.errors import DiceError, LimitError

CELLS_IN_A_BATCH = 900_000  # one for each combatant in each fight; this bounds the memory

_BLOW, _BLOW_FOR_A_MECHANIC, _OPTION, _ENEMY_SCANNED = 0.035, 0.006, 0.008, 0.002  # in one fight
_FIGHTS_IN_A_STEP = 2_000  # a step costs as much as this many more fights, however few it has
_TABLE = 300  # of one action against one kind of enemy
_LEGENDARY_ACTIONS = 3
_LONGEST_TAIL = 2.5  # times the usual number of rounds


class Work(NamedTuple):
    """Of playing the same fights once."""

    fixed: float = 0
    per_fight: float = 0

    def of(self, fights: int) -> float:
        """The microseconds for this many fights."""
        return self.fixed + fights * self.per_fight

    @staticmethod
    def total(parts: "Sequence[Work]") -> "Work":
        """Of playing each in turn."""
        return Work(*map(math.fsum, zip(*parts, strict=True)))


def check_tables(lineup: Lineup) -> None:
    """Each action has a table for each kind of enemy, and those come before any other estimate."""
    kinds = [sum(each.side == side for each in lineup.fighters) for side in (PARTY, FOES)]
    tables = sum(len(each.creature.actions) * kinds[1 - each.side] for each in lineup.fighters)
    if _TABLE * tables > limits.SIMULATION_WORK / 4:
        raise LimitError("That is too many different combatants to simulate. Use fewer kinds.")


def estimate(repertoire: Repertoire) -> Work:
    """From how long the fight should last, and how many blows a round has."""
    lineup, rounds = repertoire.lineup, _rounds(repertoire)
    blow = _BLOW + _BLOW_FOR_A_MECHANIC * len(mechanics_for(lineup))

    def turn(fighter: Fighter) -> float:
        phases = [moves for _, moves in repertoire.phases(fighter)]
        if legendary := repertoire.options(fighter, Timing.LEGENDARY):
            phases += [legendary] * _LEGENDARY_ACTIONS
        enemies = len(lineup.enemies(fighter))
        blows = sum(max(_blows(move, enemies) for move in moves) for moves in phases)
        return (1 + blows) * (blow + _ENEMY_SCANNED * enemies) / 2 + _OPTION * sum(map(len, phases))

    round_ = sum(lineup.each(turn))
    steps = sum(turn(each) * max(len(each.members), len(lineup.fighters) / 2) for each in lineup.fighters)
    batch = _LONGEST_TAIL * rounds * steps * _FIGHTS_IN_A_STEP
    return Work(batch, rounds * round_ + batch * lineup.size / CELLS_IN_A_BATCH)


def _blows(move: Move, enemies: int) -> int:
    return sum(max(_blows(each, enemies) for each in step) for step in move.steps) or min(
        move.action.targets, enemies
    )


def _rounds(repertoire: Repertoire) -> float:
    """From how long each side would need if it lost nobody. A fight that could not end is refused."""
    lineup, needed = repertoire.lineup, []
    best = lineup.column(lambda fighter: repertoire.most_damage(repertoire.of[fighter]))
    for side in (PARTY, FOES):
        enemies = lineup.sides[1 - side]
        dealt = best[lineup.sides[side]].sum(axis=0)[enemies]
        needed.append(float((lineup.hp.means[enemies] / dealt).sum()) if dealt.all() else math.inf)
    quickest = min(needed)
    if quickest == math.inf:
        raise DiceError("That fight cannot end: each side has someone whom the other cannot hurt.")
    if quickest > (most := limits.ROUNDS_SIMULATED // 2):
        raise LimitError(f"That fight would take about {quickest:,.0f} rounds, and the most is {most}.")
    return 1 + 1.5 * min(math.sqrt(math.prod(needed)), 2 * quickest)  # losses slow the quicker side
