"""Where a stat block's rules stop, and the page goes on about something else."""

import re

from dice_core.importers.stat_blocks.plain import one_line
from dice_core.importers.stat_blocks.words import CONDITION

_RULES = re.compile(
    rf"\b(?:DC|AC|targets?|damage|saving\s+throws?|hit\s+points?|attack\s+rolls?|{CONDITION}"
    r"|(?:its|next|each|per)\s+turns?|(?:bonus\s+|re)actions?|(?:dis)?advantage\s+on|at\s+will)\b|/day",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"(?:If|While|Until|When|Whenever|On|Each|This|Or|Otherwise)\b")
_MAY_BE_A_RULE = re.compile(r"^Its?\b|\b(?:creature|victim|attack|hit|feet|spell|round|effect|minute)s?\b")
_SENTENCE = re.compile(r"(?<=[.!])\s+(?=[A-Z])")


def without_lore(text: str, name: str) -> str:
    """The text of a block's last ability, less any lore after it.

    Lore has none of the words of the rules. It also starts a paragraph, or speaks of such creatures in
    general, as "a worg" or "bandits" where a rule says "the worg", or starts a line and is about nothing
    that a rule could be. What is in doubt stays, so that the ability is named as not understood.
    """
    last_rule = max((found.end() for found in _RULES.finditer(text)), default=0)
    noun = "|".join(re.escape(word[:-1]) + "[a-z]" for word in name.split()[-3:] if len(word) > 2)
    mention = re.compile(rf"(\bthe )?\b(?:{noun or '(?!)'})", re.IGNORECASE)
    for gap in _SENTENCE.finditer(text, last_rule):
        sentence = one_line(text[gap.end() : gap.end() + 300]).partition(". ")[0]
        named, breaks = mention.search(sentence), gap[0].count("\n")
        is_general = not named[1] if named else breaks and not _MAY_BE_A_RULE.search(sentence)
        if (breaks > 1 or is_general) and not _GOES_ON.match(sentence):
            return text[: gap.start()]
    return text
