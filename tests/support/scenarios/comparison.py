"""Plays a scenario both ways, and gives the same measures of each."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from dice_core.combat.simulation.settings import Settings, Tactic
from dice_core.combat.simulation.simulation import Simulation, Stage
from tests.support.tabletop.dice import Dice
from tests.support.tabletop.fight import play

_AVERAGES = ("rounds", "hp left")  # the other measures are chances


class Comparison(NamedTuple):
    """For each measure, gaps from the simulator's answer, in standard errors."""

    to_the_table: dict
    to_the_control: dict


def compare(scenario, at_the_table, simulated):
    answer, control = _simulate(scenario, simulated), _simulate(scenario.control(), simulated)
    comparison = Comparison({}, {})
    for name, values in _play(scenario, at_the_table).items():
        variance = np.var(values) if name in _AVERAGES else answer[name] * (1 - answer[name])
        # The last term allows for an event so rare that its count is not near normal.
        error = np.sqrt(variance / len(values) * (1 + at_the_table / simulated)) + 0.5 / len(values)
        comparison.to_the_table[name] = abs(np.mean(values) - answer[name]) / error
        comparison.to_the_control[name] = abs(control.get(name, answer[name]) - answer[name]) / error
    return comparison


def _simulate(scenario, fights):
    settings = Settings(
        tactics=tuple(map(Tactic, scenario.tactics)),
        first=scenario.first,
        area=scenario.area,
        uses_left=scenario.uses_left,
        fights=fights,
    )
    stages = [Stage(tuple(foes), after_rest) for foes, after_rest in scenario.stages]
    odds = Simulation(scenario.party, stages).odds(settings)
    return {
        "wins": odds.party_wins,
        "rounds": odds.mean_rounds,
        "hp left": odds.hp_left * odds.party_wins,
        "any down": odds.any_down,
        "any dead": odds.any_dead,
        **{f"hero {place} down": chance for place, chance in enumerate(odds.party_down)},
        **{f"foe {place} down": chance for place, chance in enumerate(odds.foes_down[: len(scenario.foes)])},
    }


def _play(scenario, fights):
    dice, measures = Dice(1), defaultdict(list)
    settings = (scenario.tactics, scenario.first, scenario.area, scenario.uses_left)
    full_hp = sum(creature.hp for creature in scenario.party)
    for _ in range(fights):
        heroes, foes, rounds, has_won = play(dice, scenario.party, scenario.stages, *settings)
        for name, value in {
            "wins": has_won,
            "rounds": rounds,
            "hp left": has_won * sum(each.hp for each in heroes) / full_hp,
            "any down": any(each.has_dropped for each in heroes),
            "any dead": not has_won or any(each.is_dead and each.creature.is_hero for each in heroes),
            **{f"hero {place} down": each.has_dropped for place, each in enumerate(heroes)},
            **{
                f"foe {place} down": each.has_dropped for place, each in enumerate(foes[: len(scenario.foes)])
            },
        }.items():
            measures[name].append(value)
    return measures
