"""The same rolls, written down in the ways that people write them."""

from collections import Counter
from random import Random

import pytest

from dice_core import DiceError, LimitError
from dice_core.importers.roll_logs import Layout
from dice_core.importers.roll_logs.log import MOST_DICE, SAMPLE_ROWS
from dice_core.importers.roll_logs.rows import MOST_LINES

RED, BLUE = (Random(seed).choices(range(1, 7), k=60) for seed in (1, 2))
COUNTS = {1: 3246, 2: 3449, 3: 2897, 4: 2841, 5: 3635, 6: 3932}
FEW = {1: 4, 2: 6, 3: 1, 4: 5, 5: 5, 6: 2}  # each count could be a roll


def rolls(form, head="", foot=""):
    """A line for each throw `i` of the dice `r` and `b`."""
    lines = (form.format(i=i, r=r, b=b, sum=r + b) for i, (r, b) in enumerate(zip(RED, BLUE, strict=True), 1))
    return head + "\n".join(lines) + "\n" + foot


def wrapped(separator, size):
    return "\n".join(separator.join(map(str, RED[at : at + size])) for at in range(0, len(RED), size))


def table(form, head="", foot="", counts=COUNTS):
    return head + "".join(form.format(f=face, n=count) + "\n" for face, count in counts.items()) + foot


def tallies(log):
    return [dict(tally) for tally in log.tallies.values()]


ONE_DIE = {
    "one a line": rolls("{r}"),
    "comments": rolls("{r}  # noted, 3 May", "# bought in 2015\n#first faces: 2 1\n"),
    "title": rolls("{r}", "My lucky die\n\n"),
    "title with a number": rolls("{r}", "Rolls of 2021\n"),
    "title with a comma": rolls("{r}", "Red die, bought in May\n"),
    "header": rolls("{r}", "Roll\n"),
    "header that is a die": rolls("{r}", "d6\n"),
    "spaces": wrapped(" ", 7),
    "spaces under a title": "Rolls of my red die\n" + wrapped(" ", 10),
    "as many words in the title as columns": "My red die\n" + wrapped(" ", 3),
    "numbered title": "Session 1\n" + wrapped(" ", 2),
    "details with no gap": rolls("1/2/21,{r}", "Sides,6\nDate,Roll\n"),
    "a player called Mean": rolls("Mean Bob,{r}", "Name,Roll\n"),
    "commas": wrapped(",", 7),
    "commas under a title": "Red die, May\n" + wrapped(", ", 10),
    "two a line": wrapped("\t", 2),
    "one long line": wrapped(", ", 60),
    "bracketed list": str(RED),
    "mixed separators": wrapped(" ", 30).replace("1 ", "1; "),
    "digits": wrapped("", 25),
    "digits in blocks": wrapped("", 5).replace("\n", " ", 7),
    "digits under a title": "Red die\n" + wrapped("", 20),
    "labelled lines": "Monday: " + wrapped(" ", 20).replace("\n", "\nTuesday: "),
    "labels before commas": "Monday: " + wrapped(", ", 20).replace("\n", "\nSession 2: "),
    "labels with no space": "Monday:" + wrapped(",", 20).replace("\n", "\nTuesday:"),
    "labels of unequal length": "Monday night: " + wrapped(" ", 20).replace("\n", "\nTuesday: "),
    "dates before commas": "2021-03-04 " + wrapped(", ", 20).replace("\n", "\n2021-03-05 "),
    "sessions as headings": "Session 1\n" + wrapped(" ", 20).replace("\n", "\n\nSession 2\n"),
    "dates as headings": "2021-03-04\n" + wrapped(",", 20).replace("\n", "\n2021-03-05\n"),
    "statistics at the foot": rolls("{i},{r}", "Roll,Red\n", "\nMin,1\nMax,6\nMedian,3\nStd Dev,1.7\n"),
    "a titled summary": rolls("{i},{r}", "My die\nRoll,Red\n", "\nSummary\nTotal,200\n"),
    "titled statistics": rolls("{r}", "My die\n", "\nSummary\nMin 1\nMax 6\n"),
    "a player called Max": rolls("Max,{r}", "Name,Roll\n"),
    "a list over many lines": rolls("  {r},", "[\n", "]"),
    "numbered list": rolls("{i}. {r}"),
    "numbered with colons": rolls("{i}: {r}"),
    "numbered in words": rolls("Roll {i}: {r}"),
    "index, no header": rolls("{i},{r}"),
    "dates, no header": rolls("2021-03-04,{r}"),
    "spelled dates, no header": rolls("3 May 2021 {r}"),
    "dates": rolls("4-Jan-21,{r}", "Date,Roll\n"),
    "dates with commas": rolls('"May 3, 2021",{r}', "Date,Roll\n"),
    "times and spaces": rolls("2021-03-04 12:30 {r}"),
    "timestamps": rolls("16000000{i:02},{r}", "when,roll\n"),
    "year and session": rolls("2021,1,{r}", "Year,Session,Roll\n"),
    "index called count": rolls("{i},{r}", "Count,Roll\n"),
    "rolls called face": rolls("{i},{r}", "Throw,Face\n"),
    "modifier and total": rolls("Ann,{r},{b},{sum}", "Player,Roll,Modifier,Total\n"),
    "other dice in rows": rolls("d6,{r}\nd20,17", "Die,Roll\n"),
    "other dice in columns": rolls("1,{r},17", "d4,D6,d20\n"),
    "decimal commas": rolls("{i};{r},0", "Nr;Wurf\n"),
    "export details": rolls("x,{r}", "Exported by,Ann\nRows,60\n\nNote,Roll\n"),
    "total and average": rolls("1/2/21,{r}", "Date,Roll\n", "Total,200\nAverage,3.4\n"),
    "gap in the first row": rolls("Ann,{r}", "Who,Roll\nAnn,n/a\n"),
    "sizes of dice in rows": rolls("6,{r}\n4,2", "Sides,Roll\n"),
    "sizes under Die": rolls("6,{r}\n4,2", "Die,Roll\n"),
    "kinds of dice under any name": rolls("Ann,{r},1D6\nAnn,2,d4", "Who,Roll,Thrown\n"),
    "kinds of dice beside a set": rolls("amber,d6,{r},{i}\namber,d4,2,{i}", "set,die,result,id\n"),
    "rows marked yes and no": rolls("Yes,{r}\nNo,2", "D6?,Roll\n"),
    "kinds of dice in words": rolls("6-sided,{r}\n4-sided,2", "Die,Roll\n"),
    "rows marked 1 and 0": rolls("1,{r}\n0,2", "is_d6,Roll\n"),
    "code fence": rolls("{r}", "```\n", "```"),
}


