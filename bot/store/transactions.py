"""All or nothing, however the work inside ends."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiosqlite

from bot.store import errors
from bot.store.sql import Sql


@asynccontextmanager
async def transaction(connection: aiosqlite.Connection, *, writes: bool) -> AsyncIterator[Sql]:
    """Sees one state of the file. If it ends without an error, what it wrote is on the disk."""
    sql = Sql(connection)
    with errors.explained():
        try:
            await sql.run("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield sql
            await connection.commit()
        except BaseException:
            # The connection's thread takes calls in order, so this follows any statement that a
            # cancelled task left running.
            await asyncio.shield(connection.rollback())
            raise
