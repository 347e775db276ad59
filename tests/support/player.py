"""Types command lines, as in the terminal."""

import io
import json
from pathlib import Path

import pytest
from rich.console import Console

from bot.features import CATALOG
from bot.framework.line import read_request
from bot.framework.reply import Run
from bot.frontends.terminal.app import presses_under
from bot.frontends.terminal.display import show
from dice_core import DiceError

ROOT = Path(__file__).parents[2]


def read_line(line):
    """The command's name and the text of each option, as a client would split them."""
    command, rest = CATALOG.split(line)
    return command.name, read_request(command, {next(iter(command.options)): rest}).options.texts


class Player:
    def __init__(self, session):
        self.session = session

    def reply(self, line):
        return self._answer(Run(line))

    def press(self, reply, label):
        return self._answer(dict(presses_under(reply))[label])

    def json(self, line):
        return json.loads(json.dumps(self.reply(line).data(), allow_nan=False))

    def result(self, line):
        return self.json(line)["results"][0]

    def shown(self, line):
        """The answer or the refusal, and its context."""
        reply, context = self.session.answer(Run(line))
        if context.error and not isinstance(context.error, DiceError):
            raise context.error
        return reply, context

    def text(self, line):
        """What the terminal prints, for an answer or a refusal."""
        return printed(self.shown(line)[0])

    def refusal(self, line):
        with pytest.raises(DiceError) as caught:
            self.reply(line)
        return str(caught.value)

    def _answer(self, event):
        answer, context = self.session.answer(event)
        if context.error:
            raise context.error
        return answer


def printed(reply):
    text = io.StringIO()
    show(reply, Console(file=text))
    return text.getvalue()
