"""All or nothing, however the work inside ends."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiosqlite

from bot.store import errors
from bot.store.sql import Sql


@asynccontextmanager
async def transaction(
    connection: aiosqlite.Connection, *, writes: bool, deadline: float = 0
) -> AsyncIterator[Sql]:
    """Sees one state of the file. If it ends without an error, what it wrote is on the disk."""
    sql = Sql(connection)
    with errors.explained():
        try:
            await _begin(sql, "BEGIN IMMEDIATE" if writes else "BEGIN", deadline)
            yield sql
            await connection.commit()
        except BaseException:
            # The connection's thread takes calls in order, so this follows any statement that a
            # cancelled task left running.
            await asyncio.shield(connection.rollback())
            raise


async def _begin(sql: Sql, statement: str, deadline: float) -> None:
    """Try until the deadline, and at least once."""
    while True:
        try:
            with errors.explained():
                return await sql.run(statement)
        except errors.StoreUnavailable as error:
            if not error.transient or time.monotonic() >= deadline:
                raise
