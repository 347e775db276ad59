"""Invented rolls, in the shapes that each program writes."""

import base64
import csv
import html
import io
import json
from collections import Counter
from urllib.parse import quote

import pytest

from dice_core import DiceError
from dice_core.importers.roll_logs import Layout

# Each export holds these d20 faces, among them a dropped 9, beside a d6 that shows 4.
BY_PLAYER = {"Quill": Counter([15, 9, 20]), "Old Tam": Counter([1])}


def lines(*records):
    return "\n".join(map(json.dumps, records))


def roll20_dice(sides, *faces, **extra):
    return {"type": "R", "dice": len(faces), "sides": sides, "results": [{"v": f} for f in faces], **extra}


def roll20_data(*messages):
    pages = [{f"-m{at}": message} for at, message in enumerate(messages)]
    return f'<html><script>var msgdata = "{base64.b64encode(json.dumps(pages).encode()).decode()}";</script>'


def roll20_roll(who, *rolls):
    return {"who": who, "type": "rollresult", "content": json.dumps({"type": "V", "rolls": rolls})}


def roll20_inline(formula, *groups):
    shown = ("+".join(f'<span class="basicdiceroll critfail ">{f}</span>' for f in faces) for faces in groups)
    title = f'<img src="q.png" class="inlineqroll"> Rolling {formula} = ({")+(".join(shown)})+2'
    return f'<span class="inlinerollresult showtip" title="{html.escape(title)}">7</span>'


def roll20_block(sides, face, formula="rolling it"):
    return (
        f'<div class="formula">{formula}</div><div class="diceroll d{sides} dropped ">'
        f'<div class="dicon">\n<div class="didroll">{face} </div></div>+</div><div class="rolled">3</div>'
    )


def roll20_page(*messages):
    return "".join(
        f'<div class="message" data-messageid="-m">{who and f"<span class=by>{who}:</span>"}{body}</div>'
        for who, body in messages
    )


def foundry_die(sides, *faces, kind="Die"):
    return {"class": kind, "faces": sides, "results": [{"result": f, "active": f != 9} for f in faces]}


def foundry_roll(*terms):
    return json.dumps({"class": "Roll", "dice": [], "terms": terms})


def foundry_message(key, alias, **rest):
    return {"_id": key, "user": "u1", "speaker": {"alias": alias}, **rest}


FOUNDRY = [
    foundry_message(
        "a", "Quill", rolls=[foundry_roll(foundry_die(20, 15, 9)), foundry_roll(foundry_die(6, 4))]
    ),
    foundry_message(
        "b", "Quill", roll=foundry_roll({"class": "PoolTerm", "rolls": [{"terms": [foundry_die(20, 20)]}]})
    ),
    foundry_message(
        "c", "Old Tam", content=f'<a data-roll="{quote(foundry_roll(foundry_die(20, 1)))}">1</a>'
    ),
    foundry_message("d", "Old Tam", content="hello", rolls=[]),
]

ATTACK = "**To Hit**: 2d20kh1 (15, ~~9~~) + 4 = `19`\n**Damage**: 1d6 (4) [fire] = `4`"
PLAIN = "@Quill  🎲\n**Result**: 1d20 (**20**) + 1\n**Total**: 21"
RAISED = "@Old Tam  :game_die:\n**Stealth**: 1d20mi10 (**1 -> 10**)\n**Total**: 10"
AVRAE = {"name": "Avrae", "isBot": True}
EMBED = {"title": "Quill attacks with a Dagger!", "fields": [{"name": "Goblin", "value": ATTACK}]}


def discord_csv(*contents):
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(["1", "Avrae", "2024", c, "", ""] for c in contents)
    return "AuthorID,Author,Date,Content,Attachments,Reactions\r\n" + file.getvalue()


