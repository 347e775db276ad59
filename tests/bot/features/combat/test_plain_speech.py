"""Options and combatants as people say them, beside their strict spellings. All are model-labelled."""

from pathlib import Path

import pytest

CREATURES = {
    "brom": "1d8+3 bonus:5 hp:28 ac:18 save:1",
    "ana": "1d10 bonus:5 hp:20 ac:12 save:3",
    "orc": "1d12+3 bonus:5 hp:15 ac:13 save:1",
    "goblin": "1d6+2 bonus:4 hp:7 ac:15 save:2",
    "wolf": "2d4+2 bonus:4 hp:11 ac:13 save:2",
    "dire_wolf": "2d6+3 bonus:5 hp:37 ac:14 save:2",
    "harpy": "2d4+1 bonus:3 hp:38 ac:11 save:1",
}
KILL, FIREBALL = "/kill 2d6+3 hp:59 ac:11 bonus:5", "/damage 8d6 dc:15 save:2 half:yes"
SAME = {
    KILL: [
        "/kill 2d6+3 hp 59 ac 11 bonus 5",
        "/kill 2d6+3 +5 to hit vs ac 11, 59hp",
        "/kill 2d6+3 slashing hp59 ac11 atk:5",
        "/kill 2d6+3, hp:59, ac:11, bonus:5",
        "/kill 2d6+3,hp:59,ac:11,bonus:5",
        "/kill 2d6 + 3 hp 59 ac 11 +5 to hit",
        "/kill 2d6+3 59 hp 11 ac +5 to hit",
        "/kill 2d6+3 HP 59 AC 11 Attack +5",
        "/kill 2d6+3 with +5 to hit against AC 11 and 59 hit points",
        "/kill 2d6+3 bonus:5 hp 59 vs ac:11",
        "/kill 2d6+3 to hit +5, armor class 11, health 59",
        "/kill +5 to hit, 2d6+3, ac 11, hp 59",
        "/kill 2d6+3 d20+5 to hit ac 11 hp 59",
        "/kill 2d6+3 bonus:1d20+5 ac:11 hp:59",
        "/kill 2d6+3 +5 to hit vs 11, 59 hp.",
        "/kill 59 hp ac 11 with 2d6+3 at +5 to hit",
        "/kill 2d6 + 3 + 5 to hit, AC 11 (natural armor), hp 59 (7d10 + 21)",
        "/kill 2d6+3+5 to hit ac 11 hp 59",
        "/kill 2d6+3 d20+5 vs ac 11 hp 59",
        "/kill 11 ac 59 hp dmg 2d6+3 to hit: +5",
        "/kill dmg:2d6+3 tohit:5 ac=11 hp=59",
        "/kill 2d6+3 damage +5 to hit ac 11 hp 59",
        "/kill 2d6+3 +5 to hit ac 11 hp 59?",
        "/kill 2d6+3 +5 hit ac 11 hp 59",
    ],
    f"{KILL} adv:adv": [f"{KILL} adv", f"{KILL} with advantage", "/kill 2d6+3 adv +5 to hit ac 11 hp 59"],
    f"{KILL} adv:dis": [f"{KILL} at disadvantage", f"{KILL} (dis)"],
    f"{KILL} adv:elven": [f"{KILL} elven accuracy"],
    f"{KILL} crit:19": [f"{KILL} crit:19-20", f"{KILL} crit 19", f"{KILL} crits on 19+"],
    f"{KILL} attacks:2 within:3": [f"{KILL} 2 attacks within 3 rounds", f"{KILL}, two attacks, in 3 rounds"],
    f"{KILL} attacks:2": ["/kill 2d6+3 twice, +5 to hit, ac 11, 59hp", f"{KILL} attacking twice a round"],
    f"{KILL} resist:yes": [f"{KILL} resistant"],
    "/kill 1d6 hp:10 hit:15%": ["/kill 1d6 10hp 15% to hit", "/kill 1d6 hp 10 hit 15%", "/kill 1d6 hp10 15%"],
    "/kill 1d8 hp:7d10+21 bonus:5+1d4 ac:9": ["/kill 1d8 hp 7d10 + 21, to hit +5 + 1d4, ac 9"],
    "/damage 2d6+4 | 1d12+4 bonus:7 ac:15": [
        f"/damage 2d6+4 {word} 1d12+4 +7 to hit ac 15" for word in ("or", "vs")
    ],
    f"{KILL} once:3d6 crit:19 adv:adv": [f"{KILL} sneak attack 3d6, crits on 19 or 20 w/ adv"],
    "/damage 2d8+4 bonus:7 ac:15 crit:none": ["/damage 1d8+4 crit, +7 to hit, ac 15, no crits"],
    "/kill 5 hp:20": ["/kill 5 hp 20", "/kill 5 20hp"],
    "/kill 1d8 hp:7d10+21": ["/kill 1d8 hp 7d10+21"],
    "/kill 1d8 bonus:5 foe:orc": ["/kill 1d8 +5 to hit vs orc?", "/kill 1d8 against an orc, bonus 5"],
    "/kill 1d8 bonus:5 foe:wolf targets:3": [
        "/kill 1d8 +5 to hit vs 3 wolves",
        "/kill 1d8 atk +5 vs wolf x3",
    ],
    "/kill 1d8 hit:100% foe:orc": ["/kill 1d8 always hits vs orc"],
    FIREBALL: [
        "/damage 8d6 dc:15 save:+2 half",
        "/damage 8d6 dc 15 save +2 half",
        "/damage 8d6 dc 15 save +2 half dmg",
        "/damage 8d6 fire DC15, dex save +2, half on a save",
        "/damage 8d6 dc 15 +2 save, save for half",
        "/damage 8d6 half dc 15 save:d20+2",
    ],
    "/damage 1d8+4 bonus:10 attacks:2 ac:20 rules:pf2e": [
        "/damage 1d8+4 bonus:+10/+5 ac:20 rules:pf2",
        "/damage 1d8+4 +10/+5 to hit vs ac 20 pf2e",
        "/damage 1d8+4 +10/+5 ac 20 pf2e",
    ],
    "/damage 2d6+4 bonus:7 ac:12..20": [
        "/damage 2d6+4 +7 to hit vs ac 12-20",
        "/damage 2d6+4 bonus 7 ac 12 to 20",
    ],
    "/encounter brom foes: orc; goblin": [
        "/encounter brom foes: orc, goblin",
        "/encounter brom foes: orc and goblin",
        "/encounter brom vs an orc and a goblin",
        "/encounter Brom versus orc + goblin",
        "/encounter brom v orc & goblin.",
        "/encounter brom against orc, and goblin",
    ],
    "/encounter brom foes: 3x goblin": [
        "/encounter brom vs 3 goblins",
        "/encounter brom vs three goblins",
        "/encounter brom vs goblin x3",
        "/encounter brom vs x3 goblin",
        "/encounter brom vs goblins (3)",
        "/encounter brom vs 2 goblins 1 goblin",
        "/encounter brom vs a couple of goblins and Grok goblin",
        "/encounter brom vs Goblins ×3",
        "/encounter brom vs goblin (x3)",
        "/encounter brom vs goblin 1, goblin 2, goblin 3",
        "/encounter brom vs 2 goblins and a goblin",
        "/encounter brom vs goblin x3 1d6+2 bonus:4 hp:7 ac:15",
        "/encounter brom vs 3 rats 1d6+2, +4 to hit, 7 hp, AC 15",
    ],
    "/encounter brom; ana foes: 2x orc": [
        "/encounter brom and ana vs two orcs",
        "/encounter brom, ana foes: Orc 1; Orc 2",
        "/encounter brom, ana vs Orc A, Orc B",
        "/encounter brom, ana vs orc #1 and orc #2 hp 15",
        "/encounter brom and ana vs 2 orcs?",
        "/encounter Brom 1d8+3 +5 to hit hp 28 ac 18 and Ana 1d10 +5 to hit hp 20 ac 12 vs a pair of orcs",
    ],
    "/encounter ana foes: 2x wolf; dire_wolf; 2x harpy": [
        "/encounter ana vs 2 wolves, a dire wolf and 2 harpies"
    ],
    "/encounter 1d8 bonus:5 hp:9 ac:9 foes: orc": [
        f"/encounter {name} 1d8 bonus:5 hp:9 ac:9 vs the orc" for name in ("Two Face", "Half Orc", "Henry V")
    ],
    "/encounter brom foes: orc 3d1": ["/encounter brom vs orc dice:3d1", "/encounter brom vs orc damage 3d1"],
    "/encounter brom foes: orc hp:30 first:foes": ["/encounter brom vs orc with 30 hp, foes first"],
}
REFUSED = {
    "/encounter brom vs goblin 3": "`3x goblin` or `goblin`",
    "/encounter brom vs goblin 3 hp:9": "3 of them, or one with that name",
    "/encounter brom vs goblin (3)": "3 of them, or one with that name",
    "/encounter brom vs goblins": "How many",
    "/encounter brom vs 1d4 orcs": "How many",
    "/encounter brom vs 1d4 wolves": "How many",
    "/encounter brom vs 2 orks": "Did you mean `orc`",
    "/kill 1d8+4 +11/+6/+1 hp 30": "needs `ac`",
    "/encounter brom vs some orcs": "How many",
    "/encounter brom vs thirty goblins": "How many",
    "/encounter brom vs goblin \N{FULLWIDTH DIGIT THREE}": "3 of them",
    "/encounter brom vs giant wolf": "no creature `giant wolf`",
    "/encounter brom vs Giant Wolf": "no creature `Giant Wolf`",
    "/encounter Ten Bears 1d8 bonus:5 hp:9 ac:9 vs orc": "10 of them, or one with that name",
    "/kill 1d8+3 +5 to hit +1d4 vs ac 15 hp 20": "a part of `bonus`, or of the damage",
    "/damage 2d6+4 +7 to hit ac 15 +2": "a part of `ac`, or of the damage",
    "/encounter brom vs orc goblin": "names both",
    "/encounter brom vs orc or goblin": "names both",
    "/encounter brom vs orcc, goblin 1d6 bonus:1 hp:7 ac:9": "Did you mean `orc`",
    "/encounter brom vs orc, 1d6 bonus:1 hp:7 ac:9": "or someone else",
    "/encounter brom vs orc vs goblin": "given twice",
    "/encounter Brom 1d8+3 +5 hp:12 ac:16 vs orc": "no attack bonus",
    "/kill 1d8 vs orc": "no attack bonus",
    "/kill 1d8 hp:9 ac:9 bonus:1d4/2": "`+10/+5`",
    "/kill 1d8 hp:9 ac:9 bonus:2d20kh1+5": "would roll another",
    "/kill 1d8 hp:9 ac:9 bonus:7/5 attacks:3": "Keep one",
    "/kill 1d8 hp 9 hp 10": "given twice",
    "/kill 1d8 bonus:5 vs 3 wolves targets:2": "Keep one",
    "/damage 2d6 at least 7": "is a test, and not damage",
    "/kill 1d8+3 x2 +5 to hit ac 13 40hp": "`1d8+3 attacks:2` or `(1d8+3)*2`",
    "/damage 2x 1d8+3 +5 to hit ac 13": "2 attacks, or one",
    "/encounter brom vs Ogre 2d8+4 x2 hit:50% hp:59 ac:11": "2 attacks, or one",
    "/damage 1d8+4 critical hit +7 to hit ac 15": "criticals of its own",
    "/kill 2d6 1d4 hp 20": "`2d6+1d4`",
    "/fair 2 d6 rolls:3 4 5": "`2d6`",
    "/damage 8d6 half": "needs `dc`",
}