@pytest.mark.parametrize("text", ONE_DIE.values(), ids=ONE_DIE)
def test_rolls_of_one_die(read, text):
    assert tallies(read(text)) == [Counter(RED)]


TWO_DICE = {
    "plain": rolls("{r},{b}", "red,blue\n"),
    "index": rolls("{i},{r},{b}", "Roll,Die 1,Die 2\n"),
    "index called #": rolls("{i},{r},{b}", "#,red,blue\n"),
    "unnamed index": rolls("{i},{r},{b}", ",red,blue\n"),
    "index last": rolls("{r},{b},{i}", "red,blue,Roll\n"),
    "numbered dice": rolls("{i},{r},{b}", "Roll,1,2\n"),
    "dice called D1 and D2": rolls("{r},{b}", "D1,D2\n"),
    "semicolons and a title": rolls("{r};{b};", "sep=;\nDice, May 2021;;\n;;\nred;blue;\n", ";;\n"),
    "tabs": rolls("{r}\t{b}", "red die\tblue die\n"),
    "spaces": rolls("{i:4} {r:5} {b:5}", "Roll Die 1 Die 2\n"),
    "markdown": rolls("| {r} | {b} |", "| red | blue |\n| --- | ---: |\n"),
    "quoted": rolls('"{r}", "{b}"', '"red", "blue"\n'),
    "sum column": rolls("{r},{b},{sum}", "red,blue,both\n"),
    "header again": rolls("{r},{b}", "red,blue\n").replace("\n1,", "\nred,blue\n1,"),
    "dice called I and II": rolls("{r},{b}", "I,II\n"),
    "index called i": rolls("{i},{r},{b}", "i,red,blue\n"),
    "same name twice": rolls("{r},{b}", "die,die\n"),
    "a row for each throw": rolls("red,{r}\nBlue,{b}", "Die,Result\n"),
    "titled blocks": rolls("{r}", "Red\n") + rolls("{b}", "\nBlue\n"),
    "titles with colons": rolls("{r}", "Red:\n") + rolls("{b}", "Blue:\n"),
    "numbered titles": f"Die 1\n{wrapped(' ', 10)}\nDie 2\n{' '.join(map(str, BLUE))}",
    "blocks with headers": rolls("{i},{r}", "Red\nNo,Roll\n") + rolls("{i},{b}", "\nBlue\nNo,Roll\n"),
    "named dice of several kinds": rolls("red d6,{r}\nblue d6,{b}\nred d4,2", "Die,Result\n"),
    "blocks with dates": rolls("1/2/21,{r}", "Red\n") + rolls("1/2/21,{b}", "\nBlue\n"),
    "numbered dice in rows": rolls("1,{r}\n2,{b}", "Die,Result\n"),
}


