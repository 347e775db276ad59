from random import Random

import pytest

from dice_core import DiceError
from dice_core.importers.text import decode_text

WORDS = ["épée", "ÉPÉE", "Würfel", "Ñandú", "à", "œil", "“x”", "–", "×", "½", "€5", "¡olé!", "12", "1d8", "|"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_that_is_no_language_comes_back_as_written(encoding):
    rng = Random(1)
    for _ in range(300):
        words = rng.choices(WORDS, k=rng.randint(1, 12))
        text = rng.choice([" ", "\N{NO-BREAK SPACE}", ";", "\r\n"]).join(words)
        assert decode_text(text.encode(encoding)) == text


def test_a_charset_named_in_the_text_is_only_text():
    text = "# charset=windows-1252\népée 剣"
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("content", [b"\x81\x8d\x8f", b"a\0b\0"])
def test_other_bytes_are_refused(content):
    with pytest.raises(DiceError, match="Save it as UTF-8"):
        decode_text(content)
