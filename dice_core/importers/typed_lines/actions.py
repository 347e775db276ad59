"""The actions that typed options describe, alone or on top of those of a creature."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dice_core.creatures.actions import Action, Aim, Rider, Timing
from dice_core.creatures.creature import Creature
from dice_core.creatures.rules import Amount
from dice_core.errors import DiceError, quote
from dice_core.importers.typed_lines import attack_options as option
from dice_core.importers.typed_lines.option_types import Modifier
from dice_core.notation import normalise
from dice_core.options.given import Options

_ATTACK, _MULTIATTACK, _ONCE = "Attack", "Multiattack", "Once a turn"
_TYPED_NAME = re.compile(rf"{_ATTACK}(?: [0-9]+)?|{_MULTIATTACK}")
_NUMBER = re.compile(r"[-+]? *(?:[0-9]{1,16}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5})")


def is_typed(creature: Creature) -> bool:
    """Whether it has only what a line of options gives, and so may hold macros."""
    is_from_elsewhere = creature.edition or creature.modifiers or creature.casting
    return not is_from_elsewhere and all(_TYPED_NAME.fullmatch(action.name) for action in creature.actions)


def amount_of(text: str) -> Amount:
    """A typed number as a number, and dice as they were typed."""
    plain = normalise(text).strip()
    return int(re.sub("[ ,]", "", plain)) if _NUMBER.fullmatch(plain) else text


def modifier_of(text: str) -> Amount:
    """What is added to a d20, whether or not the d20 was typed too."""
    return amount_of(Modifier.without_d20(text))


def actions_of(options: Options, base: Creature) -> tuple[Action, ...]:
    """Typed damage replaces a creature's actions, and any other option changes its attacks."""
    if option.DAMAGE not in options and options.texts.keys().isdisjoint(option.ATTACKING):
        return base.actions
    if is_typed(base):
        return _as_actions(_typed_attacks(options, _attacks_in(base)))
    if option.DAMAGE in options:
        bonuses = [action.to_hit for action in base.actions if action.to_hit is not None]
        return _as_actions(_typed_attacks(options, [Action(name=_ATTACK, to_hit=next(iter(bonuses), None))]))
    return _changed_actions(options, base)


def _attacks_in(typed: Creature) -> list[Action]:
    """One for each attack of the round."""
    named = {action.name: action for action in typed.actions}
    steps = named[_MULTIATTACK].steps if _MULTIATTACK in named else ()
    return [named[step[0]] for step in steps] or [*typed.actions]


def _typed_attacks(options: Options, before: Sequence[Action]) -> list[Action]:
    damages = option.DAMAGE.each(options.text(option.DAMAGE)) if option.DAMAGE in options else []
    bonuses = option.BONUS.each(options.text(option.BONUS)) if option.BONUS in options else []
    if not all(damages):
        raise DiceError(f"{quote(options.text(option.DAMAGE))} has nothing on one side of an `&`.")
    if not (damages or before):
        return []
    if options.texts.keys() & option.AIMS and len({each.damage for each in before}) == 1:
        before = before if before[0].has_penalty else before[:1]  # only its bonuses made it several
    count = _count(options, damages, bonuses) or len(before) or 1
    if len(before) != count:
        if len({each.damage for each in before}) > 1 and not damages:
            raise DiceError(f"It makes {len(before)} different attacks. To change that, type their damage.")
        before = [before[0] if before else Action(name=_ATTACK)] * count
    attacks = []
    for place, attack in enumerate(before):
        damage = str(amount_of(damages[place % len(damages)])) if damages else attack.damage
        own = options.changed(bonus=bonuses[place] if bonuses[1:] else options.text(option.BONUS))
        attack = _changed(replace(attack, damage=damage), own)
        attacks.append(replace(attack, has_penalty=False) if bonuses[1:] else attack)
    return attacks


def _count(options: Options, damages: Sequence[str], bonuses: Sequence[str]) -> int | None:
    """How many attacks the options say that there are."""
    listed = {name: len(each) for name, each in (("dice", damages), ("bonus", bonuses)) if len(each) > 1}
    claims = {f"`{name}` lists {n} attacks": option.ATTACKS.parse(str(n)) for name, n in listed.items()}
    if option.ATTACKS in options:
        claims[f"`attacks` says {options[option.ATTACKS]}"] = options[option.ATTACKS]
    if len(set(claims.values())) > 1:
        raise DiceError(f"{', but '.join(claims)}. Keep one, or make them agree.")
    return next(iter(claims.values()), None)


