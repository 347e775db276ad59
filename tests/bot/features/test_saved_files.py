"""The lines of a file of macros or creatures."""

import sys
import unicodedata

import pytest

from bot.features.saved.files import entries_in, text_of_file, write_entries
from dice_core import DiceError

SPACES = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) == "Zs"]


def read_entries(content):
    return entries_in(text_of_file(content, 1))


def entries(content):
    return {name: text for _, name, text in read_entries(content)}


@pytest.mark.parametrize("space", [*SPACES, "\N{ZERO WIDTH SPACE}"], ids=ascii)
@pytest.mark.parametrize("line", [" axe = 1d8 + 4 ", "axe 1d8 + 4", "name , dice\n \naxe , 1d8 + 4 ,"])
def test_any_space_is_a_space(space, line):
    assert entries(line.replace(" ", space).encode()) == {"axe": "1d8 + 4"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive(encoding):
    assert entries("épée = 1d8 # cœur – ½".encode(encoding)) == {"épée": "1d8 # cœur – ½"}


@pytest.mark.parametrize(
    "line",
    [
        "sleight of hand = d20+7",
        "sleight  of hand=d20+7",
        "sleight of hand: d20+7",
        "Name,Dice\nsleight of hand,d20+7",
        '"sleight of hand";"d20+7";',
        "sleight of hand\td20+7",
    ],
)
def test_a_name_of_several_words(line):
    assert entries(line.encode()) == {"sleight of hand": "d20+7"}


@pytest.mark.parametrize(
    "text", ["1d20; 2d6", "d20=20", "4dF; 1d6", "max(axe,2)", "hp:7 ac:15", "bow # to hit: far, or near"]
)
def test_a_mark_inside_the_dice_does_not_lengthen_the_name(text):
    assert entries(f"turn {text}".encode()) == {"turn": text}


def test_words_with_no_mark_after_them_are_not_guessed_at():
    with pytest.raises(DiceError, match="needs `=` after its name"):
        read_entries(b"sleight of hand d20+7")


def test_what_is_written_reads_back():
    texts = {"sleight of hand": "d20+7 # a = b, c", "level 2 smite": "3d8", "épée": "1d8; 2d6"}
    assert entries(write_entries(texts)) == texts


def test_a_picture_is_refused():
    with pytest.raises(DiceError, match="not text"):
        read_entries(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
