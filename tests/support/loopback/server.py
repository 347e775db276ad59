"""The REST side, and the test's handle on the whole."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import json
import mimetypes
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import discord
import yarl
from aiohttp import web

from tests.support.loopback.gateway import Gateway
from tests.support.loopback.model import (
    APP_ID,
    BOT_USER,
    CALLBACKS,
    EPHEMERAL,
    GUILD_ID,
    INSTALLS,
    LOADING,
    PLACES,
    TOKEN,
    Fault,
    Json,
    Reply,
    Result,
    Upload,
    channel_json,
    member_json,
    message_json,
)
from tests.support.loopback.people import User
from tests.support.loopback.rules import (
    Refused,
    check_choices,
    check_command,
    check_message,
    check_size,
    need,
)

LAUNCHER = Path(__file__).with_name("launcher.py")


def _json(data: Any, status: int = 200, **headers: str) -> web.Response:
    # Not web.json_response: it adds "; charset=utf-8", and discord.py then leaves the body unparsed.
    return web.Response(
        body=json.dumps(data).encode(), status=status, content_type="application/json", headers=headers
    )


class FakeDiscord:
    """`slash`, `autocomplete` and `click` act as alice in the one guild; see `user`.

    They return once the bot has responded, no reply is left "thinking", and `quiet`
    seconds have passed with no request. For work that comes later, use
    `await fake.until(lambda: ...)`.
    """

    def __init__(
        self,
        *,
        shards: int = 1,
        deadline: float = 3.0,
        token_lifetime: float = 900.0,
        attachment_limit: int = 10 * 2**20,
        timeout: float = 30.0,
        quiet: float = 0.05,
    ):
        self.shards, self.deadline, self.token_lifetime = shards, deadline, token_lifetime
        self.attachment_limit, self.timeout, self.quiet = attachment_limit, timeout, quiet
        self.url = ""
        self.commands: dict[str | None, list[Json]] = {}  # by guild id; None is global
        self.requests: list[tuple[str, str]] = []  # (method, path)
        self.gateway = Gateway()
        self.faults: list[Fault] = []
        self.may_attach_files = True
        self.connections_left = 1000
        self.application: Json = {}  # more of what the Developer Portal says of the app
        self.violations: list[str] = []
        self._counter = itertools.count()
        self._results: dict[str, Result] = {}  # by interaction token
        self._blobs: dict[str, bytes] = {}
        self._last_request = 0.0
        self._stack = contextlib.AsyncExitStack()
        alice = self.user("alice")
        self.slash, self.autocomplete, self.click = alice.slash, alice.autocomplete, alice.click

    def user(
        self,
        name: str,
        *,
        place: str = "guild",
        install: str = "guild",
        manages: bool = False,
        guild_id: str = GUILD_ID,
    ) -> User:
        if place not in PLACES or install not in INSTALLS or (place, install) == ("group_dm", "guild"):
            raise ValueError(f"no such combination: {place}, {install}")
        return User(self, name, place, install, manages, guild_id)

    async def __aenter__(self) -> FakeDiscord:
        app = web.Application(
            middlewares=[self._middleware], client_max_size=11 * self.attachment_limit + 2**20
        )
        api = "/api/v10"
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/cdn/attachments/{id}/{name}", self._download)
        app.router.add_get(api + "/{what:users/@me|oauth2/applications/@me|gateway/bot}", self._about)
        app.router.add_route("*", api + "/applications/{app}/commands", self._sync)
        app.router.add_route("*", api + "/applications/{app}/guilds/{guild}/commands", self._sync)
        app.router.add_post(api + "/interactions/{id}/{token}/callback", self._callback)
        app.router.add_post(api + "/webhooks/{app}/{token}", self._followup)
        app.router.add_route("*", api + "/webhooks/{app}/{token}/messages/{id}", self._edit)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        self._stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        self.gateway.url = self.url.replace("http", "ws", 1) + "/gateway"
        return self

    async def __aexit__(self, kind, error, traceback) -> None:
        await self._stack.aclose()
        if self.violations and error is None:
            raise AssertionError("the bot broke Discord's rules:\n" + "\n".join(self.violations))

    async def spawn(
        self, *argv: str, env: dict[str, str] | None = None, **kwargs: Any
    ) -> asyncio.subprocess.Process:
        """Start `script.py` or `-m module` as a child process, with DISCORD_TOKEN set to TOKEN."""
        env = {**os.environ, "DISCORD_TOKEN": TOKEN, **(env or {})}
        handshakes = len(self.gateway.handshakes)
        child = await asyncio.create_subprocess_exec(
            sys.executable, LAUNCHER, self.url, *argv, env=env, **kwargs
        )

        async def stop() -> None:
            if child.returncode is None:
                child.terminate()
            try:
                await asyncio.wait_for(child.wait(), 10)
            except TimeoutError:
                child.kill()
                await child.wait()

        self._stack.push_async_callback(stop)
        await self.until(lambda: len(self.gateway.handshakes) > handshakes or child.returncode is not None)
        return child  # a bot that exited at start-up has its returncode set

    @property
    def connected(self) -> bool:
        return len(self.gateway.connections) == self.gateway.shard_count

    def forget(self) -> None:
        """Drop the record of finished interactions, so that a long run does not slow down."""
        for record in (self.requests, self._results, self._blobs):
            record.clear()

    async def until(self, condition: Callable[[], Any]) -> None:
        end = time.monotonic() + self.timeout
        while not condition():
            if time.monotonic() > end:
                raise TimeoutError(f"still waiting after {self.timeout} s; violations: {self.violations}")
            await asyncio.sleep(0.005)

    async def interact(self, user: User, kind: int, data: Json, source: Reply | None = None) -> Result:
        await self.until(lambda: self.connected)
        in_guild, snowflake, channel = user.place == "guild", self._snowflake(), channel_json(user.place)
        person = user.json
        owners = {"1": person["id"]} if user.install == "user" else {"0": user.guild_id if in_guild else "0"}
        permissions = discord.Permissions(
            attach_files=self.may_attach_files, embed_links=True, send_messages=True
        )
        payload = {
            "id": snowflake,
            "application_id": APP_ID,
            "type": kind,
            "token": f"token-{snowflake}",
            "version": 1,
            "data": data,
            "locale": "en-US",
            "channel": channel,
            "channel_id": channel["id"],
            "context": PLACES[user.place][0],
            "authorizing_integration_owners": owners,
            "app_permissions": str(permissions.value),
            "attachment_size_limit": self.attachment_limit,
            "entitlements": [],
        }
        if in_guild:
            # A user install is used from some other guild, which the bot has never joined.
            guild_id = user.guild_id if user.install == "guild" else str(int(GUILD_ID) + 100)
            payload["guild_id"], payload["guild"] = (
                guild_id,
                {"id": guild_id, "locale": "en-US", "features": []},
            )
            permissions.manage_guild = user.manages
            payload["member"] = {**member_json(person), "permissions": str(permissions.value)}
        else:
            payload["user"] = person
        if source:
            payload["message"] = message_json(source, payload)
        result = self._results[payload["token"]] = Result(payload, source)
        await self.gateway.dispatch("INTERACTION_CREATE", payload, payload.get("guild_id", 0))

        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self.deadline):
                await result.acknowledged.wait()
        if not result.callback:
            self.violations.append(
                f"no response to {data.get('name') or data['custom_id']} in {self.deadline} s"
            )
        await self.until(lambda: not (result.replies and result.replies[-1].loading))
        await self.until(lambda: time.monotonic() - self._last_request > self.quiet)
        return result

    # ---- REST

    @web.middleware
    async def _middleware(self, request: web.Request, handler: Any) -> web.StreamResponse:
        self.requests.append((request.method, request.path))
        try:
            need(not request.match_info.http_exception, "route not implemented by the fake", 0, 404)
            needs_token = request.path.startswith("/api/") and "token" not in request.match_info
            if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)
            fault = next((fault for fault in self.faults if fault.where in request.path), None)
            if fault is None:
                return await handler(request)
            self.faults.remove(fault)
            if fault.after_handling:
                await handler(request)
            if fault.status is None:
                request.transport.abort()
                return web.Response()
            return _json(
                {"message": "fault", "code": fault.code, "retry_after": 0.1}, fault.status, Via="1.1 google"
            )
        except Refused as error:
            if error.status != 403:  # a bot cannot know that it will be forbidden
                self.violations.append(f"{request.method} {request.path}: {error} ({error.code})")
            return _json({"message": str(error), "code": error.code}, error.status)
        finally:
            self._last_request = time.monotonic()
            if result := self._results.get(request.match_info.get("token")):
                result.answered_after = result.age

    async def _about(self, request: web.Request) -> web.Response:
        what = request.match_info["what"]
        if what == "users/@me":
            return _json(BOT_USER)
        if what == "gateway/bot":
            limit = {
                "total": 1000,
                "remaining": self.connections_left,
                "reset_after": 60_000,
                "max_concurrency": 1,
            }
            return _json({"url": self.gateway.url, "shards": self.shards, "session_start_limit": limit})
        about = {"id": APP_ID, "name": "bot", "description": "", "icon": None, "verify_key": "", "flags": 0}
        return _json(
            {
                **about,
                "owner": BOT_USER,
                "bot_public": True,
                "bot_require_code_grant": False,
                **self.application,
            }
        )

    async def _sync(self, request: web.Request) -> web.Response:
        guild = request.match_info.get("guild")
        need(request.method in ("GET", "PUT"), "route not implemented by the fake", 0, 405)
        if request.method == "PUT":
            commands = await request.json()
            slash = [c for c in commands if c.get("type", 1) == 1]
            check_size("commands", slash, 100)
            for command in slash:
                need(check_command(command) <= 8000, f"/{command['name']} is over 8000 characters")
            common = {"application_id": APP_ID, "description": "", "version": "1"}
            if guild:
                common["guild_id"] = guild
            self.commands[guild] = [{**common, **c, "id": self._snowflake()} for c in commands]
        return _json(self.commands.get(guild, []))

    async def _callback(self, request: web.Request) -> web.Response:
        body, files = await self._body(request)
        result = self._results.get(request.match_info["token"])
        need(result, "Unknown interaction", 10062, 404)
        latency, kind, data = result.age, body["type"], body.get("data") or {}
        need(not result.callback, "Interaction has already been acknowledged", 40060)
        need(
            latency <= self.deadline, f"Unknown interaction: first response after {latency:.2f} s", 10062, 404
        )
        need(kind in CALLBACKS[result.payload["type"]], f"callback type {kind} is not allowed here")
        reply = None
        if kind == 4:
            reply = self._write(Reply(self._snowflake(), data.get("flags", 0)), data, files)
        elif kind == 5:
            reply = Reply(self._snowflake(), data.get("flags", 0) & EPHEMERAL | LOADING)
        else:
            check_choices(data["choices"])
            result.choices = data["choices"]
        result.latency, result.callback, result.original = latency, kind, reply
        if reply:
            result.add(reply)
        result.acknowledged.set()
        if "with_response" not in request.query:
            return web.Response(status=204)
        answer = {"interaction": {"id": result.payload["id"], "type": result.payload["type"]}}
        if reply:
            answer["interaction"].update(
                response_message_id=reply.id,
                response_message_loading=reply.loading,
                response_message_ephemeral=reply.ephemeral,
            )
        if kind == 4:
            answer["resource"] = {"type": kind, "message": message_json(reply, result.payload)}
        return _json(answer)

    async def _followup(self, request: web.Request) -> web.Response:
        body, files = await self._body(request)
        result = self._acknowledged(request)
        if result.original and result.original.loading and not result.original.deleted:
            reply = self._write(result.original, body, files)  # keeps the defer's visibility
        else:
            user_only = "0" not in result.payload["authorizing_integration_owners"]
            need(not user_only or result.followups < 5, "Maximum number of follow-up messages", 40094)
            reply = self._write(Reply(self._snowflake(), body.get("flags", 0)), body, files)
            result.followups += 1
            result.add(reply)
        return _json(message_json(reply, result.payload))

    async def _edit(self, request: web.Request) -> web.Response:
        result, wanted = self._acknowledged(request), request.match_info["id"]
        reply = (
            result.original
            if wanted == "@original"
            else next((r for r in result.replies if r.id == wanted), None)
        )
        need(reply and not reply.deleted, "Unknown Message", 10008, 404)
        if request.method == "DELETE":
            reply.deleted = True
            return web.Response(status=204)
        if request.method == "PATCH":
            body, files = await self._body(request)
            self._write(reply, body, files)
        return _json(message_json(reply, result.payload))

    async def _download(self, request: web.Request) -> web.Response:
        need(request.match_info["id"] in self._blobs, "no such attachment", 0, 404)
        return web.Response(body=self._blobs[request.match_info["id"]])

    def _acknowledged(self, request: web.Request) -> Result:
        result = self._results.get(request.match_info["token"])
        need(result and result.callback, "Unknown Webhook: no first response yet", 10015, 404)
        need(result.age <= self.token_lifetime, "Invalid Webhook Token", 50027, 401)
        return result

    async def _body(self, request: web.Request) -> tuple[Json, list[Upload]]:
        if request.content_type != "multipart/form-data":
            return await request.json(), []
        body, files = {}, []
        async for part in await request.multipart():
            if part.name == "payload_json":
                body = json.loads(await part.text())
            else:
                files.append(Upload(part.filename, bytes(await part.read())))
        need(self.may_attach_files or not files, "Missing Permissions", 50013, 403)
        need(all(len(f.data) <= self.attachment_limit for f in files), "Request entity too large", 40005, 413)
        return body, files

    def _write(self, reply: Reply, body: Json, files: list[Upload]) -> Reply:
        """Apply a create or an edit, leaving `reply` alone if the outcome is invalid."""
        state = {**vars(reply), "flags": reply.flags & ~LOADING | body.get("flags", 0) & ~EPHEMERAL}
        for key, empty in (("content", ""), ("embeds", []), ("components", []), ("allowed_mentions", None)):
            if key in body:
                state[key] = body[key] or empty
        kept = {str(a["id"]) for a in body.get("attachments", reply.attachments)}
        state["attachments"] = [a for a in reply.attachments if a["id"] in kept] + [
            {**self.store(*f), "description": a.get("description")}
            for f, a in zip(files, body.get("attachments", []), strict=False)
        ]
        state["files"] = {a["filename"]: self._blobs[a["id"]] for a in state["attachments"]}
        check_message(Reply(**state))
        vars(reply).update(state)
        return reply

    def store(self, filename: str, data: bytes) -> Json:
        key = self._snowflake()
        self._blobs[key] = data
        url = str(yarl.URL(self.url) / "cdn" / "attachments" / key / filename)
        attachment = {"id": key, "filename": filename, "size": len(data), "url": url, "proxy_url": url}
        content_type = mimetypes.guess_type(filename)[0]
        return {**attachment, "content_type": content_type} if content_type else attachment

    def _snowflake(self) -> str:
        return str(discord.utils.time_snowflake(discord.utils.utcnow()) + next(self._counter) % 2**22)
