"""The discord.py client, where everything is wired together."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord.app_commands import Choice

from bot.features import all_commands, find_command
from bot.framework.prepare import StorageError
from bot.frontends.discord import message as jobs
from bot.frontends.discord.autocomplete import suggestions
from bot.frontends.discord.buttons import Buttons
from bot.frontends.discord.interaction import Exchange, Services
from bot.frontends.discord.registration import sync_commands
from bot.frontends.discord.session import DiscordSession, Slash, caller_of
from bot.runtime.health import Heartbeat
from bot.runtime.throttle import Pacer
from bot.runtime.workers import Workers
from bot.settings import Settings
from bot.storage import Store
from dice_core.errors import DiceError
from dice_core.notation import parse

_log = logging.getLogger("overkill")

_FLUSH_SECONDS = 5
_REVIEW_SECONDS = 3_600
_DRAIN_SECONDS = 20  # with the rest of stopping, less than the files in deploy/ wait before they kill
_APOLOGY_SECONDS = 3
_DAY = 86_400


class Overkill(discord.AutoShardedClient):
    def __init__(self, settings: Settings, store: Store, *, force_sync: bool = False) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),  # only to hear when the bot is removed
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        self._settings, self._store, self._force_sync = settings, store, force_sync
        heavy = [command.name for command in all_commands() if command.is_heavy]
        self._workers = Workers(settings, partial(jobs.warm_up, heavy))
        self._services = Services(self._workers, Pacer(), Buttons(settings.button_days))
        self._heartbeat = Heartbeat(settings)
        self._in_flight: set[asyncio.Task[object]] = set()
        self._chores: list[asyncio.Task[None]] = []
        self._servers_changed = asyncio.Event()
        self._stopping = asyncio.Event()

    async def setup_hook(self) -> None:
        self._workers.start()
        parse("(1d20)")  # builds the parser now, and not while someone waits for a roll
        await sync_commands(self, all_commands(), force=self._force_sync)
        self._chores = [asyncio.create_task(chore()) for chore in (self._beat, self._flush, self._review)]

    async def drain(self) -> None:
        """Take no more questions, and answer those in flight, if only to say that the bot is restarting."""
        self._stopping.set()
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=_DRAIN_SECONDS)
        for task in self._in_flight:
            task.cancel()
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=_APOLOGY_SECONDS)

    async def finish(self) -> None:
        """Undo `setup_hook`, which must not be running, and save the counts."""
        self._servers_changed.set()
        await asyncio.gather(*self._chores, self._workers.close())
        await _attempt(self._store.counts.flush)
        self._heartbeat.stop()

    async def on_ready(self) -> None:
        _log.info("Connected as %s, in %d servers", self.user, len(self.guilds))
        self._servers_changed.set()

    async def on_guild_join(self, _guild: discord.Guild) -> None:
        self._servers_changed.set()

    on_guild_remove = on_guild_join

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        session = DiscordSession(caller_of(interaction), self._store)
        if interaction.type is discord.InteractionType.autocomplete:
            await _complete(interaction, session)
            return
        task = asyncio.current_task()
        assert task
        self._in_flight.add(task)
        try:
            await Exchange(interaction, session, self._services).run(is_closing=self._stopping.is_set())
        finally:
            self._in_flight.discard(task)

    def _has_left(self, server_id: int) -> bool | None:
        """A server in an outage is still listed. Only its own shard can tell, and only while connected."""
        shard = self.get_shard((server_id >> 22) % (self.shard_count or 1))
        if shard is None or shard.is_closed() or not self.is_ready():
            return None
        return self.get_guild(server_id) is None

    async def _beat(self) -> None:
        while await _pause(self._stopping, self._heartbeat.interval):
            if self.shards and not any(shard.is_closed() for shard in self.shards.values()):
                self._heartbeat.beat()

    async def _flush(self) -> None:
        while await _pause(self._stopping, _FLUSH_SECONDS):
            await _attempt(self._store.counts.flush)

    async def _review(self) -> None:
        grace_seconds = self._settings.removed_server_days * _DAY
        while True:
            await _pause(self._servers_changed, _REVIEW_SECONDS)
            self._servers_changed.clear()
            if self._stopping.is_set():
                return
            await _attempt(self._store.button_states.expire)
            await _attempt(lambda: self._store.servers.review(self._has_left, grace_seconds))


async def _attempt(chore: Callable[[], Awaitable[None]]) -> None:
    """A chore that fails is tried again at its next turn."""
    try:
        with suppress(StorageError):  # logged where it arose
            await chore()
    except Exception:
        _log.exception("Unexpected error in a chore")


async def _pause(interruption: asyncio.Event, seconds: float) -> bool:
    """Wait, and say whether the whole time passed."""
    with suppress(TimeoutError):
        await asyncio.wait_for(interruption.wait(), seconds)
    return not interruption.is_set()


async def _complete(interaction: discord.Interaction, session: DiscordSession) -> None:
    slash, offers = Slash.of(interaction), []
    with suppress(DiceError):  # the command may be one that Discord has not yet forgotten
        if option := find_command(slash.name).options.get(slash.focused or ""):
            offers = await suggestions(option, slash.texts[option.name], session)
    with suppress(discord.HTTPException):  # the next keystroke asks again
        await interaction.response.autocomplete([Choice(name=offer, value=offer) for offer in offers])
