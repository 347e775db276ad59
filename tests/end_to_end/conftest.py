import pytest_asyncio

from tests.support.hosted import hosted


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(tmp_path_factory):
    """One bot for a whole file. Its tests keep apart by using different people and servers."""
    async with hosted(tmp_path_factory.mktemp("bot")) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def fake(shared_bot):
    yield shared_bot.fake
    assert shared_bot.fake.violations == []


@pytest_asyncio.fixture
async def bot(tmp_path):
    async with hosted(tmp_path) as bot:
        yield bot
