"""What a character's features do, by Foundry's identifier for each.

One that works alike for every member of a class is borrowed from the typical hero of that class.
"""

from typing import NamedTuple

from dice_core.creatures.creature import Trait


class Borrowed(NamedTuple):
    """A feature that is played as the built-in hero of that class plays it."""

    class_name: str
    name: str  # of the hero's actions, reactions or riders
    first_level: int = 1


BORROWED = {
    "second-wind": [Borrowed("fighter", "Second Wind")],
    "rage": [Borrowed("barbarian", "Rage"), Borrowed("barbarian", "Rage Damage")],
    "frenzy": [Borrowed("barbarian", "Frenzy", 3)],
    "sneak-attack": [Borrowed("rogue", "Sneak Attack")],
    "uncanny-dodge": [Borrowed("rogue", "Uncanny Dodge", 5)],
    "lay-on-hands": [Borrowed("paladin", "Lay On Hands")],
    "divine-smite": [Borrowed("paladin", "Divine Smite", 2)],
    "paladins-smite": [Borrowed("paladin", "Divine Smite", 2)],
}
ONLY_IN_2024 = ("frenzy", "paladins-smite")  # the older feature of that name does something else

TRAITS = {
    "evasion": Trait.EVASION,
    "reckless-attack": Trait.RECKLESS,
    "magic-resistance": Trait.MAGIC_RESISTANCE,
}
ATTACKS = {"extra-attack": 2, "two-extra-attacks": 3, "three-extra-attacks": 4}
CRITICALS = {"improved-critical": 19, "superior-critical": 18}

# What they give is in the actor's figures, or in other items.
COUNTED = frozenset(
    [
        "ability-score-improvement",
        "expertise",
        "fighting-style",
        "spellcasting",
        "pact-magic",
        "unarmored-defense",
        "skilled",
        "magic-initiate",
        "scholar",
        "evocation-savant",
        "divine-order",
        "primal-order",
        "eldritch-invocations",
        "metamagic",
        "additional-fighting-style",
        "skillful",
        "versatile",
        "keen-senses",
    ]
)
IDLE = frozenset(
    [
        "darkvision",
        "superior-darkvision",
        "stonecunning",
        "thieves-cant",
        "druidic",
        "ritual-adept",
        "ritual-casting",
        "trance",
        "memorize-spell",
        "second-story-work",
        "fast-hands",
        "fast-movement",
        "unarmored-movement",
        "slow-fall",
        "tool-proficiency",
        "natural-explorer",
        "deft-explorer",
        "jack-of-all-trades",
        "halfling-nimbleness",
        "naturally-stealthy",
        "powerful-build",
        "artificers-lore",
        "tinker",
        "reliable-talent",
        "supreme-sneak",
        "primal-knowledge",
        "tactical-mind",
        "resourceful",
    ]
)
