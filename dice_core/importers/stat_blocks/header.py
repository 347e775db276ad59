"""The figures at the top of a stat block, from its Armor Class to its challenge rating."""

import re
from dataclasses import replace

from dice_core.creatures.creature import Creature
from dice_core.creatures.rules import Ability, Edition
from dice_core.errors import DiceError, quote
from dice_core.importers.stat_blocks.defences import with_defences
from dice_core.importers.stat_blocks.entries import first_entry
from dice_core.importers.stat_blocks.plain import one_line

_LONGEST = 3_000
_LABELS = {
    "ac": "Armou?r Class|AC",
    "hp": "Hit Points|HP",
    "initiative": "Initiative",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "vulnerabilities": "(?:Damage )?Vulnerabilit(?:ies|y)",
    "resistances": "(?:Damage )?Resistances?",
    "immunities": "(?:Damage |Condition )?Immunit(?:ies|y)",
    "challenge": "Challenge(?: Rating)?|CR",
    "other": "Speed|Senses|Languages?|Gear|Proficiency Bonus|STR(?= DEX| \\d)",
}
_LABEL = re.compile(
    "|".join(rf"\b(?P<{field}>{label})\b:?" for field, label in _LABELS.items()), re.IGNORECASE
)
_LAST_LINE = re.compile(
    r"\b(?:Challenge(?:\s+Rating)?|CR):?\s+(?:\d{1,2}(?:\s?[/\u2044]\s?\d)?|-|None)(?:\s*\([^()]{0,80}\))?"
    r"(?:\s+(?:Proficiency\s+Bonus(?:\s+\(PB\))?|PB|Initiative):?\s+[-+]\d{1,2}(?:\s+\(\d{1,2}\))?){0,2}",
    re.IGNORECASE,
)
_BONUS = r"[-+] ?\d{1,2}(?!\d)"
_SCORE = r"(\d{1,2})(?!\d)(?: ?\([-+]? ?\d{1,2}\))?"
_ROW_OF_SCORES = re.compile(" ".join([*Ability, *[_SCORE] * 6]), re.IGNORECASE)


def split_header(text: str) -> tuple[str, str]:
    """The header on one line, and the abilities after it."""
    top = text[:_LONGEST]
    last = _LAST_LINE.search(top)
    end = last.end() if last else first_entry(top)
    return one_line(text[:end]), text[end:]


def has_shield(header: str) -> bool:
    return bool(re.search(r"\bshield\b", header, re.IGNORECASE))


def read_header(creature: Creature, header: str) -> Creature:
    fields = _fields(header)
    modifiers, printed_saves = _abilities(creature, header)
    saves = printed_saves | {name[:3]: bonus for name, bonus in _bonuses(fields.get("saves", ""))}
    initiative = re.match(_BONUS, fields.get("initiative", ""))
    challenge = re.match(r"\d{1,2}(?:/\d)?", re.sub(" ?[/\u2044] ?", "/", fields.get("challenge", "")))
    is_revised = printed_saves or re.search(r"\bCR\b.{1,8}\(XP", header)
    creature = replace(
        creature,
        edition=Edition.SRD_5_2_1 if is_revised else Edition.SRD_5_1,
        challenge=challenge[0] if challenge else "",
        ac=_armour_class(creature, fields.get("ac", "")),
        hp=_hit_points(creature, fields.get("hp", "")),
        initiative=_number(initiative[0]) if initiative else modifiers[Ability.DEX.place],
        modifiers=tuple(modifiers),
        saves=tuple(saves.get(ability, modifiers[ability.place]) for ability in Ability),
        skills=tuple(_bonuses(fields.get("skills", ""))),
    )
    return with_defences(creature, fields)


def _fields(header: str) -> dict[str, str]:
    """The text after each label. That of a label which comes twice is joined with a semicolon."""
    labels = list(_LABEL.finditer(header))
    fields: dict[str, str] = {}
    for label, end in zip(labels, [each.start() for each in labels[1:]] + [len(header)], strict=False):
        field, text = str(label.lastgroup), header[label.end() : end].strip()
        fields[field] = f"{fields[field]}; {text}" if field in fields else text
    return fields


def _armour_class(creature: Creature, text: str) -> int:
    # Mage Armor lasts eight hours, so it is on before a fight starts.
    found = re.search(r"\b(\d\d) with mage armou?r", text, re.IGNORECASE) or re.match(r"(\d\d?)\b", text)
    if not found:
        raise DiceError(f"The Armor Class of {quote(creature.name)} must be a number below 100.")
    return int(found[1])


def _hit_points(creature: Creature, text: str) -> int:
    if not text:
        raise DiceError(f"{quote(creature.name)} has no Hit Points. It needs a line such as `Hit Points 22`.")
    if dice := re.match(r"([1-9]\d{0,2})d([1-9]\d{0,2})(?: ?([-+] ?\d{1,4}))?(?![\w+])", text):
        return max(1, int(dice[1]) * (int(dice[2]) + 1) // 2 + _number(dice[3] or "0"))
    found = re.match(r"([1-9]\d{0,2},\d{3}|[1-9]\d{0,5})(?!\w| ?\+|,\d)", text)
    if not found:
        raise DiceError(
            f"The Hit Points of {quote(creature.name)} must start with one number from 1 to 999,999, "
            f"as in `22 (5d8)`, but they are {quote(text)}."
        )
    return int(found[1].replace(",", ""))


def _abilities(creature: Creature, header: str) -> tuple[list[int], dict[str, int]]:
    """The six modifiers, and the saves that the 2024 layout prints beside them."""
    if row := _ROW_OF_SCORES.search(header):
        return list(map(_modifier, row.groups())), {}
    modifiers, saves = [], {}
    for ability in Ability:
        pattern = rf"\b{ability}:? ?(?=\d|{_BONUS} {_BONUS})(?:{_SCORE})?(?: ?({_BONUS}) ?({_BONUS}|\d\b))?"
        found = re.search(pattern, header, re.IGNORECASE)
        if not (found and any(found.groups())):
            raise DiceError(
                f"The ability scores of {quote(creature.name)} are missing or incomplete. "
                "It needs all six, from STR to CHA."
            )
        score, modifier, save = found.groups()
        modifiers.append(_modifier(score) if score else _number(modifier))
        if save:
            is_sign_lost = save.isdigit() and modifiers[-1] == -int(save)
            saves[ability.value] = modifiers[-1] if is_sign_lost else _number(save)
    return modifiers, saves


def _modifier(score: str) -> int:
    return (int(score) - 10) // 2


def _bonuses(text: str) -> list[tuple[str, int]]:
    found = re.findall(rf"\b([a-z]+(?: [a-z]+){{0,2}}) ?({_BONUS})", text.lower())
    return [(name, _number(bonus)) for name, bonus in found]


def _number(text: str) -> int:
    return int(text.replace(" ", ""))
