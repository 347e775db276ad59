"""How /stats presents the named outcomes of one game system."""

from collections.abc import Sequence
from fractions import Fraction

from bot.features.stats.question import Answer, Question
from bot.features.stats.totals import asked_lines, asked_rows, best, contest, sample_line
from bot.presentation.chart import Chart, ChartKind, Series, category_chart
from bot.presentation.text import Block, Line, Table, bold
from bot.presentation.wording import number, percent, short_names
from dice_core.notation.tree import SystemCall
from dice_core.systems import SYSTEMS
from dice_core.text import listed


def present(questions: Sequence[Question], wins: list[list[Fraction]] | None) -> Answer:
    return _one(questions[0]) if len(questions) == 1 else _several(questions, wins)


def _one(question: Question) -> Answer:
    possible = {name: chance for name, chance in question.outcomes.items() if chance}
    lines: list[Line] = [
        [f"{name.capitalize()}: ", bold(percent(chance))] for name, chance in possible.items()
    ]
    body: list[Block] = [*asked_lines(question), *reversed(lines), *sample_line(question)]
    chances = listed([f"{name} {percent(chance)}" for name, chance in possible.items()])
    expression = question.expression
    chart = category_chart(
        possible, subject=expression.name, description=f"The outcomes of {expression.text}: {chances}."
    )
    total = SYSTEMS[_call(question).name].total
    return Answer(body, chart, [f"Average {total}: {number(question.odds.mean)}"])


def _several(questions: Sequence[Question], wins: list[list[Fraction]] | None) -> Answer:
    spelled = [question.expression.name for question in questions]
    (names, key), x_label = short_names(spelled), ""
    if swept := _swept_parameter(questions):
        (x_label, names), key = swept, []
    system = SYSTEMS[_call(questions[0]).name]
    possible = [name for name in system.outcomes if any(each.outcomes[name] for each in questions)]
    asked, answers = asked_rows(questions)
    rows = [
        [name, *answer, *(percent(question.outcomes[outcome]) for outcome in possible)]
        for name, question, answer in zip(names, questions, answers, strict=True)
    ]
    table = [[x_label, *asked, *possible], *rows]
    header, *lines = zip(*table, strict=True) if len(questions) < len(possible) else table
    good = [1 - sum((each.outcomes[name] for name in system.setbacks), Fraction()) for each in questions]
    verdict = best(
        names,
        [(chance, percent(chance)) for chance in good],
        f"the best chance to avoid {listed(system.setbacks, 'and')}",
    )
    chart = Chart(
        kind=ChartKind.STACKED,
        title=f"{system.game}: chance of each outcome",
        description=f"How the chances of {listed(possible)} differ, from {spelled[0]} to {spelled[-1]}.",
        x_label=x_label.capitalize(),
        positions=range(len(questions)),
        categories=names,
        series=[Series(name, [float(each.outcomes[name]) for each in questions]) for name in possible],
    )
    body: list[Block] = [*([] if swept else [verdict]), *key, Table(header, lines)]
    return Answer(body, chart, contest(questions, spelled if swept else names, wins))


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
