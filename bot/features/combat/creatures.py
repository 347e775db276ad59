"""Saved creatures: the options that name them, and the options that they hold."""

import re
from collections.abc import Iterable

from bot.features.combat.attack_options import DAMAGE, DEFENCES, HP, OPTIONS
from bot.features.combat.attacks import idle_options, read_attack, read_defence
from bot.features.names import find_name, key_of, names_in, split_name
from bot.framework.line import read_options
from bot.framework.options import Text, Whole
from bot.framework.request import Options
from bot.storage.records import Saved
from dice_core.combat import Attack, limits
from dice_core.errors import DiceError, quote
from dice_core.notation import LABEL, possible_names
from dice_core.text import nearest

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {"a": 1, "an": 1, "a pair of": 2, "a dozen": 12} | {word: n for n, word in enumerate(_NUMBERS, 1)}
_BEFORE = re.compile(
    rf"(?P<count>[0-9]+)(?:[x×]\s*|\s+[x×](?![^\W\d])\s*|\s+(?=[^\W\d])(?!d\s*[0-9%f{{]\d*\b|\w+\s?[:=]|(?:hp|ac|bonus|hit|dc)(?![^\W\d])))"
    rf"|(?P<word>{'|'.join(sorted(_COUNTS, key=len, reverse=True))})\s+(?=[^\W\d])(?!d[0-9%]|\w+\s?[:=])",
    re.IGNORECASE,
)
_AFTER = re.compile(
    r"^(?:[^\W\d][\w'’.-]*\s+)+?(?P<all>\(?[x×*]\s?(?P<count>[0-9]+)\)?)(?!\S)", re.IGNORECASE
)
_COPIES = Whole("Nx", "", 1, limits.COMBATANTS_ON_A_SIDE)


class CreatureName(Text):
    """A saved creature."""

    completes_names = True

    def names(self, saved: Saved) -> Iterable[str]:
        return saved.creatures

    def may_use_saved(self, text: str) -> bool:
        return bool(possible_names(text) or re.search(r"[^\W\d]{3}", text))

    def needs_saved(self, text: str) -> bool:
        return True

    def creatures_in(self, text: str, saved: Saved) -> Iterable[str]:
        return names_in(re.sub(r"(?i)\b[0-9]+x", "", text), saved.creatures)


def split_count(text: str, saved: Saved) -> tuple[int | None, str]:
    """From `3x goblin`, `3 goblins`, `three goblins` or `goblin x3`: how many, and the rest."""
    before = _BEFORE.match(text)
    if before and not (before["word"] and find_name(split_name(text, saved)[0], saved.creatures)):
        count = _COUNTS[before["word"].lower()] if before["word"] else _COPIES.parse(before["count"])
        return count, text[before.end() :]
    if after := _AFTER.match(text):
        return _COPIES.parse(after["count"]), text[: after.start("all")] + text[after.end() :].lstrip()
    return None, text


def stats_of(key: str, saved: Saved) -> Options:
    """What is stored is in strict spelling, so that it never comes to mean something else."""
    return _without_name(read_options(saved.creatures[key], OPTIONS, is_strict=True), saved)


def defences_of(name: str, saved: Saved) -> Options:
    """The options of a saved creature that matter to someone attacking it."""
    if not (key := find_name(name, saved.creatures)):
        raise DiceError(f"There is no saved creature {quote(name)}. {advice_on(name, saved)}")
    return expanded(
        Options({n: text for n, text in stats_of(key, saved).texts.items() if n in DEFENCES}), saved
    )


def stats_to_store(typed: str, saved: Saved) -> str:
    """The strict spelling of one combatant, or of only a target such as `hp:59 ac:11`."""
    if ";" in re.sub(LABEL, "", typed) or re.match(r"(?i)[0-9]+\s*[x×]", typed):
        raise DiceError("A creature is one combatant, with no `;` and no count such as `2x`.")
    said = read_options(typed, OPTIONS)
    options = expanded(_without_name(said, saved), saved)
    if HP not in options:
        raise DiceError("A creature needs hit points, as in `2d8+4 bonus:6 hp:59 ac:11`.")
    read_defence(options)
    if DAMAGE in options:
        refuse_idle(read_attack(options), options)
    elif attacking := [name for name in options.texts if name not in DEFENCES]:
        raise DiceError(f"`{attacking[0]}` belongs to an attack, so put its damage first, such as `2d8+4`.")
    if said == read_options(typed, OPTIONS, is_strict=True):
        return typed
    damage, mark, comment = said.text(DAMAGE).partition("#")
    return " ".join(f"{damage} {said.changed(dice=None)} {mark}{comment}".split())


def expanded(options: Options, saved: Saved) -> Options:
    return Options({name: OPTIONS[name].expand(text, saved) for name, text in options.texts.items()})


def refuse_idle(attack: Attack, options: Options) -> None:
    """A combatant's defences are its own, and answer the enemy's attacks, so they are never idle."""
    for name, reason in idle_options(attack, options).items():
        if name in options.texts and name not in DEFENCES:
            raise DiceError(f"`{name}` would have no effect: {reason}.")


def advice_on(name: str, saved: Saved) -> str:
    meant = nearest(key_of(name), saved.creatures)
    return f"Did you mean {quote(meant)}?" if meant else "Save one with `/creature save`."


def _without_name(options: Options, saved: Saved) -> Options:
    name, damage = split_name(options.text(DAMAGE), saved._replace(creatures={}))
    if name and not damage:
        raise DiceError(f"{quote(name)} is neither damage, such as `2d8+4`, nor an option, such as `hp:59`.")
    return options.changed(dice=damage)
