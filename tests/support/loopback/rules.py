"""Discord's documented limits."""

import re
from typing import Any

from tests.support.loopback.components import Component, Json, children, find, media, walk
from tests.support.loopback.model import COMPONENTS_V2, Form, Reply

ENTRY_POINT_LEFT_OUT = 50240

_IN_CONTAINER = {
    Component.ROW,
    Component.SECTION,
    Component.TEXT,
    Component.GALLERY,
    Component.FILE,
    Component.SEPARATOR,
}
_MAY_HOLD = {
    Component.ROW: {Component.BUTTON, Component.MENU},
    Component.SECTION: {Component.TEXT, Component.BUTTON, Component.THUMBNAIL},
    Component.CONTAINER: _IN_CONTAINER,
    Component.LABEL: {Component.TEXT_INPUT, Component.MENU},
}


class Refused(Exception):
    def __init__(self, message: str, code: int = 50035, status: int = 400):
        super().__init__(message)
        self.code, self.status = code, status

    @property
    def is_violation(self) -> bool:
        """A bot cannot know that it will be forbidden, or that its app has an Entry Point command."""
        return self.status != 403 and self.code != ENTRY_POINT_LEFT_OUT


def need(condition: Any, message: str, code: int = 50035, status: int = 400) -> None:
    if not condition:
        raise Refused(message, code, status)


def check_size(what: str, value: Any, most: int, least: int = 0) -> int:
    size = len(value or "")
    need(least <= size <= most, f"{what}: length {size} is outside {least}..{most}")
    return size


def _check_kinds(where: str, components: list[Json], allowed: set[Component]) -> None:
    for item in components:
        need(item["type"] in allowed, f"{where} cannot hold a component of type {item['type']}")


def _check_menu(menu: Json) -> None:
    options = menu.get("options")
    check_size("menu options", options, 25, 1)
    check_size("menu placeholder", menu.get("placeholder"), 150)
    for option in options:
        check_size("option label", option["label"], 100, 1)
        check_size("option value", option["value"], 100, 1)
        check_size("option description", option.get("description"), 100)
    need(len({option["value"] for option in options}) == len(options), "duplicate option value")
    most = menu.get("max_values", 1)
    need(menu.get("min_values", 1) <= most <= len(options), "the menu asks for more choices than it has")
    need(sum(bool(option.get("default")) for option in options) <= most, "too many default options")


def _check_component(item: Json) -> None:
    _check_kinds(f"type {item['type']}", children(item), _MAY_HOLD.get(item["type"], set()))
    match item["type"]:
        case Component.ROW:
            check_size("action row", item["components"], 1 if find([item], Component.MENU) else 5, 1)
        case Component.BUTTON:
            check_size("button label", item.get("label"), 80, 0 if item.get("emoji") else 1)
        case Component.MENU:
            _check_menu(item)
        case Component.TEXT_INPUT:
            check_size("input value", item.get("value"), min(item.get("max_length") or 4000, 4000))
            check_size("input placeholder", item.get("placeholder"), 100)
            need((item.get("max_length") or 0) <= 4000, "max_length is over 4000")
        case Component.SECTION:
            check_size("section", item["components"], 3, 1)
            need("accessory" in item, "a section needs a button or a thumbnail")
        case Component.TEXT:
            check_size("text display", item["content"].strip(), 4000, 1)
        case Component.GALLERY:
            check_size("gallery", item["items"], 10, 1)
            for picture in item["items"]:
                check_size("alt text", picture.get("description"), 1024)
        case Component.FILE:
            need(item["file"]["url"].startswith("attachment://"), "a file component takes only attachment://")
        case Component.CONTAINER:
            check_size("container", item["components"], 40, 1)
        case Component.LABEL:
            check_size("label", item["label"], 45, 1)
            check_size("label description", item.get("description"), 100)


def _check_components(components: list[Json]) -> None:
    ids = [c["custom_id"] for c in walk(components) if "custom_id" in c]
    need(len(ids) == len(set(ids)), "duplicate custom_id")
    for custom_id in ids:
        check_size("custom_id", custom_id, 100, 1)
    for item in walk(components):
        _check_component(item)


def _check_layout(reply: Reply) -> None:
    need(not reply.content and not reply.embeds, "a Components V2 message has no content or embeds")
    _check_kinds("a message", reply.components, {*_IN_CONTAINER, Component.CONTAINER})
    check_size("components", [*walk(reply.components)], 40, 1)
    check_size("text", "".join(item["content"] for item in find(reply.components, Component.TEXT)), 4000)
    urls = [item["url"] for item in media(reply.components)]
    named = {url.removeprefix("attachment://") for url in urls if url.startswith("attachment://")}
    need(named <= set(reply.files), f"no such attachment: {sorted(named - set(reply.files))}")
    # Discord takes these and shows nothing, which is never what a bot meant.
    hidden = [a["filename"] for a in reply.attachments if a["filename"] not in named and a["url"] not in urls]
    need(not hidden, f"no component refers to {hidden}")


def check_form(form: Form) -> None:
    check_size("form custom_id", form.custom_id, 100, 1)
    check_size("form title", form.title, 45, 1)
    check_size("form components", form.components, 5, 1)
    _check_kinds("a form", form.components, {Component.LABEL, Component.TEXT})
    _check_components(form.components)
    need(not any(item.get("disabled") for item in form.fields.values()), "a form's input cannot be disabled")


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
    if reply.flags & COMPONENTS_V2:
        _check_layout(reply)
    else:
        _check_kinds("a message without the Components V2 flag", reply.components, {Component.ROW})
        check_size("action rows", reply.components, 5)
    _check_components(reply.components)
    allowed = reply.allowed_mentions or {}
    need(
        not (allowed.get("users") and "users" in allowed.get("parse", [])), "users are both parsed and listed"
    )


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
