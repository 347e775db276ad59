"""What happened in one fight, as values. Whoever shows them finds the words."""

from enum import Enum, auto
from typing import NamedTuple

from dice_core.combat.d20 import Outcome


class Happening(Enum):
    """The kinds of `Event`."""

    TURN = auto()
    LEGENDARY = auto()  # its chance to take such an action
    USES = auto()  # an action that is not itself a blow or a healing
    WITH = auto()  # a rider, a reaction or a trait, which bears on the blow that comes next
    ATTACK = auto()
    SAVE = auto()  # the target's, against `name`
    DAMAGE = auto()  # with no roll to land it
    HEALED = auto()
    AFFLICTED = auto()
    RECOVERED = auto()
    DEATH_SAVE = auto()  # `amount` is the d20
    DROPPED = auto()
    DIED = auto()
    STABLE = auto()  # and out of the fight
    LAPSED = auto()  # its spell is countered, or its concentration is broken


class Event(NamedTuple):
    """One entry in the log of a sample fight."""

    round: int
    what: Happening
    member: int  # to whom it happens
    actor: int  # whose blow it is; else the same
    hp: int  # the member's, afterwards
    name: str = ""  # of the action, trait or condition
    amount: int = 0
    outcome: Outcome | None = None
