"""URLs as hosts paste them, against a stand-in server on loopback and a real one where there is one."""

import asyncio
import os
import struct
import sys
from contextlib import aclosing, contextmanager, suppress

import pytest
from sqlalchemy import make_url, text

from bot.settings import Settings, SettingsError
from bot.storage.connection import connection_arguments
from bot.storage.store import Store
from dice_core import DiceError

ASKS_FOR_TLS = struct.pack("!i", 80877103)
NOBODY = 65534


class Doorman:
    """Speaks just enough PostgreSQL to decline TLS, note who knocks and turn them away."""

    def __init__(self):
        self.greetings, self.port = [], 0

    async def serve(self, reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while (packet := await self._packet(reader)) == ASKS_FOR_TLS:
                writer.write(b"N")
            words = packet[4:].decode().split("\0")
            self.greetings.append(dict(zip(words[::2], words[1::2], strict=True)))
            refusal = b"SFATAL\0C53300\0Mfull\0\0"
            writer.write(b"E" + struct.pack("!i", 4 + len(refusal)) + refusal)
        writer.close()

    async def _packet(self, reader):
        (size,) = struct.unpack("!i", await reader.readexactly(4))
        return await reader.readexactly(size - 4)

    async def knock(self, query=""):
        settings = Settings(DATABASE_URL=f"postgresql://ann:secret@127.0.0.1:{self.port}/dice?{query}")
        async with aclosing(Store(settings)) as store:
            with pytest.raises(DiceError, match="cannot be used"):
                await store.database.revision()


@pytest.fixture
async def doorman():
    pytest.importorskip("asyncpg")
    doorman = Doorman()
    async with await asyncio.start_server(doorman.serve, "127.0.0.1", 0) as server:
        doorman.port = server.sockets[0].getsockname()[1]
        yield doorman


def arguments_for(query):
    return connection_arguments(make_url(f"postgresql+asyncpg://ann:secret@127.0.0.1/dice?{query}"))[1]


@contextmanager
def without_root():
    """Root can read any folder."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(sys.platform == "win32", reason="uses the permissions of POSIX")
async def test_a_home_that_cannot_be_read_is_no_obstacle(doorman, tmp_path, monkeypatch):
    await doorman.knock()  # imports all that connecting needs, while that is still allowed
    (tmp_path / "home").mkdir(mode=0)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setitem(Settings.model_config, "env_file", None)
    with without_root():
        await doorman.knock()
    assert [greeting["user"] for greeting in doorman.greetings] == ["ann", "ann"]


def test_a_readable_home_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    arguments_for("")
    assert os.environ["HOME"] == str(tmp_path)


async def test_only_the_servers_own_settings_are_sent_to_it(doorman, caplog):
    await doorman.knock(
        "connect_timeout=10&channel_binding=prefer&gssencmode=disable&keepalives=1"
        "&fallback_application_name=dice&options=endpoint%3Dquiet-sun"
    )
    (greeting,) = doorman.greetings
    assert set(greeting) - {"", "user", "database", "client_encoding"} == {"application_name", "options"}
    assert (greeting["application_name"], greeting["options"]) == ("dice", "endpoint=quiet-sun")
    assert "does not use these parts of DATABASE_URL: keepalives." in caplog.text


@pytest.mark.parametrize(
    ("query", "seconds"), [("", 3), ("connect_timeout=15", 15), ("connect_timeout=0", None)]
)
def test_connect_timeout(query, seconds):
    assert arguments_for(query)["timeout"] == seconds


async def test_channel_binding_is_replaced_by_a_check_of_the_certificate(doorman, caplog):
    await doorman.knock("channel_binding=require")
    assert doorman.greetings == []  # it offers no TLS, so it is told nothing
    assert "asks for channel binding" in caplog.text and "secret" not in caplog.text
    assert arguments_for("sslmode=require&channel_binding=require")["ssl"] is True
    own = make_url(arguments_for("sslmode=require&channel_binding=require&sslrootcert=ca.pem")["dsn"])
    assert own.query == {"sslmode": "verify-full", "sslrootcert": "ca.pem"}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("connect_timeout=soon", "whole number"),
        ("gssencmode=require", "`gssencmode=require`"),
        ("require_auth=scram-sha-256", "`require_auth=scram-sha-256`"),
        ("channel_binding=require&sslmode=disable", "`channel_binding=require`"),
        ("sslrootcert=system&sslmode=require", "needs `sslmode=verify-full`"),
        ("sslrootcert=system&sslcert=me.pem", "`sslcert` needs"),
    ],
)
def test_a_demand_that_cannot_be_met_is_refused_by_name(query, cause):
    with pytest.raises(SettingsError, match=cause):
        arguments_for(query)


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_real_server_accepts_what_is_left(database_url):
    extras = {"connect_timeout": "10", "channel_binding": "prefer", "options": "-c work_mem=5MB"}
    url = Settings(DATABASE_URL=database_url).database.update_query_dict(extras)
    settings = Settings(DATABASE_URL=url.render_as_string(hide_password=False))
    async with aclosing(Store(settings)) as store, store.database.reading() as connection:
        assert await connection.scalar(text("SHOW work_mem")) == "5MB"
