"""Macros and creatures."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, and_, delete, func, or_, select

from bot.framework.command import Caller
from bot.framework.request import Saved
from bot.storage.database import Database
from bot.storage.schema import saved
from dice_core.errors import LimitError

MOST_OF_A_KIND = 500  # for one user or one server

Kind: TypeAlias = Literal["macro", "creature"]


class Owner(NamedTuple):
    scope: Literal["user", "server"]
    id: int


class SavedThings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def usable_by(self, caller: Caller) -> Saved:
        """The caller's own, which win, and those of the server that they are in."""
        server = [] if caller.server_id is None else [Owner("server", caller.server_id)]
        return await self.together(*server, Owner("user", caller.user_id))

    async def together(self, *owners: Owner) -> Saved:
        query = select(saved.c.kind, saved.c.name, saved.c.text).where(or_(*map(_owned_by, owners)))
        found: dict[str, dict[str, str]] = {"macro": {}, "creature": {}}
        async with self._database.reading() as connection:
            for kind, name, text in await connection.execute(query.order_by(saved.c.scope, saved.c.name)):
                found[kind][name] = text  # "user" sorts after "server"
        return Saved(found["macro"], found["creature"])

    async def of(self, owner: Owner, kind: Kind) -> Mapping[str, str]:
        things = await self.together(owner)
        return things.macros if kind == "macro" else things.creatures

    async def put(self, owner: Owner, kind: Kind, texts: Mapping[str, str]) -> None:
        """Save all of these, or none."""
        insert = self._database.upsert(saved)
        upsert = insert.on_conflict_do_update(
            index_elements=saved.primary_key, set_={"text": insert.excluded.text}
        )
        rows = [
            {"scope": owner.scope, "owner_id": owner.id, "kind": kind, "name": name, "text": text}
            for name, text in sorted(texts.items())
        ]
        async with self._database.writing() as connection:
            await connection.execute(upsert, rows)
            held = await connection.scalar(select(func.count()).where(_owned_by(owner), saved.c.kind == kind))
            if (held or 0) > MOST_OF_A_KIND:
                raise LimitError(f"That would make {held} {kind}s, and the most is {MOST_OF_A_KIND}.")

    async def remove(self, owner: Owner, kind: Kind, name: str) -> str | None:
        """Returns what it held, or None if there was no such thing."""
        match = and_(_owned_by(owner), saved.c.kind == kind, saved.c.name == name)
        async with self._database.writing() as connection:
            text: str | None = await connection.scalar(select(saved.c.text).where(match))
            await connection.execute(delete(saved).where(match))
        return text


def _owned_by(owner: Owner) -> ColumnElement[bool]:
    return and_(saved.c.scope == owner.scope, saved.c.owner_id == owner.id)
