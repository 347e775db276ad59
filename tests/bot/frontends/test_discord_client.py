"""Stopping and chores, in this process, where what they wait for can be made to fail."""

import asyncio
from contextlib import aclosing, asynccontextmanager

from bot.frontends.discord import client
from bot.runtime.workers import Workers
from bot.settings import Settings
from bot.storage.store import Store
from tests.support.loopback import TOKEN, FakeDiscord
from tests.support.loopback.launcher import redirect


@asynccontextmanager
async def running(folder, monkeypatch):
    """A bot with no workers, so a question for one waits for ever."""
    monkeypatch.setattr(Workers, "start", lambda _: None)
    settings = Settings(_env_file=None, DATABASE_URL=f"sqlite:///{folder}/data", data_dir=folder)
    async with FakeDiscord(deadline=30) as fake, aclosing(Store(settings)) as store:
        with redirect(fake.url):
            async with client.Overkill(settings, store) as bot:
                connection = asyncio.create_task(bot.start(TOKEN))
                await fake.until(lambda: fake.connected)
                yield fake, bot, store
                await bot.drain()
                await bot.finish()
            await connection


async def test_a_question_that_outlasts_the_stop_is_not_left_thinking(tmp_path, monkeypatch):
    monkeypatch.setattr(client, "_DRAIN_SECONDS", 0)
    async with running(tmp_path, monkeypatch) as (fake, bot, _):
        fake.requests.clear()
        asking = asyncio.create_task(fake.slash("stats", dice="2d6", secret="yes"))
        await fake.until(lambda: fake.requests)  # the deferral
        await bot.drain()
        assert "restarting" in (await asking).reply.text


async def test_a_chore_outlives_a_bug(tmp_path, monkeypatch):
    turns = []

    async def broken():
        turns.append(None)
        raise ZeroDivisionError

    monkeypatch.setattr(client, "_FLUSH_SECONDS", 0.01)
    async with running(tmp_path, monkeypatch) as (fake, _, store):
        store.counts.flush = broken
        await fake.until(lambda: turns[1:])
    assert len(turns) > 2  # the last is at the stop
