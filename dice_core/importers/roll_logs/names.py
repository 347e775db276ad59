"""What people call their columns. Each pattern is matched against a whole name."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{'|'.join(patterns)})\W*", re.IGNORECASE)


FACE = _any_of(r"(?:dic?e[ _])?(?:faces?|side|pips|spots|augen(?:zahl)?)(?:[ _]value)?")
RESULT = _any_of(r"(?:dic?e[ _])?(?:rolls?|rolled|results?|values?|outcomes?|scores?)")
COUNT = _any_of(
    r"(?:.*[ _])?(?:counts?|freq\w*|times|tally|observed|occurrences|anzahl)(?:[ _].*)?",
    r"(?:number|no\.?|#) of .*|n",
)
INDEX = _any_of(
    "#|no|nr|id|idx|index|row|trial|attempt|unnamed: 0", r"(?:roll|throw|trial)[ _]?(?:#|no|num\w*)"
)
WHICH_DIE = _any_of(r"dic?e(?:[ _](?:name|type|id|colou?r))?", "set|colou?r")
CONTEXT = _any_of(
    "date|time(?:stamp)?|year|month|week|day|session|game|round|turn|level|mod(?:ifier)?|bonus|dc|ac",
    r"notes?|comments?|player|(?:user|player)[ _]?id",
    r"(?:expected|percent|probability|cumulative|diff|deviation|chi\b).*|(?!d%).*%.*",
)
TITLE_WORD = _any_of("my|the|of|with|dic?e|rolls|results|throws|log|test|data")
NOTATION = re.compile(r"\b[0-9]{0,3}d(?:[0-9]{1,7}\b|f\b|%)", re.IGNORECASE)


def is_familiar(name: str) -> bool:
    return any(kind.fullmatch(name) for kind in (FACE, RESULT, COUNT, WHICH_DIE, CONTEXT))


def standard_notation(text: str) -> str:
    """So that `1D100` and `d%` compare equal."""
    return re.sub("^1(?=d)", "", text.lower()).replace("%", "100")
