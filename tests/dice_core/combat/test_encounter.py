from collections import defaultdict
from functools import cache
from itertools import count
from random import Random

import pytest

import dice_core
from dice_core import LimitError
from tests.support.die_by_die import Enemies, hit_points, options, strike

FIGHTS = [
    ("1d4 hit:60% hp:5", "1d3 hit:70% hp:6"),
    (
        "1d4 bonus:5 attacks:2 once:1d4 hp:4 ac:14 save:1; "
        "1d6 dc:13 half:yes hp:1d3+1 ac:11 save:3 resist:yes",
        "1d4+1 bonus:4 adv:adv hp:1d4 ac:12 save:0; 1d4 dc:12 hp:5 ac:15 save:2 vulnerable:yes",
    ),
    (
        "1d4 bonus:9 attacks:3 rules:pf2e hp:7 ac:16 vulnerable:1",
        "1d3 bonus:6 rules:pf2e hp:3 ac:13; 2 bonus:7 rules:pf2e miss:1 hp:4 ac:15 resist:2",
    ),
    ("1d2*30 hit:80% hp:9; 41 hit:50% hp:3", "2 hit:90% hp:110; 1d2 attacks:2 hp:100"),
]


def sides(party, foes):
    return [[options(text) for text in side.split("; ")] for side in (party, foes)]


def play_out(teams, first):
    """The chance of each ending: the round, and how many are down on each side."""
    lines = [[Enemies(attack, teams[1 - side]) for attack in teams[side]] for side in (0, 1)]

    @cache
    def turn(side, own_down, enemy):
        states = {(enemy, True): 1.0}
        for line in lines[side][own_down:]:
            for index in range(line.attacks):
                states = line.after_attack(states, index)
        return states

    starts = [lines[1][0].fresh[0], lines[0][0].fresh[0]]
    states = {(a, b): p * q for a, p in starts[0].items() for b, q in starts[1].items()}
    endings = defaultdict(float)
    for number in count(1):
        for side in (first, 1 - first):
            before, states = states, defaultdict(float)
            for state, chance in before.items():
                for (enemy, _), share in turn(side, state[side][0], state[1 - side]).items():
                    after = (enemy, state[1]) if side else (state[0], enemy)
                    if enemy[0] == len(teams[1 - side]):
                        endings[number, after[0][0], after[1][0]] += chance * share
                    else:
                        states[after] += chance * share
        if sum(states.values()) < 1e-14:
            break
    return endings


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(("party", "foes"), FIGHTS)
def test_agrees_with_playing_out_every_roll(player, party, foes, first):
    teams = sides(party, foes)
    endings = play_out(teams, first)
    answer = player.json(f"/encounter {party} foes: {foes} first:{('party', 'foes')[first]}")
    for side, key in ((0, "party_down"), (1, "foes_down")):
        down = [sum(p for end, p in endings.items() if end[1 + side] > i) for i in range(len(teams[side]))]
        assert answer[key] == pytest.approx(down, rel=1e-9)
    assert answer["party_wins"] == answer["foes_down"][-1]
    assert answer["mean_rounds"] == pytest.approx(sum(end[0] * p for end, p in endings.items()), rel=1e-9)


def test_agrees_with_the_real_roller(player):
    party = "1d8+4 bonus:6 attacks:2 hp:31 ac:18; 1d6+4 bonus:7 once:2d6 hp:4d8+6 ac:14"
    foes = "2d8+4 bonus:6 hp:7d10+21 ac:11; 1d6+2 bonus:4 hp:2d6 ac:15; 1d6+2 bonus:4 hp:2d6 ac:15"
    teams, rng, trials = sides(party, foes), Random(7), 1000

    def roll(dice):
        return dice_core.roll(dice, rng).total

    def fight():
        standing = [[[hit_points(roll, member), member] for member in team] for team in teams]
        order, number = rng.choice([(0, 1), (1, 0)]), 0
        while True:
            number += 1
            for side in order:
                enemies = standing[1 - side]
                for _, attack in standing[side]:
                    has_rider = True
                    for index in range(int(attack.get("attacks", 1))):
                        damage, hits = strike(roll, attack, enemies[0][1], index, has_rider)
                        enemies[0][0], has_rider = enemies[0][0] - damage, has_rider and not hits
                        if enemies[0][0] <= 0:
                            del enemies[0]
                        if not enemies:
                            return side == 0, number

    wins, rounds = (sum(column) / trials for column in zip(*(fight() for _ in range(trials)), strict=True))
    answer = player.json(f"/encounter {party} foes: {foes}")
    assert answer["party_wins"] == pytest.approx(wins, abs=0.05)
    assert answer["mean_rounds"] == pytest.approx(rounds, abs=0.15)


