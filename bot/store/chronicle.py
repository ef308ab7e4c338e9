"""The part of the journal that /recap reads."""

import json
from typing import NamedTuple

from bot.store import journal
from bot.store.journal import Row
from bot.store.records import Place
from bot.store.sql import Scope


class Stage(NamedTuple):
    """A scene, running or ended."""

    name: str
    first_entry: int | None
    began_in: int | None
    """The channel in which it was started."""
    last_visit: int | None
    """The reader's last entry from its thread, if that is private."""
    place: Place


async def notable(scope: Scope, before: int, most: int) -> list[Row]:
    """The entries that stand and may have something to tell, the newest first."""
    tail = """ AND id IN (
        SELECT id FROM journal INDEXED BY journal_notable
        WHERE server_id = ?1 AND notable AND NOT undone AND id < ?2 ORDER BY id DESC LIMIT ?3)
        ORDER BY id DESC"""
    return await journal.select(scope, tail, before, most)


async def reveals(scope: Scope, rows: list[Row]) -> list[Row]:
    """Those of these entries' commands that stand, in order."""
    tail = """ AND id IN (
        SELECT id FROM journal WHERE root_id IN (SELECT value FROM json_each(?2)))
        AND reveals IS NOT NULL AND NOT undone ORDER BY id"""
    return await journal.select(scope, tail, json.dumps([row.command for row in rows]))


async def voids(scope: Scope) -> list[Row]:
    """Those that stand."""
    tail = """ AND id IN (
        SELECT id FROM journal INDEXED BY journal_voids
        WHERE server_id = ?1 AND press LIKE '%:void' AND NOT undone)"""
    return await journal.select(scope, tail)


async def stages(scope: Scope, scene_ids: set[int], reader: int) -> dict[int, Stage]:
    rows = await scope.rows(
        """
        SELECT iif(json_valid(scenes.doc), json_extract(scenes.doc, '$.name'), 'A scene'),
            opening.id, opening.channel_id,
            iif(private, (
                SELECT max(id) FROM journal WHERE server_id = ?1 AND scene_id = scenes.id
                AND user_id = ?3 AND channel_id = thread_id), NULL),
            scenes.id, places.channel_id, thread_id, tracker_id, private
        FROM scenes
        JOIN places ON places.server_id = ?1 AND places.scene_id = scenes.id
        LEFT JOIN journal AS opening ON opening.id = (
            SELECT min(id) FROM journal WHERE server_id = ?1 AND scene_id = scenes.id)
        WHERE scenes.server_id = ?1 AND scenes.id IN (SELECT value FROM json_each(?2))
        """,
        json.dumps(list(scene_ids)),
        reader,
    )
    return {row[4]: Stage._make((*row[:4], Place._make(row[4:]))) for row in rows}


async def has_a_past(scope: Scope, place: Place) -> bool:
    """Whether this scene's readers could read an earlier one of its channel."""
    statement = """
        SELECT 1 FROM places JOIN scenes ON scenes.server_id = ?1 AND id = scene_id
        WHERE places.server_id = ?1 AND scene_id != ?2 AND channel_id = ?3
        AND (NOT private OR thread_id = ?4) LIMIT 1"""
    return bool(await scope.rows(statement, place.scene, place.channel, place.thread))
