"""An action made ready to play: its odds against each enemy, as tables from the exact model."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from dice_core.combat.attack import AttackRoll, Defence
from dice_core.combat.d20 import Outcome
from dice_core.combat.from_creature import attack_of, dice_of
from dice_core.combat.simulation.arrays import Flags, Reals
from dice_core.combat.simulation.draws import DrawTable
from dice_core.combat.simulation.lineup import Fighter, Lineup
from dice_core.creatures.actions import Action, Aim, Cost, Rider, Timing, When, slot_pool
from dice_core.creatures.conditions import Affliction, Condition, Save
from dice_core.creatures.creature import Creature
from dice_core.creatures.damage import PHYSICAL, Resistance, added, read_damage
from dice_core.creatures.rules import Advantage, Rules
from dice_core.errors import DiceError, quote
from dice_core.odds import Distribution, odds_of

SLOT_LEVELS = {slot_pool(level): level for level in range(1, 10)}
OF_THE_ROLL = (When.ADVANTAGE, When.SNEAK, When.CRITICAL, When.BAD_FAILURE)  # not known at the choice

_NOTHING = Distribution.constant(0)
_RAGE = tuple(map(Resistance, PHYSICAL))


class Price(NamedTuple):
    """A cost, as the simulation pays it."""

    pool: int
    amount: int
    kept: int = 0  # must be left over


class MoveRider(NamedTuple):
    """A rider made ready to play."""

    rider: Rider
    prices: list[Price]
    reaches: Flags  # by member
    move: Move  # what it does after the hit: its save, its affliction, and any damage not in the hit
    boon: Move | None
    follow_ups: list[Move]

    @property
    def is_in_the_hit(self) -> bool:
        """Whether its damage is rolled and resisted together with the action's."""
        return bool(self.rider.damage) and not self.move.action.damage

    @property
    def strikes(self) -> bool:
        """Whether it is a blow of its own, after the hit."""
        action = self.move.action
        return bool(action.save or action.damage or action.affliction)

    @property
    def does_more(self) -> bool:
        """Than add to the damage of the hit."""
        own = self.rider
        fells = own.slays_up_to or own.drops
        return bool(self.strikes or own.boon or own.follow_up or own.drains or own.feeds or fells)


