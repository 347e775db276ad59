"""/creature"""

import re

from bot.features.combat.attack_options import DAMAGE, OPTIONS
from bot.features.combat.creatures import stats_to_store
from bot.features.names import split_name
from bot.features.saved.commands import Entry, SavedCommands
from bot.framework.line import read_options
from bot.storage.records import Saved


def _split(line: str, saved: Saved) -> tuple[str, str]:
    """The name is the first word, and any more before the damage or the first option."""
    first, _, rest = re.sub(r"^([\w' -]+?)\s*(?:=|:\s)\s*(?=\S*d[0-9])", r"\1 ", line).partition(" ")
    rest = rest.lstrip("=: ")
    more, _ = split_name(read_options(rest, OPTIONS).text(DAMAGE), saved._replace(creatures={}))
    return (
        (f"{first} {more}", rest[len(more) :].lstrip(", "))
        if more and rest.startswith(more)
        else (first, rest)
    )


def _to_store(_name: str, typed: str, saved: Saved, _may_be_stored: bool) -> str:
    return stats_to_store(typed, saved)


_CREATURES = SavedCommands(
    kind="creature",
    content=Entry("stats", "Its attack and defences, such as 2d8+4 bonus:6 hp:59 ac:11"),
    split=_split,
    to_store=_to_store,
    summary="Save a hero or a monster, for /kill and /encounter",
    example=("ogre", "2d8+4 bonus:6 hp:59 ac:11"),
    use="/kill 1d8+4 +7 to hit vs {}",
)
COMMANDS, ACTIONS = _CREATURES.commands(), _CREATURES.actions()
