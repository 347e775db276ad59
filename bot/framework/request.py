"""One call of a command, with its options sorted out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from bot.framework.reply import File
from dice_core.errors import DiceError, LimitError, quote
from dice_core.notation import split_alternatives

MOST_ALTERNATIVES = 6
LARGEST_UPLOAD = 25 * 2**20


def check_upload_size(size: int) -> None:
    if size > LARGEST_UPLOAD:
        raise LimitError(f"That file is {size / 2**20:.1f} MiB, and the most is {LARGEST_UPLOAD >> 20} MiB.")


class Saved(NamedTuple):
    """The saved texts that a caller can use, by case-folded name."""

    macros: Mapping[str, str] = {}
    creatures: Mapping[str, str] = {}


@dataclass(frozen=True, slots=True)
class Request:
    """Everything that a pure handler may know. It can be sent to a worker."""

    command: str
    options: Mapping[str, str]  # only those given, never empty; `secret` is taken out
    is_secret: bool = False
    upload: File | None = None
    rng: Random | None = None  # None is the operating system's randomness
    saved: Saved = field(default_factory=Saved)
    own_rolls: Mapping[int, int] | None = None  # see Session.own_rolls

    @property
    def line(self) -> str:
        """A command line that asks the same again, secrecy aside."""
        # A comment runs to the end of the line, so the option that holds one goes last.
        options = sorted(self.options.items(), key=lambda option: "#" in option[1])
        return " ".join([f"/{self.command}", *(f"{name}:{value}" for name, value in options)])

    @property
    def is_whole_in_line(self) -> bool:
        """Whether `line` would give the same numbers to anyone, at any time."""
        return self.upload is None and self.own_rolls is None and not any(self.saved)

    def with_options(self, **changes: str | None) -> Request:
        """A copy with these options set, or removed where None."""
        merged = {**self.options, **changes}
        return replace(self, options={name: value for name, value in merged.items() if value is not None})

    def alternatives(self) -> list[dict[str, str]]:
        """The options of each of `A | B`. An option holds one value for all, or one for each."""
        choices = {name: split_alternatives(value) for name, value in self.options.items()}
        widest = max(choices, key=lambda name: len(choices[name]))
        size = len(choices[widest])
        if size > MOST_ALTERNATIVES:
            raise LimitError(f"That compares {size} alternatives, and the most is {MOST_ALTERNATIVES}.")
        for name, values in choices.items():
            if not all(values):
                raise DiceError(f"{quote(self.options[name])} has nothing on one side of a `|`.")
            if len(values) not in (1, size):
                raise DiceError(
                    f"`{widest}` has {size} alternatives but `{name}` has {len(values)}. "
                    "Give an option one value for all, or one for each."
                )
        return [{name: values[i % len(values)] for name, values in choices.items()} for i in range(size)]

    def corrections(self, error: DiceError) -> list[tuple[str, str]]:
        """Each spelling that a refusal offers, with the whole command line that tries it."""
        typed = error.place.text if error.place else None
        holders = [name for name, value in self.options.items() if typed and typed in value]
        holder = min(holders, key=lambda name: len(self.options[name]), default=None)
        found = []
        for spelling in error.spellings:
            if spelling.startswith("/"):
                found.append((spelling, spelling))
            elif holder and typed:
                mended = self.options[holder].replace(typed, spelling, 1)
                found.append((spelling, self.with_options(**{holder: mended}).line))
        return found
