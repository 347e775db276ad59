"""What a bot may do with an interaction's token: respond once, then follow up, edit and delete."""

import json
import re
from typing import Protocol

from aiohttp import web

from tests.support.loopback.cdn import Cdn
from tests.support.loopback.components import Json
from tests.support.loopback.model import (
    AUTOCOMPLETE,
    COMMAND,
    COMPONENTS_V2,
    DEFER,
    DEFER_UPDATE,
    EPHEMERAL,
    LOADING,
    OPEN_FORM,
    SEND,
    SILENT,
    SUBMISSION,
    SUGGEST,
    UPDATE,
    Form,
    Reply,
    Result,
    Upload,
)
from tests.support.loopback.payloads import json_response, message_json, snowflake
from tests.support.loopback.rules import check_choices, check_form, check_message, need


class Conditions(Protocol):
    """The state of Discord, which a test may change at any moment."""

    results: dict[str, Result]
    cdn: Cdn
    deadline: float
    token_lifetime: float
    attachment_limit: int
    may_attach_files: bool


class Responses:
    def __init__(self, fake: Conditions):
        self._fake = fake

    async def respond(self, request: web.Request) -> web.Response:
        body, files = await self._body(request)
        result = self._fake.results.get(request.match_info["token"])
        need(result, "Unknown interaction", 10062, 404)
        latency, kind, data = result.age, body["type"], body.get("data") or {}
        need(not result.callback, "Interaction has already been acknowledged", 40060)
        is_in_time = latency <= self._fake.deadline
        need(is_in_time, f"Unknown interaction: first response after {latency:.2f} s", 10062, 404)
        need(kind in _allowed_responses(result), f"callback type {kind} is not allowed here")
        result.original = self._carry_out(result, kind, data, files)
        if kind in (SEND, DEFER) and result.payload["type"] == COMMAND:
            result.original.typed_options = _typed_options(result.payload["data"])
        result.latency, result.callback = latency, kind
        result.acknowledged.set()
        if "with_response" not in request.query:
            return web.Response(status=204)
        return json_response(_callback_json(result))

    async def follow_up(self, request: web.Request) -> web.Response:
        body, files = await self._body(request)
        result = self._acknowledged(request)
        if result.callback == DEFER:
            need(not result.original.deleted, "a follow-up may fail once the deferral is deleted", 10008, 404)
            if result.original.loading:  # fills it, and keeps its visibility
                return json_response(message_json(self._change(result, result.original, body, files)))
        user_only = "0" not in result.payload["authorizing_integration_owners"]
        need(not user_only or result.followups < 5, "Maximum number of follow-up messages", 40094)
        reply = self._send(result, body, files)
        result.followups += 1
        return json_response(message_json(reply))

    async def edit(self, request: web.Request) -> web.Response:
        result, wanted = self._acknowledged(request), request.match_info["id"]
        reply = {"@original": result.original, **{reply.id: reply for reply in result.replies}}.get(wanted)
        need(reply and not reply.deleted, "Unknown Message", 10008, 404)
        if request.method == "DELETE":
            reply.deleted = True
            return web.Response(status=204)
        if request.method == "PATCH":
            self._change(result, reply, *await self._body(request))
        return json_response(message_json(reply))

    def _carry_out(self, result: Result, kind: int, data: Json, files: list[Upload]) -> Reply | None:
        """Act on a first response, and return the message that `@original` now means."""
        if kind == SEND:
            return self._send(result, data, files)
        if kind == UPDATE:
            need(not result.source.deleted, "Unknown Message", 10008, 404)
            return self._change(result, result.source, data, files)
        if kind in (DEFER, DEFER_UPDATE):
            need(not data.get("flags", 0) & ~EPHEMERAL, "a deferral carries only the ephemeral flag")
            if kind == DEFER_UPDATE:
                return result.source
            result.replies.append(_blank(result, data.get("flags", 0) | LOADING))
            return result.replies[-1]
        if kind == OPEN_FORM:
            form = Form(data["custom_id"], data["title"], data["components"])
            check_form(form)
            result.form = form
        else:
            check_choices(data["choices"])
            result.choices = data["choices"]
        return None

    def _send(self, result: Result, body: Json, files: list[Upload]) -> Reply:
        reply = self._change(result, _blank(result, body.get("flags", 0)), body, files)
        reply.notified = _notified(reply)
        return reply

    def _change(self, result: Result, reply: Reply, body: Json, files: list[Upload]) -> Reply:
        """Write `body` into a message, leaving it alone if the outcome is invalid."""
        flags = body.get("flags", reply.flags)
        need(flags & COMPONENTS_V2 or not reply.flags & COMPONENTS_V2, "the Components V2 flag was removed")
        state = {**vars(reply), "flags": flags & ~(EPHEMERAL | LOADING) | reply.flags & EPHEMERAL}
        for key, empty in (("content", ""), ("embeds", []), ("components", []), ("allowed_mentions", None)):
            if key in body:
                state[key] = body[key] or empty
        listed = {str(a["id"]): a for a in body.get("attachments", reply.attachments)}
        kept = [a for a in reply.attachments if a["id"] in listed]
        state["attachments"] = kept + [
            {**self._fake.cdn.store(*file), "description": listed.get(str(index), {}).get("description")}
            for index, file in enumerate(files)
        ]
        state["files"] = {a["filename"]: reply.files[a["filename"]] for a in kept} | dict(files)
        check_message(Reply(**state))
        vars(reply).update(state)
        if reply not in result.replies:
            result.replies.append(reply)
        return reply

    def _acknowledged(self, request: web.Request) -> Result:
        result = self._fake.results.get(request.match_info["token"])
        need(result and result.callback, "Unknown Webhook: no first response yet", 10015, 404)
        need(result.age <= self._fake.token_lifetime, "Invalid Webhook Token", 50027, 401)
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
        need(self._fake.may_attach_files or not files, "Missing Permissions", 50013, 403)
        fit = all(len(file.data) <= self._fake.attachment_limit for file in files)
        need(fit, "Request entity too large", 40005, 413)
        return body, files


def _allowed_responses(result: Result) -> set[int]:
    kind = result.payload["type"]
    if kind == AUTOCOMPLETE:
        return {SUGGEST}
    updates = {UPDATE, DEFER_UPDATE} if result.source else set()
    return {SEND, DEFER} | updates | (set() if kind == SUBMISSION else {OPEN_FORM})


def _blank(result: Result, flags: int) -> Reply:
    flags |= EPHEMERAL if result.forced_private else 0
    return Reply(snowflake(), flags, seen_by=result.user_id, channel_id=result.payload["channel_id"])


def _notified(reply: Reply) -> set[int]:
    if reply.flags & (EPHEMERAL | SILENT):
        return set()
    mentioned = {int(user) for user in re.findall(r"<@!?(\d+)>", reply.text)}
    allowed = reply.allowed_mentions
    if allowed is None or "users" in allowed.get("parse", []):
        return mentioned
    return mentioned & {int(user) for user in allowed.get("users", [])}


def _typed_options(node: Json) -> Json:
    typed = {}
    for option in node.get("options", []):
        typed |= {option["name"]: option["value"]} if "value" in option else _typed_options(option)
    return typed


def _callback_json(result: Result) -> Json:
    answer = {"interaction": {"id": result.payload["id"], "type": result.payload["type"]}}
    if reply := result.original:
        answer["interaction"].update(
            response_message_id=reply.id,
            response_message_loading=reply.loading,
            response_message_ephemeral=reply.ephemeral,
        )
    if result.callback in (SEND, UPDATE):
        answer["resource"] = {"type": result.callback, "message": message_json(reply)}
    return answer
