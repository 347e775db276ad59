"""Lines as players type them are answered, or refused if they have no one meaning. None is misread."""

import re
from pathlib import Path

import pytest

from dice_core import DiceError, distribution
from dice_core.notation import Mode, parse_rolls, spell_rolls
from tests.support.player import ROOT

LINES = [
    line.split(" -> ")
    for line in Path(__file__).with_name("typed_lines.txt").read_text("utf-8").splitlines()
    if " -> " in line
]


def meaning(text, mode=Mode.ANY_LABEL):
    return [(each.repeats, distribution(each.text).pmf) for each in parse_rolls(text, mode)]


@pytest.mark.parametrize(("typed", "strict"), [line for line in LINES if line[1] != "?"])
def test_a_line_with_one_meaning_is_answered(typed, strict):
    assert meaning(typed) == meaning(strict, Mode.STRICT)


@pytest.mark.parametrize("typed", [typed for typed, strict in LINES if strict == "?"])
def test_a_line_without_one_is_refused(typed):
    with pytest.raises(DiceError):
        parse_rolls(typed)


def test_the_manual_gives_the_strict_spelling_of_each_plain_form():
    manual = (ROOT / "docs/dice.md").read_text("utf-8")
    table = manual.partition("## Rolls in plain words")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (`.*`) \|.*\| `(.*)` \|$", table, re.MULTILINE)
    assert rows
    for examples, strict in rows:
        for typed in re.findall(r"`(.+?)`", examples):
            assert spell_rolls(parse_rolls(typed), with_comments=False) == strict
