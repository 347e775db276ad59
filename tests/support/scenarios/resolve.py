"""What makes a save easier or its failure worse, and damage that heals."""

from dataclasses import replace

from dice_core.creatures.actions import (
    Rider,
    When,
)
from dice_core.creatures.conditions import (
    Affliction,
    Condition,
    Ends,
    Save,
)
from dice_core.creatures.creature import Resolve, Trait
from dice_core.creatures.damage import Resistance
from dice_core.creatures.rules import Ability
from tests.support.scenarios.parts import (
    HOLD_OUT,
    Scenario,
    blast,
    curser,
    duel,
    guard,
    sword,
)

_FEAR = Affliction((Condition.STUNNED,), (Ends.TARGET_END,))
_SCARE = Rider(save=Save(12, Ability.WIS), affliction=_FEAR)
_SAVE = Save(12, Ability.DEX)


def _resolved(foe, without="resolves", **resolve):
    return duel(foe, without, guard(resolves=(Resolve(**resolve),), hp=25))


SCENARIOS = {
    "resolve against a condition": _resolved(
        guard(sword("1d4", 15, riders=(_SCARE,))), conditions=(Condition.STUNNED,)
    ),
    "no resolve against another condition": _resolved(
        guard(sword("1d4", 15, riders=(_SCARE,))), "conditions", conditions=(Condition.CHARMED,)
    ),
    "resolve to end a condition": _resolved(
        curser(Affliction((Condition.PARALYZED,), repeat=Save(18, Ability.WIS)), sword("1d4")),
        conditions=(Condition.PARALYZED,),
    ),
    "resolve of one ability": _resolved(guard(blast(save=_SAVE)), abilities=(Ability.DEX,)),
    "no resolve of another ability": _resolved(
        guard(blast(save=_SAVE)), "abilities", abilities=(Ability.WIS,)
    ),
    "resolve against spells alone": _resolved(guard(blast(save=_SAVE)), "only_spells", only_spells=True),
    "resolve while bloodied": _resolved(guard(blast("2d6", _SAVE), hp=40), only_bloodied=True),
    "a commander": Scenario(
        [guard(hp=25), guard(blast(save=_SAVE), hp=25)],
        [guard(traits=(Trait.COMMANDING,)), guard()],
        "traits",
    ),
    "sleepless": duel(
        curser(Affliction((Condition.EXHAUSTION, Condition.INCAPACITATED))),
        "traits",
        guard(traits=(Trait.SLEEPLESS,)),
    ),
    "a save that gives immunity": duel(
        guard(sword("1d4", 15, riders=(Rider(save=replace(HOLD_OUT, immunizes=True), damage="3d6"),))),
        "immunizes",
        guard(hp=30),
    ),
    "failing by 5": duel(
        guard(blast("1d6", riders=(Rider(when=When.BAD_FAILURE, damage="10"),))),
        {When.BAD_FAILURE: When.ALWAYS},
        guard(hp=30),
    ),
    "absorption": duel(
        guard(absorbs=("fire",), immunities=(Resistance("fire"),)),
        "absorbs",
        guard(sword("2d8 slashing + 1d8 fire", 8)),
    ),
}
