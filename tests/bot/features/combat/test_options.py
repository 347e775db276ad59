"""What may be typed, what is refused, and how it is read back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features import CATALOG
from bot.frontends.terminal.context import TerminalSession
from bot.storage.saved import SavedThings
from dice_core import DiceError
from dice_core.importers.typed_lines.combatants import read_side
from dice_core.importers.typed_lines.stats import creature_to_store, stats_to_store
from dice_core.options.saved import Saved
from tests.support.player import Player

MACROS = Saved({"sword": "1d8+4", "big": "7d10+21"})
STATS = {
    "ogre": "2d8+4 bonus:6 crit:19 hp:59 ac:11 save:-1",
    "fire_imp": "sword dc:11 hp:big ac:13 save:3 resist:yes",
    "door": "hp:18 ac:15",
}
SAVED = MACROS._replace(
    creatures={key: creature_to_store(key, text, MACROS) for key, text in STATS.items()},
    creature_names=frozenset(STATS),
)


@pytest.fixture(autouse=True)
def saved_things(monkeypatch):
    async def usable_by(*_):
        return SAVED._replace(creatures={})

    async def creatures(_things, _caller, names):
        return {name: SAVED.creatures[name] for name in names}

    monkeypatch.setattr(SavedThings, "usable_by", usable_by)
    monkeypatch.setattr(SavedThings, "creatures", creatures)


def answer(line):
    with TerminalSession(None) as session:
        return Player(session).reply(line)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/kill 1d6 hp:5 hit:50% dc:12 save:1", "Keep one"),
        ("/kill 1d6 hp:5 bonus:3 ac:12 dc:12 save:1", "Keep one"),
        ("/kill 1d6 hp:5 ac:12", "`ac` would have no effect"),
        ("/kill 1d6 hp:5 hit:50% adv:adv", "`adv` would"),
        ("/kill 1d6 hp:5 hit:50% crit:19", "`crit` would"),
        ("/kill 1d6 hp:5 dc:12 save:1 crit:19", "`crit` would"),
        ("/kill 1d6 hp:5 dc:12 save:1 miss:2", "`miss` would"),
        ("/kill 1d6 hp:5 dc:12 save:1 once:2", "`once` would"),
        ("/kill 1d6 hp:5 miss:2", "always hits"),
        ("/kill 1d6 hp:5 half:yes", "`half` would"),
        ("/kill 1d6 hp:5 save:2", "`save` would"),
        ("/kill 1d6 hp:5 dc:12", "needs `save`"),
        ("/kill 1d6 hp:5 dc:12 save:1 half:yes rules:pf2e", "basic save"),
        ("/kill 1d6 hp:5 bonus:3 ac:12 crit:19 rules:pf2e", "ten over"),
        ("/kill 1d6 hp:5 resist:yes rules:pf2e", "`resist:5`"),
        ("/kill 1d6 hp:5 vulnerable:1", "`vulnerable:yes`"),
        ("/kill 1d6 hp:5 bonus:3 ac:12 crit:1", "at least 2"),
        ("/kill 1d6 hp:5 bonus:3 ac:12..14", "whole number"),
        ("/kill 1d6 hp:5 hit:+5", "percent or an attack bonus"),
        ("/kill 1d6 hp:5 hit:1/0", "takes a chance"),
        ("/kill 1d6 hp:0", "at least 1"),
        ("/kill 1d6 hp:5 attacks:0", "at least 1"),
        ("/kill 1d6 hp:5 hit:-", "no value"),
        ("/kill 1d6 foe:orge", "Did you mean `ogre`"),
        ("/kill 1d6 foe:door dc:12", "`door` needs `save`"),
        ("/damage 1d6 hp:5", "area spell"),
        ("/damage 1d6 dc:12 save:1 targets:3", "needs each target's `hp`"),
        ("/damage 1d6 dc:12 save:1 hp:5 attacks:2", "rolled once"),
        ("/damage 1d6 bonus:1 ac:20..12", "`ac:12..20`"),
        ("/damage 1d6 bonus:1 ac:1..99", "at most 41"),
        ("/damage 1d6 bonus:1 ac:12..14|13..15", "one sweep"),
        ("/encounter 1d6 hp:5", "needs `foes`"),
        ("/encounter 1d6 foes: ogre", "needs hit points"),
        ("/encounter Ana 1d6 bonus:1 hp:5 foes: ogre", "`Ana` needs `ac`"),
        ("/encounter Ana 1d6 hp:5 ac:9 foes: ogre", "`Ana` has no attack bonus"),
        ("/kill 1d6 foe:ogre", "`hit:100%`"),
        ("/encounter ogre foes: door", "needs damage"),
        ("/encounter ogre foes: 3x orge", "Did you mean `ogre`"),
        ("/encounter ogre foes: 0x ogre", "at least 1"),
        ("/encounter ogre foes: ogre half:yes", "`half` would"),
        ("/encounter ogre foes: ogre hpp:3", "Did you mean `hp`"),
        ("/encounter ogre foes: ogre hp:3 hp:4", "twice"),
        ("/encounter ogre foes: ogre first:me", "`first` takes"),
        ("/encounter ogre foes: rat 1d4 | 1d6 hp:3 ac:9", "several"),
    ],
)
def test_refusals_name_the_cause(line, reason):
    with pytest.raises(DiceError) as caught:
        answer(line)
    assert reason in str(caught.value)


@pytest.mark.parametrize(
    ("line", "same"),
    [
        ("/kill 1d6 bonus:5 foe:Ogre", "/kill 1d6 bonus:5 hp:59 ac:11"),
        ("/kill 1d6 foe:ogre hp:30 hit:100%", "/kill 1d6 hp:30"),
        ("/kill 1d6 dc:12 foe:fire imp", "/kill 1d6 dc:12 save:3 hp:7d10+21 resist:yes"),
        ("/kill 1d6 hp:1,000 hit:15 %", "/kill 1d6 hp:1000 hit:.15"),
        ("/kill 1d6 hp:9 bonus:+5 ac:9 adv:YES", "/kill 1d6 hp:9 bonus:5 ac:9 adv:adv"),
        ("/damage 1d6 bonus:5 foe:ogre ac:12–14", "/damage 1d6 bonus:5 ac:12..14"),
        ("/damage 9d12 dc:15 foe:ogre targets:3", "/damage 9d12 dc:15 save:-1 hp:59 targets:3"),
        ("/encounter ogre foes: 2X OGRE HP: 9", "/encounter ogre foes: ogre hp=9; Grok ogre hp:9;"),
        ("/encounter ogre foes: ogre hit:50%", "/encounter ogre foes: 2d8+4 hit:50% hp:59 ac:11"),
        ("/encounter ogre foes: door 1d6 hit:1", "/encounter ogre foes: 1d6 hit:1 hp:18 ac:15"),
        ("/encounter ogre foes: fire imp 1d6 hit:1 hp:9 ac:9", "/encounter ogre foes: 1d6 hit:1 hp:9 ac:9"),
    ],
)
def test_spellings_that_mean_the_same(line, same):
    assert answer(line).data() == answer(same).data()


def test_an_option_need_only_matter_to_one_alternative():
    both = answer("/damage 1d8 | 2d6 bonus:5|- ac:14 miss:1 once:2 dc:-|13 save:1").data()["results"]
    alone = [
        answer(f"/damage {text}").data()["results"][0]
        for text in ("1d8 bonus:5 ac:14 miss:1 once:2", "2d6 dc:13 save:1")
    ]
    assert both == alone


@pytest.mark.parametrize(
    ("text", "copies", "name", "dice"),
    [
        ("1d6", 1, "", "1d6"),
        ("2x1d6", 2, "", "1d6"),
        ("2 x d6", 2, "", "d6"),
        ("3× dire wolf 2d6 + 3", 3, "dire wolf", "2d6 + 3"),
        ("2x xorn 5", 2, "xorn", "5"),
        ("Sir D'Arcy-Ra d8", 1, "Sir D'Arcy-Ra", "d8"),
        ("Max max(1d6,3)", 1, "Max", "max(1d6,3)"),
        ("Zoë 🐺 1d6[a;b]", 1, "Zoë 🐺", "1d6[a;b]"),
        ("Brom Sword+2", 1, "Brom", "(1d8+4)[sword]+2"),
        ("big rat 1d4", 1, "big rat", "1d4"),
        ("sword", 1, "", "(1d8+4)[sword]"),
    ],
)
def test_a_combatant_is_a_count_a_name_and_damage(text, copies, name, dice):
    (combatant,) = read_side(f"{text} hp:5", SAVED)
    assert (combatant.copies, combatant.name, combatant.creature.actions[0].damage) == (copies, name, dice)


@pytest.mark.parametrize("stats", [*STATS.values(), "Grok 1d6 HP=5"])
def test_creatures_that_can_be_saved(stats):
    assert stats_to_store(stats, SAVED) == stats


@pytest.mark.parametrize(
    "stats",
    [
        "",
        "1d6",
        "2x 1d6 hp:5",
        "1 hp:5; 1 hp:5",
        "ogre hp:5",
        "hp:5 bonus:3",
        "1d6 hp:5 crit:19",
        "hp:5 ac:x",
    ],
)
def test_creatures_that_cannot_be_saved(stats):
    with pytest.raises(DiceError):
        stats_to_store(stats, SAVED)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("bonus:7 ac:15", "+7 against AC 15: hits 65%, critical 5%"),
        ("bonus:-1 ac:15 adv:dis crit:none", "-1 against AC 15 with disadvantage: hits 6.2%, no criticals"),
        ("dc:15 save:2 half:yes", "DC 15 against a +2 save: takes full 60%, half 40%"),
        ("hit:1/3 miss:2 resist:yes", "hits 33.3% · 2 on a miss · halved by resistance"),
    ],
)
def test_the_attack_is_read_back(player, options, words):
    assert words in player.text(f"/damage 1d6 {options}")


@pytest.mark.parametrize("line", ["/kill 1d8 # axe hp:9", "/damage 1d8 # axe bonus:5 ac:12"])
def test_options_lost_in_a_comment_are_pointed_out(player, line):
    assert "put the options before it" in player.text(line)


def test_a_bare_hit_offers_a_line_that_works():
    with pytest.raises(DiceError) as caught:
        answer("/kill 1d6 hp:5 hit:7 ac:12")
    (line,) = caught.value.spellings
    assert answer(line).data() == answer("/kill 1d6 hp:5 bonus:7 ac:12").data()


@pytest.mark.parametrize("name", ["kill", "damage", "encounter"])
def test_examples_answer_with_a_described_chart_and_a_table(name):
    for line in CATALOG.split(name)[0].examples:
        reply = answer(line)
        assert reply.chart.description
        assert len({len(row) for row in reply.full_table()}) == 1


WORDS = """
    hp:1 hp:9 hp:2d4-4 hp:-|3 hit:0 hit:50% hit:-|1 bonus:5 bonus:1d4!|- ac:12 ac:3..5 ac:40 dc:12 dc:-|30
    save:1 half:yes adv:dis crit:2 miss:1 once:-3 once:1d4 attacks:3 attacks:1|2 rules:pf2e resist:yes
    resist:2 vulnerable:yes targets:2 within:2 foe:ogre foe:door|-
"""


@settings(max_examples=300)
@given(
    st.sampled_from(["/kill {} {}", "/damage {} {}", "/encounter {} {} foes: 2x ogre hp:5"]),
    st.sampled_from(["1d6", "0", "7", "1d4-3", "1d3!", "1d4 | 2", "ogre"]),
    st.lists(st.sampled_from(WORDS.split()), max_size=5, unique_by=lambda word: word.partition(":")[0]),
)
def test_any_mix_of_options_is_answered_or_refused(form, dice, words):
    try:
        reply = answer(form.format(dice, " ".join(words)))
    except DiceError as error:
        assert error.reason
    else:
        assert reply.body and reply.data() and [*reply.full_table()]


@pytest.mark.parametrize("option", ["adv:no", "crit:none", "half:no"])
def test_what_is_already_off_may_be_turned_off(player, option):
    assert player.result(f"/damage 1d6 hit:50% {option}")["mean"] == 1.75
