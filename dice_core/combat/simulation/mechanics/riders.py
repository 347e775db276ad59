"""What rides on a hit: Sneak Attack, a smite, a charge, a poison's save, a life drain."""

from functools import cache

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.acting import answer, bless, damage_of, deal, roll
from dice_core.combat.simulation.arrays import Mask
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.circumstances import holds
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import MoveRider
from dice_core.combat.simulation.worth import is_immune
from dice_core.creatures.creature import Creature


class Riders(Mechanic):
    """They are chosen and paid for once the blow lands, and do the rest of their work after its damage."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._is_immune = cache(lambda own: battle.lineup.column(lambda target: is_immune(target, own)))
        self._is_hero = battle.lineup.column(lambda fighter: fighter.creature.is_hero)

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(action.riders for action in creature.actions)

    def rolled(self, blow: Blow) -> None:
        if not blow.move.riders:
            return
        battle, cells, lands = self.battle, blow.actors.cells, blow.lands
        blow.riders = riders = np.zeros(blow.size, np.int64)
        for bit, each in enumerate(blow.move.riders):
            if each.rider.up_to or each.rider.slays_up_to:
                blow.had = battle.hp.take(blow.targets)
            used = lands & holds(each.rider.when, battle, blow) & battle.can_pay(cells, each.prices)
            if not each.reaches.all():
                used &= each.reaches.take(blow.members)
            if each.rider.up_to:
                used &= blow.had <= each.rider.up_to
            if each.rider.costs:
                used &= self._is_worth_paying(each, blow)
            some = used.nonzero()[0]
            battle.pay(cells.take(some), each.prices)
            riders[some] |= 1 << bit
            if each.rider.name:
                battle.note(Happening.WITH, cells[some], each.rider.name)

    def finished(self, blow: Blow) -> None:
        for bit, each in enumerate(blow.move.riders):
            if each.does_more and (hit := blow.where((blow.riders >> bit & 1) != 0)).size:
                self._follow(each, hit)

    def _is_worth_paying(self, each: MoveRider, blow: Blow) -> Mask:
        """Not on a target that a plain hit should finish, nor for a condition that could change nothing."""
        battle, affliction = self.battle, each.rider.affliction
        plain = blow.move.damage().means.take(blow.members * len(Outcome) + blow.outcome)
        is_worth: Mask = battle.hp.take(blow.targets) > plain
        if affliction and affliction.conditions and not each.rider.damage:
            is_worth &= ~self._is_immune(affliction).take(blow.members)
            is_worth &= ~battle.has(blow.targets, affliction.conditions[0])
        return is_worth

    def _follow(self, each: MoveRider, hit: Blow) -> None:
        battle, rider = self.battle, each.rider
        if each.boon:
            bless(battle, each.boon, battle.standing(hit.actors))
        if rider.slays_up_to and not rider.save:  # even if the hit has dropped it
            self._kill_the_fallen(hit.where(hit.had <= rider.slays_up_to))
        if not (rider.drains or rider.feeds):  # which a killing blow does too
            hit = hit.where(battle.hp.take(hit.targets) > 0)
        if each.strikes:
            hit = self._strike(each, hit)
        if rider.drains:
            self._drain(hit)
        if rider.feeds:
            fed = hit.where(battle.hp.take(hit.actors.cells) > 0)
            fighter, fights, cells = fed.actors
            battle.heal(fighter.side, fights, cells - fights, fed.damage, each.move.action.name)
        if rider.slays_up_to:
            battle.slay(hit.where((battle.hp.take(hit.targets) > 0) & (hit.had <= rider.slays_up_to)))
        if rider.drops:
            battle.slay(hit.where(battle.hp.take(hit.targets) > 0), is_fatal=False)
        for move in each.follow_ups[:1]:
            are_up = (battle.hp.take(hit.targets) > 0) & (battle.hp.take(hit.actors.cells) > 0)
            answer(battle, hit.where(are_up).then(move))

    def _strike(self, each: MoveRider, hit: Blow) -> Blow:
        """Returns the part of the hit where any save failed, with the rider's damage if it has its own."""
        battle, blow = self.battle, hit.then(each.move)
        roll(battle, blow)
        if not each.rider.save:
            blow.outcome = hit.outcome  # its dice are doubled with the hit's
        luck, up = battle.luck(blow.size), battle.hp.take(blow.targets).nonzero()[0]
        if each.move.action.damage and (each.rider.drains or each.rider.feeds):
            hit.damage = damage_of(blow, luck)
        deal(battle, blow.at(up), luck.take(up))
        return hit.where(blow.lands)

    def _drain(self, hit: Blow) -> None:
        """A hero whose maximum falls to 0 dies."""
        battle, cells = self.battle, hit.targets
        lowered = np.maximum(battle.most_hp.take(cells) - hit.damage, battle.hp.take(cells))
        battle.most_hp[cells] = lowered
        self._kill_the_fallen(hit.where(lowered == 0))

    def _kill_the_fallen(self, hit: Blow) -> None:
        battle, cells = self.battle, hit.targets
        is_dying = (
            (battle.hp.take(cells) == 0) & self._is_hero.take(hit.members) & ~battle.is_dead.take(cells)
        )
        battle.die(cells[is_dying])
