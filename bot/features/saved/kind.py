"""What /macro and /creature share: the description of a kind of saved thing, and whose one is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.framework.options import Upload
from bot.framework.secrecy import Wish
from bot.storage.records import Caller, Owner
from dice_core.creatures.creature import Creature
from dice_core.errors import DiceError, printable, quote
from dice_core.notation import key_of
from dice_core.options.given import Options
from dice_core.options.saved import Saved, SavedKind
from dice_core.options.types import Choice, Text, YesOrNo

SCOPE = Choice(
    "scope",
    "me (the default) follows you everywhere; server is for everyone here",
    {"me": "me", "server": "server"},
    default="me",
)
HIDDEN = YesOrNo("hidden", "With scope:server, only those who manage the server can see or use it")
FILE = Upload("file", "A text file with name = text on each line, such as one from export")


class Entry(Text):
    """What is to be saved, or its name and then that. Whatever options are in it belong to it."""

    keeps_pairs = True


NAME = Entry("name", "What to call it, in one word or several")


@dataclass(frozen=True, eq=False)
class SavedName(Text):
    """The name of something that is saved already."""

    kind: SavedKind = "macro"

    completes_names = True

    def names(self, saved: Saved) -> Iterable[str]:
        return saved.of_kind(self.kind)


class Draft(NamedTuple):
    """Something that is about to be saved."""

    name: str
    text: str
    wish: Wish  # for secrecy, which is no longer in the text
    is_from_file: bool


@dataclass(frozen=True, kw_only=True)
class Kind:
    """Macros, or creatures."""

    name: SavedKind
    content: Entry
    summary: str
    example: str  # a name and its text, with each option named
    use: str  # a line that uses one, with {} for its name
    can_be_hidden: bool
    without_options: Callable[[str], str]  # the part of a text that more of the name may be in
    spell: Callable[[Draft, Saved], str]  # the strict text to store, if it works beside the rest
    model: Callable[[str, str, Saved], Creature] | None = None  # from its name and that text

    def owner(self, options: Options, caller: Caller, *, to_change: bool) -> Owner:
        if options[SCOPE] == "me":
            return Owner("user", caller.user_id)
        if caller.server_id is None:
            raise DiceError("`scope:server` works only in a server that has added Overkill.")
        if to_change and not caller.manages_server:
            raise DiceError(f"Changing the server's {self.name}s needs the Manage Server permission.")
        return Owner("server", caller.server_id)

    def missing(self, key: str, owner: Owner) -> DiceError:
        elsewhere = " For the server's, add `scope:server`." if owner.scope == "user" else ""
        return DiceError(f"There is no {self.name} {quote(shown(key))} saved for {whom(owner)}.{elsewhere}")


def typed_key(options: Options) -> str:
    return key_of(printable(options[NAME]))


def shown(key: str) -> str:
    return key.replace("_", " ")


def whom(owner: Owner) -> str:
    return "you" if owner.scope == "user" else "this server"
