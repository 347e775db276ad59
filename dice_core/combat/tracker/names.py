"""Which combatants some words mean: `gob 2`, `g2`, `me`, `goblins`, `goblin 1 and 3`, `brom, ogre`."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from dice_core.combat.tracker.state import MOST_COMBATANTS, Participant
from dice_core.errors import DiceError, LimitError, Place, quote, which_of
from dice_core.text import nearest

_BETWEEN = re.compile(r"\s*(?:[,;&]|\band\b)\s*", re.IGNORECASE)
_RANGE = re.compile(r"(.*?)([0-9]{1,2}) ?(?:-|–|\.\.|to) ?([0-9]{1,2})")
_NUMBERS_IN_A_ROW = re.compile(r"(?<=s )[0-9]{1,2}(?: [0-9]{1,2})+$")  # only after a plural: `goblins 2 3 4`
_WORD = re.compile(r"[0-9]+|[^\W\d_]+|[^\w\s\x00-\x7f]")
_MOST_OFFERED = 5
_LONGEST_LINE = 300
_ENDINGS = {"s": "", "es": "", "ies": "y", "ves": "f", "men": "man"}
_SELF = ("me", "myself", "self", "i")
_GROUPS: dict[str, Callable[[Participant], bool]] = {
    **dict.fromkeys(("all", "everyone", "everybody"), lambda _: True),
    **dict.fromkeys(("party", "heroes", "players", "pcs", "allies"), lambda who: who.is_party),
    **dict.fromkeys(("foes", "enemies", "monsters"), lambda who: not who.is_party),
}


class UnknownNameError(DiceError):
    """The words fit nobody in the fight."""


def find_all(text: str, order: Sequence[Participant], user: int) -> list[Participant]:
    """Each once, in the order typed. Words that could mean either of two are refused."""
    check_length(text)
    if whole := [each for each in order if each.name.casefold() == text.strip().casefold()]:
        return whole
    found: dict[int, Participant] = {}
    kind = ""  # as in `goblin 1, 2 and 4`
    for piece in filter(None, _BETWEEN.split(_NUMBERS_IN_A_ROW.sub(_with_commas, text.strip()))):
        span = _RANGE.fullmatch(piece)
        numbers = range(int(span[2]), int(span[3]) + 1)[:MOST_COMBATANTS] if span else range(0)
        for name in [f"{span[1].strip()} {number}" for number in numbers] if span and numbers else [piece]:
            name = name.strip()
            whom = _find(f"{kind} {name}".strip() if name.isdecimal() else name, order, user, piece)
            found |= {each.id: each for each in whom}
            kind = name.rstrip("0123456789# ") or kind
    if not found:
        raise UnknownNameError("Who is that for? Name a combatant.")
    return [*found.values()]


def selves(order: Sequence[Participant], user: int) -> list[Participant]:
    """Who `me` is: those that this person joined as, or else all that they brought in."""
    own = sorted((each for each in order if each.player == user), key=lambda each: each.id)
    return [each for each in own if each.is_character] or own


def check_length(line: str) -> None:
    """Refuse a line that is too long to read on the event loop."""
    if len(line) > _LONGEST_LINE:
        raise LimitError(f"A line about combatants has at most {_LONGEST_LINE} characters.")


def complete(typed: str, names: Sequence[str]) -> list[str]:
    """Each way to finish the name that `typed` ends in, or to begin the next one."""
    if len(typed) > _LONGEST_LINE:
        return []
    starts = [match.start() for match in re.finditer(r"(?<!\w)\w", typed)][-8:]
    if not typed.strip() or re.search(r"(?:,|\b(?:to|on|and|from))\s+$", typed, re.IGNORECASE):
        starts.append(len(typed))
    for start in starts:
        words = words_of(typed[start:])
        if not (words and words[0].isdecimal()) and (
            fitting := [name for name in names if _begins(words, words_of(name), is_typing=True)]
        ):
            return [typed[:start] + name for name in fitting]
    return []


def words_of(name: str) -> list[str]:
    """Without case, accents or punctuation. A number is a word of its own."""
    plain = unicodedata.normalize("NFKD", re.sub("['’]", "", name).casefold())
    return _WORD.findall("".join(letter for letter in plain if not unicodedata.combining(letter)))


def _with_commas(numbers: re.Match[str]) -> str:
    return numbers[0].replace(" ", ",")


def _find(name: str, order: Sequence[Participant], user: int, typed: str) -> list[Participant]:
    words = words_of(name)
    if exact := [each for each in order if "".join(words_of(each.name)) == "".join(words)]:
        return _only(exact, typed)
    is_all = words[:1] in (["all"], ["both"], ["every"], ["each"])
    while words[1:] and words[0] in ("all", "both", "every", "each", "of", "the"):
        words = words[1:]
    if (word := " ".join(words)) in _SELF:
        if own := selves(order, user):
            return _only(own, typed)
        raise DiceError("You have no combatant of your own in this fight. Name one.")
    if word in _GROUPS:
        return [each for each in order if _GROUPS[word](each) and not each.is_dead]
    if words[:1] in (["dead"], ["down"], ["fallen"]) and not any(
        words_of(e.name)[:1] == words[:1] for e in order
    ):
        fallen = [each for each in order if each.is_down and not each.is_party]
        return _find(" ".join(words[1:]) or "foes", fallen, user, typed)
    named = {each: words_of(each.name) for each in order}
    for form in (words, *_singulars(words)):
        # `goblins` leaves out the `Goblin Boss`, if there is a `Goblin 1`.
        is_many = is_all or form is not words
        kin = [each for each, own in named.items() if form == own or (is_many and form == _kind(own))]
        fitting = kin or [each for each, own in named.items() if form and _begins(form, own)]
        if fitting and not (words[-1].isdecimal() and len(words) == 1):
            return fitting if is_many and not words[-1].isdecimal() else _only(fitting, typed)
    meant = nearest(name.casefold(), [each.name.casefold() for each in order])
    spellings = [each.name for each in order if each.name.casefold() == meant]
    raise UnknownNameError(
        f"Nobody in this fight is called {quote(name)}.",
        place=Place(typed, 0, len(typed)),
        spellings=spellings,
    )


def _only(fitting: list[Participant], typed: str) -> list[Participant]:
    if len(fitting) == 1:
        return fitting
    likeliest = sorted(fitting, key=lambda each: (each.is_down, each.id))
    raise which_of(typed, [each.name for each in likeliest], _MOST_OFFERED)


def _begins(typed: Sequence[str], own: Sequence[str], *, is_typing: bool = False) -> bool:
    """Whether each typed word begins one of the name's, in order. A number has to be whole."""
    rest = iter(own)
    return all(
        any(each == word if word.isdecimal() and not is_typing else each.startswith(word) for each in rest)
        for word in typed
    )


def _kind(words: list[str]) -> list[str]:
    return words[:-1] if words[1:] and words[-1].isdecimal() else words


def _singulars(words: list[str]) -> list[list[str]]:
    return [
        [*words[:place], word.removesuffix(plural) + singular, *words[place + 1 :]]
        for place, word in enumerate(words)
        for plural, singular in _ENDINGS.items()
        if word.endswith(plural) and len(word) > 3
    ]
