import numpy as np
import pytest

from dice_core.combat.simulation.draws import DrawTable
from dice_core.notation import parse_term
from dice_core.odds import Budget, odds_of

DICE = ("0", "1d3", "2d6+4", "1d3", "max(0,1d4-2)", "8d6", "1d5000")
ROWS = [odds_of(parse_term(dice), Budget()) for dice in DICE]
TABLE = DrawTable(ROWS)
STEPS = 2**18
EVEN_LUCK = ((np.arange(STEPS) + 0.5) / STEPS).astype(np.float32)


@pytest.mark.parametrize("row", range(len(DICE)), ids=DICE)
def test_each_value_gets_its_exact_share_of_the_luck_in_rising_order(row):
    drawn, pmf = TABLE.draw(np.full(STEPS, row), EVEN_LUCK), ROWS[row].pmf
    shares = np.bincount(drawn, minlength=max(pmf) + 1) / STEPS
    assert shares == pytest.approx([float(pmf.get(value, 0)) for value in range(len(shares))], abs=1 / STEPS)
    assert (np.diff(drawn) >= 0).all()


def test_the_ends_of_the_luck_stay_within_their_row():
    rows, almost_one = np.arange(len(DICE)), np.nextafter(np.float32(1), np.float32(0))
    assert TABLE.draw(rows, np.zeros(len(DICE), np.float32)).tolist() == [0, 1, 6, 1, 0, 8, 1]
    assert TABLE.draw(rows, np.full(len(DICE), almost_one)).tolist() == [0, 3, 16, 3, 2, 48, 5000]


def test_means_and_chances_of_anything():
    assert TABLE.means == pytest.approx([0, 2, 11, 2, 0.75, 28, 2500.5])
    assert TABLE.above_zero == pytest.approx([0, 1, 1, 1, 0.5, 1, 1])


def test_a_huge_value_does_not_overflow():
    table = DrawTable([odds_of(parse_term("1d2*1000000*1000000"), Budget())])
    drawn = table.draw(np.zeros(2, int), np.array([0.1, 0.9], np.float32))
    assert (drawn + drawn > 2_000_000).all()
