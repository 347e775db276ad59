"""/party"""

import re

from bot.features.saved.commands import declare
from bot.features.saved.kind import Checked, Draft, Kind, TextToSave, shown
from bot.framework.secrecy import Wish
from bot.presentation.text import Block, Detail, code
from dice_core.errors import DiceError, quote
from dice_core.importers.typed_lines.combatants import read_side
from dice_core.importers.typed_lines.parties import with_members
from dice_core.options.names import names_in
from dice_core.options.saved import Saved
from dice_core.text import listed

_MARKED_NAME = re.compile(r"((?:[^\W\d][\w'’]*+\s*+){1,6}?)(?:=|:\s)(.*)", re.DOTALL)
_OWNED_NAME = re.compile(
    r"((?:my|our|the)\s[^\W\d]+),?\s+(.+)", re.IGNORECASE | re.DOTALL
)  # as in `my group level 3`


def _split(line: str, _: Saved) -> tuple[str, str]:
    """Members are words too, so a name of several needs a mark after it."""
    marked = _MARKED_NAME.fullmatch(line[:2_000])
    if marked and not re.match(r"\s*[-+0-9]+(?:$|[\s,;]*\w+\s?[:=]|[,;])", marked[2]):  # not `hp=30`
        return marked[1].strip(), line[marked.start(2) :].strip()
    if owned := _OWNED_NAME.fullmatch(line):
        return owned[1], owned[2]
    name, *members = line.split(maxsplit=1)
    return name.rstrip(","), "".join(members)


def _check(draft: Draft, saved: Saved) -> Checked:
    """Another party among its members is stored as that party's members, so none can hold itself."""
    if draft.wish != Wish():
        raise DiceError("A party cannot be hidden or secret. Your own parties are private already.")
    if draft.key in saved.creature_names:
        raise DiceError(f"{quote(shown(draft.key))} is the name of a saved creature. Pick another.")
    text = with_members(draft.text, saved)
    if draft.is_shared and (hidden := names_in(text, saved.hidden)):
        raise DiceError(
            f"Every member can list the server's parties, and {quote(shown(min(hidden)))} is hidden. "
            "Save this party for yourself, without `scope:server`."
        )
    side = read_side(text, saved)
    members = listed([f"{each.name or 'unnamed'}{f' ×{each.copies}' * (each.copies > 1)}" for each in side])
    read_back: list[Block] = [["Its members are ", Detail([code(members)]), "."]]
    return Checked(text, details=read_back if members != text else [])


COMMANDS, ACTIONS = declare(
    Kind(
        name="party",
        plural="parties",
        content=TextToSave("members", "One side of a fight, such as fighter 5, Mira wizard 5 and 2 guards"),
        summary="Save a group under one name, for /encounter",
        example="name:heroes members:fighter 5, Mira wizard 5 and 2 guards",
        use="/encounter {} vs troll",
        names_creatures=True,
        split=_split,
        check=_check,
    )
)
