"""The app's commands: listing them, and overwriting them in bulk."""

from aiohttp import web

from tests.support.loopback.components import Json
from tests.support.loopback.model import APP_ID, ENTRY_POINT, SLASH_COMMAND
from tests.support.loopback.payloads import json_response, snowflake
from tests.support.loopback.rules import ENTRY_POINT_LEFT_OUT, check_command, check_size, need


class Registry:
    def __init__(self, commands: dict[str | None, list[Json]]):
        self._commands = commands

    async def serve(self, request: web.Request) -> web.Response:
        need(request.method in ("GET", "PUT"), "route not implemented by the fake", 0, 405)
        guild = request.match_info.get("guild")
        commands = self._commands.get(guild, [])
        if request.method == "PUT":
            old, commands = commands, await request.json()
            _check_overwrite(old, commands)
        if commands or request.method == "PUT":
            # A test may have seeded a command with no more than its name and type.
            self._commands[guild] = [_completed(command, guild) for command in commands]
        return json_response(self._commands.get(guild, []))


def _completed(command: Json, guild: str | None) -> Json:
    common = {"id": snowflake(), "application_id": APP_ID, "type": SLASH_COMMAND, "description": ""}
    return {**common, "version": "1", **({"guild_id": guild} if guild else {}), **command}


def _of_type(commands: list[Json], kind: int) -> list[Json]:
    return [command for command in commands if command.get("type", SLASH_COMMAND) == kind]


def _check_overwrite(old: list[Json], new: list[Json]) -> None:
    slash = _of_type(new, SLASH_COMMAND)
    check_size("commands", slash, 100)
    for command in slash:
        need(check_command(command) <= 8000, f"/{command['name']} is over 8000 characters")
    need(
        _of_type(new, ENTRY_POINT) or not _of_type(old, ENTRY_POINT),
        "You cannot remove this app's Entry Point command in a bulk update operation",
        ENTRY_POINT_LEFT_OUT,
    )
