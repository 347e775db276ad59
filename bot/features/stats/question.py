"""The numbers behind /stats."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from bot.features.dice import read_rolls
from bot.framework import values
from bot.framework.reply import Json
from bot.framework.request import Request
from bot.presentation.wording import percent
from dice_core import limits
from dice_core.errors import DiceError, LimitError, quote
from dice_core.notation import Expression, normalise, parse_rolls
from dice_core.notation.tree import ENDLESS, SystemCall
from dice_core.odds import Budget, Distribution, odds_of, system_odds
from dice_core.odds.algebra import chance_above
from dice_core.rolling import Roll, Roller

_MOST_BANDS = 20
_LONGEST_FRACTION = 100_000  # its denominator
_OPTION_NAMES = frozenset({"dice", "secret", "secretly", "target", "bands"})


@dataclass(frozen=True)
class Question:
    """One expression, with what was asked of it."""

    expression: Expression
    odds: Distribution
    outcomes: Mapping[str, Fraction]  # of a game system; otherwise empty
    samples: Sequence[Roll]  # one for each repeat; none if it is too big to roll
    target: int | None
    band_starts: Sequence[int]

    @property
    def targets(self) -> list[range]:
        """The totals that meet the target, if there is one."""
        return [] if self.target is None else [range(self.target, ENDLESS)]

    @property
    def bands(self) -> list[range]:
        edges = [-ENDLESS, *self.band_starts, ENDLESS] if self.band_starts else []
        return [range(start, stop) for start, stop in pairwise(edges)]

    def chance(self, totals: range) -> Fraction:
        return self.odds.between(totals.start, totals.stop - 1)

    @property
    def reach(self) -> range:
        """From the lowest possible total to the highest, beyond any cut."""
        low, high = self.odds.min, self.odds.max
        return range(-ENDLESS if low is None else low, ENDLESS if high is None else high + 1)

    def percent(self, totals: range) -> str:
        """Past the cut of an endless tail, a chance that was worked out as 0 or 1 is not quite that."""
        low, high = self.reach[0], self.reach[-1]
        is_settled = (low in totals and high in totals) or high < totals.start or low >= totals.stop
        return percent(self.chance(totals), is_cut=self.odds.is_cut and not is_settled)

    def fraction(self, totals: range) -> str:
        chance = self.chance(totals)
        return f" ({chance})" if not self.odds.is_cut and 1 < chance.denominator < _LONGEST_FRACTION else ""

    def json(self) -> Json:
        odds = self.odds
        result: Json = {
            "dice": self.expression.text,
            "min": odds.min,
            "max": odds.max,
            "mean": float(odds.mean),
            "sd": odds.sd,
            "median": odds.median,
            "sample": self.samples[0].total if self.samples else None,
            "at_least": None if self.target is None else float(odds.at_least(self.target)),
            "bands": [float(self.chance(band)) for band in self.bands],
            "pmf": odds.pmf,
        }
        if self.outcomes:
            result["outcomes"] = {name: float(chance) for name, chance in self.outcomes.items()}
        return result


def questions_in(request: Request, budget: Budget) -> list[Question]:
    alternatives = request.alternatives()
    read_rolls(request, _OPTION_NAMES)  # so that a refusal speaks of the whole line
    questions, roller = [], Roller(request.rng)
    for options in alternatives:
        target = values.whole("target", options["target"]) if "target" in options else None
        band_starts = _band_starts(options["bands"]) if "bands" in options else []
        for expression in parse_rolls(options["dice"], _OPTION_NAMES):
            tree = expression.tree
            outcomes, odds = (
                system_odds(tree, budget) if isinstance(tree, SystemCall) else ({}, odds_of(tree, budget))
            )
            if max(-odds.values[0], odds.values[-1]) >= ENDLESS:
                raise LimitError(f"{quote(expression.text)} has totals that are too large to work with.")
            budget.spend(len(odds.values) * (1.5 + odds.bits / 1000))  # for the summary and the chart
            questions.append(
                Question(expression, odds, outcomes, _samples(roller, expression), target, band_starts)
            )
    return questions


def beats(questions: Sequence[Question], budget: Budget) -> list[list[Fraction]]:
    return [[chance_above(one.odds, other.odds, budget) for other in questions] for one in questions]


def full_table(questions: Sequence[Question]) -> Iterator[Sequence[str | float]]:
    yield "dice", "result", "chance", "at least", "at most"
    for question in questions:
        name, odds = question.expression.text, question.odds
        yield from ((name, outcome, float(chance), "", "") for outcome, chance in question.outcomes.items())
        weights, whole = dict(odds.weights()), odds.total_weight
        for (total, weight), upto in zip(weights.items(), accumulate(weights.values()), strict=True):
            if not odds.is_cut or weight / whole >= limits.SMALLEST_TRUSTED:
                yield name, total, weight / whole, (whole - upto + weight) / whole, upto / whole


def _samples(roller: Roller, expression: Expression) -> list[Roll]:
    try:
        return roller.roll_all([expression])
    except LimitError:
        return []


def _band_starts(text: str) -> list[int]:
    starts = [values.whole("bands", item) for item in re.split(r"[,;\s]+", normalise(text))]
    if len(starts) > _MOST_BANDS:
        raise LimitError(f"`bands` takes at most {_MOST_BANDS} numbers.")
    if len(set(starts)) < len(starts):
        raise DiceError(f"`bands` lists where each band starts, so {quote(text)} cannot repeat a number.")
    return sorted(starts)
