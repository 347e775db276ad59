"""A saved name is dice where dice can stand. Elsewhere it is a label, or is asked about."""

import pytest

from dice_core import DiceError, distribution, roll, roll_all
from dice_core.notation import (
    Mode,
    check_name,
    expand_macros,
    has_possible_name,
    parse_rolls,
    possible_names,
    saved_names_in,
    spell_macro,
)

MACROS = {
    "sword": "1d1+4 # slashing",
    "twice_": "sword*2",
    "aim": "1d20+5 adv",
    "array": "6x 1d1",
    "a": "b",
    "b": "a",
    "stealth": "1d20+7",
    "sleight_of_hand": "1d20+9",
    "hand": "1d4",
    "bless": "1d4",
    "sneak": "3d6",
    "fireball": "8d6",
    "dex": "3",
    "hit": "1d20+6",
    # These were saved before speech gave their names and texts another meaning.
    "best": "2d6",
    "vs": "3",
    "ac": "15",
    "resisted": "1d10",
    "fire": "1d6",
    "bonus": "+5",
    "turn": "+5; -d%",
}


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("Sword*2", [10]),
        ("twice_+1", [11]),
        ("2xsword", [5, 5]),
        ("array; 2", [1] * 6 + [2]),
        ("sword[cold] hit", [5]),
        ("1 # sword", [1]),
        ("1 # x; sword", [1, 5]),
        ("1 # x; my sword", [1]),
    ],
)
def test_macros_act_as_if_in_parentheses(typed, totals):
    assert [each.total for each in roll_all(expand_macros(typed, MACROS))] == totals


def test_advantage_works_inside_and_outside_a_macro():
    assert distribution(expand_macros("aim+1", MACROS)).mean == distribution("2d20kh1+6").mean
    assert distribution(expand_macros("hit dis", MACROS)).mean == distribution("2d20kl1+6").mean


@pytest.mark.parametrize("typed", ["a", "array+1", "2x array", "m30"])
def test_macros_that_cannot_work_are_refused(typed):
    doubling = {"m0": "1", **{f"m{n + 1}": f"m{n}+m{n}" for n in range(30)}}
    with pytest.raises(DiceError):
        roll(expand_macros(typed, MACROS | doubling))


def odds(text, mode=Mode.KNOWN_WORDS):
    return [distribution(each.text).pmf for each in parse_rolls(expand_macros(text, MACROS), mode)]


@pytest.mark.parametrize(
    ("typed", "strict"),
    [
        ("stealth with advantage", "2d20kh1+7"),
        ("adv stealth + 1d4", "2d20kh1+7+1d4"),
        ("Sleight of  Hand", "1d20+9"),
        ("sleight-of-hand vs 15", "1d20+9>=15"),
        ("d20 plus bless", "d20+d4"),
        ("sword crit", "2d1+4"),
        ("sword - 1d4", "5-1d4"),
        ("sword fire + 1d6 cold", "5+1d6"),
        ("hit, sword", "d20+6; 5"),
        ("(hand)d6+abs (dex)", "(1d4)d6+3"),
        ("hit vs ac ac", "d20+6 vs ac 15"),
        ("best+vs*resisted-fire", "2d6+3*1d10-1d6"),
        ("best", "2d6"),
        ("bonus", "5"),
        ("turn", "5; -1d100"),
    ],
)
def test_a_name_where_dice_can_stand_is_its_dice(typed, strict):
    assert odds(typed) == odds(strict, Mode.STRICT)


@pytest.mark.parametrize(
    "typed",
    [
        *("1d20+5 adv stealth", "8d6 fireball", "9d6 fireball", "fireball 8d6", "(Stealth) d20+3"),
        *("d20+3 sleight-of-hand", "d20+1d4 bless", "1d8+3 + sneak 3d6", "d20+5 dex save", "+5 to hit"),
        *("4d6 best three", "d20+5 vs ac 15", "8d6 resisted", "2d6 fire + 1d4", "d20 my big sword", "d20 a"),
    ],
)
def test_saving_a_macro_changes_no_line_that_only_shares_a_word(typed):
    assert parse_rolls(expand_macros(typed, MACROS)) == parse_rolls(typed)


@pytest.mark.parametrize("typed", ['d6 "; sword; d6 "', "d6 # a; sword", "2xsword", "d6+sleight-of-hand"])
def test_every_name_that_is_expanded_is_a_possible_name(typed):
    """Whether a roll is secret is settled from these, before it is expanded."""
    found = {name: MACROS[name] for name in possible_names(typed) if name in MACROS}
    assert saved_names_in(typed, MACROS) == found.keys()
    assert has_possible_name(typed) == bool(possible_names(typed))
    assert expand_macros(typed, found) == expand_macros(typed, MACROS) != typed


def test_a_saved_name_is_a_known_word():
    assert odds("d20 aim") == odds("d20")


@pytest.mark.parametrize(
    ("typed", "spellings"),
    [
        ("1d20+5 bless", ("1d20+5+bless", "1d20+5 # bless")),
        ("1d20+5 bles", ("1d20+5+bless", "1d20+5 # bles")),
        ("d20 vs 15 with bless; sword", ("d20+bless vs 15 ; sword", "d20 vs 15 # bless; sword")),
        ("1d6+3 sneak", ("1d6+3+sneak", "1d6+3 # sneak")),
        ("stealth bless", ("stealth+bless", "stealth # bless")),
        ("d20 dex", ("d20+dex", "d20 # dex")),
        ("stelth adv", ("stealth adv",)),
    ],
)
def test_a_name_that_could_add_is_asked_about(typed, spellings):
    with pytest.raises(DiceError) as refusal:
        expand_macros(typed, MACROS)
    assert refusal.value.spellings == spellings


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        *((text, text) for text in ("1d8 + 4", "-1d4", "Sword*2 # twice", "array; best")),
        ("+5", "d20+5"),
        ("+5 to hit", "d20+5 # to hit"),
        ("stealth with advantage + bless", "stealth+bless adv"),
        ("d20+5 stealth", "d20+5 # stealth"),
        ("sword fire + 1d6 cold", "(sword)[fire]+1d6[cold]"),
        ("d20+7 to hit, sword", "d20+7 # to hit; sword"),
        ("array; 4d6 drop lowest | d6", "array; 4d6dl1 | d6"),
    ],
)
def test_a_macro_is_stored_in_strict_spelling(typed, stored):
    assert spell_macro("new", typed, MACROS) == stored


@pytest.mark.parametrize("text", ["+5", "-d%"])
def test_an_exported_macro_keeps_its_meaning(text):
    assert spell_macro("new", text, MACROS, may_be_stored=True) == text


@pytest.mark.parametrize(
    "typed", ["new+1", "new with advantage", "fireball drop lowest", "d20+dexterity", "2d6r1"]
)
def test_what_cannot_be_stored_is_refused(typed):
    with pytest.raises(DiceError):
        spell_macro("new", typed, MACROS)


@pytest.mark.parametrize(
    ("name", "key"),
    [("Sleight of  Hand", "sleight_of_hand"), ("Hunter’s Mark", "hunters_mark"), ("Orc 2", "orc_2")],
)
def test_a_name_may_have_several_words(name, key):
    assert check_name(name) == key
    assert key in possible_names(f"d20 + {name} adv")


@pytest.mark.parametrize("name", ["sword adv", "fire d6", "sword crit"])
def test_no_word_of_a_name_is_notation(name):
    with pytest.raises(DiceError, match="already means"):
        check_name(name)
