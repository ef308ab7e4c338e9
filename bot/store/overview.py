"""What a command reads of its server before anything else, in one trip."""

from typing import NamedTuple

from bot.store.records import SELECT_SCENES, Listing, SceneRow, ServerRow, scene_rows
from bot.store.sql import Sql, Statement

_SERVER = """
SELECT coalesce(serial, 0), coalesce(settings, '{}'), coalesce(replacements, '{}'),
       seats.channel_id, seats.scene_id,
       EXISTS (SELECT 1 FROM journal WHERE interaction = ?3 AND server_id = ?1),
       coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'journal'), 0) + 1
FROM (SELECT 1)
LEFT JOIN servers ON servers.id = ?1
LEFT JOIN seats ON seats.server_id = ?1 AND seats.user_id = ?2
"""
_ROSTER = """
SELECT id, name, player_id, scene_id, alive, secret, template, team, squad, encounter, chosen, links
FROM characters WHERE server_id = ? ORDER BY id
"""
_SCENES = f"{SELECT_SCENES} AND (NOT ended OR thread_id = ?2 OR id = ?3) ORDER BY id"
_FIGHTERS = """
SELECT id, doc FROM characters
WHERE server_id = ?1 AND (scene_id = ?3 OR scene_id IN (
    SELECT scene_id FROM places WHERE server_id = ?1 AND thread_id = ?2))
"""


class Overview(NamedTuple):
    server: ServerRow
    roster: dict[int, Listing]
    scenes: dict[int, SceneRow]
    """The running scenes, and any ended one that is asked for by thread or id."""
    fighters: dict[int, str]
    """The documents of those in the scene asked for, since most commands go on to need them."""


async def read(
    sql: Sql, server_id: int, user_id: int, interaction: str, thread_id: int, scene_id: int | None
) -> Overview:
    [server], roster, scenes, fighters = await sql.together(
        Statement(_SERVER, (server_id, user_id, interaction)),
        Statement(_ROSTER, (server_id,)),
        Statement(_SCENES, (server_id, thread_id, scene_id)),
        Statement(_FIGHTERS, (server_id, thread_id, scene_id)),
    )
    listings = {row[0]: Listing._make(row) for row in roster}
    return Overview(ServerRow._make(server), listings, scene_rows(scenes), dict(fighters))
