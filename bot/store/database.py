"""The two connections, and the lock that makes each command one transaction."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import errors, health, migrate

BUSY_SECONDS = 3.0
_WRITER_SETTINGS = """
PRAGMA synchronous = FULL;
PRAGMA wal_autocheckpoint = 100;
PRAGMA secure_delete = ON;
"""
# A restored backup would give out journal ids again, and buttons in newer messages would come to
# mean something else. So each start skips ahead to the clock's milliseconds, which outrun play.
_SKIP_USED_IDS = """
UPDATE sqlite_sequence SET seq = max(seq, CAST((julianday() - 2440587.5) * 86400000 AS INTEGER))
WHERE name = 'journal';
"""


class Sql:
    """A connection, with each statement as a single trip to its thread."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, statement: str, *values: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(statement, values))

    async def each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        if rows := list(rows):
            await self._connection.executemany(statement, rows)


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path, *, busy_seconds: float = BUSY_SECONDS) -> "Database":
        """Create or migrate the file, and connect to it."""
        await asyncio.to_thread(migrate.migrate, path)
        # A connection left open has a thread, which would keep the process from ending.
        async with AsyncExitStack() as unless_both_open:
            with errors.explained():
                writer = await unless_both_open.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None, timeout=busy_seconds)
                )
                await writer.executescript(_WRITER_SETTINGS + _SKIP_USED_IDS)
                reader = await aiosqlite.connect(
                    health.read_only(path), uri=True, isolation_level=None
                )
            unless_both_open.pop_all()
        return cls(writer, reader)

    async def close(self) -> None:
        async with self._lock:
            await self._reader.close()
            await self._writer.close()

    async def empty_log(self) -> None:
        """Deleted rows linger in the write-ahead log until it is emptied."""
        async with self._lock:
            with errors.explained():
                await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Sql]:
        """Hold the lock from the first read to the commit. Never await Discord inside."""
        sql = Sql(self._writer)
        async with self._lock:
            with errors.explained():
                try:
                    await sql.rows("BEGIN IMMEDIATE")
                    yield sql
                    await sql.rows("COMMIT")
                except BaseException:
                    # Queued behind whatever a cancelled task left running, so it comes last.
                    await asyncio.shield(self._writer.rollback())
                    raise

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Sql]:
        """Read what is committed, without waiting for writers."""
        with errors.explained():
            yield Sql(self._reader)
