"""How /stats presents the named outcomes of one game system."""

from collections.abc import Sequence
from fractions import Fraction

from bot.features.stats.question import Study
from bot.features.stats.totals import asked_lines, asked_rows, contest, sample_line
from bot.framework.reply import Line, Table, bold
from bot.presentation.chart import Chart, Kind, Series, category_chart
from bot.presentation.wording import number, percent, short_names
from dice_core.notation.tree import SystemCall
from dice_core.systems import SYSTEMS
from dice_core.text import listed


def present(studies: Sequence[Study], wins: list[list[Fraction]] | None) -> tuple[list[Line | Table], Chart]:
    return _one(studies[0]) if len(studies) == 1 else _several(studies, wins)


def _one(study: Study) -> tuple[list[Line | Table], Chart]:
    possible = {name: chance for name, chance in study.outcomes.items() if chance}
    body: list[Line | Table] = [
        [f"{name.capitalize()}: ", bold(percent(c))] for name, c in reversed(possible.items())
    ]
    body += [*sample_line(study), *asked_lines(study)]
    body.append(f"Average {SYSTEMS[_call(study).name].total}: {number(study.odds.mean)}")
    chances = listed([f"{name} {percent(chance)}" for name, chance in possible.items()])
    return body, category_chart(possible, description=f"The outcomes of {study.expression.text}: {chances}.")


def _several(studies: Sequence[Study], wins: list[list[Fraction]] | None) -> tuple[list[Line | Table], Chart]:
    names, key = short_names([study.expression.name for study in studies])
    x_label = ""
    if swept := _swept_parameter(studies):
        (x_label, names), key = swept, []
    possible = [name for name in studies[0].outcomes if any(study.outcomes[name] for study in studies)]
    asked, answers = asked_rows(studies)
    rows = [
        [name, *(percent(study.outcomes[outcome]) for outcome in possible), *answer]
        for name, study, answer in zip(names, studies, answers, strict=True)
    ]
    table = [[x_label, *possible, *asked], *rows]
    header, *lines = zip(*table, strict=True) if len(studies) < len(possible) else table
    spelled = [study.expression.name for study in studies] if swept else names
    versus = contest(studies, spelled, wins) if len(studies) == 2 else []
    return [*key, Table(header, lines), *versus], Chart(
        kind=Kind.STACKED,
        title="Chance of each outcome",
        description=f"How the chances of {listed(possible)} differ, from {spelled[0]} to {spelled[-1]}.",
        x_label=x_label.capitalize(),
        positions=range(len(studies)),
        categories=names,
        series=[Series(name, [float(study.outcomes[name]) for study in studies]) for name in possible],
    )


def _swept_parameter(studies: Sequence[Study]) -> tuple[str, list[str]] | None:
    """The name and values of the one argument in which the calls differ, if there is such a one."""
    calls = [_call(study) for study in studies]
    if len({(call.name, len(call.arguments)) for call in calls}) > 1 or not studies[0].expression.swept:
        return None
    columns = zip(
        SYSTEMS[calls[0].name].parameters, zip(*(call.arguments for call in calls), strict=True), strict=False
    )
    varied = [(parameter, column) for parameter, column in columns if len(set(column)) > 1]
    if len(varied) != 1:
        return None
    ((parameter, column),) = varied
    return parameter.name, [f"{value:+}" if parameter.is_signed else str(value) for value in column]


def _call(study: Study) -> SystemCall:
    assert isinstance(study.expression.tree, SystemCall)
    return study.expression.tree
