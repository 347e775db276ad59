"""Begins and ends afflictions. The same one from the same kind of fighter starts afresh, never doubled."""

from collections.abc import Collection, Iterable

import numpy as np

from dice_core.combat.simulation.arrays import Ints
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.cases import Case
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.moves import Move
from dice_core.combat.simulation.worth import is_immune
from dice_core.creatures.conditions import Affliction, Condition, Effect, Ends


def case_of(battle: Battle, affliction: Affliction, cause: Move, side: int) -> Case:
    """Each is made when it first happens."""
    key = (affliction, cause.fighter, cause.action.is_spell, cause.action.concentrates)
    if key not in battle.cases[side]:
        can_take = battle.lineup.column(lambda fighter: not is_immune(fighter, affliction))
        turns = battle.cells(np.uint8) if affliction.turns else np.zeros(0, np.uint8)
        battle.cases[side][key] = Case(
            affliction, cause, side, battle.cells(np.uint8), battle.cells(bool), turns, can_take
        )
    return battle.cases[side][key]


def curable(battle: Battle, side: int, conditions: Collection[Condition]) -> list[Case]:
    """The side's cases that have any of these."""
    return [
        case for case in battle.cases_on(side) if set(case.affliction.conditions).intersection(conditions)
    ]


def begin(battle: Battle, case: Case, blow: Blow) -> None:
    """The blow's targets, who are standing, get it from its actors."""
    blow = blow.where(case.can_take.take(blow.members))
    fights, cells = blow.actors.fights, blow.targets
    battle.note(Happening.AFFLICTED, cells, case.name)
    if Effect.OUT_OF_THE_FIGHT in case.effects:
        battle.slay(blow)
        return
    if Condition.SWALLOWED in case.affliction.conditions:
        end_any(battle, curable(battle, case.side, [Condition.GRAPPLED]), fights, cells)
    if Effect.OUT_OF_REACH in case.effects:
        listed = battle.roster.holds(case.side, fights, cells)
        battle.roster.remove(case.side, fights[listed], blow.members[listed])
    if case.is_a_hold:
        battle.holder[cells] = blow.actors.cells - fights
    if case.affliction.turns:
        case.turns[cells] = 0
    case.source[cells], case.is_due[cells] = blow.actors.cells - fights + 1, False
    battle.status[cells] |= case.bits
    if Effect.NO_ACTIONS in case.effects:
        let_go(battle, case.side, fights, cells, frozenset({Ends.SOURCE_DOWN}))


def end(battle: Battle, case: Case, fights: Ints, cells: Ints) -> None:
    """They must have it."""
    if not cells.size:
        return
    case.source[cells], case.is_due[cells] = 0, False
    status = battle.innate.take(cells - fights)
    for other in battle.cases_on(case.side):
        status |= other.bits * (other.source.take(cells) > 0)
    battle.status[cells] = status
    is_up = battle.hp.take(cells) > 0
    battle.note(Happening.RECOVERED, cells[is_up], case.name)
    if Effect.OUT_OF_REACH in case.effects:
        is_back = is_up & ~battle.has(cells, Effect.OUT_OF_REACH)
        battle.roster.add(case.side, fights[is_back], (cells - fights)[is_back])


def end_any(battle: Battle, cases: Iterable[Case], fights: Ints, cells: Ints) -> None:
    """End whichever of these they have."""
    for case in cases:
        own = case.among(cells)
        end(battle, case, fights.take(own), cells.take(own))


def let_go(battle: Battle, side: int, fights: Ints, sources: Ints, ends: frozenset[Ends]) -> None:
    """Release all that these members of the side have caused, and that ends in one of these ways."""
    for case in battle.all_cases():
        if case.cause.fighter.side == side and ends & case.ends:
            release(battle, case, fights, sources)


def release(battle: Battle, case: Case, fights: Ints, sources: Ints, *, only_due: bool = False) -> None:
    """End it for everyone who has it from these sources."""
    cells = battle.side_cells(case.side, fights)
    freed = case.is_from(sources, fights, cells)
    if only_due:
        freed &= case.is_due.take(cells)
    for row in np.flatnonzero(freed.any(axis=1)):
        end(battle, case, fights[freed[row]], cells[row][freed[row]])
