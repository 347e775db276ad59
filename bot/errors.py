"""Refusals that are not the user's fault."""

from dice_core.errors import DiceError


class StorageError(DiceError):
    """The database could not be read or written. Nothing was changed."""


class BusyError(DiceError):
    """The question was fine, and can be asked again in a moment."""
