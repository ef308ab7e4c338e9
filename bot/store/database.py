"""The database file's connections: one that writes, and a few that read beside it."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.store import errors, health, migrate
from bot.store.sql import Sql, as_text
from bot.store.transactions import transaction

BUSY_SECONDS = 3.0
READERS = 3
WRITER_SETTINGS = """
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

# A writer waits for another program in short steps, so that each can keep its own deadline.
_WAIT_IN_STEPS = "PRAGMA busy_timeout = 50;"


class Database:
    def __init__(
        self,
        writer: aiosqlite.Connection,
        *readers: aiosqlite.Connection,
        busy_seconds: float = BUSY_SECONDS,
    ) -> None:
        self._writer, self._readers, self.busy_seconds = writer, readers, busy_seconds
        for connection in (writer, *readers):
            connection.text_factory = as_text
        self._write_lock = asyncio.Lock()
        self._idle_readers = asyncio.Queue[aiosqlite.Connection]()
        for reader in readers:
            self._idle_readers.put_nowait(reader)

    @classmethod
    async def open(cls, path: Path, *, busy_seconds: float = BUSY_SECONDS) -> "Database":
        """Create or migrate the file, and connect to it."""
        await asyncio.to_thread(migrate.migrate, path)
        # A connection left open has a thread, which would keep the process from ending.
        async with AsyncExitStack() as unless_all_open:
            keep = unless_all_open.enter_async_context
            with errors.explained():
                writer = await keep(
                    aiosqlite.connect(path, isolation_level=None, timeout=busy_seconds)
                )
                await writer.executescript(WRITER_SETTINGS + _SKIP_USED_IDS + _WAIT_IN_STEPS)
                address = health.read_only(path)
                readers = [
                    await keep(aiosqlite.connect(address, isolation_level=None, uri=True))
                    for _ in range(READERS)
                ]
            unless_all_open.pop_all()
        return cls(writer, *readers, busy_seconds=busy_seconds)

    async def close(self) -> None:
        async with self._write_lock:
            for connection in (*self._readers, self._writer):
                await connection.close()

    async def empty_log(self) -> None:
        """Deleted rows linger in the write-ahead log until it is emptied."""
        deadline, busy = time.monotonic() + self.busy_seconds, True
        while busy and time.monotonic() < deadline:
            async with self._write_lock:
                with errors.explained():
                    [(busy, *_)] = await Sql(self._writer).rows("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Sql]:
        """No one else writes from the first read to the commit. Never await Discord inside."""
        deadline = time.monotonic() + self.busy_seconds
        async with (
            self._write_lock,
            transaction(self._writer, writes=True, deadline=deadline) as sql,
        ):
            yield sql

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Sql]:
        """Read what is committed, without waiting for the writer."""
        reader = await self._idle_readers.get()
        try:
            async with transaction(reader, writes=False) as sql:
                yield sql
        finally:
            self._idle_readers.put_nowait(reader)
