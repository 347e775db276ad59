"""A sheet's text as clean lines and clauses.

Whatever stands in quotes is held as hexadecimal while it is worked on, so that no pattern can see
into it and no tidying can change it.
"""

import json
import re
from collections.abc import Iterator

from dice_core.errors import DiceError, quote
from dice_core.notation import normalise

QUOTED = r'"[0-9a-f]*"'

_STRING_OR_QUOTE = re.compile(r'["“”]((?:[^"“”\\\n]|\\.)*+)(["“”]?)')
_FENCE = re.compile(r"```(?:[a-z]+(?=\s*$))?", re.MULTILINE)
_MARKUP = re.compile(r"`|\*\*|__|\\")
_BULLETS = re.compile(r"^(?:[-+*•·◦‣>#] ?)+")
_SPACE_BEFORE_MARK = re.compile(r" (?=[,:)])|(?<=\() ")
_UNSAFE = re.compile("[“”`\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def hidden(text: str) -> str:
    """Text in quotes, as hex, so that no pattern can match within it. `revealed` undoes it."""
    return f'"{text.encode(errors="surrogatepass").hex()}"'


def revealed(token: str) -> str:
    """The text of a name or of dice, whether or not it is in quotes."""
    return bytes.fromhex(token[1:-1]).decode(errors="surrogatepass") if token.startswith('"') else token


def without_quotes(text: str) -> str:
    """With each hidden stretch as its own text."""
    return re.sub(QUOTED, lambda match: revealed(match[0]), text)


def with_quotes(text: str) -> str:
    """As it is typed: what is in quotes is a JSON string."""
    strings = re.sub(QUOTED, lambda match: json.dumps(revealed(match[0]), ensure_ascii=False), text)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", strings)


def lines_of(text: str) -> list[str]:
    """A semicolon ends a line too. Markup, bullets, spare spaces and empty lines are gone."""
    text = _STRING_OR_QUOTE.sub(_hide, text)
    text = _MARKUP.sub("", _FENCE.sub("", normalise(text)))
    lines = (" ".join(piece.split()) for line in text.splitlines() for piece in line.split(";"))
    tidy = (_SPACE_BEFORE_MARK.sub("", _BULLETS.sub("", line)).removesuffix(".").strip() for line in lines)
    return list(filter(None, tidy))


def _hide(match: re.Match[str]) -> str:
    if not match[2]:
        raise DiceError(f"The quotes around {quote(match[1])} are never closed.")
    try:
        return hidden(json.loads(f'"{match[1]}"', strict=False))
    except ValueError:
        raise DiceError(f"A backslash in {quote(match[1])} means nothing. Write two for one.") from None


def clauses_of(text: str) -> Iterator[str]:
    """Cut at each comma that is outside brackets."""
    depth = start = 0
    for mark in re.finditer(r"[(),]", text):
        depth += {"(": 1, ")": -1, ",": 0}[mark[0]]
        if mark[0] == "," and depth <= 0:
            yield text[start : mark.start()].strip()
            start = mark.end()
    if rest := text[start:].strip():
        yield rest
