"""From options to an attack and a defence, with a refusal for whatever does not fit together."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.features.combat import attack_options as option
from dice_core.combat.attack import Attack, AttackRoll, Defence, FlatChance, Rules, SavingThrow
from dice_core.errors import DiceError, quote
from dice_core.notation import LABEL, parse_amount
from dice_core.notation.bounds import bounds
from dice_core.notation.lexicon import CRIT
from dice_core.options.given import Options


def read_attack(options: Options) -> Attack:
    damage, aim = options[option.DAMAGE], _read_aim(options)
    per_round = options[option.ATTACKS]
    if isinstance(aim, AttackRoll) and aim.penalties:
        listed = option.ATTACKS.parse(str(len(aim.penalties)))
        if option.ATTACKS in options and per_round != listed:
            raise DiceError(f"`bonus` lists {listed} attacks, but `attacks` says {per_round}. Keep one.")
        per_round = listed
    if isinstance(aim, AttackRoll) and aim.critical_from and _is_critical(options.text(option.DAMAGE)):
        raise DiceError(
            "An attack roll has criticals of its own, so `crit` would double them again. "
            "Leave it out, or add `crit:none` if every hit is a critical."
        )
    # A spell may share its options with a weapon, in a comparison or a saved creature.
    extras = Options() if isinstance(aim, SavingThrow) else options
    return Attack(
        damage=damage,
        aim=aim,
        advantage=options[option.ADV],
        on_miss=extras.get(option.MISS) or 0,
        rider=extras.get(option.ONCE),
        per_round=per_round,
        rules=options[option.RULES],
    )


def read_defence(options: Options) -> Defence:
    hp = options.get(option.HP)
    if hp is not None and bounds(hp).high < 1:
        raise DiceError(f"`hp` must be at least 1, not {quote(options.text(option.HP))}.")
    (halves, resistance), (doubles, weakness) = options[option.RESIST], options[option.VULNERABLE]
    return Defence(
        hp, options.get(option.AC), options.get(option.SAVE), halves, doubles, resistance, weakness
    )


def idle_options(attack: Attack, options: Options) -> dict[str, str]:
    """Each option that could not change what this attack does, with the reason.

    Turning off what is already off, as `adv:no` does, gets what it asks for.
    """
    switches = ("adv",) if attack.rules is Rules.PATHFINDER else ("adv", "crit", "half")
    off = [name for name in switches if options.texts.get(name, "").lower() in ("no", "none")]
    return {name: reason for name, reason in _idle_options(attack) if name not in off}


def check_pairing(
    attack: Attack,
    options: Options,
    defence: Defence,
    attacker: str = "The attack",
    target: str = "the target",
) -> None:
    """Refuse an attack that ignores the armour, or a defence that lacks what the attack rolls against."""
    if defence.ac is not None and not options.texts.keys() & option.AIMS and bounds(attack.damage).high > 0:
        raise DiceError(
            f"{attacker} has no attack bonus, and {target} has AC {defence.ac}. "
            "Add one, such as `+5 to hit`, or `hit:100%` if it always hits."
        )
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


def _is_critical(damage: str) -> bool:
    has_words = re.search(r"[^\W\d]{4}", damage)
    return bool(has_words and re.search(CRIT, re.sub(LABEL, "", parse_amount(damage).text), re.IGNORECASE))


def _read_aim(options: Options) -> FlatChance | AttackRoll | SavingThrow:
    given = [name for name in option.AIMS if name in options.texts]
    if len(given) > 1:
        raise DiceError(f"`{given[0]}` and `{given[1]}` each decide whether the attack lands. Keep one.")
    if option.BONUS in options:
        return replace(options[option.BONUS], critical_from=options[option.CRIT])
    if option.DC in options:
        return SavingThrow(options[option.DC], options[option.HALF])
    return FlatChance(options[option.HIT])


def _idle_options(attack: Attack) -> Iterator[tuple[str, str]]:
    aim = attack.aim
    if attack.rules is Rules.PATHFINDER:
        yield "crit", "in `pf2e` a critical is ten over the AC"
        yield "half", "in `pf2e` every save is a basic save"
    if not isinstance(aim, AttackRoll):
        yield from (
            ("ac", "it needs `bonus`, such as `+5 to hit`"),
            ("crit", "only an attack roll, with `bonus`, has criticals"),
        )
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
