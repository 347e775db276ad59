"""Ids, messages and results, and their JSON."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Json = dict[str, Any]

TOKEN = "fake-token"
APP_ID, GUILD_ID, CHANNEL_ID = "100000000000000001", "100000000000000002", "100000000000000003"
BOT_USER = {"id": APP_ID, "username": "bot", "discriminator": "0", "avatar": None, "bot": True}
EPOCH = "2025-01-01T00:00:00+00:00"
EPHEMERAL, LOADING = 1 << 6, 1 << 7
COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
CALLBACKS = {COMMAND: {4, 5}, COMPONENT: {4, 5}, AUTOCOMPLETE: {8}}
PLACES = {"guild": (0, 0), "bot_dm": (1, 1), "group_dm": (2, 3)}  # (interaction context, channel type)
INSTALLS = {"guild": 0, "user": 1}


class Fault(NamedTuple):
    """What the next request to a path with `where` in it gets, in place of an answer."""

    where: str
    status: int | None  # None drops the connection
    code: int = 0
    after_handling: bool = False  # it went through all the same


class Upload(NamedTuple):
    """The value of an attachment option."""

    filename: str
    data: bytes


@dataclass
class Reply:
    """A message as it now stands; later edits change it in place."""

    id: str
    flags: int = 0
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    attachments: list[Json] = field(default_factory=list, repr=False)
    allowed_mentions: Json | None = None
    deleted: bool = False
    seen_by: int = 0  # who asked for it: the only one to see it if it is ephemeral

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self) -> bool:
        return bool(self.flags & LOADING)

    @property
    def text(self) -> str:
        """All the words that a reader sees."""
        parts = [(e.get("description", ""), e.get("footer", {}).get("text", "")) for e in self.embeds]
        return "\n".join(filter(None, [self.content, *(part for pair in parts for part in pair)]))

    @property
    def labels(self) -> list[str]:
        return [button["label"] for button in self.buttons]

    @property
    def buttons(self) -> list[Json]:
        return [c for c in walk(self.components) if c["type"] == 2]


@dataclass
class Result:
    """What the bot did about one interaction. It keeps updating after it is returned."""

    payload: Json = field(repr=False)
    source: Reply | None = field(default=None, repr=False)  # the message that was clicked
    sent_at: float = field(default_factory=time.monotonic, repr=False)
    latency: float | None = None  # seconds to the accepted first response
    answered_after: float | None = None  # seconds to the latest response, edit or follow-up
    callback: int | None = None  # its type: 4 message, 5 defer, 8 choices
    replies: list[Reply] = field(default_factory=list)
    choices: list[Json] | None = None
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event, repr=False)
    original: Reply | None = field(default=None, repr=False)
    followups: int = 0  # new messages, not counting one that fills a deferred reply

    @property
    def reply(self) -> Reply:
        return next(reply for reply in self.replies if not reply.deleted)

    def add(self, reply: Reply) -> None:
        reply.seen_by = int(self.payload.get("member", self.payload)["user"]["id"])
        self.replies.append(reply)

    @property
    def age(self) -> float:
        return time.monotonic() - self.sent_at


def walk(components: list[Json]) -> Iterator[Json]:
    for item in components:
        yield item
        yield from walk(
            [*item.get("components", []), *(item[k] for k in ("component", "accessory") if k in item)]
        )


def member_json(user: Json) -> Json:
    return {"user": user, "roles": [], "joined_at": EPOCH, "deaf": False, "mute": False, "flags": 0}


def channel_json(place: str) -> Json:
    kind = PLACES[place][1]
    return {
        "id": str(int(CHANNEL_ID) + kind),
        "type": kind,
        "name": "dice",
        "position": 0,
        "owner_id": APP_ID,
    }


def message_json(reply: Reply, interaction: Json) -> Json:
    return {
        **{
            key: getattr(reply, key)
            for key in ("id", "flags", "content", "embeds", "components", "attachments")
        },
        "type": 20,
        "channel_id": interaction["channel_id"],
        "author": BOT_USER,
        "webhook_id": APP_ID,
        "timestamp": EPOCH,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
    }
