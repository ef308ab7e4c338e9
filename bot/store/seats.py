"""Which campaigns a GM can run from a DM, and which one they picked."""

from typing import NamedTuple

from bot.store.campaigns import ARCHIVED, NAME
from bot.store.sql import Scope, Sql


class Seat(NamedTuple):
    campaign: int
    server_name: str
    picked: bool
    campaign_name: str


class Home(NamedTuple):
    """Where a GM plays, and so where what they reveal from a DM is posted."""

    server_name: str
    channel: int
    category: int | None


async def of_user(sql: Sql, user_id: int) -> list[Seat]:
    rows = await sql.rows(
        f"""
        SELECT server_id, server_name, picked, {NAME}
        FROM seats JOIN servers ON id = server_id
        WHERE user_id = ? AND NOT {ARCHIVED} ORDER BY 2, 1
        """,  # noqa: S608
        user_id,
    )
    return [Seat._make(row) for row in rows]


async def users(sql: Sql, server_id: int) -> list[int]:
    rows = await sql.rows("SELECT user_id FROM seats WHERE server_id = ? LIMIT 10", server_id)
    return [user_id for (user_id,) in rows]


async def remember(scope: Scope, user_id: int, home: Home) -> None:
    await scope.run("INSERT OR IGNORE INTO servers (id) VALUES (?)")
    await scope.run(
        """
        INSERT INTO seats (server_id, user_id, server_name, channel_id, category_id)
        VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT (user_id, server_id)
        DO UPDATE SET server_name = ?3, channel_id = ?4, category_id = ?5
        """,
        user_id,
        *home,
    )


async def pick(sql: Sql, user_id: int, server_id: int, scene_id: int | None) -> None:
    await sql.run(
        """
        UPDATE seats
        SET picked = server_id = ?2, scene_id = CASE server_id WHEN ?2 THEN ?3 ELSE scene_id END
        WHERE user_id = ?1
        """,
        user_id,
        server_id,
        scene_id,
    )


async def forget(sql: Sql, user_id: int, server_id: int) -> None:
    await sql.run("DELETE FROM seats WHERE user_id = ? AND server_id = ?", user_id, server_id)
