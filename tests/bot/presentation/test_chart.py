"""How chances are grouped into bars, and how a chart is titled."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.presentation.chart import category_chart, chance_chart


def flat_chart(values, **options):
    return chance_chart([("", dict.fromkeys(values, 1 / len(values)))], description="", x_label="", **options)


def bands_from(*starts):
    return [("", range(*ends)) for ends in pairwise([-(10**18), *starts, 10**18])]


def straddles(chart, values, edge):
    (start,) = [position for position in chart.positions if position <= edge < position + chart.bar_width]
    return {value < edge for value in values if start <= value < start + chart.bar_width} == {True, False}


@pytest.mark.parametrize(
    ("values", "starts"),
    [
        (range(1, 1001), [334]),
        (range(1, 1001), [100, 250, 900]),
        (range(1, 1001), [100, 177, 331]),
        (range(-500, 501), range(-130, 130, 13)),
        (range(10, 10001, 10), [995, 2000, 3491]),
    ],
)
def test_grouped_bars_end_where_bands_do(values, starts):
    chart = flat_chart(values, bands=bands_from(*starts))
    assert chart.bar_width > 1
    assert not any(straddles(chart, values, start) for start in starts)


@given(st.integers(2, 1000), st.lists(st.integers(-50, 1050), max_size=20, unique=True))
def test_grouping_keeps_every_chance_and_the_edge_of_the_highlight(target, starts):
    values = range(1, 1001)
    chart = flat_chart(values, bands=bands_from(*sorted(starts)), highlighted=range(target, 10**18))
    heights = chart.series[0].heights
    assert sum(heights) == pytest.approx(1) and 30 <= len(heights) <= 305
    lit = sum(height for index, height in enumerate(heights) if chart.stands_out(index))
    assert lit == pytest.approx((1001 - target) / 1000)


def test_a_title_names_its_dice():
    assert flat_chart(range(9), subject="4d12").title == "4d12: chance of each total"
    assert flat_chart(range(999), subject="d999").title == "d999: chance, in groups of 10"
    assert flat_chart(range(9)).title == "Chance of each total"
    title = category_chart({"hit": 1}, description="", subject="1d6+\n" * 400).title
    assert title.endswith("…: chance of each outcome") and len(title) < 80 and title.isprintable()
