"""The options that describe an attack and its target, and the ways in which people say them."""

import re
from fractions import Fraction
from typing import Any

from dice_core.combat import limits
from dice_core.combat.attack import Advantage, AttackRoll, Rules, read_chance
from dice_core.errors import DiceError, Place, quote
from dice_core.notation import normalise, parse_amount, parse_term, tree
from dice_core.options.phrases import AMOUNT, NUMBER, VERSUS, Phrase, name_first, phrase, value_first
from dice_core.options.types import Choice, Dice, Option, Whole, WithMacros, YesOrNo
from dice_core.rolling.result import is_test

_BARE_NUMBER = re.compile(r"[-+] *[0-9]{1,3}|0*(?:[2-9]|[1-9][0-9]{1,2})")
_BONUS_FOR_EACH = re.compile(r"[-+]? *[0-9]{1,4}(?: */ *[-+]? *[0-9]{1,4})+")
_OWN_D20 = re.compile(r"^(\(*) *1?d20(?: *(?=[-+])|( *)(?=\)|$))", re.IGNORECASE)
_PERCENT = r"[0-9]{1,3}(?:\.[0-9]{1,9})? ?%"
_SIGNED = r"(?:1?d20 ?)?[-+] ?[0-9]{1,4}(?:[-+/|]{1,2}(?:[0-9]{0,2}d)?[0-9]{1,4}){0,8}"
_TIMES = re.compile(
    r"(?:(?P<before>[2-9])x )?(?P<dice>[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?)(?(before)| x(?P<after>[2-9]))", re.I
)
_HIT_POINTS, _ARMOUR = r"hp|hit\s?points|health", r"ac|armou?r(?:\s?class)?"


class Damage(Dice):
    def parse(self, text: str) -> tree.Node:
        if twice := _TIMES.fullmatch(normalise(text)):
            dice, times = twice["dice"].strip(), twice["before"] or twice["after"]
            raise DiceError(
                f"{quote(text)} could be {times} attacks, or one with {times} times the damage.",
                place=Place(text, 0, len(text)),
                spellings=[f"{dice} attacks:{times}", f"({dice})*{times}"],
            )
        damage = super().parse(text)
        if is_test(damage) and parse_amount(text).is_reworded:
            raise DiceError(
                f"{quote(text)} is a test, and not damage. Give the number to beat as `ac` or `dc`."
            )
        return damage


class Modifier(Dice):
    """What is added to a d20. Typing the d20 as well never rolls a second one."""

    @staticmethod
    def without_d20(text: str) -> str:
        return _OWN_D20.sub(lambda d20: d20[1] + ("" if d20[2] is None else "0"), normalise(text))

    def parse(self, text: str) -> tree.Node:
        node = parse_term(self.without_d20(text))
        if any(
            isinstance(each, tree.Dice) and re.match(r"d20\b|d20k", each.spelling) for each in tree.walk(node)
        ):
            raise DiceError(
                f"`{self.name}` is added to the d20, so {quote(text)} would roll another. "
                "Give only the modifier, and any advantage as `adv`."
            )
        return node


class Bonus(WithMacros[AttackRoll]):
    """One attack bonus, or one for each attack, as in `+10/+5`."""

    def parse(self, text: str) -> AttackRoll:
        if _BONUS_FOR_EACH.fullmatch(plain := normalise(text)):
            bonuses = [int(each.replace(" ", "")) for each in plain.split("/")]
            return AttackRoll(bonuses[0], penalties=tuple(bonuses[0] - bonus for bonus in bonuses))
        if "/" in re.sub(r"\(.*\)|\[.*\]", "", plain):
            raise DiceError("A `/` in `bonus` parts one attack from the next, and takes numbers: `+10/+5`.")
        return AttackRoll(Modifier(self.name, self.help).parse(text))


class Chance(Option[Fraction]):
    def parse(self, text: str) -> Fraction:
        if _BARE_NUMBER.fullmatch(normalise(text)):
            raise BareHitError(
                f"Is {quote('hit:' + text)} a percent or an attack bonus? "
                f"Write `hit:{text.lstrip('+-')}%`, or `bonus:{text}` with the target's `ac`."
            )
        return read_chance(text)


class BareHitError(DiceError):
    """`hit:15`, which could be a percentage or an attack bonus."""