@pytest.mark.parametrize("text", TWO_DICE.values(), ids=TWO_DICE)
def test_a_tally_for_each_die(read, text):
    assert tallies(read(text)) == [Counter(RED), Counter(BLUE)]


COUNT_TABLES = {
    "header": table("{f},{n}", "Face,Count\n"),
    "no header": table("{f},{n}"),
    "commented header": table("{f} {n}", "# face count\n"),
    "any order": table("{f}\t{n}", "Value\tMine\n", counts=dict(sorted(COUNTS.items(), key=lambda c: c[1]))),
    "count first": table("{n},{f}", "Frequency,Roll\n"),
    "count first, no header": table("{n:7} {f}"),
    "faces called No.": table("{f},{n}", "No.,Count\n"),
    "total row": table("{f},{n}", "face,red\n", "TOTAL,20000\n"),
    "total row in French": table("{f},{n}", "face,rouge\n", "Somme,20000\n"),
    "bare total row": table("{f},{n}", "face,red\n", ",20000\n"),
    "quoted thousands": table('{f},"{n:,}"', "face,count\n"),
    "thousands and spaces": table("{f}  {n:,}", "face  count\n"),
    "thousands and tabs": table("{f}\t{n:,}"),
    "thousands points": table("{f};{n:,}", "Augen;Anzahl\n").replace(",", "."),
    "kinds of dice in rows": table("d6,{f},{n}\nd8,{f},9", "Die,Face,Mine\n", "d8,7,9\n"),
    "thousands spaces": table("{f};{n:,}").replace(",", "\N{NO-BREAK SPACE}"),
    "times": table("{f}: {n} times"),
    "times with a title and a total": table("{f}: {n:,} times (17%)", "Wolf, 1850\n", "Total: 20,000\n"),
    "sentences": table("{f} came up {n} times"),
    "statistics": table("{f},{n}", "Face,Count\n", "\nChi-square,270.96\ndf,5\np-value,0\n"),
    "colons": table("{f}: {n}"),
    "working columns": table("{f},{n},3333,16.2%,87", "Face,Observed,Expected,Share,O-E\n"),
    "sideways": "face,1,2,3,4,5,6,Total\nwhite,3246,3449,2897,2841,3635,3932,20000\n",
    "sideways, no labels": "1 2 3 4 5 6\n3246 3449 2897 2841 3635 3932\n",
    "counts called Total": table("{f},{n}", "Face,Total\n"),
    "only counts": table("{n}", "Count\n"),
}


@pytest.mark.parametrize("text", COUNT_TABLES.values(), ids=COUNT_TABLES)
def test_tables_of_counts(read, text):
    assert tallies(read(text)) == [COUNTS]


@pytest.mark.parametrize(
    "text",
    [
        table("{f}: {n} times", counts=FEW),
        table("Side {f}: {n}", counts=FEW),
        table("{f},{n}", "Side,Mine\n", counts=FEW),
    ],
)
def test_words_settle_counts_that_could_be_rolls(read, text):
    assert tallies(read(text)) == [FEW]


