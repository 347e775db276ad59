"""Any exception, as a reply. Each front end sends its errors through here."""

import logging
import secrets

from bot.framework.reply import Action, Line, Reply, Table, prose
from bot.framework.request import Request
from dice_core.errors import DiceError

_log = logging.getLogger("overkill")


def failure_reply(error: Exception, request: Request | None = None) -> Reply:
    """A refusal explains itself. Anything else is our fault: it is logged, under a reference."""
    if not isinstance(error, DiceError):
        reference = secrets.token_hex(4)
        _log.error("Unexpected error, reference %s", reference, exc_info=error)
        error = DiceError(
            f"Something went wrong on our side. The bot's host can look up `{reference}` in its log."
        )
    body: list[Line | Table] = [prose(error.reason)]
    if error.place:
        body.append(Table([""], [[line] for line in error.place.excerpt()]))
    if error.hint:
        body.append(prose(error.hint))
    corrections = (request or Request("", {})).corrections(error)
    message = str(error)
    return Reply(
        body=body,
        actions=[Action(spelling, line) for spelling, line in corrections],
        data=lambda: {"ok": False, "error": message},
    )
