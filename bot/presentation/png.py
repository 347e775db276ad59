"""A chart as a PNG, sized for a phone. Its opaque panel reads alike in light and dark themes."""

import io
import textwrap
from functools import cache

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike
from PIL import Image

from bot.presentation.chart import Chart, ChartKind
from bot.presentation.wording import number, percent
from dice_core.errors import printable

_WIDTH, _HEIGHT = 720, 440  # pixels; a phone shows it at under half this size, hence the large type
_TYPE = 22
_LETTER, _ROW = 0.62 * _TYPE, 1.5 * _TYPE  # about how wide a letter is, and how high a row of them
_PANEL, _INK, _FAINT, _GRID = "#23252b", "#f2f3f5", "#b8bcc4", "#3d4049"
_BLUE, _GOLD = "#56b4e9", "#f5b93c"
# Told apart with colour blindness too; lines also differ in their dashes.
_COLOURS = (_BLUE, _GOLD, "#3ecf9a", "#e78ac3", "#f2f3f5", "#f0703c")
_DASHES = ("-", "--", ":", "-", "--", ":")
_WORST_TO_BEST = ("#e5584c", "#f39a52", "#f2d478", "#a5dbc8", "#56b4e9", "#7f7ff5")


def draw(chart: Chart) -> bytes:
    canvas, axes = _blank()
    figure = canvas.figure
    for artist in (*axes.collections, *axes.lines, *axes.texts, *figure.texts):
        artist.remove()
    top = {ChartKind.BARS: _bars, ChartKind.LINES: _lines, ChartKind.STACKED: _stacks}[chart.kind](
        axes, chart
    )
    left = _y_axis(axes, chart, top)
    bottom = _x_axis(axes, chart, _WIDTH - left)
    header = _header(figure, chart) + _markers(axes, chart)
    axes.set_position(
        (left / _WIDTH, bottom / _HEIGHT, 1 - (left + 24) / _WIDTH, 1 - (bottom + header) / _HEIGHT)
    )
    canvas.draw()  # type: ignore[no-untyped-call]
    png = io.BytesIO()
    pixels = Image.fromarray(np.asarray(canvas.buffer_rgba()))  # type: ignore[no-untyped-call]
    pixels.save(png, "png", compress_level=1)
    return png.getvalue()


@cache
def _blank() -> tuple[FigureCanvasAgg, Axes]:
    """Making axes and their ticks takes longer than drawing them, so a process keeps one set."""
    rcParams.update({"text.parse_math": False, "font.size": _TYPE, "text.color": _INK})
    figure = Figure(figsize=(_WIDTH / 72, _HEIGHT / 72), dpi=72, facecolor=_PANEL)  # a point is a pixel
    axes = figure.add_axes((0, 0, 1, 1), frameon=False, autoscalex_on=False, autoscaley_on=False)
    axes.tick_params(colors=_FAINT, length=0, pad=8)
    axes.grid(axis="y", color=_GRID, linewidth=1.5)
    axes.set_axisbelow(True)
    # With these fixed, Matplotlib does not measure every tick label to place three empty texts.
    axes.xaxis.set_label_coords(0, 0)
    axes.yaxis.set_label_coords(0, 0)
    axes.set_title("", y=1)
    return FigureCanvasAgg(figure), axes


def _centres(chart: Chart) -> np.ndarray:
    return np.array([position + (chart.bar_width - 1) / 2 for position in chart.positions])


def _spacing(chart: Chart) -> float:
    return float(np.diff(chart.positions).min()) if len(chart.positions) > 1 else 1.0


def _boxes(
    axes: Axes, chart: Chart, low: ArrayLike, high: ArrayLike, colours: list[ColorType], fill: float = 0.84
) -> Artist:
    centres = _centres(chart)
    half = _spacing(chart) * (fill if len(centres) <= 60 else 1) / 2
    x = np.stack([centres - half, centres - half, centres + half, centres + half], axis=1)
    y = np.stack(np.broadcast_arrays(low, high, high, low), axis=1)
    return axes.add_collection(
        PolyCollection(list(np.dstack([x, y])), facecolors=colours, linewidths=0), autolim=False
    )


def _bars(axes: Axes, chart: Chart) -> float:
    heights, band = chart.series[0].heights, chart.band
    colours: list[ColorType] = [_GOLD if chart.stands_out(i) else _BLUE for i in range(len(heights))]
    if band:
        _boxes(axes, chart, band.low, band.high, [(_INK, 0.2)], fill=1)
    _boxes(axes, chart, 0, heights, colours, fill=0.56 if band else 0.84)
    if band:
        half = _spacing(chart) / 2
        levels = [[(x - half, y), (x + half, y)] for x, y in zip(_centres(chart), band.expected, strict=True)]
        axes.add_collection(LineCollection(levels, colors=_INK, linewidths=2), autolim=False)
        return max(*heights, *band.high)
    if chart.categories and len(heights) <= 7:
        for x, height in zip(_centres(chart), heights, strict=True):
            axes.text(x, height, _height_text(chart, height), ha="center", va="bottom")
        return max(heights) * 1.1
    return max(heights)


def _lines(axes: Axes, chart: Chart) -> float:
    for series, colour, dashes in zip(chart.series, _COLOURS, _DASHES, strict=False):
        heights = np.array(series.heights)
        # Of a distribution, draw only the totals that can happen: no dive to zero at each gap and end.
        shown = heights > 0 if chart.in_percent and heights.sum() < 1.001 else slice(None)
        x = _centres(chart)[shown]
        axes.plot(x, heights[shown], color=colour, ls=dashes, lw=4, marker="o" if len(x) <= 30 else "", ms=9)
    return max(max(series.heights) for series in chart.series)


