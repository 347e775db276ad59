"""How /stats presents the odds of totals."""

from collections.abc import Sequence
from fractions import Fraction

from bot.features.dice import breakdown, middle_90
from bot.features.stats.question import Question
from bot.framework.reply import Line, Table, bold, code
from bot.presentation.chart import Chart, Marker, category_chart, chance_chart
from bot.presentation.wording import number, percent, short_names, span
from dice_core.notation.tree import ENDLESS, SystemCall
from dice_core.rolling.result import is_test
from dice_core.text import listed

_MOST_SAMPLE_DICE = 12
_MOST_CURVES = 6
_SUCCESS, _FAILURE = range(1, 2), range(1)


def present(
    questions: Sequence[Question], wins: list[list[Fraction]] | None
) -> tuple[list[Line | Table], Chart | None]:
    if len(questions) > 1:
        return _several(questions, wins)
    (question,) = questions
    tree = question.expression.tree
    return _test(question) if not isinstance(tree, SystemCall) and is_test(tree) else _one(question)


def sample_line(question: Question) -> list[Line]:
    shown = [roll.verdict or f"{roll.total:,}" for roll in question.samples]
    if len(shown) != 1:
        return [["Sample rolls: ", bold(", ".join(shown))]] if shown else []
    return [
        ["Sample roll: ", bold(shown[0]), " ← ", breakdown(question.samples[0], most_dice=_MOST_SAMPLE_DICE)]
    ]


def asked_lines(question: Question) -> list[Line]:
    """The answers to `target`, `bands` and a repeat."""
    lines: list[Line] = [
        [f"{_band_name(band)}: ", bold(question.percent(band)), question.fraction(band)]
        for band in question.targets + question.bands
    ]
    if (repeats := question.expression.repeats) > 1:
        together = f" The sum of all {repeats} averages {number(repeats * question.odds.mean)}."
        lines.append("These odds are for each roll." + ("" if question.outcomes else together))
        for band in question.targets:
            some = 1 - (1 - question.chance(band)) ** repeats
            shown = percent(some, is_cut=question.odds.is_cut) if 0 < some < 1 else question.percent(band)
            lines.append([f"{_band_name(band)} at least once in {repeats}: ", bold(shown)])
    return lines


def asked_rows(questions: Sequence[Question]) -> tuple[list[str], list[list[str]]]:
    """`target` and `bands` as table columns, blank where an alternative was not asked that."""
    asked = [s.targets + s.bands for s in questions]
    columns = list(dict.fromkeys(band for bands in asked for band in bands))
    rows = [
        [s.percent(c) if c in own else "" for c in columns] for s, own in zip(questions, asked, strict=True)
    ]
    return [_band_name(column, is_short=True) for column in columns], rows


def contest(
    questions: Sequence[Question], names: Sequence[str], wins: list[list[Fraction]] | None
) -> list[Line | Table]:
    """Who rolls higher than whom."""
    if wins is None:
        return []

    def is_open(i: int, j: int) -> bool:
        """Whether a cut tail leaves a chance that was worked out as 0 or 1 in doubt."""
        one, other = questions[i], questions[j]
        overlap = one.reach[0] <= other.reach[-1] and other.reach[0] <= one.reach[-1]
        return overlap and (one.odds.is_cut or other.odds.is_cut)

    def above(i: int, j: int) -> str:
        return percent(wins[i][j], is_cut=is_open(i, j) and questions[i].reach[-1] > questions[j].reach[0])

    if len(names) > 2:
        order = range(len(names))
        rows = [[names[i], *("" if i == j else above(i, j) for j in order)] for i in order]
        return ["How often each row beats each column:", Table(["", *names], rows)]
    ahead, behind = (0, 1) if wins[0][1] >= wins[1][0] else (1, 0)
    tied = percent(1 - wins[0][1] - wins[1][0], is_cut=is_open(0, 1))
    # In a game system the higher total need not win: Call of Cthulhu rolls under.
    beats, loses = (" rolls higher than ", "lower") if questions[ahead].outcomes else (" beats ", "loses")
    rest = f" of the time, {loses} {above(behind, ahead)} and ties {tied}."
    return [[code(names[ahead]), beats, code(names[behind]), " ", bold(above(ahead, behind)), rest]]


