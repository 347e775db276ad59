"""What people call their columns and rows. Each pattern is matched against a whole name."""

import re

from dice_core.importers.roll_logs.cells import DATE


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{'|'.join(patterns)})\W*", re.IGNORECASE | re.DOTALL)


def _with_word(*words: str) -> re.Pattern[str]:
    return _any_of(rf"(?:.{{0,60}}[\W_])?(?:{'|'.join(words)})(?:[\W_].{{0,60}})?")


FACE = _any_of(r"(?:dic?e[ _])?(?:faces?|side|pips|spots|augen(?:zahl)?)(?:[ _]value)?")
RESULT = _any_of(
    r"(?:(?:dic?e|nat\w*|raw)[ _]?)?(?:rolls?|rolled|results?|values?|outcomes?|scores?)|nat(?:ural)?"
)
COUNT = _with_word(r"counts?|freq\w*|times|tally|observed|occurrences|anzahl|^n$|^(?:number|no\.?|#) of")
SHARE = _with_word(
    r"expected|exp|percent\w*|pct|prob\w*|shares?|ratios?|proportions?|fractions?|rates?|rel(?:ative)?",
    r"cumulative|diff\w*|deviation|residuals?|chi\w?|o ?- ?e|\d*(?<!\bd)%",
)
INDEX = _any_of(
    "#|no|nr|id|idx|index|row|trial|attempt|unnamed: 0", r"(?:roll|throw|trial)[ _]?(?:#|no|num\w*|id)"
)
WHICH_DIE = _any_of(r"dic?e(?:[ _]?(?:name|type|id|colou?r))?", "set|colou?r")
SIZE = _any_of(r"(?:(?:dic?e|n|num\w*)[ _]?(?:of )?)?(?:sides|faces|size|type)", "dic?e|d")
MODIFIER = _any_of("mod(?:ifier)?|bonus")
CONTEXT = _any_of(
    "date|time(?:stamp)?|year|month|week|day|session|episode|game|round|turn|level|mod(?:ifier)?|bonus|dc|ac",
    r"notes?|comments?|player|(?:user|player)[ _]?id",
)
# Such a column may say that some rows are not plain throws of the die.
QUALIFIER = _with_word(r"type|kind|mode|method|formula|(?:dis)?adv(?:antage)?|kept|dropped|reroll\w*|valid")
ADVANTAGE = _with_word("(?:dis)?adv(?:antage)?")
WITH_BONUS = re.compile(r"d[0-9]+\w* ?[-+] ?[0-9]", re.IGNORECASE)
YES, NO = _any_of("yes|y|true|1|x"), _any_of("no|n|false|0")

_LABEL_END = r"(?:(?: (?:rolls?|throws|count|of)\b| *[:=]).*)?"
TOTAL = _any_of(rf"(?:grand )?(?:totals?|sum|summe|gesamt){_LABEL_END}")
SUMMARY = _any_of(TOTAL.pattern, rf"(?:average|avg|mean){_LABEL_END}")
STATISTIC = _any_of(
    r"(?:min(?:imum)?|max(?:imum)?|median|mode|count|n|sd|st(?:d|andard)?\.? ?(?:dev\w*)?|variance|expected"
    rf"|chi\W?(?:2|sq\w*)?|χ[²2]|df|p(?:.value)?){_LABEL_END}"
)
OCCASION = _any_of(r"(?:session|game|day|week|round) #?[0-9]+", DATE)
TITLE_WORD = _any_of("my|the|of|with|dic?e|rolls|results|throws|log|test|data")
NOTATION = re.compile(r"(?<![^\W_])([0-9]{0,3})d([0-9]{1,7}|f|%)((?:[kdre!][a-z!]*[0-9]*)?)(?![^\W_])", re.I)
_SIDED = re.compile(r"\b([0-9]{1,3})[- ]sided", re.IGNORECASE)


def dice_in(text: str) -> str:
    """The first dice that it mentions, spelled so that `1D100` and `d%` compare equal."""
    found = NOTATION.search(_SIDED.sub(r"d\1", text))
    return re.sub("^1(?=d)", "", found[0].lower()).replace("%", "100") if found else ""
