"""Answers to being hit: Parry, Shield, Uncanny Dodge and their like. Each is used at the first chance."""

from collections.abc import Iterator

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.from_creature import dice_of
from dice_core.combat.simulation.arrays import Flags, Ints
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Actors, Blow
from dice_core.combat.simulation.draws import DrawTable
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.lineup import Fighter
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import Price
from dice_core.creatures.actions import Reaction
from dice_core.creatures.conditions import Effect
from dice_core.creatures.creature import Creature, Trait
from dice_core.odds import odds_of

_UNABLE = Effect.NO_ACTIONS | Effect.ONE_ATTACK | Effect.NO_REACTIONS


class Reactions(Mechanic):
    """A creature has one, and gets it back at the start of its turn."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._reactive = np.flatnonzero(
            battle.lineup.column(lambda own: Trait.REACTIVE in own.creature.traits)
        )
        self._lasting_ac = battle.cells(np.int8)
        self._reductions = {
            each.reduces: DrawTable([odds_of(dice_of(f"max(0,{each.reduces})"), battle.lineup.budget)])
            for fighter in battle.lineup.fighters
            for each in fighter.creature.reactions
            if each.reduces
        }

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return bool(creature.reactions)

    def turn_starts(self, actors: Actors) -> None:
        if actors.fighter.creature.reactions:
            self.battle.has_reacted[actors.cells], self._lasting_ac[actors.cells] = False, 0
        for member in self._reactive:
            self.battle.has_reacted[actors.fights + member] = False

    def rolled(self, blow: Blow) -> None:
        for fighter, reaction, hit in self._chances_to_react(blow, of_armour=True):
            own = blow.at(hit)
            turned = hit[own.luck >= own.chances(reaction.ac)[Outcome.HIT - 1]]
            is_up = self._lasting_ac.take(blow.targets[turned]) == reaction.ac
            reacts = react(self.battle, fighter, reaction, blow.targets[turned], ~is_up)
            self._lasting_ac[blow.targets[turned[reacts]]] = reaction.ac * reaction.lasts
            blow.outcome[turned[is_up | reacts]] = Outcome.MISS
            is_parried = np.zeros(blow.size, bool)
            is_parried[turned[reacts]] = True
            blow.is_parried |= is_parried

    def damaging(self, blow: Blow) -> None:
        for fighter, reaction, hit in self._chances_to_react(blow, of_armour=False):
            eased = hit[react(self.battle, fighter, reaction, blow.targets[hit], blow.damage[hit] > 0)]
            damage = blow.damage[eased] // (2 if reaction.halves else 1)
            if reaction.reduces:
                damage -= self._reductions[reaction.reduces].draw(0 * eased, self.battle.luck(eased.size))
            blow.damage[eased] = np.maximum(damage, 0)

    def _chances_to_react(self, blow: Blow, *, of_armour: bool) -> Iterator[tuple[Fighter, Reaction, Ints]]:
        """Each reaction that could answer this blow, and where its owner is hit."""
        for kind, fighter in enumerate(self.battle.lineup.fighters):
            if fighter.side != blow.actors.fighter.side and blow.move.is_attack_roll:
                for reaction in fighter.creature.reactions:
                    helps = reaction.ac if of_armour else not (reaction.ac or reaction.counters)
                    if helps and (blow.move.is_melee or not reaction.only_melee):
                        hit = (blow.lands & (self.battle.kinds.take(blow.members) == kind)).nonzero()[0]
                        if hit.size:
                            yield fighter, reaction, hit


def react(battle: Battle, fighter: Fighter, reaction: Reaction, cells: Ints, wants: Flags) -> Flags:
    """Those who want to and can, having paid."""
    prices = [Price(fighter.pool(cost.pool), cost.amount) for cost in reaction.costs]
    is_free = ~(battle.has_reacted.take(cells) | battle.has(cells, _UNABLE))
    reacts: Flags = wants & is_free & battle.can_pay(cells, prices)
    battle.pay(cells[reacts], prices)
    battle.has_reacted[cells[reacts]] = True
    battle.note(Happening.USES if reaction.counters else Happening.WITH, cells[reacts], reaction.name)
    return reacts