EXPORTS = {
    "Roll20's page": roll20_data(
        roll20_roll("Quill", {"type": "G", "rolls": [[roll20_dice(20, 15, 9)], [roll20_dice(6, 4)]]}),
        {"who": "Quill", "type": "general", "inlinerolls": [{"results": {"rolls": [roll20_dice(20, 20)]}}]},
        roll20_roll("Old Tam", roll20_dice(20, 1), roll20_dice(20, 7, table="loot")),
    )
    + roll20_page(("Quill", roll20_block(20, 20))),
    "Roll20's markup": roll20_page(
        ("Quill", roll20_inline("1d6[2d8 fire] + 2d20kh1cs>19", [4], [15, 9])),
        ("", roll20_block(20, 20)),
        ("Old Tam", roll20_inline("1d20", [1]) + roll20_inline("0d20", [])),
    ),
    "Foundry's database": lines(*FOUNDRY, FOUNDRY[0], {"$$deleted": True, "_id": "d"}),
    "Foundry's messages in a list": json.dumps(FOUNDRY, indent=2),
    "Foundry's text log": "\n---------------------------\n".join(
        [
            "[1/2/2024, 8:00:00 PM] Quill\n21\n1d20 + 1d6[cold iron] + 2 = 15 + 4 + 2 = 21",
            "[1/2/2024, 8:01:00 PM] Quill\nStealth\n1d20 = 9 = 9\n1d20 - 1 = 20 - 1 = 19",
            "[1/2/2024, 8:02:00 PM] Old Tam\n2d20kh = 18 = 18\n1d20 = 1 = 1",
        ]
    ),
    "dice-stats by player": "\n".join(
        ",".join(map(str, row))
        for row in [
            ["Username", *range(1, 21)],
            *([name, *(faces[face] for face in range(1, 21))] for name, faces in BY_PLAYER.items()),
            ["Gamemaster", *[0] * 20],
        ]
    ),
    "DiscordChatExporter's JSON": json.dumps(
        {
            "guild": {"id": "1"},
            "messages": [
                {"id": "1", "content": "", "author": AVRAE, "embeds": [EMBED]},
                {
                    "id": "2",
                    "content": "1d20 (20)",
                    "author": AVRAE,
                    "interaction": {"user": {"name": "Quill"}},
                },
                {"id": "3", "content": RAISED, "author": AVRAE, "embeds": []},
                {"id": "4", "content": "honest, 1d20 (20)", "author": {"name": "Orrek", "isBot": False}},
            ],
        },
        indent=2,
    ),
    "DiscordChatExporter's CSV": discord_csv(f"@Quill 🎲\n{ATTACK}", 'He said "roll"', PLAIN, RAISED),
    "DiscordChatExporter's text": f"{'=' * 62}\nGuild: Inn\nChannel: dice\n{'=' * 62}\n\n"
    f"[1/2/2024 8:00 PM] Avrae\n\n\n{{Embed}}\n{EMBED['title']}\nGoblin\n{ATTACK}\n\n"
    f"[1/2/2024 8:01 PM] Avrae\n{PLAIN}\n\n\n[1/2/2024 8:02 PM] Avrae (pinned)\n{RAISED}\n",
    "Discord's API": lines(
        {"id": "1", "content": "", "author": {"bot": True}, "embeds": [EMBED | {"title": "Quill swings"}]},
        {
            "id": "2",
            "content": PLAIN.replace("@Quill", "<@7>"),
            "mentions": [{"id": "7", "username": "Quill"}],
        },
        *[{"id": "3", "content": RAISED}] * 2,
    ),
    "pasted from Discord": f"Avrae\nAPP\n{PLAIN}\n{RAISED}\n@Quill 🎲\n{ATTACK}".replace("*", "").replace(
        "~", ""
    ),
}


