"""How an affliction is spelt: its harms with "and" between them, "until", and its endings with "or"."""

from dataclasses import astuple
from typing import Any

from dice_core.creatures.conditions import Affliction, Ends, Figure, Regurgitation, Shift
from dice_core.errors import DiceError
from dice_core.importers.sheet.grammar import (
    Fields,
    Word,
    choice,
    either,
    fixed,
    flag,
    given,
    made,
    optional,
    phrase,
    several,
)
from dice_core.importers.sheet.words import CONDITION, COUNT, DICE, NUMBER, SAVE

_Part = tuple[str, Any]  # a field's name, and its value or one item of it
_Stage = tuple[tuple[_Part, ...], tuple[_Part, ...]]

_ENDS = {
    Ends.TARGET_START: "its turn starts",
    Ends.TARGET_END: "its turn ends",
    Ends.SOURCE_START: "the source's turn starts",
    Ends.SOURCE_END: "the source's turn ends",
    Ends.SOURCE_DOWN: "the source is down",
    Ends.DAMAGE: "it takes damage",
    Ends.SAVE_WHEN_HURT: "it saves when another hurts it",
    Ends.ATTACKING: "it attacks",
    Ends.ATTACKED: "it is attacked",
    Ends.ESCAPE: "it spends an action",
}
_FIGURE = choice({figure: figure.value for figure in Figure} | {Figure.AC: "AC"})
_HARMS = {
    "conditions": CONDITION,
    "damage": phrase("{} each turn", DICE),
    "shifts": made(
        phrase("{} to {}", DICE, _FIGURE), lambda x: Shift(x[1], x[0]), lambda x: (x.dice, x.figure)
    ),
    "occupies": fixed("occupying the source", True),
}
_ENDINGS = {
    "ends": choice(_ENDS),
    "turns": phrase("{} of its turns end", COUNT),
    "repeat": phrase("it makes a {}{}", SAVE, flag(" with disadvantage")),  # and `is_stubborn`
    "regurgitation": made(
        phrase("the source fails a DC {} con save after it deals {} damage", NUMBER, COUNT),
        lambda parts: Regurgitation(*reversed(parts)),
        lambda each: astuple(each)[::-1],
    ),
}
_LISTS = ("conditions", "shifts", "ends")


def _any_of(words: dict[str, Word]) -> Word:
    def part(field: str, word: Word) -> Word:
        return made(word, lambda value: (field, value), lambda pair: pair[1] if pair[0] == field else None)

    return either(*(part(field, word) for field, word in words.items()))


def _affliction(stages: tuple[_Stage, ...]) -> Affliction:
    (harms, endings), *worse = stages
    fields: Fields = {}
    for field, value in (*harms, *endings):
        if field in fields and field not in _LISTS:
            raise DiceError("An affliction has one damage each turn, one count and one save at most.")
        fields[field] = (*fields.get(field, ()), value) if field in _LISTS else value
    if "repeat" in fields:
        fields["repeat"], fields["is_stubborn"] = fields["repeat"]
    return Affliction(**fields, worsens_to=_affliction(tuple(worse)) if worse else None)


def _stages(affliction: Affliction) -> tuple[_Stage, ...]:
    fields = given(affliction)
    if affliction.repeat:
        fields["repeat"] = affliction.repeat, affliction.is_stubborn

    def parts(words: dict[str, Word]) -> tuple[_Part, ...]:
        names = [name for name in words if name in fields]
        return tuple(
            (name, x) for name in names for x in (fields[name] if name in _LISTS else [fields[name]])
        )

    worse = _stages(affliction.worsens_to) if affliction.worsens_to else ()
    return (parts(_HARMS), parts(_ENDINGS)), *worse


_STAGE = phrase(
    "{}{}",
    either(fixed("unaffected", ()), several(_any_of(_HARMS), "and")),
    optional(phrase(" until {}", several(_any_of(_ENDINGS), "or")), ()),
)
AFFLICTION = made(several(_STAGE, "worsening to"), _affliction, _stages)
