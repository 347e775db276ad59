"""Checks all that the bot needs, and changes nothing in the database."""

import logging
import tempfile
from contextlib import aclosing

from bot.frontends.discord.lifecycle import check_token
from bot.settings import Settings, load_settings
from bot.storage.schema import REVISION
from bot.storage.store import Store
from dice_core.errors import DiceError


async def examine() -> bool:
    """Print a line for each check, and return whether all passed."""
    logging.disable()  # each cause is reported here
    try:
        settings = load_settings()
    except DiceError as error:
        print(f"FAIL  Settings: {error}")
        return False
    print("ok    Settings")
    is_well = True
    for subject, check in {"Data folder": _folder, "Database": _database, "Token": _token}.items():
        try:
            print(f"ok    {subject}: {await check(settings)}")
        except DiceError as error:
            print(f"FAIL  {subject}: {error}")
            is_well = False
    return is_well


async def _folder(settings: Settings) -> str:
    folder = settings.data_dir
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise DiceError(f"{folder} cannot be written ({error.strerror}). Set OVERKILL_DATA_DIR.") from None
    return str(folder)


async def _database(settings: Settings) -> str:
    url = settings.database
    place = f"{url.host}/{url.database}" if url.host else url.database
    async with aclosing(Store(settings)) as store:
        try:
            revision = await store.database.revision()
        except DiceError as error:
            cause = error.__cause__ or error
            raise DiceError(f"{place}: {str(cause) or type(cause).__name__}") from None
    state = {None: "will be set up at the first start", REVISION: "is up to date"}
    return f"{place} {state.get(revision, 'will be upgraded at the next start')}"


async def _token(settings: Settings) -> str:
    application = await check_token(settings)
    if application.has_endpoint_url:
        raise DiceError(
            "it works, but no command will arrive until Interactions Endpoint URL is emptied in the Portal."
        )
    for_users = application.user_invite or "first turn on User Install in the Portal, under Installation"
    return (
        f"logged in as {application.name}\n\n"
        f"Add it to a server: {application.server_invite}\nAdd it to your account: {for_users}"
    )
