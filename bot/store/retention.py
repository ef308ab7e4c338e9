"""What is kept and for how long. These alone reach across servers, by age or by user."""

import json
from collections.abc import Collection
from typing import NamedTuple

from bot.store import campaigns
from bot.store.sql import Sql

DAY = 86_400
JOURNAL_DAYS = 90
REMOVED_SERVER_DAYS = 30
_BATCH = 2000
# A Discord id is too long to turn up in a document by chance.
_CONCERNS_USER = "(user_id = ?1 OR instr(players, ?1) OR instr(doc, ?1) OR instr(changes, ?1))"


class Trace(NamedTuple):
    user: int
    at: int
    channel: int
    continues: bool
    undone: bool
    doc: str


async def prune_journal(sql: Sql, now: int) -> bool:
    """Delete one batch of old entries, never a running scene's. Returns whether more may remain."""
    # Ids rise with time, so the search stops at the first recent entry and needs no index.
    deleted = await sql.rows(
        """
        DELETE FROM journal WHERE id IN (
            SELECT id FROM journal AS old
            WHERE id < coalesce((SELECT id FROM journal WHERE at >= ? ORDER BY id LIMIT 1), 1 << 62)
            AND NOT EXISTS (
                SELECT 1 FROM scenes
                WHERE server_id = old.server_id AND id = old.scene_id AND NOT ended)
            LIMIT ?)
        RETURNING id
        """,
        now - JOURNAL_DAYS * DAY,
        _BATCH,
    )
    await sql.each("DELETE FROM cards WHERE entry_id = ?", deleted)
    return len(deleted) == _BATCH


async def prune_scenes(sql: Sql) -> None:
    """Delete the ended scenes that the journal no longer mentions."""
    await sql.run(
        """
        DELETE FROM scenes WHERE ended AND NOT EXISTS (
            SELECT 1 FROM journal WHERE server_id = scenes.server_id AND scene_id = scenes.id)
        """
    )
    await sql.run(
        """
        DELETE FROM places WHERE NOT EXISTS (
            SELECT 1 FROM scenes WHERE server_id = places.server_id AND id = places.scene_id)
        """
    )
    await sql.run(
        """
        DELETE FROM turn_cards WHERE NOT EXISTS (
            SELECT 1 FROM scenes WHERE server_id = turn_cards.server_id AND id = scene_id)
        """
    )


async def note_membership(
    sql: Sql, present: Collection[int], now: int, only: int | None = None
) -> None:
    """Start the clock for each server that the bot is no longer in, and stop it for the rest."""
    ids = json.dumps(list(present))
    await sql.run("INSERT OR IGNORE INTO servers (id) SELECT value FROM json_each(?)", ids)
    await sql.run(
        """
        UPDATE servers SET removed_at = CASE WHEN removed_at IS NULL THEN ?2 END
        WHERE id AND (?3 IS NULL OR coalesce(guild_id, id) = ?3) AND (removed_at IS NULL) != (
            coalesce(guild_id, id) IN (SELECT value FROM json_each(?1)))
        """,
        ids,
        now,
        only,
    )


async def purge_removed_servers(sql: Sql, now: int) -> None:
    cutoff = now - REMOVED_SERVER_DAYS * DAY
    gone = await sql.rows("SELECT id FROM servers WHERE removed_at <= ?", cutoff)
    await campaigns.delete(sql, [campaign for (campaign,) in gone])


async def claim_greeting(sql: Sql, server_id: int) -> bool:
    """True the first time only."""
    return bool(
        await sql.rows(
            """
            INSERT INTO servers (id, greeted) VALUES (?, 1)
            ON CONFLICT (id) DO UPDATE SET greeted = 1 WHERE NOT greeted RETURNING id
            """,
            server_id,
        )
    )


async def campaigns_knowing(sql: Sql, user_id: int) -> list[int]:
    """The journal's part reads an index alone, since every campaign's entries can be gigabytes."""
    rows = await sql.rows(
        """
        SELECT server_id FROM characters WHERE player_id = ?1
        UNION SELECT server_id FROM characters WHERE borrower_id = ?1
        UNION SELECT server_id FROM seats WHERE user_id = ?1
        UNION SELECT server_id FROM journal INDEXED BY journal_by_server
              WHERE user_id = ?1 OR instr(players, ?1)
        UNION SELECT server_id FROM scenes WHERE instr(doc, ?1)
        UNION SELECT server_id FROM set_aside
              WHERE player_id = ?1 OR instr(doc, ?1) OR instr(last_good, ?1)
        UNION SELECT id FROM servers WHERE instr(settings, ?1)
        """,
        user_id,
    )
    return [server_id for (server_id,) in rows]


async def entries_of(sql: Sql, server_id: int, user_id: int) -> list[Trace]:
    """The entries that a user made, or that their characters are in."""
    rows = await sql.rows(
        """
        SELECT user_id, at, channel_id, root_id IS NOT NULL, undone, doc FROM journal
        WHERE server_id = ?2 AND (user_id = ?1 OR instr(players, ?1)) ORDER BY id
        """,
        user_id,
        server_id,
    )
    return [Trace._make(row) for row in rows]


async def erase_traces(sql: Sql, server_id: int, user_id: int) -> None:
    """Delete a user's seat, and every entry that they made or that their characters are in."""
    statement = f"DELETE FROM journal WHERE server_id = ?2 AND {_CONCERNS_USER} RETURNING id"  # noqa: S608
    await sql.each(
        "DELETE FROM cards WHERE entry_id = ?", await sql.rows(statement, user_id, server_id)
    )
    await sql.run(
        """
        DELETE FROM set_aside
        WHERE server_id = ?2 AND (player_id = ?1 OR instr(doc, ?1) OR instr(last_good, ?1))
        """,
        user_id,
        server_id,
    )
    await sql.run("UPDATE turn_cards SET title = 'A turn' WHERE server_id = ?", server_id)
    await sql.run("DELETE FROM seats WHERE server_id = ? AND user_id = ?", server_id, user_id)
    await sql.run(
        """
        UPDATE scenes SET doc = json_set(doc, '$.gm', NULL)
        WHERE server_id = ? AND iif(json_valid(doc), json_extract(doc, '$.gm'), NULL) = ?
        """,
        server_id,
        user_id,
    )
