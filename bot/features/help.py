"""/help"""

from difflib import get_close_matches

from bot.features import all_commands
from bot.framework.command import Command, Option
from bot.framework.reply import Action, Line, Reply, bold, code, prose
from bot.framework.request import Request
from dice_core.errors import DiceError, quote
from dice_core.systems import SYSTEMS

LANGUAGE = {
    "2d6+1d4-1": "sums, with * / and brackets too",
    "1d20+5 adv": "advantage, or dis",
    "4d6kh3": "keep the highest 3; also kl, dh and dl",
    "2d6ro<=2": "reroll 1–2 once; rr goes on until there are none",
    "2d6mi3": "each die counts as at least 3; ma for at most",
    "3d6!": "explode; !! onto the same die, !p penetrates, !o once",
    "8d10>=8": "count successes; add f1 to take off the ones",
    "1d20+5>=15": "success or failure",
    "4dF": "Fate dice; also d% and d{1,1,2,3}",
    "{d8,d6,d10}kh2": "keep among different dice",
    "max(1,1d4-1)": "also min, abs, ceil, floor and round",
    "6x 4d6kh3": "repeat",
    "1d20+7; 2d6+4": "several rolls",
    "2d6[fire]+3 # ouch": "a label and a comment",
}
_FIRST = ("roll", "stats", "kill", "damage", "encounter", "fair")


def answer(request: Request) -> Reply:
    topic = " ".join(request.options.get("topic", "").lower().removeprefix("/").split())
    commands = sorted(all_commands(), key=lambda c: _FIRST.index(c.name) if c.name in _FIRST else len(_FIRST))
    families: dict[str, list[Command]] = {}
    for command in commands:
        families.setdefault(command.name.split()[0], []).append(command)
    topics = ["dice", "games", *(name for name in families if name != "help")]
    if not topic:
        body = _overview(families)
    elif topic == "dice":
        body = [[code(example), f" {meaning}"] for example, meaning in LANGUAGE.items()]
    elif topic == "games" or topic in SYSTEMS:
        body = _games()
    elif chosen := families.get(topic) or [command for command in commands if command.name == topic]:
        body = [line for command in chosen for line in _manual(command, with_options=len(chosen) == 1)]
    else:
        nearest = get_close_matches(topic, topics, n=1)
        raise DiceError(f"There is no help on {quote(topic)}.", spellings=[" ".join(["/help", *nearest])])
    return Reply(
        body=body,
        actions=[] if topic else [Action(name, f"/help {name}", private=True) for name in topics],
        data=lambda: {"commands": {c.name: {"summary": c.summary, "examples": c.examples} for c in commands}},
    )


def _overview(families: dict[str, list[Command]]) -> list[Line]:
    lines: list[Line] = []
    for name, members in families.items():
        first = members[0]
        if name != "help":
            lines += [*_manual(first, with_options=False)[:2], ""]
    return [*lines, prose("For more, try `/help dice`, `/help games` or a command, as in `/help kill`.")]


def _games() -> list[Line]:
    lines: list[Line] = []
    for system in SYSTEMS.values():
        lines += [[bold(system.game), " ", code(system.form)], [code(f"/roll dice:{system.example}")]]
    return [
        *lines,
        "",
        prose("`/stats` gives the chance of each outcome, and a range sweeps: `blades(1..6)`."),
    ]


def _manual(command: Command, *, with_options: bool) -> list[Line]:
    lines: list[Line] = [[bold(f"/{command.name}"), f" {command.summary}"]]
    lines += [[code(example)] for example in command.examples]
    if with_options:
        lines.append("")
        lines += [[code(option.name), f" {option.help}"] for option in command.options.values()]
    return [*lines, prose(command.details)] if command.details else lines


COMMANDS = (
    Command(
        name="help",
        summary="How to use Overkill, with examples to copy",
        declared=(
            Option("topic", "dice, games, or the name of a command", suggestions=("dice", "games", *_FIRST)),
        ),
        first_is_required=False,
        examples=("/help", "/help topic:kill"),
        answer=answer,
        is_private=True,
    ),
)
