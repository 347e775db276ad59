"""/stats"""

from bot.features.dice import SYSTEM_EXAMPLES, read_backs
from bot.features.stats import outcomes, totals
from bot.features.stats.question import beats, full_table, questions_in
from bot.framework.command import Command, Holds, Option
from bot.framework.reply import Json, Reply
from bot.framework.request import Request
from dice_core.odds import Budget


def answer(request: Request) -> Reply:
    budget = Budget()
    questions = questions_in(request, budget)
    wins = beats(questions, budget) if len(request.alternatives()) == len(questions) > 1 else None
    first = questions[0].outcomes
    is_one_game = first and all(question.outcomes.keys() == first.keys() for question in questions)
    body, chart = (outcomes.present if is_one_game else totals.present)(questions, wins)

    def data() -> Json:
        compared = {"beats": [[float(chance) for chance in row] for row in wins]} if wins else {}
        return {"results": [question.json() for question in questions], **compared}

    return Reply(
        title=request.options["dice"],
        body=body,
        notes=read_backs(question.expression for question in questions),
        chart=chart,
        data=data,
        full_table=lambda: full_table(questions),
    )


COMMANDS = (
    Command(
        name="stats",
        summary="The exact odds of any roll, with a chart",
        declared=(
            Option("dice", "Such as 4d12, or 2d6 | 1d12 to compare", Holds.DICE, SYSTEM_EXAMPLES),
            Option("target", "Show the chance of this total or more"),
            Option("bands", "Where each band starts: 7,10 gives 6 or less, 7–9, and 10 or more"),
        ),
        examples=(
            "/stats dice:4d12",
            "/stats dice:1d20+5 adv target:15",
            "/stats dice:2d6 | 1d12",
            "/stats dice:2d6+1 bands:7,10",
            "/stats dice:blades(1..6)",
        ),
        answer=answer,
        is_heavy=True,
    ),
)
