import pytest

from bot.frontends.discord.markdown import text_of
from bot.presentation.text import PHONE_COLUMNS
from dice_core.combat.tracker.state import MOST_COMBATANTS


def standing(player):
    return {each["name"]: each for each in player.json("/fight show")["combatants"]}


def test_the_json_of_a_fight(player):
    player.reply("/fight start 2 goblins 12 and an ogre 8")
    player.reply("/fight add Zed 14")
    player.reply("/fight condition ogre prone 2")
    shown = player.json("/fight next")
    assert shown == player.json("/fight show")
    assert (shown["round"], shown["turn"]) == (1, "Zed")
    assert [
        [each[key] for key in ("name", "initiative", "hp", "conditions")] for each in shown["combatants"]
    ] == [
        ["Zed", 14, None, []],
        ["Goblin 1", 12, 7, []],
        ["Goblin 2", 12, 7, []],
        ["Ogre", 8, 68, ["prone"]],
    ]


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        ("-9 slashing", 4),
        ("-9 slashing magical", 9),
        ("-9 fire + 3 cold", 6),
        ("-9 cold half", 8),
        ("-9", 9),
    ],
)
def test_damage_meets_defences(player, change, lost):
    player.reply("/fight start Zed 1 hp:50 resist:nonmagical immune:fire vulnerable:cold")
    player.reply(f"/fight hp zed {change}")
    assert standing(player)["Zed"]["hp"] == 50 - lost


def test_a_refused_line_changes_nothing(player):
    player.reply("/fight start Brom 5 hp:9 vs ogre")
    player.reply("/fight hp brom -30")
    before = standing(player)
    assert "is dead" in player.refusal("/fight hp ogre -5, brom +5")
    assert standing(player) == before


def test_a_death_save_ends_the_turn_unless_it_is_a_20(player):
    player.reply("/fight start Brom 20 hp:9 vs ogre 1")
    player.reply("/fight hp brom -9")
    assert "Death save" in [each.label for each in player.reply("/fight next").controls]
    assert player.json("/fight save 1")["turn"] == "Ogre"
    assert standing(player)["Brom"]["death_saves"] == [0, 2]
    player.reply("/fight next")
    assert player.json("/fight save brom nat 20")["turn"] == "Brom"
    assert standing(player)["Brom"]["hp"] == 1


def test_someone_who_delays_acts_again_at_the_new_place(player):
    player.reply("/fight start Ana 20, Bo 15, Cy 5")
    player.reply("/fight next")
    player.reply("/fight init ana 10")
    assert [player.json("/fight next")["turn"] for _ in range(4)] == ["Bo", "Ana", "Cy", "Bo"]


def test_an_ended_fight_can_be_brought_back(player):
    player.reply("/fight start ogre")
    player.reply("/fight end")
    assert "no fight here" in player.refusal("/fight show")
    player.reply("/fight undo")
    assert [*standing(player)] == ["Ogre"]


def test_the_odds_of_a_last_exchange(player):
    """Ana kills with half her attacks, and the foe with all of its own, so only her first one counts."""
    player.reply("/fight start Ana 20 1d4 hit:50% hp:30 vs Rat 10 1d4+100 hit:100% hp:30, Zed 1")
    player.reply("/fight next")
    player.reply("/fight hp rat =1")
    odds = player.json("/fight odds")
    assert odds["party_wins"] == pytest.approx(0.5, abs=0.02)
    assert (odds["left_out"], odds["rounds"]) == (["Zed"], [{"round": 1, "party_wins": 0, "any_dead": 1}])
    player.reply("/fight next")
    assert player.json("/fight odds")["party_wins"] == 0
    player.reply("/fight condition rat stunned")
    assert player.json("/fight odds")["party_wins"] > 0.99


def test_odds_with_no_party_say_how_to_get_one(player):
    player.reply("/fight start fighter 3, ogre")
    assert "`ally`" in player.refusal("/fight odds")


def test_a_death_save_by_name_is_offered_both_ways(player):
    player.reply("/fight start Brom 20 hp:9 vs ogre 1")
    player.reply("/fight hp brom -9")
    refusal, _ = player.shown("/roll death save")
    assert len(refusal.controls) == 2
    assert all(player.press(refusal, each.label) for each in refusal.controls)


