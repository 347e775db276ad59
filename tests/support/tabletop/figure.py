"""One combatant's record sheet: hit points, uses and conditions, and the rules that need nothing else."""

from dataclasses import dataclass

from dice_core.creatures.actions import LEGENDARY_RESISTANCE, Cost, Fate, Refill
from dice_core.creatures.conditions import EFFECTS, Affliction, Condition, Effect, Ends
from dice_core.creatures.conditions import Figure as Shifted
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
        self.sustained, self.immune_to, self.is_out, self.dealt = {}, set(), False, {}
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
        if affliction.conditions[:1] == (Condition.EXHAUSTION,) and Trait.SLEEPLESS in self.traits:
            return
        if Condition.SWALLOWED in affliction.conditions:
            self.shed(lambda mark: Condition.GRAPPLED in mark.affliction.conditions)
        others = [mark for mark in self.marks if (mark.affliction, mark.source) != (affliction, source)]
        self.keep([*others, Mark(affliction, source, self.turns, source.turns)])
        if Effect.OUT_OF_THE_FIGHT in self.effects:
            self.drop(is_dead=True)
        elif Effect.NO_ACTIONS in self.effects:
            self.let_go()
            self.lose_concentration()

    def end(self, ends, source=None):
        if self.marks:
            self.keep([mark for mark in self.marks if not self._is_over(mark, ends, source)])

    def shed(self, is_gone):
        self.keep([mark for mark in self.marks if not is_gone(mark)])

    def shift(self, figure):
        shifts = [shift for mark in self.marks for shift in mark.affliction.shifts if shift.figure is figure]
        return sum(self.dice.total(x.dice.lstrip("-")) * (-1 if "-" in x.dice else 1) for x in shifts)

    def lose_concentration(self):
        self.sustained = {action: turn for action, turn in self.sustained.items() if not action.concentrates}
        for each in (self, *self.allies, *self.enemies):
            each.shed(lambda mark: mark.source is self and mark.affliction in self.concentrations)

    @property
    def concentrations(self):
        return [action.affliction for action in self.creature.actions if action.concentrates]

    @property
    def is_concentrating(self):
        marks = [mark for each in (self, *self.allies, *self.enemies) for mark in each.marks]
        is_holding = any(mark.source is self and mark.affliction in self.concentrations for mark in marks)
        return is_holding or any(action.concentrates for action in self.sustained)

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
    def can_react(self):
        is_hindered = self.has(Effect.ONE_ATTACK) or self.has(Effect.NO_REACTIONS)
        return self.has_reaction and self.can_act and not is_hindered

    @property
    def is_commanded(self):
        return any(each.can_act for each in (self, *self.allies) if Trait.COMMANDING in each.traits)

    @property
    def has_ally(self):
        return any(ally.hp for ally in self.allies)

    # Saves

    def save_bonus(self, ability):
        return self.dice.total(self.creature.saves[ability.place])

    def holds_out(self, dc):
        return self.dice.d20() + self.save_bonus(Ability.CON) >= dc

    def is_resolved(self, save, is_spell, against):
        return any(
            (save.ability in each.abilities or not each.abilities)
            and (not each.conditions or (against and set(each.conditions) & set(against.conditions)))
            and (is_spell or not each.only_spells)
            and (self.is_bloodied or not each.only_bloodied)
            for each in self.creature.resolves
        )

    def repeats_save(self, mark):
        own = mark.affliction
        advantage = Advantage.WORST_OF_TWO if own.is_stubborn else Advantage.NONE
        if (has_saved := self.saves(own.repeat, advantage=advantage, against=own)) or own.worsens_to:
            self.shed(lambda each: each is mark)
            if not has_saved:
                self.afflict(own.worsens_to, mark.source)

    def saves(self, save, is_spell=False, advantage=Advantage.NONE, against=None, source=None):
        if (save, source) in self.immune_to:
            return True
        has_saved = self._saves(save, is_spell, advantage, against)
        if has_saved and save.immunizes:
            self.immune_to.add((save, source))
        return has_saved

    def _saves(self, save, is_spell, advantage, against):
        better = advantage is Advantage.BEST_OF_TWO or (is_spell and Trait.MAGIC_RESISTANCE in self.traits)
        better = better or self.is_commanded or self.is_resolved(save, is_spell, against)
        is_clumsy = save.ability is Ability.DEX and self.has(Effect.DODGES_WORSE)
        is_clumsy = is_clumsy or (save.ability is Ability.STR and self.has(Effect.WEAK))
        natural = self.dice.d20(better, is_clumsy or advantage is Advantage.WORST_OF_TWO)
        is_still = self.has(Effect.FAILS_BODY_SAVES) and save.ability in (Ability.STR, Ability.DEX)
        self.short_by = save.dc - natural - self.save_bonus(save.ability) - self.shift(Shifted.SAVES)
        if not is_still and self.short_by <= 0:
            return True
        resists = self.can_pay([Cost(LEGENDARY_RESISTANCE)])
        if resists:
            self.pay([Cost(LEGENDARY_RESISTANCE)])
        return resists

    def death_save(self):
        if self.is_dead or self.is_out or self.successes == 3:
            return
        natural = self.dice.die(20)
        self.successes += natural >= 10
        self.failures += (natural < 10) + (natural == 1)
        self.is_dead = self.failures >= 3
        if natural == 20:
            self.heal(1)

    # Hit points

    def heal(self, amount):
        if not (self.is_dead or self.is_out) and not self.has(Effect.NO_HEALING):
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

    def hurt(self, damage, is_magical=False, is_critical=False, by=None, fate=None):
        """Takes damage by type, and says how much got through."""
        taken = {kind: self.after_defences(amount, kind, is_magical) for kind, amount in damage.items()}
        total = sum(taken.values())
        if by and total:
            total = max(0, total + by.shift(Shifted.DAMAGE))
            by.dealt[self] = by.dealt.get(self, 0) + total
        if self.hp:
            self.heal(sum(damage.get(kind, 0) for kind in self.creature.absorbs))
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
            self.drop(is_dead=total - self.hp >= self.most_hp or fate is Fate.DEAD)
            self.is_out = fate is Fate.STABLE
        if self.concentrations and not self.holds_out(max(10, total // 2)):
            self.lose_concentration()
        for mark in self.marks:
            if Ends.SAVE_WHEN_HURT in mark.affliction.ends and by is not mark.source:
                self.repeats_save(mark)
        return total

    def _clings_on(self, blow, is_final):
        if self.is_relentless and blow <= self.creature.relentless:
            self.is_relentless = False
            return True
        if Trait.UNDEAD_FORTITUDE in self.traits and not is_final:
            return self.holds_out(5 + blow)
        return False

    def drain(self, amount):
        self.most_hp = max(0, self.most_hp - amount)
        self.hp = min(self.hp, self.most_hp)
        if not self.most_hp:
            self.drop(is_dead=True)

    def drop(self, is_dead):
        self.hp = self.successes = self.failures = 0
        is_dead = is_dead or self.has(Effect.DIES_AT_0)
        self.has_dropped, self.is_dead = True, bool(is_dead or not self.creature.is_hero)
        self.sustained = {}
        self.keep([])
        self.let_go()
