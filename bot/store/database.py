"""The database file's two connections: one that writes, and one that reads beside it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from bot.store import errors, health, migrate
from bot.store.sql import Connection, Reader, Sql
from bot.store.transactions import Transactions

BUSY_SECONDS = 3.0
GIVE_WAY_SECONDS = 2.0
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


class Database:
    def __init__(self, writer: Connection, reader: Reader) -> None:
        self._writer, self._reader = writer, reader
        self._transactions = Transactions(writer)
        self._in_no_hurry = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path, *, busy_seconds: float = BUSY_SECONDS) -> "Database":
        """Create or migrate the file, and connect to it."""
        await asyncio.to_thread(migrate.migrate, path)
        # A connection left open has a thread, which would keep the process from ending.
        async with AsyncExitStack() as unless_both_open:
            with errors.explained():
                writer = Connection(path, timeout=busy_seconds)
                await unless_both_open.enter_async_context(writer)
                await writer.executescript(WRITER_SETTINGS + _SKIP_USED_IDS)
                reader = Reader(health.read_only(path), uri=True)
                await reader
            unless_both_open.pop_all()
        return cls(writer, reader)

    async def close(self) -> None:
        async with self._transactions.idle():
            await self._reader.close()
            await self._writer.close()

    async def empty_log(self) -> None:
        """Deleted rows linger in the write-ahead log until it is emptied."""
        with errors.explained():
            async with self._transactions.idle() as sql:
                await sql.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def write(self) -> AbstractAsyncContextManager[Sql]:
        """No one else writes from the first read to the last write. Never await Discord inside."""
        return self._transactions.command()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Sql]:
        """Read what is committed, without waiting for writers."""
        with errors.explained():
            yield Sql(self._reader)

    @asynccontextmanager
    async def read_in_a_lull(self) -> AsyncIterator[Sql]:
        """For work that nobody is waiting on. It gives way to commands, though not for ever."""
        deadline = asyncio.get_running_loop().time() + GIVE_WAY_SECONDS
        async with self._in_no_hurry:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self._transactions.lull.wait()
            async with self.read() as sql:
                yield sql
