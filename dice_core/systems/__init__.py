"""Game systems that name their own outcomes."""

from dice_core.systems import games  # noqa: F401 - fills SYSTEMS
from dice_core.systems.rule import SYSTEMS, Rule, RuleDice, System, Tally, Total

__all__ = ["SYSTEMS", "Rule", "RuleDice", "System", "Tally", "Total"]
