"""A campaign's maps: each a layout, and a reduced picture if it came with one."""

from typing import NamedTuple

from bot.store.sql import Scope, Sql

UNUSED_MAP_DAYS = 90
"""An export in several parts brings a map before the scene that uses it, so none goes at once."""
_IN_USE = """(
    EXISTS (SELECT 1 FROM servers WHERE id = maps.server_id AND instr(party, maps.key))
    OR EXISTS (SELECT 1 FROM scenes WHERE server_id = maps.server_id AND instr(doc, maps.key))
    OR EXISTS (SELECT 1 FROM sites WHERE server_id = maps.server_id AND instr(doc, maps.key))
    OR EXISTS (
        SELECT 1 FROM set_aside WHERE server_id = maps.server_id AND instr(doc, maps.key)))"""


class Usage(NamedTuple):
    campaign: int
    key: str
    used: bool


async def save(scope: Scope, key: str, layout: str, picture: bytes) -> None:
    await scope.run("INSERT OR REPLACE INTO maps VALUES (?, ?, ?, ?, NULL)", key, layout, picture)


async def layout(scope: Scope, key: str) -> str | None:
    rows = await scope.rows("SELECT layout FROM maps WHERE server_id = ? AND key = ?", key)
    return str(rows[0][0]) if rows else None


async def picture(scope: Scope, key: str) -> bytes:
    rows = await scope.rows("SELECT picture FROM maps WHERE server_id = ? AND key = ?", key)
    return bytes(rows[0][0]) if rows else b""


async def to_review(sql: Sql, today: int) -> list[Usage]:
    """The maps that have gone out of use, come back into it, or been out of it for too long.

    One is in use if it is saved, in a scene or a site, or within the reach of undo.
    """
    rows = await sql.rows(
        f"""
        SELECT server_id, key, used FROM (
            SELECT server_id, key, unused_since, {_IN_USE} OR EXISTS (
                SELECT 1 FROM journal WHERE server_id = maps.server_id
                AND changes IS NOT NULL AND instr(changes, maps.key)) AS used
            FROM maps)
        WHERE iif(used, unused_since IS NOT NULL, unused_since IS NULL OR unused_since <= ?)
        """,  # noqa: S608
        today - UNUSED_MAP_DAYS,
    )
    return list(map(Usage._make, rows))


async def review(sql: Sql, found: Usage, today: int) -> None:
    """Start or stop a map's countdown, or delete it unless it was used or sent again since."""
    scope = Scope(sql, found.campaign)
    await scope.run(
        f"""
        DELETE FROM maps WHERE server_id = ?1 AND key = ?2
        AND NOT ?3 AND unused_since <= ?4 AND NOT {_IN_USE}
        """,  # noqa: S608
        found.key,
        found.used,
        today - UNUSED_MAP_DAYS,
    )
    await scope.run(
        "UPDATE maps SET unused_since = ?3 WHERE server_id = ?1 AND key = ?2",
        found.key,
        None if found.used else today,
    )
