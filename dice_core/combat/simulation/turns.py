"""Plays a battle out, a round at a time.

Within a round each fight goes at its own pace. At each step, the kind of fighter that the most fights are
waiting for takes its turn in all of them. That keeps the arrays long and the steps few, even in a horde.
"""

import numpy as np

from dice_core.combat.limits import ROUNDS_SIMULATED
from dice_core.combat.sides import FOES, PARTY
from dice_core.combat.simulation.acting import able, act
from dice_core.combat.simulation.arrays import Ints
from dice_core.combat.simulation.battle import DYING, NO_TURN, Battle
from dice_core.combat.simulation.blows import Actors
from dice_core.combat.simulation.events import Happening

_TIE_BITS, _MEMBER_BITS = 16, 8
_NOBODY, _DONE = 255, 253  # as the next member, and as what a fight waits for
_ROUNDS_WATCHED, _ENOUGH_TO_TELL, _NO_PROGRESS = 10, 200, 0.99
_FAR_AHEAD = 1 << 32  # of any initiative


def play(battle: Battle) -> Ints:
    """Returns the round in which each fight ended, or 0 if it never did."""
    ended = np.zeros(battle.fights.size, np.int32)
    fights, (firsts, following) = battle.fights, _initiative(battle)
    watch = _Watch(battle)
    while fights.size and battle.round < ROUNDS_SIMULATED and not watch.has_stalled(fights):
        battle.round += 1
        _play_round(battle, fights, fights + firsts, following)
        is_over = battle.is_over.take(fights)
        ended[fights[is_over] // battle.lineup.size] = battle.round
        fights, firsts = fights[~is_over], firsts[~is_over]
    return ended


class _Watch:
    """Notices when many fights have stopped getting anywhere, as when regeneration outruns the damage."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._before = np.full(3, np.inf)

    def has_stalled(self, fights: Ints) -> bool:
        battle = self._battle
        if not battle.round or battle.round % _ROUNDS_WATCHED or fights.size < _ENOUGH_TO_TELL:
            return False
        hp = [battle.hp.take(battle.side_cells(side, fights)).sum() for side in (PARTY, FOES)]
        before, self._before = self._before, np.array([fights.size, *hp])
        return bool((self._before > _NO_PROGRESS * before).all())


def _play_round(battle: Battle, fights: Ints, cells: Ints, following: Ints) -> None:
    """`cells` holds whose turn it is in each fight."""
    fighters = battle.lineup.fighters
    kinds = [NO_TURN, DYING, *range(len(fighters))]
    waiting = battle.turns.take(cells)
    while max(counts := [np.count_nonzero(waiting == kind) for kind in kinds]):
        kind = kinds[counts.index(max(counts))]
        some = (waiting == kind).nonzero()[0]
        own_fights, own = fights.take(some), cells.take(some)
        members = following.take(own)
        if kind == DYING:
            for mechanic in battle.mechanics:
                mechanic.fallen_turn(own_fights, own)
            members = np.where(battle.turns.take(own) < DYING, own - own_fights, members)  # up again
        elif kind != NO_TURN:
            _take_turn(battle, Actors(fighters[kind], own_fights, own))
        cells[some] = own = own_fights + members
        waiting[some] = np.where(members == _NOBODY, _DONE, battle.turns.take(own, mode="clip"))


def _initiative(battle: Battle) -> tuple[Ints, Ints]:
    """The first member in each fight, and the one after each cell. Random bits below the d20 break ties."""
    lineup, first = battle.lineup, battle.settings.first
    bonuses = lineup.column(lambda f: (f.creature.initiative or 0) + _FAR_AHEAD * (f.side == first), np.int64)
    if midway := battle.settings.midway:
        bonuses = -20 * np.array(midway.places)
    keys = battle.rng.integers(20 << _TIE_BITS, size=(battle.fights.size, lineup.size))
    keys <<= _MEMBER_BITS
    keys += np.arange(lineup.size) - (bonuses << (_TIE_BITS + _MEMBER_BITS))
    keys.sort(axis=1)
    order = keys.astype(np.uint8)
    following = np.full(order.size, _NOBODY, np.uint8)
    following[order[:, :-1] + battle.fights[:, None]] = order[:, 1:]
    return order[:, 0], following


def _take_turn(battle: Battle, actors: Actors) -> None:
    battle.note(Happening.TURN, actors.cells)
    for mechanic in battle.mechanics:
        mechanic.turn_starts(actors)
    for place, (timing, options) in enumerate(battle.repertoire.phases(actors.fighter)):
        act(battle, able(battle, actors, timing) if place or battle.mechanics else actors, options)
    if battle.mechanics:
        standing = battle.standing(actors)
        for mechanic in battle.mechanics:
            mechanic.turn_ends(standing)
        for mechanic in battle.mechanics:
            mechanic.after_turn(actors)
