"""Each mechanic, against a fight that is played a die at a time."""

from dataclasses import MISSING, fields, is_dataclass

import pytest

from dice_core.combat.simulation.settings import Tactic
from dice_core.creatures.actions import Action, Aim, Reaction, Refill, Rider, Timing, When
from dice_core.creatures.conditions import EFFECTS, Affliction, Ends
from dice_core.creatures.creature import Trait
from tests.support.scenarios import SCENARIOS
from tests.support.scenarios.comparison import compare

TOLERANCE = 4  # standard errors


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_simulator_agrees_with_the_table_and_would_not_without_the_mechanic(name):
    gaps = compare(SCENARIOS[name], at_the_table=500, simulated=4_000)
    assert max(gaps.to_the_table.values()) < TOLERANCE, gaps.to_the_table
    assert max(gaps.to_the_control.values()) > 2 * TOLERANCE, gaps.to_the_control


def values_in(value):
    yield value
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    for each in value if isinstance(value, list | tuple) else ():
        yield from values_in(each)


PLAYED = [*values_in([*SCENARIOS.values()])]


@pytest.mark.parametrize("vocabulary", [Trait, When, Ends, Timing, Aim, Refill, [*EFFECTS]])
def test_every_word_of_the_model_has_a_scenario(vocabulary):
    assert [word for word in vocabulary if not any(each is word for each in PLAYED)] == []


@pytest.mark.parametrize("part", [Action, Rider, Reaction, Affliction])
def test_every_field_of_the_model_has_a_scenario(part):
    played = [each for each in PLAYED if isinstance(each, part)]
    optional = [field for field in fields(part) if field.default is not MISSING]
    assert [f.name for f in optional if all(getattr(each, f.name) == f.default for each in played)] == []


def test_every_tactic_has_a_scenario():
    assert {tactic for each in SCENARIOS.values() for tactic in each.tactics} == {*Tactic}
