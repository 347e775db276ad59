"""What release 1.0 stored means the same today.

`played-0001.sqlite3` was written by that release, and `played-0001.json` holds what it answered. Its
names and texts are those that plain speech would read another way. Neither file is ever changed.
"""

import json
import shutil
import sqlite3
from contextlib import aclosing, closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData
from sqlalchemy.ext.asyncio import create_async_engine

from bot.settings import Settings
from bot.storage.records import Caller
from bot.storage.store import Store
from tests.support.hosted import hosted

DATABASE = Path(__file__).with_name("played-0001.sqlite3")
RELEASED = json.loads(DATABASE.with_suffix(".json").read_text("utf-8"))


@pytest.mark.parametrize(("line", "answer"), RELEASED["answers"].items())
def test_macros_and_creatures_give_the_same_answers(player, tmp_path, line, answer):
    (tmp_path / "data").mkdir()
    shutil.copy(DATABASE, tmp_path / "data" / "overkill.sqlite3")
    data = player.json(line)
    assert (data["party_wins"] if "party_wins" in data else data["results"][0]["mean"]) == pytest.approx(
        answer
    )


def _fill_as_released(connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.storage:migrations")
    command.upgrade(config, "0001")
    tables = MetaData()
    tables.reflect(connection, only=["saved", "keepsakes"])
    with closing(sqlite3.connect(f"file:{DATABASE}?immutable=1", uri=True)) as released:
        released.row_factory = sqlite3.Row
        for name, table in tables.tables.items():
            connection.execute(
                table.insert(), [dict(row) for row in released.execute(f"SELECT * FROM {name}")]
            )


async def test_pending_secrets_and_old_buttons_still_work(database_url, tmp_path):
    settings = Settings(DATABASE_URL=database_url)
    engine = create_async_engine(settings.database)
    async with engine.begin() as connection:
        await connection.run_sync(_fill_as_released)
    await engine.dispose()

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
    assert (len(saved.macros), len(saved.creatures), saved.creatures["rat"]) == (
        13,
        11,
        "1d4 hp:4 ac:10 hit:100%",
    )
