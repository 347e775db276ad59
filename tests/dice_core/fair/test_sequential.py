"""The tests of a tally that is looked at after every roll."""

from collections import Counter, defaultdict

import numpy as np
import pytest

from dice_core.fair import LEVEL, ROLLS_TO_CLEAR, Expectation, Fortune, audit, bars, luck_of, sequential


@pytest.mark.parametrize("with_luck", [False, True])
@pytest.mark.parametrize(("sides", "rolls"), [(2, 100), (3, 24)])
def test_a_look_after_every_roll_stays_within_the_level(sides, rolls, with_luck):
    """Follows every path of tallies that has not yet raised an alarm."""
    fair, quiet = Expectation(f"d{sides}"), {(0,) * sides: 1.0}

    def is_alarm(counts):
        test = audit(fair, fair.tally_of(counts), with_luck=with_luck)
        return test.is_flagged or (with_luck and luck_of(test).fortune in (Fortune.LUCKY, Fortune.UNLUCKY))

    for _ in range(rolls):
        grown = defaultdict(float)
        for counts, chance in quiet.items():
            for face in range(sides):
                grown[tuple(count + (at == face) for at, count in enumerate(counts))] += chance / sides
        quiet = {counts: chance for counts, chance in grown.items() if not is_alarm(counts)}
    assert 0 < 1 - sum(quiet.values()) <= LEVEL


def test_each_ratio_is_a_fair_bet():
    """Over the next roll its average stays what it is now, which is what makes repeated looks safe."""
    counts, after = np.array([30.0, 2, 5, 1, 3, 4]), range(6)
    bets = {
        "evenness": lambda c: sequential.evenness(c),
        "one face": lambda c: sequential.single_result(int(c[0]), int(c.sum()), 1 / 6),
        "average": lambda c: sequential.average(int(c @ np.arange(1, 7)), int(c.sum()), 6),
    }
    for bet in bets.values():
        assert bet(counts) < -2
        assert np.mean([10 ** -bet(counts + np.eye(6)[face]) for face in after]) == pytest.approx(
            10 ** -bet(counts)
        )


def test_a_face_stands_out_just_past_its_range():
    fair, others = Expectation("d20"), dict.fromkeys(range(1, 20), 50)
    for count in range(60, 110):
        test = audit(fair, others | {20: count})
        assert (count > bars(test)[-1].most) == any(10**each.log10_p < 0.01 for each in test.standouts)
    assert test.is_flagged


@pytest.mark.parametrize("sides", [6, 20, 100])
def test_enough_rolls_to_clear_a_player_would_catch_disadvantage(sides):
    fair = Expectation(f"d{sides}")
    players = np.random.default_rng(1).integers(1, sides + 1, (300, ROLLS_TO_CLEAR, 2)).min(axis=2)
    lucks = [luck_of(audit(fair, Counter(rolls), with_luck=True)) for rolls in players.tolist()]
    assert np.mean([luck.fortune is Fortune.UNLUCKY for luck in lucks]) >= 0.8
