"""Watches a simulation, and fails as soon as its state makes no sense."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np

from dice_core.combat.simulation import series
from dice_core.combat.simulation.battle import DYING
from dice_core.combat.simulation.hooks import Hooks
from dice_core.combat.simulation.mechanics import mechanics_for
from dice_core.creatures.conditions import Effect


@contextmanager
def watched():
    """Gives the set of (side, action name) that have struck so far."""
    struck = set()

    class Watch(Hooks):
        def __init__(self, battle):
            self.battle = battle

        def damaged(self, blow):
            if blow.size:
                struck.add((blow.actors.fighter.side, blow.move.action.name))
            assert (blow.damage >= 0).all(), "negative damage"
            assert (self.battle.hp[blow.targets] + blow.damage > 0).all(), "a blow against the fallen"
            assert np.unique(blow.actors.fights).size == blow.size, "two blows at once in one fight"

        def after_turn(self, actors):
            check(self.battle)

    with patch.object(series, "mechanics_for", lambda lineup: [*mechanics_for(lineup), Watch]):
        yield struck


def check(battle):
    hp, fights = battle.hp, battle.fights
    assert ((hp >= 0) & (hp <= battle.most_hp)).all(), "hit points out of range"
    assert not (battle.is_dead & (hp > 0)).any(), "the dead stand"
    assert battle.has_dropped[hp == 0].all(), "at 0 without having dropped"
    assert not ((battle.turns < DYING) & (hp == 0)).any(), "the fallen have a turn"
    assert all((uses >= 0).all() for uses in battle.uses), "uses below 0"
    is_beaten = np.zeros(fights.size, bool)
    for side in (0, 1):
        cells = battle.side_cells(side, fights)
        is_in_reach = (hp[cells] > 0) & ~battle.has(cells, Effect.OUT_OF_REACH)
        assert (battle.roster.holds(side, fights, cells) == is_in_reach).all(), "the roster is out of step"
        is_beaten |= ~hp[cells].any(axis=0)
    assert (battle.is_over[fights] == is_beaten).all(), "a fight goes on with one side, or ends with two"