def _as_actions(attacks: Sequence[Action]) -> tuple[Action, ...]:
    alike = [replace(attack, name=_ATTACK, timing=Timing.ACTION) for attack in attacks]
    if len(alike) <= 1:
        return tuple(alike)
    different = [*dict.fromkeys(alike)]
    names = {each: f"{_ATTACK} {n}" if different[1:] else _ATTACK for n, each in enumerate(different, 1)}
    multiattack = Action(name=_MULTIATTACK, steps=tuple((names[attack],) for attack in alike))
    return multiattack, *(replace(attack, name=name, timing=Timing.PART) for attack, name in names.items())


def _changed_actions(options: Options, base: Creature) -> tuple[Action, ...]:
    """`dc` changes the actions that call for a save, and `bonus` or `hit` those that roll to hit."""
    if option.BONUS.each(options.text(option.BONUS))[1:]:
        raise DiceError("A bonus for each attack needs their damage too, as in `1d10+5 & 2d8+5 bonus:7/5`.")
    actions = []
    for action in base.actions:
        if action.to_hit is not None:
            action = _changed(action, options.changed(dc=None))
        elif action.save and action.aim is Aim.ENEMY:
            action = _changed(action, options.changed(bonus=None, hit=None))
        actions.append(action)
    if option.DC in options and not any(action.save for action in actions):
        raise DiceError("`dc` would have no effect: none of its actions calls for a save.")
    if option.ATTACKS in options:
        weapons = (a.name for a in base.actions if a.to_hit is not None and not a.costs)
        if not (step := tuple(weapons)):
            raise DiceError("`attacks` would have no effect: it has no attack that it can repeat.")
        multiattack = Action(name=_MULTIATTACK, steps=(step,) * options[option.ATTACKS])
        actions = [multiattack, *(a for a in actions if not (a.steps and a.timing is Timing.ACTION))]
    return tuple(actions)


def _changed(attack: Action, options: Options) -> Action:
    attack = _aimed(attack, options)
    if attack.save and option.HALF in options:
        attack = replace(attack, save=replace(attack.save, halves=options[option.HALF]))
    attack = replace(
        attack,
        advantage=options.get(option.ADV) or attack.advantage,
        critical_from=options.given_or(option.CRIT, attack.critical_from),
        is_magical=options.given_or(option.MAGICAL, attack.is_magical),
        is_agile=options.given_or(option.AGILE, attack.is_agile),
        fatal=options.get(option.FATAL) or attack.fatal,
        deadly=options.text(option.DEADLY) or attack.deadly,
        brutal=options.text(option.BRUTAL) or attack.brutal,
        miss=str(amount_of(options.text(option.MISS))) or attack.miss,
    )
    if option.ONCE in options:
        once = Rider(name=_ONCE, once_a_turn=True, damage=str(amount_of(options.text(option.ONCE))))
        attack = replace(attack, riders=(*(each for each in attack.riders if each.name != _ONCE), once))
    if attack.save:  # a spell may share its options with a weapon, in a comparison or a saved creature
        attack = replace(attack, miss="", riders=tuple(each for each in attack.riders if each.name != _ONCE))
    return attack


def _aimed(attack: Action, options: Options) -> Action:
    """A typed way to hit takes the place of the one that it had, whichever kind each is."""
    given = [name for name in option.AIMS if name in options.texts]
    if len(given) > 1:
        raise DiceError(f"`{given[0]}` and `{given[1]}` each decide whether the attack lands. Keep one.")
    if not given:
        return attack
    save = options.get(option.DC)
    if save and attack.save:
        save = replace(attack.save, dc=save.dc, ability=save.ability or attack.save.ability)
    return replace(
        attack,
        to_hit=modifier_of(options.text(option.BONUS)) if option.BONUS in options else None,
        chance=options.text(option.HIT) or None,
        save=save,
        has_penalty=True,
    )
