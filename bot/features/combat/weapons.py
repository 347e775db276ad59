"""What /kill and /damage share: one or more attacks, each with its target."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.features.combat.attack_options import AC, DAMAGE, HIT, OPTIONS, BareHitError
from bot.features.combat.attack_words import Words, attack_words, dice_words
from bot.features.combat.attacks import check_pairing, idle_options, read_attack, read_defence
from bot.features.combat.counts import split_count
from bot.features.combat.creatures import CreatureName, defences_of
from bot.features.tables import CSV
from bot.framework.request import Request
from bot.presentation.text import Line, code
from bot.presentation.wording import short_names
from dice_core.combat import Attack, FightBudget, Matchup, limits
from dice_core.errors import DiceError, LimitError, quote
from dice_core.notation import normalise, parse_amount
from dice_core.options.given import Options
from dice_core.options.phrases import VERSUS, name_first, phrase, value_first
from dice_core.options.saved import Saved
from dice_core.options.types import Option, Whole

FOE = CreatureName(
    "foe",
    "A saved creature, for its hit points and defences",
    phrases=(
        phrase(rf"{VERSUS}\s+((?:[0-9]+x?\s+)?[^\W\d].*)"),
        phrase(r"^((?:[^\W\d]\w{0,31}\s){1,4})with(?=\s[0-9]*d[0-9])"),  # `/kill an ogre with 1d8`
    ),
)
TARGETS = Whole(
    "targets",
    "How many such targets, fought one after another",
    1,
    limits.TARGETS,
    default="1",
    phrases=(name_first("targets"), value_first("targets")),
)

_NOT_GIVEN = "-"  # as in `bonus:7|- dc:-|15`, which compares a weapon with a spell
_SWEEP = re.compile(r"([-+]?[0-9]+) *(?:\.\.\.?|…|-|to) *([-+]?[0-9]+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str  # short enough for a table or a legend
    options: Options  # with the foe's filled in
    matchup: Matchup
    targets: int
    sweep: range | None  # of armour classes; `matchup` has the first


def declared(*own: Option[Any]) -> tuple[Option[Any], ...]:
    """The options of an attack and a foe. A command's `own` add to them, or replace those so named."""
    # Where phrases start alike the earlier option wins, and a foe's takes any words, so it comes late.
    more: list[Option[Any]] = [TARGETS, FOE, *own, CSV]
    return tuple((OPTIONS | {option.name: option for option in more}).values())


def weapons_of(
    request: Request, budget: FightBudget, *, may_sweep: bool = False
) -> tuple[list[Weapon], list[Line]]:
    """Each alternative, and the lines of a key if their names are letters."""
    typed = [
        options.changed(
            **{name: None for name, text in options.texts.items() if normalise(text) == _NOT_GIVEN}
        )
        for options in request.options.alternatives()
    ]
    try:
        attacks = [read_attack(options) for options in typed]
    except BareHitError as error:
        raise DiceError(error.reason, spellings=_readings_of_bare_hit(request)) from None
    _refuse_idle(request, typed, attacks)
    names, key = short_names(_names(typed))
    weapons = []
    for name, own, attack in zip(names, typed, attacks, strict=True):
        options = _with_foe(own, request.saved) if FOE in own else own
        sweep = _sweep(options.text(AC)) if may_sweep else None
        defence = read_defence(options.changed(ac=str(sweep[0])) if sweep else options)
        check_pairing(attack, options, defence, target=quote(options[FOE]) if FOE in own else "the target")
        weapons.append(Weapon(name, options, Matchup(attack, defence, budget.odds), options[TARGETS], sweep))
    return weapons, key if len(weapons) > 1 else []


def _with_foe(own: Options, saved: Saved) -> Options:
    count, name = split_count(own[FOE].strip(" .?"), saved)
    if count and TARGETS in own and own[TARGETS] != count:
        raise DiceError(f"{quote(own[FOE])} is {count} of them, but `targets` says {own[TARGETS]}. Keep one.")
    targets = str(count) if count and count > 1 else None
    return defences_of(name, saved).changed(targets=targets).changed(**own.texts).changed(foe=name)


