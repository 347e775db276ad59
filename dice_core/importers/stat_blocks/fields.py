"""A header, cut into its labelled fields. Every word is either in one of them or handed back."""

import re
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from dice_core.creatures.abilities import ABILITY_NAMES
from dice_core.importers.stat_blocks.plain import one_line
from dice_core.importers.stat_blocks.slips import meant
from dice_core.importers.stat_blocks.words import ABILITY, CONDITION, DAMAGE_TYPE


class _Field(NamedTuple):
    """Two patterns, in which a space stands for a line break too."""

    label: str
    holds: str


_BRACKET = r"\([^()]{0,80}\)"
_FIGURE = rf"(?:(?!<label>)[^\s(]*\d[^\s(]*|[-+]|{_BRACKET})"
_FIGURES = rf"{_FIGURE}(?: ?{_FIGURE})*"
_PROVISO = r"(?-i:(?:with|in|while|when|if|per|for|against|temp\w*)\b)(?:[ ](?!<label>)[a-z]+\b){0,4}"
_DISTANCES = (
    r"(?:(?:(?:(?!<label>)[a-z']+:?[ ]){0,3}\d+ ?(?:ft\b|feet|m\b|')"
    r"|(?:(?:walk|fly|swim|climb|burrow|\w+(?:vision|sight|sense)|passive(?: \w+)?):? ?)?\d+(?: ?ft\b| feet)?"
    rf"|{_BRACKET}|in \w+ form|while \w+|or\b|none|hover|[-,;.]) ?)*"
)
RULES = rf"\b(?:damage|{DAMAGE_TYPE}|{CONDITION}|regenerat\w+|(?:dis)?advantage|attacks?|DC|sav(?:es?|ing))\b"
_PROSE = rf"(?:{_BRACKET}|\d+ ?f(?:ee)?t|(?!<label>|{RULES})[^\n\d])*"
_DEFENCES = rf"(?:(?!<label>).|\n(?=(?:{DAMAGE_TYPE}|{CONDITION}|and|from)\b(?! <label>)))*"
_NOT_A_TRAIT = r"(?<!magic\s)(?<!legendary\s)(?<!not\s)(?<!\bno\s)"

_FIELDS = {
    "ac": _Field("Armou?r Class|AC", rf"{_FIGURES}(?:,? ?(?:{_PROVISO}|natural(?: armou?r)?|{_FIGURES}))*"),
    "hp": _Field("Hit Points|HP", rf"{_FIGURES}(?: {_PROVISO})?"),
    "initiative": _Field("Initiative|Init", r"[-+]? ?\d\d?\b(?: \(\d\d?\))?"),
    "scores": _Field(
        rf"(?=Mod Save|{ABILITY}:? ?(?:[-+]?\d|{ABILITY}))",
        rf"(?:(?:{ABILITY}|mod\b|save\b|[-+\d,:;/]|\([-+\d\s]*\)) ?)+",
    ),
    "saves": _Field(
        "Saving Throws?|Saves",
        rf"none|(?:{ABILITY}:?(?: ?[-+] ?\d\d?\b(?![.d]\d)|[ ]\d\d?\b|(?= ?(?:[,;.\n]|$|and\b|<label>)))"
        rf"(?: ?[,;] ?| and |[ ]|\n(?={ABILITY} [-+]))?)+",
    ),
    "skills": _Field(
        "Skills",
        r"none|(?:(?:(?:(?!<label>)[a-z]+ ){1,3}?[-+] ?|(?!<label>)[a-z]+[ ])\d\d?\b"
        rf"(?: {_BRACKET})?(?:[,;] ?|[ ](?=\w+ [-+]))?(?<!\n))*",
    ),
    "vulnerabilities": _Field(
        rf"{_NOT_A_TRAIT}(?:(?:Damage )?(?:Vulnerabilit(?:ies|y)|Vulnerable|Weakness(?:es)?)"
        r"(?: to)?|Weak to)",
        _DEFENCES,
    ),
    "resistances": _Field(rf"{_NOT_A_TRAIT}(?:Damage )?Resist(?:ances?|ant|s)?(?: to)?", _DEFENCES),
    "immunities": _Field(rf"{_NOT_A_TRAIT}(?:Damage |Condition )?Immun(?:ities|ity|e)(?: to)?", _DEFENCES),
    "challenge": _Field("Challenge(?: Rating)?|CR", rf"(?:none|-|[\d.,/\u2044 ]*\d)(?: ?{_BRACKET})?"),
    "proficiency": _Field(r"Proficiency Bonus|PB", r"(?:\(PB\) )?\+? ?\d\d?\b"),
    "distances": _Field("Speed|Senses|(?=Passive Perception)", _DISTANCES),
    "prose": _Field("Languages?|Gear", _PROSE),
}
_ANY_LABEL = rf"\b(?:{'|'.join(field.label for field in _FIELDS.values())})\b"


