"""An upload's bytes as text."""

import re

from dice_core.errors import DiceError

# A paste may show the escape character in another way, or lose it.
_COLOURS = re.compile(r"(?:\x1b|\u241b|\^\[)\[[\d;:]{0,40}[mK]|\x1b\(B|\[\d{1,2}(?:;\d{1,3}){0,9}m(?!\])")


def decode_text(content: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes  # here, to keep it out of every command's start-up

    # Dice and columns of digits do not read like a language, and scoring them as prose garbles valid
    # UTF-8. A sample of one character turns the scoring off, so the first encoding that fits is taken.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=9,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in str(match):
        raise DiceError("That file is not text that can be read. Save it as UTF-8 text or CSV.")
    return str(match)


def without_colours(text: str) -> str:
    """Text that was copied from a terminal, less the codes that coloured it."""
    return _COLOURS.sub("", text)
