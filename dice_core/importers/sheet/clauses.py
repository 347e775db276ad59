"""Every clause of a sheet, in the order that it is written. A new field of the model is one more row."""

from dataclasses import astuple, replace

from dice_core.creatures.actions import Aim, Fate, Timing, When
from dice_core.creatures.creature import Regeneration, Resolve, Trait
from dice_core.creatures.rules import Ability, Advantage, Edition, Rules, Size
from dice_core.creatures.spells.cast import NOT_HUMANOID
from dice_core.importers.sheet.afflictions import AFFLICTION
from dice_core.importers.sheet.grammar import (
    Clause,
    Word,
    choice,
    either,
    fixed,
    flag,
    made,
    optional,
    phrase,
    several,
)
from dice_core.importers.sheet.words import (
    ABILITY,
    AMOUNT,
    BONUS,
    CHANCE,
    CONDITION,
    COST,
    COUNT,
    DAMAGE_TYPE,
    DICE,
    EVIDENT_DAMAGE,
    FRACTION,
    KIND,
    NAME,
    NUMBER,
    ONE_OF_SEVERAL_NAMES,
    RESISTANCE,
    SAVE,
    SIGNED,
    USES,
    counted,
)


def _flag(field: str, text: str, value: object = True) -> Clause:
    return Clause(field, fixed(text, value))


def _by_ability(word: Word) -> Word:
    return phrase("{} {}", choice({ability: ability.title() for ability in Ability}), word)


_SIZE = choice({size: size.name.title() for size in Size})
_TIMING = choice(
    {
        Timing.ACTION: "action",
        Timing.BONUS: "bonus action",
        Timing.FREE: "free action",
        Timing.LEGENDARY: "legendary action",
        Timing.PART: "only as a step",
        Timing.AURA: "aura",
        Timing.RETALIATION: "when hit in melee",
        Timing.DEATH: "when it drops",
        Timing.RIPOSTE: "when it parries",
        Timing.RAMPAGE: "when it drops an enemy",
    }
)
WHEN = choice(
    {
        When.CHARGING: "if charging",
        When.ALLY: "if an ally stands",
        When.BLOODIED: "if bloodied",
        When.RAGING: "if raging",
        When.TARGET_HURT: "if the target is hurt",
        When.TARGET_BLOODIED: "if the target is bloodied",
        When.TARGET_PRONE: "if the target is prone",
        When.TARGET_HELD: "if it holds the target",
        When.TARGET_FREE: "unless it holds the target",
        When.TARGET_HOLDING: "if the target holds it",
        When.TARGET_HELPLESS: "if the target is helpless",
        When.TARGET_CHARMED: "if the target is charmed",
        When.TARGET_FRIGHTENED: "if the target is frightened",
        When.ADVANTAGE: "if it has advantage",
        When.SNEAK: "if it has advantage or an ally",
        When.CRITICAL: "on a critical",
        When.BAD_FAILURE: "on a failure by 5",
    }
)
FATE = choice({Fate.STABLE: "stable at 0 HP", Fate.DEAD: "kills at 0 HP"})
_ADVANTAGE = choice(
    {
        Advantage.BEST_OF_TWO: "advantage",
        Advantage.WORST_OF_TWO: "disadvantage",
        Advantage.BEST_OF_THREE: "elven accuracy",
    }
)
_TARGETS = either(
    made(phrase("area of {}", COUNT), lambda count: (count, True), lambda x: x[0] if x[1] else None),
    made(phrase("{} targets", COUNT), lambda count: (count, False), lambda x: x[0]),
    fixed("1 target", (1, False)),
)
_CRITICAL = either(
    fixed("no criticals", None), phrase("critical on {}-20", COUNT), phrase("critical on {}", COUNT)
)
_REGENERATION = either(
    made(phrase("regenerates {}", COUNT), Regeneration, lambda each: None if each.banes else each.amount),
    made(
        phrase("regenerates {} unless it took {}", COUNT, several(DAMAGE_TYPE, "or")),
        lambda parts: Regeneration(*parts),
        lambda each: (each.amount, each.banes),
    ),
)
_RESOLVE = made(
    phrase(
        "advantage on {}saves{}{}{}",
        optional(phrase("{} ", several(ABILITY, "or")), ()),
        optional(phrase(" against being {}", several(CONDITION, "or")), ()),
        flag(" against spells"),
        flag(" while bloodied"),
    ),
    lambda parts: Resolve(*parts),
    astuple,
)

# A pool among the costs is one use of a pool that has the name of whatever costs it.
_COSTS = Clause("costs", either(USES, COST), repeats=True)
_SAVE = Clause("save", SAVE)
_AFFLICTION = Clause("affliction", AFFLICTION)
_FATE = Clause("fate", FATE)
_LARGEST = Clause("largest", phrase("{} or smaller", _SIZE))
_SPARES = Clause(
    "spares", either(fixed("only humanoids", NOT_HUMANOID), phrase("spares {}", several(KIND, "or")))
)
_DAMAGE = Clause("damage", either(EVIDENT_DAMAGE, phrase("damage {}", DICE), phrase("{} damage", DICE)))

# The two lines that have no label.
IDENTITY = (
    Clause("size kind", phrase("{} {}", _SIZE, KIND)),
    Clause("challenge", phrase("CR {}", FRACTION)),
    Clause("level", phrase("level {}", NUMBER)),
    _flag("is_hero", "hero"),
    Clause("hit_die", phrase("hit die d{}", COUNT)),
    Clause("edition", choice({edition: f"{edition.value} rules" for edition in Edition})),
    _flag("rules", "Pathfinder", Rules.PATHFINDER),
)
FIGURES = (
    Clause("ac", either(phrase("AC {}", NUMBER), phrase("{} AC", NUMBER))),
    Clause("hp", either(phrase("HP {}", AMOUNT), phrase("{} HP", AMOUNT))),
    Clause("initiative", either(phrase("initiative {}", SIGNED), phrase("init {}", SIGNED))),
)

