"""Attack rolls, saves and riders, and Pathfinder's."""

from dice_core.creatures.actions import Action, Aim, Pool, Rider, Timing, When
from dice_core.creatures.conditions import PRONE, Affliction, Condition, Ends, Save
from dice_core.creatures.creature import Trait
from dice_core.creatures.damage import Resistance
from dice_core.creatures.rules import Ability, Advantage, Rules, Size
from tests.support.scenarios.parts import (
    DODGE,
    HOLD_OUT,
    ONE_USE,
    USE,
    Scenario,
    blast,
    duel,
    flurry,
    guard,
    hero,
    sword,
)

_STURDY = guard(sword("1d6"), hp=40)
_GRAB = Affliction((Condition.GRAPPLED,), (Ends.SOURCE_DOWN,))
_RAGE = Action(
    name="Rage",
    aim=Aim.SELF,
    timing=Timing.FREE,
    costs=USE,
    affliction=Affliction((Condition.RAGING,), (Ends.TARGET_END,)),
)


def _attack(without, *figures, **more):
    return duel(guard(sword(*figures, **more)), without, _STURDY)


def _rider(without, *others, against=_STURDY, base="1d8+3 slashing", pools=(), **rider):
    return duel(guard(sword(base, riders=(Rider(**rider),)), *others, pools=pools), without, against)


def _when(when, *others, affliction=None, allies=(), **more):
    """The rider matters, and so does its waiting: the control has it on every hit."""
    strike = sword("1d6", 7, affliction=affliction, riders=(Rider(when=when, damage="2d6+8"),))
    return Scenario([guard(hp=36)], [*allies, guard(strike, *others, **more)], "when")


def _pathfinder(*actions, **more):
    return guard(*actions, rules=Rules.PATHFINDER, **more)


def _strikes(without, to_hit=9, **more):
    striker = _pathfinder(*flurry(*[sword("1d6+1 slashing", to_hit, **more)] * 3), hp=40)
    return duel(striker, without, _pathfinder(sword(), hp=60))


ROLLS = {
    "advantage": _attack("advantage", advantage=Advantage.BEST_OF_TWO),
    "disadvantage": _attack("advantage", advantage=Advantage.WORST_OF_TWO),
    "best of three": _attack(
        {Advantage.BEST_OF_THREE: Advantage.BEST_OF_TWO}, "20", -2, advantage=Advantage.BEST_OF_THREE
    ),
    "advantage meets disadvantage": duel(
        guard(traits=(Trait.BLURRED,)), "advantage", guard(sword(advantage=Advantage.BEST_OF_TWO))
    ),
    "a wide critical": _attack("critical_from", "2d8", critical_from=12),
    "no criticals": _attack("critical_from", "10d6", -10, critical_from=None),
    "brutal": _attack("brutal", critical_from=15, brutal="3d6"),
    "damage on a miss": _attack("miss", miss="5"),
    "a die added to hit": _attack({"1d8+4": 4}, to_hit="1d8+4"),
    "a flat chance": duel(guard(Action(name="Zap", chance="35%", damage="2d6")), "chance"),
    "half on a save": duel(guard(blast()), "halves", guard(save=6)),
    "a save with disadvantage": duel(
        guard(blast(save=HOLD_OUT, advantage=Advantage.WORST_OF_TWO)), "advantage", guard(save=5, hp=35)
    ),
    "a target too large": duel(
        guard(blast("6d6", largest=Size.MEDIUM), sword()), "largest", guard(size=Size.LARGE)
    ),
    "a kind that is spared": duel(
        guard(blast("6d6", spares=("undead",)), sword()), "spares", guard(kind="undead")
    ),
    "an action that needs a prone target": Scenario(
        [guard()] * 2,
        [
            guard(
                sword("1d4", 7, affliction=PRONE),
                sword("3d8", name="Stomp", timing=Timing.BONUS, needs=When.TARGET_PRONE),
                hp=35,
            )
        ],
        "affliction",
        tactics=("front", "spread"),
    ),
    "a charge is taken while it is the best": duel(
        guard(
            sword("1d4", name="Gore", riders=(Rider(when=When.CHARGING, damage="40"),), needs=When.CHARGING),
            sword(),
        ),
        "riders",
    ),
    "an action that needs to be bloodied": duel(
        guard(blast("5d6", needs=When.BLOODIED), sword("1d4")), "needs"
    ),
}

