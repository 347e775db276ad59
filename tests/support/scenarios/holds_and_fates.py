"""What comes of holding a creature, of dropping one, and of a parry."""

from dataclasses import replace

from dice_core.creatures.actions import (
    Action,
    Aim,
    Fate,
    Reaction,
    Rider,
    Timing,
    When,
)
from dice_core.creatures.conditions import (
    Affliction,
    Condition,
    Ends,
    Regurgitation,
    Save,
)
from dice_core.creatures.creature import Trait
from dice_core.creatures.rules import Ability
from tests.support.scenarios.parts import (
    HOLD_OUT,
    ONE_USE,
    USE,
    Scenario,
    curser,
    duel,
    guard,
    hero,
    sword,
)

_GRAB = Affliction((Condition.GRAPPLED,), (Ends.SOURCE_DOWN,))
_INSIDE = Affliction((Condition.SWALLOWED,), (Ends.SOURCE_DOWN,), damage="2d4 acid")
_PARRY = {"reactions": (Reaction(name="Parry", ac=8),)}
_HEALER = hero(
    Action(name="Mend", aim=Aim.ALLY, timing=Timing.BONUS, healing="12", costs=USE), sword(), hp=40, **ONE_USE
)


def _felling(foe, without):
    """A frail hero stands in front of a healer."""
    return Scenario([hero(sword("2d8", 8), hp=15), _HEALER], [replace(foe, hp=45)], without)


HOLDS = {
    "a sure hit on the held": duel(curser(_GRAB, sword(to_hit=0, hits_held=True)), "hits_held"),
    "an attack that spares the held": Scenario(
        [guard(), guard()],
        [curser(_GRAB, sword("2d8", 8, needs=When.TARGET_FREE), sword("1d4", name="Jab"), hp=35)],
        "needs",
        tactics=("front", "spread"),
    ),
    "barbs against whoever holds it": duel(
        curser(_GRAB),
        {When.TARGET_HOLDING: When.TARGET_HELD},
        guard(sword(), Action(name="Barbs", timing=Timing.AURA, needs=When.TARGET_HOLDING, damage="1d6")),
    ),
    "a hold that occupies": duel(curser(Affliction(damage="1d4", occupies=True, turns=3)), "occupies"),
    "swallowing ends a grapple": duel(
        curser(
            _GRAB,
            Action(name="Gulp", needs=When.TARGET_HELD, damage="8", affliction=replace(_INSIDE, turns=1)),
            sword("1d4"),
        ),
        {Condition.SWALLOWED: Condition.DEAFENED},
        guard(hp=35),
    ),
    "regurgitation": duel(
        curser(replace(_INSIDE, regurgitation=Regurgitation(7, 15)), sword("1d4"), hp=30),
        "regurgitation",
        guard(sword(to_hit=8), hp=25),
    ),
}
FATES = {
    "a blow that kills": _felling(guard(sword(to_hit=8, fate=Fate.DEAD)), "fate"),
    "a venom that leaves it stable": _felling(
        guard(sword("1", 12, riders=(Rider(save=Save(18, Ability.CON), damage="4d4", fate=Fate.STABLE),))),
        "fate",
    ),
    "doomed": _felling(
        curser(Affliction((Condition.DOOMED,)), sword(to_hit=8)), {Condition.DOOMED: Condition.DEAFENED}
    ),
    "a rider for the weak": duel(guard(sword(riders=(Rider(up_to=15, drops=True),))), "up_to", hero(hp=25)),
    "a rider that drops": _felling(guard(sword("1d4", riders=(Rider(save=HOLD_OUT, drops=True),))), "drops"),
    "slaying comes before the damage": _felling(
        guard(sword("16", 8, riders=(Rider(slays_up_to=15),))), "riders"
    ),
}
ANSWERS = {
    "a riposte": duel(
        guard(sword("1d4"), sword("2d8", 8, name="Riposte", timing=Timing.RIPOSTE), **_PARRY),
        {Timing.RIPOSTE: Timing.PART},
        guard(sword(to_hit=9)),
    ),
    "a reaction in every turn": Scenario(
        [guard(sword(to_hit=7), hp=10)] * 3, [guard(traits=(Trait.REACTIVE,), hp=30, **_PARRY)], "traits"
    ),
    "a rampage": Scenario(
        [guard(hp=4)] * 5,
        [guard(sword(to_hit=9), sword(to_hit=9, name="Bite", timing=Timing.RAMPAGE), hp=35)],
        {Timing.RAMPAGE: Timing.PART},
    ),
}

SCENARIOS = HOLDS | FATES | ANSWERS
