"""Carries out moves: from the choice of one, through the d20, to the damage."""

from collections.abc import Sequence

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.afflicting import curable, end_any
from dice_core.combat.simulation.arrays import Ints, Mask, Reals
from dice_core.combat.simulation.battle import DYING, Battle
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.choosing import Outlook, ailments, can_be_healed
from dice_core.combat.simulation.circumstances import OF_THE_TARGET, holds
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.moves import Move
from dice_core.combat.simulation.targeting import aim, caught, most_caught
from dice_core.creatures.actions import Aim, Timing
from dice_core.creatures.rules import Advantage


def able(battle: Battle, actors: Actors, timing: Timing) -> Actors:
    """Those who can take such an action now."""
    return actors.where(_is_able(battle, actors, timing))


def _is_able(battle: Battle, actors: Actors, timing: Timing) -> Mask:
    can: Mask = battle.turns.take(actors.cells) < DYING
    for mechanic in battle.mechanics:
        can = can & mechanic.allows(actors, timing)
    return can


def act(battle: Battle, actors: Actors, options: Sequence[Move]) -> None:
    """Each takes the best of the options that it has ready, if any."""
    if not actors.size:
        return
    if len(options) == 1 and options[0].is_always_ready and options[0].action.aim is Aim.ENEMY:
        if (actors := actors.where(battle.permits(actors, options[0]))).size:
            perform(battle, options[0], actors)
        return
    outlook = Outlook(battle, actors)
    choices = outlook.best(options)
    for place, move in enumerate(options):
        if (some := (choices == place).nonzero()[0]).size:
            members = outlook.members.take(some) if move.action.aim is Aim.ENEMY else None
            perform(battle, move, actors.at(some), members)


def perform(battle: Battle, move: Move, actors: Actors, members: Ints | None = None) -> None:
    """`members` are the targets, if they have been picked already."""
    for mechanic in battle.mechanics:
        if (goes_on := mechanic.starting(actors, move)) is not True:
            actors, members = actors.where(goes_on), None if members is None else members[goes_on]
    battle.pay(actors.cells, move.prices)
    if move.action.steps:
        if move.prices or move.action.is_spell:
            battle.note(Happening.USES, actors.cells, move.action.name)
        for place, step in enumerate(battle.repertoire.steps(move)):
            actors = able(battle, actors, Timing.PART) if place else actors
            act(battle, actors, step)
    elif move.action.aim is not Aim.ENEMY:
        _help(battle, move, actors)
    elif move.action.needs in OF_THE_TARGET or most_caught(battle, move) > 1:
        _strike_several(battle, move, actors)
    else:
        members = aim(battle, actors) if members is None else members
        strike(battle, Blow(move, actors, members, actors.fights + members))


def answer(battle: Battle, blow: Blow) -> None:
    """Make a move that another one has set off, against its given targets, where it is ready."""
    move = blow.move
    own = blow.where(battle.can_pay(blow.actors.cells, move.prices) & holds(move.action.needs, battle, blow))
    steps = battle.repertoire.steps(move)
    if [len(step) for step in steps] == [1]:  # another attack by name, which keeps the same targets
        own = own.where(_is_able(battle, own.actors, Timing.PART))
        battle.pay(own.actors.cells, move.prices)
        battle.note(Happening.USES, own.actors.cells, move.action.name)
        if own.size:
            answer(battle, own.then(steps[0][0]))
    elif move.action.steps or move.action.aim is not Aim.ENEMY:
        perform(battle, move, able(battle, own.actors, Timing.PART))
    else:
        battle.pay(own.actors.cells, move.prices)
        strike(battle, own)


def strike(battle: Battle, blow: Blow, damage_luck: Reals | None = None) -> None:
    """One blow, against targets who are standing."""
    if blow.size:
        roll(battle, blow)
        deal(battle, blow, damage_luck)


def roll(battle: Battle, blow: Blow) -> None:
    """Settle the outcome."""
    advantage = blow.move.attack.advantage
    blow.better = advantage in (Advantage.BEST_OF_TWO, Advantage.BEST_OF_THREE)
    blow.worse = advantage is Advantage.WORST_OF_TWO
    for mechanic in battle.mechanics:
        mechanic.rolling(blow)
    blow.luck = battle.luck(blow.size)
    blow.outcome = (blow.luck < blow.chances()).sum(axis=0, dtype=np.int8)
    for mechanic in battle.mechanics:
        mechanic.rolled(blow)


