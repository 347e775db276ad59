"""What each release stored means the same today.

`played-0001.sqlite3` was written by release 1.0, with names and texts that plain speech would read
another way. `played-0002.sqlite3` was written by 1.1, with awkward creatures. Beside each is what that
release answered. None of these files is ever changed.
"""

import asyncio
import json
import shutil
import sqlite3
from contextlib import aclosing, closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.settings import Settings
from bot.storage.records import Caller, Owner
from bot.storage.store import Store
from tests.support.hosted import hosted

DATABASE = Path(__file__).with_name("played-0001.sqlite3")
RELEASED = json.loads(DATABASE.with_suffix(".json").read_text("utf-8"))
SECOND_DATABASE = DATABASE.with_name("played-0002.sqlite3")
SECOND = json.loads(SECOND_DATABASE.with_suffix(".json").read_text("utf-8"))


@pytest.mark.parametrize(("line", "answer"), RELEASED["answers"].items())
def test_macros_and_creatures_give_the_same_answers(player, tmp_path, line, answer):
    (tmp_path / "data").mkdir()
    shutil.copy(DATABASE, tmp_path / "data" / "overkill.sqlite3")
    data = player.json(line)
    assert (data["party_wins"] if "party_wins" in data else data["results"][0]["mean"]) == pytest.approx(
        answer
    )


def _fill_as_released(connection, revision, file, names):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.storage:migrations")
    command.upgrade(config, revision)
    tables = MetaData()
    tables.reflect(connection, only=names)
    with closing(sqlite3.connect(f"file:{file}?immutable=1", uri=True)) as released:
        released.row_factory = sqlite3.Row
        for name, table in tables.tables.items():
            connection.execute(
                table.insert(), [dict(row) for row in released.execute(f"SELECT * FROM {name}")]
            )


async def _run(settings, function, *arguments):
    engine = create_async_engine(settings.database)
    async with engine.begin() as connection:
        await connection.run_sync(function, *arguments)
    await engine.dispose()


async def test_pending_secrets_and_old_buttons_still_work(database_url, tmp_path):
    settings = Settings(DATABASE_URL=database_url)
    await _run(settings, _fill_as_released, "0001", DATABASE, ["saved", "keepsakes"])

    async with hosted(tmp_path, DATABASE_URL=database_url) as bot:
        message = (await bot.fake.slash("roll", dice="1d6")).reply
        for name, button in RELEASED["buttons"].items():
            message.buttons[0]["custom_id"] = button["id"]
            reply = (
                await bot.fake.user("gm" if name == "gm" else "alice").click(message, "Roll again")
            ).reply
            assert button["last_line"] in reply.text + reply.files.get("secret.txt", b"").decode(), name
            assert ("chart.png" in reply.files) == (name == "chart")
    async with aclosing(Store(settings)) as store:
        saved = await store.saved.usable_by(Caller(0))
        texts = await store.saved.texts(Owner("user", 0), "creature")
    assert (len(saved.macros), len(texts), texts["rat"]) == (13, 11, "1d4 hp:4 ac:10 hit:100%")


@pytest.fixture
def second_format(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    settings = Settings(DATABASE_URL=database_url)
    asyncio.run(_run(settings, _fill_as_released, "0002", SECOND_DATABASE, ["saved", "server_settings"]))
    return settings


def test_creatures_saved_as_text_give_the_same_answers_to_the_same_people(second_format, player):
    for line, then in SECOND["answers"].items():
        reply, context = player.shown(line)
        assert context.error is None, line
        data = reply.data()
        now = data.get("party_wins") or data["results"][0]["mean"]
        assert (now, context.visibility.name) == (pytest.approx(then["answer"]), then["visibility"]), line
    assert player.json("/creature list") == SECOND["creatures"]
    assert player.json("/settings")["settings"]["buttons"] is False


def test_a_macro_inside_an_upgraded_creature_is_still_live(second_format, player):
    player.reply("/macro save claws 10")
    player.reply("/macro save gone 7")
    assert player.result("/damage cat hit:100%")["mean"] == 10
    assert player.result("/damage orphan hit:100%")["mean"] == 7


@pytest.mark.parametrize("stats", ["1d6 hp:9 ac:high", "1d6 wings:2", ""])
def test_a_creature_that_cannot_be_read_is_kept_and_stops_nothing(second_format, player, stats):
    change = text("UPDATE saved SET text = :stats WHERE name = 'twin'").bindparams(stats=stats)
    asyncio.run(_run(second_format, lambda connection: connection.execute(change)))
    assert player.json("/creature list")["me"] == SECOND["creatures"]["me"] | {"twin": stats}
    assert "`twin`" in player.refusal("/encounter brom vs twin")
    assert player.json("/encounter brom vs grok")
