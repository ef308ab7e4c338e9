"""What an old journal entry gives up: its before-images, and buttons that told of nothing."""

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
    # A private menu or prompt is stored only for its buttons. A whisper's words are in its button.
    await sql.run(
        """
        DELETE FROM journal WHERE id IN (SELECT value FROM json_each(?))
        AND changes IS NULL AND press IS NULL AND root_id IS NULL
        AND iif(json_valid(doc), json_array_length(doc, '$.events') = 0, 0)
        AND NOT instr(doc, '"kind":"ReadWhisper"')
        """,
        ids,
    )
    await sql.run(
        "UPDATE journal SET aged = 1, changes = NULL WHERE id IN (SELECT value FROM json_each(?))",
        ids,
    )
    await sql.run("DELETE FROM cards WHERE entry_id IN (SELECT value FROM json_each(?))", ids)
    return int(batch[-1][0])
