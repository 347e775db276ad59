"""Reads a line of options, such as `1d6 hp:10 +5 to hit`, by what each option declares."""
