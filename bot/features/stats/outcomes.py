"""How /stats presents the named outcomes of one game system."""

from collections.abc import Sequence
from fractions import Fraction

from bot.features.stats.question import Question
from bot.features.stats.totals import asked_lines, asked_rows, contest, sample_line
from bot.framework.reply import Line, Table, bold
from bot.presentation.chart import Chart, ChartKind, Series, category_chart
from bot.presentation.wording import number, percent, short_names
from dice_core.notation.tree import SystemCall
from dice_core.systems import SYSTEMS
from dice_core.text import listed


def present(
    questions: Sequence[Question], wins: list[list[Fraction]] | None
) -> tuple[list[Line | Table], Chart]:
    return _one(questions[0]) if len(questions) == 1 else _several(questions, wins)


def _one(question: Question) -> tuple[list[Line | Table], Chart]:
    possible = {name: chance for name, chance in question.outcomes.items() if chance}
    body: list[Line | Table] = [
        [f"{name.capitalize()}: ", bold(percent(c))] for name, c in reversed(possible.items())
    ]
    body += [*sample_line(question), *asked_lines(question)]
    body.append(f"Average {SYSTEMS[_call(question).name].total}: {number(question.odds.mean)}")
    chances = listed([f"{name} {percent(chance)}" for name, chance in possible.items()])
    return body, category_chart(
        possible, description=f"The outcomes of {question.expression.text}: {chances}."
    )


def _several(
    questions: Sequence[Question], wins: list[list[Fraction]] | None
) -> tuple[list[Line | Table], Chart]:
    names, key = short_names([question.expression.name for question in questions])
    x_label = ""
    if swept := _swept_parameter(questions):
        (x_label, names), key = swept, []
    possible = [
        name for name in questions[0].outcomes if any(question.outcomes[name] for question in questions)
    ]
    asked, answers = asked_rows(questions)
    rows = [
        [name, *(percent(question.outcomes[outcome]) for outcome in possible), *answer]
        for name, question, answer in zip(names, questions, answers, strict=True)
    ]
    table = [[x_label, *possible, *asked], *rows]
    header, *lines = zip(*table, strict=True) if len(questions) < len(possible) else table
    spelled = [question.expression.name for question in questions] if swept else names
    versus = contest(questions, spelled, wins) if len(questions) == 2 else []
    return [*key, Table(header, lines), *versus], Chart(
        kind=ChartKind.STACKED,
        title="Chance of each outcome",
        description=f"How the chances of {listed(possible)} differ, from {spelled[0]} to {spelled[-1]}.",
        x_label=x_label.capitalize(),
        positions=range(len(questions)),
        categories=names,
        series=[
            Series(name, [float(question.outcomes[name]) for question in questions]) for name in possible
        ],
    )


def _swept_parameter(questions: Sequence[Question]) -> tuple[str, list[str]] | None:
    """The name and values of the one argument in which the calls differ, if there is such a one."""
    calls = [_call(question) for question in questions]
    if len({(call.name, len(call.arguments)) for call in calls}) > 1 or not questions[0].expression.swept:
        return None
    columns = zip(
        SYSTEMS[calls[0].name].parameters, zip(*(call.arguments for call in calls), strict=True), strict=False
    )
    varied = [(parameter, column) for parameter, column in columns if len(set(column)) > 1]
    if len(varied) != 1:
        return None
    ((parameter, column),) = varied
    return parameter.name, [f"{value:+}" if parameter.is_signed else str(value) for value in column]


def _call(question: Question) -> SystemCall:
    assert isinstance(question.expression.tree, SystemCall)
    return question.expression.tree