def deal(battle: Battle, blow: Blow, luck: Reals | None = None) -> None:
    """Deal the damage of an outcome that is settled, and whatever follows."""
    blow.damage = damage_of(blow, battle.luck(blow.size) if luck is None else luck)
    for mechanic in battle.mechanics:
        mechanic.damaging(blow)
    battle.hurt(blow)
    for mechanic in battle.mechanics:
        mechanic.finished(blow)


def damage_of(blow: Blow, luck: Reals) -> Ints:
    """With its riders and the target's defences, before any mechanic changes it."""
    move = blow.move
    members = blow.members if blow.is_raging is False else blow.members + move.lineup.size * blow.is_raging
    rows = members * len(Outcome) + blow.outcome
    damage = move.damage().draw(rows, luck)
    if isinstance(blow.riders, np.ndarray):
        left = blow.riders & sum(1 << bit for bit, rider in enumerate(move.riders) if rider.is_in_the_hit)
        while riders := int(left.max()):
            some = (left == riders).nonzero()[0]
            damage[some], left[some] = move.damage(riders).draw(rows.take(some), luck.take(some)), 0
    return damage


def _strike_several(battle: Battle, move: Move, actors: Actors) -> None:
    """All are picked before any is hurt, and the same luck gives each the same roll of the damage."""
    luck = battle.luck(actors.size)
    for some, members in list(caught(battle, move, actors)):
        own = actors.at(some)
        blow = Blow(move, own, members, own.fights + members)
        up = battle.hp.take(blow.targets).nonzero()[0]
        strike(battle, blow.at(up), luck.take(some.take(up)))


def _help(battle: Battle, move: Move, actors: Actors) -> None:
    """Healing goes to those with the least share of their hit points, and a cure to whoever needs it most."""
    side, own = actors.fighter.side, actors.cells - actors.fights
    if move.action.healing:
        amounts = move.healing.draw(np.zeros_like(own), battle.luck(actors.size))
        if move.action.aim is Aim.SELF:
            battle.heal(side, actors.fights, own, amounts, move.action.name)
        else:
            _heal_allies(battle, move, actors, amounts)
    elif move.action.cures:
        battle.note(Happening.USES, actors.cells, move.action.name)
        patients = ailments(battle, move, actors.fights).argmax(axis=0) + battle.lineup.sides[side].start
        end_any(battle, curable(battle, side, move.action.cures), actors.fights, actors.fights + patients)
    if move.action.affliction:
        battle.note(Happening.USES, actors.cells, move.action.name)
        bless(battle, move, actors)
        if move.action.aim is Aim.ALLY:
            _bless_allies(battle, move, actors)


def bless(battle: Battle, move: Move, actors: Actors, cells: Ints | None = None) -> None:
    """Give the move's affliction, which is a boon, to the actors or to these allies."""
    cells = actors.cells if cells is None else cells
    blow = Blow(move, actors, cells - actors.fights, cells)
    blow.outcome, blow.damage = np.full(actors.size, Outcome.HIT.value), np.zeros(actors.size, np.int32)
    for mechanic in battle.mechanics:
        mechanic.finished(blow)


def _bless_allies(battle: Battle, move: Move, actors: Actors) -> None:
    """Any more targets than the actor are the first of its side who stand."""
    left = np.full(actors.size, move.action.targets - 1)
    for cells in battle.side_cells(actors.fighter.side, actors.fights):
        is_next = (left > 0) & (battle.hp.take(cells) > 0) & (cells != actors.cells)
        left -= is_next
        if is_next.any():
            bless(battle, move, actors.where(is_next), cells[is_next])


def _heal_allies(battle: Battle, move: Move, actors: Actors, amounts: Ints) -> None:
    side = actors.fighter.side
    cells = battle.side_cells(side, actors.fights)
    shares = battle.hp.take(cells) / np.maximum(battle.most_hp.take(cells), 1)
    shares = np.where(can_be_healed(battle, side, cells), shares, 1)
    for _ in range(min(move.action.targets, len(cells))):
        some = (shares.min(axis=0) < 1).nonzero()[0]
        rows = shares[:, some].argmin(axis=0)
        shares[rows, some] = 1
        members = rows + battle.lineup.sides[side].start
        battle.heal(side, actors.fights[some], members, amounts[some], move.action.name)
        fights = actors.fights[some]
        end_any(battle, curable(battle, side, move.action.cures), fights, fights + members)
