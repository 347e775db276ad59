from collections import Counter, defaultdict
from fractions import Fraction
from math import comb

import pytest

from tests.dice_core.combat.test_kill import ATTACKS
from tests.support.die_by_die import attacks_in, every_way, hit_points, options, spell, strike

ROUNDS = [
    " ".join(word for word in text.split() if not word.startswith(("hp:", "targets:"))) for text in ATTACKS
]


@pytest.mark.parametrize("text", ROUNDS)
def test_a_round_agrees_with_playing_out_every_roll(player, text):
    attack, states = options(text), {(0, True): Fraction(1)}
    for index in range(attacks_in(attack)):
        strikes = {rider: every_way(strike, attack, attack, index, rider) for rider in (True, False)}
        before, states = states, defaultdict(Fraction)
        for (total, has_rider), chance in before.items():
            for (damage, hits), share in strikes[has_rider].items():
                states[total + damage, has_rider and not hits] += chance * share
    pmf = Counter()
    for (total, _), chance in states.items():
        pmf[total] += chance
    result = player.result(f"/damage {text}")
    assert result["pmf"] == {str(total): float(chance) for total, chance in pmf.items()}
    assert result["mean"] == float(sum(total * chance for total, chance in pmf.items()))


@pytest.mark.parametrize(
    "text",
    [
        "2d6 dc:13 save:2 half:yes hp:5 targets:3",
        "2d4 dc:13 save:1d4 hp:1d6 targets:4 resist:yes adv:dis",
        "2d4-3 dc:20 save:5 hp:6 targets:2 rules:pf2e vulnerable:2",
    ],
)
def test_an_area_spell_rolls_its_damage_once(player, text):
    attack = options(text)
    targets, expected = int(attack["targets"]), Counter()
    for rolled, chance in every_way(lambda roll: roll(attack["dice"])).items():
        drops = every_way(lambda roll, n: spell(roll, attack, attack, n) >= hit_points(roll, attack), rolled)
        risk = drops.get(True, 0)
        for count in range(targets + 1):
            expected[count] += chance * comb(targets, count) * risk**count * (1 - risk) ** (targets - count)
    assert player.result(f"/damage {text}")["dropped"] == pytest.approx([*map(float, expected.values())])


def test_an_area_spell_tells_the_unlikely_from_the_impossible(player):
    assert player.result("/damage 8d6 dc:15 save:2 hp:49 targets:2")["dropped"] == [1, 0, 0]
    assert player.result("/damage 8d6 dc:15 save:2 hp:4 half:yes targets:2")["dropped"] == [0, 0, 1]
    assert "None drop: >99.99% · all drop: under" in player.text("/damage 1d6! dc:9 save:2 hp:900 targets:2")


def test_a_sweep_matches_each_armour_class_alone(player):
    attack = "/damage 1d8+4 bonus:9+1d4 attacks:3 once:1d6 rules:pf2e"
    alone = {str(ac): player.result(f"{attack} ac:{ac}")["mean"] for ac in range(14, 19)}
    assert player.result(f"{attack} ac:14..18")["by_ac"] == pytest.approx(alone)


def test_a_sweep_says_and_marks_where_alternatives_cross(player):
    line = "/damage 2d6+4 | 2d6+14 bonus:7|2 ac:12..20"
    assert "AC 12 to 17: 2d6+14 is best.\nAC 18 to 20: 2d6+4 is best." in player.text(line)
    assert [marker.position for marker in player.reply(line).chart.markers] == [17.5]


def test_a_tie_is_one_crossing(player):
    line = "/damage 10 | 5 bonus:0|- hit:-|100% crit:none ac:9..13"
    assert "AC 11: 10 and 5 tie." in player.text(line)
    assert [marker.position for marker in player.reply(line).chart.markers] == [11]


def test_a_critical_rolls_each_dice_term_twice_rather_than_doubling_the_pool(player):
    critical = player.result("/damage 2d6kh1+3 bonus:0 ac:99")["mean"] * 20
    assert critical == pytest.approx(2 * 161 / 36 + 3)
