"""Where a stat block's rules stop, and the page goes on about something else."""

import re

from dice_core.importers.stat_blocks.plain import one_line
from dice_core.importers.stat_blocks.words import CONDITION

_RULES = re.compile(
    rf"\b(?:DC|AC|targets?|damage|saving\s+throws?|hit\s+points?|attack\s+rolls?|{CONDITION}"
    r"|(?:its|next|each|per)\s+turns?|(?:bonus\s+|re)actions?|(?:dis)?advantage\s+on|at\s+will)\b|/day",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"(?:If|While|Until|When|Whenever|On|Each|This|These|Or|Otherwise)\b")
_SENTENCE = re.compile(r"(?<=[.!])\s+(?=[A-Z])")


def without_lore(text: str, name: str) -> str:
    """The text of a block's last ability, less any lore after it.

    Lore has none of the words of the rules. It also starts a paragraph, or else speaks of such creatures
    in general, as "a worg" or "bandits", where a rule says "the worg".
    """
    last_rule = max((found.end() for found in _RULES.finditer(text)), default=0)
    noun = "|".join(re.escape(word[: max(3, len(word) - 1)]) for word in name.split()[-3:] if len(word) > 2)
    mention = re.compile(rf"(\bthe )?\b(?:{noun or '(?!)'})", re.IGNORECASE)
    for gap in _SENTENCE.finditer(text, last_rule):
        sentence = one_line(text[gap.end() : gap.end() + 300]).partition(". ")[0]
        named = mention.search(sentence)
        if not _GOES_ON.match(sentence) and (gap[0].count("\n") > 1 or (named and not named[1])):
            return text[: gap.start()]
    return text
