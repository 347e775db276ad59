"""/macro"""

import re

from bot.features.names import split_name
from bot.features.saved.commands import Entry, SavedCommands
from bot.framework.request import Options
from bot.framework.secrecy import take_secrecy
from bot.framework.visibility import visibility_of
from bot.storage.records import Saved
from dice_core.notation import spell_macro


def split_entry(line: str, saved: Saved) -> tuple[str, str]:
    """A name ends at `=` or `:`, or where its dice begin. Its first word is never dice."""
    marked = re.fullmatch(r"([^=:#(\[<>!]+?)\s*(?:=|:\s)(.*)", line, re.DOTALL)
    if marked and not split_name(marked[1].partition(" ")[2], saved)[1]:
        return marked[1], marked[2].strip()
    first, *rest = line.split(maxsplit=1)
    more, text = split_name("".join(rest), saved._replace(creatures={}))
    return (f"{first} {more}".strip(), text) if text else (first, more)


def _to_store(name: str, typed: str, saved: Saved, may_be_stored: bool) -> str:
    dice, wish = take_secrecy(typed, saved.macros)
    visibility_of(secrecy := wish.added_to(Options()), is_private=False)
    macros = {other: take_secrecy(text, saved.macros)[0] for other, text in saved.macros.items()}
    return f"{spell_macro(name, dice, macros)} {secrecy}".rstrip()


_MACROS = SavedCommands(
    kind="macro",
    content=Entry("dice", "The roll to save, such as 1d8+4", takes_comment=True),
    split=split_entry,
    to_store=_to_store,
    summary="Save a roll under a name",
    example=("sword", "1d8+4"),
    use="/roll {}",
)
COMMANDS, ACTIONS = _MACROS.commands(), _MACROS.actions()