def _stacks(axes: Axes, chart: Chart) -> float:
    floor = np.zeros(len(chart.positions))
    for series, colour in zip(chart.series, _colours(chart), strict=True):
        _boxes(axes, chart, floor, floor := floor + series.heights, [colour])
    return float(floor.max())


def _colours(chart: Chart) -> list[str]:
    if chart.kind is not ChartKind.STACKED:
        return list(_COLOURS[: len(chart.series)])
    picks = (
        np.linspace(0, 5, len(chart.series)).round() if len(chart.series) > 2 else (1, 4)[: len(chart.series)]
    )
    return [_WORST_TO_BEST[int(pick)] for pick in picks]


def _height_text(chart: Chart, height: float) -> str:
    return percent(height) if chart.in_percent else number(height)


def _y_axis(axes: Axes, chart: Chart, top: float) -> float:
    """Returns the margin that its labels need."""
    top = top or 1
    ticks = [t for t in MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]).tick_values(0, top) if 0 <= t <= top * 1.04]
    labels = [f"{tick * 100:g}%" if chart.in_percent else number(tick) for tick in ticks]
    axes.set_yticks(ticks, labels)
    axes.set_ylim(0, top * 1.04)
    return 30 + _LETTER * max(map(len, labels))


def _x_axis(axes: Axes, chart: Chart, room: float) -> float:
    """Returns the margin that its labels need."""
    centres, spacing = _centres(chart), _spacing(chart)
    if chart.categories:
        ticks, labels = (
            list(centres),
            [textwrap.fill(printable(c), 9, break_long_words=False) for c in chart.categories],
        )
    elif len(centres) <= 24 and chart.bar_width == 1:
        ticks, labels = list(centres), [f"{position:,}" for position in chart.positions]
    else:
        digits = max(len(f"{position:,}") for position in (chart.positions[0], chart.positions[-1]))
        locator = MaxNLocator(
            max(2, min(8, int(room / _LETTER / (digits + 3)))), steps=[1, 2, 5, 10], integer=True
        )
        first, last = chart.positions[0], chart.positions[-1] + chart.bar_width - 1
        overhang = max(0, digits * _LETTER / 2 - 20) / room * (last - first)  # or the last label is cut off
        ticks = [tick for tick in locator.tick_values(first, last) if first <= tick <= last - overhang]
        labels = [f"{tick:,.0f}" for tick in ticks]
    widest = max((len(line) for label in labels for line in label.split("\n")), default=1)
    crowding = len(ticks) * (widest + 0.7) * _LETTER / room
    shrinks = bool(chart.categories) and len(ticks) <= 7
    every = 1 if shrinks else int(np.ceil(crowding)) or 1
    axes.set_xticks(ticks[::every], labels[::every], fontsize=_TYPE / max(1, crowding) if shrinks else _TYPE)
    margin = spacing * (0.6 if len(centres) > 1 else 2)
    axes.set_xlim(centres[0] - margin, centres[-1] + margin)
    if chart.x_label:
        axes.figure.text(0.5, 12 / _HEIGHT, chart.x_label, ha="center", va="baseline", color=_FAINT)
    rows = 1 + max((label.count("\n") for label in labels), default=0) + bool(chart.x_label)
    return 10 + _ROW * rows


def _header(figure: Figure, chart: Chart) -> float:
    """Write the title and the key, and return their height."""
    y = _HEIGHT - _ROW
    figure.text(16 / _WIDTH, y / _HEIGHT, printable(chart.title), fontweight="bold")
    if chart.band:
        key = [(f"▒ {chart.band.label}", _FAINT), ("━ expected", _INK)]
    elif chart.kind is ChartKind.LINES:
        marks = {"-": "━━", "--": "╍╍", ":": "┅┅"}
        key = [(f"{marks[d]} {s.label}", c) for s, c, d in zip(chart.series, _COLOURS, _DASHES, strict=False)]
    else:
        key = [(f"■ {s.label}", c) for s, c in zip(chart.series, _colours(chart), strict=True)]
    x = float(_WIDTH)
    for label, colour in key if len(key) > 1 else ():
        text = figure.text(0, 0, printable(label), color=colour)
        width = text.get_window_extent().width
        if x + width > _WIDTH - 10:
            x, y = 16, y - _ROW
        text.set_position((x / _WIDTH, y / _HEIGHT))
        x += width + 24
    return _HEIGHT - y + 22


def _markers(axes: Axes, chart: Chart) -> float:
    """Label each above the plot, on a row of its own where it would touch another. Returns the height."""
    low, high = axes.get_xlim()
    row_ends: list[float] = []
    for position, label in sorted(chart.markers):
        half = len(label) * _LETTER / (_WIDTH - 100) / 2
        centre = min(max((position - low) / (high - low), half), 1 - half)
        row = next((row for row, end in enumerate(row_ends) if end < centre - half), len(row_ends))
        row_ends[row : row + 1] = [centre + half]
        axes.plot([position, position], axes.get_ylim(), color=_INK, lw=2, ls="--")
        axes.text(centre, 1.03 + 0.12 * row, label, ha="center", transform=axes.transAxes)
    return len(row_ends) * _ROW - 8 if row_ends else 0
