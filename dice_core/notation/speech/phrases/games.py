"""Game systems without their brackets, and each game's own words."""

from collections.abc import Iterator

from dice_core.notation.speech.phrases.parts import (
    D20,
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


def games() -> Iterator[Phrase]:
    yield phrase(r"savage~\(~1?d([0-9]+)([^()]*)\)", means(Role.TERM, "savage({0}{1})"))
    yield phrase(r"(?:savage 1?d|sw~d?)([0-9]+)", means(Role.TERM, "savage({0})"))
    yield phrase(r"([0-9]+)cod", means(Role.TERM, "cofd({0})"))
    for count in range(max(len(system.parameters) for system in SYSTEMS.values()), 0, -1):
        pattern = rf"({'|'.join(SYSTEMS)})(?: |(?=[-+]))" + r"[\s,]+".join([SIGNED] * count)
        arguments = ",".join(f"{{{place + 1}}}" for place in range(count))
        yield phrase(rf"{pattern}(?!~(?:times|bonus|penalty))", means(Role.TERM, f"{{0}}({arguments})"))
    yield phrase(r"coc ([0-9]+)", means(Role.TERM, "coc({0})"))
    yield phrase(
        r"^sr([0-9]+)(?!~\()",
        ask(
            "The editions of Shadowrun differ on glitches.", (Role.TERM, "sr5({0})"), (Role.TERM, "sr4({0})")
        ),
    )
    for word, sign in (("bonus", "+"), ("penalty", "-")):
        extra_dice = means(Role.ARGUMENT, sign + "{0}", on=_COC)
        yield phrase(
            rf"{WITH}(?:an? |{NUMBER} )?{word} (?:die|dice)",
            extra_dice,
            ask("{} is a rule of Call of Cthulhu, where it follows the skill: `coc 55 bonus die`."),
        )
        yield phrase(rf"{WITH}(?:an? |{NUMBER} )?{word}", extra_dice)
    for word, keep in (("fortune", "adv"), ("misfortune", "dis")):
        yield phrase(word, ask("{} sounds like a rule: rolling twice.", (Role.ADVANTAGE, keep), on=D20))
    yield phrase(
        rf"{WITH}(?:gwf|great weapon fighting)",
        ask("{} rerolls 1s and 2s in the 2014 rules, and counts them as 3 in the 2024 rules.",
             (Role.MODIFIER, "ro<=2"), (Role.MODIFIER, "mi3")),
    )  # fmt: skip
    yield phrase(rf"{WITH}halfling luck", means(Role.MODIFIER, "ro1"))
    yield phrase(rf"{WITH}reliable talent", means(Role.MODIFIER, "mi10"))
    yield phrase(
        rf"{NUMBER}[-\s]?again|(?:{NUMBER} |an? )(?:boons?|banes?)|wild (?:die|dice)"
        r"|with (?:hope|fear)|savage attacker"
        rf"|(?-i:MAP)|(?:deadly|fatal)[-\s]1?d[0-9]+|half cover|take [12]0|open[-\s]ended|round(?:ed)? up",
        ask(_NOT_HERE),
    )
