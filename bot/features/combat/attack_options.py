"""The options that describe an attack and its target, and how their text is read."""

import re
from collections.abc import Iterator, Mapping

from bot.framework import values
from bot.framework.command import Holds, Option
from dice_core.combat import limits
from dice_core.combat.attack import (
    Advantage,
    Attack,
    AttackRoll,
    Defence,
    FlatChance,
    Rules,
    SavingThrow,
    read_chance,
)
from dice_core.errors import DiceError, quote
from dice_core.notation import normalise, parse_term
from dice_core.notation.bounds import bounds
from dice_core.notation.tree import Node

_YES_OR_NO = ("yes", "no")
_DECLARED = (
    Option("dice", "The damage, such as 1d8+3, or 2d6 | 1d12 to compare", Holds.DICE),
    Option("hp", "The target's hit points: a number, or dice such as 7d10+21", Holds.DICE),
    Option("bonus", "The attack bonus, such as 7 or 7+1d4, rolled with a d20 against ac", Holds.DICE),
    Option("ac", "The target's armour class"),
    Option("hit", "A flat chance to hit, such as 65%, in place of bonus and ac"),
    Option("attacks", "How many attacks in a round"),
    Option("adv", "For whoever rolls the d20", suggestions=("adv", "dis", "elven", "no")),
    Option("crit", "The lowest natural roll that is a critical, or none", suggestions=("19", "18", "none")),
    Option("once", "Extra damage on the round's first hit, such as Sneak Attack's 3d6", Holds.DICE),
    Option("miss", "Damage on a miss", Holds.DICE),
    Option("dc", "The target rolls a save against this, in place of an attack roll"),
    Option("save", "The target's bonus to its save", Holds.DICE),
    Option("half", "yes: a successful save takes half damage", suggestions=_YES_OR_NO),
    Option("resist", "yes: the target takes half. In pf2e, a number", suggestions=_YES_OR_NO),
    Option("vulnerable", "yes: the target takes double. In pf2e, a number", suggestions=_YES_OR_NO),
    Option("rules", "5e (the default) or pf2e", suggestions=("5e", "pf2e")),
)
OPTIONS = {option.name: option for option in _DECLARED}
DEFENCES = ("hp", "ac", "save", "resist", "vulnerable")
AIMS = ("hit", "bonus", "dc")

_BARE_NUMBER = re.compile(r"[-+] *[0-9]{1,3}|0*(?:[2-9]|[1-9][0-9]{1,2})")
_ADVANTAGES = {"yes": "adv", "advantage": "adv", "disadvantage": "dis", "none": "no"}


def read_attack(options: Mapping[str, str]) -> Attack:
    advantage = options.get("adv", "no")
    advantage = _ADVANTAGES.get(advantage.lower(), advantage)
    rules = values.choice("rules", options.get("rules", "5e"), OPTIONS["rules"].suggestions)
    damage, aim = parse_term(options["dice"]), _read_aim(options)
    # A spell may share its options with a weapon, in a comparison or a saved creature.
    extras = {} if isinstance(aim, SavingThrow) else options
    return Attack(
        damage=damage,
        aim=aim,
        advantage=Advantage(values.choice("adv", advantage, OPTIONS["adv"].suggestions)),
        on_miss=_dice(extras, "miss") or 0,
        rider=_dice(extras, "once"),
        per_round=values.whole("attacks", options.get("attacks", "1"), 1, limits.ATTACKS_IN_A_ROUND),
        rules=Rules(rules),
    )


def read_defence(options: Mapping[str, str]) -> Defence:
    hp = _dice(options, "hp")
    if hp is not None and bounds(hp).high < 1:
        raise DiceError(f"`hp` must be at least 1, not {quote(options['hp'])}.")
    halves, resistance = _switch_or_amount("resist", options.get("resist", "no"))
    doubles, weakness = _switch_or_amount("vulnerable", options.get("vulnerable", "no"))
    ac = values.whole("ac", options["ac"]) if "ac" in options else None
    return Defence(hp, ac, _dice(options, "save"), halves, doubles, resistance, weakness)


