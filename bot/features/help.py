"""/help: one short message, whose menu turns it to each topic in place."""

from bot.framework.command import PICKED, Action, Command, Context
from bot.framework.options import Text
from bot.framework.reply import Menu, Reply
from bot.presentation.text import Block, SmallPrint, bold, code, prose
from dice_core.errors import DiceError, quote
from dice_core.systems import SYSTEMS
from dice_core.text import nearest

_START: dict[str, str] = {
    "/roll d20+5 adv stealth": "rolls dice. /r is the same",
    "/stats 2d6 | 1d12": "gives the exact odds",
    "/kill 1d6 hp:10 hit:15%": "counts attacks to a kill",
    "/fair d20": "tests whether dice are fair",
}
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
_TOPICS = {"start": "The first things to try", "dice": "How to write a roll", "games": "The game systems"}

TOPIC = Text("topic", "dice, games, or the name of a command", default="start", suggestions=("dice", "games"))


async def show_help(context: Context) -> Reply:
    return _page(context.options[TOPIC], context.catalog.commands())


async def _turn_page(context: Context) -> Reply:
    return _page(context.press.texts[PICKED], context.catalog.commands())


def _page(typed: str, commands: list[Command]) -> Reply:
    topic = " ".join(typed.lower().removeprefix("/").split())
    topics = dict(_TOPICS)
    for command in commands:
        if command.examples and command.name != "help":
            topics.setdefault(command.name.split()[0], command.summary)
    body: list[Block]
    if topic == "start":
        body = [
            block for line, deed in _START.items() for block in ([code(line)], SmallPrint(deed.capitalize()))
        ]
    elif topic == "dice":
        body = [[code(example), f" {meaning}"] for example, meaning in LANGUAGE.items()]
    elif topic == "games" or topic in SYSTEMS:
        body = [
            [bold(game.game), " ", code(game.example), " is ", code(game.form)] for game in SYSTEMS.values()
        ]
        body.append(
            SmallPrint(prose("They work in `/roll` and `/stats`, where a range sweeps: `blades(1..6)`."))
        )
    elif chosen := [command for command in commands if topic in (command.name, command.name.split()[0])]:
        body = [block for command in chosen for block in _manual(command, in_full=len(chosen) == 1)]
    else:
        meant = nearest(topic, topics) or ""
        raise DiceError(f"There is no help on {quote(topic)}.", spellings=[f"/help {meant}".strip()])
    return Reply(
        body=body,
        controls=[Menu("More help", _TURN_PAGE.id, topics)],
        data=lambda: {"commands": {c.name: {"summary": c.summary, "examples": c.examples} for c in commands}},
    )


def _manual(command: Command, *, in_full: bool) -> list[Block]:
    blocks: list[Block] = [[bold(f"/{command.name}"), f" {command.summary}"]]
    blocks += [[code(example)] for example in command.examples]
    if command.details:
        blocks.append(prose(command.details))
    if in_full:  # Discord describes each one as it is picked
        names = "`, `".join(option.name for option in command.options.values() if option.is_listed)
        blocks += [SmallPrint(prose(f"Options: `{names}`."))] if names else []
    return blocks


_TURN_PAGE = Action("help", _turn_page, updates=True)
ACTIONS = (_TURN_PAGE,)
COMMANDS = (
    Command(
        name="help",
        summary="How to use Overkill, with examples to copy",
        declared=(TOPIC,),
        first_is_required=False,
        examples=("/help", "/help topic:kill"),
        handler=show_help,
        is_private=True,
    ),
)
