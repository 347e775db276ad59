"""Small fights that each turn on one mechanic, and whose first ready action is plainly the best."""

from tests.support.scenarios import (
    abilities,
    afflictions,
    blows,
    holds_and_fates,
    resolve,
    spells,
    table_rules,
)

_GROUPS = (abilities, afflictions, blows, holds_and_fates, resolve, spells, table_rules)
SCENARIOS = {name: scenario for group in _GROUPS for name, scenario in group.SCENARIOS.items()}
