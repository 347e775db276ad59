"""The words on a chart's picture, made to fit its width and its font."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform

from dice_core.errors import printable

_MARGIN, _KEY_GAP = 16, 24  # pixels


def header_rows(figure: Figure, title: str, key: Sequence[tuple[str, str]]) -> list[list[Text]]:
    """Write the title and each coloured label of the key, and return their rows for placing from the top."""
    rows = [[line] for line in _title(figure, title)]
    x = figure.bbox.width
    for label, colour in key:
        text = _line(figure, legible(label), colour)
        width = text.get_window_extent().width
        if x + width > figure.bbox.width - _MARGIN:
            x = _MARGIN
            rows.append([])
        text.set_x(x)
        rows[-1].append(text)
        x += width + _KEY_GAP
    return rows


def _title(figure: Figure, title: str) -> list[Text]:
    """On one line if it fits, or else with the dice on a line of their own."""
    words = legible(title)
    whole = _line(figure, words, weight="bold")
    subject, colon, rest = words.rpartition(": ")
    if whole.get_text() == words or not colon:
        return [whole]
    whole.remove()
    return [_line(figure, part, weight="bold") for part in (f"{subject}:", rest)]


def _line(figure: Figure, words: str, colour: str | None = None, weight: str = "normal") -> Text:
    """Text at the left margin, shortened if it would pass the right one."""
    text = figure.text(_MARGIN, 0, words, color=colour, fontweight=weight, transform=IdentityTransform())
    while (excess := text.get_window_extent().width / (figure.bbox.width - 2 * _MARGIN)) > 1:
        words = words[: int(len(words) / excess) - 1]
        text.set_text(words + "…")
    return text


def legible(words: str) -> str:
    """With an ellipsis for each run of characters that the font would draw as boxes."""
    runs = groupby(printable(words), key=lambda character: ord(character) in _glyphs())
    return "".join("".join(run) if is_drawn else "…" for is_drawn, run in runs)


@cache
def _glyphs() -> set[int]:
    plain, bold = (get_font(findfont(FontProperties(weight=weight))) for weight in ("normal", "bold"))
    return plain.get_charmap().keys() & bold.get_charmap().keys()
