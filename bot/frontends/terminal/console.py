"""The interactive console, with history and completion."""

from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from bot.features import CATALOG
from bot.settings import load_settings
from dice_core.errors import DiceError


def typed_lines() -> Iterator[str]:
    print("Overkill. Try /roll 1d20+5, /stats 4d12 or /help. Ctrl-D or quit to leave.")
    prompt: PromptSession[str] = PromptSession("> ", history=_history(), completer=LineCompleter())
    while True:
        try:
            line = prompt.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if line.strip().lower().removeprefix("/") in ("quit", "exit"):
            return
        yield line


def _history() -> History:
    with suppress(OSError, DiceError):
        folder = load_settings().data_dir
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileHistory(folder / "console-history")
    return InMemoryHistory()


class LineCompleter(Completer):
    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor.lstrip()
        try:
            command, rest = CATALOG.split(line)
        except DiceError:
            typed = line.removeprefix("/")
            offers = {each.name: each.summary for each in CATALOG.commands()}
        else:
            typed = line.rpartition(" ")[2]
            name, colon, _ = typed.partition(":")
            unused = {
                f"{o.name}:": o.help
                for o in command.options.values()
                if o.is_listed and f"{o.name}:" not in rest
            }
            if colon and name in command.options:
                offers = {f"{name}:{value}": "" for value in command.options[name].suggestions}
            else:
                first = next(iter(command.options.values()))
                offers = dict.fromkeys(first.suggestions, "") if typed == rest else unused
        for offer, meaning in offers.items():
            if offer.startswith(typed.lower()):
                yield Completion(offer, -len(typed), display_meta=meaning)
