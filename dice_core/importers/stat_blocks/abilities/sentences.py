"""One ability, sentence by sentence."""

import re
from copy import copy

from dice_core.creatures.actions import Rider, When
from dice_core.importers.stat_blocks.abilities.afflictions import AFFLICTIONS
from dice_core.importers.stat_blocks.abilities.clauses import Clauses, Unread, expanded
from dice_core.importers.stat_blocks.abilities.draft import Draft
from dice_core.importers.stat_blocks.abilities.effects import EFFECTS
from dice_core.importers.stat_blocks.abilities.idle import IDLE
from dice_core.importers.stat_blocks.abilities.openings import OPENINGS
from dice_core.importers.stat_blocks.abilities.targets import note_area
from dice_core.importers.stat_blocks.abilities.traits import TRAITS

_CLAUSES = Clauses(OPENINGS, EFFECTS, AFFLICTIONS, TRAITS, IDLE)

# These are understood, but the model cannot hold them. What comes before and after is still read.
_BEYOND_THE_MODEL = (
    r"with disadvantage if self is within line of sight",
    r"^if self takes \d+ damage or more on a single turn .* or regurgitate .*",
    r"can't cast spells with a verbal component|can't take reactions",
    r"has disadvantage on (?:strength checks and strength saves|saves to maintain concentration)",
    r"^if (?:the poison|this) damage reduces it to 0 hit points, it (?:is|becomes) stable.*",
    r"and saves$",
)
# "The dragon exhales fire in a 60-foot cone", before the sentence that says what it does.
_LEAD_IN = re.compile(
    expanded(r"(?!.*\b(?:if|unless|until|can't|hit points|regains?|each time|instead)\b)<words>")
)
_PLAIN_HIT = re.compile(r".*?\]|.*?hit:")
_STILL_SAFE = re.compile(r"success: half|.*(?:repeats? the save at the end|is immune to)")


@_CLAUSES.on(*_BEYOND_THE_MODEL)
def _partial(draft: Draft, match: re.Match[str]) -> None:
    draft.is_partial = True


def read_sentences(draft: Draft, sentences: list[str]) -> Draft:
    """After a sentence that is not understood, later ones may rest on it, so few of them are read."""
    lead_ins: list[str] = []
    for sentence in sentences:
        if draft.unread and not _STILL_SAFE.match(sentence):
            continue
        try:
            draft = _after(draft, sentence)
        except Unread as unread:
            if not draft.is_aimed and len(sentence) < 300 and _LEAD_IN.fullmatch(sentence):
                lead_ins.append(sentence)
                note_area(draft, sentence)
                draft.act(is_spell=draft.action.is_spell or "magical" in sentence)
            else:
                draft = _with_plain_hit(draft, sentence)
                draft.unread += (str(unread),)
    if not draft.is_aimed:
        draft.unread += tuple(lead_ins)
    return draft


def _after(draft: Draft, sentence: str) -> Draft:
    draft = copy(draft)
    # All of a trait such as Charge waits for the same thing. Any other "if" ends with its sentence.
    draft.proviso = Rider(when=draft.proviso.when if draft.lent_to else When.ALWAYS)
    _CLAUSES.read(draft, sentence)
    return draft


def _with_plain_hit(draft: Draft, sentence: str) -> Draft:
    """The first damage of a hit or of a failed save stands, whatever else the sentence goes on to say."""
    start = _PLAIN_HIT.match(sentence)
    if start and re.search(r"(?:\bhit|^failure):(?: \[[^\]]+\])?$", start[0]):
        try:
            return _after(draft, start[0])
        except Unread:
            pass
    return draft