# Lines by their labels. The first two hold pairs of an ability and its figure.
ABILITY_ROWS = {
    "Abilities": (Clause("modifiers", _by_ability(SIGNED), repeats=True),),
    "Saves": (Clause("saves", _by_ability(BONUS), repeats=True),),
}
TRAITS = {
    "Skills": (Clause("skills", phrase("{} {}", KIND, SIGNED), repeats=True),),
    "Resists": (Clause("resistances", RESISTANCE, repeats=True),),
    "Immune": (
        Clause("immunities", RESISTANCE, repeats=True),
        Clause("condition_immunities", CONDITION, repeats=True),
    ),
    "Vulnerable": (Clause("vulnerabilities", RESISTANCE, repeats=True),),
    "Traits": (
        Clause("traits", choice({trait: trait.value for trait in Trait}), repeats=True),
        Clause("resolves", _RESOLVE, repeats=True),
        Clause("absorbs", phrase("absorbs {}", DAMAGE_TYPE), repeats=True),
        Clause("regeneration", _REGENERATION),
        Clause("relentless", phrase("relentless up to {}", COUNT)),
    ),
}
NOTES = {
    "Left out": (Clause("unmodelled", NAME, repeats=True),),
    "No effect": (Clause("idle", NAME, repeats=True),),
    "Assumes": (Clause("assumed", NAME, repeats=True),),
}
POOLS_LABEL = "Uses"
_POOL = made(
    phrase("{} ({})", NAME, USES), lambda pair: replace(pair[1], name=pair[0]), lambda pool: (pool.name, pool)
)
POOLS = (Clause("pools", _POOL, repeats=True),)

REACTION_MARK = "reaction"  # the clause that tells one from an action
ACTION = (
    _flag("is_reaction", REACTION_MARK),  # no field: it is here so that a step of that name keeps its quotes
    Clause("timing", _TIMING),
    _COSTS,
    Clause("needs", WHEN),
    Clause("aim", choice({Aim.ALLY: "on an ally", Aim.SELF: "on itself"})),
    Clause("chance", phrase("{} chance", CHANCE)),
    Clause("to_hit", phrase("{} to hit", BONUS)),
    _SAVE,
    Clause("advantage", _ADVANTAGE),
    _flag("hits_held", "always hits whoever it holds"),
    Clause("targets is_area", _TARGETS),
    _LARGEST,
    _SPARES,
    _DAMAGE,
    Clause("miss", phrase("{} on a miss", DICE)),
    Clause("healing", phrase("heals {}", DICE)),
    Clause("cures", phrase("cures {}", several(CONDITION, "or"))),
    _AFFLICTION,
    _FATE,
    Clause("again", phrase("again each turn as {}", _TIMING)),
    _flag("concentrates", "concentration"),
    Clause("critical_from", _CRITICAL),
    Clause("brutal", phrase("brutal {}", DICE)),
    Clause("deadly", phrase("deadly {}", DICE)),
    Clause("fatal", phrase("fatal d{}", COUNT)),
    _flag("is_agile", "agile"),
    _flag("has_penalty", "no attack penalty", False),
    _flag("is_ranged", "ranged"),
    _flag("is_magical", "magical"),
    _flag("is_spell", "spell"),
    # Last, since any other words are a name. Its value is a count and a choice of names.
    Clause("steps", counted(several(ONE_OF_SEVERAL_NAMES, "or")), repeats=True),
)

RIDER_LABEL = "Plus"  # before its name, if it has one
RIDER = (
    Clause("when", WHEN),
    Clause("up_to", phrase("if the target has up to {} HP", COUNT)),
    _flag("once_a_turn", "once a turn"),
    Clause("costs", COST, repeats=True),
    _LARGEST,
    _SPARES,
    _SAVE,
    _DAMAGE,
    _flag("replaces", "in place of its damage"),
    _AFFLICTION,
    Clause("boon", phrase("becomes {}", AFFLICTION)),
    _flag("drains", "drains"),
    _flag("feeds", "feeds"),
    Clause("slays_up_to", phrase("slays up to {} HP", COUNT)),
    _flag("drops", "drops the target"),
    _FATE,
    Clause("follow_up", phrase("then {}", NAME)),
)

REACTION = (
    _COSTS,
    Clause("ac", phrase("{} AC", SIGNED)),
    _flag("lasts", "lasts a round"),
    _flag("halves", "halves the damage"),
    Clause("reduces", phrase("takes off {}", DICE)),
    _flag("only_melee", "melee only"),
    Clause("counters", phrase("counters a spell with DC {}", COUNT)),
)

CASTING_LABEL = "Spellcasting"
CASTING = (
    Clause("dc", phrase("DC {}", NUMBER)),
    Clause("to_hit", phrase("{} to hit", SIGNED)),
    Clause("modifier", phrase("modifier {}", SIGNED)),
    Clause("level", phrase("caster level {}", NUMBER)),
)
SPELL_LABELS = {False: "Spells", True: "With slots"}  # by `uses_slots`
SPELL = (Clause("level", phrase("level {}", NUMBER)), Clause("timing", _TIMING), _COSTS)  # in brackets

LISTS = ABILITY_ROWS | TRAITS | NOTES | {POOLS_LABEL: POOLS}
LABELS = {label.lower(): label for label in (*LISTS, CASTING_LABEL, *SPELL_LABELS.values())}
