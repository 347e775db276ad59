"""What each condition does, and each way in which one ends."""

from dice_core.creatures.actions import Action, Aim, Reaction, Rider, Timing
from dice_core.creatures.conditions import PRONE, Affliction, Condition, Ends, Save
from dice_core.creatures.creature import Regeneration
from dice_core.creatures.rules import Ability
from tests.support.scenarios.parts import (
    HOLD_OUT,
    Scenario,
    blast,
    curser,
    duel,
    flurry,
    guard,
    sword,
)

_TWO_SWORDS = guard(*flurry(sword(), sword()))
_STUN = Affliction((Condition.STUNNED,), (Ends.TARGET_END,))
_HELD = Affliction((Condition.INCAPACITATED,), (Ends.SOURCE_DOWN,))
_SWALLOWED = Affliction((Condition.SWALLOWED,), (Ends.SOURCE_DOWN,), damage="1d4 acid")
_LURED = Affliction((Condition.INCAPACITATED,), (Ends.SAVE_WHEN_HURT,), Save(19, Ability.WIS))
_FLAMES = Affliction(ends=(Ends.ESCAPE,), damage="2d4 fire")


def _condition(condition, *actions, instead=Condition.DEAFENED, against=None, **more):
    return duel(curser(Affliction((condition,)), *actions, **more), {condition: instead}, against)


def _boon(condition, *actions, against=None):
    boon = Action(name="Boon", aim=Aim.SELF, timing=Timing.BONUS, affliction=Affliction((condition,)))
    return duel(guard(*(actions or [sword()]), boon), "affliction", against)


def _ending(ends, condition=Condition.STUNNED, *actions):
    return duel(curser(Affliction((condition,), (ends,)), *actions), "ends")


EFFECTS = {
    "poisoned": _condition(Condition.POISONED),
    "frightened": _condition(Condition.FRIGHTENED),
    "hampered": _condition(Condition.HAMPERED),
    "blinded": _condition(Condition.BLINDED),
    "exposed": _condition(Condition.EXPOSED, sword(to_hit=2), against=guard(sword("1d4"), hp=35)),
    "incapacitated": _condition(Condition.INCAPACITATED),
    "lying, from near": _condition(Condition.PRONE, instead=Condition.POISONED, against=guard(hp=35)),
    "lying, from afar": _condition(Condition.PRONE, sword(is_ranged=True), instead=Condition.POISONED),
    "slowed": _condition(Condition.SLOWED, against=_TWO_SWORDS),
    "slowed, with no bonus action or reaction": _condition(
        Condition.SLOWED,
        against=guard(
            sword(), sword(name="Kick", timing=Timing.BONUS), reactions=(Reaction(name="Parry", ac=5),)
        ),
    ),
    "dazed": _condition(
        Condition.DAZED, against=guard(sword("1d4"), sword(name="Kick", timing=Timing.BONUS))
    ),
    "reeling": _condition(Condition.REELING, against=guard(reactions=(Reaction(name="Parry", ac=8),))),
    "silenced": _condition(Condition.SILENCED, against=guard(blast(is_spell=True), sword("1d4"))),
    "weakened": _condition(Condition.WEAKENED),
    "the weakened save worse": _condition(
        Condition.WEAKENED,
        blast("2d6", Save(13, Ability.STR)),
        against=guard(sword(is_ranged=True), save=4, hp=30),
        hp=40,
    ),
    "banished": Scenario(
        [guard(hp=8), guard(hp=30)],
        [curser(Affliction((Condition.BANISHED,), turns=4), hp=30), guard(sword("2d8", 9), hp=8)],
        {Condition.BANISHED: Condition.INCAPACITATED},
    ),
    "charmed": Scenario(
        [guard(hp=30)],
        [guard(hp=8), curser(Affliction((Condition.CHARMED,)), hp=8)],
        {Condition.CHARMED: Condition.DEAFENED},
    ),
    "paralyzed": _condition(Condition.PARALYZED, sword("2d6"), instead=Condition.STUNNED),
    "unconscious, from afar": duel(
        curser(Affliction((Condition.UNCONSCIOUS,)), sword("2d6", is_ranged=True)), "is_ranged"
    ),
    "the stunned fail to dodge": _condition(
        Condition.STUNNED, blast("2d6"), instead=Condition.INCAPACITATED, against=guard(save=8)
    ),
    "the restrained dodge worse": _condition(
        Condition.RESTRAINED,
        blast("2d6", Save(13, Ability.DEX)),
        instead=Condition.BLINDED,
        against=guard(save=4, hp=30),
        hp=40,
    ),
    "petrified": duel(
        guard(sword(riders=(Rider(save=HOLD_OUT, affliction=Affliction((Condition.PETRIFIED,))),))), "riders"
    ),
    "unhealable": _condition(Condition.UNHEALABLE, against=guard(regeneration=Regeneration(4))),
    "swallowed": Scenario(
        [guard(hp=25), guard(hp=10)],
        [guard(hp=25), curser(_SWALLOWED, hp=15)],
        {Condition.SWALLOWED: Condition.DEAFENED},
    ),
    "the swallowed catch only their holder": Scenario(
        [guard(blast(targets=3, is_area=True), hp=25)],
        [guard(hp=15), guard(hp=15), curser(_SWALLOWED, hp=25)],
        {Condition.SWALLOWED: Condition.DEAFENED},
    ),
    "rage": _boon(Condition.RAGING),
    "a rage that comes with a hit": duel(
        guard(sword(to_hit=9, riders=(Rider(boon=Affliction((Condition.RAGING,))),)), hp=15),
        "boon",
        guard(hp=35),
    ),
    "inspired": _boon(Condition.INSPIRED, sword(to_hit=2), against=guard(sword("1d4"), hp=35)),
    "blurred": _boon(Condition.BLURRED),
    "invisible": _boon(Condition.INVISIBLE),
    "immunity to a condition": duel(
        curser(Affliction((Condition.POISONED, Condition.PARALYZED))),
        "condition_immunities",
        guard(condition_immunities=(Condition.POISONED,)),
    ),
}