def _compiled(pattern: str) -> re.Pattern[str]:
    spaced = re.sub(
        r"(\[[^\]]*\])| ", lambda found: found[1] or r"\s", pattern.replace("<label>", _ANY_LABEL)
    )
    return re.compile(spaced, re.IGNORECASE)


LABEL = _compiled("|".join(rf"\b(?P<{name}>{field.label})\b:? ?" for name, field in _FIELDS.items()))
_HOLDS = {name: _compiled(field.holds) for name, field in _FIELDS.items()}
_SPELLED = (
    *("saving", "throws", "skills", "damage", "condition", "senses", "languages", "initiative", "challenge"),
    *("resistances", "resistant", "immunities", "immune", "vulnerabilities", "vulnerable", "points"),
    *f"{DAMAGE_TYPE}|{CONDITION}".split("|"),
    *ABILITY_NAMES.values(),
)
_FULL_LINE = 0.7  # of the column, past which a line is taken to have wrapped
_WIDE = 80


def read_fields(header: str, body: str) -> tuple[dict[str, list[str]], list[str]]:
    """The text after each label, as often as it comes, and each stretch that belongs to no field."""
    text = _unwrapped(_respelled(header), body)
    fields: dict[str, list[str]] = {}
    strays, position = [], 0
    while position < len(text):
        if text[position] in " \n,;.":
            position += 1
            continue
        label = LABEL.match(text, position)
        held = label and _HOLDS[str(label.lastgroup)].match(text, label.end())
        if label and held and held.end() > position:
            fields.setdefault(str(label.lastgroup), []).append(one_line(held[0]).rstrip(",;."))
            position = held.end()
        else:
            end = _end_of_stray(text, position, label)
            strays.append(one_line(text[position:end]))
            position = end
    return fields, strays


def is_field(line: str) -> bool:
    """A name may open like a label, as `Speed Demon` does, and so may a trait."""
    line = _respelled(line)
    label = LABEL.match(line)
    if not label or re.match(r"[\w ']*(?:\(.*\))?[.:] [A-Z]", line[label.end() :]):
        return False
    return bool(re.search(rf"(?i)\d|\b(?:{DAMAGE_TYPE}|{CONDITION}|{ABILITY}|common)\b", line))


def _respelled(text: str) -> str:
    return re.sub("[A-Za-z]{5,}", lambda word: meant(word[0], _SPELLED), text)


def _end_of_stray(text: str, start: int, label: re.Match[str] | None) -> int:
    """A line that opens with unknown words is unknown to its end, as `Fire Immunity while angry` is."""
    after = max(start + 1, label.end() if label else 0)
    line_end = f"{text}\n".index("\n", after)
    opens_line = text[start - 1] == "\n" and not label
    following = None if opens_line else LABEL.search(text, after, line_end)
    return following.start() if following else line_end


def _unwrapped(header: str, body: str) -> str:
    """With only those line breaks that the writer meant. The body shows how wide the column is."""
    width = median_high([len(line) for line in body.splitlines() if " " in line] or [_WIDE])
    lines = [*filter(None, map(one_line, header.splitlines()))]
    text = "".join(lines[:1])
    for above, line in pairwise(lines):
        is_full = len(f"{above} {line.split()[0]}") > _FULL_LINE * width
        goes_on = is_full or above.endswith((",", ";", " and", " but", " or")) or not line[0].isalpha()
        text += f" {line}" if goes_on and not LABEL.match(line) else f"\n{line}"
    return text
