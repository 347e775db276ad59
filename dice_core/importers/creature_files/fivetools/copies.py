"""A record with `_copy`, which holds only how it differs from another."""

import re
from collections.abc import Mapping
from typing import Any

from dice_core.creatures.damage import DAMAGE_TYPES
from dice_core.errors import DiceError, quote
from dice_core.importers.creature_files.document import Field

_LONGEST_CHAIN = 5
_MOST_CHANGES = 50
_LISTS = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting")
_ADVICE = "Export it with the copy merged, or paste its stat block."

Identity = tuple[str, str]


def identity(record: Field) -> Identity:
    """The name and the book by which another record refers to this one."""
    return record["name"].name().lower(), record["source"].name().lower()


def resolved(record: Field, others: Mapping[Identity, Field], depth: int = 0) -> Field:
    """The whole record, if what it copies is in the same file."""
    if not (copy := record["_copy"]):
        return record
    if identity(copy) not in others or depth > _LONGEST_CHAIN:
        raise DiceError(f"It is a copy of {quote(copy['name'].name())}, which is not in the file. {_ADVICE}")
    changes = [(key, change) for key, listed in copy["_mod"].items() for change in listed.one_or_many()]
    if copy["_templates"] or copy["_trait"] or len(changes) > _MOST_CHANGES:
        raise DiceError(f"It is a copy with a template, or with too many changes. {_ADVICE}")
    original = resolved(others[identity(copy)], others, depth + 1)
    whole = {key: field.value for each in (original, record) for key, field in each.items() if key != "_copy"}
    for key, change in changes:
        for each in _LISTS if key == "*" else [key]:
            whole[each] = _changed(Field(whole.get(each), each), change)
    return Field(whole, record.path)


def _is_renaming(change: Field) -> bool:
    """Such as "the veteran" to a person's name, which changes no figure."""
    texts = change["replace"].text().lower(), change["with"].text().lower()
    return not any(re.search(rf"[0-9]|\b(?:{'|'.join(DAMAGE_TYPES)})\b", text) for text in texts)


def _changed(field: Field, change: Field) -> list[Any] | None:
    mode = change["mode"].name() if change.is_object else change.name()
    if mode == "remove":
        return None
    old, new = ([each.value for each in listed.one_or_many()] for listed in (field, change["items"]))
    names = [each["name"].value if each.is_object else each.value for each in field.one_or_many()]
    if mode == "replaceTxt" and _is_renaming(change):
        return old
    if mode == "removeArr":
        gone = change["names"].words() or new
        return [each for each, name in zip(old, names, strict=True) if name not in gone]
    if mode in ("replaceArr", "replaceOrAppendArr") and change["replace"].value in names:
        at = names.index(change["replace"].value)
        return [*old[:at], *new, *old[at + 1 :]]
    if mode in ("appendArr", "appendIfNotExistsArr", "replaceOrAppendArr", "prependArr", "insertArr"):
        at = 0 if mode == "prependArr" else change["index"].number(len(old))
        return [*old[:at], *new, *old[at:]]
    raise DiceError(f"It is a copy changed by {quote(mode)}, which cannot be followed here. {_ADVICE}")
