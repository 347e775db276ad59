"""What /kill and /damage share: one or more attacks, each with its target."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.features.combat.attack_options import (
    OPTIONS,
    BareHitError,
    check_pairing,
    idle_options,
    read_attack,
    read_defence,
)
from bot.features.combat.attack_words import Words, attack_words, dice_words
from bot.features.combat.combatants import defences_of
from bot.framework import values
from bot.framework.command import Holds, Option
from bot.framework.reply import Line, code
from bot.framework.request import Request
from bot.presentation.wording import short_names
from dice_core.combat import Attack, FightBudget, Matchup, limits
from dice_core.errors import DiceError, LimitError, quote
from dice_core.notation import normalise, parse

FOE = Option("foe", "A saved creature, for its hit points and defences", Holds.CREATURE)

_NOT_GIVEN = "-"  # as in `bonus:7|- dc:-|15`, which compares a weapon with a spell
_SWEEP = re.compile(r"([-+]?[0-9]+) *(?:\.\.\.?|…|-|to) *([-+]?[0-9]+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str  # short enough for a table or a legend
    options: Mapping[str, str]  # with the foe's filled in
    matchup: Matchup
    targets: int
    sweep: range | None  # of armour classes; `matchup` has the first


def declared(*own: Option) -> tuple[Option, ...]:
    """The options of an attack and a foe. A command's `own` add to them, or replace those so named."""
    return tuple({**OPTIONS, **{option.name: option for option in (FOE, *own)}}.values())


def weapons_of(
    request: Request, budget: FightBudget, *, may_sweep: bool = False
) -> tuple[list[Weapon], list[Line]]:
    """Each alternative, and the lines of a key if their names are letters."""
    typed = [
        {name: value for name, value in options.items() if name == "dice" or normalise(value) != _NOT_GIVEN}
        for options in request.alternatives()
    ]
    try:
        attacks = [read_attack(options) for options in typed]
    except BareHitError as error:
        raise DiceError(error.reason, spellings=_readings_of_bare_hit(request)) from None
    _refuse_idle(request, typed, attacks)
    names, key = short_names(_names(typed))
    weapons = []
    for name, own, attack in zip(names, typed, attacks, strict=True):
        options = {**defences_of(own["foe"], request.saved), **own} if "foe" in own else own
        sweep = _sweep(options.get("ac", "")) if may_sweep else None
        defence = read_defence({**options, "ac": str(sweep[0])} if sweep else options)
        check_pairing(attack, defence, quote(own["foe"]) if "foe" in own else "the target")
        targets = values.whole("targets", options.get("targets", "1"), 1, limits.TARGETS)
        weapons.append(Weapon(name, options, Matchup(attack, defence, budget.odds), targets, sweep))
    return weapons, key if len(weapons) > 1 else []


def read_backs(weapons: Sequence[Weapon]) -> list[Line]:
    """A line for each attack, then one for any damage that is more than `NdS+K`."""
    lines: list[Line] = []
    for weapon in weapons:
        is_named_by_dice = not weapons[1:] or weapon.name in weapon.options["dice"]
        lead: Words = [] if is_named_by_dice else [code(weapon.name), ": "]
        lines.append([*lead, *attack_words(weapon.matchup, weapon.options, weapon.sweep)])
    return [*lines, *dice_words((weapon.matchup.attack, weapon.options) for weapon in weapons)]


def comment_warning(request: Request) -> list[str]:
    """A sentence to show if options were typed after a `#`, where they are only words."""
    comment = request.options["dice"].partition("#")[2]
    is_swallowed = any(name.lower() in {*OPTIONS, FOE.name} for name in re.findall(r"(\w+) ?[:=]", comment))
    return ["Everything after a `#` is a comment, so put the options before it."] if is_swallowed else []


def title(request: Request, weapons: Sequence[Weapon], *, shows_hp: bool) -> str:
    """Such as "1d8+3 against 4 × goblin (7 hp)"."""

    def values_of(name: str) -> str:
        return "|".join(dict.fromkeys(weapon.options[name] for weapon in weapons if name in weapon.options))

    foe, count = values_of("foe"), values_of("targets")
    hp = f"{values_of('hp')} hp" if shows_hp else ""
    target = f"{foe} ({hp})" if foe and hp else foe or hp
    return request.options["dice"] + (f" against {count}{' × ' * bool(count)}{target}" if target else "")


def _names(typed: Sequence[Mapping[str, str]]) -> list[str]:
    """The dice, if they tell the alternatives apart, and otherwise whatever does."""
    dice = [parse(options["dice"], None).name for options in typed]
    if len(set(dice)) == len(dice):
        return dice
    given = dict.fromkeys(name for options in typed for name in options if name != "dice")
    differing = [name for name in given if len({options.get(name) for options in typed}) > 1]
    return [
        " ".join([name] * (len(set(dice)) > 1) + [f"{o}:{options[o]}" for o in differing if o in options])
        or name
        for name, options in zip(dice, typed, strict=True)
    ]


def _refuse_idle(request: Request, typed: Sequence[Mapping[str, str]], attacks: Sequence[Attack]) -> None:
    """An option earns its place by mattering to at least one alternative."""
    idle = list(map(idle_options, attacks, typed))
    for name in request.options:
        reasons = [own.get(name) for own, options in zip(idle, typed, strict=True) if name in options]
        if not reasons:
            raise DiceError(f"`{name}` has no value. A `-` leaves it out of only some alternatives.")
        if all(reasons):
            raise DiceError(f"`{name}` would have no effect: {reasons[0]}.")


def _readings_of_bare_hit(request: Request) -> list[str]:
    hit = request.options["hit"]
    if "|" in hit:
        return []
    as_bonus = request.with_options(hit=None, bonus=hit).line
    as_percent = request.with_options(hit=f"{hit.lstrip('+')}%").line
    if "ac" in request.options:
        return [as_bonus]
    is_percent = 0 <= values.whole("hit", hit) <= 100
    return [as_percent] * is_percent + [as_bonus] * ("foe" in request.options)


def _sweep(text: str) -> range | None:
    if not (ends := _SWEEP.fullmatch(normalise(text))):
        return None
    low, high = (values.whole("ac", end) for end in ends.groups())
    if low > high:
        raise DiceError(f"A sweep runs from low to high, as in `ac:{high}..{low}`.")
    if high - low >= limits.ARMOUR_CLASSES:
        raise LimitError(f"A sweep can cover at most {limits.ARMOUR_CLASSES} armour classes.")
    return range(low, high + 1)
