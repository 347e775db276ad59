import math
from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random
from statistics import fmean, stdev

import icepool
import pytest

import dice_core
from bot.presentation.text import Table
from dice_core import DiceError, LimitError, attacks_to_kill
from tests.support.die_by_die import Enemies, attacks_in, blow, every_way, hit_points, nth, options, strike

ATTACKS = [
    "1d6 hp:10 hit:40%",
    "1d4-2 hp:3 targets:2 attacks:3",
    "1d8+3 hp:2d6 bonus:5 ac:15 targets:3",
    "1d6 hp:1d4-2 bonus:2+1d4 ac:14 adv:dis crit:none targets:2",
    "1d4 hp:9 bonus:0 ac:25 crit:18 adv:elven miss:1d2-1",
    "1d4+1 hp:14 bonus:5 ac:13 attacks:3 once:2d4",
    "1d4+1 hp:6 bonus:5 ac:13 attacks:3 once:1d6 targets:4 miss:1",
    "1d4 hp:1d6+2 attacks:2 once:3 targets:3",
    "1d4-3 hp:4 hit:60% attacks:2 once:1d4 resist:yes vulnerable:yes targets:2",
    "1d6-2 hp:7 bonus:9 ac:15 attacks:4 rules:pf2e targets:3 once:1d4",
    "1d6 hp:12 bonus:12 ac:10 attacks:2 rules:pf2e resist:3 vulnerable:1 adv:adv",
    "2d4 hp:11 dc:14 save:1+1d4 half:yes adv:adv resist:yes attacks:2 targets:2",
    "2d4 hp:11 dc:18 save:3 rules:pf2e vulnerable:2 attacks:2",
    "1d4*10 hp:1d20+30 hit:50% targets:2",
    "2d6kh1 hp:150 bonus:6 ac:12 attacks:2 once:1d4",
    "1d4+1&2d3 hp:9 bonus:7/2 ac:13 once:1d4 targets:2",
    "1d4-2[slashing]+1d3[fire]+1d2[cold] hp:6 bonus:5 ac:12 resist:fire,nonmagical vulnerable:cold",
    "1d4[piercing]+1d4[poison] hp:7 bonus:5 ac:12 resist:nonmagical immune:poison magical:yes brutal:1d3",
    "1d4&1d3&2 hp:11 bonus:9 ac:14 rules:pf2e agile:yes deadly:d4",
    "1d2+1[slashing]+1d3[fire] hp:12 bonus:12 ac:12 rules:pf2e fatal:d4 resist:fire 2 vulnerable:slashing 1",
]


def step_by_step(attack):
    enemies = Enemies(attack, [attack] * int(attack.get("targets", 1)))
    states, pmf = {(state, True): chance for state, chance in enemies.fresh[0].items()}, [0.0]
    while sum(states.values()) > 1e-17:
        states = enemies.after_attack(states, (len(pmf) - 1) % enemies.attacks)
        pmf.append(sum(states.pop(key) for key in [*states] if key[0][0] == enemies.size))
    return pmf


@pytest.mark.parametrize("text", ATTACKS)
def test_agrees_with_playing_out_every_roll(player, text):
    attack = options(text)
    pmf, per_round = step_by_step(attack), attacks_in(attack)
    result = player.result(f"/kill {text} within:3")
    assert result["pmf"] == pytest.approx(pmf[: len(result["pmf"])], rel=1e-6, abs=0)
    assert sum(pmf[len(result["pmf"]) :]) < 1e-12 <= sum(pmf[len(result["pmf"]) - 1 :])
    assert result["mean"] == pytest.approx(sum(n * p for n, p in enumerate(pmf)), rel=1e-12)
    rounds = sum(math.ceil(n / per_round) * p for n, p in enumerate(pmf))
    assert result["mean_rounds"] == pytest.approx(rounds, rel=1e-12)
    assert result["within"] == pytest.approx(sum(pmf[: 3 * per_round + 1]), rel=1e-10, abs=0)


