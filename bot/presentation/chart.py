"""A chart as plain data, which a front end draws as a picture or as text."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from itertools import accumulate, count
from typing import NamedTuple

_MOST_BARS = 101
_UNSEEN_TAIL = 5e-4  # so thin that it would only squeeze the part worth seeing
_ALWAYS_WHOLE = 50  # this few outcomes are all drawn, however rare


class ChartKind(Enum):
    BARS = auto()  # one series
    LINES = auto()  # overlaid
    STACKED = auto()


class Series(NamedTuple):
    label: str
    heights: Sequence[float]  # one for each of the chart's positions


class Marker(NamedTuple):
    """A labelled vertical line."""

    position: float
    label: str


class Band(NamedTuple):
    """The range that each bar is expected to stay inside. Bars outside it are highlighted."""

    label: str
    low: Sequence[float]
    expected: Sequence[float]
    high: Sequence[float]


@dataclass(frozen=True, slots=True, kw_only=True)
class Chart:
    kind: ChartKind
    title: str  # what the heights are, in about 40 characters
    description: str  # alt text
    x_label: str
    positions: Sequence[int]  # rising; each bar covers `bar_width` values from its position up
    series: Sequence[Series]
    bar_width: int = 1
    categories: Sequence[str] = ()  # names shown in place of the positions
    in_percent: bool = True  # heights are chances from 0 to 1
    markers: Sequence[Marker] = ()
    highlighted: range = range(0)  # bars whose position is in it
    band: Band | None = None

    def stands_out(self, index: int) -> bool:
        """Whether this bar of a one-series chart is highlighted."""
        if self.band:
            return not self.band.low[index] <= self.series[0].heights[index] <= self.band.high[index]
        return self.positions[index] in self.highlighted


def chance_chart(
    chances: Sequence[tuple[str, Mapping[int, float]]],
    *,
    description: str,
    x_label: str,
    markers: Sequence[Marker] = (),
    highlighted: range = range(0),
) -> Chart:
    """Bars for one labelled distribution, lines for several. Each lists its values lowest first.

    Thin tails are left off, and neighbouring values share a bar when there are too many.
    """
    ends = [_visible_ends(pmf) for _, pmf in chances]
    low, high = min(first for first, _ in ends), max(last for _, last in ends)
    step = math.gcd(*(value - low for _, pmf in chances for value in pmf if low <= value <= high)) or 1
    per_bar = _round_size(((high - low) // step + 1) / _MOST_BARS)
    width = step * per_bar
    if per_bar > 1 and highlighted:  # no bar may straddle the edge of the highlight
        edge = highlighted.start if highlighted.start > low else highlighted.stop
        low -= (low - edge) % width
    positions = range(low, high + 1, width)
    return Chart(
        kind=ChartKind.BARS if len(chances) == 1 else ChartKind.LINES,
        title="Chance of each result" if per_bar == 1 else f"Chance, in groups of {width:,}",
        description=description,
        x_label=x_label,
        positions=positions,
        series=[Series(label, _heights(pmf, positions)) for label, pmf in chances],
        bar_width=1 if per_bar == 1 else width,
        markers=[marker for marker in markers if low <= marker.position <= high],
        highlighted=highlighted,
    )


def category_chart(chances: Mapping[str, Fraction | float], *, description: str) -> Chart:
    """One bar for each named outcome."""
    return Chart(
        kind=ChartKind.BARS,
        title="Chance of each outcome",
        description=description,
        x_label="",
        positions=range(len(chances)),
        categories=list(chances),
        series=[Series("", [float(chance) for chance in chances.values()])],
    )


def _visible_ends(pmf: Mapping[int, float]) -> tuple[int, int]:
    values = list(pmf)
    if len(values) <= _ALWAYS_WHOLE:
        return values[0], values[-1]
    chances = list(pmf.values())
    unseen = min(_UNSEEN_TAIL, max(chances) / 2)  # a flat distribution has no thin tail

    def hidden(tail: Sequence[float]) -> int:
        return next(index for index, mass in enumerate(accumulate(tail)) if mass > unseen)

    return values[hidden(chances)], values[-1 - hidden(chances[::-1])]


def _round_size(least: float) -> int:
    sizes = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(size for size in sizes if size >= least))


def _heights(pmf: Mapping[int, float], positions: range) -> list[float]:
    bars: defaultdict[int, float] = defaultdict(float)
    for value, chance in pmf.items():
        bars[(value - positions.start) // positions.step] += chance
    return [bars[index] for index in range(len(positions))]
