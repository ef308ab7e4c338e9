"""Statements, sent to a connection's thread in as few trips as they allow.

A trip costs more than most statements do, and a command holds the write lock through each one.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

Rows = list[Any]


class Statement(NamedTuple):
    text: str
    values: Sequence[Any] = ()
    many: bool = False
    """Whether `values` holds a row of them for each run."""


class Connection(aiosqlite.Connection):
    """aiosqlite has no call of its own for several statements with values."""

    def __init__(self, file: Path | str, **options: Any) -> None:  # noqa: ANN401
        super().__init__(partial(sqlite3.connect, file, isolation_level=None, **options), 64)

    async def trip(self, statements: Sequence[Statement]) -> list[Rows]:
        """Run statements in order, stopping at the first that fails."""
        found: list[Rows] = await self._execute(self._run, statements)  # type: ignore[no-untyped-call]
        return found

    def _run(self, statements: Sequence[Statement]) -> list[Rows]:
        db = self._conn
        return [
            (db.executemany if many else db.execute)(text, values).fetchall()
            for text, values, many in statements
        ]


class Reader(Connection):
    """Each trip sees one state of the file, whatever is committed meanwhile."""

    def _run(self, statements: Sequence[Statement]) -> list[Rows]:
        self._conn.execute("BEGIN")
        try:
            return super()._run(statements)
        finally:
            self._conn.rollback()


class Sql:
    """One command's use of a connection. Its writes wait, and go ahead of its next read."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: list[Statement] = []
        self.has_sent = False

    def run(self, text: str, *values: object) -> None:
        self._waiting.append(Statement(text, values))

    def each(self, text: str, rows: Iterable[Sequence[object]]) -> None:
        if rows := list(rows):
            self._waiting.append(Statement(text, rows, many=True))

    async def rows(self, text: str, *values: object) -> Rows:
        [found] = await self.together(Statement(text, values))
        return found

    async def together(self, *queries: Statement) -> list[Rows]:
        ahead, self._waiting, self.has_sent = self._waiting, [], True
        return (await self._connection.trip([*ahead, *queries]))[len(ahead) :]

    async def flush(self) -> None:
        if self._waiting:
            await self.together()
