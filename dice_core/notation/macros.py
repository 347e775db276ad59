"""Saved names, expanded in the text before it is parsed.

A macro becomes `(its dice)[its name]`. So it acts as if in parentheses, the breakdown shows its
name, and the expanded line means the same to someone who has not saved it. A saved name that stands
beside other dice is put in quotes, which makes it a label, unless it could be meant to add to them.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from dice_core import limits
from dice_core.errors import DiceError, LimitError, Place, quote
from dice_core.notation import lexicon
from dice_core.notation.expression import Expression, spell_rolls
from dice_core.notation.mode import Mode
from dice_core.notation.names import Mention, mentions
from dice_core.notation.reader import parse_rolls, split_alternatives
from dice_core.notation.speech import vocabulary
from dice_core.notation.speech.fuzzy import nearest
from dice_core.notation.speech.phrases import D20
from dice_core.notation.speech.scanner import scan
from dice_core.notation.speech.tokens import NOTATION
from dice_core.notation.tree import Chain, Dice, Sum, SystemCall, ToHit, unwrap, walk


class _Change(NamedTuple):
    mention: Mention
    text: str


def expand_macros(text: str, macros: Mapping[str, str]) -> str:
    """Replace each name in `macros`, whose keys are as `check_name` gives them."""
    return _applied(text, _changes(text, macros, ()))


def spell_macro(name: str, text: str, macros: Mapping[str, str]) -> str:
    """The strict text to save under `name`, with other macros left as names. Strict text stays as typed."""
    macros = {**macros, name: text}  # so that a use of its own name is seen to be a cycle
    with suppress(DiceError):
        parse_rolls(_applied(text, _changes(text, macros, (name,), is_strict=True)), Mode.STRICT)
        return text
    changes = list(_changes(text, macros, (name,)))
    rest = " | ".join(spell_rolls(parse_rolls(each)) for each in _alternatives(_applied(text, changes)))
    spelled = ""
    for mention, expansion in changes:
        if mention.is_operand:
            before, found, rest = rest.partition(expansion)
            if not found:
                raise DiceError(f"That rule would change the dice inside `{mention.key}`. Type them out.")
            spelled += before + mention.key
    return spelled + rest


def _alternatives(text: str) -> list[str]:
    parse_rolls(text)  # so that a refusal speaks of the whole line
    return split_alternatives(text)


def _applied(text: str, changes: Iterator[_Change] | Sequence[_Change]) -> str:
    expanded, position = "", 0
    for mention, replacement in changes:
        expanded += text[position : mention.start] + replacement
        position = mention.end
        if len(expanded) > limits.CHARACTERS:
            raise LimitError(f"With its macros expanded, that is over {limits.CHARACTERS:,} characters.")
    return expanded + text[position:]


def _changes(
    text: str, macros: Mapping[str, str], within: tuple[str, ...], *, is_strict: bool = False
) -> Iterator[_Change]:
    """The text is the body of the last macro `within`. In strict text a name is never a label."""
    plain = lexicon.normalise(text)
    for mention in mentions(plain, macros) if macros else ():
        if mention.key not in macros:
            if not is_strict:
                _refuse_slip(text, mention, macros, within)
        elif mention.is_operand:
            yield _Change(mention, _in_place(mention, plain, _rolls_of(mention.key, macros, within)))
        elif not is_strict:
            if _could_add(mention, macros, within):
                reason = f"`{mention.key}` is a saved name, so it could add to this roll or only label it."
                raise _asking(
                    reason, text, mention, macros, [*_added(text, mention), _labelled(text, mention)]
                )
            if mention.key not in vocabulary.DAMAGE_TYPES:
                yield _Change(mention, f'"{text[mention.start : mention.end]}"')


def _rolls_of(name: str, macros: Mapping[str, str], within: tuple[str, ...]) -> Sequence[Expression]:
    if name in within:
        raise DiceError(f"These macros would use each other for ever: `{'` → `'.join((*within, name))}`.")
    if len(within) >= limits.MACRO_DEPTH:
        raise LimitError(f"Macros can use each other at most {limits.MACRO_DEPTH} deep.")
    body = _applied(macros[name], _changes(macros[name], macros, (*within, name), is_strict=True))
    try:
        return parse_rolls(body, Mode.STRICT)
    except DiceError as error:
        raise type(error)(f"The macro `{name}` does not work: {error.reason}") from None


def _in_place(mention: Mention, line: str, rolls: Sequence[Expression]) -> str:
    first, name = rolls[0], mention.key
    before, after = line[: mention.start], line[mention.end :]
    if len(rolls) == 1 and first.repeats == 1:
        label = re.sub(r"[\[\]]", "", f"{name}: {first.comment}" if first.comment else name)
        return f"({first.text})" + ("" if after.lstrip().startswith("[") else f"[{label}]")
    if not (re.search(r"(?:^|[;|])\s*$", before) and re.match(r"\s*(?:$|[;|#])", after)):
        raise DiceError(f"The macro `{name}` is several rolls, so it has to stand alone.")
    return spell_rolls(rolls)


def _could_add(mention: Mention, macros: Mapping[str, str], within: tuple[str, ...]) -> bool:
    """Whether a name beside other dice may be meant as more dice, as `bless` is and `stealth` is not."""
    try:
        first, *others = _rolls_of(mention.key, macros, within)
    except DiceError:
        return False  # a macro that does not work must not break a line that only shares a word with it
    if (
        others
        or first.repeats > 1
        or isinstance(first.tree, SystemCall)
        or re.search(D20, first.text.lower())
    ):
        return False
    words, tree = mention.key.split("_"), unwrap(first.tree)
    if _holds(mention.roll, first.text) or mention.next_word in vocabulary.CHECKS:
        return False
    if not vocabulary.ADDITIONS.keys().isdisjoint(words):
        return True
    has_dice = any(isinstance(node, Dice) for node in walk(tree))
    has_own_bonus = isinstance(tree, Sum) and any(isinstance(unwrap(term), int) for term in tree.terms)
    is_whole_roll = has_own_bonus or isinstance(tree, Chain | ToHit) or vocabulary.NAMES.issuperset(words)
    return not (has_dice and is_whole_roll)


def _holds(roll: str, term: str) -> bool:
    """Whether the roll has this term already, as `d20+1d4 bless` has."""

    def bare(text: str) -> str:
        return re.sub(rf"{lexicon.LABEL}|\s|(?<![0-9])1(?=d)", "", text.lower()).lstrip("+-")

    return bool(
        re.search(rf"(?<![0-9a-z]){re.escape(bare(term))}(?![0-9d])", " ".join(map(bare, roll.split())))
    )


def _refuse_slip(text: str, mention: Mention, macros: Mapping[str, str], within: tuple[str, ...]) -> None:
    """Ask about a word that is nearly a saved name, if that name would have changed the roll."""
    if mention.key in vocabulary.KNOWN or not (name := nearest(mention.key, macros)):
        return
    meant = mention._replace(key=name)
    if mention.is_operand:
        spellings = [text[: mention.start] + name + text[mention.end :]]
    elif _could_add(meant, macros, within):
        spellings = [*_added(text, meant), _labelled(text, mention)]
    else:
        return
    reason = f"{quote(text[mention.start : mention.end])} is not saved, but `{name}` is."
    raise _asking(reason, text, mention, macros, spellings)


def _without(text: str, mention: Mention) -> tuple[str, str, str]:
    """What comes before the mention's roll, the roll without the name, and what comes after it."""
    start, end = mention.roll_start, mention.roll_start + len(mention.roll)
    before = re.sub(r"(?i)(?:\b(?:with|and)|w/|,)?\s*$", "", text[start : mention.start])
    roll = f"{before} {text[mention.end : end].strip()}".strip()
    return text[:start] + (" " if start else ""), roll, text[end:]


def _added(text: str, mention: Mention) -> Iterator[str]:
    """The line with the name added to the first arithmetic of its roll."""
    before, roll, after = _without(text, mention)
    end = 0
    for token in scan(lexicon.normalise(roll)):
        if token.role in NOTATION and token.text[0] not in "<>=≥≤":
            end = token.end
        elif end:
            break
    if end:
        yield f"{before}{roll[:end]}+{mention.key}{roll[end:]}{after and ' '}{after}"


def _labelled(text: str, mention: Mention) -> str:
    before, roll, after = _without(text, mention)
    rest = after[1:] if after.startswith("#") else after
    return f"{before}{roll} # {text[mention.start : mention.end]}{rest}"


def _asking(
    reason: str, text: str, mention: Mention, macros: Mapping[str, str], spellings: Sequence[str]
) -> DiceError:
    """Offer those spellings that work. Any other name in doubt is left for a label, so as not to ask again."""
    working = []
    for spelling in spellings:
        with suppress(DiceError):
            parse_rolls(_applied(spelling, _changes(spelling, macros, (), is_strict=True)))
            working.append(spelling)
    return DiceError(reason, place=Place(text, mention.start, mention.end), spellings=working)
