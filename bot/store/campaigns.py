"""A server's campaigns, and the channels that are linked to them."""

from typing import NamedTuple

from bot.store.sql import Sql

TABLES = (
    "characters",
    "scenes",
    "places",
    "seats",
    "journal",
    "links",
    "cards",
    "drawings",
    "turn_cards",
    "maps",
    "media",
    "sites",
    "set_aside",
)
"""Those whose rows belong to a campaign."""
NAME = "iif(json_valid(settings), coalesce(json_extract(settings, '$.name'), ''), '')"
ARCHIVED = "iif(json_valid(settings), coalesce(json_extract(settings, '$.archived'), 0), 0)"
_BELOW_DISCORDS_IDS = 2**32
_BATCH = 500


class Campaign(NamedTuple):
    id: int
    name: str
    archived: bool


async def of_server(sql: Sql, server: int) -> list[Campaign]:
    """The first campaign comes first. It exists even before anything is stored in it."""
    statement = f"SELECT id, {NAME}, {ARCHIVED} FROM servers WHERE id = ?1 OR guild_id = ?1"  # noqa: S608
    found = {row[0]: Campaign._make(row) for row in sorted(await sql.rows(statement, server))}
    return [found.pop(server, Campaign(server, "", archived=False)), *found.values()]


async def server_of(sql: Sql, campaign: int) -> int:
    rows = await sql.rows("SELECT guild_id FROM servers WHERE id = ? AND guild_id", campaign)
    return int(rows[0][0]) if rows else campaign


async def create(sql: Sql, server: int, settings: str) -> int:
    [(campaign,)] = await sql.rows(
        """
        INSERT INTO servers (id, guild_id, settings)
        SELECT coalesce(max(id), 0) + 1, ?1, ?2 FROM servers WHERE id < ?3 RETURNING id
        """,
        server,
        settings,
        _BELOW_DISCORDS_IDS,
    )
    return int(campaign)


async def delete(sql: Sql, campaigns: list[int]) -> None:
    rows = [(campaign,) for campaign in campaigns]
    await sql.each("DELETE FROM servers WHERE id = ?", rows)
    for table in TABLES:
        await sql.each(f"DELETE FROM {table} WHERE server_id = ?", rows)  # noqa: S608


async def delete_some_history(sql: Sql, campaign: int) -> bool:
    """Delete a batch of a campaign's journal. Returns whether there was any."""
    return bool(
        await sql.rows(
            """
            DELETE FROM journal WHERE id IN (SELECT id FROM journal WHERE server_id = ? LIMIT ?)
            RETURNING id
            """,
            campaign,
            _BATCH,
        )
    )


async def links(sql: Sql, server: int) -> dict[int, int]:
    """Each linked channel's campaign."""
    return dict(
        await sql.rows("SELECT channel_id, server_id FROM links WHERE guild_id = ?", server)
    )


async def link(sql: Sql, server: int, channel: int, campaign: int | None) -> None:
    await sql.run("DELETE FROM links WHERE channel_id = ? AND guild_id = ?", channel, server)
    if campaign is not None:
        await sql.run("INSERT INTO links VALUES (?, ?, ?)", channel, server, campaign)


async def scene_threads(sql: Sql, server: int) -> dict[int, int]:
    """The campaign of each thread, or channel, in which a scene is running."""
    rows = await sql.rows(
        """
        SELECT thread_id, scenes.server_id
        FROM scenes JOIN places ON places.server_id = scenes.server_id AND scene_id = id
        WHERE NOT ended AND thread_id AND scenes.server_id IN (
            SELECT id FROM servers WHERE id = ?1 OR guild_id = ?1)
        """,
        server,
    )
    return dict(rows)


async def played_by(sql: Sql, user: int) -> list[tuple[int, str]]:
    """The campaign and name of each of a user's characters, the campaign last played first."""
    return await sql.rows(
        """
        SELECT server_id, name FROM characters WHERE player_id = ?1
        ORDER BY (SELECT max(id) FROM journal
                  WHERE journal.server_id = characters.server_id AND user_id = ?1) DESC
        """,
        user,
    )
