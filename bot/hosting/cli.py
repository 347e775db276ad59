"""`overkill serve`, `doctor`, `backup` and `health`."""

import asyncio
import sys
from pathlib import Path

import click

from bot.runtime.health import Heartbeat
from bot.settings import SettingsError, load_settings
from dice_core.errors import DiceError

NEEDS_THE_HOST = 78  # EX_CONFIG. The systemd unit does not restart on it


class _Hosting(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except DiceError as error:
            click.echo(error, err=True)
            sys.exit(NEEDS_THE_HOST if isinstance(error, SettingsError) else 1)


hosting = _Hosting(context_settings={"token_normalize_func": str.lower})


@hosting.command()
@click.option("--sync", is_flag=True, help="Send the commands to Discord even if they seem unchanged.")
@click.option("--or-console", is_flag=True, help="With no token, open the console instead.")
def serve(sync: bool, or_console: bool) -> None:
    """Run the Discord bot."""
    from bot.frontends.discord import lifecycle
    from bot.frontends.terminal.app import play
    from bot.hosting.logs import start_logging

    settings = load_settings()
    if or_console and settings.token is None:
        click.echo(f"There is no DISCORD_TOKEN, so this is the console. {lifecycle.HOW_TO_GET_A_TOKEN}\n")
        sys.exit(play())
    start_logging(settings)
    asyncio.run(lifecycle.serve(settings, force_sync=sync))


@hosting.command()
def doctor() -> None:
    """Check the settings, data folder, database and token, and print the invite link."""
    from bot.hosting.doctor import examine

    sys.exit(0 if asyncio.run(examine()) else 1)


@hosting.command()
@click.argument("destination", required=False, type=click.Path(path_type=Path))
def backup(destination: Path | None) -> None:
    """Copy the SQLite database, even while the bot runs.

    DESTINATION is a new file or a folder. The default is `backups` in the data folder.
    """
    from bot.hosting.backup import back_up

    click.echo(f"Backed up to {back_up(load_settings(), destination)}")


@hosting.command()
def health() -> None:
    """Exit 0 if the bot is running and has lately been connected to Discord."""
    if problem := Heartbeat(load_settings()).problem():
        raise DiceError(problem)
    click.echo("The bot is connected.")
