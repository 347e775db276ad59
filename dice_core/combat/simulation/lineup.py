"""Who is in a fight. Members are numbered from 0, the party first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from dice_core.combat.attack import Defence
from dice_core.combat.attack_odds import AttackOdds
from dice_core.combat.from_creature import defence_of
from dice_core.combat.matchup import hit_point_odds
from dice_core.combat.sides import FOES, PARTY
from dice_core.combat.simulation.draws import DrawTable
from dice_core.creatures.actions import Pool, Refill
from dice_core.creatures.creature import Creature
from dice_core.creatures.rules import Ability
from dice_core.creatures.spells import with_spells
from dice_core.odds import Budget, odds_of

_NO_SAVES = (0,) * 6


@dataclass(eq=False)
class Fighter:
    """One kind of combatant. All its copies take their turns in the same arrays."""

    creature: Creature  # with its spells as actions
    side: int
    defence: Defence
    members: list[int] = field(default_factory=list)
    pools: list[Pool] = field(default_factory=list)

    @property
    def is_brawny(self) -> bool:
        """Whether its melee weapons are taken to use Strength."""
        own = self.creature.modifiers
        return not own or own[Ability.STR.place] >= own[Ability.DEX.place]

    def pool(self, name: str) -> int:
        """The number of a pool. One that it does not have is made, as something done once a turn."""
        if not self.has_pool(name):
            self.pools.append(Pool(name, refill=Refill.TURN))
        return [pool.name for pool in self.pools].index(name)

    def has_pool(self, name: str) -> bool:
        """Unlike `pool`, this makes none."""
        return any(pool.name == name for pool in self.pools)


class Lineup:
    """Both sides, and what is the same in every fight between them."""

    def __init__(self, party: Sequence[Creature], foes: Sequence[Creature], budget: Budget) -> None:
        self.size = len(party) + len(foes)
        self.sides = (range(len(party)), range(len(party), self.size))
        self.budget = budget
        self.odds = cache(partial(AttackOdds, budget=budget))
        fighter = cache(_fighter)
        self.by_member = [
            fighter(replace(creature, name=""), side)
            for side, creatures in ((PARTY, party), (FOES, foes))
            for creature in creatures
        ]
        for member, each in enumerate(self.by_member):
            each.members.append(member)
        self.fighters = list(dict.fromkeys(self.by_member))
        self.hp = DrawTable(self.each(lambda fighter: hit_point_odds(fighter.defence.hp or 1, budget)))

    @cached_property
    def constitution_saves(self) -> DrawTable:
        """Each member's bonus."""
        return DrawTable(self.each(lambda own: odds_of(own.defence.saves[Ability.CON.place], self.budget)))

    def each(self, fact: Callable[[Fighter], Any]) -> list[Any]:
        """A fact about each member, worked out once for each kind."""
        facts = {fighter: fact(fighter) for fighter in self.fighters}
        return [facts[fighter] for fighter in self.by_member]

    def column(self, fact: Callable[[Fighter], Any], dtype: DTypeLike | None = None) -> NDArray[Any]:
        """`each`, as an array."""
        return np.array(self.each(fact), dtype)

    def enemies(self, fighter: Fighter) -> range:
        """The numbers of the other side's members."""
        return self.sides[1 - fighter.side]


def _fighter(creature: Creature, side: int) -> Fighter:
    creature = with_spells(creature)
    defence = defence_of(creature)
    return Fighter(
        creature, side, replace(defence, saves=defence.saves or _NO_SAVES), pools=[*creature.pools]
    )
