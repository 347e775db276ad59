"""Attacks that carry their own bonus: one pasted from a stat block, or several with `&` between them."""

import re

from dice_core.errors import DiceError, quote

_AMOUNT = r"(?:[0-9]{1,4}\s?\((?P<dice>[-+−–0-9d\s]{1,30})\)|(?P<bare>[0-9][-+−–0-9d\s]{0,20}?))"
_TERM = re.compile(rf"{_AMOUNT}\s(?P<type>[a-z]{{3,12}})\sdamage", re.IGNORECASE)
_ANY_TERM = re.sub(r"\?P<\w+>", "?:", _TERM.pattern)
_ATTACK = re.compile(
    rf"""(?: ^[*_]*[a-z][a-z\s'’()-]{{0,40}}\.[*_\s]+ )?  [*_]*
        (?: (?:melee|ranged)(?:\sor\sranged)?\s (?:weapon\s|(?P<spell>spell)\s)? attack(?:\sroll)?:[*_\s]* )?
        (?P<bonus>[-+−–][0-9]{{1,2}}) (?:\sto\shit)?
        (?: [,.]\s(?:reach|range|one)\b[^:]{{0,90}}? | [,.] ) [*_\s]+ hit:[*_\s]*
        (?P<damage> {_ANY_TERM} (?:,?\splus\s{_ANY_TERM}){{0,4}} ) \.?""",
    re.IGNORECASE | re.VERBOSE,
)
_OWN_BONUS = r",?\s(?:bonus:\s?(?=[-+0-9])|(?=[-+][0-9]{1,2}\sto\shit))([-+]?[0-9]{1,2})(?:\sto\shit)?"
_NEXT_ATTACK = r",?\s?&\s?[0-9]{0,3}d[0-9]{1,3}(?:\s?[-+]\s?[0-9]{1,3})?(?:\s[a-z]{4,11})?"
_EACH_WITH_BONUS = re.compile(
    rf"{_OWN_BONUS}(?:{_NEXT_ATTACK}{_OWN_BONUS}){{1,9}}(?![^\s,.;])", re.IGNORECASE
)


def with_bonuses_gathered(text: str) -> str:
    """`1d8 +7 to hit & 1d6 +5 to hit` becomes `1d8 & 1d6 bonus:+7/+5`."""

    def gathered(attacks: re.Match[str]) -> str:
        own = re.compile(_OWN_BONUS, re.IGNORECASE)
        return f"{own.sub('', attacks[0]).replace(',', '')} bonus:{'/'.join(own.findall(attacks[0]))}"

    return _EACH_WITH_BONUS.sub(gathered, text) if "&" in text else text


def restated_attack(text: str) -> str:
    """The text with `Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 7 (1d8+3) fire damage` as options."""
    if not (attack := _ATTACK.search(text)):
        return text
    terms = (f"{term['dice'] or term['bare']} {term['type']}" for term in _TERM.finditer(attack["damage"]))
    options = f"bonus:{attack['bonus']}" + (" magical:yes" if attack["spell"] else "")
    before, after = text[: attack.start()], text[attack.end() :]
    if after.lstrip(" ,")[:3].lower() in ("or ", "and", "if ", "the"):
        raise DiceError(
            f"I can read that attack up to {quote(after.strip(' ,'))}. Leave that out, "
            "or save the whole stat block with `/creature paste`."
        )
    return f"{before} {' + '.join(terms).lower()} {options} {after}".strip()
