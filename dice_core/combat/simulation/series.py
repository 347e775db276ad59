"""A batch of parties, each playing the same fights one after another."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dice_core.combat.sides import FOES, PARTY
from dice_core.combat.simulation.arrays import Flags, Ints
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.events import Event
from dice_core.combat.simulation.lineup import Fighter
from dice_core.combat.simulation.mechanics import mechanics_for
from dice_core.combat.simulation.mechanics.narration import Narration
from dice_core.combat.simulation.midway import resume
from dice_core.combat.simulation.settings import Settings
from dice_core.combat.simulation.turns import play
from dice_core.combat.simulation.worth import Repertoire
from dice_core.creatures.actions import Refill
from dice_core.creatures.rules import Ability

_RESTED = (Refill.SHORT_REST, Refill.LONG_REST)


class Played(NamedTuple):
    """How one stage went, with a row for each party that reached it."""

    rounds: Ints  # 0 if it did not end
    won: Flags
    dropped: Flags  # a column for each combatant, of both sides
    dead: Flags  # a column for each member of the party
    hp: Ints
    log: list[Event] | None


class Parties:
    """What each party still in the running carries from one fight to the next."""

    def __init__(self, settings: Settings, count: int, rng: np.random.Generator) -> None:
        self._settings, self._count, self._rng = settings, count, rng
        self._last: Battle | None = None
        self._won = np.ones(count, bool)
        self._hit_dice: Ints | None = None

    def fight(self, repertoire: Repertoire, *, after_rest: bool, is_logged: bool = False) -> Played:
        """Only the parties that won the last one play."""
        battle = Battle(repertoire, self._settings, int(self._won.sum()), self._rng)
        kinds = mechanics_for(repertoire.lineup)
        if is_logged:
            kinds.insert(0, Narration)
        battle.mechanics = [kind(battle) for kind in kinds]
        if self._last is None:
            self._tire(battle)
        else:
            self._carry_over(self._last, battle, after_rest=after_rest)
        if self._settings.midway:
            resume(battle, self._settings.midway)
        battle.log = [] if is_logged else None
        rounds = play(battle)
        battle.mechanics.clear()  # they refer back to it, which would hold its arrays in memory
        hp = _party(battle, battle.hp)
        is_beaten = battle.roster.count(FOES, battle.fights) == 0
        is_left = battle.roster.count(PARTY, battle.fights) > 0
        self._last, self._won = battle, (rounds > 0) & is_beaten & is_left
        dropped = battle.has_dropped.reshape(-1, battle.lineup.size)
        return Played(rounds, self._won, dropped, _party(battle, battle.is_dead), hp, battle.log)

    def _tire(self, battle: Battle) -> None:
        """Where a share of uses is not whole, the odd one is there that share of the time."""

        def share_of(most: int) -> Ints:
            whole, odd = divmod(most * self._settings.uses_left, 1)
            left = np.full(self._count, int(whole))
            return left + (self._rng.random(self._count) < odd) if odd else left

        party = _fighters(battle)
        self._hit_dice = np.stack([share_of(each.creature.level or 0) for each in party], axis=1)
        for member, fighter in enumerate(party):
            for uses, pool in zip(battle.uses, fighter.pools, strict=False):
                if pool.refill in _RESTED:
                    _party(battle, uses)[:, member] = share_of(pool.size)

    def _carry_over(self, last: Battle, battle: Battle, *, after_rest: bool) -> None:
        """Conditions end, and a hero who is down but alive gets up with 1 hit point."""
        assert self._hit_dice is not None
        self._hit_dice = self._hit_dice[self._won]

        def carry(before: NDArray[Any], now: NDArray[Any], members: int | slice = slice(None)) -> None:
            _party(battle, now)[:, members] = _party(last, before)[self._won, members]

        carry(last.hp, battle.hp)
        carry(last.most_hp, battle.most_hp)
        carry(last.is_dead, battle.is_dead)
        for member, fighter in enumerate(_fighters(battle)):
            for place, pool in enumerate(fighter.pools):
                if pool.refill is Refill.LONG_REST or (pool.refill is Refill.SHORT_REST and not after_rest):
                    carry(last.uses[place], battle.uses[place], member)
            cells = battle.fights + member
            if fighter.creature.is_hero:
                battle.hp[cells] = np.maximum(battle.hp[cells], ~battle.is_dead[cells])
            if after_rest and fighter.creature.hit_die:
                self._spend_hit_dice(battle, fighter, cells, self._hit_dice[:, member])
            out = battle.fights[battle.hp[cells] == 0]
            battle.drop(PARTY, out, np.full_like(out, member))

    def _spend_hit_dice(self, battle: Battle, fighter: Fighter, cells: Ints, left: Ints) -> None:
        """One at a time, while an average one would not be wasted."""
        sides, modifiers = fighter.creature.hit_die, fighter.creature.modifiers
        bonus = modifiers[Ability.CON.place] if modifiers else 0
        while True:
            hp, most = battle.hp[cells], battle.most_hp[cells]
            spends = (left > 0) & (hp > 0) & (most - hp >= max(1, (sides + 1) / 2 + bonus))
            if not spends.any():
                return
            gained = np.maximum(1, self._rng.integers(1, sides + 1, cells.size) + bonus)
            battle.hp[cells] = np.minimum(hp + gained * spends, most)
            left -= spends


def _fighters(battle: Battle) -> Sequence[Fighter]:
    return battle.lineup.by_member[: battle.lineup.sides[PARTY].stop]


def _party(battle: Battle, cells: NDArray[Any]) -> NDArray[Any]:
    """A view with a row for each fight, and a column for each member of the party."""
    return cells.reshape(-1, battle.lineup.size)[:, : battle.lineup.sides[PARTY].stop]
