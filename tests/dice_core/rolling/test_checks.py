import pytest

from dice_core import roll
from dice_core.notation import parse
from tests.support.expressions import every_roll


@pytest.mark.parametrize(
    ("dice", "check", "margin"),
    [
        ("12d1+5>=15", (17, ">=", 15), 2),
        ("12d1+5>17", (17, ">", 17), 1),
        ("((3d1)>=2)+9<=12", (10, "<=", 12), 2),
        ("(4d1+0<3d1)[dodge]", (4, "<", 3), 2),
    ],
)
def test_a_test_keeps_its_total_and_margin(dice, check, margin):
    assert (roll(dice).check, roll(dice).check.margin) == (check, margin)


@pytest.mark.parametrize(
    ("dice", "test"), [("2d20kh1>14", (">=", 15)), ("d%<=55", ("<=", 55)), ("d6=6", ("=", 6))]
)
def test_one_counted_die_is_a_test_of_its_face(dice, test):
    rolled = roll(dice)
    assert rolled.check == (*rolled.pools[0].kept, *test)


def test_a_comparison_inside_a_sum_is_no_test():
    assert roll("((3d1)>=2)+1").check is None


@pytest.mark.parametrize(("bonus", "armor_class"), [(5, 15), (4, 25), (12, 10)])
def test_against_armor_class_a_natural_20_hits_and_a_natural_1_misses(bonus, armor_class):
    for rolled, _ in every_roll(parse(f"d20+{bonus} vs ac {armor_class}")):
        face = rolled.natural
        by_total = "hit" if face + bonus >= armor_class else "miss"
        assert rolled.verdict == {1: "miss", 20: "critical hit"}.get(face, by_total)
        assert rolled.total == (rolled.verdict != "miss")
        assert rolled.check == (face + bonus, ">=", armor_class)
