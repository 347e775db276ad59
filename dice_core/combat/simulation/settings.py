"""How the fights of one question are played."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from dice_core.combat.limits import USUAL_FIGHTS
from dice_core.creatures.actions import Action


class Tactic(StrEnum):
    """Whom a side attacks."""

    FRONT = auto()  # the first standing
    SPREAD = auto()  # one at random, for each attack
    FOCUS = auto()  # the one with the fewest hit points
    STICK = auto()  # each attacker stays on one at random, until that one drops


TYPICAL = (Tactic.FOCUS, Tactic.STICK)


class MemberState(NamedTuple):
    """How one member is, part of the way through a fight."""

    hp: int
    is_dead: bool = False
    successes: int = 0  # of its death saves
    failures: int = 0
    afflictions: tuple[Action, ...] = ()  # among its own actions, each giving it one that it has now


class Midway(NamedTuple):
    """A fight that has begun. Each tuple has an entry for each member."""

    members: tuple[MemberState, ...]
    places: tuple[int, ...]  # in the order, where 0 is about to act
    is_first_round: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The options of a simulation."""

    tactics: tuple[Tactic, Tactic] = TYPICAL  # the party's, then the foes'
    first: int | None = None  # the side that acts before the other, whatever the initiative
    area: int | None = None  # how many an area catches; None follows from its size
    uses_left: float = 1  # the share of the party's slots, uses and hit dice
    fights: int = USUAL_FIGHTS
    midway: Midway | None = None
