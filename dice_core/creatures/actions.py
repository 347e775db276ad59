"""What a creature can do. Damage is dice text with its types, which `damage.read_damage` reads."""

from dataclasses import dataclass
from enum import StrEnum, auto

from dice_core.creatures.conditions import Affliction, Condition, Save
from dice_core.creatures.rules import Advantage, Amount, Size


class Timing(StrEnum):
    """When an action is taken."""

    ACTION = auto()
    BONUS = auto()
    FREE = auto()  # once in its turn, after the rest, as with Action Surge
    LEGENDARY = auto()
    PART = auto()  # only as a step or a follow-up of another
    AURA = auto()  # by itself, once a round, at the end of its turn
    RETALIATION = auto()  # by itself, against whoever hits it in melee
    DEATH = auto()  # by itself, when it drops
    RIPOSTE = auto()  # by itself, against whoever's hit its reaction turns into a miss
    RAMPAGE = auto()  # by itself, when a melee attack in its turn drops an enemy


class When(StrEnum):
    """What has to be so, for an action or a rider."""

    ALWAYS = auto()
    CHARGING = auto()  # with no map, that is the first round
    ALLY = auto()  # an ally is standing
    BLOODIED = auto()  # it has half its hit points or fewer
    RAGING = auto()
    TARGET_HURT = auto()
    TARGET_BLOODIED = auto()
    TARGET_PRONE = auto()
    TARGET_HELD = auto()  # grappled by this creature
    TARGET_FREE = auto()  # not grappled by this creature
    TARGET_HOLDING = auto()  # it grapples this creature
    TARGET_HELPLESS = auto()  # grappled, restrained or incapacitated
    TARGET_CHARMED = auto()
    TARGET_FRIGHTENED = auto()
    # These are known only once the d20 is rolled, so only a rider can wait for them.
    ADVANTAGE = auto()
    SNEAK = auto()  # with advantage, or with an ally and no disadvantage
    CRITICAL = auto()
    BAD_FAILURE = auto()  # the save fails by 5 or more


class Fate(StrEnum):
    """What becomes of a hero whom some damage drops, in place of death saves."""

    STABLE = auto()  # and out of the fight, whatever heals it
    DEAD = auto()


class Aim(StrEnum):
    """Whom an action is for."""

    ENEMY = auto()
    ALLY = auto()  # itself included
    SELF = auto()


class Refill(StrEnum):
    """When a pool is full again."""

    TURN = auto()  # at the start of its owner's
    RECHARGE = auto()  # then too, if a d6 shows `recharge` or more
    SHORT_REST = auto()
    LONG_REST = auto()


@dataclass(frozen=True, slots=True)
class Pool:
    """A limited number of uses, which several actions may share: a breath, Focus, slots of one level."""

    name: str
    size: int = 1
    refill: Refill = Refill.LONG_REST
    recharge: int = 0


@dataclass(frozen=True, slots=True)
class Cost:
    """What is taken from one of the creature's pools."""

    pool: str
    amount: int = 1


LEGENDARY_ACTIONS = "Legendary Actions"  # a pool that refills each turn
LEGENDARY_RESISTANCE = "Legendary Resistance"  # a pool; having it is having the trait


def slot_pool(level: int) -> str:
    """The name of the pool of spell slots of this level. A turn can spend one slot at most."""
    return f"Slot {level}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rider:
    """Something more that happens when an action hits, or when its save fails."""

    name: str = ""  # if it is an ability of its own, such as Charge or Sneak Attack
    when: When = When.ALWAYS
    largest: Size | None = None  # of a target that it works on
    spares: tuple[str, ...] = ()  # kinds of creature, such as "undead"
    up_to: int = 0  # it works only on a target with this many hit points or fewer, before the hit
    once_a_turn: bool = False  # among all riders of this name, of which the first that can be paid is used
    costs: tuple[Cost, ...] = ()
    save: Save | None = None  # with none, its damage is a part of the hit, and a critical doubles its dice
    damage: str = ""  # with no type, it has the action's
    replaces: bool = False  # the action's own damage, as for a bloodied swarm
    affliction: Affliction | None = None
    boon: Affliction | None = None  # for the attacker
    drains: bool = False  # the target's maximum falls by this rider's damage, or by the hit's if it has none
    feeds: bool = False  # the attacker regains as much
    slays_up_to: int = 0  # a target that had this many hit points or fewer before the hit dies
    drops: bool = False  # the target falls to 0 hit points
    fate: Fate | None = None  # if this rider's own damage drops the target
    follow_up: str = ""  # an action that is then taken against the same target, if any save failed


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """One thing that a creature does. With none of `to_hit`, `chance` and `save`, it always lands."""

    name: str
    timing: Timing = Timing.ACTION
    costs: tuple[Cost, ...] = ()
    needs: When = When.ALWAYS  # it picks a target of which this is true
    # A multiattack has only steps. Each is a choice among other actions or spells, by name.
    steps: tuple[tuple[str, ...], ...] = ()
    # Once taken, it can be taken so in each later turn at no cost, until its user drops.
    again: Timing | None = None
    # That, and its affliction, last only while it can act and makes its saves against damage. One at a time.
    concentrates: bool = False

    aim: Aim = Aim.ENEMY
    targets: int = 1  # how many it catches, with its damage rolled once
    is_area: bool = False  # then `targets` follows from its size, and a question may change it
    largest: Size | None = None  # of a target that it works on
    spares: tuple[str, ...] = ()  # kinds of creature

    to_hit: Amount | None = None
    chance: str | None = None  # a flat chance to hit, such as "65%"
    save: Save | None = None
    hits_held: bool = False  # with no roll, a target that it grapples
    is_ranged: bool = False
    is_magical: bool = False  # it passes defences against nonmagical attacks
    is_spell: bool = False  # or another magical effect, for Magic Resistance
    advantage: Advantage = Advantage.NONE  # for whoever rolls the d20
    critical_from: int | None = 20  # the lowest natural roll; None if there are no criticals
    has_penalty: bool = True  # for later Strikes in Pathfinder, unless `to_hit` holds it already
    is_agile: bool = False
    deadly: str = ""  # dice such as "1d10", added to a critical after doubling
    fatal: int = 0  # the sides that its dice have on a critical, when there is one more of them

    damage: str = ""
    brutal: str = ""  # more on a critical, not doubled
    miss: str = ""  # damage on a miss
    healing: str = ""
    cures: tuple[Condition, ...] = ()  # an ally's afflictions that have any of these end
    affliction: Affliction | None = None  # when it hits, or its save fails
    fate: Fate | None = None
    riders: tuple[Rider, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Reaction:
    """An answer to being hit by an attack roll, or to a spell. A creature has one reaction a round."""

    name: str
    costs: tuple[Cost, ...] = ()
    only_melee: bool = False
    ac: int = 0  # used only if that turns the hit into a miss
    lasts: bool = False  # the armour stays until its next turn, as with Shield
    halves: bool = False
    reduces: str = ""  # dice taken off the damage
    # A spell that takes a slot fails, unless its caster makes a Constitution save of this DC.
    counters: int = 0


def caught_by(shape: str, feet: int) -> int:
    """How many enemies an area catches when there is no map: one for so many feet, and at least two.

    A sphere, cylinder or emanation is measured by its radius, and one of 5 feet catches only those in melee.
    """
    feet_for_each = {"cone": 10, "line": 30, "cube": 5, "square": 5}.get(shape.lower(), 5)
    return max(2, -(-feet // feet_for_each))
