"""Abilities that are made of others: Multiattack, and most legendary actions."""

import re
from dataclasses import dataclass, field
from typing import TypeAlias

from dice_core.creatures.actions import Action, Aim, When
from dice_core.importers.stat_blocks.abilities.clauses import Clauses, Unread, count_of

Choice: TypeAlias = tuple[str, ...]
Steps: TypeAlias = tuple[Choice, ...]

_MOST_STEPS = 20
_MOST_OPTIONS = 8


@dataclass(slots=True)
class Routine:
    """The ways to take one ability, while they are being read. Names in the text stand as `{name}`."""

    attacks: list[Action]
    spells: Choice
    cantrips: Choice
    heads: int = 0
    options: list[Steps] = field(default_factory=lambda: [()])
    needs: When = When.ALWAYS
    follow_up: tuple[str, str] | None = None  # an attack, and another that is made if it hits
    is_partial: bool = False

    def add(self, choice: Choice, times: int = 1) -> None:
        if not choice or len(self.options[-1]) + times > _MOST_STEPS:
            raise Unread("nothing to do, or too much")
        self.options[-1] += (choice,) * times

    def offer(self, steps: Steps) -> None:
        if len(self.options) >= _MOST_OPTIONS:
            raise Unread("too many ways")
        self.options.append(steps)

    def any_attack(self, reach: str | None) -> Choice:
        return tuple(each.name for each in self.attacks if reach != ("melee" if each.is_ranged else "ranged"))


ROUTINES = Clauses[Routine]()

_NAME = r"(?:\([a-z]\) )?(?:its |an? |the )?\{[^{}]+\}"
_CHOICE = rf"(?:either )?(?P<choice>{_NAME}(?:(?:,? or |, (?={_NAME},? or ))(?:with )?{_NAME})*)"
_COMBINATION = rf"(?P<choice>{_NAME}(?:<or>{_NAME})*)"
_ATTACKS = r"(?:(?P<reach>melee|ranged) )?(?:weapon |other )?attacks?"
_TIMES = {"twice": 2, "three times": 3, "four times": 4}
_ONE_USE = r"(?:(?:a|one) use of |one )?"


def marked(sentence: str, names: Choice) -> str:
    """The sentence with each of these names, singular or plural, as `{Name}`."""
    sentence = re.sub(r"\bspellcasting to cast | \(level \d version\)|[{}]", "", sentence)
    stems = {re.sub(r"[- ]", "", name.lower()).removesuffix("s"): name for name in names}
    spellings = (re.sub(r"\\[- ]", " ?", re.escape(name.lower().removesuffix("s"))) for name in names)
    pattern = rf"\b(?:{'|'.join(sorted(filter(None, spellings), key=len, reverse=True)) or '(?!)'})s?\b"
    return re.sub(
        pattern, lambda m: f"{{{stems.get(m[0].replace(' ', '').removesuffix('s'), m[0])}}}", sentence
    )


def _choice(routine: Routine, words: str) -> Choice:
    names = re.findall(r"\{([^{}]+)\}", words)
    return tuple(each for name in names for each in (routine.spells if name == "Spellcasting" else [name]))


@ROUTINES.on(
    rf"<count> {_CHOICE} attacks?(?: or (?P<other>{_NAME}) attack)?",
    rf"<count> (?:{_ATTACKS},? )?(?:either )?(?:with|to) {_CHOICE}",
    rf"<count> {_ATTACKS},? using {_COMBINATION} in any combination",
    r"<count> (?P<choice>\{[^{}]+\})",
)
def _attacks(routine: Routine, match: re.Match[str]) -> None:
    routine.add(_choice(routine, match[0]), count_of(match["count"]))


@ROUTINES.on(rf"<count> {_ATTACKS}")
def _any_attacks(routine: Routine, match: re.Match[str]) -> None:
    routine.add(routine.any_attack(match["reach"]), count_of(match["count"]))


@ROUTINES.on(rf"<count> {_ATTACKS}, only one of which can be (?:with )?{_CHOICE}(?: attack)?")
def _only_one(routine: Routine, match: re.Match[str]) -> None:
    attacks, rare = routine.any_attack(match["reach"]), _choice(routine, match["choice"])
    routine.add(tuple(name for name in attacks if name not in rare), count_of(match["count"]) - 1)
    routine.add(attacks)


