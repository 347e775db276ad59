"""What an imported creature is saved as, since a book's name may be one that a line cannot hold."""

import re
from collections import Counter
from contextlib import suppress

from bot.features.saved.checking import key_for
from bot.features.saved.creature.sheets import one_line
from bot.features.saved.files import Row
from bot.storage.saved import MOST_OF_A_KIND
from dice_core.creatures.creature import Creature
from dice_core.errors import DiceError, LimitError, quote
from dice_core.notation import key_of, normalise
from dice_core.notation.names import LONGEST_NAME


def name_for(printed: str, *, with_brackets: bool = False) -> str:
    """`Randal (Human Fighter)` is `Randal`, and `Half-Dragon` is `Half Dragon`."""
    bare = printed if with_brackets else re.sub(r"\([^()]*\)", " ", printed)
    words = re.findall(r"\w[\w'’]*", normalise(bare))
    while words[1:] and len(key_of(" ".join(words))) > LONGEST_NAME:
        words.pop()
    for name in (" ".join(words), "_".join([*words, "NPC"])):  # `Max` means something in a roll
        with suppress(DiceError):
            if words and key_for(name):
                return name
    cause = f"{quote(printed)} cannot be a saved name" if printed else "That creature has no name"
    raise DiceError(f"{cause}. Give it one with `name`, or change it in the text.")


def rows_for(creatures: list[Creature]) -> list[Row]:
    """Those whose names differ only in brackets keep them. One that is repeated exactly counts once."""
    creatures = [*dict.fromkeys(creatures)]
    if len(creatures) > MOST_OF_A_KIND:
        raise LimitError(f"That is {len(creatures):,} creatures, and the most is {MOST_OF_A_KIND}.")
    short = [key_of(name_for(creature.name)) for creature in creatures]
    counts, rows = Counter(short), dict[str, Row]()
    for creature, key in zip(creatures, short, strict=True):
        name = name_for(creature.name, with_brackets=counts[key] > 1)
        if key_of(name) in rows:
            raise DiceError(f"Two different creatures would be saved as {quote(name)}. Rename one.")
        rows[key_of(name)] = Row(0, name, one_line(creature))
    return [*rows.values()]