class CriticalRange(Option[int | None]):
    """The lowest natural roll that is a critical, or None if there are none."""

    def parse(self, text: str) -> int | None:
        if text.lower() in ("none", "no"):
            return None
        lowest = re.sub(r" *(?:\+|(?:-|\.\.|to|(?<=19 )(?:or|and)) *20)$", "", normalise(text))
        return Whole(self.name, self.help, 2, 20).parse(lowest)


class SwitchOrAmount(Option[tuple[bool, int]]):
    """Yes or no in 5e, and a number in Pathfinder."""

    def parse(self, text: str) -> tuple[bool, int]:
        if any(character.isdigit() for character in text):
            return False, Whole(self.name, self.help, 0).parse(text)
        return YesOrNo(self.name, self.help).parse(text), 0


DAMAGE = Damage(
    "dice",
    "The damage, such as 1d8+3, or 2d6 | 1d12 to compare",
    aliases=("damage", "dmg"),
    phrases=(
        phrase(r"(?:damage|dmg)\s([0-9]*d[0-9]\S*|[0-9]+)"),
        phrase(rf"(?:or|{VERSUS})(?=\s[0-9]*d[0-9])", "|"),
    ),
    takes_comment=True,
)
HP = Dice(
    "hp",
    "The target's hit points: a number, or dice such as 7d10+21",
    aliases=("health", "hitpoints"),
    phrases=(
        phrase(rf"(?:{_HIT_POINTS})\s?({NUMBER})\s?\({AMOUNT}\)"),  # as a stat block has it
        name_first(_HIT_POINTS),
        value_first(_HIT_POINTS),
    ),
)
BONUS = Bonus(
    "bonus",
    "The attack bonus, such as 7, 7+1d4 or +10/+5, rolled with a d20 against ac",
    aliases=("atk", "attack", "tohit", "to_hit", "to hit", "to-hit"),
    phrases=(
        name_first(r"bonus|atk|attack\s?bonus|to[\s-]?hit", rf"{AMOUNT}(?! ?%)"),
        name_first(r"attack|hit", rf"(?=[-+]){AMOUNT}"),
        phrase(rf"({_SIGNED})\s?to[\s-]?hit"),
        value_first(r"atk|attack(?:\s?bonus)?|hit(?!\s?(?:points|chance|[-+0-9]))", _SIGNED),
        phrase(rf"(?<=[0-9,]\s)(1?d20{_SIGNED})"),  # after the damage
        phrase(r"([-+][0-9]{1,4}(?: ?/ ?[-+][0-9]{1,4}){1,8})"),  # nobody divides by `+5`
        Phrase(
            re.compile(r"(?<=[-+][0-9])([-+][0-9]{1,2}) ?to[ -]?hit\b", re.IGNORECASE)
        ),  # `1d8+3+5 to hit`
    ),
)
AC = Whole(
    "ac",
    "The target's armour class",
    aliases=("armor", "armour"),
    phrases=(
        phrase(rf"(?:{_ARMOUR})\s?({NUMBER})\s?\([a-z ,]{{1,40}}\)"),  # as in `AC 13 (natural armor)`
        name_first(_ARMOUR, r"[0-9]{1,4}(?:(?:\.\.|-|\||\sto\s)[0-9]{1,4}){0,5}"),
        value_first(_ARMOUR),
        phrase(rf"{VERSUS}\s+([0-9]+)(?=\s*(?:,|$|[-+][0-9]|(?:adv|dis|with)\b|\w+\s+[-+]?[0-9]))"),
    ),
)
HIT = Chance(
    "hit",
    "A flat chance to hit, such as 65%, in place of bonus and ac",
    default="100%",
    phrases=(
        name_first(r"hits?|hit\schance|to[\s-]?hit", _PERCENT),
        phrase(rf"({_PERCENT})(?:\s+chance)?(?:\s+(?:to[\s-]?)?hit(?:\schance)?)?"),
        phrase(r"always\shits|auto[\s-]?hits?", "100%"),
    ),
)
ATTACKS = Whole(
    "attacks",
    "How many attacks in a round",
    1,
    limits.ATTACKS_IN_A_ROUND,
    default="1",
    phrases=(
        name_first("attacks"),
        value_first(r"attacks?(?:\s(?:a|per)\s(?:round|turn))?"),
        phrase(r"(?:attack(?:s|ing)?\s)?twice(?:\s(?:a|per)\s(?:round|turn))?", "2"),
        *(phrase(rf"{word}\sattacks", str(n)) for n, word in enumerate(("two", "three", "four"), 2)),
    ),
)
ADV = Choice(
    "adv",
    "adv, dis or elven, for whoever rolls the d20",
    {
        **dict.fromkeys(("adv", "yes", "advantage"), Advantage.BEST_OF_TWO),
        **dict.fromkeys(("dis", "disadv", "disadvantage"), Advantage.WORST_OF_TWO),
        "elven": Advantage.BEST_OF_THREE,
        **dict.fromkeys(("no", "none"), Advantage.NONE),
    },
    default="no",
    aliases=("advantage",),
    phrases=(phrase(r"\(?(adv|advantage|dis|disadv|disadvantage)\)?"), phrase(r"(elven)\saccuracy")),
)
CRIT = CriticalRange(
    "crit",
    "The lowest natural roll that is a critical, or none",
    default="20",
    suggestions=("19", "18", "none"),
    phrases=(
        name_first(r"crits?(?:\son|\srange)?", r"[0-9]{1,2}(?:-20|\+|\s(?:or|and|to)\s20)?"),
        phrase(r"no\scrits?", "none"),
    ),
)
ONCE = Dice(
    "once",
    "Extra damage on the round's first hit, such as Sneak Attack's 3d6",
    phrases=(name_first(r"once|sneak(?:\sattack)?"),),
)
MISS = Dice(
    "miss",
    "Damage on a miss",
    phrases=(name_first("miss"), value_first(r"on\s(?:a\s)?miss", rf"(?![-+]){AMOUNT}")),
)
DC = Whole(
    "dc",
    "The target rolls a save against this, in place of an attack roll",
    phrases=(name_first("dc", NUMBER),),
)
_ABILITY = r"(?:(?:str|dex|con|int|wis|cha|reflex|fortitude|will)\s)?"
SAVE = Modifier(
    "save",
    "The target's bonus to its save",
    phrases=(name_first(rf"{_ABILITY}save"), value_first(rf"(?:to\s)?{_ABILITY}save", _SIGNED)),
)
HALF = YesOrNo(
    "half",
    "A successful save takes half damage",
    phrases=(
        phrase(
            r"(?:(?:save\s)?for\s)?half(?:\s(?:damage|dmg))?(?:\son\s(?:a\s)?(?:save|success))?",
            "yes",
        ),
    ),
)
RESIST = SwitchOrAmount(
    "resist",
    "yes: the target takes half. In pf2e, a number",
    default="no",
    suggestions=("yes", "no"),
    aliases=("resistance", "resistant"),
    phrases=(name_first("resist(?:ance)?", NUMBER), phrase("resist(?:s|ed|ant|ance)?", "yes")),
)
VULNERABLE = SwitchOrAmount(
    "vulnerable",
    "yes: the target takes double. In pf2e, a number",
    default="no",
    suggestions=("yes", "no"),
    aliases=("vulnerability", "weakness"),
    phrases=(name_first("weakness|vulnerable", NUMBER), phrase("vulnerable|vulnerability", "yes")),
)
RULES = Choice(
    "rules",
    "5e (the default) or pf2e",
    {
        **dict.fromkeys(("5e", "dnd", "d&d", "dnd5e"), Rules.FIFTH_EDITION),
        **dict.fromkeys(("pf2e", "pf2", "pathfinder", "pathfinder 2e"), Rules.PATHFINDER),
    },
    default="5e",
    phrases=(phrase(r"(?:rules\s)?(pf2e?)"), phrase(r"rules\s(5e|pathfinder)")),
)

OPTIONS: dict[str, Option[Any]] = {
    option.name: option
    for option in (
        DAMAGE,
        HP,
        BONUS,
        AC,
        HIT,
        ATTACKS,
        ADV,
        CRIT,
        ONCE,
        MISS,
        DC,
        SAVE,
        HALF,
        RESIST,
        VULNERABLE,
        RULES,
    )
}
DEFENCES = ("hp", "ac", "save", "resist", "vulnerable")
AIMS = ("hit", "bonus", "dc")
