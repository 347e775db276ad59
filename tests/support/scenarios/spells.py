"""Bonuses and penalties, cures, sustained actions, and countering."""

from dice_core.creatures.actions import Action, Aim, Cost, Pool, Reaction, Timing, slot_pool
from dice_core.creatures.conditions import Affliction, Condition, Ends, Figure, Save, Shift
from dice_core.creatures.rules import Ability
from tests.support.scenarios.parts import ONE_USE, USE, Scenario, blast, curser, duel, guard, sword

_SLOTS = {"pools": (Pool(slot_pool(2), 2),)}
_SLOT = (Cost(slot_pool(2)),)
_BLESSING = Affliction(ends=(Ends.SOURCE_DOWN,), shifts=(Shift(Figure.ATTACKS, "4d4"),))
_HELD = Affliction((Condition.INCAPACITATED,), (Ends.SOURCE_DOWN,))
_CURE = Action(name="Cure", aim=Aim.ALLY, timing=Timing.BONUS, cures=(Condition.PARALYZED,))


def _shifted(figure, dice, *actions):
    return duel(curser(Affliction(shifts=(Shift(figure, dice),)), *actions), "shifts")


def _sustained(again, without, *, concentrates=True, **more):
    spell = blast(costs=USE, again=again, concentrates=concentrates, **more)
    return duel(guard(spell, sword("1d4"), hp=30, **ONE_USE), without, guard(sword(to_hit=9), hp=35))


SCENARIOS = {
    "a penalty to AC": _shifted(Figure.AC, "-6"),
    "a penalty to attacks": _shifted(Figure.ATTACKS, "-1d8"),
    "a bonus to saves": _shifted(Figure.SAVES, "2d6", blast(save=Save(16, Ability.DEX))),
    "a penalty to damage": _shifted(Figure.DAMAGE, "-1d8"),
    "a blessing on several": Scenario(
        [
            guard(
                sword(),
                Action(name="Bless", aim=Aim.ALLY, timing=Timing.BONUS, targets=2, affliction=_BLESSING),
            ),
            guard(sword("3d8")),
            guard(),
        ],
        [guard(sword("2d8", 8), hp=90, ac=20)],
        "targets",
    ),
    "a cure": Scenario(
        [guard(hp=30), guard(sword("1d4"), _CURE)],
        [curser(Affliction((Condition.PARALYZED,)), hp=35)],
        "cures",
    ),
    "sustained as an action": _sustained(Timing.ACTION, "again"),
    "sustained as a bonus action": _sustained(Timing.BONUS, "again", timing=Timing.BONUS),
    "sustained as an aura": _sustained(Timing.AURA, "again"),
    "sustained with no concentration": _sustained(Timing.AURA, "again", concentrates=False),
    "damage breaks concentration": _sustained(Timing.AURA, "concentrates"),
    "damage frees a spell's victim": Scenario(
        [guard(sword("3d8", 9), hp=25), guard(sword("1d4", 12))],
        [
            guard(
                Action(name="Hold", costs=USE, affliction=_HELD, concentrates=True),
                sword(),
                hp=40,
                initiative=20,
                **ONE_USE,
            )
        ],
        "concentrates",
    ),
    "one concentration at a time": duel(
        guard(
            blast("4d6", costs=USE, again=Timing.AURA, concentrates=True),
            blast(name="Beam", costs=_SLOT, again=Timing.AURA, concentrates=True),
            sword("1d4"),
            save=20,
            pools=(Pool("Use"), *_SLOTS["pools"]),
        ),
        "concentrates",
        guard(sword(to_hit=9), hp=45),
    ),
    "a counterspell": duel(
        guard(reactions=(Reaction(name="Counter", counters=15, costs=USE),), **ONE_USE),
        "reactions",
        guard(blast("6d6", costs=_SLOT), sword("1d4"), hp=10, **_SLOTS),
    ),
}
