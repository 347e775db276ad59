"""Macros and creatures."""

from collections.abc import Container, Mapping

from sqlalchemy import ColumnElement, and_, delete, func, or_, select

from bot.storage.database import Database
from bot.storage.records import Caller, Owner
from bot.storage.schema import saved
from dice_core.errors import LimitError
from dice_core.options.saved import Saved, SavedKind

MOST_OF_A_KIND = 500  # for one user or one server


class SavedThings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def usable_by(self, caller: Caller) -> Saved:
        """The caller's own, which win, and those of the server that they are in."""
        server = [] if caller.server_id is None else [Owner("server", caller.server_id)]
        return await self.together(*server, Owner("user", caller.user_id), with_hidden=caller.manages_server)

    async def together(self, *owners: Owner, with_hidden: bool = True) -> Saved:
        query = select(saved).where(or_(*map(_owned_by, owners))).order_by(saved.c.scope, saved.c.name)
        async with self._database.reading() as connection:
            rows = await connection.execute(query if with_hidden else query.where(~saved.c.is_hidden))
            latest = {(row.kind, row.name): row for row in rows}.values()  # "user" sorts after "server"
        return Saved(
            macros={row.name: row.text for row in latest if row.kind == "macro"},
            creatures={row.name: row.text for row in latest if row.kind == "creature"},
            hidden=frozenset(row.name for row in latest if row.is_hidden),
        )

    async def put(
        self, owner: Owner, kind: SavedKind, texts: Mapping[str, str], hidden: Container[str] = ()
    ) -> None:
        """Save all of these, or none."""
        insert = self._database.upsert(saved)
        changes = {"text": insert.excluded.text, "is_hidden": insert.excluded.is_hidden}
        upsert = insert.on_conflict_do_update(index_elements=saved.primary_key, set_=changes)
        common = {"scope": owner.scope, "owner_id": owner.id, "kind": kind}
        rows = [
            {**common, "name": name, "text": text, "is_hidden": name in hidden}
            for name, text in sorted(texts.items())
        ]
        async with self._database.writing() as connection:
            await connection.execute(upsert, rows)
            held = await connection.scalar(select(func.count()).where(_owned_by(owner), saved.c.kind == kind))
            if (held or 0) > MOST_OF_A_KIND:
                raise LimitError(f"That would make {held} {kind}s, and the most is {MOST_OF_A_KIND}.")

    async def remove(self, owner: Owner, kind: SavedKind, name: str) -> str | None:
        """Returns what it held, or None if there was no such thing."""
        match = and_(_owned_by(owner), saved.c.kind == kind, saved.c.name == name)
        async with self._database.writing() as connection:
            text: str | None = await connection.scalar(select(saved.c.text).where(match))
            await connection.execute(delete(saved).where(match))
        return text


def _owned_by(owner: Owner) -> ColumnElement[bool]:
    return and_(saved.c.scope == owner.scope, saved.c.owner_id == owner.id)