@pytest.mark.parametrize("head", ["", "Roll,Mine\n", "Result,Rolls\n"])
def test_an_index_that_could_be_faces_needs_the_layout(read, head):
    text = table("{f},{n}", head, counts=FEW)
    with pytest.raises(DiceError, match="`layout:rolls` or `layout:counts`"):
        read(text)
    assert tallies(read(text, layout=Layout.COUNTS)) == [FEW]
    assert tallies(read(text, layout=Layout.ROLLS)) == [Counter(FEW.values())]


def test_six_numbers_could_be_counts_or_digits(read):
    text = "165 152 161 143 155 164"
    with pytest.raises(DiceError, match=r"layout:counts.*layout:digits"):
        read(text)
    assert sum(tallies(read(text, layout=Layout.COUNTS))[0].values()) == 940
    assert sum(tallies(read(text, layout=Layout.DIGITS))[0].values()) == 18


def test_a_short_numbered_log_is_not_counts(read):
    text = "Roll,Mine\n" + "".join(f"{i},{roll}\n" for i, roll in enumerate(RED[:12], 1))
    assert tallies(read(text, "d20")) == [Counter(RED[:12])]


def test_a_face_that_is_not_listed_counts_as_zero(read):
    log = read("face,count\n6,9\n1,12\n2,7\n4,8\n5,11\n")
    assert tallies(log) == [{1: 12, 2: 7, 4: 8, 5: 11, 6: 9}]
    assert "Results that are not listed count as 0." in log.notes


def test_ragged_columns_and_a_die_that_joins_late(read):
    log = read("red,blue,green\n1,2\n" + "3\n4\n" * SAMPLE_ROWS + ",,5\n")
    assert log.tallies == {"red": {1: 1, 3: SAMPLE_ROWS, 4: SAMPLE_ROWS}, "blue": {2: 1}, "green": {5: 1}}


@pytest.mark.parametrize("form", ["{:<6}{:<6}{:<6}", "{:>6}{:>6}{:>6}"])
def test_ragged_columns_lined_up_with_spaces(read, form):
    rows = [("red", "blue", "green"), (1, 12, 3), (11, 2, 13), ("", 14, 5), ("", "", 16)]
    log = read("\n".join(form.format(*row) for row in rows), "d20")
    assert log.tallies == {
        "red": {1: 1, 11: 1},
        "blue": {12: 1, 2: 1, 14: 1},
        "green": {3: 1, 13: 1, 5: 1, 16: 1},
    }


def test_blocks_are_named_by_their_titles_or_merged(read):
    text = table("{f}: {n} times", "White\n") + table("{f}: {n} times", "\nRed die\n", counts=FEW)
    assert read(text).tallies == {"White": COUNTS, "Red die": FEW}
    assert tallies(read(TWO_DICE["titled blocks"], layout=Layout.MERGED)) == [Counter(RED + BLUE)]


@pytest.mark.parametrize(("form", "total"), [("{f},{n}", "Total,{}"), ("{f}: {n} times", "Total: {:,}")])
def test_a_total_is_checked_against_the_counts(read, form, total):
    complaint = "The counts add up to 20,000, which is not the total on line 7."
    assert complaint in read(table(form, foot=total.format(20_100))).notes
    assert complaint not in read(table(form, foot=total.format(20_000))).notes


def test_signed_results(read):
    text = "Date,Set A\n" + "1/1/21,\N{MINUS SIGN}3\n1/1/21,+2\nNone,-1\nNone,0\n" * 10
    assert tallies(read(text, "4dF")) == [{-3: 10, 2: 10, -1: 10, 0: 10}]


def test_two_dice_are_tested_by_their_total_column(read):
    log = read(TWO_DICE["sum column"], "2d6")
    assert log.tallies == {"both": Counter(map(sum, zip(RED, BLUE, strict=True)))}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, line_end):
    text = rolls("{r};{b}", "Würfel rot;Würfel grün\n").replace("\n", line_end)
    assert read(text.encode(encoding)).tallies == {"Würfel rot": Counter(RED), "Würfel grün": Counter(BLUE)}


