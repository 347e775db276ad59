"""Both editions' prose in one small vocabulary, so that a clause is declared once.

The creature is "self", its target is "it", and damage is dice in square brackets: `[2d6+3 fire]`.
"""

import re
from collections import Counter
from collections.abc import Sequence

from dice_core.importers.stat_blocks.words import CONDITION, DAMAGE_TYPE

_DICE = r"[1-9]\d{0,2}d[1-9]\d{0,2}(?: ?[-+] ?\d{1,3}(?:d[1-9]\d{0,2})?){0,3}"
_AMOUNT = re.compile(
    rf"(?<![\w,])(?:(?:\d{{1,4}} ?)?\((?P<dice>{_DICE})\)"
    r""
    rf"|(?P<bare>{_DICE}|\d{{1,4}}(?= (?:{DAMAGE_TYPE})\b)"
    rf"|(?<=hit: )\d{{1,4}}|(?<=regains )\d{{1,4}}(?= hit points[.,])))"
    rf"(?: (?:magical )?(?P<type>{DAMAGE_TYPE})(?: or (?:{DAMAGE_TYPE}))?)?"
    r"(?: damage|(?= hit points)|(?(type)(?=[.,]| plus|$)|(?!)))",
    re.ASCII,
)
_BARE_HIT = re.compile(rf"\bhit:? \d{{1,4}} \({_DICE}\)(?=\.?$)")
_VERBS = "makes|attacks|can|has|is|casts|uses|regains|exhales|takes|magically|move[sd]|targets|adds|deals"
_SUBJECT = re.compile(rf"\bthe ((?:[\w'-]{{1,20}} ){{1,2}}?)(?:{_VERBS})\b")
_AGENT = re.compile(r"\b(?:by the |the (?=\w{3,20}'s))(\w{3,20})")
_PROPER_NAME = re.compile(r"(?!It )([A-Z][\w']{2,20}) (?:makes|attacks) ")
_NOT_SELF = re.compile(r"\b(?:target|creature|effect|spell|save|attack|curse|damage)\b|'s\b")

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=[a-z\])]) ?- ?(?=[a-z])|(?<=\d) ?- ?(?=[a-z])", " "),
        (r"\] plus \[(?![^\]]{0,80}\] if\b)", " + "),
        (r"(?:(?<=\d)| )(?:ft\b\.?|foot\b)", " feet"),
        (r"\bhit (?=\[)", "hit: "),
        (r"\bsaving throw", "save"),
        (r"\b(?:she|he|him|her(?=[.,;]| and\b))\b", "it"),
        (r"\b(?:her|his)\b", "its"),
        (r"\bcannot\b", "can't"),
        (rf"\b(?:the|that) (?:(?:{CONDITION}|swallowed|engulfed|cursed) )?(?:target|creature)\b", "it"),
        (r"\b(?:it|a target|a creature)'s\b", "its"),
        (r"\bdoesn't have the (\w+) condition\b", r"isn't \1"),
        (rf"\b(?:has|have) the ((?:(?:{CONDITION}),? (?:and |or )?){{1,4}})conditions?\b ?", r"is \1"),
        # Nothing acts while it is incapacitated.
        (
            r",? (?:unless self is|(?:while|if|provided) (?:self|it) isn't) incapacitated"
            r"(?= ?[,.]| and can see)",
            "",
        ),
        (r" (?=[,.;])", ""),
        (
            r"(stable[^.]{1,40} hour)\. while (?:it is )?poisoned, it (?:also )?is paralyzed",
            r"\1 and paralyzed",
        ),
        (r"(?<=attack)\.(?= [-+]\d)", ":"),
    )
]


def names_for_self(name: str, texts: Sequence[str]) -> re.Pattern[str]:
    """What the text calls the creature: its name, the end of it, or the subject of its abilities."""
    words = name.lower().split()[:8]
    own = [" ".join(words[start:]) for start in range(len(words))] + words[:1] * ("of" in words)
    subjects = [found for text in texts for found in _SUBJECT.finditer(text.lower())]
    openers = Counter(each[1].strip() for each in subjects if each.start() < len("when the"))
    usual = [each for each, _ in openers.most_common() if not _NOT_SELF.search(each)]
    nouns = [each[1].strip() for each in subjects] + _AGENT.findall(" ".join(texts).lower())
    known = {*own, *usual[:1], *(noun for noun in nouns if noun in name.lower())}
    common = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "(?!)"
    attackers = [found[1].lower() for text in texts if (found := _PROPER_NAME.match(text))]
    proper = "|".join(map(re.escape, [*own[:1], *words[:1], *words[-1:], *attackers])) or "(?!)"
    return re.compile(
        rf"\b(?:the|this) (?:{common})\b|(?:^|(?<=[.,] )|(?<=\bof )|(?<=\bif ))"
        rf"(?:{proper})(?='s | (?:{_VERBS}|fails)\b)"
    )


def sentences(text: str, own_names: re.Pattern[str]) -> list[str]:
    """In lower case, with `self` for the creature's own names and damage in square brackets."""
    text = text.lower().replace("[", "(").replace("]", ")")
    text = own_names.sub("self", _BARE_HIT.sub(r"\g<0> damage", text))
    text = _AMOUNT.sub(_bracketed, text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return [sentence for each in re.split(r"\.(?: |$)", text) if (sentence := each.strip())]


def _bracketed(amount: re.Match[str]) -> str:
    dice = (amount["dice"] or amount["bare"]).replace(" ", "")
    return f"[{dice} {amount['type']}]" if amount["type"] else f"[{dice}]"
