"""What a button needs and its id cannot hold: a secret answer, a table, or a long line."""

import secrets
import time
from typing import NamedTuple

from sqlalchemy import Delete, delete, func, select

from bot.framework.reply import Json
from bot.storage.database import Database
from bot.storage.schema import keepsakes

ROOM_FOR_EACH_USER = 16 * 2**20  # bytes
_LEAST_SIZE = 8 * 2**10  # added to each, which also limits how many there are


class ButtonState(NamedTuple):
    owner_id: int
    guest_id: int | None  # the one other person who may open a secret
    server_id: int | None
    text: str
    attachment: bytes | None
    created_at: float
    expires_at: float


class ButtonStates:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep(self, keepsake: ButtonState) -> str:
        """Returns a random key, which says nothing about it. The owner's oldest may go, to make room."""
        key = secrets.token_hex(16)
        async with self._database.writing() as connection:
            await connection.execute(keepsakes.insert(), {"key": key, **keepsake._asdict()})
            await connection.execute(_overflow(keepsake.owner_id))
        return key

    async def fetch(self, key: str) -> ButtonState | None:
        columns = (keepsakes.c[name] for name in ButtonState._fields)
        query = select(*columns).where(keepsakes.c.key == key, keepsakes.c.expires_at > time.time())
        async with self._database.reading() as connection:
            row = (await connection.execute(query)).first()
        return ButtonState(*row) if row else None

    async def of_user(self, user_id: int) -> list[Json]:
        query = select(keepsakes.c.text, keepsakes.c.created_at, keepsakes.c.expires_at).filter_by(
            owner_id=user_id
        )
        async with self._database.reading() as connection:
            return [dict(row) for row in (await connection.execute(query)).mappings()]

    async def expire(self) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(keepsakes).where(keepsakes.c.expires_at <= time.time()))


def _overflow(owner_id: int) -> Delete:
    size = _LEAST_SIZE + func.length(keepsakes.c.text) + func.coalesce(func.length(keepsakes.c.attachment), 0)
    with_newer = func.sum(size).over(order_by=keepsakes.c.created_at.desc(), rows=(None, 0))
    sized = select(keepsakes.c.key, with_newer.label("size")).filter_by(owner_id=owner_id).subquery()
    return delete(keepsakes).where(
        keepsakes.c.key.in_(select(sized.c.key).where(sized.c.size > ROOM_FOR_EACH_USER))
    )
