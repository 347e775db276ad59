"""Starting, checking and backing up, as a host does."""

import asyncio
import re
import shutil

import psutil
import pytest

from bot.frontends.discord.lifecycle import backoff_seconds
from tests.support.hosted import Bot, is_alive
from tests.support.loopback import TOKEN, FakeDiscord, Fault


@pytest.fixture
async def unstarted(tmp_path):
    async with FakeDiscord() as fake:
        yield Bot(fake, tmp_path)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "mistyped-secret"}, "Reset Token"),
        ({"DISCORD_TOKEN": "mistyped-secret\nx"}, "Reset Token"),
        ({"OVERKILL_WORKERS": "many"}, "OVERKILL_WORKERS"),
        ({"OVERKILL_SHARD_IDS": "0,2", "OVERKILL_SHARD_COUNT": "2"}, "each id must be below"),
        ({"DATABASE_URL": "mysql://me:mistyped-secret@/x"}, "DATABASE_URL"),
        ({"DATABASE_URL": "postgresql://me:a@mistyped-secret@/x"}, "%40"),
        ({"DATABASE_URL": "sqlite://"}, "sqlite:///path"),
    ],
)
async def test_bad_settings_get_plain_advice(unstarted, settings, advice):
    status, output = await unstarted.run("serve", **settings)
    assert status == 78
    assert advice in output
    assert not any(word in output for word in ("Traceback", "mistyped-secret", TOKEN))
    assert unstarted.fake.gateway.handshakes == []


async def test_a_token_reset_while_running_stops_the_bot(bot):
    await bot.fake.until(lambda: bot.fake.connected)
    await bot.fake.gateway.reset_token()
    assert await asyncio.wait_for(bot.process.wait(), 30) == 78
    assert "Reset Token" in bot.log


async def test_sigterm_during_start_up(unstarted):
    bot, fake = unstarted, unstarted.fake
    fake.faults += [Fault("/commands", 502)] * 4  # discord.py waits longer after each
    starting = asyncio.create_task(bot.run("serve"))
    await fake.until(lambda: len(fake.faults) < 4)
    (process,) = [child for child in psutil.Process().children() if fake.url in child.cmdline()]
    children = process.children()
    process.terminate()
    status, output = await starting
    assert (status, "Traceback" in output, fake.gateway.handshakes) == (0, False, [])
    await fake.until(lambda: not any(map(is_alive, children)))


async def test_sigterm_while_reconnecting(bot):
    fake = bot.fake
    await fake.slash("roll", dice="1d6")
    fake.gateway.is_silent = True
    fake.requests.clear()
    await fake.gateway.disconnect()
    await fake.until(lambda: fake.requests)
    assert await bot.stop() == 0


async def test_with_no_token_make_run_opens_the_console(unstarted):
    status, output = await unstarted.run("serve", "--or-console", DISCORD_TOKEN="")
    assert status == 0
    assert "this is the console" in output


async def test_commands_are_sent_only_when_they_change(bot):
    fake = bot.fake

    def syncs():
        return [method for method, path in fake.requests if path.endswith("/commands")].count("PUT")

    await bot.restart()
    assert syncs() == 1
    fake.application = {"integration_types_config": {"0": {}}}  # user install is off in the Portal
    await bot.restart()
    assert syncs() == 2
    assert {tuple(command["integration_types"]) for command in fake.commands[None]} == {(0,)}
    await bot.stop()
    await bot.start("--sync")
    assert syncs() == 3
    assert {handshake["intents"] for handshake in fake.gateway.handshakes} == {1}  # nothing privileged


async def test_with_no_install_configuration_no_install_type_is_named(unstarted):
    await unstarted.start()
    assert not any(command.get("integration_types") for command in unstarted.fake.commands[None])


async def test_an_entry_point_command_is_left_in_place(unstarted):
    fake, launch = unstarted.fake, {"name": "launch", "description": "Launch", "type": 4, "handler": 2}
    fake.commands[None] = [{**launch, "id": "7", "application_id": "8", "version": "1"}]
    await unstarted.start()
    assert "## 3" in (await fake.slash("roll", dice="3d1")).reply.text
    assert any(launch.items() <= command.items() for command in fake.commands[None])


