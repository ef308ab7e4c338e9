"""Which servers a GM can run from a DM, and which one they picked."""

from typing import NamedTuple

from bot.store.sql import Sql


class Seat(NamedTuple):
    server: int
    server_name: str
    picked: bool


async def of_user(sql: Sql, user_id: int) -> list[Seat]:
    statement = "SELECT server_id, server_name, picked FROM seats WHERE user_id = ? ORDER BY 2, 1"
    return [Seat._make(row) for row in await sql.rows(statement, user_id)]


async def users(sql: Sql, server_id: int) -> list[int]:
    rows = await sql.rows("SELECT user_id FROM seats WHERE server_id = ? LIMIT 10", server_id)
    return [user_id for (user_id,) in rows]


async def remember(sql: Sql, user_id: int, server_id: int, name: str, channel_id: int) -> None:
    await sql.run("INSERT OR IGNORE INTO servers (id) VALUES (?)", server_id)
    await sql.run(
        """
        INSERT INTO seats (user_id, server_id, server_name, channel_id) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (user_id, server_id) DO UPDATE SET server_name = ?3, channel_id = ?4
        """,
        user_id,
        server_id,
        name,
        channel_id,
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
