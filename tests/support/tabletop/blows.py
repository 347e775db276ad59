"""What one action does to one target, once both are chosen."""

from dice_core.creatures.actions import When
from dice_core.creatures.conditions import Condition, Effect, Ends, Figure
from dice_core.creatures.creature import Trait
from dice_core.creatures.rules import Ability, Advantage

_CONDITIONS = {
    When.TARGET_PRONE: {Condition.PRONE},
    When.TARGET_CHARMED: {Condition.CHARMED},
    When.TARGET_FRIGHTENED: {Condition.FRIGHTENED},
}


class Blow:
    def __init__(self, fight, actor, action, target):
        self.fight, self.dice, self.actor, self.action, self.target = fight, fight.dice, actor, action, target
        self.is_better = self.is_worse = self.is_critical = self.is_parried = False
        self.had = target.hp

    def holds(self, when):
        actor, target = self.actor, self.target
        match when:
            case When.ALWAYS:
                return True
            case When.CHARGING:
                return self.fight.round == 1
            case When.ALLY:
                return actor.has_ally
            case When.BLOODIED:
                return actor.is_bloodied
            case When.RAGING:
                return Condition.RAGING in actor.conditions
            case When.TARGET_HURT:
                return target.hp < target.most_hp
            case When.TARGET_BLOODIED:
                return target.is_bloodied
            case When.TARGET_HELD:
                return actor in target.holders(Condition.GRAPPLED)
            case When.TARGET_FREE:
                return actor not in target.holders(Condition.GRAPPLED)
            case When.TARGET_HOLDING:
                return target in actor.holders(Condition.GRAPPLED)
            case When.BAD_FAILURE:
                return target.short_by >= 5
            case When.TARGET_HELPLESS:
                return target.conditions & {Condition.GRAPPLED, Condition.RESTRAINED} or not target.can_act
            case When.ADVANTAGE:
                return self.is_better and not self.is_worse
            case When.SNEAK:
                return (self.is_better and not self.is_worse) or (
                    actor.has_ally and (self.is_better or not self.is_worse)
                )
            case When.CRITICAL:
                return self.is_critical
        return target.conditions & _CONDITIONS[when]

    def suits(self, part, when):
        """Whether an action or a rider works on this target."""
        creature = self.target.creature
        is_too_big = part.largest and creature.size > part.largest
        return not is_too_big and creature.kind not in part.spares and self.holds(when)

    def attack(self):
        """Says whether it hit."""
        action, target = self.action, self.target
        if not self._hits():
            if action.miss:
                target.hurt(self.dice.damage(action.miss), action.is_magical)
            return False
        self.land(self.dice.damage(action.damage, 1 + self.is_critical), is_attack=True)
        return True

    def _hits(self):
        action, target = self.action, self.target
        if action.hits_held and self.holds(When.TARGET_HELD):
            return True
        if action.chance:
            return self.dice.die(100) <= int(action.chance.rstrip("%"))
        self._weigh_advantage()
        best_of = 3 if action.advantage is Advantage.BEST_OF_THREE else 2
        natural = self.dice.d20(self.is_better, self.is_worse, best_of)
        self.actor.end(Ends.ATTACKING)
        target.end(Ends.ATTACKED)
        margin = natural + self.dice.total(action.to_hit) - target.creature.ac - target.shield
        margin += self.actor.shift(Figure.ATTACKS) - target.shift(Figure.AC)
        self.is_critical = natural >= (action.critical_from or 21)
        if not self.is_critical and natural < 20:
            if natural == 1 or margin < 0:
                return False
            if parry := self._reaction(lambda reaction: reaction.ac > margin):
                target.shield = parry.ac * parry.lasts
                self.is_parried = True
                return False
        if target.has(Effect.HELPLESS) and not action.is_ranged:
            self.is_critical = True
        return True

    def _weigh_advantage(self):
        actor, action, target = self.actor, self.action, self.target
        is_lying = target.has(Effect.LYING)
        self.is_better = bool(
            action.advantage in (Advantage.BEST_OF_TWO, Advantage.BEST_OF_THREE)
            or actor.has(Effect.ATTACKS_BETTER)
            or actor.is_commanded
            or target.has(Effect.EASY_TO_HIT)
            or (is_lying and not action.is_ranged)
            or Trait.RECKLESS in target.traits
            or (actor.traits and any(map(self._gives_advantage, actor.traits)))
        )
        self.is_worse = bool(
            action.advantage is Advantage.WORST_OF_TWO
            or actor.has(Effect.ATTACKS_WORSE)
            or (actor.has(Effect.WEAK) and not (action.is_ranged or action.is_spell))
            or target.has(Effect.HARD_TO_HIT)
            or (is_lying and action.is_ranged)
            or Trait.INVISIBLE in target.traits
            or Trait.BLURRED in target.traits
        )

    def _gives_advantage(self, trait):
        when = {
            Trait.PACK_TACTICS: When.ALLY,
            Trait.BLOOD_FRENZY: When.TARGET_HURT,
            Trait.BLOODIED_FURY: When.BLOODIED,
            Trait.AMBUSHER: When.CHARGING,
            Trait.GRAPPLER: When.TARGET_HELD,
            Trait.RECKLESS: When.ALWAYS,
            Trait.INVISIBLE: When.ALWAYS,
        }.get(trait)
        return when and self.holds(when)

    def _reaction(self, helps):
        """The target's first that helps, which is then spent."""
        target = self.target
        for reaction in target.creature.reactions:
            is_in_reach = not (reaction.only_melee and self.action.is_ranged)
            if target.can_react and is_in_reach and target.can_pay(reaction.costs) and helps(reaction):
                target.pay(reaction.costs)
                target.has_reaction = False
                return reaction
        return None

    def force_save(self, rolled):
        action = self.action
        has_saved = self.target.saves(
            action.save, action.is_spell, action.advantage, action.affliction, self.actor
        )
        damage = self._after_save(rolled, action.save, has_saved)
        if has_saved:
            self.target.hurt(damage, action.is_magical, by=self.actor, fate=action.fate)
        else:
            self.land(damage)

    def _after_save(self, damage, save, has_saved):
        halves = (1 if save.halves else 0) if has_saved else 2
        if save.halves and save.ability is Ability.DEX and Trait.EVASION in self.target.traits:
            halves -= 1 if self.target.can_act else 0
        return {kind: amount * halves // 2 for kind, amount in damage.items()}

    def land(self, damage, is_attack=False):
        action, target = self.action, self.target
        riders = [rider for rider in action.riders if self._rides(rider)]
        own_type = next(iter(damage), "")
        added = {
            rider: self._typed(self.dice.damage(rider.damage, 1 + self.is_critical), own_type)
            for rider in riders
            if not rider.save
        }
        parts = [*added.values()] if any(rider.replaces for rider in riders) else [damage, *added.values()]
        if self.is_critical and action.brutal:
            parts.append(self._typed(self.dice.damage(action.brutal), own_type))
        damage = _sum(parts)
        if is_attack and (reaction := self._reaction(lambda reaction: reaction.halves or reaction.reduces)):
            damage = self._softened(damage, reaction)
        dealt = target.hurt(damage, action.is_magical, self.is_critical, self.actor, action.fate)
        if action.affliction:
            target.afflict(action.affliction, self.actor)
        for rider in riders:
            own = sum(
                target.after_defences(n, kind, action.is_magical) for kind, n in added.get(rider, {}).items()
            )
            self._ride(rider, own if rider.damage else dealt, own_type)

    def _rides(self, rider):
        """If it does, it is paid for."""
        actor, used = self.actor, self.fight.used_this_turn
        if (actor, rider.name) in used or not self.suits(rider, rider.when):
            return False
        if self.had > (rider.up_to or self.had) or not self.fight.can_pay(actor, rider.costs):
            return False
        self.fight.pay(actor, rider.costs)
        if rider.once_a_turn:
            used.add((actor, rider.name))
        return True

    def _ride(self, rider, dealt, own_type):
        actor, target = self.actor, self.target
        if rider.save:
            has_saved = target.saves(rider.save, self.action.is_spell, against=rider.affliction, source=actor)
            if rider.damage:
                rolled = self._typed(self.dice.damage(rider.damage), own_type)
                rolled = self._after_save(rolled, rider.save, has_saved)
                dealt = target.hurt(rolled, self.action.is_magical, by=actor, fate=rider.fate)
            if has_saved:
                return
        if rider.affliction:
            target.afflict(rider.affliction, actor)
        if rider.boon:
            actor.afflict(rider.boon, actor)
        if rider.drains:
            target.drain(dealt)
        if rider.feeds:
            actor.heal(dealt)
        if rider.slays_up_to and self.had <= rider.slays_up_to:
            target.drop(is_dead=True)
        if rider.drops and target.hp:
            target.drop(is_dead=False)
        if rider.follow_up and target.hp:
            follow_up = self.fight.named(actor, rider.follow_up)
            if actor.can_pay(follow_up.costs):
                self.fight.perform(actor, follow_up, target)

    def _softened(self, damage, reaction):
        if reaction.halves:
            return {kind: amount // 2 for kind, amount in damage.items()}
        shield, left = self.dice.total(reaction.reduces), {}
        for kind, amount in damage.items():
            left[kind], shield = max(0, amount - shield), max(0, shield - amount)
        return left

    @staticmethod
    def _typed(damage, own_type):
        return _sum({kind or own_type: amount} for kind, amount in damage.items())


def _sum(damages):
    totals = {}
    for damage in damages:
        for kind, amount in damage.items():
            totals[kind] = totals.get(kind, 0) + amount
    return totals
