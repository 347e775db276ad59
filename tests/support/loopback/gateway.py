"""The websocket side: shards, sessions and events."""

import json
import zlib

import aiohttp
from aiohttp import web

from tests.support.loopback.components import Json
from tests.support.loopback.model import APP_ID, BOT_USER, GUILD_ID
from tests.support.loopback.payloads import channel_json, member_json

_AUTHENTICATION_FAILED = 4004


class Connection:
    def __init__(self, socket: web.WebSocketResponse, compression: str | None):
        self.socket, self.sequence = socket, 0
        self._stream = zlib.compressobj() if compression == "zlib-stream" else None

    async def send(self, op: int, data: object = None, event: str | None = None) -> None:
        self.sequence += bool(event)
        text = json.dumps({"op": op, "d": data, "t": event, "s": self.sequence if event else None})
        if self._stream:
            await self.socket.send_bytes(
                self._stream.compress(text.encode()) + self._stream.flush(zlib.Z_SYNC_FLUSH)
            )
        else:
            await self.socket.send_str(text)


class Gateway:
    def __init__(self) -> None:
        self.url = ""
        self.guilds = [GUILD_ID]  # those that the bot is in
        self.handshakes: list[Json] = []  # every IDENTIFY and RESUME
        self.is_down = False
        self.is_token_reset = False
        self.is_silent = False  # takes a connection, and never says hello
        self.connections: dict[int, Connection] = {}  # by shard
        self.shard_count = 1

    def shard_of(self, guild_id: str | int) -> int:
        return (int(guild_id) >> 22) % self.shard_count

    async def dispatch(self, event: str, data: Json, guild_id: str | int) -> None:
        await self.connections[self.shard_of(guild_id)].send(0, data, event)

    async def join(self, guild_id: str) -> None:
        channels = [channel_json("guild", guild_id)]
        guild = {"id": guild_id, "name": "guild", "unavailable": False, "channels": channels}
        await self.dispatch(
            "GUILD_CREATE", {**guild, "member_count": 2, "members": [member_json(BOT_USER)]}, guild_id
        )

    async def leave(self, guild_id: str, *, is_outage: bool = False) -> None:
        await self.dispatch("GUILD_DELETE", {"id": guild_id, "unavailable": is_outage}, guild_id)

    async def disconnect(self, code: int = 4000) -> None:
        """Close every shard's websocket with a gateway close code."""
        connections, self.connections = self.connections, {}
        for connection in connections.values():
            await connection.socket.close(code=code)

    async def reset_token(self) -> None:
        """A bot that misses the close code and comes back is refused again."""
        self.is_token_reset = True
        await self.disconnect(_AUTHENTICATION_FAILED)

    async def invalidate(self) -> None:
        """Lose every session. The bot must identify again, and is told the `guilds` of that moment."""
        connections, self.connections = self.connections, {}
        for connection in connections.values():
            await connection.send(9, False)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if self.is_down:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        connection = Connection(socket, request.query.get("compress"))
        if not self.is_silent:
            await connection.send(10, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is not aiohttp.WSMsgType.TEXT:
                    break
                op, data = (json.loads(frame.data)[key] for key in ("op", "d"))
                if op == 1:
                    await connection.send(11)
                elif self.is_token_reset:
                    await socket.close(code=_AUTHENTICATION_FAILED)
                elif op in (2, 6):
                    self.handshakes.append({"op": op, **data})
                    await (self._identify if op == 2 else self._resume)(connection, data)
        finally:
            self.connections = {shard: c for shard, c in self.connections.items() if c is not connection}
        return socket

    async def _identify(self, connection: Connection, data: Json) -> None:
        shard, self.shard_count = data.get("shard", (0, 1))
        guilds = [guild for guild in self.guilds if self.shard_of(guild) == shard]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "guilds": [{"id": guild, "unavailable": True} for guild in guilds],
            "session_id": f"session-{shard}",
            "resume_gateway_url": self.url,
            "shard": [shard, self.shard_count],
            "application": {"id": APP_ID, "flags": 0},
        }
        await connection.send(0, ready, "READY")
        self.connections[shard] = connection
        for guild in guilds if data["intents"] & 1 else ():
            await self.join(guild)

    async def _resume(self, connection: Connection, data: Json) -> None:
        connection.sequence = data["seq"]
        await connection.send(0, {}, "RESUMED")
        self.connections[int(data["session_id"].removeprefix("session-"))] = connection
