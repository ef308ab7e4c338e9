"""What a command reads of its server before anything else."""

import json
from typing import NamedTuple

from bot.store.records import Listing, SceneRow, ServerRow, scene_rows
from bot.store.sql import Scope

_OVERVIEW = """
SELECT coalesce(serial, 0), coalesce(settings, '{}'), coalesce(replacements, '{}'),
    (SELECT json_group_array(json_array(
        id, name, player_id, scene_id, alive, secret, template, team, squad, encounter, chosen,
        links))
     FROM characters WHERE server_id = ?1),
    (SELECT json_group_array(json_array(ended, doc, id, channel_id, thread_id, tracker_id))
     FROM scenes JOIN places ON places.server_id = scenes.server_id AND scene_id = id
     WHERE scenes.server_id = ?1 AND (NOT ended OR thread_id = ?4)),
    seats.channel_id, seats.scene_id,
    EXISTS (SELECT 1 FROM journal WHERE interaction = ?3 AND server_id = ?1)
FROM (SELECT 1)
LEFT JOIN servers ON servers.id = ?1
LEFT JOIN seats ON seats.server_id = ?1 AND seats.user_id = ?2
"""


class Overview(NamedTuple):
    server: ServerRow
    roster: dict[int, Listing]
    scenes: dict[int, SceneRow]
    """The running scenes, and any that ended in the caller's thread."""
    last_channel: int | None
    """Where the caller last played as a GM."""
    picked_scene: int | None
    repeated: bool
    """Whether this interaction has been handled already."""


async def read(scope: Scope, user_id: int, interaction: str, thread_id: int) -> Overview:
    [row] = await scope.rows(_OVERVIEW, user_id, interaction, thread_id)
    *server, roster, scenes, last_channel, picked_scene, repeated = row
    return Overview(
        ServerRow._make(server),
        {entry[0]: Listing._make(entry) for entry in sorted(json.loads(roster))},
        dict(sorted(scene_rows(json.loads(scenes)).items())),
        last_channel,
        picked_scene,
        repeated,
    )
