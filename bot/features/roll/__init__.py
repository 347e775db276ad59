"""/roll"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from bot.features.dice import SYSTEM_EXAMPLES, breakdown, read_backs, read_rolls
from bot.framework import values
from bot.framework.command import Command, Holds, Option
from bot.framework.reply import Action, Detail, Json, Line, Part, Reply, Span, bold, code
from bot.framework.request import Request
from bot.presentation.wording import percent
from dice_core.errors import LimitError
from dice_core.notation import parse
from dice_core.notation.tree import SystemCall
from dice_core.odds import Budget, Distribution, SystemOdds, odds_of, system_odds
from dice_core.rolling import Roll, Roller
from dice_core.systems import SYSTEMS

_MOST_DICE_SHOWN = 1_000
_MOST_ROLLS_WITH_LUCK = 10
_LUCK_BUDGET = 1_500  # microseconds, so that nobody waits for it
_OPTION_NAMES = frozenset({"dice", "secret", "secretly", "sort", "gm"})


def answer(request: Request) -> Reply:
    dice = request.options["dice"]
    sort = values.yes_or_no("sort", request.options.get("sort", "no"))
    expressions = read_rolls(request, _OPTION_NAMES)
    rolls = Roller(request.rng).roll_all(expressions)
    notes = read_backs(expressions)
    if len(rolls) == 1:
        (roll,) = rolls
        comment: list[str | Span] = ["  ", code(roll.expression.comment)] if roll.expression.comment else []
        body: list[Line] = [
            [*_result(roll), *comment],
            [breakdown(roll, most_dice=_MOST_DICE_SHOWN, sort=sort)],
        ]
        if luck := _luck(roll):
            notes.append(luck[0].upper() + luck[1:] + " of rolls")
    else:
        body = _several(rolls, sort)
    return Reply(
        body=body,
        notes=notes,
        actions=[Action("Roll again", request.line), Action("Odds", f"/stats dice:{dice}", private=True)],
        data=lambda: {"results": [_json(roll) for roll in rolls]},
        thrown=_faces_thrown(rolls),
    )


def _result(roll: Roll) -> list[Part]:
    tree, verdict = roll.expression.tree, roll.verdict
    parts: list[Part] = [bold(verdict.capitalize() if verdict else f"{roll.total:,}")]
    if isinstance(tree, SystemCall):
        parts.append(f" · {SYSTEMS[tree.name].total} {roll.total}")
    if (natural := roll.natural) in (1, 20):
        parts.append(f" · natural {natural}")
    return parts


def _several(rolls: Sequence[Roll], sort: bool) -> list[Line]:
    lines: list[Line] = []
    most_dice = max(20, _MOST_DICE_SHOWN // len(rolls))
    for _, repeats in groupby(rolls, key=lambda roll: id(roll.expression)):
        group = list(repeats)
        expression = group[0].expression
        label = expression.name if expression.swept else expression.comment
        if label and len(group) > 1:
            lines.append([code(label)])
        for roll in group:
            named: list[str | Span] = [" ", code(label)] if label and len(group) == 1 else []
            luck = _luck(roll) if len(rolls) <= _MOST_ROLLS_WITH_LUCK else ""
            luck = luck.replace("better than", "beats")  # so that a phone fits a roll on a line
            dice = breakdown(roll, most_dice=most_dice, sort=sort).parts
            lines.append([*_result(roll), Detail([*named, " ← ", *dice, f" · {luck}" if luck else ""])])
        if len(group) > 1 and not group[0].outcome:
            total = sum(roll.total for roll in group)
            lines.append(
                [f"Successes of {len(group)}: " if group[0].verdict else "Sum: ", bold(f"{total:,}")]
            )
    return lines


def _luck(roll: Roll) -> str:
    return _luck_of(roll.expression.text, roll.total, roll.verdict)


@lru_cache(maxsize=1024)
def _luck_of(dice: str, total: int, verdict: str | None) -> str:
    """Such as "better than 91%", or nothing if the odds are not to be had at once."""
    odds = _cheap_odds(dice)
    if isinstance(odds, SystemOdds):
        return f"happens in {percent(odds.outcomes[verdict or ''])}"
    if odds is None or len(odds.values) == 1:
        return ""
    if verdict:
        return f"happens in {percent(odds.probability(total), is_cut=odds.is_cut)}"
    if total == odds.min:
        return f"the lowest possible, in {percent(odds.probability(total), is_cut=odds.is_cut)}"
    return f"better than {percent(odds.at_most(total - 1), is_cut=odds.is_cut)}"


@lru_cache(maxsize=256)
def _cheap_odds(dice: str) -> Distribution | SystemOdds | None:
    tree, budget = parse(dice).tree, Budget(_LUCK_BUDGET)
    try:
        if isinstance(tree, SystemCall):
            return system_odds(tree, budget)
        odds = odds_of(tree, budget)
        budget.loop(len(odds.values) // 2, odds.bits)  # for its running totals, which stay in the cache
    except LimitError:
        return None
    return odds


def _faces_thrown(rolls: Sequence[Roll]) -> dict[int, list[int]]:
    thrown: defaultdict[int, list[int]] = defaultdict(list)
    for roll in rolls:
        for pool in roll.pools:
            if pool.dice and (sides := pool.dice.die.sides):
                thrown[sides] += pool.faces_thrown()
    return thrown


def _json(roll: Roll) -> Json:
    return {
        "dice": roll.expression.text,
        "total": roll.total,
        "outcome": roll.verdict,
        "breakdown": str(roll),
        "comment": roll.expression.comment,
    }


COMMANDS = (
    Command(
        name="roll",
        summary="Roll dice",
        declared=(
            Option("dice", "Such as 1d20+5, 4d6kh3 or blades(3)", Holds.DICE, SYSTEM_EXAMPLES),
            Option("sort", "yes: show the dice from highest to lowest", suggestions=("yes", "no")),
            Option("gm", "Only you and this person can see the result", Holds.USER),
        ),
        examples=(
            "/roll dice:1d20+5",
            "/roll dice:1d20+5 adv # stealth",
            "/roll dice:6x 4d6kh3",
            "/roll dice:1d20+7; 2d6+4",
            "/roll dice:8d10>=8 sort:yes",
        ),
        details="`/help dice` shows the dice language, and `/help games` the game systems.",
        answer=answer,
    ),
)
