"""One file for each command, named after it, with a tuple `COMMANDS` that declares it.

A file is imported only when its command is wanted, so a roll in the terminal never loads NumPy.
"""

import re
from difflib import get_close_matches
from functools import cache
from importlib import import_module

from bot.framework.command import Command
from bot.framework.line import read_request
from bot.framework.request import Request
from dice_core.errors import DiceError, quote

_MODULES = {
    **{name: name for name in ("roll", "stats", "help", "privacy")},
    **{name: f"combat.{name}" for name in ("kill", "damage", "encounter")},
    **{name: f"saved.{name}" for name in ("macro", "creature")},
    "fair": "fairness",
}


def all_commands() -> list[Command]:
    return [command for root in _roots() for command in _declared(root)]


@cache
def find_command(name: str) -> Command:
    return split_command(name)[0]


def read_line(line: str) -> tuple[Command, Request]:
    """Read a whole typed line. Its slash is optional."""
    command, rest = split_command(line)
    return command, read_request(command, {next(iter(command.options)): rest})


def split_command(line: str) -> tuple[Command, str]:
    """The command that a line starts with, and the rest of the line."""
    root, rest = _first_word(line.strip().removeprefix("/"))
    if root not in _roots():
        spelling = _probably_meant(root, rest).strip()
        raise DiceError(f"There is no command {quote('/' + root)}.", spellings=[spelling])
    commands = {command.name: command for command in _declared(root)}
    if root in commands:
        return commands[root], rest
    verb, rest = _first_word(rest)
    if f"{root} {verb}" not in commands:
        raise DiceError(f"`/{root}` needs a second word: `/{'`, `/'.join(commands)}`.")
    return commands[f"{root} {verb}"], rest


def _probably_meant(root: str, rest: str) -> str:
    """Mend `/r 1d20`, `!roll 1d20`, `/roll1d20`, a misspelt command, or dice with no command."""
    word, stuck = re.findall(r"[!.]?([a-z]*):?(.*)", root)[0]
    shortened = [name for name in _roots() if word and name.startswith(word) and not stuck]
    if nearest := shortened or get_close_matches(word, _roots(), n=1):
        return f"/{nearest[0]} {f'{stuck} {rest}'.strip()}"
    return f"/roll {root} {rest}" if re.search(r"[0-9%]", root) else "/help"


def _first_word(text: str) -> tuple[str, str]:
    word, *rest = text.split(maxsplit=1) or [""]
    return word.lower(), "".join(rest)


def _roots() -> list[str]:
    return sorted(_MODULES)


def _declared(root: str) -> tuple[Command, ...]:
    commands: tuple[Command, ...] = import_module(f"{__name__}.{_MODULES[root]}").COMMANDS
    return commands