class Move:
    """One action of one kind of fighter. Its tables have a row for each member, and are made on first use."""

    def __init__(self, action: Action, fighter: Fighter, lineup: Lineup, earlier: int = 0) -> None:
        """`earlier` counts the attack rolls before it in the turn."""
        if action.needs in OF_THE_ROLL:
            raise DiceError(f"{quote(action.name)} waits for its own attack roll, which only a rider can do.")
        self.action, self.fighter, self.lineup = action, fighter, lineup
        self.target_side = 1 - fighter.side if action.aim is Aim.ENEMY else fighter.side
        self.attack = attack_of(action, fighter.creature.rules, earlier)
        self.is_attack_roll = isinstance(self.attack.aim, AttackRoll)
        self.is_melee = self.is_attack_roll and not action.is_ranged
        self.prices = _prices(action, fighter)
        self.reaches = self._reaches(action)
        self.steps = list(self._steps(earlier))
        self.riders = [self._rider(rider) for rider in action.riders]
        self.is_repeat = False  # of an action that was sustained
        brought = (action.affliction, *(rider.affliction for rider in action.riders if not rider.save))
        self.threatens = {each for first in brought for own in _stages(first) for each in own.conditions}
        self.chances = cache(self._chances)
        self.damage = cache(self._damage)

    @property
    def is_always_ready(self) -> bool:
        """It costs nothing, and waits for nothing."""
        return not self.prices and self.action.needs is When.ALWAYS and not self.is_repeat

    @cached_property
    def healing(self) -> DrawTable:
        """One row, since it is the same for every ally."""
        return DrawTable([odds_of(dice_of(f"max(0,{self.action.healing})"), self.lineup.budget)])

    def part(self, action: Action) -> Move:
        """Something that follows from this move, and is as magical."""
        own = self.action
        action = replace(action, timing=Timing.PART, is_spell=own.is_spell, is_magical=own.is_magical)
        return Move(action, self.fighter, self.lineup)

    def _chances(self, shift: int = 0) -> Reals:
        """The chance of at least `HALF`, `HIT` and `CRITICAL`, by advantage and then by member.

        Whoever rolls the d20 has neither, advantage, disadvantage, or both. `shift` is added to the
        target's AC or to its save.
        """
        is_elven = self.attack.advantage is Advantage.BEST_OF_THREE
        best = Advantage.BEST_OF_THREE if is_elven else Advantage.BEST_OF_TWO

        aim = self.attack.aim
        attack = replace(
            self.attack, damage=(), aim=replace(aim, dc=aim.dc - shift) if isinstance(aim, Save) else aim
        )

        def at_least(advantage: Advantage, target: Fighter) -> list[float]:
            if target.side == self.fighter.side or not self.reaches[target.members[0]]:
                return [0, 0, 0]
            own = target.defence
            defence = Defence(ac=(own.ac or 0) + shift) if self.is_attack_roll else Defence(saves=own.saves)
            chances = self.lineup.odds(replace(attack, advantage=advantage), defence).chances
            return [
                float(sum(c for outcome, c in chances.items() if outcome >= least)) for least in (1, 2, 3)
            ]

        ways = (Advantage.NONE, best, Advantage.WORST_OF_TWO, Advantage.NONE)
        rows = [row for way in ways for row in self.lineup.each(partial(at_least, way))]
        return np.ascontiguousarray(np.array(rows, np.float32).T)

    def _damage(self, riders: int = 0) -> DrawTable:
        """By whether the target rages, by member and by outcome. `riders` has a bit for each one used."""
        used = [
            each.rider for bit, each in enumerate(self.riders) if riders >> bit & 1 and each.is_in_the_hit
        ]
        extra = added(*(read_damage(rider.damage) for rider in used if not rider.replaces))
        instead = next((rider.damage for rider in used if rider.replaces), self.action.damage)
        attack = attack_of(replace(self.action, damage=instead), self.attack.rules)
        is_basic_save = attack.rules is Rules.PATHFINDER
        impossible = Outcome.HALF if not self.action.save else None if is_basic_save else Outcome.CRITICAL

        def by_outcome(is_raging: bool, target: Fighter) -> list[Distribution]:
            if target.side == self.fighter.side:
                return [_NOTHING] * len(Outcome)
            defence = replace(target.defence, hp=None, ac=None, saves=())
            if is_raging and _can_rage(target.creature):
                defence = replace(defence, resistances=(*defence.resistances, *_RAGE))
            odds = self.lineup.odds(attack, defence)
            return [_NOTHING if outcome is impossible else odds.damage(outcome, extra) for outcome in Outcome]

        calm, raging = (self.lineup.each(partial(by_outcome, is_raging)) for is_raging in (False, True))
        return DrawTable([odds for member in (*calm, *raging) for odds in member])

    def _reaches(self, limits: Action | Rider) -> Flags:
        def reaches(target: Fighter) -> bool:
            creature = target.creature
            return creature.size <= (limits.largest or creature.size) and creature.kind not in limits.spares

        return self.lineup.column(reaches)

    def _steps(self, earlier: int) -> Iterator[list[Move]]:
        for names in self.action.steps:
            if options := [move for name in names for move in self._named(name, earlier)]:
                earlier += any(move.is_attack_roll for move in options)
                yield options

    def _named(self, name: str, earlier: int) -> list[Move]:
        """A spell has one for each level of slot. One that is not played has none."""
        actions = self.fighter.creature.actions
        found = [
            each
            for each in actions
            if each.name.casefold() == name.casefold() and each.name != self.action.name
        ]
        return [Move(replace(each, timing=Timing.PART), self.fighter, self.lineup, earlier) for each in found]

    def _rider(self, rider: Rider) -> MoveRider:
        name = rider.name or self.action.name
        damage = rider.damage if rider.save or rider.drains or rider.feeds or rider.fate else ""
        if damage and not read_damage(damage)[0].type and self.attack.damage and self.attack.damage[0].type:
            damage = f"({damage})[{self.attack.damage[0].type}]"
        move = self.part(
            Action(name=name, save=rider.save, damage=damage, affliction=rider.affliction, fate=rider.fate)
        )
        once = [Cost(f"once a turn: {rider.name}")] if rider.once_a_turn else []
        prices = _prices(Action(name=name, costs=(*rider.costs, *once)), self.fighter)
        boon = self.part(Action(name=name, aim=Aim.SELF, affliction=rider.boon)) if rider.boon else None
        return MoveRider(rider, prices, self._reaches(rider), move, boon, self._named(rider.follow_up, 0))


def repeat_of(action: Action) -> Action:
    """What a sustained action is in later turns."""
    return replace(action, timing=action.again or action.timing, again=None, costs=())


def moves_of(fighter: Fighter, lineup: Lineup) -> Iterator[Move]:
    """All but those that are only steps of others."""
    actions = fighter.creature.actions
    yield from (Move(each, fighter, lineup) for each in actions if each.timing is not Timing.PART)
    for action in dict.fromkeys(repeat_of(each) for each in actions if each.again):
        move = Move(action, fighter, lineup)
        move.is_repeat = True
        yield move


def _prices(action: Action, fighter: Fighter) -> list[Price]:
    """A hero spends one slot in a turn, and keeps its last of the first level if that could save a life."""
    creature = fighter.creature
    saves_lives = any(each.costs for each in creature.reactions) or any(
        each.costs for each in creature.actions if each.healing
    )
    keeps = creature.is_hero and saves_lives and action.aim is Aim.ENEMY
    prices = [
        Price(fighter.pool(cost.pool), cost.amount, int(keeps and cost.pool == slot_pool(1)))
        for cost in action.costs
    ]
    if creature.is_hero and any(cost.pool in SLOT_LEVELS for cost in action.costs):
        prices.append(Price(fighter.pool("a slot in this turn"), 1))
    if action.timing is Timing.BONUS:
        prices.append(Price(fighter.pool("its bonus action"), 1))
    return prices


def afflictions_of(creature: Creature) -> Iterator[Affliction]:
    """All that it can cause, boons included."""
    for action in creature.actions:
        of_riders = [each for rider in action.riders for each in (rider.affliction, rider.boon)]
        for each in (action.affliction, *of_riders):
            yield from _stages(each)


def _stages(affliction: Affliction | None) -> Iterator[Affliction]:
    while affliction:
        yield affliction
        affliction = affliction.worsens_to


def _can_rage(creature: Creature) -> bool:
    return any(Condition.RAGING in each.conditions for each in afflictions_of(creature))