@pytest.mark.parametrize("text", EXPORTS.values(), ids=EXPORTS)
def test_faces_by_player_or_together(read, text):
    assert read(text, "d20").tallies == BY_PLAYER
    assert read(text.replace("\n", "\r\n").encode("utf-16"), "1d20").tallies == BY_PLAYER
    assert read(text.replace("\n", "\r"), "d20").tallies == BY_PLAYER
    assert read(text, "d20", layout=Layout.MERGED).tallies == {"": Counter([15, 9, 20, 1])}
    assert read(text, "d20", columns="old tam").tallies == {"Old Tam": {1: 1}}


@pytest.mark.parametrize("name", [name for name in EXPORTS if "dice-stats" not in name])
def test_the_other_dice_are_named_and_can_be_tested(read, name):
    assert "other dice (d6)" in read(EXPORTS[name], "d20").notes[1]
    assert read(EXPORTS[name], "d6").tallies == {"Quill": {4: 1}}


def test_dice_stats_by_kind_of_die(read):
    text = f"Die Type,{','.join(map(str, range(1, 101)))}\nD2,3,4\nD4,1,0,2,5\nD6,1,1,1,1,1,1"
    assert list(read(text, "d4").tallies.values()) == [{1: 1, 3: 2, 4: 5}]


@pytest.mark.parametrize(
    "text",
    [
        roll20_data(roll20_roll("Ann", roll20_dice(6, 5), roll20_dice(6, 2, mods={"compounding": ""}))),
        roll20_page(("Ann", roll20_block(6, 5) + roll20_block(6, 2, "rolling d6!!"))),
        roll20_page(("Ann", roll20_inline("1d6", [5]) + roll20_inline("1d6!p", [6, 2]))),
        "@Ann 🎲\n1d6 (5) = 5\n2d6 (4) = 4",
        "@Ann 🎲\n1d6 (5) = 5\n1d6 (7) = 7",
    ],
)
def test_a_roll_that_hides_its_faces_is_left_out_and_counted(read, text):
    log = read(text)
    assert log.tallies == {"Ann": {5: 1}}
    assert log.notes[1] == "Left out 1 d6 roll whose thrown faces are not all on record."


@pytest.mark.parametrize(
    ("content", "dice", "message"),
    [
        (EXPORTS["Foundry's database"], "2d6", "one numbered die. It has d20 and d6"),
        (EXPORTS["Foundry's database"], "d8", "no d8 faces"),
        (EXPORTS["Foundry's database"][:-9], "d20", "cut short on line 6"),
        (lines(foundry_message("a", "Quill", rolls=["{oops"])), "d20", "damaged"),
        ('<script>var msgdata = "abc";</script>', "d20", "damaged"),
        ("Username,1,2\nAnn,3", "d2", "Line 2"),
        ('<!DOCTYPE html><div class="chatlog__message">', "d20", "HTML is an unsupported format. Export"),
        ("<?xml version='1.0'?><roll>3</roll>", "d20", "XML .* unsupported"),
        ('{"rolls": [1, 2, 3]}', "d20", "JSON .* unsupported"),
        ('[{"roll": 1}]', "d20", "JSON .* unsupported"),
        (f"```\n{lines(*FOUNDRY)}\n```", "d20", "JSON .* unsupported"),
        (b"%PDF-1.7 1 2 3", "d20", "PDF is an unsupported format"),
    ],
)
def test_refusals_name_the_cause(read, content, dice, message):
    with pytest.raises(DiceError, match=message):
        read(content, dice)


def test_a_csv_export_that_went_through_a_spreadsheet(read):
    text = f'sep=;\nCONTENT;Date;Author\n"{PLAIN}";1;Avrae\n"{PLAIN.lower()}";2;Avrae\n'
    assert read(text, "d20").tallies == {"Quill": {20: 2}}


def test_one_roll_quoted_in_a_table_does_not_make_it_a_chat(read):
    log = read("Roll,Notes\n3,\n4,bot said 1d6 (4) = 4\n4,\n")
    assert log.tallies == {"Roll": {3: 1, 4: 2}}
