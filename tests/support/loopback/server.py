"""The test's handle on the whole, and the routes that lead to each part."""

from __future__ import annotations

import asyncio
import contextlib
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import discord
from aiohttp import web

from tests.support.loopback.cdn import Cdn
from tests.support.loopback.components import Json
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.model import APP_ID, BOT_USER, PLACES, TOKEN, Fault, Reply, Result
from tests.support.loopback.payloads import json_response, member_json, message_json, snowflake
from tests.support.loopback.people import User
from tests.support.loopback.registry import Registry
from tests.support.loopback.responses import Responses
from tests.support.loopback.rules import Refused, need

LAUNCHER = Path(__file__).with_name("launcher.py")


class FakeDiscord:
    """`slash`, `autocomplete`, `click`, `choose` and `submit` act as alice in the one guild; see `user`.

    They return once the bot has responded, no reply is left "thinking", and `quiet`
    seconds have passed with no request. For work that comes later, such as the edit
    after a deferred update, use `await fake.until(lambda: ...)`.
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
        self.cdn = Cdn()
        self.results: dict[str, Result] = {}  # by interaction token
        self._last_request = 0.0
        self._stack = contextlib.AsyncExitStack()
        alice = self.user("alice")
        self.slash, self.autocomplete, self.click = alice.slash, alice.autocomplete, alice.click
        self.choose, self.submit = alice.choose, alice.submit

    def user(self, name: str, **circumstances: Any) -> User:
        """Someone to act as. The keywords are the fields of `User`."""
        return User(self, name, **circumstances)

    async def __aenter__(self) -> FakeDiscord:
        app = web.Application(
            middlewares=[self._middleware], client_max_size=11 * self.attachment_limit + 2**20
        )
        api, registry, responses = "/api/v10", Registry(self.commands), Responses(self)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/cdn/attachments/{id}/{name}", self.cdn.download)
        app.router.add_get(api + "/{what:users/@me|oauth2/applications/@me|gateway/bot}", self._about)
        app.router.add_route("*", api + "/applications/{app}/commands", registry.serve)
        app.router.add_route("*", api + "/applications/{app}/guilds/{guild}/commands", registry.serve)
        app.router.add_post(api + "/interactions/{id}/{token}/callback", responses.respond)
        app.router.add_post(api + "/webhooks/{app}/{token}", responses.follow_up)
        app.router.add_route("*", api + "/webhooks/{app}/{token}/messages/{id}", responses.edit)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        self._stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        self.cdn.url = self.url + "/cdn"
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
        for record in (self.requests, self.results, self.cdn.blobs):
            record.clear()

    async def until(self, condition: Callable[[], Any]) -> None:
        end = time.monotonic() + self.timeout
        while not condition():
            if time.monotonic() > end:
                raise TimeoutError(f"still waiting after {self.timeout} s; violations: {self.violations}")
            await asyncio.sleep(0.005)

    async def interact(self, user: User, kind: int, data: Json, source: Reply | None = None) -> Result:
        await self.until(lambda: self.connected)
        payload = self._interaction_json(user, kind, data)
        if source:
            payload["message"] = message_json(source)
        result = self.results[payload["token"]] = Result(payload, source, user.forced_private)
        await self.gateway.dispatch("INTERACTION_CREATE", payload, payload.get("guild_id", 0))

        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self.deadline):
                await result.acknowledged.wait()
        if not result.callback:
            self.violations.append(
                f"no response to {data.get('name') or data['custom_id']} in {self.deadline} s"
            )
        await self.until(lambda: not result.is_thinking)
        await self.until(lambda: time.monotonic() - self._last_request > self.quiet)
        return result

    def _interaction_json(self, user: User, kind: int, data: Json) -> Json:
        key, person, channel, guild_id = snowflake(), user.json, user.channel_json, user.server_id
        owners = {"1": person["id"]} if user.install == "user" else {"0": guild_id or "0"}
        permissions = discord.Permissions(
            attach_files=self.may_attach_files, embed_links=True, send_messages=True
        )
        payload = {
            "id": key,
            "application_id": APP_ID,
            "type": kind,
            "token": f"token-{key}",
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
        if not guild_id:
            return {**payload, "user": person}
        permissions.manage_guild = user.manages
        return {
            **payload,
            "guild_id": guild_id,
            "guild": {"id": guild_id, "locale": "en-US", "features": []},
            "member": {**member_json(person), "permissions": str(permissions.value)},
        }

    @web.middleware
    async def _middleware(self, request: web.Request, handler: Any) -> web.StreamResponse:
        self.requests.append((request.method, request.path))
        try:
            need(not request.match_info.http_exception, "route not implemented by the fake", 0, 404)
            needs_token = request.path.startswith("/api/") and "token" not in request.match_info
            if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
                return json_response({"message": "401: Unauthorized", "code": 0}, 401)
            fault = next((fault for fault in self.faults if fault.where in request.path), None)
            if fault is None:
                return await handler(request)
            self.faults.remove(fault)
            if fault.after_handling:
                await handler(request)
            if fault.status is None:
                request.transport.abort()
                return web.Response()
            return json_response(
                {"message": "fault", "code": fault.code, "retry_after": 0.1}, fault.status, Via="1.1 google"
            )
        except Refused as error:
            if error.is_violation:
                self.violations.append(f"{request.method} {request.path}: {error} ({error.code})")
            return json_response({"message": str(error), "code": error.code}, error.status)
        finally:
            self._last_request = time.monotonic()
            if result := self.results.get(request.match_info.get("token")):
                result.answered_after = result.age

    async def _about(self, request: web.Request) -> web.Response:
        what = request.match_info["what"]
        if what == "users/@me":
            return json_response(BOT_USER)
        if what == "gateway/bot":
            limit = {
                "total": 1000,
                "remaining": self.connections_left,
                "reset_after": 60_000,
                "max_concurrency": 1,
            }
            return json_response(
                {"url": self.gateway.url, "shards": self.shards, "session_start_limit": limit}
            )
        about = {"id": APP_ID, "name": "bot", "description": "", "icon": None, "verify_key": "", "flags": 0}
        return json_response(
            {
                **about,
                "owner": BOT_USER,
                "bot_public": True,
                "bot_require_code_grant": False,
                **self.application,
            }
        )