@pytest.fixture
def player(player, tmp_path):
    (tmp_path / "creatures.txt").write_text("\n".join(map(" = ".join, CREATURES.items())))
    player.reply("/creature import creatures.txt")
    return player


def numbers(answer):
    return [{**result, "name": ""} for result in answer["results"]] if "results" in answer else answer


@pytest.mark.parametrize("strict", SAME)
def test_plain_lines_mean_what_the_strict_one_does(player, strict):
    for line in SAME[strict]:
        assert numbers(player.json(line)) == numbers(player.json(strict)), line


@pytest.mark.parametrize(("line", "cause"), REFUSED.items())
def test_a_line_with_two_readings_is_refused_and_its_offers_run(player, line, cause):
    assert cause in player.refusal(line)
    refusal, _ = player.shown(line)
    for button in refusal.controls:
        assert player.press(refusal, button.label).body


@pytest.mark.parametrize("rules", ["5e", "pf2e"])
@pytest.mark.parametrize("bonuses", [(10, 5), (2, 9), (7, 7, -30)])
def test_a_bonus_for_each_attack_takes_no_further_penalty(player, rules, bonuses):
    def mean(bonus):
        return player.result(f"/damage 1d8+4 bonus:{bonus} ac:18 rules:{rules}")["mean"]

    assert mean("/".join(map(str, bonuses))) == pytest.approx(sum(map(mean, bonuses)))


