"""The one door for every creature that is pasted or uploaded, whatever its format."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from dice_core.creatures.checks import checked
from dice_core.creatures.creature import Creature
from dice_core.errors import DiceError, LimitError, quote
from dice_core.importers.creature_files import foundry_5e
from dice_core.importers.creature_files.document import Field, documents
from dice_core.importers.creature_files.fivetools import copies, monsters
from dice_core.importers.creature_files.pathfinder import foundry as foundry_pathfinder
from dice_core.importers.creature_files.pathfinder import pathbuilder
from dice_core.importers.sheet import is_sheet, read_sheet
from dice_core.importers.stat_blocks import looks_like_stat_block, read_stat_blocks
from dice_core.importers.text import without_colours

MOST_CHARACTERS = 10_000_000
MOST_CREATURES = 1_000

_JSON = re.compile(r'(?:```\w*\s*|(?://.*\s+){1,9}+)?(?=\{\s*["}]|\[\s*[{\]])')  # Homebrewery opens with `{{`
# A typed line may say `AC 11 HP 59` too, but it has no row of scores and no figure on a line of its own.
_NEVER_TYPED = re.compile(
    r"\bSTR\b.{1,200}?\bDEX\b|\n\W{0,9}(?:Armou?r Class|AC|Hit Points|HP)\W{1,9}[0-9]",
    re.IGNORECASE | re.DOTALL,
)
_FORMATS = (
    "Overkill reads 5e stat blocks as text, its own sheets, Foundry actors of 5e and Pathfinder, "
    "5etools monsters and Pathbuilder characters."
)


def read_creatures(text: str) -> list[Creature]:
    """All of them, in order. If there is none, or any one is broken, it raises `DiceError`."""
    if len(text) > MOST_CHARACTERS:
        raise LimitError(f"Creatures can be read from at most {MOST_CHARACTERS:,} characters at a time.")
    text = without_colours(text).removeprefix("\ufeff").strip()
    if opening := _JSON.match(text):
        return _read_json(text[opening.end() :].removesuffix("```"))
    if is_sheet(text):
        return [read_sheet(text)]
    if not looks_like_stat_block(text):
        raise DiceError(f"There is no creature in that. {_FORMATS}")
    return [*map(checked, read_stat_blocks(text))]


def has_creatures(text: str) -> bool:
    """Whether the text is meant for `read_creatures`, though it may be broken, and is not a typed line."""
    text = without_colours(text).removeprefix("\ufeff").strip()
    if _JSON.match(text) or is_sheet(text):
        return True
    return looks_like_stat_block(text) and bool(_NEVER_TYPED.search(text, 0, MOST_CHARACTERS // 10))


def _read_json(text: str) -> list[Creature]:
    records = [*islice(chain.from_iterable(map(_records, documents(text))), MOST_CREATURES + 1)]
    if not records:
        raise DiceError(f"There is no creature in that JSON. {_FORMATS}")
    if len(records) > MOST_CREATURES:
        raise LimitError(f"That file has more than {MOST_CREATURES:,} creatures. Split it up.")
    originals = {copies.identity(record): record for record in records if monsters.is_monster(record)}
    return [_read(record, originals) for record in records]


def _records(document: Field) -> Iterator[Field]:
    listed = document["monster"]
    return (Field(each.value) for each in (listed if isinstance(listed.value, list) else [document]))


def _read(record: Field, originals: dict[copies.Identity, Field]) -> Creature:
    name = (record["name"] or record["build.name"]).name()
    try:
        return checked(_by_format(record, originals))
    except DiceError as error:
        raise DiceError(f"{quote(name)}: {error.reason}" if name else error.reason) from None


def _by_format(record: Field, originals: dict[copies.Identity, Field]) -> Creature:
    if foundry_pathfinder.is_actor(record):
        return foundry_pathfinder.read_actor(record)
    if foundry_5e.is_actor(record):
        return foundry_5e.read_actor(record)
    if pathbuilder.is_export(record):
        return pathbuilder.read_export(record)
    if monsters.is_monster(record):
        return monsters.read_monster(copies.resolved(record, originals))
    raise DiceError(f"That JSON is not a creature. {_FORMATS}")
