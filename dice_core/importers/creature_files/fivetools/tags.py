"""5etools' entries, with tags such as `{@hit 4}`, as the text that it would show."""

import re
from collections.abc import Callable

from dice_core.creatures.abilities import ABILITY_NAMES
from dice_core.errors import LimitError
from dice_core.importers.creature_files.document import Field

_DEEPEST = 8
_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_DICE_TAGS = ("damage", "dice", "d20", "chance", "autodice")  # whose second part is what is shown


def _reach(kinds: str) -> str:
    return " or ".join(word for word in ("Melee", "Ranged") if word[0].lower() in kinds.lower())


_WORDINGS: dict[str, Callable[[str], str]] = {
    "atk": lambda kinds: f"{_reach(kinds)} {'Spell' if 's' in kinds else 'Weapon'} Attack:",
    "atkr": lambda kinds: f"{_reach(kinds)} Attack Roll:",
    "hit": lambda bonus: bonus if bonus.startswith(("+", "-")) else f"+{bonus}",
    "h": lambda _: "Hit: ",
    "m": lambda _: "Miss: ",
    "hom": lambda _: "Hit or Miss: ",
    "dc": lambda number: f"DC {number}",
    "recharge": lambda least: "(Recharge 6)" if least in ("", "6") else f"(Recharge {least}-6)",
    "actSave": lambda key: f"{ABILITY_NAMES.get(key, key).title()} Saving Throw:",
    "actSaveFail": lambda nth: {"1": "First Failure:", "2": "Second Failure:"}.get(nth, "Failure:"),
    "actSaveFailBy": lambda margin: f"Failure by {margin} or More:",
    "actSaveSuccess": lambda _: "Success:",
    "actSaveSuccessOrFail": lambda _: "Failure or Success:",
    "actTrigger": lambda _: "Trigger:",
    "actResponse": lambda _: "Response:",
}


def untagged(text: str) -> str:
    """Tags within tags are replaced from the inside out."""
    for _ in range(_DEEPEST):
        text = _TAG.sub(_shown, text)
    return text


def entry_text(entry: Field, depth: int = 0) -> str:
    """Of a string, a list of them, or a nested entry with its own name."""
    if depth > _DEEPEST:
        raise LimitError("Its entries are nested too deeply.")
    if isinstance(entry.value, list):
        return " ".join(entry_text(each, depth + 1) for each in entry)
    if not entry.is_object:
        return untagged(entry.text())
    inner = entry["entries"] or entry["entry"] or entry["items"] or entry["rows"]
    title = untagged(entry["name"].name()).rstrip(".:")
    return f"{title + '. ' if title else ''}{entry_text(inner, depth + 1)}"


def _shown(tag: re.Match[str]) -> str:
    first, *rest = tag[2].split("|")
    if tag[1] in _WORDINGS:
        return _WORDINGS[tag[1]](first.strip())
    if tag[1] in _DICE_TAGS:
        return rest[0] if rest and rest[0] else first
    if tag[1] == "quickref":
        return rest[3] if len(rest) > 3 else first
    is_reference = tag[1] not in ("book", "adventure", "filter", "link")
    return rest[1] if is_reference and len(rest) > 1 and rest[1] else first.partition(" [")[0]
