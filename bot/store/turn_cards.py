"""The turn cards that have been posted for each scene."""

from typing import NamedTuple

from bot.store.sql import Scope, Sql


class Posted(NamedTuple):
    message: int
    since: int
    """It shows the entries after this one, up to where the next card starts."""
    turn: int
    for_npcs: bool
    title: str
    """For once its turn is over."""
    at: int
    reminded: bool = False
    closed: bool = False
    exploring: bool = False
    face: str = ""
    """The key of the portrait that is attached to it."""


class Waiting(NamedTuple):
    campaign: int
    scene: int
    turn: int
    idle_since: int
    reminded: bool
    remind_hours: int | None
    pass_hours: int | None


_SELECT = """
SELECT message_id, since, turn, for_npcs, title, at, reminded, closed, exploring, face
FROM turn_cards WHERE server_id = ?1 AND scene_id = ?2"""


async def _first(scope: Scope, tail: str, *values: object) -> Posted | None:
    rows = await scope.rows(f"{_SELECT} {tail} LIMIT 1", *values)
    return Posted._make(rows[0]) if rows else None


async def latest(scope: Scope, scene: int) -> Posted | None:
    return await _first(scope, "ORDER BY message_id DESC", scene)


async def starting(scope: Scope, scene: int, since: int) -> Posted | None:
    return await _first(scope, "AND since = ?3 ORDER BY message_id DESC", scene, since)


async def showing(scope: Scope, scene: int, entry: int) -> Posted | None:
    return await _first(scope, "AND since < ?3 ORDER BY message_id DESC", scene, entry)


async def following(scope: Scope, scene: int, card: Posted) -> Posted | None:
    return await _first(scope, "AND message_id > ?3 ORDER BY message_id", scene, card.message)


async def save(scope: Scope, scene: int, card: Posted) -> None:
    statement = "INSERT OR REPLACE INTO turn_cards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    await scope.run(statement, scene, *card)


async def waiting(sql: Sql) -> list[Waiting]:
    """The open turns of every scene that reminds its players, or passes an idle turn."""
    rows = await sql.rows(
        """
        SELECT card.server_id, scene_id, turn,
            max(at, coalesce((
                SELECT at FROM journal
                WHERE server_id = card.server_id AND scene_id = card.scene_id AND changes NOTNULL
                ORDER BY id DESC LIMIT 1), 0)),
            reminded, json_extract(doc, '$.remind_hours'), json_extract(doc, '$.pass_hours')
        FROM scenes JOIN turn_cards AS card ON card.server_id = scenes.server_id AND scene_id = id
        WHERE NOT (ended OR closed OR exploring)
        AND iif(json_valid(doc), NOT json_extract(doc, '$.paused')
            AND coalesce(json_extract(doc, '$.remind_hours'), json_extract(doc, '$.pass_hours')), 0)
        """
    )
    return [Waiting._make(row) for row in rows]
