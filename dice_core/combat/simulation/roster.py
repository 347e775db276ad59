"""Who can be attacked, kept so that picking one at random takes the same time in a side of any size."""

import numpy as np

from dice_core.combat.simulation.arrays import Flags, Ints, Reals


class Roster:
    """Each side's members in each fight, in no order but that those within reach come first."""

    def __init__(self, sides: tuple[range, range], fights: int) -> None:
        self._sides = sides
        size = sides[-1].stop
        self._members = np.tile(np.arange(size, dtype=np.uint8), fights)
        self._places = self._members.copy()  # of each cell in `_members`
        self._counts = [np.full(fights * size, len(side), np.uint8) for side in sides]

    def count(self, side: int, fights: Ints) -> Ints:
        """How many are within reach."""
        return self._counts[side].take(fights)

    def holds(self, side: int, fights: Ints, cells: Ints) -> Flags:
        """Whether these members of the side are within reach."""
        return self._places.take(cells) < self.count(side, fights) + self._sides[side].start

    def pick(self, side: int, fights: Ints, luck: Reals) -> Ints:
        """One member within reach. Each fight must have one."""
        ranks = (luck * self.count(side, fights)).astype(np.intp)
        return self._members[self._sides[side].start :].take(fights + ranks).astype(np.intp)

    def pick_next(self, side: int, fights: Ints, picked: int, luck: Reals) -> Ints:
        """One more, who is not among the `picked` so far. Each fight must have one."""
        place = self._sides[side].start + picked
        ranks = (luck * (self.count(side, fights) - picked)).astype(np.intp)
        members = self._members.take(fights + place + ranks).astype(np.intp)
        self._move(fights, members, np.full_like(members, place))
        return members

    def remove(self, side: int, fights: Ints, members: Ints) -> None:
        """They must be within reach."""
        left = self.count(side, fights) - 1
        self._move(fights, members, left + self._sides[side].start)
        self._counts[side][fights] = left

    def add(self, side: int, fights: Ints, members: Ints) -> None:
        """They must be out of reach."""
        count = self.count(side, fights)
        self._move(fights, members, count + self._sides[side].start)
        self._counts[side][fights] = count + 1

    def _move(self, fights: Ints, members: Ints, to: Ints) -> None:
        cells, goal = fights + members, fights + to
        was, others = self._places.take(cells), self._members.take(goal)
        self._members[fights + was], self._places[fights + others] = others, was
        self._members[goal], self._places[cells] = members, to
