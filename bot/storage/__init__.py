"""Everything that Overkill remembers."""

from sqlalchemy import URL, delete

from bot.framework.reply import Json
from bot.storage import schema
from bot.storage.button_states import ButtonStates
from bot.storage.counts import FaceCounts
from bot.storage.database import Database
from bot.storage.recent import RecentRolls
from bot.storage.saved import Owner, SavedThings
from bot.storage.servers import Servers


class Store:
    """The database opens on first use. Any call may raise `StorageError`."""

    def __init__(self, url: URL) -> None:
        self.database = Database(url)
        self.saved = SavedThings(self.database)
        self.counts = FaceCounts(self.database)
        self.button_states = ButtonStates(self.database)
        self.servers = Servers(self.database)
        self.recent = RecentRolls()

    async def about(self, user_id: int) -> Json:
        """All that is held under this user's id."""
        owner = Owner("user", user_id)
        return {
            "user_id": str(user_id),
            "macros": await self.saved.of(owner, "macro"),
            "creatures": await self.saved.of(owner, "creature"),
            "face_counts": await self.counts.of_user(user_id),
            "kept_for_buttons": await self.button_states.of_user(user_id),
            "recent_rolls": self.recent.of(user_id),
        }

    async def forget(self, user_id: int) -> None:
        saved, counts, keepsakes = schema.saved, schema.face_counts, schema.keepsakes
        async with self.counts.forgetting(user_id), self.database.writing() as connection:
            await connection.execute(
                delete(saved).where(saved.c.scope == "user", saved.c.owner_id == user_id)
            )
            await connection.execute(delete(counts).where(counts.c.user_id == user_id))
            await connection.execute(delete(keepsakes).where(keepsakes.c.owner_id == user_id))
            await connection.execute(
                keepsakes.update().where(keepsakes.c.guest_id == user_id).values(guest_id=None)
            )
        self.recent.forget(user_id)

    async def aclose(self) -> None:
        await self.database.close()
