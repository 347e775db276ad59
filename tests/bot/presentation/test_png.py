"""Charts are read back from their pixels, against the grid lines, as a person would read them."""

import io
from itertools import groupby, pairwise

import numpy as np
import pytest
from PIL import Image

from bot.presentation.chart import Band, Chart, ChartKind, Marker, Series
from bot.presentation.png import draw

pytestmark = pytest.mark.filterwarnings("error:Glyph")

HEIGHTS = [0.1, 0.4, 0.25, 0.05, 0.2]
TOP = 0.4  # of every chart here, and so its highest grid line


def chart(*series, kind=ChartKind.BARS, **fields):
    series = [Series(f"series {index}", heights) for index, heights in enumerate(series)]
    words = {"title": "Title", "description": "", "x_label": "Total"}
    return Chart(kind=kind, series=series, **{**words, "positions": range(len(series[0].heights)), **fields})


def pixels_of(chart):
    return np.asarray(Image.open(io.BytesIO(draw(chart))).convert("RGB")).astype(int)


def runs(values):
    """Each stretch of equal values, as the value, its first index and the index after its last."""
    found, start = [], 0
    for value, run in groupby(values):
        found.append((value, start, start := start + len(list(run))))
    return found


class Picture:
    def __init__(self, chart):
        self.pixels = pixels_of(chart)
        is_marked = (self.pixels != self.pixels[0, 0]).any(axis=2)
        is_grid = is_marked[:, 120:-30].all(axis=1) & (np.ptp(self.pixels[:, -25], axis=1) < 20)
        lines = [(start + stop) / 2 for on, start, stop in runs(is_grid) if on]
        self.top, self.floor = lines[0], lines[-1]
        self.is_bright = self.pixels.max(axis=2) > 150
        self.left = int(np.flatnonzero(~is_marked[int(self.top)])[:-30][-1])  # where the grid starts

    def level(self, y):
        return TOP * (self.floor - y) / (self.floor - self.top)

    def across(self, level):
        """The colour and the sides of each bright thing at this height."""
        y = round(self.floor - level / TOP * (self.floor - self.top))
        row = [
            tuple(c) if bright else None for c, bright in zip(self.pixels[y], self.is_bright[y], strict=True)
        ]
        return [run for run in runs(row) if run[0] and run[1] > self.left and run[2] - run[1] > 1]

    def upward(self, x):
        """The colour, bottom and top of each bright thing in this column of the plot."""
        first = int(self.top) - 8
        rows = range(first, int(self.floor) + 1)
        column = [tuple(self.pixels[y, x]) if self.is_bright[y, x] else None for y in rows]
        found = [run for run in runs(column) if run[0] and run[2] - run[1] > 1]
        return [(c, self.level(first + stop), self.level(first + start)) for c, start, stop in found[::-1]]

    @property
    def bars(self):
        return self.across(0.02)

    @property
    def centres(self):
        return [(left + right) // 2 for _, left, right in self.bars]

    @property
    def colours(self):
        return [colour for colour, _, _ in self.bars]

    @property
    def key(self):
        """The colours above the plot."""
        return set(map(tuple, self.pixels[: int(self.top) - 12].reshape(-1, 3)))


def near(levels):
    return pytest.approx(levels, abs=0.006)


def pattern(colours):
    """Numbers each colour by its first appearance."""
    return [list(dict.fromkeys(colours)).index(colour) for colour in colours]


def test_bars_are_as_tall_as_their_chances_and_stand_at_their_positions():
    picture = Picture(chart(HEIGHTS, positions=[1, 2, 3, 5, 8]))
    assert [picture.upward(x)[0][2] for x in picture.centres] == near(HEIGHTS)
    gaps = np.diff(picture.centres)
    assert gaps / gaps[0] == pytest.approx([1, 1, 2, 3], abs=0.05)


def test_highlighted_bars_have_a_colour_of_their_own():
    plain, marked = (Picture(chart(HEIGHTS, highlighted=r)).colours for r in (range(0), range(3, 10**18)))
    assert [one != other for one, other in zip(plain, marked, strict=True)] == [False] * 3 + [True] * 2


def test_bars_outside_their_expected_range_stand_out():
    band = Band("usual", low=[0.08] * 5, expected=[0.15] * 5, high=[0.3] * 5)
    picture = Picture(chart(HEIGHTS, band=band))
    assert pattern(picture.colours) == [0, 1, 0, 1, 0]
    assert picture.upward(picture.centres[3])[-1][2] == near(0.15)
    shade = np.flatnonzero(picture.pixels[:, picture.bars[3][1] - 5].min(axis=1) > 70)
    shade = shade[(picture.top < shade) & (shade < picture.floor)]
    assert [picture.level(shade[-1]), picture.level(shade[0])] == near([0.08, 0.3])


def test_each_line_passes_through_its_chances():
    other = [0.3, 0.1, 0.05, 0.35, 0.1]
    picture = Picture(chart(HEIGHTS, other, kind=ChartKind.LINES))
    by_colour = {}
    for x in Picture(chart(HEIGHTS)).centres:
        for colour, low, high in picture.upward(x):
            by_colour.setdefault(colour, []).append((low + high) / 2)
    assert list(by_colour.values()) == [near(HEIGHTS), near(other)]
    assert set(by_colour) <= picture.key


def test_a_line_joins_its_points():
    picture = Picture(chart(HEIGHTS, kind=ChartKind.LINES))
    halfway = [picture.upward((a + b) // 2)[0] for a, b in pairwise(Picture(chart(HEIGHTS)).centres)]
    assert [(low + high) / 2 for _, low, high in halfway] == near([sum(p) / 2 for p in pairwise(HEIGHTS)])


def test_stacks_rest_on_each_other():
    layers = [[0.1, 0.05], [0.2, 0.1], [0.1, 0.15]]
    picture = Picture(chart(*layers, kind=ChartKind.STACKED))
    stacks = [picture.upward(x) for x in picture.centres]
    assert [[top for _, _, top in stack] for stack in stacks] == [
        near([0.1, 0.3, 0.4]),
        near([0.05, 0.15, 0.3]),
    ]
    colours = [colour for stack in stacks for colour, _, _ in stack]
    assert pattern(colours) == [0, 1, 2] * 2 and set(colours) <= picture.key


def test_a_marker_stands_at_its_position():
    centres = Picture(chart(HEIGHTS)).centres
    picture = Picture(chart(HEIGHTS, markers=[Marker(2.5, "average")]))
    found = {
        left for level in (0.31, 0.32, 0.33) for _, left, right in picture.across(level) if right - left < 4
    }
    assert [*found] == pytest.approx([(centres[2] + centres[3]) / 2], abs=2)


def test_bands_shade_their_bars_and_are_in_the_key():
    bands = [("low", range(-(10**18), 1)), ("middle", range(1, 4)), ("high", range(4, 10**18))]
    picture = Picture(chart(HEIGHTS, bands=bands))
    assert pattern(picture.colours) == [0, 1, 1, 1, 2]
    assert [picture.upward(x)[0][2] for x in picture.centres] == near(HEIGHTS)
    assert set(picture.colours) <= picture.key


def test_a_highlight_shows_behind_bands():
    bands = [("all", range(5))]
    plain, marked = (pixels_of(chart(HEIGHTS, bands=bands, highlighted=r)) for r in (range(0), range(3, 9)))
    changed = np.flatnonzero((plain != marked).any(axis=(0, 2)))
    centres = Picture(chart(HEIGHTS)).centres
    assert [changed[0] < x < changed[-1] for x in centres] == [False] * 3 + [True] * 2


def test_many_bands_differ_in_lightness_from_their_neighbours_and_leave_the_plot_its_room():
    bands = [(f"{start},000 to {start},999", range(start, start + 1)) for start in range(21)]
    many, one = (Picture(chart([TOP] + [0.2] * 20, bands=some)) for some in (bands, bands[:1]))
    lightness = np.array(many.colours) @ [0.299, 0.587, 0.114]
    assert len(lightness) == 21 and abs(np.diff(lightness)).min() > 40
    assert many.floor - many.top > 0.85 * (one.floor - one.top)


def test_a_bar_that_straddles_two_bands_changes_colour_at_their_edge():
    bands = [("low", range(125)), ("high", range(125, 10**18))]
    picture = Picture(chart(HEIGHTS, positions=range(0, 500, 100), bar_width=100, bands=bands))
    assert pattern(picture.colours) == [0, 0, 1, 1, 1, 1]
    first, second = (right - left for _, left, right in picture.bars[1:3])
    assert first / (first + second) == pytest.approx((25 - 8) / 84, abs=0.02)  # a bar fills 84% of its room


@pytest.mark.parametrize("subject", ["W" * 48, "1d6+" * 500, "火の玉 🔥", r"$\frac$ 1d6"])
def test_any_words_stay_inside_the_picture(subject):
    pixels = pixels_of(chart(HEIGHTS, title=f"{subject}: chance of each total", bands=[(subject, range(9))]))
    is_marked = (pixels != pixels[0, 0]).any(axis=2)
    assert is_marked[:40].any() and not is_marked[:, -10:].any()


def test_one_chart_leaves_nothing_on_the_next():
    before = draw(chart(HEIGHTS))
    draw(chart(HEIGHTS, bands=[("a long label" * 4, range(n, n + 1)) for n in range(5)]))
    assert draw(chart(HEIGHTS)) == before