def read_backs(weapons: Sequence[Weapon]) -> list[Line]:
    """A line for each attack, then one for any damage that is more than `NdS+K`."""
    lines: list[Line] = []
    for weapon in weapons:
        is_named_by_dice = not weapons[1:] or weapon.name in weapon.options.text(DAMAGE)
        lead: Words = [] if is_named_by_dice else [code(weapon.name), ": "]
        lines.append([*lead, *attack_words(weapon.matchup, weapon.options, weapon.sweep)])
    return [*lines, *dice_words((weapon.matchup.attack, weapon.options) for weapon in weapons)]


def comment_warning(request: Request) -> list[str]:
    """A sentence to show if options were typed after a `#`, where they are only words."""
    comment = request.options.text(DAMAGE).partition("#")[2]
    is_swallowed = any(name.lower() in {*OPTIONS, FOE.name} for name in re.findall(r"(\w+) ?[:=]", comment))
    return ["Everything after a `#` is a comment, so put the options before it."] if is_swallowed else []


def title(request: Request, weapons: Sequence[Weapon], *, shows_hp: bool) -> str:
    """Such as "1d8+3 against 4 × goblin (7 hp)"."""

    def values_of(name: str) -> str:
        return "|".join(dict.fromkeys(filter(None, (weapon.options.texts.get(name) for weapon in weapons))))

    foe, count = values_of("foe"), values_of("targets")
    hp = f"{values_of('hp')} hp" if shows_hp else ""
    target = f"{foe} ({hp})" if foe and hp else foe or hp
    return request.options.text(DAMAGE) + (f" against {count}{' × ' * bool(count)}{target}" if target else "")


def _names(typed: Sequence[Options]) -> list[str]:
    """The dice, if they tell the alternatives apart, and otherwise whatever does."""
    dice = [parse_amount(options.text(DAMAGE)).name for options in typed]
    if len(set(dice)) == len(dice):
        return dice
    given = {name for options in typed for name in options.texts}
    shared = dict.fromkeys(name for name in given if len({options.texts.get(name) for options in typed}) == 1)
    differences = [options.changed(**{**shared, DAMAGE.name: None}) for options in typed]
    leads = dice if len(set(dice)) > 1 else [""] * len(dice)
    return [f"{lead} {own}".strip() or name for lead, own, name in zip(leads, differences, dice, strict=True)]


def _refuse_idle(request: Request, typed: Sequence[Options], attacks: Sequence[Attack]) -> None:
    """An option earns its place by mattering to at least one alternative."""
    idle = list(map(idle_options, attacks, typed))
    for name in request.options.texts:
        reasons = [own.get(name) for own, options in zip(idle, typed, strict=True) if name in options.texts]
        if not reasons:
            raise DiceError(f"`{name}` has no value. A `-` leaves it out of only some alternatives.")
        if all(reasons):
            raise DiceError(f"`{name}` would have no effect: {reasons[0]}.")


def _readings_of_bare_hit(request: Request) -> list[str]:
    hit = request.options.text(HIT)
    if "|" in hit:
        return []
    as_bonus, as_percent = request.line(hit=None, bonus=hit), request.line(hit=f"{hit.lstrip('+')}%")
    if AC in request.options:
        return [as_bonus]
    readings = [as_percent] if 0 <= Whole(HIT.name, HIT.help).parse(hit) <= 100 else []
    return [*readings, as_bonus] if FOE in request.options else readings


def _sweep(text: str) -> range | None:
    if not (ends := _SWEEP.fullmatch(normalise(text))):
        return None
    low, high = map(AC.parse, ends.groups())
    if low > high:
        raise DiceError(f"A sweep runs from low to high, as in `ac:{high}..{low}`.")
    if high - low >= limits.ARMOUR_CLASSES:
        raise LimitError(f"A sweep can cover at most {limits.ARMOUR_CLASSES} armour classes.")
    return range(low, high + 1)
