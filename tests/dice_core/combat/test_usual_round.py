"""A creature as the attacker. The figures are the SRD's."""

import pytest

from dice_core.combat.left_out import is_plain
from dice_core.importers.typed_lines.combatants import read_side
from dice_core.options.saved import Saved


@pytest.mark.parametrize(
    ("creature", "typed"),
    [
        ("owlbear ac:15 edition:2014", "1d10+5 & 2d8+5 bonus:7 ac:15"),
        ("adult red dragon ac:18 edition:2014", "2d10+8+2d6 & 2d6+8 & 2d6+8 bonus:14 ac:18"),
        ("3 wolves ac:14 edition:2014 adv", "2d4+2 attacks:3 bonus:4 ac:14 adv"),
        ("wizard 5 ac:15", "2d10 bonus:7 ac:15 miss:2d10/2"),
        ("wizard 5 ac:15 bonus:9 adv", "2d10 bonus:9 ac:15 miss:2d10/2 adv"),
    ],
)
def test_the_usual_round(player, creature, typed):
    assert player.result(f"/damage {creature}")["pmf"] == player.result(f"/damage {typed}")["pmf"]


def test_a_poison_after_a_hit_has_a_save_of_its_own(player):
    bite, poison = (
        player.result(f"/damage {text}")["mean"] for text in ("1d8+3 bonus:5 ac:15", "2d8 dc:11 save:2 half")
    )
    spider = "/damage giant spider ac:15 edition:2014"
    assert player.result(f"{spider} save:2")["mean"] == pytest.approx(bite + 0.55 * poison)
    assert player.result(spider)["mean"] == pytest.approx(bite)
    assert "the extra damage of Bite" in player.text(spider)


def test_sneak_attack_counts_once(player):
    assert "3d6 more on the round's first hit" in " ".join(player.text("/damage rogue 5 ac:15").split())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/kill 2d6+4 bonus:7 vs troll", "Left out for Troll: Regeneration"),
        ("/damage young red dragon ac:15", "Fire Breath"),
        ("/damage wolf ac:15", "Pack Tactics"),
        ("/kill 2d6 fire + 1d8 slashing bonus:9 vs iron golem", "Fire Absorption"),
        ("/kill 2d6 DC 13 wis vs cultist edition:2014", "its advantage on some saves"),
        ("/damage phase spider ac:15", "the effects of Bite"),
        ("/damage goblin vs ogre", "From the 2014 rules: Goblin."),
        ("/kill 2d6 bonus:5 vs skeleton", "no type"),
    ],
)
def test_a_reply_names_its_source_and_what_it_leaves_out(player, line, words):
    assert words in " ".join(player.text(line).split())


def test_the_servers_edition_is_the_default(player):
    player.reply("/settings edition:2014")
    assert "(59 hp)" in player.text("/kill 9 hit:100% vs ogre")
    assert "(68 hp)" in player.text("/kill 9 hit:100% vs ogre, 2024 rules")


def test_a_slip_has_a_button_that_runs(player):
    refusal, _ = player.shown("/damage owlbaer ac:15")
    assert player.press(refusal, "owlbear").data() == player.reply("/damage owlbear ac:15").data()


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("1d8 fire & 1d6 bonus:7/5 once:2d6 brutal:1d6 hp:9 resist:fire", True),
        ("8d6 dc:15 half hp:9", True),
        *((text, False) for text in ("1d8 hp:9 init:0", "1d8 hp:9 regen:2", "ogre", "fighter 1")),
    ],
)
def test_what_the_exact_encounter_holds(text, plain):
    assert is_plain(read_side(text, Saved())[0].creature) is plain