def test_the_notes_name_all_that_was_left_out(read):
    text = rolls("{i},1/2/21,{r},ok", "# new dice\nGame night\nRoll,Date,red,Notes\n", "Total,,200,\n")
    assert read(text).notes == [
        "Read rolls from `red`.",
        "Left out `Roll` (index), `Date` (dates), `Notes` (text), line 1 (comment), line 2 (heading) "
        "and line 64 (total).",
    ]


def test_a_row_without_a_roll_is_named(read):
    assert "line 3 (no roll)" in read("Who,Roll\nAnn,3\nNew die from here\nAnn,4\n").notes[1]


def test_more_rolls_than_names_need_to_be_merged(read):
    text = rolls("{r},{b},{r}", "first,others\n")
    with pytest.raises(DiceError, match="layout:merged"):
        read(text)
    assert tallies(read(text, layout=Layout.MERGED)) == [Counter(RED + BLUE + RED)]


def test_columns_can_be_picked_or_merged(read):
    text = TWO_DICE["index"]
    assert read(text, columns="die 2").tallies == read(text, columns="3").tallies == {"Die 2": Counter(BLUE)}
    assert tallies(read(text, layout=Layout.MERGED)) == [Counter(RED + BLUE)]
    with pytest.raises(DiceError, match="no column `green`"):
        read(text, columns="green")


REFUSED = {
    "On line 3: `7` is not a possible result": "1\n2\n7\n3\n",
    "On line 4: `12` is not a possible result": "# note\n1 2 3\n\n4 12 5\n",
    "On line 2: `7` is not": "12345612\n34567123\n",
    "On line 62, in `blue`: `0` is not": rolls("{r},{b}", "red,blue\n", "1,0\n"),
    "On line 3, in `B`: `7` is not": "A,B\n1,2\n3,7\n",
    "On line 2, in `Roll`: `x3` is not": "Date,Roll\n" + "1/2/21,x3\n1/2/21,4\n1/2/21,5\n" * 2,
    "On line 1: `x` is not": "1 2 x 4",
    "Line 2 has more cells": "Roll\nabout 6\n3\n4\n",
    "On line 2, in `Roll`: `2.5` is not a whole number": "Roll\n2.5\n3\n4\n",
    "On line 2, in `Roll`: `#DIV/0!` is not": "Roll\n#DIV/0!\n3\n4\n",
    "On line 2, in `Roll`: `oops` is not": "Who,Roll\nAnn,oops\nBo,3\nAnn,4\n",
    "On line 4, in `Roll`: `five` is not": "Roll\n1\n2\nfive\n3\n",
    "On line 3: `six` is not": "1 2\n3 4\n5 six\n",
    "On line 8: `7` is not": table("{f},{n}", "face,count\n", "7,12\n"),
    "On line 8: 2 is listed twice": table("{f},{n}", "face,count\n", "2,12\n"),
    "On line 2, in `count`: `-4` is not a count": "face,count\n1,-4\n2,5\n",
    "Line 2 has more cells than the header": table("{f},{n:,}", "face,count\n"),
    "Line 3 has a stray quotation mark": 'Note,Roll\nok,1\n"oops,2\nok,3\n',
    "decimals or thousands": "face;count\n1;16.000\n2;5.000\n",
    "`columns:2`": "Table,Roll\n" + "".join(f"{1 + i // 20},{roll}\n" for i, roll in enumerate(RED)),
    r"Left out 60 lines from line 2 \(other dice\)": rolls("d8,{r}", "Die,Roll\n"),
    "no rolls in that file": "Date,Roll\n",
    "no rolls in": "",
    "Line 3 does not say in `Die` which dice": "Die,Roll\nd6,1\n,2\nd8,3\n",
    r"`d4` \(other dice\)": rolls("2", "d4\n"),
    "the faces of another die": "Player,1,2,3,4\nAnn,3,5,2,4\n",
    "A picture is an unsupported format": b"\x89PNG\r\n\x1a\n" + Random(1).randbytes(2000),
}


