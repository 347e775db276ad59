"""Rounds, turns, and who does what to whom."""

from dataclasses import replace

from dice_core.creatures.actions import Aim, Refill, Timing, When
from dice_core.creatures.conditions import PRONE, Condition, Effect, Ends
from dice_core.creatures.creature import Trait
from dice_core.creatures.rules import Rules
from tests.support.tabletop import pathfinder
from tests.support.tabletop.blows import Blow
from tests.support.tabletop.figure import Figure


def play(dice, party, stages, tactics, first=None, area=None, uses_left=1):
    """Each stage is its foes, and whether a rest comes first. Gives both sides, the rounds, and who won."""
    heroes, met, rounds = [Figure(creature, dice, uses_left) for creature in party], [], 0
    for creatures, after_rest in stages:
        for hero in heroes:
            hero.line_up([], [])
            hero.heal(0 if hero.hp else 1)
            if after_rest and hero.hp:
                hero.short_rest()
        foes = [Figure(creature, dice) for creature in creatures]
        met += foes
        rounds += Fight(dice, heroes, foes, tactics, area).play(first)
        if not any(hero.hp for hero in heroes):
            return heroes, met, rounds, False
    return heroes, met, rounds, True


class Fight:
    def __init__(self, dice, party, foes, tactics, area):
        self.dice, self.party, self.foes, self.area = dice, party, foes, area
        self.everyone, self.round, self.mourned = party + foes, 0, set()
        for side, (allies, enemies) in enumerate([(party, foes), (foes, party)]):
            for figure in allies:
                figure.line_up(allies, enemies)
                figure.side, figure.tactic = side, tactics[side]
        self.timings = {
            x for each in self.everyone for own in each.creature.actions for x in (own.timing, own.again)
        }

    def play(self, first):
        """Says how many rounds it took."""

        def initiative(figure):
            return figure.side == first, self.dice.die(20) + figure.creature.initiative, self.dice.random()

        order = sorted(self.everyone, key=initiative, reverse=True)
        while True:
            self.round += 1
            for figure in order:
                self.turn(figure)
                if self.is_over:
                    return self.round

    @property
    def is_over(self):
        return not (any(each.hp for each in self.party) and any(each.hp for each in self.foes))

    def turn(self, figure):
        self.used_this_turn, self.slot_spenders, self.strikes = set(), set(), 0
        self.start_turn(figure)
        was_standing = figure.hp
        if figure.can_act:
            self.act(figure)
        if not self.is_over:
            self.end_turn(figure)
        if was_standing and Timing.LEGENDARY in self.timings:
            for other in self.everyone:
                if other is not figure:
                    self.take_first(other, Timing.LEGENDARY)

    def start_turn(self, figure):
        figure.turns += 1
        figure.has_reaction, figure.shield, figure.dealt = True, 0, {}
        for each in self.everyone:
            each.has_reaction |= Trait.REACTIVE in each.traits
        if not figure.hp:
            figure.death_save()
        for pool in figure.creature.pools:
            if pool.refill is Refill.TURN or (pool.recharge and self.dice.die(6) >= pool.recharge):
                figure.uses[pool.name] = pool.size
        if figure.hp and figure.creature.regeneration and not figure.met_bane:
            figure.heal(figure.creature.regeneration.amount)
        figure.met_bane = False
        for mark in figure.marks:
            figure.hurt(self.dice.damage(mark.affliction.damage))
        self.death_bursts()
        figure.end(Ends.TARGET_START)
        for each in self.everyone:
            each.end(Ends.SOURCE_START, figure)

    def act(self, figure):
        has_bonus = not (figure.has(Effect.ONE_ATTACK) or figure.has(Effect.NO_BONUS_ACTIONS))
        if has_bonus and self.take_first(figure, Timing.BONUS, (Aim.ALLY, Aim.SELF)):
            has_bonus = False
        if any(Ends.ESCAPE in mark.affliction.ends and is_dire(mark.affliction) for mark in figure.marks):
            figure.end(Ends.ESCAPE)
        elif not any(mark.affliction.occupies for _, mark in self.caused_by(figure)):
            self.take_first(figure, Timing.ACTION)
        if has_bonus:
            self.take_first(figure, Timing.BONUS, (Aim.ENEMY,))
        self.take_first(figure, Timing.FREE)

    def end_turn(self, figure):
        if figure.hp:
            for aura in self.with_timing(figure, Timing.AURA):
                self.perform(figure, aura)
        for mark in figure.marks:
            if mark.affliction.repeat:
                figure.repeats_save(mark)
            limit = mark.affliction.regurgitation
            if (
                limit
                and figure.dealt.get(mark.source, 0) >= limit.damage
                and not mark.source.holds_out(limit.dc)
            ):
                self.regurgitate(mark.source)
        figure.shed(lambda mark: 0 < mark.affliction.turns <= figure.turns - mark.target_turns)
        figure.end(Ends.TARGET_END)
        for each in self.everyone:
            each.end(Ends.SOURCE_END, figure)

    def caused_by(self, source):
        return [(each, mark) for each in self.everyone for mark in each.marks if mark.source is source]

    def regurgitate(self, source):
        for victim, mark in self.caused_by(source):
            if mark.affliction.regurgitation:
                victim.shed(lambda each: each.affliction.regurgitation)
                victim.afflict(PRONE, source)

    # Choosing

    def with_timing(self, figure, timing):
        if timing not in self.timings:
            return []
        going = [
            each for each, turn in figure.sustained.items() if each.again is timing and turn < figure.turns
        ]
        own = [each for each in figure.creature.actions if each.timing is timing]
        return [
            *(replace(each, costs=(), again=None, concentrates=False, is_spell=False) for each in going),
            *own,
        ]

    def named(self, figure, name):
        return next(action for action in figure.creature.actions if action.name == name)

    def take_first(self, figure, timing, aims=tuple(Aim)):
        if timing not in self.timings or not figure.can_act or self.is_over:
            return False
        for action in self.with_timing(figure, timing):
            if action.aim in aims and self.is_ready(figure, action):
                self.perform(figure, action)
                return True
        return False

    def can_pay(self, figure, costs):
        return figure.can_pay(costs) and not (figure in self.slot_spenders and takes_slot(costs))

    def pay(self, figure, costs):
        figure.pay(costs)
        if costs and figure.creature.is_hero and takes_slot(costs):
            self.slot_spenders.add(figure)

    def is_ready(self, figure, action):
        if (action.concentrates and figure.is_concentrating) or (action.again and action in figure.sustained):
            return False
        if action.is_spell and figure.has(Effect.NO_SPELLS):
            return False
        return self.can_pay(figure, action.costs) and self.candidates(figure, action)

    def candidates(self, figure, action):
        if action.aim is not Aim.ENEMY:
            return self.in_need(figure, action)
        enemies = [each for each in figure.enemies if each.hp]
        if figure.has(Effect.SPARES_SOURCE) and len(enemies) == 1:
            return []
        if figure.has(Effect.OUT_OF_REACH):
            enemies = figure.holders(Condition.SWALLOWED)
        enemies = [each for each in enemies if not each.has(Effect.OUT_OF_REACH)]
        if action.needs is When.ALWAYS and not action.largest and not action.spares:
            return enemies
        return [each for each in enemies if Blow(self, figure, action, each).suits(action, action.needs)]

    def in_need(self, figure, action):
        side = [figure, *(each for each in figure.allies if each.hp and action.aim is Aim.ALLY)]
        if action.cures and not action.healing:
            return [each for each in side if each.conditions & set(action.cures)]
        if not action.healing:
            return side * all(mark.affliction != action.affliction for mark in figure.marks)
        fallen = [
            ally
            for ally in figure.allies
            if not (ally.hp or ally.is_dead or ally.is_out) and action.aim is Aim.ALLY
        ]
        return fallen or [figure] * (figure.is_bloodied and not takes_slot(action.costs))

    def targets(self, figure, action):
        candidates = self.candidates(figure, action)
        count = (action.is_area and self.area) or action.targets
        if count > 1:
            candidates = [each for each in candidates if not self.is_proof(each, action)] or candidates
        if action.aim is not Aim.ENEMY or len(candidates) <= 1 or (count == 1 and figure.tactic == "front"):
            chosen = candidates[:count]
        elif count > 1 or action.is_area or figure.tactic == "spread":
            chosen = self.dice.sample(candidates, min(count, len(candidates)))
        elif figure.tactic == "focus":
            chosen = [min(candidates, key=lambda each: (self.is_proof(each, action), each.hp))]
        else:
            chosen = [figure.quarry if figure.quarry in candidates else self.dice.choice(candidates)]
        if chosen and action.aim is Aim.ENEMY and count == 1:
            figure.quarry = chosen[0]
        return chosen

    def is_proof(self, target, action):
        return any(each.type in action.damage for each in target.creature.immunities)

    # Doing

    def perform(self, figure, action, target=None):
        if takes_slot(action.costs) and self.is_countered(figure):
            return
        if action.again:
            figure.sustained[action] = figure.turns
        self.pay(figure, action.costs)
        for choices in action.steps[: 1 if figure.has(Effect.ONE_ATTACK) else None]:
            steps = [self.named(figure, name) for name in choices]
            if figure.can_act and (
                step := next((each for each in steps if self.is_ready(figure, each)), None)
            ):
                self.perform(figure, step, target)
        if not action.steps:
            is_attack = action.to_hit is not None or action.chance
            rolled = None if is_attack else self.dice.damage(action.damage)
            for each in [target] if target else self.targets(figure, action):
                self.affect(figure, action, each, rolled)
            self.death_bursts()

    def is_countered(self, caster):
        for enemy in caster.enemies:
            for reaction in enemy.creature.reactions:
                if reaction.counters and enemy.can_react and enemy.can_pay(reaction.costs):
                    enemy.pay(reaction.costs)
                    enemy.has_reaction = False
                    return not caster.holds_out(reaction.counters)
        return False

    def affect(self, figure, action, target, rolled):
        blow, is_pathfinder = Blow(self, figure, action, target), figure.creature.rules is Rules.PATHFINDER
        if action.healing or action.cures:
            target.heal(self.dice.total(action.healing))
            target.shed(lambda mark: set(mark.affliction.conditions) & set(action.cures))
        elif is_pathfinder and action.save:
            pathfinder.basic_save(self.dice, action.save, target, rolled)
        elif is_pathfinder:
            pathfinder.strike(self.dice, action, target, self.strikes)
            self.strikes += 1
        elif action.save:
            blow.force_save(rolled)
        elif rolled is not None:
            blow.land(rolled)
        elif blow.attack() and not action.is_ranged:
            for answer in self.with_timing(target, Timing.RETALIATION):
                self.perform(target, answer, figure)
            if not target.hp and action.timing is Timing.ACTION:
                self.take_first(figure, Timing.RAMPAGE)
        elif blow.is_parried:
            for answer in self.with_timing(target, Timing.RIPOSTE):
                self.perform(target, answer, figure)

    def death_bursts(self):
        for figure in self.everyone if Timing.DEATH in self.timings else ():
            if not figure.hp and figure not in self.mourned:
                self.mourned.add(figure)
                for burst in self.with_timing(figure, Timing.DEATH):
                    self.perform(figure, burst)


def takes_slot(costs):
    return any(cost.pool.startswith("Slot") for cost in costs)


def is_dire(affliction):
    """Worth a turn to escape. Scenarios keep their flames fierce, so that this is plainly so."""
    return bool(affliction.damage)
