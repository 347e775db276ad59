"""Which action each fighter takes: the one that is worth the most hit points, as the fight stands.

An attack is worth its average damage, but no more than its targets have left, plus the damage that its
conditions prevent. Raising the fallen comes before anything else.
"""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from dice_core.combat.simulation.afflicting import curable
from dice_core.combat.simulation.arrays import Ints, Mask, Reals
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Actors
from dice_core.combat.simulation.cases import CONDITION_BITS
from dice_core.combat.simulation.circumstances import OF_THE_ACTOR, OF_THE_TARGET, is_bloodied
from dice_core.combat.simulation.moves import SLOT_LEVELS, Move
from dice_core.combat.simulation.targeting import aim, fitting, most_caught
from dice_core.combat.simulation.worth import LASTING_ROUNDS
from dice_core.creatures.actions import LEGENDARY_ACTIONS, Aim, Timing, When
from dice_core.creatures.conditions import Affliction, Effect

NOTHING = -1

_A_LIFE = 1_000
_A_BOON = 2  # more than a use costs, and less than nearly any attack


class Outlook:
    """What the actors see. Each fact is worked out only if some option needs it."""

    def __init__(self, battle: Battle, actors: Actors) -> None:
        self._battle, self._actors = battle, actors
        self._side = actors.fighter.side

    @cached_property
    def members(self) -> Ints:
        """Whom they would attack."""
        return aim(self._battle, self._actors)

    def best(self, options: Sequence[Move]) -> Ints:
        """Each one's choice among the options, or `NOTHING` if none is ready and of use."""
        chosen, most = np.full(self._actors.size, NOTHING), np.zeros(self._actors.size)
        for place, move in enumerate(options):
            worth = self._worth(move)
            np.putmask(chosen, worth > most, place)
            most = np.maximum(most, worth)
        return chosen

    def _worth(self, move: Move) -> Reals:
        ready = self._is_ready(move)
        if not np.any(ready):
            return np.zeros(1)
        gain = self._harm(move) if move.action.aim is Aim.ENEMY else self._help(move)
        if move.action.again and move.action.aim is Aim.ENEMY:
            gain = gain + self._later(move, gain)
        share = next((cost.amount for cost in move.action.costs if cost.pool == LEGENDARY_ACTIONS), 1)
        worth: Reals = (gain - self._battle.repertoire.price(move)) * ready / share
        return worth

    def _is_ready(self, move: Move) -> Mask:
        battle, actors, needs = self._battle, self._actors, move.action.needs
        can_pay = battle.permits(actors, move)
        if can_pay is False:
            return False
        can_pay &= battle.can_pay(actors.cells, move.prices)
        if needs in OF_THE_TARGET:
            return can_pay & np.asarray(fitting(battle, move, actors).any(axis=0))
        return can_pay & OF_THE_ACTOR[needs](battle, actors)

    def _harm(self, move: Move) -> Reals:
        if most_caught(self._battle, move) > 1 and move.action.needs not in OF_THE_TARGET:
            return self._harm_to_several(move)
        repertoire, members = self._battle.repertoire, self.members
        damage, hurts, hindrance, effects, extras = repertoire.worth(move)
        within = self._enemy_hp if move.action.steps else self._target_hp
        harm: Reals = np.minimum(damage.take(members), hurts.take(members) * within)
        if hindrance.any():
            hindered = hindrance.take(members) * self._is_free_of(self._targets, effects)
            harm += np.minimum(hindered, self._target_hp)  # finishing it off would prevent more
        for when, extra in extras.items():
            harm += self._is_so(when) * np.minimum(extra.take(members), self._target_hp)
        for step in repertoire.steps(move):
            if not any(option.is_always_ready for option in step):
                harm += np.maximum.reduce(np.broadcast_arrays(0.0, *map(self._worth, step)))
        return harm

    def _harm_to_several(self, move: Move) -> Reals:
        """Whom it will catch is left to chance, so each counts as the average of those that it can affect."""
        enemies = self._battle.lineup.enemies(move.fighter)
        worth, hp = self._battle.repertoire.worth(move), self._enemies_hp
        each = np.minimum(worth.damage[enemies, None], worth.hurts[enemies, None] * hp)
        if worth.hindrance.any():
            lacks = self._is_free_of(self._enemies, worth.effects)
            each += np.minimum(worth.hindrance[enemies, None] * lacks, hp)
        affected = np.maximum(1, (each > 0).sum(axis=0))
        harm: Reals = each.sum(axis=0) * np.minimum(1, most_caught(self._battle, move) / affected)
        return harm

    def _later(self, move: Move, harm: Reals) -> Reals:
        """What a sustained move adds in later turns. The rest of its side will do half of what is left."""
        instead = self._battle.repertoire.threat(move.fighter) * (move.action.again is Timing.ACTION)
        later: Reals = np.minimum(LASTING_ROUNDS * (harm - instead), (self._enemy_hp - harm) / 2).clip(0)
        return later

    def _boon(self, move: Move, affliction: Affliction) -> Reals:
        """A bonus is worth what it adds for those whom it will reach."""
        battle, actors = self._battle, self._actors
        allies = battle.lineup.sides[self._side] if move.action.aim is Aim.ALLY else actors.fighter.members
        each = -np.mean(
            [battle.repertoire.burden(affliction, battle.lineup.by_member[one]) for one in allies]
        )
        reached = np.minimum(battle.roster.count(self._side, actors.fights), move.action.targets)
        gain: Reals = np.maximum(_A_BOON, LASTING_ROUNDS * each * reached)
        return gain * self._lacks(actors.cells, affliction)

    def _help(self, move: Move) -> Reals:
        """Slots are kept for the fallen. Other healing is also used by a healer who is bloodied."""
        battle, cells, action = self._battle, self._actors.cells, move.action
        if action.cures and not action.healing:
            relief: Reals = ailments(battle, move, self._actors.fights).max(axis=0)
            return relief
        if not action.healing:
            return self._boon(move, action.affliction or Affliction())
        gain = np.zeros(cells.size)
        if not any(cost.pool in SLOT_LEVELS for cost in action.costs):
            healed = np.minimum(move.healing.means[0], battle.most_hp.take(cells) / 2)
            gain += is_bloodied(battle, cells) * healed
        if action.aim is Aim.ALLY:
            gain += _A_LIFE * np.minimum(self._fallen, action.targets) * (1 + (action.timing is Timing.BONUS))
        return gain

    def _is_so(self, when: When) -> Mask:
        if when in OF_THE_TARGET:
            return OF_THE_TARGET[when](self._battle, self._actors, self._targets)
        return OF_THE_ACTOR[when](self._battle, self._actors)

    def _is_free_of(self, cells: Ints, effects: Effect) -> Mask:
        """Whether any of these would be new to them. A sleeper is not worth putting to sleep."""
        return not effects or self._battle.status.take(cells) & effects.value != effects.value

    def _lacks(self, cells: Ints, affliction: Affliction) -> Mask:
        if not affliction.conditions:
            cases = (case for case in self._battle.cases_on(self._side) if case.affliction == affliction)
            return sum(case.source.take(cells) > 0 for case in cases) == 0
        bits = sum(CONDITION_BITS[condition] for condition in set(affliction.conditions))
        lacks: Mask = self._battle.status.take(cells) & bits != bits
        return lacks

    @cached_property
    def _targets(self) -> Ints:
        return self._actors.fights + self.members

    @cached_property
    def _target_hp(self) -> Reals:
        return self._battle.hp.take(self._targets).astype(float)

    @cached_property
    def _enemies(self) -> Ints:
        return self._battle.side_cells(1 - self._side, self._actors.fights)

    @cached_property
    def _enemies_hp(self) -> Ints:
        return self._battle.hp.take(self._enemies)

    @cached_property
    def _enemy_hp(self) -> Reals:
        total: Reals = self._enemies_hp.sum(axis=0, dtype=float)
        return total

    @cached_property
    def _fallen(self) -> Ints:
        battle = self._battle
        cells = battle.side_cells(self._side, self._actors.fights)
        count: Ints = ((battle.hp.take(cells) == 0) & can_be_healed(battle, self._side, cells)).sum(axis=0)
        return count


def ailments(battle: Battle, move: Move, fights: Ints) -> Reals:
    """A row for each ally, with what it is worth to cure it."""
    side, lineup = move.fighter.side, battle.lineup
    cells = battle.side_cells(side, fights)
    worth = np.zeros(cells.shape)
    for case in curable(battle, side, move.action.cures):
        burdens = lineup.column(partial(battle.repertoire.burden, case.affliction))[lineup.sides[side], None]
        worth += LASTING_ROUNDS * burdens * (case.source.take(cells) > 0)
    return worth


def can_be_healed(battle: Battle, side: int, cells: Ints) -> Mask:
    """`cells` has a row for each member of the side. Only a hero gets up from 0."""
    is_hero = battle.lineup.column(lambda fighter: fighter.creature.is_hero)[battle.lineup.sides[side], None]
    can: Mask = (battle.hp.take(cells) > 0) | (
        is_hero & ~(battle.is_dead.take(cells) | battle.is_out.take(cells))
    )
    return can
