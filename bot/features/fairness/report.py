"""How /fair presents its tests: the verdict, what stands out, and what could have been missed."""

import math
from collections.abc import Iterator, Mapping, Sequence

from bot.features.fairness.phrases import how_often, p_value, results, roughly, shares
from bot.framework.reply import Json
from bot.presentation.text import Line, Table, bold, code
from bot.presentation.wording import counted, number, percent, short_names
from dice_core.fair import (
    DRAWS,
    LEVEL,
    Bias,
    Fairness,
    Method,
    Stretch,
    bars,
    chance_of_at_most,
    detectable_bias,
    rolls_to_catch,
    rolls_to_confirm,
    standouts,
)
from dice_core.text import clipped, listed

_CONVINCING, _SETTLED = 1e-3, 1e-6
_ABSURD_BIAS = 20  # a test that needs a result to come up this many times too often has shown nothing
_MOST_STANDOUTS = 4
_MOST_TABLE_ROWS = 8
_BIAS_WORTH_FINDING = 0.25  # a result that comes up a quarter more often than it should
_METHODS = {
    Method.FORMULA: "the chi-square formula",
    Method.EXACT: "an exact count of all outcomes",
    Method.SIMULATED: f"{DRAWS:,} simulated samples",
}


def one(test: Fairness, *, is_personal: bool) -> list[Line | Table]:
    bias = detectable_bias(test)
    verdict = _verdict(test, bias)
    opening = [*_luck(test), f"Face by face: {verdict.lower()}."] if is_personal else [[bold(f"{verdict}.")]]
    evidence = f"In {counted(test.n, 'roll')}, fair dice look this uneven {how_often(test)}."
    return [*opening, evidence, *_details(test, bias)]


def several(tests: Mapping[str, Fairness], featured: str) -> list[Line | Table]:
    """The `featured` die, which is the least even, also gets its details."""
    shown = list(tests)
    if len(shown) > _MOST_TABLE_ROWS:
        shown = sorted(shown, key=lambda name: tests[name].log10_p)[:_MOST_TABLE_ROWS]
    names, key = short_names(shown)
    rows = [
        [short + "*" * tests[name].is_flagged, f"{tests[name].n:,}", p_value(tests[name], 2)]
        for short, name in zip(names, shown, strict=True)
    ]
    flagged = sum(test.is_flagged for test in tests.values())
    worst = tests[featured]
    if flagged:
        verdict = f"{flagged} of {len(tests)} dice {'looks' if flagged == 1 else 'look'} uneven (*)."
    else:
        verdict = (
            f"No sign of bias in {'either die' if len(tests) == 2 else f'any of the {len(tests)} dice'}."
        )
    left_off = [f"Those are the {len(shown)} least even."] if len(shown) < len(tests) else []
    return [
        [bold(verdict)],
        *key,
        Table(["", "Rolls", "p"], rows),
        *left_off,
        f"With {len(tests)} dice, p must be under {LEVEL / len(tests):.3g} to count.",
        ["Least even: ", code(clipped(featured, 40)), f". Fair dice look this uneven {how_often(worst)}."],
        *_details(worst, detectable_bias(worst)),
    ]


def method(tests: Mapping[str, Fairness], featured: str) -> str:
    test = tests[featured]
    chi2 = number(test.chi2) if test.chi2 < 1e12 else f"{test.chi2:.3g}"
    source = "the smallest possible from" if test.is_bound else "from"
    sentence = f"χ² = {chi2}, df = {test.df:,}, p = {p_value(test)}, {source} {_METHODS[test.method]}"
    if test.df + 1 < len(test.fair):
        sentence += f", with rare results pooled to leave {test.df + 1:,} groups"
    if len(tests) == 1:
        return f"{sentence}. Average {number(test.total / test.n)}, against a fair {number(test.fair.mean)}."
    others = sorted({_METHODS[each.method] for each in tests.values() if each.method is not test.method})
    return f"Least even: {sentence}." + (f" Other dice used {listed(others, 'or')}." if others else "")


def json(name: str, test: Fairness) -> Json:
    bias = detectable_bias(test)
    return {
        "name": name,
        "n": test.n,
        "chi2": test.chi2,
        "df": test.df,
        "p": test.p,
        "log10_p": test.log10_p,
        "adjusted_p": test.adjusted_p,
        "method": test.method.value,
        "flagged": test.is_flagged,
        "mean": test.total / test.n,
        "detectable": bias._asdict() if bias else None,
    }


