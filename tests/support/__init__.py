"""Oracles, fakes and helpers that tests share."""
