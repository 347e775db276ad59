"""The state of many fights between the same two sides, as flat arrays with a cell for each combatant."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.arrays import Flags, Ints, Mask, Reals
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.cases import CONDITION_BITS, Case
from dice_core.combat.simulation.events import Event, Happening
from dice_core.combat.simulation.hooks import Hooks
from dice_core.combat.simulation.moves import Move, Price
from dice_core.combat.simulation.roster import Roster
from dice_core.combat.simulation.settings import Settings
from dice_core.combat.simulation.worth import Repertoire
from dice_core.creatures.conditions import Condition, Effect

# Values of `Battle.turns`, beside each kind of fighter's place in the lineup.
NO_TURN, DYING = 255, 254


class Battle:
    """Holds the state, and makes the few changes to it that everything else is built from."""

    def __init__(
        self, repertoire: Repertoire, settings: Settings, count: int, rng: np.random.Generator
    ) -> None:
        self.repertoire, self.settings, self.rng = repertoire, settings, rng
        self.lineup = lineup = repertoire.lineup
        self.round = 0
        self.fights = np.arange(count) * lineup.size
        self.mechanics: list[Hooks] = []
        self.log: list[Event] | None = None

        self.most_hp = self._rolled_hp(count)
        self.hp = self.most_hp.copy()
        self.kinds = lineup.column(lineup.fighters.index, np.uint8)
        self.turns = np.tile(self.kinds, count)  # what each does on its turn
        self.roster = Roster(lineup.sides, count)
        self.is_over = self.cells(bool)  # in a fight's first cell
        self.has_dropped = self.cells(bool)
        self.is_dead = self.cells(bool)
        self.is_out = self.cells(bool)  # alive, but past healing in this fight
        self.has_reacted = self.cells(bool)
        self.cases: tuple[dict[object, Case], ...] = ({}, {})  # by the side of their victims
        self.innate = np.zeros(lineup.size, np.int64)  # by member: its status with no affliction
        self.status = self.cells(np.int64)  # `Effect` and `CONDITION_BITS`
        self.holder = self.cells(np.uint8)  # who grapples it, if anyone does
        self.mark = self.cells(np.uint8)  # whom it stays on, plus one
        sizes = lineup.each(lambda fighter: [pool.size for pool in fighter.pools])
        self.uses = [  # by the number of a pool, each in the fewest bytes that hold it
            np.tile(np.array(row, np.min_scalar_type(-1 - max(row))), count)
            for row in zip_longest(*sizes, fillvalue=0)
        ]

    def cells(self, dtype: DTypeLike) -> NDArray[Any]:
        """A new array of zeros, for a mechanic's own state."""
        return np.zeros(self.fights.size * self.lineup.size, dtype)

    def luck(self, size: int) -> Reals:
        """Uniform from 0 up to 1."""
        return self.rng.random(size, np.float32)

    def side_cells(self, side: int, fights: Ints) -> Ints:
        """A row for each member."""
        members = self.lineup.sides[side]
        return np.arange(members.start, members.stop)[:, None] + fights

    def has(self, cells: Ints, what: Effect | Condition) -> Flags:
        """Whether they have the condition, or any of the effects."""
        bits = what.value if isinstance(what, Effect) else CONDITION_BITS[what]
        has: Flags = self.status.take(cells) & bits != 0
        return has

    def cases_on(self, side: int) -> list[Case]:
        """The afflictions that have come to this side so far, in any fight."""
        return [*self.cases[side].values()]

    def all_cases(self) -> list[Case]:
        """Those of both sides."""
        return [case for cases in self.cases for case in cases.values()]

    def permits(self, actors: Actors, move: Move) -> Mask:
        """Whom no mechanic keeps from this move."""
        can: Mask = True
        for mechanic in self.mechanics:
            if (own := mechanic.permits(actors, move)) is not True:
                can = can & own
        return can

    def holds_out(self, members: Ints, dc: Ints | int) -> Flags:
        """Who makes a plain Constitution save, which no trait or condition changes."""
        bonus = self.lineup.constitution_saves.draw(members, self.luck(members.size))
        succeeds: Flags = self.rng.integers(1, 21, members.size) + bonus >= dc
        return succeeds

    def can_pay(self, cells: Ints, prices: Iterable[Price]) -> Mask:
        """Who has enough left for all of them."""
        can: Mask = True
        for pool, amount, kept in prices:
            can = can & (self.uses[pool].take(cells) >= amount + kept)
        return can

    def pay(self, cells: Ints, prices: Iterable[Price]) -> None:
        """They must be able to."""
        for pool, amount, _ in prices if cells.size else ():
            self.uses[pool][cells] -= amount

    def hurt(self, blow: Blow) -> None:
        """Its targets, who are standing, take its damage."""
        left = self.hp.take(blow.targets) - blow.damage
        self.hp[blow.targets] = left
        for mechanic in self.mechanics:
            mechanic.damaged(blow)
        if (down := (left <= 0).nonzero()[0]).size:
            self.drop(blow.move.target_side, blow.actors.fights.take(down), blow.members.take(down))
            if self.mechanics:
                fallen, excess = blow.at(down), -left.take(down)
                for mechanic in self.mechanics:
                    mechanic.dropped(fallen, excess)

    def slay(self, blow: Blow, *, is_fatal: bool = True) -> None:
        """Its targets, who are standing, die outright, or else only drop."""
        if not blow.size:
            return
        self.drop(blow.move.target_side, blow.actors.fights, blow.members)
        for mechanic in self.mechanics:
            mechanic.dropped(blow, self.most_hp.take(blow.targets) * is_fatal)

    def drop(self, side: int, fights: Ints, members: Ints) -> None:
        """They fall to 0 hit points, which ends any fight in which they were the last of their side."""
        cells = fights + members
        self.hp[cells], self.turns[cells], self.has_dropped[cells] = 0, NO_TURN, True
        self.note(Happening.DROPPED, cells)
        listed = self.roster.holds(side, fights, cells).nonzero()[0]
        self.roster.remove(side, fights.take(listed), members.take(listed))
        emptied = fights[self.roster.count(side, fights) == 0]
        over = emptied[~self.hp.take(self.side_cells(side, emptied)).any(axis=0)]  # some may be swallowed
        self.is_over[over] = True
        self.turns.reshape(-1, self.lineup.size)[over // self.lineup.size] = NO_TURN

    def die(self, cells: Ints) -> None:
        """Heroes who have dropped are now past healing."""
        self.is_dead[cells], self.turns[cells] = True, NO_TURN
        self.note(Happening.DIED, cells)

    def heal(self, side: int, fights: Ints, members: Ints, amounts: Ints | int, name: str) -> None:
        """Any who are at 0 must be heroes who are not dead."""
        cells = fights + members
        before = self.hp.take(cells)
        after = np.minimum(before + amounts * ~self.has(cells, Effect.NO_HEALING), self.most_hp.take(cells))
        self.hp[cells] = after
        self.note(Happening.HEALED, cells[after > before], name, after - before)
        if (risen := ((before == 0) & (after > 0)).nonzero()[0]).size:
            self.roster.add(side, fights[risen], members[risen])
            self.turns[cells[risen]] = self.kinds[members[risen]]

    def standing(self, actors: Actors) -> Actors:
        """Those who are up, in a fight that is still going on."""
        return actors.where(self.turns.take(actors.cells) < DYING)

    def note(
        self,
        what: Happening,
        cells: Ints,
        name: str = "",
        amounts: Ints | None = None,
        outcome: Ints | None = None,
        by: Ints | None = None,
    ) -> None:
        """Add to the log, which only a battle of one fight has."""
        if self.log is not None and cells.size:
            amount = 0 if amounts is None else int(amounts[0])
            result = None if outcome is None else Outcome(int(outcome[0]))
            hp = max(0, int(self.hp[cells[0]]))
            actor = int((cells if by is None else by)[0])
            self.log.append(Event(self.round, what, int(cells[0]), actor, hp, name, amount, result))

    def _rolled_hp(self, count: int) -> Ints:
        lineup = self.lineup
        hp = np.tile(lineup.hp.means.astype(np.int32), (count, 1))
        for member, fighter in enumerate(lineup.by_member):
            if not isinstance(fighter.defence.hp, int):
                hp[:, member] = lineup.hp.draw(np.full(count, member), self.luck(count))
        return hp.ravel()
