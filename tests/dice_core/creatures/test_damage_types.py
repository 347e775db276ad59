import pytest

from dice_core.creatures.damage import read_damage
from dice_core.odds import Budget, odds_of


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("1d8+4", {"": 8.5}),
        ("1d8+4 slashing + 2d6 fire", {"slashing": 8.5, "fire": 7}),
        ("1d8+4 Slashing damage plus 2d6 fire damage", {"slashing": 8.5, "fire": 7}),
        ("1d8+4 [slashing] + 2d6 [fire]", {"slashing": 8.5, "fire": 7}),
        ("1d8[slashing]+4+2d6[fire]", {"slashing": 8.5, "fire": 7}),
        ("1d8[slashing]+2[fire]+1d4[slashing]", {"slashing": 7, "fire": 2}),
        ("1d8 slashing + 2d6", {"slashing": 4.5, "": 7}),
        ("2d6[fire]-1d4", {"fire": 4.5}),
        ("((1d8+4)[slashing]+2d6[fire])[sword]+1d4[cold]", {"slashing": 8.5, "fire": 7, "cold": 2.5}),
        ("2*(1d8 fire)", {"fire": 9}),
        ("2*(1d8[fire]+1d4[cold])", {"mixed": 14}),
        ("1d8+3 radiant mace", {"radiant": 7.5}),
        ("1d8+3 # radiant", {"": 7.5}),
        ("1 piercing + 1d6 poison", {"piercing": 1, "poison": 3.5}),
    ],
)
def test_dice_are_parted_by_type(text, means):
    assert {name: odds_of(dice, Budget()).mean for name, dice in read_damage(text)} == means
