"""A Discord on 127.0.0.1 (gateway, REST and CDN) for the unmodified bot.

    async with FakeDiscord() as fake:
        await fake.spawn("-m", "bot", "serve")
        result = await fake.slash("stats", dice="4d12")
        await fake.user("bob").click(result.reply, "Full table (CSV)")

A request that breaks one of Discord's documented rules gets Discord's error and is recorded.
Leaving the block fails if any was, so the bot cannot swallow it.
"""

from tests.support.loopback.model import GUILD_ID, TOKEN, Fault, Reply, Upload
from tests.support.loopback.server import FakeDiscord

__all__ = ["GUILD_ID", "TOKEN", "FakeDiscord", "Fault", "Reply", "Upload"]
