"""`launcher.py URL (script.py | -m module) [args]` runs a bot that can reach only the loopback Discord."""

import contextlib
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def redirect(url: str) -> Iterator[None]:
    """Point discord.py at `url`; aiohttp refuses any other origin before looking it up."""
    # Workers import this file too, and must not load these.
    from unittest import mock

    import aiohttp
    import discord
    import yarl

    origin = yarl.URL(url)
    if origin.host != "127.0.0.1":
        raise ValueError("the fake must be on 127.0.0.1")
    real_connect = aiohttp.BaseConnector.connect

    async def connect(self, request, *args, **kwargs):
        if request.proxy or (request.url.host, request.url.port) != (origin.host, origin.port):
            raise RuntimeError(f"the launcher blocked a connection to {request.url.origin()}")
        return await real_connect(self, request, *args, **kwargs)

    gateway = origin.with_scheme("ws") / "gateway"
    with (
        mock.patch.object(discord.http.Route, "BASE", f"{url}/api/v10"),  # the webhook adapter's too
        mock.patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway),
        mock.patch.object(discord.Asset, "BASE", f"{url}/cdn"),
        mock.patch.object(aiohttp.BaseConnector, "connect", connect),
        mock.patch.object(discord.Client, "before_identify_hook", mock.AsyncMock()),  # skips 5 s per shard
    ):
        yield


def _run_child(url: str, *argv: str) -> None:
    with redirect(url):
        if argv[0] == "-m":
            sys.argv, sys.path[0] = list(argv[1:]), str(Path.cwd())
            runpy.run_module(argv[1], run_name="__main__", alter_sys=True)
        else:
            sys.argv, sys.path[0] = list(argv), str(Path(argv[0]).resolve().parent)
            runpy.run_path(argv[0], run_name="__main__")


if __name__ == "__main__":
    _run_child(*sys.argv[1:])
