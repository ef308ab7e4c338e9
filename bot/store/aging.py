"""What ages out: a journal entry's before-images, and menus that belong to no entry."""

import json

from bot.store.sql import Sql

UNDO_DAYS = 90
_BATCH = 200


async def age_some(sql: Sql, after: int, up_to: int) -> int | None:
    """Age a batch of the entries between two ids, but never a running scene's.

    Returns the id to go on from, or None if there were none left.
    """
    batch = await sql.rows(
        """
        SELECT id, EXISTS (
            SELECT 1 FROM scenes
            WHERE server_id = journal.server_id AND id = journal.scene_id AND NOT ended)
        FROM journal INDEXED BY journal_not_aged
        WHERE NOT aged AND id > ? AND id <= ? ORDER BY id LIMIT ?
        """,
        after,
        up_to,
        _BATCH,
    )
    if not batch:
        return None
    ids = json.dumps([entry for entry, is_running in batch if not is_running])
    await sql.run(
        "UPDATE journal SET aged = 1, changes = NULL WHERE id IN (SELECT value FROM json_each(?))",
        ids,
    )
    await sql.run("DELETE FROM cards WHERE entry_id IN (SELECT value FROM json_each(?))", ids)
    return int(batch[-1][0])


async def drop_some_menus(sql: Sql, today: int) -> bool:
    """Delete a batch of the old drawings that no entry or live message has. False once none is."""
    statement = """
        DELETE FROM drawings WHERE id IN (
            SELECT id FROM drawings WHERE entry_id IS NULL AND live IS NULL AND day <= ? LIMIT ?)
        RETURNING id"""
    return bool(await sql.rows(statement, today - UNDO_DAYS, _BATCH))
