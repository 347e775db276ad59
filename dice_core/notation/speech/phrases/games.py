"""Game systems without their brackets, and each game's own words."""

from collections.abc import Iterator

from dice_core.notation.speech.phrases.parts import (
    D20,
    NO_DICE,
    NUMBER,
    SIGNED,
    WITH,
    Phrase,
    ask,
    means,
    phrase,
)
from dice_core.notation.speech.tokens import Role
from dice_core.systems import SYSTEMS

_COC = r"coc\([^,()]*\)"
_NOT_HERE = "{} is a rule that is not applied here."


def systems() -> Iterator[Phrase]:
    yield phrase(r"savage~\(~1?d([0-9]+)([^()]*)\)", means(Role.TERM, "savage({0}{1})"))
    yield phrase(r"(?:savage 1?d|sw~d?)([0-9]+)", means(Role.TERM, "savage({0})"))
    yield phrase(r"([0-9]+)cod", means(Role.TERM, "cofd({0})"))
    pool = r"(?:v5 )?([0-9]+)(?: dice)?,? (?:with )?"
    for hunger in (r"hunger ([0-9]+)", r"([0-9]+) hunger(?: dice)?"):
        yield phrase(
            rf"{pool}{hunger},? (?:diff|difficulty|dc|vs) ([0-9]+)", means(Role.TERM, "v5({0},{1},{2})")
        )
        yield phrase(pool + hunger, ask("{} needs a difficulty after it, as in `diff 3`."))
    yield phrase(
        r"^blades ([0-9]+)d6",
        ask(
            "{} could be a roll in Blades in the Dark, or a sum.",
            (Role.TERM, "blades({0})"),
            (Role.TERM, "{0}d6"),
        ),
    )
    yield phrase(r"flat check", means(Role.TERM, "d20", on=NO_DICE))
    for count in range(max(len(system.parameters) for system in SYSTEMS.values()), 0, -1):
        pattern = rf"({'|'.join(SYSTEMS)})(?: |(?=[-+]))" + r"[\s,]+".join([SIGNED] * count)
        arguments = ",".join(f"{{{place + 1}}}" for place in range(count))
        yield phrase(
            rf"{pattern}(?:[d%]| dice)?(?!~(?:times|bonus|penalty))", means(Role.TERM, f"{{0}}({arguments})")
        )
    yield phrase(r"(?:coc~|(?:call of )?cthulhu )([0-9]+)%?", means(Role.TERM, "coc({0})"))
    yield phrase(
        r"^(?:sr~|shadowrun )([0-9]+)(?:d6| dice)?(?!~[(0-9])",
        ask(
            "The editions of Shadowrun differ on glitches.", (Role.TERM, "sr5({0})"), (Role.TERM, "sr4({0})")
        ),
    )
    yield phrase(r"shadowrun", ask("{} counts 5s and 6s.", (Role.MODIFIER, "cs>=5"), on=r"^[0-9]+d6$"))


def game_words() -> Iterator[Phrase]:
    for word, sign in (("bonus", "+"), ("penalty", "-")):
        extra_dice = means(Role.ARGUMENT, sign + "{0}", on=_COC)
        yield phrase(
            rf"{WITH}(?:an? |{NUMBER} )?{word} (?:die|dice)",
            extra_dice,
            ask("{} is a rule of Call of Cthulhu, where it follows the skill: `coc 55 bonus die`."),
        )
        yield phrase(rf"(?!\+~[0-9]){WITH}(?:an? |{NUMBER} )?{word}", extra_dice)  # not `d6+3 bonus action`
    for word, keep in (("fortune", "adv"), ("misfortune", "dis")):
        yield phrase(word, ask("{} sounds like a rule: rolling twice.", (Role.ADVANTAGE, keep), on=D20))
    yield phrase(
        rf"{WITH}(?:gwf|great weapon fighting)",
        ask("{} rerolls 1s and 2s in the 2014 rules, and counts them as 3 in the 2024 rules.",
             (Role.MODIFIER, "ro<=2"), (Role.MODIFIER, "mi3")),
    )  # fmt: skip
    for feature, modifier in (("halfling luck", "ro1"), ("reliable talent", "mi10")):
        yield phrase(WITH + feature, means(Role.MODIFIER, modifier, on=D20), ask("{} is for a d20."))
    yield phrase(r"(?-i:MAP)", ask("{} needs its penalty typed, as in `d20+9-5`.", on=r"^[^-]*$"))
    yield phrase(
        r"san(?:ity)?",
        ask(
            "{} loss with a `/` is one amount for a success and one for a failure. Roll only one.",
            on=r"/[0-9]*d",
        ),
    )
    yield phrase(
        rf"{NUMBER}[-\s]?again|(?:{NUMBER} |an? )(?:boons?|banes?)|wild (?:die|dice)"
        r"|with (?:hope|fear)|savage attacker"
        rf"|(?:deadly|fatal)[-\s]1?d[0-9]+|half cover|take [12]0|open[-\s]ended",
        ask(_NOT_HERE),
    )
