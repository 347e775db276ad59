"""Order, tactics, areas, dying and healing, and chains of fights."""

from dice_core.creatures.actions import Action, Aim, Cost, Pool, Refill, Timing, slot_pool
from dice_core.creatures.conditions import Affliction, Condition
from dice_core.creatures.damage import Resistance
from tests.support.scenarios.parts import ONE_USE, USE, Scenario, blast, duel, flurry, guard, hero, sword

_DEADLY = guard(sword("30", 10))
_MIXED = [guard(sword("1d4"), hp=25), guard(hp=6), guard(hp=6)]
_OGRE = guard(*flurry(*[sword("1d6+2", 9)] * 2), hp=30)
_BREATHER = guard(blast("2d6 fire", targets=2, is_area=True), hp=30)
_WORD = Action(name="Word", timing=Timing.BONUS, aim=Aim.ALLY, healing="1d4+3", costs=(Cost(slot_pool(1)),))
_HEALER = hero(sword(), _WORD, pools=(Pool(slot_pool(1), 3),), hp=25)
_BOLT = blast("6d6", costs=USE)


def _tactic(tactic, instead="front"):
    return Scenario(_MIXED, [_OGRE], {tactic: instead}, tactics=("front", tactic))


def _chain(party, without, foe=None, **more):
    foes = (foe or guard(hp=12),)
    return Scenario(party, list(foes), without, then=foes, **more)


ORDER_AND_TACTICS = {
    "initiative": duel(guard(sword("30", 10), initiative=9), {9: 0}, _DEADLY),
    "the party first": duel(_DEADLY, "first", guard(sword("30", 10), initiative=-9), first=0),
    "the foes first": duel(guard(sword("30", 10), initiative=-9), "first", _DEADLY, first=1),
    "rolled hit points": duel(guard(hp="1d40"), {"1d40": 20}, guard(sword("19", 20), hp=3, initiative=20)),
    "front": Scenario(_MIXED, [_OGRE], {"front": "spread"}),
    "spread": _tactic("spread"),
    "focus": _tactic("focus"),
    "stick": Scenario(
        [guard(hp=14)] * 3,
        [guard(*flurry(*[sword("7", 12)] * 2), hp=14)],
        {"stick": "spread"},
        tactics=("front", "stick"),
    ),
    "the party focuses": Scenario([_OGRE], _MIXED, "tactics", tactics=("focus", "stick")),
    "focus passes over the immune": Scenario(
        [guard(sword("3d6 fire", 9)), guard(sword("1d6"), hp=8)],
        [guard(sword("1d4"), hp=9, immunities=(Resistance("fire"),)), guard(hp=15)],
        "immunities",
        tactics=("focus", "front"),
    ),
    "an area": Scenario([guard(hp=12)] * 3, [_BREATHER], "targets"),
    "an area's damage is rolled once": Scenario(
        [guard(sword("30", 20), hp=10, initiative=-20)] * 3,
        [guard(Action(name="Wave", damage="1d20", targets=3, is_area=True))],
        {"1d20": "9"},
    ),
    "an area passes over the immune": Scenario(
        [*[guard(sword("1d4"), hp=12)] * 3, guard(hp=12, immunities=(Resistance("fire"),))],
        [_BREATHER],
        "immunities",
    ),
    "the area setting": Scenario([guard(hp=12)] * 4, [_BREATHER], "area", area=4),
}

DYING = {
    "death saves": Scenario([hero(hp=8), hero(hp=40)], [guard(sword("1d4+2", 9), hp=40)], "is_hero"),
    "massive damage": Scenario(
        [hero(hp=8), hero(sword("30", 12), hp=60)],
        [guard(sword("2d6+10", 12), initiative=20)],
        {"2d6+10": "8"},
    ),
    "healing the fallen": Scenario([hero(hp=8), _HEALER], [guard(sword(to_hit=8), hp=35)], "healing"),
    "healing the fallen with an action": Scenario(
        [
            hero(hp=10),
            hero(
                Action(name="Cure", aim=Aim.ALLY, healing="2d4", costs=_WORD.costs),
                sword(),
                pools=_HEALER.pools,
            ),
        ],
        [guard(hp=30)],
        {Pool(slot_pool(1), 3): Pool(slot_pool(1), 0)},
    ),
    "only heroes get up": Scenario([guard(hp=8), _HEALER], [guard(sword(to_hit=8), hp=35)], {False: True}),
    "Second Wind": duel(
        guard(hp=25),
        {Timing.BONUS: Timing.PART},
        hero(
            sword(),
            Action(name="Wind", timing=Timing.BONUS, aim=Aim.SELF, healing="1d10+8", costs=USE),
            **ONE_USE,
        ),
    ),
    "dropping ends conditions": Scenario(
        [hero(hp=8), _HEALER],
        [guard(sword(to_hit=8, affliction=Affliction((Condition.POISONED,))), hp=30)],
        {Pool(slot_pool(1), 3): Pool(slot_pool(1), 0)},
    ),
}

CHAINS = {
    "half of the uses": duel(
        guard(hp=70), "uses_left", hero(_BOLT, sword(), pools=(Pool("Use", 4),)), uses_left=0.5
    ),
    "no uses": duel(guard(), "uses_left", hero(_BOLT, sword(), **ONE_USE), uses_left=0),
    "wounds carry over": _chain([hero()], "then"),
    "uses carry over": _chain([hero(_BOLT, sword(), **ONE_USE)], {Refill.LONG_REST: Refill.TURN}),
    "the fallen get up for the next fight": _chain(
        [hero(sword("12", 20), hp=4, initiative=30), hero(sword("6", 20), hp=25)],
        "is_hero",
        guard(sword("4", 20), hp=18, initiative=10),
    ),
    "hit dice in a short rest": _chain(
        [hero(hp=25)], "after_rest", guard(sword("1d6+2", 12), hp=15, ac=8), after_rest=True
    ),
    "half of the hit dice": _chain(
        [hero(sword("10", 20), hp=45)],
        "uses_left",
        guard(sword("1d6+12", 20), initiative=20),
        after_rest=True,
        uses_left=0.5,
    ),
    "uses that a short rest gives back": _chain(
        [hero(_BOLT, sword(), pools=(Pool("Use", 1, Refill.SHORT_REST),))],
        {Refill.SHORT_REST: Refill.LONG_REST},
        after_rest=True,
    ),
    "no rest gives nothing back": _chain(
        [hero(_BOLT, sword(), pools=(Pool("Use", 1, Refill.SHORT_REST),))], {Refill.SHORT_REST: Refill.TURN}
    ),
}

SCENARIOS = ORDER_AND_TACTICS | DYING | CHAINS
