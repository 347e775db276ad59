"""A typical hero of each class and level, from SRD 5.2.1.

Each class is a table in `classes/`, which `template` reads. Its `[class]` holds what the figures are
worked out from, its `[columns]` are figures of its own, and the rest are fields of a `Creature`.
"""

import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from dice_core.creatures.abilities import score_modifier
from dice_core.creatures.actions import slot_pool
from dice_core.creatures.creature import Creature
from dice_core.creatures.experience import proficiency_at
from dice_core.creatures.heroes.template import at_level, filled
from dice_core.creatures.rules import Ability, Edition
from dice_core.creatures.spells.cast import cantrip_dice
from dice_core.creatures.stored import VERSION, from_json
from dice_core.errors import DiceError, quote
from dice_core.text import listed

CLASSES = (
    *("barbarian", "bard", "cleric", "druid", "fighter", "monk"),
    *("paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard"),
)
USUAL_PARTY = ("fighter", "rogue", "cleric", "wizard")
LEVELS = range(1, 21)

_IMPROVEMENTS = (4, 8, 12, 16, 19)  # the last is taken in place of an Epic Boon
_HIGHEST_SCORE = 20
# For each level of slot, the caster levels at which one more is gained.
_SLOTS_GAINED = (
    (1, 1, 2, 3),
    (3, 3, 4),
    (5, 5, 6),
    (7, 8, 9),
    (9, 10, 18),
    (11, 19),
    (13, 20),
    (15,),
    (17,),
)


def hero(class_name: str, level: int) -> Creature:
    """Its spells are in `casting`, apart from cantrips that a feature changes."""
    if class_name.lower() not in CLASSES:
        raise DiceError(f"{quote(class_name)} is not a class. They are {listed(CLASSES)}.")
    if level not in LEVELS:
        raise DiceError(f"A hero's level is from {LEVELS[0]} to {LEVELS[-1]}, not {quote(level)}.")
    return _hero(class_name.lower(), level)


@cache
def _hero(class_name: str, level: int) -> Creature:
    return from_json(json.dumps({"version": VERSION, "creature": fields_of(class_name, level)}))


def fields_of(class_name: str, level: int) -> dict[str, Any]:
    """The hero as plain values, in the shape of a stored creature."""
    table = at_level(_table(class_name), level)
    basis = table.pop("class")
    scores = _scores(basis, level)
    figures = _figures(scores, level)
    fields: dict[str, Any] = filled(table, figures | table.pop("columns", {}))
    hit_die, proficiency = basis["hit_die"], figures["proficiency"]
    each_level = hit_die // 2 + 1
    more_hp, more_on_saves = filled([basis.get("more_hp", 0), basis.get("more_on_saves", 0)], figures)
    return fields | {
        "name": f"{class_name.title()} {level}",
        "edition": Edition.SRD_5_2_1,
        "level": level,
        "is_hero": True,
        "hit_die": hit_die,
        "hp": hit_die + each_level * (level - 1) + figures["con"] * level + more_hp,
        "initiative": figures["dex"],
        "modifiers": [figures[ability] for ability in Ability],
        "saves": [figures[each] + proficiency * (each in basis["saves"]) + more_on_saves for each in Ability],
        "pools": _slots(basis, level) + fields.get("pools", []),
        "assumed": [
            *fields["assumed"],
            " ".join(f"{ability.title()} {score}" for ability, score in scores.items()),
            "no species traits or feats or magic items",
        ],
    }


@cache
def _table(class_name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / "classes" / f"{class_name}.toml").read_text("utf-8"))


def _scores(basis: dict[str, Any], level: int) -> dict[Ability, int]:
    """Each point of an improvement goes to the first ability in `raises` that has room for it."""
    scores = dict(zip(Ability, basis["standard_array"], strict=True))
    for ability, points in basis["background"].items():
        scores[ability] += points
    improvements = sum(level >= each for each in (*_IMPROVEMENTS, *basis.get("more_improvements", ())))
    for _ in range(2 * improvements):
        scores[next(ability for ability in basis["raises"] if scores[ability] < _HIGHEST_SCORE)] += 1
    for ability, points in basis.get("more_scores", {}).items():
        scores[ability] += points
    return scores


def _figures(scores: dict[Ability, int], level: int) -> dict[str, int]:
    """What every class's table can name."""
    proficiency = proficiency_at(level)
    figures = {"level": level, "proficiency": proficiency, "cantrip_dice": cantrip_dice(level)}
    for ability, score in scores.items():
        modifier = score_modifier(score)
        figures[ability] = modifier
        figures[f"{ability}_trained"] = modifier + proficiency
        figures[f"{ability}_dc"] = 8 + modifier + proficiency
    return figures


def _slots(basis: dict[str, Any], level: int) -> list[dict[str, object]]:
    caster_level = {"full": level, "half": (level + 1) // 2, "none": 0}[basis.get("caster", "none")]
    counts = (sum(caster_level >= each for each in gained) for gained in _SLOTS_GAINED)
    return [{"name": slot_pool(slot), "size": count} for slot, count in enumerate(counts, 1) if count]
