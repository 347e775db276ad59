"""/fair"""

from dataclasses import replace

from bot.features.fairness import report
from bot.features.fairness.chart import chart_of
from bot.framework import values
from bot.framework.command import Command, Holds, Option, Session
from bot.framework.reply import Reply, prose
from bot.framework.request import Request
from dice_core.errors import DiceError, quote
from dice_core.fair import Expectation, examine_all
from dice_core.importers.roll_logs import Layout, Log, pasted_counts, pasted_rolls, read_file
from dice_core.notation import parse_term
from dice_core.notation.tree import Dice, Die, unwrap, walk
from dice_core.text import listed

_WHO = ("me", "everyone")
_LAYOUTS = tuple(map(str, Layout))
# The sources of rolls that an option goes with. The bot's own rolls have no name.
_PARTNERS = {
    "who": ({""}, "the bot's own rolls"),
    "layout": ({"rolls", "file"}, "`rolls` or a `file`"),
    "columns": ({"file"}, "a `file`"),
    "sheet": ({"file"}, "a `file`"),
}


async def gather(request: Request, session: Session) -> Request:
    if _sources(request):
        return request
    own_rolls = await session.own_rolls(_sides(request), only_mine=_is_only_mine(request))
    return replace(request, own_rolls=own_rolls)


def answer(request: Request) -> Reply:
    _refuse_mixed_options(request)
    fair = Expectation(request.options["dice"])
    log = _log(request, fair)
    tests = examine_all(fair, log.tallies)
    featured = min(tests, key=lambda name: tests[name].log10_p)
    if len(tests) > 1:
        body = report.several(tests, featured)
    else:
        body = report.one(tests[featured], is_personal=_is_only_mine(request))
    return Reply(
        title=request.options["dice"],
        body=body,
        notes=[*map(prose, log.notes), report.method(tests, featured)],
        chart=chart_of(tests[featured], featured if len(tests) > 1 else ""),
        data=lambda: {
            "results": [report.json(name, test) for name, test in tests.items()],
            "notes": log.notes,
        },
        full_table=lambda: report.full_table(tests),
    )


def _log(request: Request, fair: Expectation) -> Log:
    options = request.options
    layout = Layout(values.choice("layout", options["layout"], _LAYOUTS)) if "layout" in options else None
    if request.upload:
        columns, sheet = options.get("columns", ""), options.get("sheet", "")
        return read_file(*request.upload, fair, layout=layout, columns=columns, sheet=sheet)
    if "counts" in options:
        return pasted_counts(options["counts"], fair)
    if "rolls" in options:
        return pasted_rolls(options["rolls"], fair, layout)
    is_only_mine = _is_only_mine(request)
    if not request.own_rolls or not any(request.own_rolls.values()):
        raise DiceError(
            f"{'You have not' if is_only_mine else 'Nobody has'} rolled a d{len(fair)} here yet. "
            "Roll some, or test your own dice by adding `rolls`, `counts` or a `file`."
        )
    whose = "your" if is_only_mine else "everyone's"
    return Log(
        {"": request.own_rolls}, [f"Counted {whose} raw d{len(fair)} faces here, but no secret rolls."]
    )


def _sources(request: Request) -> list[str]:
    pasted = [name for name in ("counts", "rolls") if name in request.options]
    return [*pasted, "file"] if request.upload else pasted


def _is_only_mine(request: Request) -> bool:
    return values.choice("who", request.options.get("who", "everyone"), _WHO) == "me"


def _sides(request: Request) -> int:
    """The bot keeps the faces of single dice, not totals."""
    dice = request.options["dice"]
    tree = unwrap(parse_term(dice))
    match tree:
        case Dice(quantity=1, keeps=(), scoring=None, die=Die(is_plain=True, sides=int(sides))):
            return sides
    inside = dict.fromkeys(node.die.sides for node in walk(tree) if isinstance(node, Dice) and node.die.sides)
    raise DiceError(
        f"The bot counts the faces of single numbered dice, so it has no record of {quote(dice)}. "
        "To test your own results, add `rolls`, `counts` or a `file`.",
        spellings=[request.with_options(dice=f"d{sides}").line for sides in inside][:3],
    )


def _refuse_mixed_options(request: Request) -> None:
    sources = _sources(request)
    if len(sources) > 1:
        raise DiceError(f"Give only one of {listed([f'`{name}`' for name in sources])}.")
    if "file" in request.options:
        raise DiceError("`file` takes an upload: pick the option and attach the file.")
    for name, (fitting, use) in _PARTNERS.items():
        if name in request.options and "".join(sources) not in fitting:
            without = [] if request.upload else [request.with_options(**{name: None}).line]
            raise DiceError(f"`{name}` is only for {use}.", spellings=without)


COMMANDS = (
    Command(
        name="fair",
        summary="Are these dice fair? Test your own rolls, or the bot's",
        declared=(
            Option(
                "dice", "What was rolled, such as d20, 2d6 or 4dF", Holds.DICE, ("d20", "d6", "2d6", "4dF")
            ),
            Option("rolls", "Your results, such as 3 18 7 20 1", Holds.DATA),
            Option("counts", "How often each result came up, lowest first: 16,5,9,7,6,17", Holds.DATA),
            Option("file", "A log of rolls or counts: text, CSV, TSV or xlsx", Holds.FILE),
            Option("who", "me: test only the bot's rolls for you. Are you cursed?", suggestions=_WHO),
            Option(
                "layout",
                "If asked: rolls, counts, digits, or merged (all columns are one die)",
                suggestions=_LAYOUTS,
            ),
            Option("columns", "Which columns of the file to test, by name or number: red,blue", Holds.DATA),
            Option("sheet", "Which sheet of the workbook to test", Holds.DATA),
        ),
        examples=(
            "/fair dice:d6 counts:16,5,9,7,6,17",
            "/fair dice:d20 rolls:1 1 1 7 12 20 3 1",
            "/fair dice:2d6 counts:4,12,13,25,24,33,31,19,20,12,7",
        ),
        details="With no `rolls`, `counts` or `file`, it tests the bot's own dice here: `/fair d20` for "
        "everyone's, or `/fair d20 who:me` for yours.",
        answer=answer,
        gather=gather,
        is_heavy=True,
    ),
)
