"""The terminal front end: one command, a console, or a pipe."""
