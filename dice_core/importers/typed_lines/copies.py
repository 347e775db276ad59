"""A known creature with changes, to be saved under a name of its own: `Grok ogre hp 80`."""

import re

from dice_core.errors import DiceError
from dice_core.importers.typed_lines.attack_options import DAMAGE
from dice_core.importers.typed_lines.entries import Entry, entries_of
from dice_core.importers.typed_lines.hero_phrases import ANY_CLASS, HERO_KEY
from dice_core.importers.typed_lines.own_options import HP
from dice_core.importers.typed_lines.roster import KINDS, find_creature, is_another_kind, is_monster
from dice_core.notation import key_of
from dice_core.options.saved import Saved

_NAME_WORD = re.compile(r"\s*[^\W\d][\w'’]*(?P<mark>\s*(?:=|:\s|,)\s*|\s+)")
_MOST_WORDS = 6


def copy_in(text: str, saved: Saved) -> Entry | None:
    """Its one entry, if it starts with a creature's name. Both damage and hit points mean a new creature."""
    try:
        entry, *others = entries_of(text, saved)
    except DiceError:
        return None
    is_named = entry.creature and find_creature(entry.name, saved) == entry.creature
    is_new = (DAMAGE in entry.options and HP in entry.options) or key_of(entry.name) in saved.macros
    if not is_named or is_new:
        return None
    is_several = entry.counts and entry.counts[-1] > 1  # `the ogre` is counted, as one
    if others or is_several or entry.number or str(entry.creature).startswith(f"{ANY_CLASS}_"):
        raise DiceError("A creature is one combatant. To keep several under one name, use `/party save`.")
    return entry


def split_copy(line: str, saved: Saved) -> tuple[str, str] | None:
    """The new name, and the rest. `cave troll hp 80` is one name, since `cave` has no capital."""
    end = 0
    for _ in range(_MOST_WORDS):
        if not (word := _NAME_WORD.match(line, end)):
            break
        name, rest, end = line[: word.start("mark")], line[word.end() :], word.end()
        if copy := copy_in(rest, saved):
            is_marked = bool(word["mark"].strip()) or HERO_KEY.fullmatch(str(copy.creature))
            is_whole = bool(KINDS.fullmatch(name) or find_creature(f"{name} {copy.name}", saved))
            if copy.options.texts and is_monster(copy.creature, saved):
                is_whole = is_whole or is_another_kind(name, copy.name)
            is_own = name[0].isupper() or not copy.options.texts
            return (name, rest) if is_marked or (is_own and not is_whole) else None
        if word["mark"].strip():
            break
    return None
