"""The person at the keyboard."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field
from typing import Any, Protocol

from tests.support.loopback.cdn import Cdn
from tests.support.loopback.components import Component, Json
from tests.support.loopback.model import (
    AUTOCOMPLETE,
    COMMAND,
    COMPONENT,
    GUILD_ID,
    INSTALLS,
    PLACES,
    SLASH_COMMAND,
    SUBMISSION,
    Reply,
    Result,
    Upload,
)
from tests.support.loopback.payloads import channel_json


class Service(Protocol):
    """What a person's client needs of Discord."""

    commands: dict[str | None, list[Json]]
    cdn: Cdn

    async def interact(self, user: User, kind: int, data: Json, source: Reply | None = None) -> Result: ...


@dataclass
class User:
    """Raises ValueError for anything the real client would not let a person send."""

    fake: Service = field(repr=False)
    name: str
    place: str = "guild"  # a key of PLACES
    install: str = "guild"  # a key of INSTALLS
    manages: bool = False  # has Manage Server
    guild_id: str = GUILD_ID
    channel: int = 1
    forced_private: bool = False  # as for someone without Use External Apps

    def __post_init__(self) -> None:
        is_known = self.place in PLACES and self.install in INSTALLS
        if not is_known or (self.place, self.install) == ("group_dm", "guild"):
            raise ValueError(f"no such combination: {self.place}, {self.install}")

    @property
    def server_id(self) -> str | None:
        """Where they are. A user install is used from some other guild, which the bot has never joined."""
        if self.place != "guild":
            return None
        return self.guild_id if self.install == "guild" else str(int(GUILD_ID) + 100)

    @property
    def channel_json(self) -> Json:
        return channel_json(self.place, self.server_id, self.channel)

    @property
    def id(self) -> int:
        return 200000000000000000 + zlib.crc32(self.name.encode())

    @property
    def json(self) -> Json:
        return {"id": str(self.id), "username": self.name, "discriminator": "0", "avatar": None}

    async def slash(self, name: str, /, **options: Any) -> Result:
        """Run a synced command; `name` may be "group subcommand"."""
        return await self.fake.interact(self, COMMAND, self._command(name, options))

    async def autocomplete(self, name: str, option: str, typed: str, /, **filled: Any) -> Result:
        return await self.fake.interact(
            self, AUTOCOMPLETE, self._command(name, {**filled, option: typed}, option)
        )

    async def click(self, reply: Reply, button: str) -> Result:
        """Press the button with this label or custom_id."""
        self._look_at(reply)
        for item in reply.buttons:
            if (
                "custom_id" in item
                and not item.get("disabled")
                and button in (item.get("label"), item["custom_id"])
            ):
                data = {"component_type": Component.BUTTON, "custom_id": item["custom_id"]}
                return await self.fake.interact(self, COMPONENT, data, reply)
        raise ValueError(f"no enabled button {button!r} among {reply.buttons}")

    async def choose(self, reply: Reply, option: str) -> Result:
        """Pick the option with this value or label, from the first menu that has it."""
        self._look_at(reply)
        for menu in reply.menus:
            if not menu.get("disabled") and (values := _chosen(menu, option)):
                data = {"component_type": Component.MENU, "custom_id": menu["custom_id"], "values": values}
                return await self.fake.interact(self, COMPONENT, data, reply)
        raise ValueError(f"no enabled option {option!r} among {reply.menus}")

    async def submit(self, result: Result, /, **values: str) -> Result:
        """Fill in the form that `result` opened, by custom_id. Other inputs keep what they came with."""
        form = result.form
        if not (form and form.is_open and result.user_id == self.id):
            raise ValueError(f"{self.name} has no such form open")
        if unknown := set(values) - set(form.fields):
            raise ValueError(f"the form has no input {sorted(unknown)}")
        answers = [
            {"type": Component.LABEL, "component": _filled(item, values.get(custom_id))}
            for custom_id, item in form.fields.items()
        ]
        form.is_open = False
        data = {"custom_id": form.custom_id, "components": answers}
        return await self.fake.interact(self, SUBMISSION, data, result.source)

    def _look_at(self, reply: Reply) -> None:
        is_anothers = reply.ephemeral and reply.seen_by != self.id
        if is_anothers or reply.deleted or reply.channel_id != self.channel_json["id"]:
            raise ValueError(f"{self.name} cannot see that message")

    def _command(self, name: str, values: Json, focused: str | None = None) -> Json:
        root, *path = name.split()
        synced = (c for scope in (self.server_id, None) for c in self.fake.commands.get(scope, []))
        node = next((c for c in synced if (c["name"], c["type"]) == (root, SLASH_COMMAND)), None)
        if node is None:
            raise ValueError(f"/{root} has not been synced")
        offered = INSTALLS[self.install] in (node.get("integration_types") or [0])
        if not offered or PLACES[self.place][0] not in (node.get("contexts") or [0, 1, 2]):
            raise ValueError(f"/{root} is not offered in a {self.place} through a {self.install} install")
        data = level = {key: node[key] for key in ("id", "name", "type", "guild_id") if key in node}
        for part in path:
            node = next((o for o in node.get("options", []) if o["name"] == part and o["type"] <= 2), None)
            if node is None:
                raise ValueError(f"no subcommand /{name}")
            child = {"name": part, "type": node["type"]}
            level["options"] = [child]
            level = child
        declared = {o["name"]: o for o in node.get("options", [])}
        if any(o["type"] <= 2 for o in declared.values()):
            raise ValueError(f"/{name} needs a subcommand")
        if unknown := set(values) - set(declared):
            raise ValueError(f"/{name} has no option {sorted(unknown)}")
        if not focused and (
            missing := [n for n, o in declared.items() if o.get("required") and n not in values]
        ):
            raise ValueError(f"/{name} requires {missing}")
        level["options"] = []
        for key, value in values.items():
            option = {"name": key, "type": declared[key]["type"], "value": value}
            if key == focused:
                if not declared[key].get("autocomplete"):
                    raise ValueError(f"{key} has no autocomplete")
                option["focused"] = True
            elif not _acceptable(declared[key], value):
                raise ValueError(f"the client would not send {key}={value!r:.80}")
            elif isinstance(value, Upload):
                attachment = self.fake.cdn.store(*value)
                data.setdefault("resolved", {"attachments": {}})["attachments"][attachment["id"]] = attachment
                option["value"] = attachment["id"]
            elif isinstance(value, User):
                data.setdefault("resolved", {})["users"] = {str(value.id): value.json}
                option["value"] = str(value.id)
            level["options"].append(option)
        return data


