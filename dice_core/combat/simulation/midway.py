"""Puts a battle into the state of a fight that has already begun."""

import numpy as np

from dice_core.combat.simulation.acting import bless
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Actors
from dice_core.combat.simulation.moves import Move
from dice_core.combat.simulation.settings import Midway


def resume(battle: Battle, midway: Midway) -> None:
    """Those who are down already do not count as dropping."""
    for member, (state, fighter) in enumerate(zip(midway.members, battle.lineup.by_member, strict=True)):
        cells = battle.fights + member
        battle.hp[cells], battle.is_dead[cells] = state.hp, state.is_dead
        battle.most_hp[cells] = np.maximum(battle.most_hp[cells], state.hp)
        if not state.hp:
            battle.drop(fighter.side, battle.fights, cells - battle.fights)
        for mechanic in battle.mechanics:
            mechanic.resumed(member, state)
        for action in state.afflictions if state.hp else ():
            bless(battle, Move(action, fighter, battle.lineup), Actors(fighter, battle.fights, cells))
    battle.has_dropped[:] = False
