import pytest

from tests.bot.features.test_fight import standing


def test_a_number_and_a_type_are_damage_and_not_so_many_fire_bolts(player):
    player.reply("/creature play wizard 5")
    assert [each["damage"] for each in player.json("/attack 10 fire hit:100%")["results"]] == [10]
    assert len(player.json("/attack 2 fire bolts")["results"]) == 2


@pytest.mark.parametrize(
    ("setting", "line", "attacker"),
    [
        (["/fight join Mira wizard 5"], "fireball foe:goblin 1", "Mira · Fireball"),
        (["/fight join Mira wizard 5"], "fireball level 4 +1d6 goblin 1", "Mira · Fireball"),
        (["/fight join Mira wizard 5"], "foe:goblin 2", "Mira · Fire Bolt"),
        (["/fight join Mira wizard 5"], "foe:mira", "Goblin 1 · S"),
        (["/fight join Mira wizard 5", "/fight add mage 1"], "fireball foe:goblin 1", "Mira · Fireball"),
        (["/fight add Mira wizard 5 ally"], "fireball foe:goblin 1", "Mira · Fireball"),
        (["/creature play Mira wizard 5"], "fireball foe:goblin 1", "Mira · Fireball"),
        (["/creature play Mira wizard 5"], "scimitar foe:goblin 2", "Goblin 1 · Scimitar"),
        (["/fight add 2 mages 1"], "fireball foe:goblin 1", "Try Mage 1 fireball or Mage 2 fireball"),
        ([], "fireball foe:goblin 2", "needs your DC"),
    ],
)
def test_an_action_on_a_monsters_turn_is_by_whoever_has_it(player, setting, line, attacker):
    for each in ("/fight start 2 goblins 30", "/fight next", *setting):
        player.reply(each)
    assert attacker in player.text(f"/attack {line}").replace("`", "")


@pytest.mark.parametrize(
    ("conditions", "typed", "die", "note"),
    [
        (["ana poisoned"], "", "2d20kl1", "Applied: Ana is poisoned (disadvantage)"),
        (["ogre restrained by a net"], "", "2d20kh1", "Applied: Ogre is restrained (advantage)"),
        (["ogre stunned"], "elven accuracy", "3d20kh1", "Applied"),
        (["ana poisoned, prone", "ogre blinded"], "", "1d20", "Ana is prone (disadvantage)"),
        (["ana poisoned"], "adv", "1d20", "Applied"),
        (["ana poisoned"], "dis", "2d20kl1", "Applied"),
        (["ana poisoned"], "adv:no", "1d20", "Not applied: Ana is poisoned"),
        (["ogre prone"], "", "1d20", "Not applied: Ogre is prone (advantage within 5 feet"),
        (["ana frightened"], "", "1d20", "Not applied: Ana is frightened (disadvantage)"),
        (["ogre paralysed"], "", "2d20kh1", "Not applied: Ogre is paralyzed (a hit within 5 feet"),
        (["ana inspired", "ogre poisoned"], "", "1d20", ""),
    ],
)
def test_conditions_change_an_attack_roll_unless_that_needs_a_map(player, conditions, typed, die, note):
    player.reply("/fight start Ana 20 1d8 bonus:5 hp:50 vs ogre 1")
    player.reply("/fight next")
    for each in conditions:
        player.reply(f"/fight condition {each}")
    text = player.text(f"/attack ana {typed} foe:ogre")
    assert f"\n{die} (" in text
    assert note in text
    assert ("pplied" in text) == bool(note)


def test_undo_names_the_attack_and_not_only_what_the_next_turn_brought(player):
    player.reply("/fight start Ana 20 9d1 hit:100% hp:50 vs troll 1")
    player.reply("/fight next")
    player.reply("/attack foe:troll end:yes")
    assert "Taken back: Ana attacked: Troll took damage. Troll regenerated." in player.text("/fight undo")


def test_a_condition_that_bears_on_a_save_is_named(player):
    player.reply("/fight start 2 ogres")
    player.reply("/fight condition ogres stunned")
    assert "Ogre 1 and Ogre 2 are stunned" in player.text("/attack 1d6 DC 12 dex foe:ogre 1, ogre 2")
    assert "are stunned" not in player.text("/attack 1d6 DC 12 wis foe:ogre 1, ogre 2")


def test_an_attack_meets_undead_fortitude_and_stops_regeneration(player):
    player.reply("/fight start troll 20, 30 zombies 1")
    player.reply("/fight hp zombies =1")
    player.reply("/attack 1 hit:100% foe:zombies")
    assert sum(each["hp"] == 1 for each in standing(player).values()) > 15  # it needs a 3
    player.reply("/attack 20 fire hit:100% foe:troll")
    player.reply("/fight next")
    assert standing(player)["Troll"]["damage"] == 20


def test_a_long_line_is_read_like_a_short_one_and_an_overlong_one_is_refused(player):
    player.reply("/fight start Ana 20 9d1 hit:100% hp:50 vs 2 ogres 1")
    assert "Ogre 2" in player.text(f"/attack ana foe:ogre 2 # {'onward ' * 60}")
    assert "Which `ogre`" in player.refusal(f"/attack ana foe:ogre # {'onward ' * 60}")
    assert "at most 2,000 characters" in player.refusal(f"/attack {'wolves_' * 800}")
