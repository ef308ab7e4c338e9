"""Running statements on a connection."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import aiosqlite

Rows = list[Any]
as_text = partial(str, encoding="utf-8", errors="replace")
"""For a connection's `text_factory`, so that one damaged value fails no query."""


class Sql:
    """One transaction's use of a connection."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, text: str, *values: object) -> Rows:
        return list(await self._connection.execute_fetchall(text, values))

    async def run(self, text: str, *values: object) -> None:
        await self.rows(text, *values)

    async def each(self, text: str, rows: Iterable[Sequence[object]]) -> None:
        if rows := list(rows):
            await self._connection.executemany(text, rows)


class Scope:
    """A transaction that is bound to one campaign. Every statement is given its id as `?1`."""

    def __init__(self, sql: Sql, scope_id: int) -> None:
        self.id = scope_id
        self.unscoped = sql
        """For a user's own rows, which span campaigns."""

    async def rows(self, text: str, *values: object) -> Rows:
        return await self.unscoped.rows(text, self.id, *values)

    async def run(self, text: str, *values: object) -> None:
        await self.rows(text, *values)

    async def each(self, text: str, rows: Iterable[Sequence[object]]) -> None:
        await self.unscoped.each(text, ((self.id, *row) for row in rows))
