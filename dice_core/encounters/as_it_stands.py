"""The odds of a fight that is under way, from each combatant's hit points and conditions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dice_core.combat.fight_odds import FightOdds
from dice_core.combat.simulation.settings import MemberState, Midway, Settings
from dice_core.combat.simulation.simulation import Simulation, Stage
from dice_core.creatures.actions import Action, Aim, Timing
from dice_core.creatures.conditions import PRONE, Affliction, Condition
from dice_core.creatures.creature import Creature
from dice_core.encounters.answers import affordable
from dice_core.errors import DiceError

_FIGHTS = 10_000  # a game master asks this mid-game, and for several rounds at once
_HELD_INSIDE = Affliction((Condition.BLINDED, Condition.RESTRAINED))  # nobody has said by whom


class Standing(NamedTuple):
    """One combatant now."""

    creature: Creature
    is_party: bool
    hp: int  # temporary ones included
    conditions: tuple[tuple[Condition, int | None], ...] = ()  # with the rounds left, if they run out
    death_saves: tuple[int, int] = (0, 0)  # successes and failures
    is_dead: bool = False


def odds_as_it_stands(
    in_order: Sequence[Standing], round_: int, uses_left: float = 1, *, questions: int = 1
) -> FightOdds:
    """The first in the order is about to act. Lists have the party in that order, and the foes likewise.

    So many `questions` share the time that one may take.
    """
    places = sorted(range(len(in_order)), key=lambda place: not in_order[place].is_party)
    everyone = [in_order[place] for place in places]
    states = [*map(_state, everyone)]
    creatures = [
        replace(each.creature, actions=(*each.creature.actions, *state.afflictions))
        for each, state in zip(everyone, states, strict=True)
    ]
    size = sum(each.is_party for each in everyone)
    for name, side in (("party", states[:size]), ("foes", states[size:])):
        if not any(state.hp for state in side):
            raise DiceError(f"There are no odds to give, since none of the {name} is standing.")
    simulation = Simulation(creatures[:size], [Stage(tuple(creatures[size:]))])
    midway = Midway(tuple(states), tuple(places), is_first_round=round_ <= 1)
    fights = affordable(simulation.work, _FIGHTS, parts=questions)
    return simulation.odds(Settings(uses_left=uses_left, fights=fights, midway=midway))


def _state(standing: Standing) -> MemberState:
    is_dead = standing.is_dead or any(name is Condition.PETRIFIED for name, _ in standing.conditions)
    afflictions = tuple(
        Action(name=name, timing=Timing.PART, aim=Aim.SELF, affliction=_affliction(name, rounds))
        for name, rounds in standing.conditions
    )
    return MemberState(0 if is_dead else standing.hp, is_dead, *standing.death_saves, afflictions)


def _affliction(condition: Condition, rounds: int | None) -> Affliction:
    if condition is Condition.PRONE:
        return PRONE
    lasting = _HELD_INSIDE if condition is Condition.SWALLOWED else Affliction((condition,))
    return replace(lasting, turns=rounds or 0)
