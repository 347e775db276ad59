"""How a game system is defined: which dice it throws, and what it makes of them.

A rule never throws anything itself. The roller hands its `judge` one reading of each throw, and
the odds hand it every possible reading with its weight, so the two cannot disagree.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from dice_core.errors import DiceError

_COUNTED = {"hits": "hit", "successes": "success"}


class Total(NamedTuple):
    """Reads any dice as their total."""

    dice: str


class Tally(NamedTuple):
    """Reads one dice term as a tuple: how many of its kept dice fall in each class of faces.

    Classes must not overlap. The fewer there are, the bigger the pool that has quick odds.
    """

    dice: str
    classes: Sequence[Container[int]]

    def class_of(self, face: int) -> int | None:
        return next((index for index, faces in enumerate(self.classes) if face in faces), None)


RuleDice: TypeAlias = Total | Tally
Verdict: TypeAlias = tuple[int, str]  # the total, and the name of the outcome


class Rule(NamedTuple):
    throws: Mapping[str, RuleDice]  # by what the breakdown calls them
    judge: Callable[..., Verdict]  # takes one reading for each throw
    words: str  # the roll, read back


class Parameter(NamedTuple):
    name: str
    allowed: Sequence[int]
    default: int | None = None
    is_signed: bool = False  # written +1, not 1


class System(NamedTuple):
    name: str
    game: str
    parameters: Sequence[Parameter]
    outcomes: Sequence[str]  # from worst to best
    setbacks: Sequence[str]  # the outcomes that are bad news
    total: str  # what the total is called
    example: str
    rule: Callable[..., Rule]  # takes one argument for each parameter

    @property
    def form(self) -> str:
        return f"{self.name}({', '.join(parameter.name for parameter in self.parameters)})"

    def total_in_words(self, total: int) -> str:
        """Such as "6 hits", "1 success" or "rolled 12"."""
        if self.total in _COUNTED:
            return f"{total} {_COUNTED[self.total] if total == 1 else self.total}"
        return f"{self.total} {total}"

    def spell(self, arguments: Sequence[int]) -> str:
        pairs = zip(self.parameters, arguments, strict=False)
        return f"{self.name}({','.join(f'{n:+}' if p.is_signed else str(n) for p, n in pairs)})"

    def calls(self, choices: Sequence[range]) -> list[tuple[int, ...]]:
        """The checked arguments of each step of a sweep, which skips such gaps as a d5."""
        if sum(len(values) > 1 for values in choices) > 1:
            raise DiceError("Only one argument can be a range.")
        for ends in dict.fromkeys(tuple(values[end] for values in choices) for end in (0, -1)):
            self.rule_for(ends)
        pairs = zip(self.parameters, choices, strict=False)
        return list(product(*([n for n in values if n in each.allowed] for each, values in pairs)))

    def rule_for(self, arguments: Sequence[int]) -> Rule:
        defaults = [parameter.default for parameter in self.parameters[len(arguments) :]]
        if len(arguments) > len(self.parameters) or None in defaults:
            raise DiceError(f"{self.game} is written `{self.form}`.")
        for parameter, argument in zip(self.parameters, arguments, strict=False):
            if argument not in (allowed := parameter.allowed):
                is_span = isinstance(allowed, range)
                choices = f"from {allowed[0]} to {allowed[-1]}" if is_span else f"one of {str(allowed)[1:-1]}"
                raise DiceError(f"In `{self.form}`, {parameter.name} must be {choices}, not {argument}.")
        return self.rule(*arguments, *defaults)


SYSTEMS: dict[str, System] = {}


def system(
    game: str, *parameters: Parameter, outcomes: Sequence[str], total: str, example: str, setbacks: int = 1
) -> Callable[[Callable[..., Rule]], Any]:
    """Register a function as a system of the same name. Its first `setbacks` outcomes are bad news."""

    def register(rule: Callable[..., Rule]) -> None:
        SYSTEMS[rule.__name__] = System(
            rule.__name__, game, parameters, outcomes, outcomes[:setbacks], total, example, rule
        )

    return register
