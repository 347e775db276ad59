"""Any exception, as a reply."""

import logging
import secrets
from collections.abc import Iterator

from bot.framework.command import ASK, RUN, Context
from bot.framework.reply import Reply, Tone
from bot.framework.request import Request
from bot.framework.visibility import BLIND, GM, SECRET, Visibility
from bot.presentation.text import Block, Table, prose
from dice_core.errors import DiceError

_log = logging.getLogger("overkill")


def refuse(context: Context, error: Exception, *, is_private: bool = False) -> Reply:
    """A reply for the caller alone. What is no `DiceError` is our fault, and is logged under a reference.

    `is_private` says that a corrected line must be answered privately too.
    """
    context.error, context.visibility, context.updates = error, Visibility.PRIVATE, False
    if not isinstance(error, DiceError):
        reference = secrets.token_hex(4)
        _log.error("Unexpected error, reference %s", reference, exc_info=error)
        error = DiceError(
            f"Something went wrong on our side. The bot's host can look up `{reference}` in its log."
        )
    body: list[Block] = [prose(error.reason)]
    if error.place:
        body.append(Table([""], [[line] for line in error.place.excerpt()]))
    if error.hint:
        body.append(prose(error.hint))
    action, message = ASK if is_private else RUN, str(error)
    return Reply(
        body=body,
        tone=Tone.REFUSAL,
        controls=[action.button(spelling, line) for spelling, line in _corrections(error, context.request)],
        data=lambda: {"ok": False, "error": message},
    )


def _corrections(error: DiceError, request: Request) -> Iterator[tuple[str, str]]:
    """Each spelling that a refusal offers, with a whole line that tries it and is no less secret."""
    texts, typed = request.options.texts, error.place.text if error.place else None
    holders = [name for name, text in texts.items() if typed and typed in text]
    holder = min(holders, key=lambda name: len(texts[name]), default=None)
    secrecy = [
        f"{option.name}:{texts[option.name]}" for option in (SECRET, GM, BLIND) if option.name in texts
    ]
    for spelling in error.spellings:
        if spelling.startswith("/"):
            if all(option in spelling for option in secrecy):
                yield spelling, spelling
        elif holder and typed:
            before, _, after = texts[holder].partition(typed)
            if "#" in spelling and "#" not in typed and after.partition(";")[0].strip():
                continue  # the comment would swallow what follows
            yield spelling, request.line(**{holder: before + spelling + after})
