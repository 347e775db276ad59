"""What rides on a hit: Sneak Attack, a smite, a charge, a poison's save, a life drain."""

from functools import cache

import numpy as np

from dice_core.combat.d20 import Outcome
from dice_core.combat.simulation.acting import bless, deal, perform, roll
from dice_core.combat.simulation.arrays import Ints, Mask
from dice_core.combat.simulation.battle import Battle
from dice_core.combat.simulation.blows import Blow
from dice_core.combat.simulation.circumstances import holds
from dice_core.combat.simulation.events import Happening
from dice_core.combat.simulation.mechanics.mechanic import Mechanic
from dice_core.combat.simulation.moves import Move, MoveRider
from dice_core.combat.simulation.worth import is_immune
from dice_core.creatures.creature import Creature


class Riders(Mechanic):
    def __init__(self, battle: Battle) -> None:
        super().__init__(battle)
        self._is_immune = cache(lambda own: battle.lineup.column(lambda target: is_immune(target, own)))

    @staticmethod
    def is_had_by(creature: Creature) -> bool:
        return any(action.riders for action in creature.actions)

    def rolled(self, blow: Blow) -> None:
        if not blow.move.riders:
            return
        battle, cells, lands = self.battle, blow.actors.cells, blow.lands
        blow.riders = riders = np.zeros(blow.size, np.int64)
        for bit, each in enumerate(blow.move.riders):
            used = lands & holds(each.rider.when, battle, blow) & battle.can_pay(cells, each.prices)
            if not each.reaches.all():
                used &= each.reaches.take(blow.members)
            if each.rider.costs:
                used &= self._is_worth_paying(each, blow)
            some = used.nonzero()[0]
            battle.pay(cells.take(some), each.prices)
            riders[some] |= 1 << bit
            if each.rider.name:
                battle.note(Happening.WITH, cells[some], each.rider.name)

    def finished(self, blow: Blow) -> None:
        for bit, each in enumerate(blow.move.riders):
            rider = each.rider
            if (
                rider.boon
                or rider.follow_up
                or rider.drains
                or rider.feeds
                or rider.slays_up_to
                or _strikes(each.move)
            ):
                own = blow.where((blow.riders >> bit & 1) != 0)
                if each.boon:
                    bless(self.battle, each.boon, self.battle.standing(own.actors))
                self._follow(each, own.where(self.battle.hp.take(own.targets) > 0))

    def _is_worth_paying(self, each: MoveRider, blow: Blow) -> Mask:
        """Not on a target that a plain hit should finish, nor for a condition that could change nothing."""
        battle, affliction = self.battle, each.rider.affliction
        plain = blow.move.damage().means.take(blow.members * len(Outcome) + blow.outcome)
        is_worth: Mask = battle.hp.take(blow.targets) > plain
        if affliction and affliction.conditions and not each.rider.damage:
            is_moot = self._is_immune(affliction).take(blow.members) | battle.has(
                blow.targets, affliction.conditions[0]
            )
            is_worth &= ~is_moot
        return is_worth

    def _follow(self, each: MoveRider, hit: Blow) -> None:
        battle, rider = self.battle, each.rider
        if not hit.size:
            return
        if _strikes(each.move):
            blow = hit.then(each.move)
            roll(battle, blow)
            if not rider.save:
                blow.outcome = hit.outcome  # its dice are doubled with the hit's
            deal(battle, blow)
            hit.damage = blow.damage if each.move.action.damage else hit.damage
            hit = hit.where(blow.lands)
        if rider.drains:
            self._drain(hit)
        if rider.feeds:
            fed = hit.where(battle.hp.take(hit.actors.cells) > 0)
            fighter, fights, cells = fed.actors
            battle.heal(fighter.side, fights, cells - fights, fed.damage, each.move.action.name)
        if rider.slays_up_to:
            hp = battle.hp.take(hit.targets)
            battle.slay(hit.where((hp > 0) & (hp <= rider.slays_up_to)))
        for move in each.follow_ups[:1]:
            own = hit.where((battle.hp.take(hit.targets) > 0) & (battle.hp.take(hit.actors.cells) > 0))
            perform(battle, move, own.actors, own.members)

    def _drain(self, hit: Blow) -> None:
        hp, most = self.battle.hp, self.battle.most_hp
        lowered: Ints = np.maximum(most.take(hit.targets) - hit.damage, hp.take(hit.targets))
        most[hit.targets] = lowered


def _strikes(move: Move) -> bool:
    return bool(move.action.save or move.action.damage or move.action.affliction)
