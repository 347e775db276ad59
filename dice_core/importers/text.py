"""An upload's bytes as text."""

from dice_core.errors import DiceError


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