def full_table(tests: Mapping[str, Fairness]) -> Iterator[Sequence[str | float]]:
    yield "die", "from", "to", "seen", "expected", "fair from", "fair to", "p of this die"
    for name, test in tests.items():
        yield from ((name or test.fair.dice, *stretch, p_value(test, 6)) for stretch in bars(test))


def _verdict(test: Fairness, bias: Bias | None) -> str:
    if test.is_flagged:
        return "Strong evidence of bias" if test.adjusted_p < _CONVINCING else "Suspicious, but not proof"
    return "No sign of bias" if bias and bias.biased < _ABSURD_BIAS * bias.fair else "Too few rolls to tell"


def _details(test: Fairness, bias: Bias | None) -> list[Line | Table]:
    return [*_what_stands_out(test), *_what_would_settle_it(test, bias)]


def _what_stands_out(test: Fairness) -> list[Line | Table]:
    if outside := standouts(test):
        table = Table(["Stands out", "Seen", "Expected", ""], [*map(_row, outside[:_MOST_STANDOUTS])])
        return (
            [table, f"And {len(outside) - _MOST_STANDOUTS} more."] if outside[_MOST_STANDOUTS:] else [table]
        )
    furthest = max(bars(test), key=lambda each: each.surprise)
    if furthest.surprise < 0.5:
        return ["Every result is close to its share."]
    result, _, due, _ = _row(furthest)
    return [f"Furthest off: {result} came up {counted(furthest.seen, 'time')}, against {due} expected."]


def _row(stretch: Stretch) -> list[str]:
    seen, expected = stretch.seen, stretch.expected
    change = f"{seen / expected - 1:+.0%}" if 0.01 < abs(seen / expected - 1) < 10 and expected >= 5 else ""
    return [
        results(stretch.low, stretch.high),
        f"{seen:,}",
        number(expected, 1 if expected < 100 else 0),
        change,
    ]


def _what_would_settle_it(test: Fairness, bias: Bias | None) -> Iterator[Line]:
    if bias is None:
        yield "So few rolls could miss any bias."
    else:
        suspect = "one result" if test.fair.is_uniform else f"a result of {results(bias.low, bias.high)}"
        fair, biased = shares(bias)
        yield f"This many rolls can spot {suspect} coming up {biased} of the time instead of {fair}."
    if test.adjusted_p < _SETTLED and test.method is Method.FORMULA:
        yield "No more rolls are needed."
    elif test.is_flagged:
        yield f"To settle it: about {roughly(rolls_to_confirm(test))} fresh rolls."
    elif bias is None:
        yield f"Start with about {roughly(5 * min(len(test.fair), 100))} rolls."
    else:
        smaller = _next_goal(bias)
        needed = roughly(rolls_to_catch(test, smaller))
        yield f"They could miss one at {shares(smaller)[1]}. Catching that takes about {needed} rolls."


def _next_goal(bias: Bias) -> Bias:
    """A bias that would matter in play, kept between a tenth and a half of the one within reach."""
    excess = bias.biased - bias.fair
    return bias._replace(
        biased=bias.fair + min(excess / 2, max(excess / 10, bias.fair * _BIAS_WORTH_FINDING))
    )


def _luck(test: Fairness) -> list[Line]:
    """Whether one player's rolls have run low or high. Each side gets half of the level."""
    sides, rolls, total = len(test.fair), test.n, test.total
    is_low = 2 * total <= rolls * (sides + 1)
    chance = chance_of_at_most(total if is_low else rolls * (sides + 1) - total, rolls=rolls, sides=sides)
    side = "low" if is_low else "high"
    comparison = (
        f" Your {counted(rolls, 'roll')} {'averages' if rolls == 1 else 'average'} {number(total / rolls)}, "
        f"against a fair {number(test.fair.mean)}. Fair dice run at least this {side} "
        f"{percent(max(chance, math.ulp(0)), is_cut=True)} of the time."
    )
    if chance >= LEVEL / 2:
        return [[bold("Not cursed."), comparison]]
    return [
        [bold("You really have been unlucky." if is_low else "Not cursed: you have been lucky."), comparison],
        "The bot rolls the same way for everyone, so your next roll owes nothing to these.",
    ]
