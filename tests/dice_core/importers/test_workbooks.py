import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from dice_core import DiceError, LimitError
from dice_core.importers.roll_logs import workbook

ROLLS = [["Date", "red", "blue"], *([date(2021, 5, day), day % 6 + 1, "2"] for day in range(1, 13))]
TALLIES = {"red": dict.fromkeys(range(1, 7), 2), "blue": {2: 12}}
SHEET = "xl/worksheets/sheet1.xml"


def saved(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_parts(parts):
    """A workbook with some of its XML replaced."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(saved(Log=ROLLS))) as original, ZipFile(file, "w", ZIP_DEFLATED) as copy:
        for name, content in ({name: original.read(name) for name in original.namelist()} | parts).items():
            copy.writestr(name, content)
    return file.getvalue()


def sheet_of(rows):
    return f"<worksheet><sheetData>{rows}</sheetData></worksheet>"


def test_dates_numbers_and_numbers_stored_as_text(read):
    log = read(saved(Log=ROLLS))
    assert log.tallies == TALLIES
    assert "Left out `Date` (dates)." in log.notes


def test_a_table_away_from_the_corner_keeps_its_row_and_column_numbers(read):
    rows = [[], [None, "My dice"], [], *([None, *row] for row in ROLLS)]
    assert read(saved(Log=rows), columns="3").tallies == {"red": TALLIES["red"]}
    with pytest.raises(DiceError, match="line 17, in `red`: `9`"):
        read(saved(Log=[*rows, [None, None, 9]]))


def test_an_error_cell_is_not_taken_for_a_gap(read):
    with pytest.raises(DiceError, match="line 14, in `red`: `#DIV/0!`"):
        read(saved(Log=[*ROLLS, [None, "#DIV/0!"]]))


def test_sheets_without_rolls_are_named_and_left_out(read):
    log = read(saved(Notes=[["Bought in", 2015]], Log=ROLLS, Blank=[]))
    assert log.tallies == TALLIES
    assert log.notes[1].startswith("Left out `Notes` (another sheet), `Blank` (another sheet)")


def test_two_sheets_of_rolls_need_a_choice(read):
    content = saved(Old=[[1], [2], [2], [4]], New=ROLLS)
    with pytest.raises(DiceError, match="`sheet:Old`"):
        read(content)
    assert read(content, sheet="new").tallies == TALLIES
    with pytest.raises(DiceError, match="no sheet `Newer`"):
        read(content, sheet="Newer")


def test_cells_need_no_addresses(read):
    assert read(with_parts({SHEET: sheet_of("<row><c><v>4</v></c></row>" * 3)})).tallies == {"": {4: 3}}


ONE = "<c><v>1</v></c>"
SPRAWLING = {
    "far corner": {SHEET: sheet_of(f'<row>{ONE}</row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')},
    "unusual spelling": {SHEET: sheet_of(f"<row>{ONE}<c\nr = 'xfd99999'><v>1</v></c></row>")},
    "no addresses": {SHEET: sheet_of(f"<row>{ONE * 5000}</row>" + f"<row>{ONE}</row>" * 5000)},
    "one string in every cell": {
        SHEET: sheet_of('<row><c t="s"><v>0</v></c></row>' * 5000),
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 10**6}</t></si></sst>",
    },
}


@pytest.mark.parametrize("parts", SPRAWLING.values(), ids=SPRAWLING)
def test_a_small_file_that_would_fill_the_memory_is_refused(read, parts):
    with pytest.raises(LimitError):
        read(with_parts(parts))


def test_the_unpacked_size_is_limited(read, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_UNPACKED", 10**6)
    with pytest.raises(LimitError, match="unpacks"):
        read(with_parts({"padding": " " * 10**6}))


@pytest.mark.parametrize(
    "content",
    [
        saved(Log=ROLLS)[:900],
        with_parts({SHEET: "<worksheet><sheetData><row><c"}),
        b"\xd0\xcf\x11\xe0 old Excel",
    ],
    ids=["cut short", "broken XML", "xls"],
)
def test_other_files_are_refused(read, content):
    with pytest.raises(DiceError, match="Save it as xlsx or CSV"):
        read(content)
