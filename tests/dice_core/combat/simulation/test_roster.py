from itertools import permutations, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dice_core.combat.simulation.roster import Roster

SIDES, SIZE = (range(3), range(3, 7)), 7


def luck_for(rank, count):
    return np.array([(rank + 0.5) / count], np.float32)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, SIZE - 1)), max_size=25))
def test_it_picks_evenly_from_exactly_those_within_reach(changes):
    roster, listed = Roster(SIDES, 2), [set(range(SIZE)), set(range(SIZE))]
    for fight, member in changes:
        change = roster.remove if member in listed[fight] else roster.add
        change(int(member in SIDES[1]), np.array([fight * SIZE]), np.array([member]))
        listed[fight] ^= {member}
    for fight, side in product((0, 1), repeat=2):
        fights, expected = np.array([fight * SIZE]), sorted(listed[fight].intersection(SIDES[side]))
        count = len(expected)
        assert roster.count(side, fights) == count
        assert [each for each in SIDES[side] if roster.holds(side, fights, fights + each)] == expected
        assert (
            sorted(roster.pick(side, fights, luck_for(rank, count))[0] for rank in range(count)) == expected
        )


def test_an_area_can_catch_each_pair_in_exactly_one_way():
    def pair(first, second):
        roster, fights = Roster(SIDES, 1), np.array([0])
        roster.remove(1, fights, np.array([4]))
        lucks = (luck_for(first, 3), luck_for(second, 2))
        return tuple(roster.pick_next(1, fights, picked, luck)[0] for picked, luck in enumerate(lucks))

    assert sorted(pair(*ranks) for ranks in product(range(3), range(2))) == [*permutations((3, 5, 6), 2)]
