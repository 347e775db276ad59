"""The six ability scores, in a row under their names or each after its own."""

import re
from typing import NamedTuple

from dice_core.creatures.abilities import score_modifier
from dice_core.creatures.rules import Ability
from dice_core.errors import DiceError, quote

SCORES = re.compile(
    r"\bSTR:?\s+(?:\d[^a-z]{1,40})?DEX\b(?=(?:\W+(?:mod|save|dex))*[^a-z]+CON\b)", re.IGNORECASE
)

_BONUS = r"[-+] ?\d{1,2}(?!\d)"
_CELL = rf"(?:(\d{{1,2}})(?!\d)(?: ?\( ?([-+]? ?\d{{1,2}}) ?\))?|({_BONUS}))"
_ROW = re.compile(" ".join([*Ability, *[_CELL] * 6]))
_SPLIT_SCORE = re.compile(r"(?<![-+\d])([1-3]) (\d)(?= ?\([-+]?\d)|(?<=[a-z] )([1-3]) (\d)(?= [-+a-z]|$)")
_HIGHEST_MODIFIER = 5  # six figures that are no higher were not meant as scores


class Scores(NamedTuple):
    """What the table of ability scores gives."""

    modifiers: tuple[int, ...]
    saves: dict[Ability, int]  # which the 2024 layout prints beside them
    unread: tuple[str, ...]


class _Cell(NamedTuple):
    score: str | None
    modifier: str | None
    save: str | None = None


def read_scores(name: str, text: str) -> Scores:
    """A score counts for more than the modifier beside it, which is named if the two differ."""
    text = re.sub(r"(?<=[a-z]{3})[a-z]+|[,;:/]", " ", re.sub(r"mod|save", "", text.lower()))
    cells = _cells(_SPLIT_SCORE.sub(r"\1\2\3\4", " ".join(text.split())))
    if len(cells) < len(Ability):
        raise DiceError(
            f"The ability scores of {quote(name)} are missing or incomplete. "
            "It needs all six, from STR to CHA."
        )
    if all(cell.score and not cell.modifier and int(cell.score) <= _HIGHEST_MODIFIER for cell in cells):
        raise DiceError(f"The ability scores of {quote(name)} look like modifiers. Give those a sign: `+3`.")
    modifiers, saves, unread = [], {}, []
    for ability, (score, printed, save) in zip(Ability, cells, strict=True):
        modifier = score_modifier(int(score)) if score else signed(printed or "")
        modifiers.append(modifier)
        if printed and not _is_printed(modifier, printed):
            unread.append(f"{ability.title()} modifier of {signed(printed):+} (its score gives {modifier:+})")
        if save:
            saves[ability] = modifier if _is_printed(modifier, save) else signed(save)
    return Scores(tuple(modifiers), saves, tuple(unread))


def signed(text: str) -> int:
    """A number whose sign may be set apart, as in `+ 3`."""
    return int(text.replace(" ", ""))


def _is_printed(modifier: int, text: str) -> bool:
    """A PDF may lose a minus."""
    return modifier == signed(text) or (text.isdigit() and modifier == -int(text))


def _cells(text: str) -> list[_Cell]:
    if row := _ROW.fullmatch(text):
        figures = row.groups()
        return [_Cell(figures[i], figures[i + 1] or figures[i + 2]) for i in range(0, len(figures), 3)]
    if re.search(" ".join(Ability), text):
        return []
    cell = (
        rf" ?(?=[-+\d])(\d\d?(?!\d))?(?: ?\(? ?({_BONUS}|(?<=\()\d) ?\)?(?: ?({_BONUS}|\d\b))?)?(?<![a-z ])"
    )
    return [_Cell(*found.groups()) for ability in Ability if (found := re.search(ability + cell, text))]
