"""Saved names, expanded in the text before it is parsed.

A macro becomes `(its dice)[its name]`. So it acts as if in parentheses, the breakdown shows its
name, and the expanded line means the same to someone who has not saved it. A saved name that stands
beside other dice is put in quotes, which makes it a label, unless it could be meant to add to them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from dice_core import limits
from dice_core.errors import DiceError, LimitError, Place, quote
from dice_core.notation import lexicon
from dice_core.notation.additions import as_addition, as_comment, could_add
from dice_core.notation.expression import Expression, spell_rolls
from dice_core.notation.mode import Mode
from dice_core.notation.names import Mention, mentions
from dice_core.notation.reader import is_readable, parse_rolls, refuse_too_long, respell
from dice_core.notation.speech import vocabulary
from dice_core.notation.speech.fuzzy import slip_for

# After an attack's damage come its options, the way to hit first. No roll in strict spelling has these.
_ATTACK = (
    rf"(?P<damage>(?:{lexicon.LABEL}|(?!d20\b)[^#;\[])+?)\s"
    r"(?P<options>(?:bonus:|hit:|dc:[0-9]+ [a-z]{3}\b)[^#]*)(?P<comment>#.*)?"
)


class _Change(NamedTuple):
    mention: Mention
    text: str


def expand_macros(text: str, macros: Mapping[str, str]) -> str:
    """Replace each name in `macros`, whose keys are as `check_name` gives them and whose texts are strict."""
    return _applied(text, _Macros(macros).changes(text)) if macros else text


def split_attack(stored: str) -> tuple[str, str]:
    """A macro's dice, and its options if it is a whole attack, such as `1d8+4 bonus:+7`."""
    attack = re.fullmatch(_ATTACK, stored) if ":" in stored else None
    if not attack:
        return stored, ""
    return f"{attack['damage']} {attack['comment'] or ''}".strip(), attack["options"].strip()


def spell_macro(name: str, text: str, macros: Mapping[str, str], *, may_be_stored: bool = False) -> str:
    """The strict text to save under `name`, with other macros left as names. Strict text stays as typed.

    A leading sign means what it does in a roll, where `+5` is for a d20, unless the text `may_be_stored`
    already, as in an export.
    """
    # Its own name is among them, so that a use of it is seen to be a cycle.
    if may_be_stored or not re.match(r"\s*[-+]\s*(?:[0-9]+\s*(?:$|[#;])|d(?:%|20))", lexicon.normalise(text)):
        with suppress(DiceError):
            _Macros({**macros, name: text}).rolls_of(name)
            return text
    saved = _Macros({**macros, name: text}, within=(name,))
    changes = list(saved.changes(text))
    spelled, rest = "", respell(_applied(text, changes))
    for mention, expansion in changes:
        if mention.is_operand:
            before, found, rest = rest.partition(expansion)
            if not found:
                raise DiceError(f"That would change the dice inside `{mention.key}`, so type them out.")
            spelled += before + mention.key
    _Macros({**macros, name: spelled + rest}).rolls_of(name)
    return spelled + rest


def _applied(text: str, changes: Iterable[_Change]) -> str:
    expanded, position = "", 0
    for mention, replacement in changes:
        expanded += text[position : mention.start] + replacement
        position = mention.end
        if len(expanded) > limits.CHARACTERS:
            raise LimitError(f"With its macros expanded, that is over {limits.CHARACTERS:,} characters.")
    return expanded + text[position:]


class _Macros:
    """Someone's macros, each read at most once."""

    def __init__(self, texts: Mapping[str, str], within: tuple[str, ...] = ()) -> None:
        self._texts = texts
        self._within = within  # those whose text is being read
        self._read: dict[tuple[str, int], Sequence[Expression]] = {}

    def changes(self, text: str, *, with_offers: bool = True) -> Iterator[_Change]:
        """What each saved name in a typed line becomes."""
        refuse_too_long(text)
        plain = lexicon.normalise(text)
        for mention in mentions(plain, self._texts):
            if doubt := self._doubt(text, mention):
                reason, spellings = doubt
                working = filter(self._works, spellings if with_offers else ())
                raise DiceError(reason, place=Place(text, mention.start, mention.end), spellings=working)
            if mention.key in self._texts and mention.is_operand:
                yield _Change(mention, self._in_place(mention, plain))
            elif mention.key in self._texts and mention.key not in vocabulary.KNOWN:
                yield _Change(mention, f'"{text[mention.start : mention.end]}"')

    def rolls_of(self, name: str) -> Sequence[Expression]:
        within = self._within
        if name in within:
            raise DiceError(f"These macros would use each other for ever: `{'` → `'.join((*within, name))}`.")
        if len(within) >= limits.MACRO_DEPTH:
            raise LimitError(f"Macros can use each other at most {limits.MACRO_DEPTH} deep.")
        if (key := (name, len(within))) not in self._read:
            self._within = (*within, name)
            try:
                self._read[key] = self._read_strictly(name)
            finally:
                self._within = within
        return self._read[key]

    def _read_strictly(self, name: str) -> Sequence[Expression]:
        text = split_attack(self._texts[name])[0]
        plain = lexicon.normalise(text)
        used = (each for each in mentions(plain, self._texts) if each.key in self._texts)
        body = _applied(text, (_Change(each, self._in_place(each, plain)) for each in used))
        try:
            return parse_rolls(body, Mode.STRICT)
        except DiceError as error:
            raise type(error)(f"The macro `{name}` does not work: {error.reason}") from None

    def _in_place(self, mention: Mention, line: str) -> str:
        name, before, after = mention.key, line[: mention.start], line[mention.end :]
        first, *others = rolls = self.rolls_of(name)
        if not others and first.repeats == 1:
            label = re.sub(r"[\[\]]", "", f"{name}: {first.comment}" if first.comment else name)
            return f"({first.text})" + ("" if after.lstrip().startswith("[") else f"[{label}]")
        if before.rstrip()[-1:] not in ";|" or after.lstrip()[:1] not in ";|#":
            raise DiceError(f"The macro `{name}` is several rolls, so it has to stand alone.")
        return spell_rolls(rolls)

    def _doubt(self, text: str, mention: Mention) -> tuple[str, list[str]] | None:
        """Why a name, or a slip for one, cannot be taken as it stands, and what may have been meant."""
        name: str | None = mention.key
        if name not in self._texts:
            name = None if name in vocabulary.KNOWN else slip_for(mention.key, self._texts)
        if name is None or (mention.is_operand and name == mention.key):
            return None
        slip = f"{quote(text[mention.start : mention.end])} is not saved, but `{name}` is."
        if mention.is_operand:
            return slip, [text[: mention.start] + name + text[mention.end :]]
        meant = mention._replace(key=name)
        # A macro that does not work must not break a line that only shares a word with it.
        with suppress(DiceError):
            if could_add(meant, self.rolls_of(name)):
                either = f"`{name}` is a saved name, so it could add to this roll or only label it."
                spellings = [as_addition(text, meant), as_comment(text, mention)]
                return either if name == mention.key else slip, spellings
        return None

    def _works(self, text: str) -> bool:
        with suppress(DiceError):
            return is_readable(_applied(text, self.changes(text, with_offers=False)))
        return False