def test_a_kill_follows_each_attacks_own_bonus(player):
    chances = player.result("/kill 1 hp:1 ac:11 bonus:0/0/5 crit:none")["pmf"]
    assert chances[:5] == pytest.approx([0, 1 / 2, 1 / 4, 3 / 16, 1 / 32])


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        (
            "/creature save goblin boss 1d6+2 bonus:4 hp:21 ac:17",
            {"goblin_boss": "1d6+2 bonus:4 hp:21 ac:17"},
        ),
        ("/creature save Iron Door hp 18 ac 19", {"iron_door": "hp:18 ac:19"}),
        ("/creature save ogre = 2d8+4, +6 to hit, 59 hp, AC 11", {"ogre": "2d8+4 bonus:+6 hp:59 ac:11"}),
        ("/macro save sleight of hand d20+7", {"sleight_of_hand": "d20+7"}),
        ("/macro save attack with advantage d20+6", {"attack": "d20+6 adv"}),
        ("/creature save orc two, 1d4 hit:50% hp:3", {"orc_two": "1d4 hit:50% hp:3"}),
        ("/macro save great axe: 1d12+3", {"great_axe": "1d12+3"}),
    ],
)
def test_names_may_have_several_words(player, line, saved):
    assert player.json(line)["saved"] == saved
    assert player.json("/creature list")["me"].items() >= CREATURES.items()


@pytest.mark.parametrize("file", ["careless_lines.tsv", "careless_creature_lines.tsv"])
def test_careless_lines_are_mostly_answered_and_never_misread(player, file):
    """Each line is beside its strict spelling, or beside nothing if it has no one meaning."""

    def meaning(line):
        reply, context = player.shown(line)
        if context.error:
            return None
        if saved := reply.data().get("saved"):
            return meaning(f"/encounter brom vs {min(saved)}"), min(saved)
        return numbers(reply.data())

    player.reply("/creature save ogre 2d8+4 bonus:6 hp:59 ac:11")
    rows = [row.split("\t") for row in Path(__file__).with_name(file).read_text().splitlines()]
    read = [(line, meaning(line), meaning(strict) if strict else None) for line, strict in rows]
    assert [line for line, got, wanted in read if got not in (None, wanted)] == []
    assert sum(got is not None for _, got, _ in read) >= 0.9 * sum(bool(strict) for _, strict in rows)
