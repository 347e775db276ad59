"""Monsters in the JSON of 5etools, which homebrew is often shared in."""
