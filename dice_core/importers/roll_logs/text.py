"""A text file as rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from dice_core.errors import DiceError, LimitError
from dice_core.importers.roll_logs.cells import SPELLED_DATE, is_numeric
from dice_core.importers.roll_logs.log import MOST_CELLS, MOST_LINES, SAMPLE_ROWS, Row, Source, trimmed

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SEPARATORS = "\t;|,"  # where a file has two of them, the first is the likelier
_SAMPLE_WIDTH = 2_000

# A `#` is no comment when it names an index column or starts a spreadsheet error such as #DIV/0!.
_COMMENT = re.compile(r"^([-+0-9 \t,;]*+)(?<!\S)#(?! *[,;\t|]|N/A|[A-Z/0]+[!?]).*", re.MULTILINE)
# Code fences, the brackets of a list, ruled lines, and the line that tells Excel the separator.
_DECORATION = re.compile(r"^(?:```.*|[\[\]]|sep=.|(?=[-=+|: ]*+$).*[-=]{3}.*)$", re.MULTILINE)
_THOUSANDS_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
_SPACED_NUMBERS = re.compile(r"[0-9][:.)]? +[-+]?[0-9]")
_WORD = re.compile(r"\S+")
_DATES_AND_WORDS = re.compile(rf"{SPELLED_DATE}|\S+", re.IGNORECASE)
# In `Red die: 3, 5, 1` no separator parts the label from the first roll.
_LABELLED = re.compile(
    r"([^\t;|,]{0,80}?(?:[^\d\s]:|: | [-–=] )| *[0-9]+[.)] | *\d{1,4}[-/.]\d\d?[-/.]\d{1,4} )"
    r"( *[-+]?[0-9]+(?:[ \t;|,]++[-+]?[0-9]+)++[\s;|,]*)"
)

_COUNT = r"[0-9]{1,3}(?:[,.'\xa0\u202f][0-9]{3})+(?![0-9]|\s*[:=])|[0-9]+"
_IN_WORDS = r" [-a-z ]*(?=[0-9,]+ times?\b)"  # as in `1 came up 4 times`
_PAIR = re.compile(
    rf"(?:(?:face|side)\s*)?([-+−]?[0-9]+)(?:'?s)?(?:\s*(?::|=>?|->|→)\s*|{_IN_WORDS})({_COUNT})"
    r"(\s*(?:times?|rolls|x|×))?(?:\s*\([^()]*\))?[\s,;]*",
    re.IGNORECASE,
)


def text_rows(content: bytes) -> Source:
    text = _decoded(content)
    if text.count("\n") > MOST_LINES:
        raise LimitError(f"A file can have at most {MOST_LINES:,} lines. Send a count for each face instead.")
    text, comments = _COMMENT.subn(r"\1", text) if "#" in text else (text, 0)
    text = _DECORATION.sub("", text)
    indented = [line[:_SAMPLE_WIDTH] for _, line in islice(_lines(text), SAMPLE_ROWS)]
    sample = [line.strip(" ") for line in indented]
    notes = [f"Left out {comments:,} comment{'s' if comments > 1 else ''} after `#`."] if comments else []
    if 2 * sum(bool(pairs_in(line)) for line in sample) >= len(sample):
        return Source(_pair_rows(text), notes)
    separator = _separator(sample)
    if max(text.count(" ") - 2 * text.count("  "), *map(text.count, _SEPARATORS)) > MOST_CELLS:
        raise LimitError(f"A file can have at most {MOST_CELLS:,} cells. Send a count for each face instead.")
    if '"' in text and (separator or any(line.startswith('"') for line in sample[1:])):
        return Source(trimmed(_quoted_rows(text, separator or " ")), notes)
    split = _splitter(separator, indented)
    return Source(trimmed((number, split(line)) for number, line in _lines(text)), notes, not separator)


def pairs_in(line: str) -> list[re.Match[str]]:
    """Each `1: 4 times` in a line that holds nothing else. The groups are face, count and unit."""
    pairs, position, line = [], 0, line.strip()
    while pair := _PAIR.match(line, position):
        pairs.append(pair)
        position = pair.end()
    return pairs if position == len(line) else []


def _decoded(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Columns of digits do not read like a language, so the scoring of prose is all but switched off.
    text = from_bytes(content, cp_isolation=_ENCODINGS, steps=1, chunk_size=2, threshold=9).best()
    if text is None:
        raise DiceError("That file is not text. Send the rolls as text, CSV, TSV or xlsx.")
    return str(text).replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(_stream(text), 1) if not line.isspace())


def _stream(text: str) -> Iterable[str]:
    """Line by line. `StringIO` would copy the text at four bytes a character."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")


def _separator(sample: list[str]) -> str | None:
    """The separator that most lines have, where None is any run of spaces."""
    spaced = [line for line in sample if _SPACED_NUMBERS.search(line)]
    # In `1  3,246` the comma separates thousands.
    lines = [_THOUSANDS_COMMA.sub("", line) if _SPACED_NUMBERS.search(line) else line for line in sample]
    shares = {separator: sum(separator in line for line in lines) for separator in _SEPARATORS}
    enough = max(*shares.values(), len(spaced), 1) / 2
    return next((separator for separator, share in shares.items() if share > enough), None)


def _splitter(separator: str | None, sample: list[str]) -> Callable[[str], list[str]]:
    def after_label(line: str) -> list[str]:
        labelled = _LABELLED.fullmatch(line)
        return [labelled[1], *labelled[2].split(separator)] if labelled else line.split(separator)

    if separator is None and re.search(SPELLED_DATE, "\n".join(sample), re.IGNORECASE):
        return _DATES_AND_WORDS.findall  # the day in `3 May 2021` is no roll
    labelled = [match[1] for match in map(_LABELLED.fullmatch, sample) if match]
    # Spaces already part a label from its rolls, and only labels of unequal length need the help.
    if labelled and (separator or len({len(label.split()) for label in labelled}) > 1):
        return after_label
    padded = [line for line in sample if "  " in line and is_numeric(line.split()[-1])]
    if separator is None and padded:
        fullest = max(
            reversed(padded), key=lambda line: (sum(map(is_numeric, line.split())), len(line.split()))
        )
        return partial(_aligned, [word.span() for word in _WORD.finditer(fullest)])
    return lambda line: line.split(separator)


def _aligned(columns: list[tuple[int, int]], line: str) -> list[str]:
    """Where spaces line a table up, only its place says which column a number in a short row is in."""
    words = line.split()
    if len(words) >= len(columns) or "  " not in line or not is_numeric(words[-1]):
        return words
    starts, ends = ({word.span()[side]: word[0] for word in _WORD.finditer(line)} for side in (0, 1))
    cells = [starts.get(start) or ends.get(end, "") for start, end in columns]
    return cells if list(filter(None, cells)) == words else words


def _quoted_rows(text: str, separator: str) -> Iterator[Row]:
    # Strictly, or a quotation mark that is never closed would swallow the rest of the rolls.
    reader = csv.reader(_stream(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise DiceError(f"Line {line:,} has a stray quotation mark. Close it or remove it.") from None


def _pair_rows(text: str) -> Iterator[Row]:
    is_headed = False
    for number, line in _lines(text):
        pairs = pairs_in(line)
        if not pairs:
            is_headed = False
            yield number, [line.strip()]
        elif not is_headed and (pairs[0][3] or pairs[0][0][0].isalpha()):  # "times" or "face" is a header
            is_headed = True
            yield number, ["face", "count"]
        for pair in pairs:
            yield number, [pair[1], pair[2]]
