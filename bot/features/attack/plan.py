"""From the line of /attack to all that has to be known before the dice are thrown."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from bot.features.attack import typed
from bot.features.attack.attacker import Attacking, is_creature, read_attacking, split_foe
from bot.features.attack.options import FOE, PLUS, USUAL
from bot.features.attack.targets import Target, read_targets
from bot.framework.request import Request
from bot.presentation.wording import counted
from dice_core.combat import Defence
from dice_core.combat.from_creature import defence_of
from dice_core.combat.rolled import RolledRound, roll_attacks
from dice_core.combat.usual_round import usual_round
from dice_core.creatures.actions import Action, Aim, Rider, Timing, When
from dice_core.creatures.creature import Creature
from dice_core.creatures.rules import Ability, Amount
from dice_core.creatures.spells import with_spells
from dice_core.errors import DiceError, quote
from dice_core.importers.typed_lines.actions import is_typed, modifier_of
from dice_core.importers.typed_lines.attack_options import AIMS, ATTACKS, BONUS, DAMAGE, DC
from dice_core.importers.typed_lines.combatants import Combatant
from dice_core.importers.typed_lines.fit import check_pairing, idle_options
from dice_core.importers.typed_lines.own_options import EDITION, INIT, OWN, REGEN
from dice_core.importers.typed_lines.stats import creature_of
from dice_core.notation import normalise, split_alternatives
from dice_core.odds import Budget
from dice_core.options.given import Options
from dice_core.options.names import split_name
from dice_core.options.saved import Saved

FindTargets = Callable[[Options, Saved], Sequence[Target]]

# What a creature's choice of attack is made against, when nothing is known of the target.
_TYPICAL_AC, _TYPICAL_SAVES = 15, (2,) * len(Ability)
_OR_A_CASTER = "Or play a caster, with `/creature play`."
_ONLY_DICE = re.compile(r"[-+]? ?[0-9]*d(?!20\b)[0-9]+", re.IGNORECASE)
_STARTS_WITH_WORDS = re.compile(
    r"$|\+\s?[0-9]*d[0-9]|(?:[0-9]+x?\s+)?(?!d[0-9%{]|df\b|\w+\()[^\W\d]{2}", re.I
)
_MORE = re.compile(
    r"(?:\s*(?:\+|\b(?:plus|and|with|extra)\b))+\s*(?=[0-9]*d[0-9]|[0-9]+(?!\s?x|\w))|(?=-\s?[0-9])|\s(?=[0-9]*d[0-9])",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Plan:
    """Who does what to whom."""

    who: Combatant  # its name is empty for typed dice
    actions: tuple[Action, ...]  # of one round, with no steps
    targets: tuple[Target, ...]
    label: str = ""  # the macros that were used, and any comment
    skipped: tuple[str, ...] = ()  # the names of steps that deal no damage
    replaced_bonus: Amount | None = None  # its own, if the line gave another

    def roll(self, rng: Random | None) -> RolledRound:
        return roll_attacks(self.who.creature, self.actions, self.defences, rng, self.who.copies)

    @property
    def defences(self) -> list[Defence]:
        return [defence_of(target.creature) for target in self.targets]


def read_plan(request: Request, budget: Budget, find_targets: FindTargets = read_targets) -> Plan:
    """`budget` is for choosing a creature's best attacks. No refusal gives away a target's figures."""
    options = _tidied(request)
    saved = request.saved._replace(edition=options.get(EDITION) or request.saved.edition)
    text, _, comment = (each.strip() for each in normalise(options.text(DAMAGE)).partition("#"))
    text = re.sub(rf"^{USUAL}\b\s*", "", text, flags=re.IGNORECASE)
    try:
        plan = _plan(text, options, saved, budget, find_targets)
    except DiceError:
        if FOE in options or not (both := split_foe(text, saved)):
            raise
        plan = _plan(both[0], options.changed(foe=both[1]), saved, budget, find_targets)
    return replace(plan, label=" · ".join(filter(None, [plan.label, comment])))


def _tidied(request: Request) -> Options:
    options = request.options
    if any(split_alternatives(text)[1:] for text in options.texts.values()):
        raise DiceError(
            "A `|` compares attacks, which `/damage` does. To roll them all, put `&` between them.",
            spellings=[f"/{request.command} {each}" for each in options.alternatives()],
        )
    for option in (INIT, REGEN):
        if option in options:
            raise DiceError(f"`{option.name}` would have no effect on one round of attacks.")
    if _ONLY_DICE.fullmatch(bonus := normalise(options.text(BONUS))) and PLUS not in options:
        return options.changed(bonus=None, plus=bonus)  # nobody's whole bonus is a d4
    return options


def _plan(text: str, options: Options, saved: Saved, budget: Budget, find_targets: FindTargets) -> Plan:
    if not text and not saved.character and options.texts.keys() & AIMS:
        text = "0"  # only the d20 is wanted
    names_macro = not split_name(re.sub(r"^[0-9]+\s?x?\s+", "", text), Saved(saved.macros))[0]
    is_typed_out = not _STARTS_WITH_WORDS.match(text) or (text[:1] not in "+" and names_macro)
    if is_typed_out or (not is_creature(text, saved) and _is_macro_list(text, saved)):
        options = typed.in_strict_form(options.changed(dice=text), saved)
        attacker = creature_of(options.changed(**dict.fromkeys(OWN)), saved)
        attacking, extra = Attacking(Combatant("", range(1, 2), attacker), ()), ""
        label = text if names_macro and _STARTS_WITH_WORDS.match(text) else ""
    else:
        words, extra = _split_extra(text, saved)
        attacking, label = read_attacking(words, saved), ""
    targets = tuple(find_targets(options, saved))
    plan = _with_actions(attacking, options, saved, targets, budget)
    plan = replace(
        plan, label=label, actions=tuple(_changed(each, extra, options, saved) for each in plan.actions)
    )
    _check(plan, options)
    return plan


def _is_macro_list(text: str, saved: Saved) -> bool:
    return typed.in_strict_form(Options({DAMAGE.name: text} if text else {}), saved).text(DAMAGE) != text


def _split_extra(text: str, saved: Saved) -> tuple[str, str]:
    """The words, and the damage that is added to each of their hits, as dice or as a macro."""
    words, plus, rest = text.partition("+")
    if plus and not split_name(rest.strip(), Saved(saved.macros))[0]:
        return words.strip(), rest.strip()
    more = _MORE.search(text)
    return (text[: more.start()].strip(), text[more.end() :].strip()) if more else (text, "")


def _with_actions(
    attacking: Attacking, options: Options, saved: Saved, targets: tuple[Target, ...], budget: Budget
) -> Plan:
    who, names = attacking
    own = attacker = who.creature
    if DAMAGE not in options or who.name or names:
        changes = options.changed(dice=None, **dict.fromkeys(OWN))
        attacker = creature_of(changes.changed(attacks=None) if names else changes, saved, own)
    attacker, defence = with_spells(attacker), defence_of(targets[0].creature)
    if defence.ac is None and not defence.saves:
        defence = replace(defence, ac=_TYPICAL_AC, saves=_TYPICAL_SAVES)
    named = [next(action for action in attacker.actions if action.name == name) for name in names]
    if ATTACKS in options and named[1:]:
        raise DiceError("That names its attacks one by one, so leave out `attacks`.")
    actions = [each for action in named for each in _steps(action, attacker, defence, budget)]
    actions = actions * options[ATTACKS] if named else [*usual_round(attacker, defence, budget).actions]
    if not actions:
        raise DiceError(f"{quote(who.name)} has no attack that it can make every round, so name an action.")
    ATTACKS.parse(str(len(actions) * who.copies))
    if is_typed(attacker):  # typed damage that needs no attack roll catches as many as it is aimed at
        actions = [
            replace(each, is_area=each.to_hit is None and each.chance in (None, "100%")) for each in actions
        ]
    was = {a.name: a.to_hit for a in with_spells(own).actions}.get(actions[0].name) if who.name else None
    return Plan(
        who._replace(creature=attacker),
        tuple(actions),
        targets,
        skipped=tuple(dict.fromkeys(_skipped(named or attacker.actions, actions))),
        replaced_bonus=was if BONUS in options and was != actions[0].to_hit else None,
    )


def _steps(action: Action, attacker: Creature, defence: Defence, budget: Budget) -> Sequence[Action]:
    """The action itself, or the best choice for each of its steps."""
    if action.healing:
        raise DiceError(
            f"{quote(action.name)} heals, so it is no attack.", spellings=[f"/roll {action.healing}"]
        )
    if action.aim is not Aim.ENEMY:
        raise DiceError(f"{quote(action.name)} is no attack, and has nothing to roll.")
    if not action.steps:
        return [action]
    parts = [each for each in attacker.actions if any(each.name in step for step in action.steps)]
    if len(action.steps) == len(action.steps[0]) == 1 and parts[0] != action and not parts[0].steps:
        return parts[:1]
    if len(action.steps) == 1 and parts[0].steps and not any(action.name in step for step in parts[0].steps):
        action = parts[0]  # as with Action Surge, which is Extra Attack again
    routine = replace(action, timing=Timing.ACTION, costs=(), needs=When.ALWAYS, largest=None, spares=())
    others = (replace(each, timing=Timing.PART) for each in attacker.actions if each != action)
    return usual_round(replace(attacker, actions=(routine, *others)), defence, budget).actions


def _skipped(routines: Sequence[Action], actions: Sequence[Action]) -> Iterator[str]:
    """The steps that were not rolled, of the first routine that has all the others."""
    rolled = {action.name for action in actions}
    for routine in routines:
        if routine.steps and rolled <= {name for step in routine.steps for name in step}:
            yield from (" or ".join(step) for step in routine.steps if rolled.isdisjoint(step))
            return


def _changed(action: Action, extra: str, options: Options, saved: Saved) -> Action:
    """With today's extra damage, and whatever is added to its attack roll."""
    if extra:
        DAMAGE.parse(dice := DAMAGE.expand(extra, saved))
        action = replace(action, riders=(*action.riders, Rider(damage=dice)))
    if PLUS in options and action.to_hit is not None:
        PLUS.parse(plus := normalise(PLUS.expand(options.text(PLUS), saved)))
        action = replace(action, to_hit=modifier_of(f"{action.to_hit}{'' if plus[0] in '+-' else '+'}{plus}"))
    return action