def test_a_mirror_match_is_even_and_going_first_helps(player):
    side = "3x 2d6+4 bonus:7 attacks:2 hp:70 ac:16"
    answer = player.json(f"/encounter {side} foes: {side}")
    assert answer["party_wins"] == pytest.approx(0.5, abs=1e-12)
    assert answer["party_wins_if_first"]["party"] > 0.6


def test_a_harmless_foe_takes_as_long_as_a_kill(player):
    attack = "2d6+3 bonus:6 attacks:2 once:2d6"
    fight = player.json(f"/encounter {attack} hp:9 foes: 3x 0 hp:12d10 ac:15")
    kill = player.result(f"/kill {attack} hp:12d10 ac:15 targets:3")
    assert fight["mean_rounds"] == pytest.approx(kill["mean_rounds"], rel=1e-12)
    assert (fight["party_wins"], fight["party_down"]) == (1, [0])


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("1d6 hp:100 foes: 1d6 hp:10", "100%"),
        ("1d6 hit:99% hp:500 foes: 1 hp:10", ">99.99%"),
        ("1 hp:10 foes: 1d6 hit:99% hp:500", "under 1e-15"),
        ("1d6 hp:10 foes: 1d6 hp:100", "0%"),
        ("5 hp:5 foes: 5 hp:5", "50%"),
        ("1d6 hit:10% hp:5 foes: 0 hp:50", "100%"),
        ("1 hp:5 foes: 1d6 hit:10% hp:2; 1 hit:10% hp:2 resist:yes", "0%"),
    ],
)
def test_only_the_impossible_and_the_certain_read_as_such(player, line, shown):
    assert f"The party wins {shown} of the time" in player.text(f"/encounter {line}")


def test_a_stalemate_that_could_arise_later_is_refused_with_who_is_left(player):
    line = "/encounter Ana 1 hit:50% hp:1; Bo 0 hp:5 resist:yes foes: rat 1 hp:2"
    assert "with `Bo` facing `rat`" in player.refusal(line)


def test_a_stalemate_that_cannot_arise_is_no_obstacle(player):
    line = "/encounter 9 hp:1; 0 hp:5 resist:yes foes: 1 hp:2"
    assert player.json(f"{line} first:party")["party_wins"] == 1
    assert "never end" in player.refusal(line)


def test_a_horde_fights_the_same_however_few_of_its_turns_are_kept(player, monkeypatch):
    horde = "12x 1d4 hit:30% hp:3; 11x 2 hit:20% attacks:2 once:1 hp:1d4"
    line = f"/encounter 2x 1d6 hit:80% attacks:2 hp:45 foes: {horde}"
    thinned = player.json(line)
    monkeypatch.setattr("dice_core.combat.exact.side._MOST_TURNS_KEPT", 100)
    whole = player.json(line)
    assert 0.01 < whole["party_wins"] < 0.99
    for key in ("party_wins", "mean_rounds", "party_down", "foes_down"):
        assert thinned[key] == pytest.approx(whole[key], abs=1e-12)


def test_the_chart_shows_who_wins_in_each_round(player):
    chart = player.reply("/encounter 1d2 hp:2 foes: 2 hit:50% hp:2 first:party").chart
    assert [*chart.positions] == [1, 2]
    assert dict(chart.series) == {"party wins": [0.5, 0.25], "party falls": [0.25, 0]}


@pytest.mark.parametrize(
    "line",
    [
        "1d6 hp:5000 foes: 1d6 hp:5",
        "1d6 hp:3000 foes: 1d6 hp:3000",
        "1d6 hp:9 hit:0.0001% foes: 1d6 hp:9 hit:0.0001%",
        "60x 1 hp:1; 60x 1 hp:1 foes: 1 hp:1",
    ],
)
def test_too_big_is_refused(player, line):
    with pytest.raises(LimitError):
        player.reply(f"/encounter {line}")
