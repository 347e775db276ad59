"""A whole line of rolls: separators, repeats and comments around each expression."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from dice_core import limits
from dice_core.errors import DiceError, LimitError, Place, quote
from dice_core.notation import lexicon
from dice_core.notation.bounds import expected_throws
from dice_core.notation.comments import split_words
from dice_core.notation.flat_sum import parse_flat_sum
from dice_core.notation.mistake import Mistake
from dice_core.notation.tree import Labelled, Node, SystemCall
from dice_core.systems import SYSTEMS

_SEPARATORS = re.compile(rf"{lexicon.LABEL}|{lexicon.COMMENT}|([;|])")
_COMMENT_MARK = re.compile(rf"{lexicon.LABEL}|(#)")
_REPEAT = re.compile(lexicon.REPEAT, re.ASCII)
_ROLL_START = re.compile(lexicon.ROLL_START)
_TIMES_OR_REPEAT = re.compile(r"\d+\s*(×\s*)\d*[dD]")
_SIGNED_D20 = re.compile(r"([-+])\s*d20(?![0-9])", lexicon.FLAGS)
_MOST_FIXES_IN_A_ROW = 3


class Expression(NamedTuple):
    tree: Node | SystemCall
    text: str  # without its repeat and comment
    comment: str = ""
    repeats: int = 1
    throws: float = 0  # about how many dice one roll throws
    swept: bool = False  # one step of a range such as `blades(1..6)`

    @property
    def name(self) -> str:
        """What to call it in a table or a legend."""
        label = self.tree.label if isinstance(self.tree, Labelled) and self.text[0] == "(" else ""
        return self.text if self.swept else self.comment or label or self.text


@lru_cache(maxsize=512)
def parse_rolls(text: str, reserved: frozenset[str] | None = frozenset()) -> tuple[Expression, ...]:
    """Every roll in a line. Plain words after one are its comment, unless they are `reserved`.

    With `reserved` None, every comment needs its `#`.
    """
    if len(text) > limits.CHARACTERS:
        raise LimitError(f"A roll can have at most {limits.CHARACTERS:,} characters, not {len(text):,}.")
    try:
        return _read_line(text, reserved)
    except Mistake as mistake:
        attempts = (_working(spelling, reserved) for spelling in mistake.mended(text))
        kind = LimitError if mistake.is_limit else DiceError
        place = Place(text, mistake.start, mistake.end)
        raise kind(mistake.reason, place=place, spellings=dict.fromkeys(filter(None, attempts))) from None


def parse(text: str, reserved: frozenset[str] | None = frozenset()) -> Expression:
    """Exactly one roll."""
    first, *others = parse_rolls(text, reserved)
    if others or first.repeats > 1:
        place = Place(text, 0, len(text))
        raise DiceError(f"One roll is needed here, and {quote(text)} is several.", place=place)
    return first


def parse_term(text: str) -> Node:
    """One roll that is a plain number, such as damage: no game system, and no comment without a `#`."""
    tree = parse(text, None).tree
    if isinstance(tree, SystemCall):
        raise DiceError(f"`{tree.name}` is a game system, so it works only in `/roll` and `/stats`.")
    return tree


def spell_rolls(expressions: Sequence[Expression], *, with_comments: bool = True) -> str:
    """A line in strict spelling that makes the same rolls, whatever names its reader has saved."""
    pieces = []
    for each in expressions:
        repeat = f"{each.repeats}x " if each.repeats > 1 else ""
        comment = f" # {each.comment}" if each.comment and with_comments else ""
        pieces.append(repeat + each.text + comment)
    return "; ".join(pieces)


def split_alternatives(text: str) -> list[str]:
    """Cut at each `|` that is outside labels and comments."""
    return [text[start:end].strip() for start, end in _pieces(lexicon.normalise(text), "|")]


def _pieces(text: str, separators: str) -> Iterator[tuple[int, int]]:
    start = 0
    if ";" in text or "|" in text:
        for match in _SEPARATORS.finditer(text):
            if match[1] and match[1] in separators:
                yield start, match.start()
                start = match.end()
    yield start, len(text)


def _working(spelling: str, reserved: frozenset[str] | None) -> str | None:
    """The spelling with any further mistakes mended too, or None if it cannot be made to work."""
    for _ in range(_MOST_FIXES_IN_A_ROW):
        try:
            _read_line(spelling, reserved)
        except Mistake as mistake:
            if not mistake.fixes:
                break
            spelling = mistake.mended(spelling)[0]
        except DiceError:
            break
        else:
            return spelling.strip()
    return None


def _read_line(typed: str, reserved: frozenset[str] | None) -> tuple[Expression, ...]:
    text = lexicon.normalise(typed)
    rolls: list[Expression] = []
    for start, end in _pieces(text, ";|"):
        if start and text[start - 1] == ";" and not text[start:].strip():
            break  # a line may end in a semicolon
        rolls += _read_roll(typed, text, start, end, reserved)
    if sum([roll.repeats for roll in rolls]) > limits.ROLLS_IN_A_MESSAGE:
        raise LimitError(f"A message can hold at most {limits.ROLLS_IN_A_MESSAGE} rolls.")
    return tuple(rolls)


def _read_roll(
    typed: str, text: str, start: int, end: int, reserved: frozenset[str] | None
) -> list[Expression]:
    comment = ""
    if "#" in text and (mark := next((m for m in _COMMENT_MARK.finditer(text, start, end) if m[1]), None)):
        comment, end = typed[mark.end() : end].strip(), mark.start()
        if (count := text[start:end].rstrip()).lstrip().isdigit() and _ROLL_START.match(comment):
            reason = "`#` repeats a roll in other bots. Here it starts a comment, so no dice would be rolled."
            raise Mistake(reason, start + len(count), typed.index(comment, end), "x ")
    repeats = 1
    if repeat := _REPEAT.match(text, start, end):
        repeats, start = int(repeat[1]), repeat.end()
        if not repeats:
            raise Mistake("A roll is repeated at least once.", *repeat.span(1))
    piece = text[start:end].strip()
    if not piece:
        raise Mistake("There are no dice here. A roll looks like `1d20+5`.", start, end)
    start = text.index(piece, start)
    try:
        _refuse_ambiguous_opening(piece, typed[start:])
        piece, words = split_words(piece, reserved) if " " in piece else (piece, "")
        tree = parse_flat_sum(piece) or _parse_in_full(piece)
    except Mistake as mistake:
        raise _in_line(mistake, piece, start) from None
    comment = f"{words} {comment}".strip()
    if not isinstance(tree, list):
        return [Expression(tree, piece, comment, repeats, expected_throws(tree))]
    if len(tree) == 1:
        return [Expression(tree[0], piece, comment, repeats)]
    spell = SYSTEMS[tree[0].name].spell
    return [Expression(call, spell(call.arguments), comment, repeats, swept=True) for call in tree]


def _parse_in_full(text: str) -> Node | list[SystemCall]:
    from dice_core.notation.grammar import parse_expression  # loading lark would double a roll's start-up

    return parse_expression(text)


def _in_line(mistake: Mistake, piece: str, start: int) -> Mistake:
    """Move a mistake from its own expression into the whole line."""
    end = start + len(piece)
    fixes = [
        lambda line, mended=mended: line[:start] + mended + line[end:] for mended in mistake.mended(piece)
    ]
    return Mistake(
        mistake.reason, start + mistake.start, start + mistake.end, *fixes, is_limit=mistake.is_limit
    )


def _refuse_ambiguous_opening(piece: str, typed: str) -> None:
    if "×" in typed and (times := _TIMES_OR_REPEAT.match(typed)):
        gap = len(piece[: times.start(1)].rstrip())
        raise Mistake("`×` could repeat this roll or multiply it.", gap, times.end(1), "x ", "*")
    if piece[0] in "+-" and (signed := _SIGNED_D20.match(piece)):
        word, plain = ("adv", "1d20") if signed[1] == "+" else ("dis", "-1d20")
        reason = f"`{signed[1]}d20` is `{word}` in Dice Maiden, and only a sign elsewhere."
        raise Mistake(reason, *signed.span(), lambda text: f"d20{text[signed.end() :]} {word}", plain)
    if piece.count("(") + piece.count("{") > limits.NESTING:
        unlabelled = re.sub(lexicon.LABEL, "", piece)
        if max(accumulate((c in "({") - (c in ")}") for c in unlabelled), default=0) > limits.NESTING:
            raise Mistake(f"Brackets can nest at most {limits.NESTING} deep.", 0, len(piece), is_limit=True)