def idle_options(attack: Attack, options: Mapping[str, str]) -> dict[str, str]:
    """Each option that could not change what this attack does, with the reason.

    Turning off what is already off, as `adv:no` does, gets what it asks for.
    """
    switches = ("adv",) if attack.rules is Rules.PATHFINDER else ("adv", "crit", "half")
    off = [name for name in switches if options.get(name, "").lower() in ("no", "none")]
    return {name: reason for name, reason in _idle_options(attack) if name not in off}


def check_pairing(attack: Attack, defence: Defence, target: str = "the target") -> None:
    """Refuse a defence that lacks what the attack rolls against, or is written for other rules."""
    if isinstance(attack.aim, AttackRoll) and defence.ac is None:
        raise DiceError(f"`bonus` is rolled against armour, so {target} needs `ac`, such as `ac:15`.")
    if isinstance(attack.aim, SavingThrow) and defence.save is None:
        raise DiceError(f"`dc` calls for a save, so {target} needs `save`, such as `save:2`.")
    if attack.rules is Rules.PATHFINDER and (defence.halves or defence.doubles):
        name = "resist" if defence.halves else "vulnerable"
        raise DiceError(f"Against a `rules:pf2e` attack, {target} needs a number, such as `{name}:5`.")
    if attack.rules is Rules.FIFTH_EDITION and (defence.resistance or defence.weakness):
        name = "resist" if defence.resistance else "vulnerable"
        raise DiceError(
            f"A number for `{name}` needs a `rules:pf2e` attack. In 5e, give {target} `{name}:yes`."
        )


class BareHitError(DiceError):
    """`hit:15`, which could be a percentage or an attack bonus."""


def _read_aim(options: Mapping[str, str]) -> FlatChance | AttackRoll | SavingThrow:
    given = [name for name in AIMS if name in options]
    if len(given) > 1:
        raise DiceError(f"`{given[0]}` and `{given[1]}` each decide whether the attack lands. Keep one.")
    if "bonus" in options:
        critical = options.get("crit", "20")
        lowest = None if critical.lower() in ("none", "no") else values.whole("crit", critical, 2, 20)
        return AttackRoll(parse_term(options["bonus"]), lowest)
    if "dc" in options:
        halves = values.yes_or_no("half", options.get("half", "no"))
        return SavingThrow(values.whole("dc", options["dc"]), halves)
    hit = options.get("hit", "100%")
    if _BARE_NUMBER.fullmatch(normalise(hit)):
        raise BareHitError(
            f"Is {quote('hit:' + hit)} a percent or an attack bonus? "
            f"Write `hit:{hit.lstrip('+-')}%`, or `bonus:{hit}` with the target's `ac`."
        )
    return FlatChance(read_chance(hit))


def _idle_options(attack: Attack) -> Iterator[tuple[str, str]]:
    aim = attack.aim
    if attack.rules is Rules.PATHFINDER:
        yield "crit", "in `pf2e` a critical is ten over the AC"
        yield "half", "in `pf2e` every save is a basic save"
    if not isinstance(aim, AttackRoll):
        yield from (("ac", "it needs `bonus`"), ("crit", "only an attack roll, with `bonus`, has criticals"))
    if isinstance(aim, SavingThrow):
        yield "miss", "a save is not a miss. For damage on a success, use `half:yes`"
        yield "once", "it adds to a hit, and a failed save is not one"
    else:
        yield from (("save", "it needs `dc`"), ("half", "it needs `dc`"))
    if isinstance(aim, FlatChance):
        yield "adv", "nobody rolls a d20 without `bonus` or `dc`"
        if aim.chance == 1:
            yield "miss", "this attack always hits. Add `hit`, or `bonus` and `ac`"
        if aim.chance == 0:
            yield "once", "this attack never hits"


def _dice(options: Mapping[str, str], name: str) -> Node | None:
    if name not in options:
        return None
    if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+", options[name]):
        return values.whole(name, options[name])
    return parse_term(options[name])


def _switch_or_amount(name: str, text: str) -> tuple[bool, int]:
    if any(character.isdigit() for character in text):
        return False, values.whole(name, text, 0)
    return values.yes_or_no(name, text), 0
