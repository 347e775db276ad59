"""Types command lines, as in the terminal."""

import io
import json
from pathlib import Path

import pytest
from rich.console import Console

from bot.features import read_line
from bot.framework.failure import failure_reply
from bot.frontends.terminal.display import show
from dice_core import DiceError

ROOT = Path(__file__).parents[2]


class Player:
    def __init__(self, session):
        self.session = session

    def reply(self, line):
        command, request = read_line(line)
        return self.session.answer(command, self.session.prepare(command, request))

    def json(self, line):
        return json.loads(json.dumps(self.reply(line).data(), allow_nan=False))

    def result(self, line):
        return self.json(line)["results"][0]

    def text(self, line):
        """What the terminal prints, for an answer or a refusal."""
        try:
            reply = self.reply(line)
        except DiceError as error:
            reply = failure_reply(error)
        printed = io.StringIO()
        show(reply, Console(file=printed))
        return printed.getvalue()

    def refusal(self, line):
        with pytest.raises(DiceError) as caught:
            self.reply(line)
        return str(caught.value)
