"""The two sides of a fight, as places in a pair."""

PARTY, FOES = 0, 1
