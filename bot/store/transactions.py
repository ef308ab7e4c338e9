"""One command writes at a time, and those that queue together share a commit.

A commit waits for the disk, which would otherwise cap how many commands a second can be taken.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.store import errors
from bot.store.sql import Connection, Sql, Statement

# Past this the disk's share is small, and the first in a batch would only wait longer.
BATCH = 12


@dataclass
class _Batch:
    """The commands in the open transaction."""

    committer: asyncio.Task[None]
    size: int = 1
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    lost_to: Exception | None = None

    @property
    def savepoint(self) -> str:
        """Where its latest command began."""
        return f"command_{self.size}"

    async def saved(self) -> None:
        await self.settled.wait()
        if self.lost_to:
            raise self.lost_to


def _interrupted() -> Exception:
    return errors.StoreUnavailable("Saving was interrupted. Check /log before you try again.")


class Transactions:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._lock = asyncio.Lock()
        self._batch: _Batch | None = None
        self._commands = 0
        """How many hold the lock or wait for it."""
        self.lull = asyncio.Event()
        """Set while none does."""
        self.lull.set()

    @asynccontextmanager
    async def command(self) -> AsyncIterator[Sql]:
        """All or nothing, and does not end until what it wrote and read is on the disk."""
        batch, sql = None, Sql(self._connection)
        with errors.explained():
            self._commands += 1
            self.lull.clear()
            try:
                async with self._lock:
                    batch = await self._begin(sql)
                    try:
                        yield sql
                        batch = await self._end(sql)
                    except BaseException as cause:
                        if sql.has_sent:
                            await self._take_back(batch, cause)
                        raise
            finally:
                self._commands -= 1
                if not self._commands:
                    self.lull.set()
                # Even a refusal waits, since it may rest on what the commands before it wrote.
                if batch:
                    await batch.saved()

    @asynccontextmanager
    async def idle(self) -> AsyncIterator[Sql]:
        """The connection, with no transaction open."""
        async with self._lock:
            await self._commit_early()
            yield Sql(self._connection)

    async def _begin(self, sql: Sql) -> _Batch | None:
        if self._batch and self._batch.size >= BATCH:
            await self._commit_early()
        if batch := self._batch:
            batch.size += 1
        sql.run(f"SAVEPOINT {batch.savepoint}" if batch else "BEGIN IMMEDIATE")
        return batch

    async def _end(self, sql: Sql) -> _Batch | None:
        """A command with nobody to share a commit with sends its own, behind its writes."""
        alone = self._batch is None and self._commands == 1
        if alone:
            sql.run("COMMIT")
        await sql.flush()
        if not (alone or self._batch):
            self._batch = _Batch(asyncio.create_task(self._commit_in_turn()))
        return self._batch

    async def _take_back(self, batch: _Batch | None, cause: BaseException) -> None:
        """Queued behind whatever a cancelled task left running, so it comes last."""
        if batch is None:
            await asyncio.shield(self._connection.rollback())
            return
        try:
            await self._send(f"ROLLBACK TO {batch.savepoint}")
        except BaseException as error:
            # On a full or failing disk, SQLite drops the whole transaction by itself. If this is
            # cancelled there is no knowing whether it did, so the batch is given up then too.
            self._batch = None
            batch.lost_to = cause if isinstance(cause, sqlite3.Error) else _interrupted()
            batch.committer.cancel()
            batch.settled.set()
            await asyncio.shield(self._connection.rollback())
            if not isinstance(error, sqlite3.Error):
                raise

    async def _send(self, statement: str) -> None:
        await self._connection.trip([Statement(statement)])

    async def _commit_in_turn(self) -> None:
        """The lock is first come, first served, so whoever is waiting now joins the batch."""
        async with self._lock:
            batch, self._batch = self._batch, None
            assert batch
            await self._commit(batch)

    async def _commit_early(self) -> None:
        batch, self._batch = self._batch, None
        if batch:
            batch.committer.cancel()
            await asyncio.shield(self._commit(batch))

    async def _commit(self, batch: _Batch) -> None:
        try:
            await self._send("COMMIT")
        except sqlite3.Error as error:
            batch.lost_to = error
            await self._connection.rollback()
        except BaseException:
            batch.lost_to = _interrupted()
            raise
        finally:
            batch.settled.set()
