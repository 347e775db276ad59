"""Reads lines, runs them, and prints the answers as text or JSON."""

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bot.features import read_line
from bot.framework.failure import failure_reply
from bot.framework.reply import Reply
from bot.frontends.terminal.session import TerminalSession
from dice_core.errors import DiceError, quote

ANSWERED, BROKEN, REFUSED = 0, 1, 2


def play(
    line: str | None = None, *, as_json: bool = False, seed: int | None = None, chart_path: Path | None = None
) -> int:
    """Answer one line, or with None every line from the console or a pipe. Returns the exit status."""
    with TerminalSession(None if seed is None else Random(seed)) as session:
        terminal = _Terminal(session, as_json, chart_path)
        if line is not None:
            return terminal.run(line)
        for typed in _lines():
            if typed.strip():
                terminal.run(typed)
    return ANSWERED


def _lines() -> Iterable[str]:
    if not sys.stdin.isatty():
        return sys.stdin
    from bot.frontends.terminal.console import typed_lines

    return typed_lines()


@dataclass(frozen=True)
class _Terminal:
    session: TerminalSession
    as_json: bool
    chart_path: Path | None

    def run(self, line: str) -> int:
        """Answer one line, and return the exit status for it."""
        request = None
        try:
            command, request = read_line(line)
            request = self.session.prepare(command, request)
            reply = self.session.answer(command, request)
            if self.chart_path:
                _save_chart(reply, self.chart_path)
            self._print(reply, is_failure=False)
        except BrokenPipeError:
            raise
        except Exception as error:
            self._print(failure_reply(error, request), is_failure=True)
            return REFUSED if isinstance(error, DiceError) else BROKEN
        return ANSWERED

    def _print(self, reply: Reply, *, is_failure: bool) -> None:
        if self.as_json:
            print(json.dumps({"ok": True, **reply.data()}, allow_nan=False), flush=True)
            return
        from rich.console import Console

        from bot.frontends.terminal.display import show

        # A file alone goes to standard output, so that it can be redirected.
        show(reply, Console(stderr=is_failure or reply.download is not None))
        if reply.download:
            sys.stdout.buffer.write(reply.download.content)
            sys.stdout.flush()


def _save_chart(reply: Reply, path: Path) -> None:
    if reply.chart is None:
        print(f"This answer has no chart, so {path} was not written.", file=sys.stderr)
        return
    from bot.presentation.png import draw

    try:
        path.write_bytes(draw(reply.chart))
    except OSError as error:
        raise DiceError(f"Cannot write {quote(path)}: {error.strerror}.") from None
