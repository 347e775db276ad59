"""When a target with Undead Fortitude falls for good.

The first blow that would drop it is either final or endured. If it is endured the target has 1 hit
point, and from then on all that matters of an attack is whether it is final.
"""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from dice_core.combat.exact import costs
from dice_core.combat.exact.floats import Floats, Window, merged
from dice_core.combat.exact.one_target import Moves
from dice_core.combat.limits import FightBudget
from dice_core.combat.matchup import Branch, Matchup, Phase


def final_and_endured(
    matchup: Matchup, branches: Mapping[Phase, Sequence[Branch]], top: int, unit: int, budget: FightBudget
) -> tuple[Moves, Moves]:
    """The chance of each damage, split by whether the target would stay down. See `damage_by_phase`."""
    budget.spend(sum(len(way.damage.values) for ways in branches.values() for way in ways) * costs.AREA_TOTAL)
    endures = cache(matchup.attacks[0].chance_to_endure)

    def part(ways: Sequence[Branch], *, is_endured: bool) -> dict[Phase, Floats]:
        windows: dict[Phase, list[Window]] = {}
        for way in ways:
            pmf = way.damage.pmf
            shares = [endures(damage) if way.is_endured else 0 for damage in pmf]
            weights = np.array([*pmf.values()]) * [float(each if is_endured else 1 - each) for each in shares]
            chances = np.bincount([min(top, damage // unit) for damage in pmf], weights).astype(np.float64)
            windows.setdefault(way.then, []).append(Window(0, float(way.chance) * chances))
        return {then: merged(own).chances for then, own in windows.items()}

    return (
        {phase: part(ways, is_endured=False) for phase, ways in branches.items()},
        {phase: part(ways, is_endured=True) for phase, ways in branches.items()},
    )


def at_one_hit_point(final: Moves, endured: Moves) -> Moves:
    """Moves in which a final blow deals 1, and anything else nothing."""
    return {
        phase: {
            then: np.array([chances[0] + endured[phase][then].sum(), chances[1:].sum()])
            for then, chances in ways.items()
        }
        for phase, ways in final.items()
    }
