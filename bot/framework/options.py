"""The types of option that only a command has. The rest are in `dice_core.options.types`."""

import re

from dice_core.errors import DiceError, quote
from dice_core.options.types import Option, Text

MENTION = r"<@!?(?P<id>[0-9]{1,18}|[1-8][0-9]{18})>"  # an id fits in 63 bits


class Pasted(Text):
    """Data, taken exactly as it was typed."""

    is_verbatim = True


class Upload(Pasted):
    """A file, which `Context.upload` fetches. In the terminal it is a path."""


class Member(Option[int]):
    """A person, as their Discord id."""

    def parse(self, text: str) -> int:
        if not (mention := re.fullmatch(MENTION, text)):
            raise DiceError(
                f"I cannot tell who {quote(text)} is, so nothing was sent. "
                f"Pick `{self.name}` from the command's options, and choose a person."
            )
        return int(mention["id"])