@ROUTINES.on(rf"<count> {_ATTACKS}, each one with a different weapon")
def _all_different(routine: Routine, match: re.Match[str]) -> None:
    attacks, count = routine.any_attack(match["reach"]), count_of(match["count"])
    for first in range(min(count, _MOST_STEPS)):
        routine.add(attacks[first::count])


@ROUTINES.on(rf"as many {_CHOICE} attacks as it has heads")
def _one_a_head(routine: Routine, match: re.Match[str]) -> None:
    if not routine.heads:
        raise Unread(match[0])
    routine.add(_choice(routine, match[0]), routine.heads)


@ROUTINES.on(rf"(?P<dice>[1-9])d(?P<sides>[1-9]) {_CHOICE} attacks")
def _rolled(routine: Routine, match: re.Match[str]) -> None:
    routine.add(_choice(routine, match[0]), int(match["dice"]) * (int(match["sides"]) + 1) // 2)
    routine.is_partial = True


@ROUTINES.on(rf"uses? {_CHOICE}(?: (?P<times>once|{'|'.join(_TIMES)}))?")
def _uses(routine: Routine, match: re.Match[str]) -> None:
    routine.add(_choice(routine, match[0]), _TIMES.get(match["times"], 1))


@ROUTINES.on(r"casts (?:a|one) (?P<what>cantrip|\{Cantrip\}|spell)(?: from its list<words>as normal)?")
def _casts(routine: Routine, match: re.Match[str]) -> None:
    routine.add(routine.spells if match["what"] == "spell" else routine.cantrips)


@ROUTINES.on(r"or|alternatively|^in \w+ form")
def _otherwise(routine: Routine, match: re.Match[str]) -> None:
    routine.offer(())


@ROUTINES.on(
    r"(?:it |self )?can replace "
    rf"(?P<many>one|two|any|the {_NAME})(?: of (?:those|these|the|its))?(?: attacks?)? "
    rf"with {_ONE_USE}{_CHOICE}(?: attack)?",
    rf"(?P<many>each) of which it can replace with {_ONE_USE}{_CHOICE}",
    rf"can (?:use|make) {_ONE_USE}{_CHOICE}(?: attack)? (?:in place|instead) of (?P<many>[\w {{}}]+)$",
    rf"^when {_CHOICE} is available, it can use the \w+ in place of (?P<many>[\w {{}}]+)$",
)
def _replacing(routine: Routine, match: re.Match[str]) -> None:
    new, old, words = (
        _choice(routine, match["choice"]),
        _choice(routine, match["many"]),
        match["many"].split(),
    )
    for number, steps in enumerate(list(routine.options)):
        places = [place for place, step in enumerate(steps) if not old or set(step) & set(old)]
        if "two" in words:  # one thing for both of them
            routine.offer((*(step for place, step in enumerate(steps) if place not in places[-2:]), new))
            continue
        places = places if {"any", "each"} & set(words) else places[-1:]
        routine.options[number] = tuple(
            tuple(dict.fromkeys(step + new)) if place in places else step for place, step in enumerate(steps)
        )


@ROUTINES.on(rf"^if that attack hits, self can make one {_CHOICE} attack against the same target")
def _if_it_hits(routine: Routine, match: re.Match[str]) -> None:
    if not routine.options[-1]:
        raise Unread(match[0])
    routine.follow_up = routine.options[-1][-1][0], _choice(routine, match[0])[0]


@ROUTINES.on(r"^immediately after dealing damage to a creature that (?:is|was) already bloodied")
def _after_blood(routine: Routine, match: re.Match[str]) -> None:
    routine.needs = When.TARGET_BLOODIED


def is_attack(action: Action) -> bool:
    """Whether "makes two attacks" can mean it."""
    return action.to_hit is not None and action.aim is Aim.ENEMY and not action.costs


ROUTINES.ignore(
    r"self|it|can|then|also|and|makes?|either|on itself",
    # The list that follows says which.
    rf"<count> {_ATTACKS}(?::|(?= \w+ with ))",
    # A step is skipped anyway when it cannot be taken.
    r"if (?:it can|available|it is available|able|self is grappling a creature)|^while flying",
    rf"^if it has {_NAME} drawn|\(\w+ form\)|^before or after teleporting",
    r"(?:^in hybrid form, it can )?attack like an? \w+(?: or an? \w+)?",
    r"(?:can )?(?:moves?|fly) up to (?:half )?its (?:fly )?speed(?: without provoking opportunity attacks)?",
    r"(?:magically )?(?:teleports?|\{Teleport\})(?:, along with <words>,)? up to \d+ feet <words> it can see",
)
