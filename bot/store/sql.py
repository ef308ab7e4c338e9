"""A connection, with each statement as a single trip to its thread."""

from collections.abc import Iterable, Sequence
from typing import Any

import aiosqlite


class Sql:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, statement: str, *values: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(statement, values))

    async def each(self, statement: str, rows: Iterable[Sequence[object]]) -> None:
        if rows := list(rows):
            await self._connection.executemany(statement, rows)

    async def roll_back(self) -> None:
        """Harmless when no transaction is open."""
        await self._connection.rollback()
