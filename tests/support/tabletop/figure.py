"""One combatant's record sheet: hit points, uses and conditions, and the rules that need nothing else."""

from dataclasses import dataclass

from dice_core.creatures.actions import LEGENDARY_RESISTANCE, Cost, Refill
from dice_core.creatures.conditions import EFFECTS, Affliction, Condition, Effect, Ends
from dice_core.creatures.creature import Trait
from dice_core.creatures.damage import PHYSICAL
from dice_core.creatures.rules import Ability, Advantage

_EFFECTS = {condition: frozenset(EFFECTS.get(condition, ())) for condition in Condition}


@dataclass(eq=False)
class Mark:
    """An affliction on someone, with how many turns its target and its source had begun by then."""

    affliction: Affliction
    source: "Figure"
    target_turns: int
    source_turns: int


class Figure:
    def __init__(self, creature, dice, uses_left=1):
        self.creature, self.dice, self.traits = creature, dice, creature.traits
        self.hp = self.most_hp = max(1, dice.total(creature.hp))
        self.uses = {pool.name: int(pool.size * uses_left) for pool in creature.pools}
        self.hit_dice = int((creature.level or 0) * uses_left)
        self.is_dead = self.has_dropped = False

    def line_up(self, allies, enemies):
        self.allies, self.enemies = [each for each in allies if each is not self], enemies
        self.turns = self.shield = self.successes = self.failures = 0
        self.has_reaction, self.is_relentless, self.met_bane, self.quarry = True, True, False, None
        self.refill(Refill.TURN, Refill.RECHARGE)
        self.keep([])

    # Uses

    def refill(self, *refills):
        self.uses.update((pool.name, pool.size) for pool in self.creature.pools if pool.refill in refills)

    def can_pay(self, costs):
        return not costs or all(self.uses.get(cost.pool, 0) >= cost.amount for cost in costs)

    def pay(self, costs):
        for cost in costs:
            self.uses[cost.pool] -= cost.amount

    def short_rest(self):
        self.refill(Refill.SHORT_REST)
        sides, bonus = self.creature.hit_die, self.creature.modifiers[Ability.CON.place]
        while sides and self.hit_dice and self.most_hp - self.hp >= (sides + 1) / 2 + bonus:
            self.hit_dice -= 1
            self.heal(self.dice.die(sides) + bonus)

    # Conditions

    def keep(self, marks):
        self.marks = marks
        self.conditions = {condition for mark in marks for condition in mark.affliction.conditions}
        self.effects = {effect for condition in self.conditions for effect in _EFFECTS[condition]}

    def afflict(self, affliction, source):
        """The same affliction from the same source starts afresh, and is not doubled."""
        if not self.hp or set(affliction.conditions[:1]) & set(self.creature.condition_immunities):
            return
        others = [mark for mark in self.marks if (mark.affliction, mark.source) != (affliction, source)]
        self.keep([*others, Mark(affliction, source, self.turns, source.turns)])
        if Effect.OUT_OF_THE_FIGHT in self.effects:
            self.drop(is_dead=True)
        elif Effect.NO_ACTIONS in self.effects:
            self.let_go()

    def end(self, ends, source=None):
        if self.marks:
            self.keep([mark for mark in self.marks if not self._is_over(mark, ends, source)])

    def _is_over(self, mark, ends, source):
        if ends not in mark.affliction.ends or source not in (None, mark.source):
            return False
        if ends is Ends.TARGET_END:
            return self.turns > mark.target_turns
        return ends is not Ends.SOURCE_END or source.turns > mark.source_turns

    def let_go(self):
        for each in (self, *self.allies, *self.enemies):
            each.end(Ends.SOURCE_DOWN, self)

    def holders(self, condition):
        return [mark.source for mark in self.marks if condition in mark.affliction.conditions]

    def has(self, effect):
        return self.effects and effect in self.effects

    @property
    def can_act(self):
        return self.hp and not self.has(Effect.NO_ACTIONS)

    @property
    def is_bloodied(self):
        return 2 * self.hp <= self.most_hp

    @property
    def has_ally(self):
        return any(ally.hp for ally in self.allies)

    # Saves

    def save_bonus(self, ability):
        return self.dice.total(self.creature.saves[ability.place])

    def saves(self, save, is_spell=False, advantage=Advantage.NONE):
        better = advantage is Advantage.BEST_OF_TWO or (is_spell and Trait.MAGIC_RESISTANCE in self.traits)
        is_clumsy = save.ability is Ability.DEX and self.has(Effect.DODGES_WORSE)
        natural = self.dice.d20(better, is_clumsy or advantage is Advantage.WORST_OF_TWO)
        is_still = self.has(Effect.FAILS_BODY_SAVES) and save.ability in (Ability.STR, Ability.DEX)
        if not is_still and natural + self.save_bonus(save.ability) >= save.dc:
            return True
        resists = self.can_pay([Cost(LEGENDARY_RESISTANCE)])
        if resists:
            self.pay([Cost(LEGENDARY_RESISTANCE)])
        return resists

    def death_save(self):
        if self.is_dead or self.successes == 3:
            return
        natural = self.dice.die(20)
        self.successes += natural >= 10
        self.failures += (natural < 10) + (natural == 1)
        self.is_dead = self.failures >= 3
        if natural == 20:
            self.heal(1)

    # Hit points

    def heal(self, amount):
        if not self.is_dead and not self.has(Effect.NO_HEALING):
            self.hp = min(self.most_hp, self.hp + amount)

    def after_defences(self, amount, kind, is_magical):
        def meeting(entries):
            return [
                each
                for each in entries
                if each.type in ("all", kind) and not (each.only_nonmagical and is_magical)
            ]

        creature = self.creature
        if not (creature.immunities or creature.resistances or creature.vulnerabilities or self.effects):
            return max(0, amount)
        if amount <= 0 or meeting(creature.immunities):
            return 0
        resisted, weak = meeting(creature.resistances), meeting(creature.vulnerabilities)
        if any(not each.amount for each in resisted) or (
            kind in PHYSICAL and self.has(Effect.HALVES_PHYSICAL)
        ):
            amount //= 2
        if any(not each.amount for each in weak):
            amount *= 2
        amount += max((each.amount for each in weak), default=0)
        return max(0, amount - max((each.amount for each in resisted), default=0))

    def hurt(self, damage, is_magical=False, is_critical=False):
        """Takes damage by type, and says how much got through."""
        taken = {kind: self.after_defences(amount, kind, is_magical) for kind, amount in damage.items()}
        total = sum(taken.values())
        if not total or not self.hp:
            return 0
        self.end(Ends.DAMAGE)
        if self.creature.regeneration:
            self.met_bane |= any(taken.get(bane) for bane in self.creature.regeneration.banes)
        if total < self.hp:
            self.hp -= total
        elif self._clings_on(total, is_critical or taken.get("radiant")):
            self.hp = 1
        else:
            self.drop(is_dead=total - self.hp >= self.most_hp)
        return total

    def _clings_on(self, blow, is_final):
        if self.is_relentless and blow <= self.creature.relentless:
            self.is_relentless = False
            return True
        if Trait.UNDEAD_FORTITUDE in self.traits and not is_final:
            return self.dice.d20() + self.save_bonus(Ability.CON) >= 5 + blow
        return False

    def drain(self, amount):
        self.most_hp = max(0, self.most_hp - amount)
        self.hp = min(self.hp, self.most_hp)
        if not self.most_hp:
            self.drop(is_dead=True)

    def drop(self, is_dead):
        self.hp = self.successes = self.failures = 0
        self.has_dropped, self.is_dead = True, is_dead or not self.creature.is_hero
        self.keep([])
        self.let_go()