@pytest.mark.parametrize("text", [ATTACKS[2], ATTACKS[6], ATTACKS[9], ATTACKS[11]])
def test_agrees_with_the_real_roller(player, text):
    attack, rng = options(text), Random(4)
    per_round = attacks_in(attack)

    def roll(dice):
        return dice_core.roll(dice, rng).total

    counts, dealt, wasted = [], 0, 0
    for _ in range(1500):
        made, has_rider = 0, True
        for _ in range(int(attack["targets"])):
            hp = hit_points(roll, attack)
            while hp > 0:
                has_rider = has_rider or made % per_round == 0
                damage, hits = strike(roll, attack, attack, made % per_round, has_rider)
                hp, dealt, made, has_rider = hp - damage, dealt + damage, made + 1, has_rider and not hits
            wasted -= hp
        counts.append(made)
    result = player.result(f"/kill {text}")
    assert result["mean"] == pytest.approx(fmean(counts), abs=4 * stdev(counts) / len(counts) ** 0.5)
    assert result["overkill"] == pytest.approx(wasted / dealt, abs=0.012)


@pytest.mark.parametrize(
    "text",
    [
        "1d8+3 bonus:5 targets:1",
        "1d6[radiant]+1[cold] bonus:5 targets:1",
        "1d4+1&2d4[radiant] bonus:3 once:1d4 targets:2",
        "1d2*10 hit:70% attacks:2 targets:3",
        "1d4-1 bonus:0 miss:1 crit:15 targets:2",
    ],
)
def test_undead_fortitude_agrees_with_playing_out_every_roll(player, text):
    attack, zombie, hp, constitution = options(text), {"ac": "8"}, 22, 3
    states, pmf = {(int(attack["targets"]), hp, True): 1.0}, [0.0]
    blows = cache(lambda *phase: every_way(blow, attack, zombie, *phase))
    while sum(states.values()) > 1e-15:
        index, before, states = (len(pmf) - 1) % attacks_in(attack), states, Counter()
        for (standing, left, has_rider), chance in before.items():
            has_rider = has_rider or index == 0
            for (damage, hits, is_critical), share in blows(index, has_rider).items():
                may_rise = not is_critical and not (hits and "radiant" in nth(attack["dice"], "&", index))
                rises = sum(n + constitution >= 5 + damage for n in range(1, 21)) / 20 * may_rise
                ways = [((standing, 1), rises), ((standing - 1, hp), 1 - rises)]
                for state, part in ways if damage >= left else [((standing, left - damage), 1)]:
                    states[*state, has_rider and not hits] += chance * float(share) * part
        pmf.append(sum(states.pop(state) for state in [*states] if not state[0]))
    result = player.result(f"/kill {text} foe:zombie edition:2014")
    assert result["pmf"][:40] == pytest.approx(pmf[: min(40, len(result["pmf"]))], rel=1e-9, abs=1e-14)
    assert result["mean"] == pytest.approx(sum(n * p for n, p in enumerate(pmf)), rel=1e-10)


def test_a_speed_compares_by_time(player):
    line = "/kill 10 | 4 hp:20 speed:6|2"
    assert [result["mean_time"] for result in player.json(line)["results"]] == [12, 10]
    assert "4 kills faster: 10 time units on average, against 12 for 10." in player.text(line)
    assert "every alternative" in player.refusal("/kill 10 | 4 hp:20 speed:6|-")


def test_agrees_with_icepool():
    times = icepool.Die([icepool.d8 + 3, 0], times=[13, 7]).time_to_sum(22, 20)
    expected = [float(times.probability(n)) for n in range(20)]
    assert attacks_to_kill("1d8+3", hp=22, hit=0.65).pmf[:20] == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(("hp", "hit"), [(1000, 0.15), (10, 0.001), (10_000, 1), (30_000, 0.9)])
def test_long_fights_sum_to_one_and_have_the_renewal_mean(hp, hit):
    hits = [0.0] * 6
    for _ in range(hp):
        hits.append(1 + sum(hits[-6:]) / 6)
    kill = attacks_to_kill("1d6", hp=hp, hit=hit)
    assert math.fsum(kill.pmf) == pytest.approx(1, abs=2e-12)
    assert kill.mean == pytest.approx(hits[-1] / hit, rel=1e-11)


def test_a_tiny_chance_keeps_its_digits():
    assert attacks_to_kill("1d6", hp=300, hit="15%").within(50) == pytest.approx(0.025**50, rel=1e-10, abs=0)


def test_damage_in_millions_is_no_harder():
    assert attacks_to_kill("1d6*1000000", hp=10**7).pmf == attacks_to_kill("1d6", hp=10).pmf


