"""A side of a fight as it is typed: `brom and ana`, `3 goblins, orc`, `Grok ogre hp:30`, or whole stats."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.features.combat.attack_options import AIMS, DAMAGE, HP, OPTIONS
from bot.features.combat.attacks import read_attack, read_defence
from bot.features.combat.counts import checked_count, split_count, too_many
from bot.features.combat.creatures import (
    CreatureName,
    advice_on,
    expanded,
    refuse_idle,
    stats_of,
)
from bot.features.names import find_name, names_in, split_name
from bot.framework.line import read_options
from bot.framework.request import Options
from bot.storage.records import Saved
from dice_core.combat import limits
from dice_core.combat.attack import Attack, Defence
from dice_core.errors import DiceError, Place, quote
from dice_core.notation import LABEL, key_of, normalise

_ASIDE = rf"{LABEL}|\([^()]*\)|\{{[^{{}}]*\}}|#[^;]*"
_SEPARATOR = re.compile(
    rf"{_ASIDE}|(?P<firm>[;\n])|(?P<soft>,(?![0-9]{{3}}\b)(?:\s*and\b\s*)?|\band\b\s*)|(?P<faint>[&+]|\b(?:plus|with)\b\s*|(?<=[^\W\d])\s(?=[0-9]+x?\s+[^\W\d]))",
    re.IGNORECASE,
)
_FIRST_OF_WORDS = re.compile(r"(?!(?i:with|hit|armou?r|to|vs)\b)[^\W\d]+\s+(?=[^\W\d]{2})")
_NAMED_DAMAGE = re.compile(r"\b(?:dice|damage|dmg)\s*[:=\s]\s*[0-9]", re.IGNORECASE)
# Before a creature's name, these make it another creature.
_KINDS = {
    "dire",
    "giant",
    "half",
    "young",
    "adult",
    "ancient",
    "elder",
    "baby",
    "greater",
    "lesser",
    "undead",
}
_NUMBER_FIRST = re.compile(r"\(?([0-9]+)\)?(?:\s+(?=[0-9]*d[0-9%])|$)", re.IGNORECASE)


class Combatants(CreatureName):
    """One side. `read_side` reads it, given what is saved."""

    keeps_pairs = True

    def names(self, saved: Saved) -> Iterable[str]:
        return (*saved.creatures, *saved.macros)

    def needs_saved(self, text: str) -> bool:
        return False  # a combatant with its own dice needs nothing saved


class Combatant(NamedTuple):
    name: str  # empty if none was typed
    copies: int
    options: Options  # with macros expanded
    attack: Attack
    defence: Defence


class _Entry(NamedTuple):
    """One combatant's text, cut up."""

    text: str
    copies: int | None
    name: str
    number: str  # a bare one, straight after the name
    options: Options
    creature: str | None  # the key of the saved one that it names


def read_side(text: str, saved: Saved) -> list[Combatant]:
    entries = [_entry(piece, saved) for piece in _pieces(text, saved)]
    if not entries:
        raise DiceError("Each side needs a combatant, such as `goblin 1d6+2 bonus:4 hp:7 ac:15`.")
    if sum(entry.copies or 1 for entry in entries) > limits.COMBATANTS_ON_A_SIDE:
        raise too_many()
    for entry in entries:
        _check_number(entry, entries)
    return [_combatant(entry, saved) for entry in entries]


def _pieces(text: str, saved: Saved) -> list[str]:
    """A `;` always parts combatants. A comma or "and" does so if a combatant follows, and not an option."""
    cuts = [match for match in _SEPARATOR.finditer(normalise(text)) if match.lastgroup]
    if len(cuts) > 20 * limits.COMBATANTS_ON_A_SIDE:
        raise too_many()
    starts = [cut.start() for cut in cuts] + [len(text)]
    pieces = [text[: starts[0]]]
    for cut, end in zip(cuts, starts[1:], strict=True):
        following = text[cut.end() : end]
        joined = pieces[-1] + text[cut.start() : end]
        is_one_name = len(joined) < 200 and any("_and_" in key for key in names_in(joined, saved.creatures))
        if is_one_name and cut[0].strip().lower() == "and":
            pieces[-1] = joined
        elif cut["firm"] or _starts_another(
            pieces[-1], following.strip(" ."), saved, is_faint=bool(cut["faint"])
        ):
            pieces.append(following)
        else:
            pieces[-1] = joined
    return [piece.strip(" ,.") for piece in pieces if piece.strip(" ,.")]


def _starts_another(before: str, text: str, saved: Saved, *, is_faint: bool) -> bool:
    """A faint separator, such as `+`, has other uses, so only a saved creature can follow one."""
    try:
        entry = _entry(text, saved)
        if is_faint:
            return entry.creature is not None and key_of(entry.name) not in saved.macros
        if not read_options(f"0 {text}", OPTIONS).text(DAMAGE).removeprefix("0"):
            return False  # it is only options
        if entry.name or entry.copies:
            return True
        earlier = _entry(before.strip(), saved)
    except DiceError:
        return False  # it is refused as a part of the one before
    if earlier.creature and DAMAGE not in earlier.options and HP in entry.options:
        raise DiceError(
            f"Is {quote(text)} the stats of {quote(earlier.name)}, or someone else? Use a `;` for that."
        )
    return DAMAGE in earlier.options


