"""The six abilities as people and books spell them, and the skills that use each."""

from dice_core.creatures.rules import Ability, Rules

STR, DEX, CON, INT, WIS, CHA = Ability

ABILITY_NAMES: dict[str, str] = dict(
    zip(Ability, ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), strict=True)
)
ABILITY_WORD = "|".join(f"{name}|{short}" for short, name in ABILITY_NAMES.items())  # a pattern

PATHFINDER_SAVES = {"fortitude": CON, "reflex": DEX, "will": WIS}
PATHFINDER_SAVE_WORD = "fort(?:itude)?|ref(?:lex)?|will"  # a pattern

_IN_BOTH = {
    "acrobatics": DEX,
    "arcana": INT,
    "athletics": STR,
    "deception": CHA,
    "intimidation": CHA,
    "medicine": WIS,
    "perception": WIS,
    "performance": CHA,
    "stealth": DEX,
    "survival": WIS,
}
SKILLS = {
    Rules.FIFTH_EDITION: _IN_BOTH
    | {"animal handling": WIS, "history": INT, "insight": WIS, "investigation": INT}
    | {"nature": INT, "persuasion": CHA, "religion": INT, "sleight of hand": DEX},
    Rules.PATHFINDER: _IN_BOTH
    | {"crafting": INT, "diplomacy": CHA, "nature": WIS, "occultism": INT}
    | {"religion": WIS, "society": INT, "thievery": DEX},
}

_BY_START = {name[:3]: ability for name, ability in PATHFINDER_SAVES.items()}


def ability_named(word: str) -> Ability:
    """For a word that matches `ABILITY_WORD` or `PATHFINDER_SAVE_WORD`, in any case."""
    start = word[:3].lower()
    return _BY_START.get(start) or Ability(start)


def score_modifier(score: int) -> int:
    """What an ability score adds to a roll."""
    return score // 2 - 5
