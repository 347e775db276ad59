"""Fights worked out from the odds of every roll, with nothing sampled."""