def _chosen(menu: Json, option: str) -> list[str]:
    return [o["value"] for o in menu["options"] if option in (o["value"], o["label"])][:1]


def _filled(item: Json, typed: str | None) -> Json:
    """One input of a form, as it is submitted."""
    if item["type"] == Component.MENU:
        defaults = [option["value"] for option in item["options"] if option.get("default")]
        key, value = "values", defaults if typed is None else _chosen(item, typed)
        fits = bool(value)
    else:
        key, value = "value", item.get("value") or "" if typed is None else typed
        fits = (item.get("min_length") or 1) <= len(value) <= (item.get("max_length") or 4000)
        fits &= item["style"] == 2 or "\n" not in value  # only a paragraph has several lines
    if not fits and (typed or item.get("required", True)):
        raise ValueError(f"the client would not send {item['custom_id']}={typed!r:.80}")
    return {"type": item["type"], "custom_id": item["custom_id"], key: value}


def _acceptable(option: Json, value: Any) -> bool:
    kinds = {3: (str,), 4: (int,), 5: (bool,), 6: (User,), 10: (int, float), 11: (Upload,)}
    if type(value) not in kinds.get(option["type"], ()):
        return False
    if option.get("choices"):
        return value in [c["value"] for c in option["choices"]]
    if option["type"] == 3:
        return max(1, option.get("min_length", 1)) <= len(value) <= option.get("max_length", 6000)
    if option["type"] in (4, 10):
        return option.get("min_value", 1 - 2**53) <= value <= option.get("max_value", 2**53 - 1)
    return True