def test_the_odds_are_charted_only_once_they_have_a_course(player):
    player.reply("/fight start fighter 3 vs ogre")
    player.reply("/fight next")
    assert ("since" in player.text("/fight odds"), player.reply("/fight odds").chart) == (False, None)
    player.reply("/fight hp ogre -30")
    assert ("since round 1" in player.text("/fight odds"), player.reply("/fight odds").chart) == (True, None)
    for _ in range(3):
        player.reply("/fight next")
    assert player.reply("/fight odds").chart.categories == ["1", "2", "now"]


def test_regeneration_comes_each_turn_unless_a_bane_struck_or_it_is_down(player):
    def after_a_round(change):
        player.reply(f"/fight hp troll {change}")
        player.reply("/fight next")
        player.reply("/fight next")
        return standing(player)["Troll"]["hp"]

    player.reply("/fight start Ana 20 vs troll 10")  # 94 hit points, and 15 a turn
    player.reply("/fight next")
    assert [*map(after_a_round, ["-10", "-40 slashing", "-1 acid", "-0 fire", "=0"])] == [94, 69, 68, 83, 0]


def test_the_odds_do_not_regenerate_a_turn_twice(player):
    """The beast has 15 once its turn has begun, and Ana's one blow before she falls deals 20."""
    player.reply("/fight start Ana 5 20d1 hit:100% hp:2 vs Beast 9 1d1 hit:100% hp:99 regen:10")
    player.reply("/fight hp beast =5")
    assert "Beast regenerated" in player.text("/fight next")
    assert player.json("/fight odds")["party_wins"] == 1


@pytest.mark.parametrize(("change", "share"), [("-5", 0.7), ("-19", 0), ("-5 radiant", 0), ("-5 crit", 0)])
def test_undead_fortitude_is_rolled(player, change, share):
    """A zombie has +3, against 5 and the damage."""
    player.reply("/fight start 40 zombies")
    left = []
    for _ in range(5):
        player.reply("/fight hp zombies =2")
        left += [each["hp"] for each in player.json(f"/fight hp zombies {change}")["combatants"]]
    assert set(left) <= {0, 1}
    assert sum(left) / len(left) == pytest.approx(share, rel=0.2)


def test_the_fullest_board_fits_a_message_and_a_phone(player):
    player.reply(f"/fight start {MOST_COMBATANTS}x Captain of the Northern Gates 20 hp:1000 ac:20")
    for letter in "abcdefgh":
        player.reply(f"/fight condition all {letter * 25} {letter * 25} 100")
    rows = text_of(player.reply("/fight show")).split("```")[1].splitlines()
    assert max(map(len, rows)) <= PHONE_COLUMNS
    assert len({row for row in rows if "Capt" in row}) == MOST_COMBATANTS


@pytest.mark.parametrize(
    ("line", "hurt"),
    [
        ("foe:imp 2", {"Imp 2": 3}),
        ("imp 2", {"Imp 2": 3}),
        ("club imp 1", {"Imp 1": 5}),
        ("i2 with club", {"Imp 2": 5}),
        ("8d1 fire hit:100% foe:imps", {"Imp 1": 4, "Imp 2": 4}),
        ("imp 2 foe:ana", {"Ana": 2}),
        ("imp 1 ana attacks:2", {"Ana": 4}),
        ("foe:troll", {}),
        ("1d6 +5 to hit foe:zed", {}),  # whose AC is not known
    ],
)
def test_who_an_attack_is_by_and_against(player, line, hurt):
    player.reply("/macro save club 5")
    player.reply("/fight start Ana 20 3d1 hit:100% hp:50 vs 2x Imp 9 2d1 hit:100% hp:50 resist:fire, Zed 1")
    player.reply("/fight next")
    player.reply(f"/attack {line}")
    assert {name: each["damage"] for name, each in standing(player).items() if each["damage"]} == hurt


def test_a_number_that_could_be_a_name_or_a_count_of_attacks_is_refused(player):
    player.reply("/fight start Brom fighter 1 vs 2 goblins 30")
    player.reply("/fight next")
    assert "`Goblin 2`, or `attacks:2`" in player.refusal("/attack goblin 2 attacks brom")


def test_an_attack_takes_off_what_it_shows_and_spares_a_hero_who_has_dropped(player):
    player.reply("/fight start Brom fighter 5 vs troll")
    dealt = sum(player.json("/attack brom foe:troll")["total"] for _ in range(2))
    assert standing(player)["Troll"]["damage"] == dealt > 0
    player.reply("/attack 44 hit:100% attacks:3 foe:brom")
    assert (standing(player)["Brom"]["health"], standing(player)["Brom"]["death_saves"]) == ("dying", [0, 0])
