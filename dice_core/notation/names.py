"""Which words can be saved names, and where a line mentions them."""

import re
from collections.abc import Collection, Container, Iterator
from typing import NamedTuple

from dice_core.errors import DiceError, quote
from dice_core.notation import lexicon
from dice_core.notation.reader import comment_start, pieces
from dice_core.notation.speech.labels import sounds_like_a_rule
from dice_core.notation.speech.scanner import compiled, scan
from dice_core.notation.speech.tokens import Role
from dice_core.systems import SYSTEMS

LONGEST_NAME = 32

_BUILT_IN = {*lexicon.FUNCTIONS, *SYSTEMS}
# Other words of speech, such as `best` and `vs`, can be names: a name wins where dice can stand.
_NEVER_A_NAME = (
    r"drop(?:s|ped|ping)?|keep(?:s|ing)?|reroll(?:s|ed|ing)?|explod(?:es?|ed|ing)|highest|lowest"
    r"|plus|minus|times|twice|doubled?|half|halved?|crit"
)
_WORD = rf"{lexicon.WORD}(?:['’]\w+)*+"
_NOT_A_NAME = rf'{lexicon.LABEL}|"[^"]*"|“[^”]*”'
_WORDS_AND_DICE = rf"{_NOT_A_NAME}|(?P<dice>(?a:{lexicon.DICE})(?!\w)|{lexicon.SYSTEM})|(?<!\w)(?:[0-9]+x)?(?P<word>{_WORD})"
_OPERATOR_BEFORE = r"(?:(?<!w)/|[-+*(,{<>=≥≤]|\b(?:plus|minus|vs\s+ac)|(?<!\S)-b)\s*$"
_DICE_AFTER = rf"[\s:]*(?:-\s)?\s*[0-9]*{lexicon.DIE}"


class Mention(NamedTuple):
    """A word in a roll, or several that make up one saved name."""

    key: str
    start: int
    end: int
    is_operand: bool  # it stands where dice must
    roll: str  # all of that roll, without its comment
    roll_start: int
    next_word: str


def name_key(name: str) -> str:
    """How a name is stored and looked up: `Hunter's Mark` is `hunters_mark`."""
    return "_".join(lexicon.normalise(name).casefold().replace("'", "").replace("’", "").split())


def check_name(name: str, reserved: Collection[str] = ()) -> str:
    """The name's key, if it can never be mistaken for anything else in a roll."""
    key = name_key(name)
    if not re.fullmatch(lexicon.WORD, key) or len(key) > LONGEST_NAME:
        raise DiceError(
            f"{quote(name)} cannot be a name. Start with a letter, and use up to {LONGEST_NAME} letters, "
            "digits or spaces, as in `long sword`."
        )
    has_notation = any(len(word) > 1 and lexicon.is_notation(word) for word in name.split())
    if has_notation or not _is_free(key) or re.fullmatch(_NEVER_A_NAME, key) or key in reserved:
        raise DiceError(f"{quote(name)} already means something in a roll. Pick another name.")
    return key


def possible_names(text: str) -> set[str]:
    """The keys of the single words that could be saved names, or parts of them."""
    return {mention.key for mention in mentions(lexicon.normalise(text), ())}


def starts_with_name(text: str) -> bool:
    """Whether a name stands where dice must, and so cannot be a label."""
    return any(mention.is_operand for mention in mentions(lexicon.normalise(text), ()))


def mentions(text: str, saved: Container[str]) -> Iterator[Mention]:
    """Each word of normalised text that is, or could have been, a saved name."""
    for start, end in pieces(text, ";|"):
        yield from _in_roll(text[start : comment_start(text, start, end)], start, saved)


def _in_roll(roll: str, offset: int, saved: Container[str]) -> Iterator[Mention]:
    found = list(compiled(_WORDS_AND_DICE).finditer(roll))
    words = list(_joined_into_names([match for match in found if match["word"]], roll, saved))
    if not words:
        return
    rules = [token for token in scan(roll) if token.role not in (Role.WORD, Role.TERM, Role.STRAY)]
    has_dice = any(match["dice"] for match in found)
    operands = {word for word in words if _is_beside_an_operator(roll, *word[1:], has_dice=has_dice)}
    if not has_dice and not any(key in saved for key, _, _ in operands):
        operands.update(_the_roll_itself(roll, words, saved))
    for word in words:
        key, start, end = word
        is_operand = word in operands
        is_rule = sounds_like_a_rule(key) or any(rule.start <= start and end <= rule.end for rule in rules)
        if is_operand if key in saved and is_operand else not is_rule:
            following = compiled(rf"\s*({_WORD}|)").match(roll, end)
            next_word = following[1].lower() if following else ""
            yield Mention(key, offset + start, offset + end, is_operand, roll, offset, next_word)


_Word = tuple[str, int, int]  # its key, its start and its end


def _joined_into_names(matches: list[re.Match[str]], roll: str, saved: Container[str]) -> Iterator[_Word]:
    """Take the longest saved name at each word, as `sleight of hand` before `sleight`."""
    position = 0
    for match in matches:
        start = match.start("word")
        if start < position:
            continue
        key, position = name_key(match["word"]), match.end()
        longer, end = key, position
        while len(longer) < LONGEST_NAME and (
            more := compiled(r"(?:\s+|-)(\w+(?:['’]\w+)*)").match(roll, end)
        ):
            is_subtracted = more[0][0] == "-" and key in saved and end == position
            if (
                is_subtracted
                or (len(more[1]) > 1 and lexicon.is_notation(more[1]))
                or more[1].lower() == "crit"
            ):
                break
            longer, end = f"{longer}_{name_key(more[1])}", more.end()
            if longer in saved:
                key, position = longer, end
        if _is_free(key) and not compiled(r":(?!\s+[0-9]*d[0-9])").match(roll, position):  # not `hp:`
            yield key, start, position


def _is_beside_an_operator(roll: str, start: int, end: int, *, has_dice: bool) -> bool:
    before, after = roll[:start], roll[end:]
    if compiled(_DICE_AFTER).match(after):  # as in `1d8 + sneak 3d6`
        return False
    if (
        compiled(r"[^\W\d][-/]$").search(before)
        and has_dice
        and not compiled(r"[-+*/(,{]\s*\w+[-/]$|^\s*\w+[-/]$").search(before)
    ):
        return False  # a part of a label, as in `d20 sleight-of-hand`
    if compiled(r"\s\($|^\s*\($").search(before) and after.lstrip()[:1] == ")" and has_dice:
        return bool(
            compiled(_OPERATOR_BEFORE).search(before[:-1]) or compiled(r"\s*\)\s*[-+*/d]").match(after)
        )
    is_first = not compiled(r"[^\sx0-9]|[0-9]\s*$").search(before)
    return bool(
        compiled(_OPERATOR_BEFORE).search(before) or (is_first and compiled(r"\s*[-+*/<>=≥≤\[]").match(after))
    )


def _the_roll_itself(roll: str, words: list[_Word], saved: Container[str]) -> list[_Word]:
    """With no dice typed, the first saved name is the roll: `stealth with advantage`."""
    if compiled(r"\s*[-+]?[0-9]+(?![0-9]|\s*(?:x|times))").match(roll):
        return []
    names = [word for word in words if word[0] in saved]
    return sorted(names, key=lambda word: sounds_like_a_rule(word[0]))[:1] or words[:1]


def _is_free(name: str) -> bool:
    return name not in _BUILT_IN and not lexicon.is_notation(name)