ENDINGS = {
    "standing up": duel(
        guard(*flurry(sword(affliction=PRONE), sword(name="Hoof")), hp=12), "ends", guard(hp=40)
    ),
    "ends as the target's turn starts": _ending(Ends.TARGET_START),
    "ends as the target's turn ends": _ending(Ends.TARGET_END),
    "ends as the source's turn starts": _ending(Ends.SOURCE_START),
    "ends as the source's turn ends": _ending(Ends.SOURCE_END, Condition.PARALYZED, sword("1d4")),
    "ends after some turns": duel(curser(Affliction((Condition.INCAPACITATED,), turns=2)), "turns"),
    "a stubborn save": duel(
        curser(
            Affliction((Condition.PARALYZED,), repeat=Save(14, Ability.CON), is_stubborn=True), sword("1d4")
        ),
        "is_stubborn",
    ),
    "a save when another hurts it": Scenario(
        [guard(sword("3d6", 9), hp=40)],
        [curser(_LURED, sword("1d4", 9), hp=8), guard(*flurry(*[sword("1", 12)] * 4), hp=8)],
        "ends",
    ),
    "ends on damage": _ending(Ends.DAMAGE, Condition.INCAPACITATED, sword("1d4")),
    "ends on attacking": _ending(Ends.ATTACKING, Condition.BLINDED),
    "ends on being attacked": _ending(Ends.ATTACKED),
    "ends when the source drops": Scenario(
        [guard(hp=30), guard()], [curser(_HELD, hp=10), guard(hp=25)], "ends"
    ),
    "ends when the source cannot act": Scenario(
        [guard(hp=30), guard(sword("1", 9, affliction=_STUN))],
        [curser(_HELD, hp=12)],
        {_HELD: Affliction(_HELD.conditions)},
    ),
    "putting out flames": duel(curser(_FLAMES), "ends", guard(hp=35)),
    "putting out flames leaves a bonus action": duel(
        guard(Action(name="Torch", damage="1", affliction=_FLAMES)),
        {Timing.BONUS: Timing.PART},
        guard(sword(), sword(name="Kick", timing=Timing.BONUS), hp=30),
    ),
    "ongoing damage": duel(guard(sword(affliction=Affliction(damage="1d6 poison"))), "affliction"),
    "a repeated save": duel(
        curser(Affliction((Condition.PARALYZED,), repeat=HOLD_OUT), sword("1d4")), "repeat"
    ),
    "worsening": duel(
        curser(
            Affliction(
                (Condition.RESTRAINED,), repeat=HOLD_OUT, worsens_to=Affliction((Condition.PETRIFIED,))
            )
        ),
        "worsens_to",
    ),
}

SCENARIOS = EFFECTS | ENDINGS