def _entry(text: str, saved: Saved) -> _Entry:
    copies, rest = split_count(text, saved)
    # The first of several words is the name's, whatever else it could mean, as in `Half Orc`.
    first = _FIRST_OF_WORDS.match(rest)
    options = read_options(rest[first.end() :] if first else rest, OPTIONS)
    name, damage = split_name(f"{first[0] if first else ''}{options.text(DAMAGE)}".strip(), saved)
    creature, number = _creature_named(name, saved), ""
    bare = _NUMBER_FIRST.match(normalise(damage)) if name and not _NAMED_DAMAGE.search(rest) else None
    # A lone number is damage only after a name that is not known, as in `prisoner 0 hp:9`.
    if bare and (creature or damage[bare.end() :]):
        number, damage = bare[1], damage[bare.end() :]
    if number and not copies and _is_plural(name, creature):  # as in `goblins (3)`
        copies, number = checked_count(number), ""
    return _Entry(text, copies, name, number, options.changed(dice=damage), creature)


def _is_plural(name: str, creature: str | None) -> bool:
    return creature is not None and not key_of(name).endswith(creature)


def _creature_named(name: str, saved: Saved) -> str | None:
    """By the whole name, or by its last words, so that `Grok ogre` is an ogre."""
    words = name.split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next(filter(None, (find_name(ending, saved.creatures) for ending in endings)), None)


def _check_number(entry: _Entry, side: Sequence[_Entry]) -> None:
    """`Orc 1; Orc 2` are names. Alone, `goblin 3` could be a name or a count."""
    if not entry.number:
        return
    namesakes = [other for other in side if key_of(other.name) == key_of(entry.name)]
    if not entry.copies and (entry.number == "1" or namesakes[1:]):
        return
    bare = re.search(rf"(?<=\s)\(?{entry.number}\b\)?", normalise(entry.text))
    start, end = bare.span() if bare else (0, 0)
    one = " ".join(f"{entry.text[:start]} {entry.text[end:]}".split())
    raise DiceError(
        f"Is {quote(f'{entry.name} {entry.number}')} {entry.number} of them, or one with that name? "
        f"If {entry.number} is its damage, write `dice:{entry.number}`.",
        place=Place(entry.text, start, end),
        spellings=[] if entry.copies or not int(entry.number) else [f"{entry.number}x {one}", one],
    )


def _combatant(entry: _Entry, saved: Saved) -> Combatant:
    typed, name = entry.options, f"{entry.name} {entry.number}".strip()
    # Someone who gives both damage and hit points means a new combatant, whatever its name.
    creature = None if DAMAGE in typed and HP in typed else entry.creature
    if creature is None and DAMAGE not in typed and name:
        raise DiceError(
            f"{quote(name)} has no damage, such as `1d8+3`, and is not a saved creature. "
            + advice_on(name, saved)
        )
    name = _name_of(entry, creature, saved) if creature else name
    try:
        options = expanded(_over(stats_of(creature, saved), typed) if creature else typed, saved)
        for needed, example in ((DAMAGE, "damage, such as `1d8+3`"), (HP, "hit points, such as `hp:12`")):
            if needed not in options:
                raise DiceError(f"A combatant needs {example}.")
        attack = read_attack(options)
        refuse_idle(attack, typed)
        return Combatant(name, entry.copies or 1, options, attack, read_defence(options))
    except DiceError as error:
        reason = f"{quote(name or entry.text)}: {error.reason}"
        raise type(error)(reason, place=error.place, spellings=error.spellings) from None


def _name_of(entry: _Entry, creature: str, saved: Saved) -> str:
    """What to call a saved creature. Words before its name are refused unless they are a name of its own."""
    kind, words = creature.replace("_", " "), entry.name.split()
    if _is_plural(entry.name, creature) and (entry.copies or 1) == 1:
        raise DiceError(f"How many is {quote(entry.name)}? Put the number first, as in `3 {words[-1]}`.")
    if find_name(entry.name, saved.creatures):
        return kind if entry.copies else f"{entry.name} {entry.number}".strip()
    own = next(words[:size] for size in range(len(words)) if find_name(" ".join(words[size:]), [creature]))
    own_name, place = " ".join(own), Place(entry.name, 0, len(entry.name))
    if others := names_in(own_name, saved.creatures):
        are_two = find_name(own_name, saved.creatures)
        raise DiceError(
            f"{quote(entry.name)} names both `{min(others)}` and `{creature}`. Put a comma between them.",
            place=place,
            spellings=[f"{own_name}, {kind}"] if are_two else [],
        )
    if not own_name[0].isupper() or own_name.lower() in _KINDS:
        raise DiceError(
            f"There is no saved creature {quote(entry.name)}. To give `{kind}` a name of its own, "
            f"start that with a capital, as in `Grok {kind}`."
        )
    return f"{own_name} ({kind}) {entry.number}".strip()


def _over(stats: Options, typed: Options) -> Options:
    """A typed way to hit takes the place of the saved one, whichever kind each is."""
    replaced = dict.fromkeys(AIMS if typed.texts.keys() & AIMS else ())
    return stats.changed(**replaced).changed(**typed.texts)