@pytest.mark.parametrize(("message", "content"), REFUSED.items(), ids=REFUSED)
def test_refusals_name_the_cause(read, message, content):
    with pytest.raises(DiceError, match=message):
        read(content)


DOUBTFUL = {
    "a kind of roll": (rolls("Attack,{r}\nDamage,{b}", "Type,Roll\n"), "Type"),
    "a flag": (rolls("yes,{r}\nno,{b}", "Lucky,Roll\n"), "Lucky"),
    "advantage in the notes": (rolls(",{r}\nwith advantage,{b}", "Notes,Roll\n"), "Notes"),
    "other dice in a few notes": (rolls(",{r}", "Notes,Roll\n", "lost it so used a d4,2"), "Notes"),
    "dice with a bonus": (rolls("1d6+1,{r}", "Thrown,Roll\n"), "Thrown"),
    "a label that hides a smaller die": (rolls("sword,{r}\ndagger,2", "Item,Roll\n"), "Item"),
    "a small number beside a die": (rolls("2,{r}\n1,{b}", "Table,Red\n"), "Table"),
    "numbers beside the rolls": (rolls("{b},{r}", "Skill,Roll\n"), "Skill"),
    "a total with its modifier": (rolls("{b},{r}", "Modifier,Total\n"), "Modifier"),
}


@pytest.mark.parametrize(("text", "column"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_a_column_that_could_change_the_meaning_makes_it_ask(read, text, column):
    with pytest.raises(DiceError, match=f"Check `{column}`.*`columns:2`"):
        read(text)
    (tally,) = tallies(read(text, columns="2"))
    assert sum(tally.values()) == len(text.splitlines()) - 1


def test_counts_that_would_be_left_out_make_it_ask(read):
    with pytest.raises(DiceError, match="`Blue`: it may be the counts of another die"):
        read(table("{f},{n},{n}", "Face,Red count,Blue\n"))


def test_a_chosen_column_of_text_splits_the_rolls(read):
    log = read(DOUBTFUL["a kind of roll"][0], columns="type,roll")
    assert log.tallies == {"Attack": Counter(RED), "Damage": Counter(BLUE)}


@pytest.mark.parametrize(
    ("head", "form"),
    [
        ("side,share,low,high", "{f},0.16{f},0.15,0.18"),
        ("value,p", "{f},0.16{f}"),
        ("roll,mine", "{f},16.{f}%"),
        ("face,percent", "{f},1{f}"),
        ("pips,ratio", "{f},1.0{f}1"),
        ("side,relative frequency", "{f},1{f}"),
        ("", "{f},0.16{f}"),
        ("side,mine", "{f},1.0{f}1"),
        ("roll,chance", "{f},1/6"),
    ],
)
def test_shares_are_neither_rolls_nor_counts(read, head, form):
    with pytest.raises(DiceError, match=r"No column holds|is not a count|decimals or thousands"):
        read(table(form, f"{head}\n"))


def test_short_logs_of_many_rolls_a_line_are_seldom_doubted(read):
    rng, refused = Random(1), 0
    for _ in range(100):
        lines = [rng.choices("123456", k=10) for _ in range(5)]
        try:
            assert sum(tallies(read("\n".join(map(" ".join, lines))))[0].values()) == 50
        except DiceError:
            refused += 1
    assert refused <= 1


def test_merging_adds_up_counts_and_named_dice(read):
    twice = {face: 2 * count for face, count in COUNTS.items()}
    assert tallies(read(table("{f},{n},{n}", "face,white,red\n"), layout=Layout.MERGED)) == [twice]
    by_die = table("white,{f},{n}\nred,{f},{n}", "die,face,count\n")
    assert tallies(read(by_die, layout=Layout.MERGED)) == [twice]
    assert tallies(read(TWO_DICE["a row for each throw"], layout=Layout.MERGED)) == [Counter(RED + BLUE)]


def test_limits(read):
    with pytest.raises(LimitError, match="lines"):
        read("1\n" * (MOST_LINES + 1))
    header = ",".join(f"die {number}" for number in range(MOST_DICE + 1))
    with pytest.raises(LimitError, match="dice"):
        read(header + ("\n1" + ",1" * MOST_DICE) * 2)
