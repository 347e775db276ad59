"""A creature as a sheet."""

from collections import deque
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from dice_core.creatures.actions import Action, Cost, Pool, Reaction
from dice_core.creatures.creature import Creature, KnownSpell
from dice_core.creatures.rules import Ability
from dice_core.importers.sheet import clauses
from dice_core.importers.sheet.grammar import NOTHING, quoted_unless, write_clauses
from dice_core.importers.sheet.layout import is_name, label_and_text, rider_name
from dice_core.importers.sheet.text import with_quotes
from dice_core.importers.sheet.words import NAME, NAME_WITHOUT_BRACKETS

_Spender = Action | Reaction | KnownSpell
_Parts = tuple[str, list[str]]  # a line's label and its clauses


class SheetLine(NamedTuple):
    """The name, which comes first, and the figures after it have no label."""

    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


def sheet_lines(creature: Creature) -> list[SheetLine]:
    """The sheet of a creature that passes `checked`, line by line."""
    return [
        SheetLine(with_quotes(label), with_quotes(", ".join(parts)))
        for label, parts in _lines(creature)
        if parts
    ]


def write_sheet(creature: Creature, separator: str = "\n") -> str:
    """With "; " as the separator, it is all on one line."""
    return separator.join(map(str, sheet_lines(creature)))


class _Pools:
    """Hands out the pools in their order, each beside what it is named for, or else on a line of uses."""

    def __init__(self, creature: Creature) -> None:
        self._creature = creature
        self._waiting = deque(creature.pools)
        spells = [spell for casting in creature.casting for spell in casting.spells]
        spenders: list[_Spender] = [*creature.actions, *creature.reactions, *spells]
        self._named_for = {each.name for each in spenders if Cost(each.name) in each.costs}
        first = next((pool.name for pool in creature.pools if pool.name in self._named_for), None)
        self.start_with_a_spell = any(spell.name == first for spell in spells)

    def line(self, *, is_last: bool = False) -> _Parts:
        """Those that are next, and that nothing is named for."""
        pools = []
        while self._waiting and (is_last or self._waiting[0].name not in self._named_for):
            pools.append(self._waiting.popleft())
        return clauses.POOLS_LABEL, write_clauses(self._creature, clauses.POOLS, pools=pools)

    def line_before(self, spender: _Spender) -> list[_Parts]:
        """Only what has a pool of its own needs the earlier ones out of the way."""
        return [self.line()] if spender.name in self._named_for else []

    def costs(self, spender: _Spender) -> list[Cost | Pool]:
        self._named_for.discard(spender.name)
        return [self._waiting.popleft() if self._is_next(spender, cost) else cost for cost in spender.costs]

    def _is_next(self, spender: _Spender, cost: Cost) -> bool:
        return bool(self._waiting) and cost == Cost(spender.name) == Cost(self._waiting[0].name)


def _lines(creature: Creature) -> Iterator[_Parts]:
    yield "", [quoted_unless(is_name(creature.name), creature.name)]
    for table in (clauses.IDENTITY, clauses.FIGURES):
        yield "", write_clauses(creature, table)
    for label, (row,) in clauses.ABILITY_ROWS.items():
        pairs = zip(Ability, getattr(creature, row.field), strict=False)
        yield label, write_clauses(creature, (row,), **{row.field: tuple(pairs)})
    for label, traits in clauses.TRAITS.items():
        yield label, write_clauses(creature, traits)

    pools = _Pools(creature)
    yield pools.line()
    sections = [_actions_and_reactions(creature, pools), _spellcasting(creature, pools)]
    for section in reversed(sections) if pools.start_with_a_spell else sections:
        yield from section
    yield pools.line(is_last=True)

    for label, notes in clauses.NOTES.items():
        yield label, write_clauses(creature, notes)


def _actions_and_reactions(creature: Creature, pools: _Pools) -> Iterator[_Parts]:
    for action in creature.actions:
        yield from pools.line_before(action)
        yield from _action_lines(action, pools.costs(action))
    for reaction in creature.reactions:
        yield from pools.line_before(reaction)
        parts = write_clauses(reaction, clauses.REACTION, costs=pools.costs(reaction))
        yield _label(reaction.name), [clauses.REACTION_MARK, *parts]


def _spellcasting(creature: Creature, pools: _Pools) -> Iterator[_Parts]:
    for casting in creature.casting:
        yield pools.line()
        yield clauses.CASTING_LABEL, write_clauses(casting, clauses.CASTING)
        for uses_slots, spells in groupby(casting.spells, lambda spell: spell.uses_slots):
            yield clauses.SPELL_LABELS[uses_slots], [_spell(spell, pools.costs(spell)) for spell in spells]


def _action_lines(action: Action, costs: list[Cost | Pool]) -> Iterator[_Parts]:
    steps = [(len(list(run)), step) for step, run in groupby(action.steps)]
    yield _label(action.name), write_clauses(action, clauses.ACTION, costs=costs, steps=steps) or [NOTHING]
    for rider in action.riders:
        name = " " + quoted_unless(NAME.matches(rider.name), rider.name) if rider.name else ""
        yield clauses.RIDER_LABEL + name, write_clauses(rider, clauses.RIDER) or [NOTHING]


def _label(name: str) -> str:
    is_taken = name.lower() in clauses.LABELS or rider_name(name) is not None
    return quoted_unless(NAME.matches(name) and not is_taken and label_and_text(f"{name}:")[0] == name, name)


def _spell(spell: KnownSpell, costs: list[Cost | Pool]) -> str:
    name = quoted_unless(NAME_WITHOUT_BRACKETS.matches(spell.name), spell.name)
    details = write_clauses(spell, clauses.SPELL, costs=costs)
    return f"{name} ({', '.join(details)})" if details else name