def _one(question: Question) -> tuple[list[Line | Table], Chart]:
    odds = question.odds
    mean, (low, high) = number(odds.mean), _ends(question)
    middle = middle_90(question.odds)
    body: list[Line | Table] = [
        ["Min ", bold(low), " · Average ", bold(mean), " · Max ", bold(high)],
        *sample_line(question),
        *asked_lines(question),
        f"Standard deviation {number(odds.sd)} · median {odds.median:,}",
        f"{_likeliest(question)} · middle 90%: {middle}",
        *_endless([question]),
    ]
    highlighted = range(0) if question.target is None else range(question.target, ENDLESS)
    return body, chance_chart(
        [(question.expression.name, odds.pmf)],
        description=f"The chance of each total of {question.expression.text}. "
        f"The average is {mean}, and the middle 90% runs from {middle}.",
        x_label="Total" if question.target is None else f"Total ({_band_name(highlighted)} in gold)",
        markers=[Marker(float(odds.mean), f"average {mean}")],
        highlighted=highlighted,
    )


def _test(question: Question) -> tuple[list[Line | Table], Chart]:
    chance = question.percent(_SUCCESS)
    body: list[Line | Table] = [
        ["Succeeds ", bold(chance), f" of the time{question.fraction(_SUCCESS)}"],
        *sample_line(question),
        *asked_lines(question),
    ]
    chances = {"failure": question.chance(_FAILURE), "success": question.chance(_SUCCESS)}
    return body, category_chart(
        chances, description=f"{question.expression.text} succeeds {chance} of the time."
    )


def _several(
    questions: Sequence[Question], wins: list[list[Fraction]] | None
) -> tuple[list[Line | Table], Chart | None]:
    names, key = short_names([question.expression.name for question in questions])
    summary = [
        [
            name,
            low,
            number(question.odds.mean),
            high,
            f"{question.samples[0].total:,}" if question.samples else "",
        ]
        for name, question in zip(names, questions, strict=True)
        for low, high in [_ends(question)]
    ]
    spread = [
        [name, number(question.odds.sd), f"{question.odds.median:,}", middle_90(question.odds)]
        for name, question in zip(names, questions, strict=True)
    ]
    versus = contest(questions, names, wins)
    body: list[Line | Table] = [*key, *(versus if len(names) == 2 else [])]
    body.append(Table(["", "Min", "Avg", "Max", "Sample"], summary))
    header, rows = asked_rows(questions)
    if header:
        body.append(Table(["", *header], [[name, *row] for name, row in zip(names, rows, strict=True)]))
    body += [Table(["", "SD", "Median", "Mid 90%"], spread), *(versus if len(names) > 2 else [])]
    for name, question in zip(names, questions, strict=True):
        if question.outcomes:
            body.append(
                [
                    code(name),
                    ": " + " · ".join(f"{o} {percent(c)}" for o, c in question.outcomes.items() if c),
                ]
            )
        if question.expression.repeats > 1:
            body.append(
                [code(name), f": the odds are for each one of its {question.expression.repeats} rolls."]
            )
    body += _endless(questions)
    if len(questions) > _MOST_CURVES:
        return body, None
    averages = listed([f"{name} averages {row[2]}" for name, row in zip(names, summary, strict=True)])
    curves = [(name, question.odds.pmf) for name, question in zip(names, questions, strict=True)]
    return body, chance_chart(curves, description=f"The chance of each total. {averages}.", x_label="Total")


def _ends(question: Question) -> list[str]:
    return ["none" if end is None else f"{end:,}" for end in (question.odds.min, question.odds.max)]


def _endless(questions: Sequence[Question]) -> list[Line]:
    ends = {"minimum": [s.odds.min for s in questions], "maximum": [s.odds.max for s in questions]}
    missing = [name for name, values in ends.items() if None in values]
    return [f"Exploding dice have no {listed(missing, 'or')}."] if missing else []


def _likeliest(question: Question) -> str:
    modes = question.odds.modes
    if len(modes) > 1 and len(modes) == len(question.odds.pmf):
        return "All equally likely"
    if len(modes) > 3:
        return f"Most likely: {len(modes):,} totals from {modes[0]:,} to {modes[-1]:,}"
    return "Most likely " + listed([f"{mode:,}" for mode in modes], "or")


def _band_name(band: range, *, is_short: bool = False) -> str:
    first, last = band.start, band.stop - 1
    if band.stop == ENDLESS:
        return f"≥{first:,}" if is_short else f"{first:,} or more"
    if first == -ENDLESS:
        return f"≤{last:,}" if is_short else f"{last:,} or less"
    return span(first, last)
