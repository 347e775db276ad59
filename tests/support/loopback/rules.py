"""Discord's documented limits."""

import re
from typing import Any

from tests.support.loopback.model import Json, Reply, walk


class Refused(Exception):
    def __init__(self, message: str, code: int = 50035, status: int = 400):
        super().__init__(message)
        self.code, self.status = code, status


def need(condition: Any, message: str, code: int = 50035, status: int = 400) -> None:
    if not condition:
        raise Refused(message, code, status)


def check_size(what: str, value: Any, most: int, least: int = 0) -> int:
    size = len(value or "")
    need(least <= size <= most, f"{what}: length {size} is outside {least}..{most}")
    return size


def check_components(components: list[Json]) -> None:
    ids = [c["custom_id"] for c in walk(components) if "custom_id" in c]
    need(len(ids) == len(set(ids)), "duplicate custom_id")
    for custom_id in ids:
        check_size("custom_id", custom_id, 100, 1)
    for item in walk(components):
        check_size("label", item.get("label"), 80 if item["type"] == 2 else 45)
        if item["type"] == 1:
            check_size("action row", item["components"], 5, 1)


def check_message(reply: Reply) -> None:
    need(reply.content.strip() or reply.embeds or reply.components or reply.files, "empty message", 50006)
    check_size("content", reply.content, 2000)
    check_size("embeds", reply.embeds, 10)
    check_size("attachments", reply.attachments, 10)
    total = 0
    for embed in reply.embeds:
        total += check_size("embed title", embed.get("title"), 256)
        total += check_size("embed description", embed.get("description"), 4096)
        total += check_size("embed footer", embed.get("footer", {}).get("text"), 2048)
        total += check_size("embed author", embed.get("author", {}).get("name"), 256)
        check_size("embed fields", embed.get("fields"), 25)
        for item in embed.get("fields", []):
            total += check_size("field name", item["name"], 256) + check_size(
                "field value", item["value"], 1024
            )
    need(total <= 6000, f"embeds hold {total} characters, over 6000")
    if not reply.flags & (1 << 15):
        check_size("action rows", reply.components, 5)
    check_components(reply.components)


def check_choices(choices: list[Json]) -> int:
    check_size("choices", choices, 25)
    return sum(
        check_size("choice name", c["name"], 100, 1) + check_size("choice value", str(c["value"]), 100)
        for c in choices
    )


def check_command(node: Json) -> int:
    """Check a slash command or one of its options; return its share of the 8000 characters."""
    name, options = node["name"], node.get("options") or []
    need(re.fullmatch(r"[-_'\w]{1,32}", name) and name == name.lower(), f"bad name {name!r}")
    check_size(f"{name} options", options, 25)
    required = [bool(o.get("required")) for o in options]
    need(required == sorted(required, reverse=True), f"{name}: required options must come first")
    need(not (node.get("choices") and node.get("autocomplete")), f"{name}: both choices and autocomplete")
    size = len(name) + check_size(f"{name} description", node.get("description"), 100, 1)
    return size + check_choices(node.get("choices") or []) + sum(map(check_command, options))
