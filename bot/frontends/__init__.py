"""The two ways in: Discord and the terminal."""
