"""Lines as players type them are answered, or refused if they have no one meaning. None is misread."""

import re
from pathlib import Path

import pytest

from dice_core import DiceError, distribution
from dice_core.notation import Mode, expand_macros, parse_rolls, spell_rolls
from tests.support.player import ROOT

MACROS = {"stealth": "d20+7", "bless": "1d4", "sneak": "3d6", "fireball": "8d6", "sleight_of_hand": "d20+9"}
LINES = re.findall(
    r"^(?!//)(.+) ([-=])> (\??) ?(.*)$", Path(__file__).with_name("typed_lines.txt").read_text("utf-8"), re.M
)


def meaning(text, mode=Mode.STRICT):
    return [(each.repeats, distribution(each.text).pmf) for each in parse_rolls(text, mode)]


def understood(typed, arrow):
    return meaning(expand_macros(typed, MACROS if arrow == "=" else {}), Mode.ANY_LABEL)


@pytest.mark.parametrize(("typed", "arrow", "strict"), [(t, a, s) for t, a, doubt, s in LINES if not doubt])
def test_a_line_with_one_meaning_is_answered(typed, arrow, strict):
    assert understood(typed, arrow) == meaning(strict)


@pytest.mark.parametrize(("typed", "arrow", "strict"), [(t, a, s) for t, a, doubt, s in LINES if doubt and s])
def test_a_line_that_may_be_refused_is_given_its_meaning_or_none(typed, arrow, strict):
    try:
        readings = [understood(typed, arrow)]
    except DiceError as refusal:
        readings = [understood(spelling, arrow) for spelling in refusal.spellings]
    assert not readings or meaning(strict) in readings


@pytest.mark.parametrize(
    ("typed", "arrow"), [(typed, arrow) for typed, arrow, _, strict in LINES if not strict]
)
def test_a_line_without_one_is_refused(typed, arrow):
    with pytest.raises(DiceError):
        understood(typed, arrow)


def test_the_manual_gives_the_strict_spelling_of_each_plain_form():
    manual = (ROOT / "docs/dice.md").read_text("utf-8")
    table = manual.partition("## Rolls in plain words")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`.*`) \|.*\| `(.*)` \|$", table, re.MULTILINE)
    assert rows
    for examples, strict in rows:
        for typed in re.findall(r"`(.+?)`", examples):
            assert spell_rolls(parse_rolls(typed), with_comments=False) == strict


def test_the_small_words_of_a_rule_leave_no_label():
    assert spell_rolls(parse_rolls("d20+7 at a disadvantage")) == "d20+7 dis"
