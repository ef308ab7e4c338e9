"""Documents that could not be read, and what has taken their places."""

from typing import NamedTuple

from bot.store.health import DOCUMENTS, EVERY_DOCUMENT, Stored
from bot.store.sql import Scope

_VERSIONS_TRIED = 20


class Aside(NamedTuple):
    id: int
    kind: str
    name: str
    player: int | None
    last_good: str | None


async def documents(scope: Scope) -> list[Stored]:
    return list(map(Stored._make, await scope.rows(f"{EVERY_DOCUMENT} WHERE server_id = ?")))


async def replace(scope: Scope, stored: Stored, substitute: str | None) -> bool:
    """False if the row has changed since it was read."""
    table, column, campaign, key = DOCUMENTS[stored.kind]
    where = f"WHERE {campaign} = ?1 AND {key} = ?2"
    now = await scope.rows(f"SELECT CAST({column} AS TEXT) FROM {table} {where}", stored.id)  # noqa: S608
    if unchanged := now == [(stored.text,)]:
        await scope.run(f"UPDATE {table} SET {column} = ?3 {where}", stored.id, substitute)  # noqa: S608
    return unchanged


async def keep(
    scope: Scope, stored: Stored, name: str, player: int | None, last_good: str | None
) -> None:
    await scope.run(
        """
        INSERT INTO set_aside (server_id, kind, name, player_id, doc, last_good)
        VALUES (?, ?, ?, ?, ?, ?)
        """,
        *(stored.kind, name, player, stored.text, last_good),
    )


async def changes_to(scope: Scope, kind: str, record_id: int) -> list[str]:
    """The before-images of the latest entries that changed a record, the newest first."""
    rows = await scope.rows(
        """
        SELECT CAST(changes AS TEXT) FROM journal
        WHERE server_id = ? AND changes IS NOT NULL AND instr(changes, ?) ORDER BY id DESC LIMIT ?
        """,
        f'["{kind}",{record_id},',
        _VERSIONS_TRIED,
    )
    return [changes for (changes,) in rows]


async def look_over(scope: Scope) -> list[Aside]:
    """All that are kept, which then count as seen."""
    rows = await scope.rows(
        """
        UPDATE set_aside SET seen = 1 WHERE server_id = ?
        RETURNING id, kind, name, player_id, last_good
        """
    )
    return sorted(map(Aside._make, rows))


async def delete(scope: Scope, aside_id: int) -> None:
    await scope.run("DELETE FROM set_aside WHERE server_id = ? AND id = ?", aside_id)
