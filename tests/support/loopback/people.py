"""The person at the keyboard."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tests.support.loopback.model import (
    AUTOCOMPLETE,
    COMMAND,
    COMPONENT,
    GUILD_ID,
    INSTALLS,
    PLACES,
    Json,
    Reply,
    Result,
    Upload,
)

if TYPE_CHECKING:
    from tests.support.loopback.server import FakeDiscord


@dataclass
class User:
    """Raises ValueError for anything the real client would not let a person send."""

    fake: FakeDiscord = field(repr=False)
    name: str
    place: str  # a key of PLACES
    install: str  # a key of INSTALLS
    manages: bool  # has Manage Server
    guild_id: str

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
        if reply.ephemeral and reply.seen_by != self.id:
            raise ValueError(f"{self.name} cannot see that message")
        for item in reply.buttons:
            if (
                "custom_id" in item
                and not item.get("disabled")
                and button in (item.get("label"), item["custom_id"])
            ):
                data = {"component_type": 2, "custom_id": item["custom_id"]}
                return await self.fake.interact(self, COMPONENT, data, reply)
        raise ValueError(f"no enabled button {button!r} among {reply.buttons}")

    def _command(self, name: str, values: Json, focused: str | None = None) -> Json:
        root, *path = name.split()
        scopes = [GUILD_ID, None] if (self.place, self.install) == ("guild", "guild") else [None]
        node = next((c for s in scopes for c in self.fake.commands.get(s, []) if c["name"] == root), None)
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
                attachment = self.fake.store(*value)
                data.setdefault("resolved", {"attachments": {}})["attachments"][attachment["id"]] = attachment
                option["value"] = attachment["id"]
            elif isinstance(value, User):
                data.setdefault("resolved", {})["users"] = {str(value.id): value.json}
                option["value"] = str(value.id)
            level["options"].append(option)
        return data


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
