"""Ids, channels, members and messages as Discord sends them."""

import copy
import itertools
import json
import zlib
from typing import Any

import discord
from aiohttp import web

from tests.support.loopback.components import Json, media, walk
from tests.support.loopback.model import APP_ID, BOT_USER, CHANNEL_ID, EPOCH, GUILD_ID, PLACES, Reply

_counter = itertools.count()


def snowflake() -> str:
    return str(discord.utils.time_snowflake(discord.utils.utcnow()) + next(_counter) % 2**22)


def json_response(data: Any, status: int = 200, **headers: str) -> web.Response:
    # Not web.json_response: it adds "; charset=utf-8", and discord.py then leaves the body unparsed.
    return web.Response(
        body=json.dumps(data).encode(), status=status, content_type="application/json", headers=headers
    )


def member_json(user: Json) -> Json:
    return {"user": user, "roles": [], "joined_at": EPOCH, "deaf": False, "mute": False, "flags": 0}


def channel_json(place: str, guild_id: str | None, number: int = 1) -> Json:
    is_home = (guild_id, number) == (GUILD_ID, 1)
    offset = 0 if is_home else zlib.crc32(f"{place} {guild_id} {number}".encode())
    return {
        "id": str(int(CHANNEL_ID) + offset),
        "type": PLACES[place][1],
        "name": "dice",
        "position": number,
        "owner_id": APP_ID,
    }


def message_json(reply: Reply) -> Json:
    return {
        **{
            key: getattr(reply, key)
            for key in ("id", "channel_id", "flags", "content", "embeds", "attachments")
        },
        "components": _components_json(reply),
        "type": 20,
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


def _components_json(reply: Reply) -> list[Json]:
    """Discord numbers the components, and turns each `attachment://` into a real address."""
    components = copy.deepcopy(reply.components)
    taken = {item.get("id") for item in walk(components)}
    free = (number for number in itertools.count(1) if number not in taken)
    for item in walk(components):
        item["id"] = item.get("id") or next(free)
    uploads = {f"attachment://{upload['filename']}": upload for upload in reply.attachments}
    for item in media(components):
        if upload := uploads.get(item["url"]):
            item.update(url=upload["url"], proxy_url=upload["url"], attachment_id=upload["id"])
    return components