def _check(plan: Plan, options: Options) -> None:
    attacker, actions, targets = plan.who.creature, plan.actions, plan.targets
    idle = idle_options(actions, attacker.rules, options)
    if all(action.to_hit is None for action in actions):
        idle[PLUS.name] = "it adds to an attack roll, and there is none. Give one, such as `+5 to hit`"
    for action in actions:
        _check_spell(action, plan, options)
    for name in options.texts:
        if name in idle and (name not in OWN or is_typed(attacker)):
            raise DiceError(f"`{name}` would have no effect: {idle[name]}.")
    for name, creature, _ in dict.fromkeys(targets):
        has_no_aim = any(each.to_hit is None and not (each.chance or each.save) for each in actions)
        if has_no_aim and is_typed(attacker) and creature.ac is not None:
            raise DiceError(
                "That has no attack bonus. Add one, such as `+5 to hit`, or `hit:100%` if it always hits."
            )
        known = replace(creature, ac=creature.ac or 0, saves=creature.saves or _TYPICAL_SAVES)
        check_pairing(
            attacker,
            [a for a in actions if a.to_hit is not None or a.save],
            known,
            target_name=quote(name) if name else "the target",
        )
    reach = sum(len(targets) if each.is_area else each.targets for each in actions)
    if reach * plan.who.copies < len(targets):
        raise DiceError(
            f"That can reach {counted(reach * plan.who.copies, 'target')}, and {len(targets)} are named. "
            f"For an attack on each, add `attacks:{len(targets)}`."
        )


def _check_spell(action: Action, plan: Plan, options: Options) -> None:
    """A spell that nobody's figures are behind needs typed ones."""
    if action.is_spell and action.save and not action.save.dc and DC not in options:
        raise DiceError(f"{quote(action.name)} needs your DC, such as `DC 15`. {_OR_A_CASTER}")
    if action.is_spell and action.to_hit == 0 and BONUS not in options:
        raise DiceError(f"{quote(action.name)} needs your bonus, such as `+7 to hit`. {_OR_A_CASTER}")
