"""Traits, defences, reactions, uses, and the timing of actions."""

from dataclasses import replace

from dice_core.creatures.actions import (
    LEGENDARY_ACTIONS,
    LEGENDARY_RESISTANCE,
    Action,
    Aim,
    Cost,
    Pool,
    Reaction,
    Refill,
    Rider,
    Timing,
    slot_pool,
)
from dice_core.creatures.conditions import Affliction, Condition, Ends
from dice_core.creatures.creature import Regeneration, Trait
from dice_core.creatures.damage import Resistance
from tests.support.scenarios.parts import (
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

_TWO_SWORDS = guard(*flurry(sword(), sword()))
_GRAB = Affliction((Condition.GRAPPLED,), (Ends.SOURCE_DOWN,))
_SLOT = (Cost(slot_pool(2)),)
_PARRY = Reaction(name="Parry", ac=8)


def _trait(trait, *actions, against=None, **more):
    return duel(guard(*actions, traits=(trait,), **more), "traits", against)


def _reaction(reaction, without, against=_TWO_SWORDS, **more):
    return duel(guard(reactions=(reaction,), **more), without, against)


def _extra(timing, **more):
    return guard(sword(), sword(name="Extra", timing=timing, **more))


TRAITS = {
    "Pack Tactics": Scenario([guard(hp=30)], [guard(hp=12, traits=(Trait.PACK_TACTICS,))] * 3, "traits"),
    "Blood Frenzy": _trait(Trait.BLOOD_FRENZY, sword(to_hit=2), against=guard(sword("1d4"), hp=30)),
    "Bloodied Fury": duel(
        guard(sword(to_hit=2), hp=40, traits=(Trait.BLOODIED_FURY,)),
        "traits",
        guard(Action(name="Bolt", damage="20", costs=USE), **ONE_USE),
    ),
    "Ambusher": _trait(Trait.AMBUSHER, sword("30"), against=guard(sword("30", 10)), initiative=20),
    "Grappler": _trait(Trait.GRAPPLER, sword(to_hit=2, affliction=_GRAB), against=guard(sword("1d4"), hp=30)),
    "Reckless": _trait(Trait.RECKLESS),
    "Invisible": _trait(Trait.INVISIBLE),
    "Blurred": _trait(Trait.BLURRED),
    "Magic Resistance": _trait(
        Trait.MAGIC_RESISTANCE, against=guard(blast(save=HOLD_OUT, is_spell=True), hp=40)
    ),
    "Evasion": _trait(Trait.EVASION, against=guard(blast())),
    "Undead Fortitude": _trait(Trait.UNDEAD_FORTITUDE, save=4, hp=8),
    "radiant passes Undead Fortitude": duel(
        guard(hp=8, save=6, traits=(Trait.UNDEAD_FORTITUDE,)),
        {"1d8+3 radiant": "1d8+3 cold"},
        guard(sword("1d8+3 radiant")),
    ),
    "Relentless": duel(guard(hp=5, relentless=9), "relentless"),
    "regeneration": duel(guard(regeneration=Regeneration(3)), "regeneration"),
    "a bane stops regeneration": duel(
        guard(regeneration=Regeneration(4, ("fire",))), "banes", guard(sword("1d4+3 slashing + 1d4 fire", 7))
    ),
}

DEFENCES = {
    "resistance": duel(
        guard(resistances=(Resistance("slashing"),)), "resistances", guard(sword("1d8+3 slashing + 1d4 fire"))
    ),
    "immunity": duel(
        guard(immunities=(Resistance("fire"),)), "immunities", guard(sword("1d6+3 slashing + 2d6 fire"))
    ),
    "vulnerability": duel(guard(vulnerabilities=(Resistance("slashing"),)), "vulnerabilities"),
    "a magical weapon": duel(
        guard(resistances=(Resistance(only_nonmagical=True),)), "is_magical", guard(sword(is_magical=True))
    ),
    "Legendary Resistance": duel(
        guard(pools=(Pool(LEGENDARY_RESISTANCE, 2),)), "pools", guard(blast(save=HOLD_OUT))
    ),
    "parry": _reaction(_PARRY, "reactions"),
    "parry only in melee": _reaction(
        replace(_PARRY, only_melee=True), "only_melee", guard(sword(is_ranged=True))
    ),
    "a lasting Shield": _reaction(
        replace(_PARRY, lasts=True), "lasts", guard(*flurry(*[sword("1d6", 8)] * 4))
    ),
    "a reaction that costs": _reaction(replace(_PARRY, costs=USE), "costs", guard(), **ONE_USE),
    "a reaction that halves": _reaction(Reaction(name="Dodge", halves=True), "reactions"),
    "a reaction that reduces": _reaction(Reaction(name="Deflect", reduces="1d6+2"), "reactions"),
}

TIMINGS = {
    "multiattack": duel(_TWO_SWORDS, {Timing.PART: Timing.ACTION, _TWO_SWORDS.actions[0]: sword()}),
    "a choice within a multiattack": duel(
        guard(
            Action(name="Multiattack", steps=(("Blast", "Sword"), ("Sword",))),
            blast("8d6", costs=USE, timing=Timing.PART),
            sword(timing=Timing.PART),
            **ONE_USE,
        ),
        {Pool("Use"): Pool("Use", 0)},
        guard(hp=40),
    ),
    "a bonus attack": duel(_extra(Timing.BONUS), {Timing.BONUS: Timing.PART}),
    "one bonus action a turn": duel(
        guard(
            sword(),
            Action(name="Wind", timing=Timing.BONUS, aim=Aim.SELF, healing="1d4+2", costs=USE),
            sword("2d8+6", name="Kick", timing=Timing.BONUS),
            pools=(Pool("Use", 9),),
        ),
        {Pool("Use", 9): Pool("Use", 0)},
        guard(Action(name="Bolt", damage="1d4+8"), hp=45),
    ),
    "Action Surge": duel(
        guard(sword(), sword("3d8+3", 9, "Surge", timing=Timing.FREE, costs=USE), **ONE_USE),
        {Timing.FREE: Timing.PART},
    ),
    "legendary actions": Scenario(
        [guard(hp=12)] * 3,
        [
            guard(
                sword(),
                sword(name="Tail", timing=Timing.LEGENDARY, costs=(Cost(LEGENDARY_ACTIONS),)),
                hp=35,
                pools=(Pool(LEGENDARY_ACTIONS, 2, Refill.TURN),),
            )
        ],
        {Pool(LEGENDARY_ACTIONS, 2, Refill.TURN): Pool(LEGENDARY_ACTIONS, 0, Refill.TURN)},
    ),
    "an aura": Scenario(
        [guard()] * 2,
        [guard(sword(), Action(name="Heat", timing=Timing.AURA, damage="1d6 fire", targets=2), hp=35)],
        {Timing.AURA: Timing.PART},
    ),
    "an aura of one who cannot act": duel(
        guard(sword(), Action(name="Heat", timing=Timing.AURA, damage="1d6 fire")),
        {Timing.AURA: Timing.PART},
        guard(sword("1d6", 9, affliction=Affliction((Condition.INCAPACITATED,))), hp=30),
    ),
    "retaliation": duel(
        guard(sword(), Action(name="Spikes", timing=Timing.RETALIATION, damage="1d8")),
        {Timing.RETALIATION: Timing.PART},
    ),
    "retaliation with a weapon is against the attacker": Scenario(
        [guard(sword(is_ranged=True), hp=25), guard(sword(to_hit=12), hp=10)],
        [guard(sword("2d6", 9), Action(name="Back", timing=Timing.RETALIATION, steps=(("Sword",),)), hp=40)],
        {Timing.RETALIATION: Timing.PART},
    ),
    "no retaliation from afar": duel(
        guard(sword(), Action(name="Spikes", timing=Timing.RETALIATION, damage="1d8")),
        "is_ranged",
        guard(sword(is_ranged=True)),
    ),
    "death bursts": Scenario(
        [guard(hp=15)] * 2,
        [guard(sword(), blast("2d6 fire", timing=Timing.DEATH, targets=2, is_area=True), hp=8)] * 2,
        {Timing.DEATH: Timing.PART},
    ),
}

USES = {
    "limited uses": duel(guard(blast("4d6", costs=USE), sword("1d4"), **ONE_USE), "costs"),
    "recharge": duel(
        guard(blast("4d6", costs=USE), sword("1d4"), pools=(Pool("Use", 1, Refill.RECHARGE, 5),)),
        {Pool("Use", 1, Refill.RECHARGE, 5): Pool("Use")},
        guard(hp=30),
    ),
    "one slot a turn": duel(
        guard(hp=60),
        "is_hero",
        hero(
            Action(name="Bolt", damage="15", costs=_SLOT),
            Action(name="Quickened", damage="15", costs=_SLOT, timing=Timing.BONUS),
            pools=(Pool(slot_pool(2), 6),),
        ),
    ),
    "a smite on one of two hits": duel(
        guard(hp=200, ac=5),
        "is_hero",
        hero(
            *flurry(*[sword("1", riders=(Rider(name="Smite", costs=_SLOT, damage="40 radiant"),))] * 2),
            pools=(Pool(slot_pool(2), 9),),
        ),
    ),
}

SCENARIOS = TRAITS | DEFENCES | TIMINGS | USES