CIRCUMSTANCES = {
    "when charging": _when(When.CHARGING),
    "when an ally stands": _when(When.ALLY, allies=[guard(sword("1"), hp=4)]),
    "when bloodied": _when(When.BLOODIED),
    "when raging": _when(When.RAGING, _RAGE, **ONE_USE),
    "when the target is hurt": _when(When.TARGET_HURT),
    "when the target is bloodied": _when(When.TARGET_BLOODIED),
    "when the target is prone": _when(When.TARGET_PRONE, affliction=Affliction((Condition.PRONE,))),
    "when the target is held": _when(When.TARGET_HELD, affliction=_GRAB),
    "when the target is held by another": _when(
        When.TARGET_HELD, allies=[guard(sword("1", 12, affliction=_GRAB))]
    ),
    "when the target is helpless": _when(
        When.TARGET_HELPLESS, affliction=Affliction((Condition.RESTRAINED,))
    ),
    "when the target is charmed": _when(When.TARGET_CHARMED, affliction=Affliction((Condition.CHARMED,))),
    "when the target is frightened": _when(
        When.TARGET_FRIGHTENED, affliction=Affliction((Condition.FRIGHTENED,))
    ),
    "when it has advantage": _when(When.ADVANTAGE, traits=(Trait.AMBUSHER,)),
    "when it can sneak": _when(When.SNEAK, allies=[guard(sword("1"), hp=4)], traits=(Trait.BLOODIED_FURY,)),
    "when it is a critical": _when(When.CRITICAL),
}

RIDERS = {
    "once a turn": duel(
        guard(*flurry(*[sword("1d4", 9, riders=(Rider(name="Sneak", damage="3d6", once_a_turn=True),))] * 2)),
        "once_a_turn",
        _STURDY,
    ),
    "a rider that costs": _rider("costs", base="1", damage="3d6", costs=USE, pools=(Pool("Use", 2),)),
    "a rider has the weapon's type": duel(
        guard(sword("1 slashing", 9, riders=(Rider(damage="3d6"),))),
        {"3d6": "3d6 fire"},
        guard(resistances=(Resistance("slashing"),)),
    ),
    "a rider with a save": _rider("riders", save=DODGE, damage="3d6 poison"),
    "a rider that replaces": _rider(
        "replaces",
        base="3d6+3",
        when=When.BLOODIED,
        damage="1",
        replaces=True,
        against=guard(hp=50, ac=10, initiative=9),
    ),
    "a rider for the small": _rider("largest", damage="3d6", largest=Size.SMALL),
    "a rider that spares": _rider("spares", damage="3d6", spares=("humanoid",)),
    "a rider that slays": duel(guard(sword(riders=(Rider(slays_up_to=15),))), "riders", hero(hp=25)),
    "a boon": _rider("boon", boon=Affliction((Condition.INVISIBLE,), (Ends.SOURCE_END,))),
    "a follow-up": _rider(
        "follow_up",
        sword("3d6", name="Bite", timing=Timing.PART),
        save=HOLD_OUT,
        affliction=PRONE,
        follow_up="Bite",
    ),
    "a follow-up that costs": _rider(
        "costs", blast("3d6", timing=Timing.PART, costs=USE), follow_up="Blast", **ONE_USE
    ),
    "feeding": _rider("feeds", damage="3d6 necrotic", feeds=True, against=guard(hp=40)),
    "feeding on a killing blow": Scenario(
        [guard(sword("1d4+2", 12), hp=3)] * 4,
        [guard(sword("8", 9, riders=(Rider(feeds=True),)), hp=35)],
        "feeds",
    ),
    "draining": _rider(
        "drains",
        drains=True,
        against=guard(sword(), Action(name="Mend", aim=Aim.SELF, timing=Timing.BONUS, healing="2d6")),
    ),
    "draining to nothing kills": Scenario(
        [hero(hp=10), hero(hp=25)], [guard(sword("1d4+3", 9, riders=(Rider(drains=True),)), hp=20)], "drains"
    ),
}

PATHFINDER = {
    "three Strikes": _strikes({True: False}),
    "degrees of success": _strikes("rules", 16, has_penalty=False),
    "agile": duel(
        _pathfinder(*flurry(*[sword("2", 9, is_agile=True)] * 3), hp=99),
        "is_agile",
        _pathfinder(sword("0"), hp=60),
    ),
    "deadly": _strikes("deadly", 12, deadly="1d12"),
    "fatal": _strikes("fatal", 12, fatal=12),
    "a basic save": duel(
        _pathfinder(blast("2d6 fire", Save(19, Ability.DEX, halves=True))), "rules", _pathfinder(hp=35)
    ),
    "resistance by an amount": duel(
        _pathfinder(resistances=(Resistance("slashing", 3),)), "resistances", _pathfinder()
    ),
    "weakness by an amount": duel(
        _pathfinder(vulnerabilities=(Resistance("slashing", 5),)), "vulnerabilities", _pathfinder()
    ),
}

SCENARIOS = ROLLS | CIRCUMSTANCES | RIDERS | PATHFINDER
