"""How a typed line becomes options."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features import CATALOG
from bot.framework.line import read_request
from dice_core import DiceError
from dice_core.options.given import Options
from tests.support.player import read_line


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("STATS 2d6 Target: 7", {"dice": "2d6", "target": "7"}),
        ("/stats target=7, dice : 2d6", {"dice": "2d6", "target": "7"}),
        ("/stats\t2d6\u00a0target\uff1a7", {"dice": "2d6", "target": "7"}),
        ("/stats 2d6 target  :  7", {"dice": "2d6", "target": "7"}),
        ("/roll Stealth: d20+5", {"dice": "Stealth: d20+5"}),
        ("/roll Hit: 10 (1d10+5)", {"dice": "Hit: 10 (1d10+5)"}),
        ("/stats 2d6 target 7", {"dice": "2d6", "target": "7"}),
        ("/stats 2d6 bands 7, 10", {"dice": "2d6", "bands": "7, 10"}),
        ("/roll 8d6 sorted # sort", {"dice": "8d6 # sort", "sort": "yes"}),
        ("/stats 4d6 rr=1 target = 7", {"dice": "4d6 rr=1", "target": "7"}),
        ("/stats 2d6[a target:3] # b target:4", {"dice": "2d6[a target:3] # b target:4"}),
        ("/stats 2d6 target:7 # ouch", {"dice": "2d6 # ouch", "target": "7"}),
        ("/stats 2d6 # a | 1d12 target:7|8", {"dice": "2d6 # a | 1d12", "target": "7|8"}),
        ("/macro save name:axe dice:1d12 # note: heavy", {"name": "axe", "dice": "1d12 # note: heavy"}),
        (
            "/creature save rat stats:1 hp:1 ac:9 scope:me",
            {"name": "rat", "stats": "1 hp:1 ac:9", "scope": "me"},
        ),
        (r"/macro import file: C:\my files\a #1.txt", {"file": r"C:\my files\a #1.txt"}),
    ],
)
def test_lines(line, options):
    name, texts = read_line(line)
    assert texts == options
    assert read_line(f"/{name} {Options(texts)}") == (name, texts)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/stats 2d6 traget:7", "Did you mean `target`?"),
        ("/stats 2d6 zzz:7", "The options are `dice`, `target`, `bands`, `secret`."),
        ("/stats 2d6 target:7 target:8", "given twice"),
        ("/stats 2d6 dice:1d6", "given twice"),
        ("/stats 2d6 target:", "has no value"),
        ("/stats 2d6 target:7 | 1d12", "`/stats dice:2d6 | 1d12 target:7`"),
        ("/stats 2d6 target:7 | 1d12 target:8", "`/stats dice:2d6 | 1d12 target:7|8`"),
        ("/stats 2d6|1d12 target:7 | 8", "target:7|8`"),
        ("/stats 1|2|3|4|5|6|7", "the most is 6"),
        ("/stats d6|d8 target:1|2|3", "one value for all, or one for each"),
        ("/stats 2d6 target:7.5", "whole number"),
        ("/stats 2d6 secret:maybe", "`yes` or `no`"),
        ("/roll 1d20 gm:<@1>", "only in Discord"),
        ("/roll 1d8 dice 5", "`dice` is an option"),
        ("/stats 1d20 adv:yes", "The options are"),
        ("!roll 1d20", "`/roll 1d20`"),
        ("/roll1d20+5", "`/roll 1d20+5`"),
        ("/stast 2d6", "`/stats 2d6`"),
        ("2d6+1", "`/roll 2d6+1`"),
        ("/macro", "`/macro save`"),
        ("/help nonsense", "no help on"),
    ],
)
def test_refusals_name_the_cause_and_the_fix(player, line, message):
    assert message in player.refusal(line)


def test_an_option_given_both_ways_is_refused():
    with pytest.raises(DiceError, match="given twice"):
        read_request(CATALOG.split("stats")[0], {"dice": "2d6 target:7", "target": "8"})


def test_a_spelling_becomes_a_whole_line(player):
    refusal, _ = player.shown("/stats 2d6 | 2d6r1 target:7")
    assert refusal.controls[0] == ("2d6 | 2d6ro1", "run", "/stats dice:2d6 | 2d6ro1 target:7")


VALUES = [
    "1d6",
    "2d6+1",
    "d4!",
    "blades(2)",
    "7",
    "0",
    "-3",
    "50%",
    "yes",
    "1|2",
    "1,2",
    "9..12",
    "#",
    "[",
    ";",
    "é",
    "hp:5",
]


@settings(max_examples=600, suppress_health_check=settings.default.suppress_health_check)
@given(st.data())
def test_any_line_gets_an_answer_or_a_refusal(player, data):
    command = data.draw(
        st.sampled_from([command for command in CATALOG.commands() if not command.is_private])
    )
    value = st.lists(st.sampled_from(VALUES), min_size=1, max_size=2).map(" ".join)
    options = data.draw(st.dictionaries(st.sampled_from([*command.options][1:]), value, max_size=3))
    pairs = " ".join(f"{name}:{text}" for name, text in options.items())
    assert player.text(f"/{command.name} {data.draw(value)} {pairs}").strip()


def test_a_long_gap_in_a_comment_is_read_in_one_pass(player):
    assert "at most 2,000 characters" in player.refusal("/roll 1d6 #;" + " " * 19_000 + ".")
