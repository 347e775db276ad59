"""Small fights that each turn on one mechanic, and whose first ready action is plainly the best."""

from tests.support.scenarios import abilities, afflictions, blows, table_rules

SCENARIOS = {**abilities.SCENARIOS, **afflictions.SCENARIOS, **blows.SCENARIOS, **table_rules.SCENARIOS}
