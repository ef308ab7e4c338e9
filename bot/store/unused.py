"""Expiring the maps and media that nothing refers to any more."""

from typing import NamedTuple

from bot.store import maps, media
from bot.store.sql import Scope, Sql

UNUSED_DAYS = 90
"""An export in several parts brings a map before the scene that uses it, so none goes at once."""
_IN_USE = {"maps": maps.IN_USE, "media": media.IN_USE}
_EVERY_CAMPAIGN, _THIS_CAMPAIGN = "TRUE", "server_id = ?1"


class Usage(NamedTuple):
    table: str
    campaign: int
    key: str
    used: bool


def _in_use(table: str, campaigns: str) -> str:
    return _IN_USE[table].format(campaigns=campaigns)


def _within_undo(table: str) -> str:
    return f"""EXISTS (
        SELECT 1 FROM journal WHERE server_id = {table}.server_id
        AND changes IS NOT NULL AND instr(changes, {table}.key))"""  # noqa: S608


async def to_review(sql: Sql, today: int) -> list[Usage]:
    """Those that have gone out of use, come back into it, or been out of it for too long.

    One is in use if a record refers to it, or did within the reach of undo.
    """
    found = []
    for table in _IN_USE:
        rows = await sql.rows(
            f"""
            SELECT server_id, key, used FROM (
                SELECT server_id, key, unused_since, CASE
                    WHEN {_in_use(table, _EVERY_CAMPAIGN)} THEN TRUE
                    ELSE {_within_undo(table)} END AS used
                FROM {table})
            WHERE iif(used, unused_since IS NOT NULL, unused_since IS NULL OR unused_since <= ?)
            """,  # noqa: S608
            today - UNUSED_DAYS,
        )
        found += [Usage(table, *row) for row in rows]
    return found


async def review(sql: Sql, found: Usage, today: int) -> None:
    """Start or stop its countdown, or delete it unless it was used or sent again since."""
    scope = Scope(sql, found.campaign)
    await scope.run(
        f"""
        DELETE FROM {found.table} WHERE server_id = ?1 AND key = ?2
        AND NOT ?3 AND unused_since <= ?4 AND NOT {_in_use(found.table, _THIS_CAMPAIGN)}
        """,  # noqa: S608
        found.key,
        found.used,
        today - UNUSED_DAYS,
    )
    await scope.run(
        f"UPDATE {found.table} SET unused_since = ?3 WHERE server_id = ?1 AND key = ?2",  # noqa: S608
        found.key,
        None if found.used else today,
    )


async def erase_media(scope: Scope) -> None:
    """Delete a campaign's unused media at once, as someone's earlier portraits must be."""
    await scope.run(
        f"""
        DELETE FROM media WHERE server_id = ?1
        AND NOT {_in_use("media", _THIS_CAMPAIGN)} AND NOT {_within_undo("media")}
        """  # noqa: S608
    )