async def test_a_failed_sync_is_tried_again_while_the_bot_runs(unstarted):
    fake = unstarted.fake
    fake.faults.append(Fault("/commands", 503))
    await unstarted.start()
    await fake.until(lambda: fake.commands.get(None))
    assert "## 3" in (await fake.slash("roll", dice="3d1")).reply.text


async def test_an_error_from_the_gateway_route_is_put_plainly(unstarted):
    unstarted.fake.faults.append(Fault("/gateway/bot", 503))
    status, output = await unstarted.run("serve")
    assert (status, "Traceback" in output, "503" in output) == (1, False, True)


async def test_the_log_times_each_command_and_holds_no_secret(bot):
    await bot.restart(OVERKILL_LOG_LEVEL="debug")
    await bot.fake.slash("roll", dice="1d987654", secret="yes")
    await bot.fake.slash("stats", dice="banana")
    await bot.stop()
    assert re.findall(r"(/\w+ \w+) in [\d.]+ ms", bot.log) == ["/roll answered", "/stats refused"]
    assert not any(word in bot.log for word in (TOKEN, "token-", "987654"))


async def test_a_newer_database_is_refused_untouched(bot):
    await bot.stop()
    bot.sql("UPDATE alembic_version SET version_num = '9999'")
    bot.sql("PRAGMA journal_mode = DELETE")
    before = bot.database.read_bytes()
    status, output = await bot.run("serve")
    assert (status, "newer release" in output) == (78, True)
    assert bot.database.read_bytes() == before


async def test_doctor(unstarted):
    status, output = await unstarted.run("doctor")
    assert status == 0, output
    assert "authorize?client_id=100000000000000001&scope=bot+applications.commands" in output
    assert not unstarted.database.exists()

    unstarted.database.write_text("not a database, but long enough to look like one")
    status, output = await unstarted.run("doctor", DISCORD_TOKEN="wrong")
    assert status == 1
    assert re.findall(r"FAIL  (\w+)", output) == ["Database", "Token"]

    unstarted.fake.application = {"interactions_endpoint_url": "https://example.com"}
    _, output = await unstarted.run("doctor", OVERKILL_DATA_DIR=str(unstarted.database))
    assert "cannot be written" in output and "Endpoint URL" in output


async def test_a_backup_of_a_live_database_restores(bot):
    await bot.fake.slash("macro save", name="sword", dice="8d1")
    assert (await bot.run("backup", "copy.sqlite3"))[0] == 0
    assert "exists already" in (await bot.run("backup", "copy.sqlite3"))[1]
    await bot.fake.slash("macro delete", name="sword")
    await bot.stop(kill=True)

    for leftover in bot.database.parent.glob("overkill.sqlite3*"):
        leftover.unlink()
    shutil.copy(bot.folder / "copy.sqlite3", bot.database)
    await bot.start()
    assert "## 8" in (await bot.fake.slash("roll", dice="sword")).reply.text


async def test_the_health_check_follows_the_gateway(unstarted):
    bot, gateway = unstarted, unstarted.fake.gateway
    bot.env["OVERKILL_UNHEALTHY_SECONDS"] = "1.5"

    async def becomes(expected):
        async with asyncio.timeout(60):
            while (await bot.run("health"))[0] != expected:
                pass

    await becomes(1)
    await bot.start()
    await becomes(0)
    gateway.is_down = True
    await gateway.disconnect()
    await becomes(1)
    assert "not been connected" in (await bot.run("health"))[1]
    gateway.is_down = False
    await becomes(0)


async def test_frequent_restarts_are_slowed(unstarted):
    unstarted.fake.connections_left = 100
    await unstarted.start()
    assert "100 connections are left today" in unstarted.log


@pytest.mark.parametrize("shards", [1, 16])
def test_a_crash_loop_never_uses_up_the_days_connections(shards):
    remaining, clock, day = 1000, 0, 86_400
    while (clock := clock + 1 + backoff_seconds(1000, remaining, day - clock, shards)) < day:
        remaining -= shards
    assert 0 < remaining < 100
