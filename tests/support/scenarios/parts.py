"""What scenarios are built from."""

from dataclasses import dataclass, fields, is_dataclass, replace

from dice_core.creatures.actions import Action, Cost, Pool, Timing
from dice_core.creatures.conditions import Save
from dice_core.creatures.creature import Creature
from dice_core.creatures.rules import Ability

ONE_USE = {"pools": (Pool("Use"),)}
USE = (Cost("Use"),)
DODGE = Save(13, Ability.DEX, halves=True)
HOLD_OUT = Save(13, Ability.CON)


@dataclass(frozen=True)
class Scenario:
    """`without` takes the mechanic out: it names a field that is reset, or maps values to others."""

    party: list
    foes: list
    without: str | dict
    then: tuple = ()  # the foes of a second fight
    after_rest: bool = False
    tactics: tuple = ("front", "front")
    first: int | None = None
    area: int | None = None
    uses_left: float = 1

    @property
    def stages(self):
        return [(self.foes, False), *([(self.then, self.after_rest)] if self.then else [])]

    def control(self):
        return _changed(self, self.without)


def _changed(value, without):
    if isinstance(value, list | tuple):
        return type(value)(_changed(each, without) for each in value)
    if isinstance(without, dict):
        value = next(
            (new for old, new in without.items() if type(old) is type(value) and old == value), value
        )
    if not is_dataclass(value):
        return value
    changes = {
        field.name: field.default if field.name == without else _changed(getattr(value, field.name), without)
        for field in fields(value)
    }
    return replace(value, **changes)


def sword(damage="1d8+3 slashing", to_hit=4, name="Sword", **more):
    return Action(name=name, to_hit=to_hit, damage=damage, **more)


def blast(damage="3d6 fire", save=DODGE, name="Blast", **more):
    return Action(name=name, save=save, damage=damage, **more)


def flurry(*steps):
    """A multiattack, and then its parts."""
    whole = Action(name="Multiattack", steps=tuple((step.name,) for step in steps))
    return whole, *(replace(step, timing=Timing.PART) for step in dict.fromkeys(steps))


def guard(*actions, hp=20, ac=15, save=0, initiative=0, **more):
    return Creature(
        hp=hp, ac=ac, saves=(save,) * 6, initiative=initiative, actions=actions or (sword(),), **more
    )


def hero(*actions, **more):
    return guard(*actions, is_hero=True, level=4, hit_die=8, modifiers=(1,) * 6, **more)


def duel(foe, without, against=None, **settings):
    return Scenario([against or guard()], [foe], without, **settings)


def curser(affliction, *actions, **more):
    """It opens the fight with a curse that cannot miss."""
    curse = Action(name="Curse", costs=USE, damage="3", affliction=affliction, timing=Timing.BONUS)
    return guard(*(actions or [sword()]), curse, initiative=20, **ONE_USE, **more)
