"""The kinds of component, and how they nest."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any

Json = dict[str, Any]


class Component(IntEnum):
    ROW = 1
    BUTTON = 2
    MENU = 3
    TEXT_INPUT = 4
    SECTION = 9
    TEXT = 10
    THUMBNAIL = 11
    GALLERY = 12
    FILE = 13
    SEPARATOR = 14
    CONTAINER = 17
    LABEL = 18


def children(item: Json) -> list[Json]:
    return [*item.get("components", []), *(item[key] for key in ("component", "accessory") if key in item)]


def walk(components: list[Json]) -> Iterator[Json]:
    """Every component, in reading order."""
    for item in components:
        yield item
        yield from walk(children(item))


def find(components: list[Json], kind: Component) -> list[Json]:
    return [item for item in walk(components) if item["type"] == kind]


def media(components: list[Json]) -> list[Json]:
    """The `{"url": ...}` of every picture and file."""
    holders = (holder for item in walk(components) for holder in item.get("items", [item]))
    return [holder[key] for holder in holders for key in ("media", "file") if key in holder]
