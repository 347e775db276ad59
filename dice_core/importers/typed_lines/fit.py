"""Refusals for options, attacks and targets that do not fit together."""

import re
from collections.abc import Iterable, Iterator

from dice_core.combat.attack import read_chance
from dice_core.combat.from_creature import dice_of
from dice_core.creatures.actions import Action
from dice_core.creatures.creature import Creature
from dice_core.creatures.damage import ALL
from dice_core.creatures.rules import Rules
from dice_core.errors import DiceError, quote
from dice_core.importers.typed_lines.actions import is_typed
from dice_core.importers.typed_lines.attack_options import ATTACKING
from dice_core.importers.typed_lines.own_options import OWN
from dice_core.notation import LABEL, parse_amount
from dice_core.notation.bounds import bounds
from dice_core.notation.lexicon import CRIT
from dice_core.options.given import Options


def check_figures(creature: Creature) -> None:
    """Refuse a creature whose own figures make no sense together."""
    if creature.hp is not None and bounds(dice_of(creature.hp)).high < 1:
        raise DiceError(f"`hp` must be at least 1, not {quote(creature.hp)}.")
    for action in creature.actions if is_typed(creature) else ():
        if action.to_hit is not None and action.critical_from and _is_critical(action.damage):
            raise DiceError(
                "An attack roll has criticals of its own, so `crit` would double them again. "
                "Leave it out, or add `crit:none` if every hit is a critical."
            )


def idle_options(attacks: Iterable[Action], rules: Rules, options: Options) -> dict[str, str]:
    """Each option that could not change what any of these attacks does, with the reason.

    Turning off what is already off, as `adv:no` does, gets what it asks for.
    """
    switches = ("adv", "agile") if rules is Rules.PATHFINDER else ("adv", "agile", "crit", "half")
    off = [name for name in switches if options.texts.get(name, "").lower() in ("no", "none")]
    reasons = [dict(_idle_options(attack, rules)) for attack in attacks] or [{}]
    idle = (name for name in reasons[0] if name not in off and all(name in each for each in reasons))
    return {name: reasons[0][name] for name in idle}


def refuse_idle(creature: Creature, options: Options) -> None:
    """A combatant's defences are its own, and answer the enemy's attacks, so they are never idle."""
    attacks = [action for action in creature.actions if not action.steps]
    if not attacks and (attacking := [name for name in options.texts if name in (*ATTACKING, "rules")]):
        raise DiceError(f"`{attacking[0]}` belongs to an attack, so put its damage first, such as `2d8+4`.")
    for name, reason in idle_options(attacks, creature.rules, options).items():
        if name in options.texts and name not in OWN:
            raise DiceError(f"`{name}` would have no effect: {reason}.")


def check_pairing(
    attacker: Creature,
    attacks: Iterable[Action],
    target: Creature,
    attacker_name: str = "The attack",
    target_name: str = "the target",
) -> None:
    """Refuse an attack that ignores the armour, or a target that lacks what an attack rolls against."""
    for attack in attacks:
        has_no_aim = attack.to_hit is None and attack.chance is None and attack.save is None
        is_forgotten = has_no_aim and attack.damage and is_typed(attacker)
        if is_forgotten and target.ac is not None and bounds(dice_of(attack.damage)).high > 0:
            raise DiceError(
                f"{attacker_name} has no attack bonus, and {target_name} has AC {target.ac}. "
                "Add one, such as `+5 to hit`, or `hit:100%` if it always hits."
            )
        if attack.to_hit is not None and target.ac is None:
            cause = "`bonus`" if is_typed(attacker) else quote(attack.name)
            raise DiceError(
                f"{cause} is rolled against armour, so {target_name} needs `ac`, such as `ac:15`."
            )
        if attack.save and not target.saves:
            cause = "`dc`" if is_typed(attacker) else quote(attack.name)
            raise DiceError(f"{cause} calls for a save, so {target_name} needs `save`, such as `save:2`.")
        if attack.save and attack.save.ability is None and len(set(target.saves)) > 1:
            raise DiceError(
                f"Which save does {target_name} make? Name the ability, as in `DC {attack.save.dc} dex`."
            )
    for name, entries in (("resist", target.resistances), ("vulnerable", target.vulnerabilities)):
        for entry in entries if is_typed(target) else ():
            kind = "" if entry.type == ALL else f"{entry.type} "
            if attacker.rules is Rules.PATHFINDER and not entry.amount:
                raise DiceError(
                    f"Against a `rules:pf2e` attack, {target_name} needs a number, such as `{name}:{kind}5`."
                )
            if attacker.rules is Rules.FIFTH_EDITION and entry.amount:
                raise DiceError(
                    f"A number for `{name}` needs a `rules:pf2e` attack. "
                    f"In 5e, give {target_name} `{name}:{kind.strip() or 'yes'}`."
                )


def _is_critical(damage: str) -> bool:
    has_words = re.search(r"[^\W\d]{4}", damage)
    return bool(has_words and re.search(CRIT, re.sub(LABEL, "", parse_amount(damage).text), re.IGNORECASE))


def _idle_options(attack: Action, rules: Rules) -> Iterator[tuple[str, str]]:
    if rules is Rules.PATHFINDER:
        yield "crit", "in `pf2e` a critical is ten over the AC"
        yield "half", "in `pf2e` every save is a basic save"
    else:
        yield from ((name, "it needs `rules:pf2e`") for name in ("agile", "deadly", "fatal"))
    if not attack.has_penalty:
        yield "agile", "a bonus for each attack holds its penalty already"
    if attack.to_hit is None:
        yield from ((name, "it needs `bonus`, such as `+5 to hit`") for name in ("ac", "agile"))
        for name in ("crit", "brutal", "deadly", "fatal"):
            yield name, "only an attack roll, with `bonus`, has criticals"
    elif attack.critical_from is None:
        yield "brutal", "this attack has no criticals"
    if attack.save:
        yield "miss", "a save is not a miss. For damage on a success, use `half:yes`"
        yield "once", "it adds to a hit, and a failed save is not one"
    else:
        yield "half", "it needs `dc`"
        if not any(rider.save for rider in attack.riders):
            yield "save", "it needs `dc`"
    if attack.to_hit is None and not attack.save:
        yield "adv", "nobody rolls a d20 without `bonus` or `dc`"
        if (chance := read_chance(attack.chance or "1")) == 1:
            yield "miss", "this attack always hits. Add `hit`, or `bonus` and `ac`"
        if chance == 0:
            yield "once", "this attack never hits"
