"""What one cell says."""

import re
import unicodedata
from decimal import Decimal

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
SPELLED_DATE = rf"\b(?:\d\d?[- ]{_MONTH}(?:[- ]\d{{4}}|-\d\d)?|{_MONTH} \d\d?(?:,? \d{{4}})?)\b"
_DATE = re.compile(rf"\d{{1,4}}[-/.]\d\d?[-/.]\d|\d\d?[:/]\d\d\b|{SPELLED_DATE}", re.IGNORECASE)
_TOTAL = "(?:grand )?(?:totals?|sum|summe|gesamt)"
_LABEL_END = r"(?: (?:rolls?|throws|count|of)\b| *[:=]|\W*$)"
_SUMMARY = re.compile(rf"(?:{_TOTAL}|average|avg|mean){_LABEL_END}", re.IGNORECASE)
_STATISTIC = re.compile(
    r"(?:min(?:imum)?|max(?:imum)?|median|mode|count|n|sd|st(?:d|andard)?\.? ?(?:dev\w*)?|variance|expected"
    rf"|chi\W?(?:2|sq\w*)?|χ[²2]|df|p(?:.value)?){_LABEL_END}",
    re.IGNORECASE,
)
_OCCASION = re.compile(
    rf"(?:(?:session|game|day|week|round) #?[0-9]+|\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|{SPELLED_DATE}):?",
    re.IGNORECASE,
)
_FAILED = re.compile(r"#[A-Z/0]+[!?]|-?(?i:inf|infinity)|[-+]?[0-9]+\.[0-9]+")
_MISSING = frozenset({"-", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null"})

_SIGNS = str.maketrans("−–’", "--'")
_PLAIN = re.compile(r"[-+]?[0-9]{1,18}")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\1[0-9]{3}){0,4}(?P<zeros>[.,]00?)?")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,15}(?:[.,][0-9]{1,18})?(?:[eE]\+?0*(?:1[0-2]|[0-9]))?")
_LIST_MARK = r"[0-9]+[.)]$"
_NUMBERS = re.compile(rf"(?!{_LIST_MARK})[\[(]?[-+]?[0-9]+(?:[ ,;|]++[-+]?[0-9]+)*+[\])]?[,;.]?")
_PIECE = re.compile(r"[^\s,;|\[\]()]+")


def whole(cell: str) -> int | None:
    """The whole number that a cell spells, as in `12`, `+3`, `3,246`, `3.246`, `12.0` or `1.2e1`."""
    text = _plain(cell)
    if _PLAIN.fullmatch(text):
        return int(text)
    if grouped := _GROUPED.fullmatch(text):
        return int(text.removesuffix(grouped["zeros"] or "").replace(grouped[1], ""))
    if _DECIMAL.fullmatch(text) and (value := Decimal(text.replace(",", "."))) % 1 == 0:
        return int(value)
    return None


def pieces(cell: str) -> list[str]:
    """The rolls in a cell that may list several."""
    return [cell] if _DECIMAL.fullmatch(cell) else _PIECE.findall(cell)


def is_numeric(cell: str) -> bool:
    """Whether it holds one whole number or several, of any length."""
    return bool(_NUMBERS.fullmatch(_plain(cell))) or whole(cell) is not None


def is_missing(cell: str) -> bool:
    return not cell or cell.lower() in _MISSING


def is_failed(cell: str) -> bool:
    """Whether it stands where a number should be, as `n/a` and `#DIV/0!` do."""
    return (len(cell) > 1 and is_missing(cell)) or bool(_FAILED.fullmatch(cell))


def is_date(cell: str) -> bool:
    return bool(_DATE.search(cell))


def is_summary(cell: str) -> bool:
    return bool(_SUMMARY.match(cell))


def is_total(cell: str) -> bool:
    return bool(re.match(_TOTAL, cell, re.IGNORECASE))


def is_statistic(cell: str) -> bool:
    """Whether it could label a figure worked out from the rolls. `Max` could also be a player."""
    return bool(_STATISTIC.match(cell))


def is_occasion(text: str) -> bool:
    """Whether it only says when, as `Session 2` and `2021-05-03` do."""
    return bool(_OCCASION.fullmatch(text))


def _plain(cell: str) -> str:
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell).translate(_SIGNS)
