"""Whom a move is aimed at. Each fight must have an enemy within reach."""

from collections.abc import Iterator

import numpy as np

from dice_core.combat.simulation.arrays import Flags, Ints
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Actors
from dice_core.combat.simulation.circumstances import OF_THE_TARGET
from dice_core.combat.simulation.moves import Move
from dice_core.combat.simulation.settings import Tactic
from dice_core.creatures.conditions import Effect

_MEMBER_BITS = 8
_LAST_RESORT, _NEVER = np.int32(1 << 29), np.int32(1 << 30)  # above any hit points, so shifted


def aim(battle: Battle, actors: Actors) -> Ints:
    """The enemy that each attacks next, by its side's tactic."""
    enemy = 1 - actors.fighter.side
    tactic = battle.settings.tactics[actors.fighter.side]
    if len(battle.lineup.sides[enemy]) == 1:
        return np.full(actors.size, battle.lineup.sides[enemy].start)
    if tactic is Tactic.SPREAD:
        members = battle.roster.pick(enemy, actors.fights, battle.luck(actors.size))
    elif tactic is Tactic.STICK:
        members = _marked(battle, actors)
    else:
        members = _least(battle, actors, by_hp=tactic is Tactic.FOCUS)
    for mechanic in battle.mechanics:
        mechanic.aiming(actors, members)
    return members


def fitting(battle: Battle, move: Move, actors: Actors) -> Flags:
    """For a move that needs something of its target: a row for each enemy, saying whether it will do."""
    enemy = 1 - actors.fighter.side
    fits = OF_THE_TARGET[move.action.needs](battle, actors, battle.side_cells(enemy, actors.fights))
    reaches: Flags = move.reaches[battle.lineup.sides[enemy], None]
    return fits & reaches & _within_reach(battle, actors)


def most_caught(battle: Battle, move: Move) -> int:
    """While every enemy is standing."""
    most = (move.action.is_area and battle.settings.area) or move.action.targets
    return min(most, len(battle.lineup.enemies(move.fighter)))


def caught(battle: Battle, move: Move, actors: Actors) -> Iterator[tuple[Ints, Ints]]:
    """For each target in turn of an area or a choosy move: which actors have one, and who it is."""
    worth, most = battle.repertoire.worth(move), most_caught(battle, move)
    is_affected = (worth.hurts + worth.hindrance)[battle.lineup.enemies(move.fighter), None] > 0
    if move.action.needs in OF_THE_TARGET:
        return _some_of(battle, actors, most, fitting(battle, move, actors))
    if is_affected.any() and not is_affected.all():
        return _some_of(battle, actors, most, is_affected & _within_reach(battle, actors))
    return _some_of_all(battle, actors, most)


def _within_reach(battle: Battle, actors: Actors) -> Flags:
    """A row for each enemy. Whoever is swallowed reaches only its holder."""
    enemy = 1 - actors.fighter.side
    cells = battle.side_cells(enemy, actors.fights)
    is_holder: Flags = cells == actors.fights + battle.holder.take(actors.cells)
    is_outside = ~battle.has(actors.cells, Effect.OUT_OF_REACH)
    return (is_outside | is_holder) & battle.roster.holds(enemy, actors.fights, cells)


def _some_of(battle: Battle, actors: Actors, most: int, fits: Flags) -> Iterator[tuple[Ints, Ints]]:
    left = fits * (1 + battle.luck(fits.size).reshape(fits.shape))
    for _ in range(most):
        some = np.flatnonzero(left.any(axis=0))
        rows = left[:, some].argmax(axis=0)
        left[rows, some] = 0
        yield some, rows + battle.lineup.enemies(actors.fighter).start


def _some_of_all(battle: Battle, actors: Actors, most: int) -> Iterator[tuple[Ints, Ints]]:
    """The same, in a time that does not grow with the number of enemies."""
    enemy = 1 - actors.fighter.side
    count = battle.roster.count(enemy, actors.fights)
    if (inside := battle.has(actors.cells, Effect.OUT_OF_REACH).nonzero()[0]).size:
        count[inside] = 0
        yield inside, battle.holder.take(actors.cells.take(inside)).astype(np.intp)
    for picked in range(most):
        some = (count > picked).nonzero()[0]
        yield some, battle.roster.pick_next(enemy, actors.fights.take(some), picked, battle.luck(some.size))


def _marked(battle: Battle, actors: Actors) -> Ints:
    enemy, fights = 1 - actors.fighter.side, actors.fights
    members = battle.mark.take(actors.cells).astype(np.intp) - 1
    lost = ((members < 0) | ~battle.roster.holds(enemy, fights, fights + members)).nonzero()[0]
    members[lost] = battle.roster.pick(enemy, fights.take(lost), battle.luck(lost.size))
    battle.mark[actors.cells.take(lost)] = members[lost] + 1
    return members


def _least(battle: Battle, actors: Actors, *, by_hp: bool) -> Ints:
    """The first, or the first with the fewest hit points. Focus passes over any that it cannot hurt."""
    enemy = 1 - actors.fighter.side
    members = np.array(battle.lineup.sides[enemy], np.int32)[:, None]
    cells = battle.side_cells(enemy, actors.fights)
    ranks = members + _NEVER * ~battle.roster.holds(enemy, actors.fights, cells)
    if by_hp:
        is_safe = battle.repertoire.usual_damage(actors.fighter)[members] == 0
        ranks += (battle.hp.take(cells) << _MEMBER_BITS) + _LAST_RESORT * is_safe
    chosen: Ints = (ranks.min(axis=0) & ((1 << _MEMBER_BITS) - 1)).astype(np.intp)
    return chosen