@pytest.mark.parametrize("sides", [2, 6, 10, 12, 20, 100])
def test_exactly_half_reaches_the_median(sides):
    assert attacks_to_kill(f"1d{sides}", hp=sides // 2 + 1).median == 1


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("1d6 hp:10 within:1", "0%"),
        ("1d6 hp:10 within:10", "100%"),
        ("1d6 hp:10 within:9", ">99.99%"),
        ("1d6 hp:10 hit:99% within:100000", ">99.99%"),
        ("1d6 hp:6000 within:999", "0%"),
        ("1d6 hp:6000 within:1000", "under 1e-15"),
        ("1d6 hp:6000 within:5999", ">99.99%"),
        ("1d6 hp:6000 within:6000", "100%"),
        ("1d6! hp:900 within:1", "under 1e-15"),
        ("1 hp:8 once:1d4 attacks:3 within:1", "0%"),
    ],
)
def test_only_the_impossible_and_the_certain_read_as_such(player, line, shown):
    assert player.text(f"/kill {line}").split("Within ")[1].split("\n")[0].endswith(f": {shown}")


def test_says_when_more_damage_kills_more_slowly(player):
    assert "1d12+3 deals more damage" in player.text("/kill 1d12+3 | 1d4+6 hp:7")
    assert "more slowly" not in player.text("/kill 1d12+3 | 1d4+6 hp:70")
    assert "more slowly" not in player.text("/kill 1d12+3 | 1d4+6 hp:70|7")


def test_compares_by_rounds_when_attacks_in_a_round_differ(player):
    assert "3 kills faster: 2 rounds" in player.text("/kill 3 | 5 hp:12 attacks:2|1")


def test_the_table_has_each_chance_and_its_running_total(player):
    rows = [*player.reply("/kill 1d2 | 2 hp:2").full_table()]
    assert rows[1:] == [(0, 0, 0, 0, 0), (1, 0.5, 0.5, 1, 1), (2, 0.5, 1, 0, 1)]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("1d6 hp:5 hit:0%", "never hits"),
        ("1d6 hp:5 dc:3 save:5", "always succeeds"),
        ("1d4-4 hp:5", "never above 0"),
        ("1 hp:5 resist:yes", "once resisted"),
        ("1d6 hp:5 bonus:0 ac:40 rules:pf2e", "never hits"),
    ],
)
def test_an_attack_that_can_never_kill_is_refused(player, line, reason):
    assert reason in player.refusal(f"/kill {line}")


@pytest.mark.parametrize("hit", [0.15, Fraction(3, 20), "15%", "3/20"])
def test_the_api_takes_any_form_of_chance(hit):
    assert attacks_to_kill("1d6", hp=10, hit=hit).mean == pytest.approx(22.157958194677256)


@pytest.mark.parametrize(
    "bad",
    [
        *({"hit": hit} for hit in (0, 15, -0.1, math.nan, None, "often", 1e-320)),
        *({"hp": hp} for hp in (0, -3, 2.5, None, "1d4-9", 10**30)),
        *({"dice": dice} for dice in ("", "pbta(1)", "1d6 | 1d8", None)),
        {"targets": 0},
    ],
    ids=str,
)
def test_the_api_refuses_bad_arguments(bad):
    with pytest.raises(DiceError):
        attacks_to_kill(**{"dice": "1d6", "hp": 10, **bad})


@pytest.mark.parametrize(
    "line",
    ["1d6 hp:10 hit:0.000001%", "1d6 hp:2000000", "1d100 hp:1000000 hit:5%", "1d6 hp:900 hit:1% targets:99"],
)
def test_too_big_is_refused(player, line):
    with pytest.raises(LimitError):
        player.reply(f"/kill {line}")


@pytest.mark.parametrize(
    "dice",
    ["1d12+3 | 2d6+3 | 1d4+6", "1d12+1d6+3 | 2d6+1d6+3 | 1d4+1d6+6", "d4 | d6 | d8 | d10 | d12"],
)
def test_a_comparison_has_a_column_for_each_attack_and_fits_a_phone(player, dice):
    reply = player.reply(f"/kill {dice} bonus:5 ac:15 hp:30 attacks:2 within:3")
    (table,) = [block for block in reply.body if isinstance(block, Table)]
    parts = table.narrowed()
    assert [name for lines in parts for name in lines[0].split()] == dice.split(" | ")
    assert max(len(line) for lines in parts for line in lines) <= 34
    shown = [float(cell) for lines in parts for cell in lines[1].split()[2:]]
    assert shown == pytest.approx([result["mean"] for result in reply.data()["results"]], abs=0.005)
