"""What a command reads of its campaign before anything else."""

import json
from typing import NamedTuple

from bot.store.records import Listing, SceneRow, ServerRow, scene_rows
from bot.store.sql import Sql

_OVERVIEW = """
WITH here(id) AS (SELECT coalesce(
    ?2,
    (SELECT server_id FROM links WHERE channel_id = ?5),
    (SELECT server_id FROM links WHERE channel_id = ?6),
    (SELECT server_id FROM links WHERE channel_id = ?7),
    ?1))
SELECT here.id, coalesce(servers.guild_id, here.id),
    coalesce(serial, 0), coalesce(settings, '{}'), coalesce(replacements, '{}'),
    coalesce(party, '{}'),
    (SELECT json_group_array(json_array(
        id, name, player_id, scene_id, alive, secret, template, team, squad, encounter, chosen,
        links, borrower_id, away, died_unseen))
     FROM characters WHERE server_id = here.id),
    (SELECT json_group_array(
        json_array(ended, CAST(doc AS TEXT), scenes.id, channel_id, thread_id, tracker_id, private))
     FROM scenes JOIN places ON places.server_id = scenes.server_id AND scene_id = scenes.id
     WHERE scenes.server_id = here.id AND (NOT ended OR thread_id = ?5)),
    iif(here.id = coalesce(
        (SELECT server_id FROM links WHERE channel_id = seats.channel_id),
        (SELECT server_id FROM links WHERE channel_id = seats.category_id),
        ?1), seats.channel_id, seats.channel_id * 0),
    seats.scene_id,
    EXISTS (SELECT 1 FROM journal WHERE interaction = ?4 AND server_id = here.id),
    EXISTS (SELECT 1 FROM set_aside WHERE server_id = here.id AND NOT seen),
    EXISTS (SELECT 1 FROM set_aside WHERE server_id = here.id AND player_id = ?3),
    coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'journal'), 0) + 1
FROM here
LEFT JOIN servers ON servers.id = here.id
LEFT JOIN seats ON seats.server_id = here.id AND seats.user_id = ?3
"""


class Whence(NamedTuple):
    """The campaign is the one given, else that of the channel, its parent or their category."""

    server: int
    campaign: int | None
    user: int
    interaction: str
    channel: int
    parent: int | None
    category: int | None


class Overview(NamedTuple):
    campaign: int
    guild: int
    server: ServerRow
    roster: dict[int, Listing]
    scenes: dict[int, SceneRow]
    """The running scenes, and any that ended in the caller's thread."""
    last_channel: int | None
    """Where the caller last played as a GM. 0 if that is now another campaign's."""
    picked_scene: int | None
    repeated: bool
    """Whether this interaction has been handled already."""
    has_unseen_damage: bool = False
    has_own_damage: bool = False
    """Whether a character of the caller's has been set aside."""
    next_entry: int | None = None
    """The id that the journal gives out next. It holds for as long as the write lock does."""


async def read(sql: Sql, whence: Whence) -> Overview:
    [row] = await sql.rows(_OVERVIEW, *whence)
    campaign, guild, serial, settings, replacements, party, roster, scenes, *rest = row
    return Overview(
        campaign,
        guild,
        ServerRow(serial, settings, replacements, party),
        {entry[0]: Listing._make(entry) for entry in sorted(json.loads(roster))},
        dict(sorted(scene_rows(json.loads(scenes)).items())),
        *rest,
    )
