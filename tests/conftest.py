import os
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from bot.frontends.terminal.context import TerminalSession
from tests.support.player import Player

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No test sees the developer's token, `.env` or data."""
    for name in [*os.environ]:
        if name.startswith("OVERKILL_") or name in ("DISCORD_TOKEN", "DATABASE_URL"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("OVERKILL_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def player():
    with TerminalSession(Random(1)) as session:
        yield Player(session)
