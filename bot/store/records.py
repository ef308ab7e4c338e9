"""Servers, characters and scenes."""

import json
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from bot.rules.character import Character, Scene
from bot.store.errors import StoreUnavailable
from bot.store.sql import Sql

Record = TypeVar("Record", Character, Scene)


class ServerRow(NamedTuple):
    serial: int
    settings: str
    replacements: str
    seat_channel: int | None
    seat_scene: int | None
    repeated: bool
    """Whether this interaction has been handled already."""


class Listing(NamedTuple):
    """Enough of a character to find it by, without reading its document."""

    id: int
    name: str
    player: int | None
    scene: int | None
    alive: bool
    secret: bool
    template: bool
    team: str
    group: str | None
    encounter: str | None
    chosen: int
    links: str

    @classmethod
    def of(cls, character: Character) -> "Listing":
        return cls(
            character.id,
            character.name,
            character.player,
            character.fighter.scene if character.fighter else None,
            character.alive,
            character.secret,
            character.template,
            character.team,
            character.group,
            character.encounter,
            character.chosen,
            " ".join(map(str, sorted(character.links))),
        )


class Place(NamedTuple):
    scene: int
    channel: int
    thread: int | None = None
    tracker: int | None = None


class SceneRow(NamedTuple):
    ended: bool
    doc: str
    place: Place


def parse(kind: type[Record], doc: str) -> Record:
    try:
        return kind.model_validate_json(doc)
    except ValidationError as error:
        raise StoreUnavailable(
            "A stored record is damaged. The bot's host can find it with kingsmark doctor."
        ) from error


async def server(sql: Sql, server_id: int, user_id: int, interaction: str) -> ServerRow:
    [row] = await sql.rows(
        """
        SELECT coalesce(serial, 0), coalesce(settings, '{}'), coalesce(replacements, '{}'),
               seats.channel_id, seats.scene_id,
               EXISTS (SELECT 1 FROM journal WHERE interaction = ?3 AND server_id = ?1)
        FROM (SELECT 1)
        LEFT JOIN servers ON servers.id = ?1
        LEFT JOIN seats ON seats.server_id = ?1 AND seats.user_id = ?2
        """,
        server_id,
        user_id,
        interaction,
    )
    return ServerRow(*row)


async def save_server(sql: Sql, server_id: int, row: ServerRow) -> None:
    await sql.rows(
        """
        INSERT INTO servers (id, serial, settings, replacements) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (id) DO UPDATE SET serial = ?2, settings = ?3, replacements = ?4
        """,
        server_id,
        row.serial,
        row.settings,
        row.replacements,
    )


async def roster(sql: Sql, server_id: int) -> dict[int, Listing]:
    rows = await sql.rows(
        """
        SELECT id, name, player_id, scene_id, alive, secret, template, team, squad, encounter,
               chosen, links
        FROM characters WHERE server_id = ? ORDER BY id
        """,
        server_id,
    )
    return {row[0]: Listing._make(row) for row in rows}


async def character_docs(sql: Sql, server_id: int, ids: Iterable[int]) -> dict[int, str]:
    rows = await sql.rows(
        """
        SELECT id, doc FROM characters
        WHERE server_id = ? AND id IN (SELECT value FROM json_each(?)) ORDER BY id
        """,
        server_id,
        json.dumps(list(ids)),
    )
    return dict(rows)


async def save_characters(sql: Sql, server_id: int, saved: list[tuple[Character, str]]) -> None:
    await sql.each(
        """
        INSERT INTO characters VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)
        ON CONFLICT (server_id, id) DO UPDATE
        SET name = ?3, player_id = ?4, scene_id = ?5, alive = ?6, secret = ?7, template = ?8,
            team = ?9, squad = ?10, encounter = ?11, chosen = ?12, links = ?13, doc = ?14
        """,
        ((server_id, *Listing.of(character), doc) for character, doc in saved),
    )


async def delete_characters(sql: Sql, server_id: int, ids: list[int]) -> None:
    statement = "DELETE FROM characters WHERE server_id = ? AND id = ?"
    await sql.each(statement, ((server_id, character_id) for character_id in ids))


async def scenes(
    sql: Sql, server_id: int, thread_id: int | None = None, scene_id: int | None = None
) -> dict[int, SceneRow]:
    """The running scenes, and any ended one that is asked for by thread or id."""
    rows = await sql.rows(
        """
        SELECT ended, doc, id, channel_id, thread_id, tracker_id
        FROM scenes JOIN places ON places.server_id = scenes.server_id AND scene_id = id
        WHERE scenes.server_id = ? AND (NOT ended OR thread_id = ? OR id = ?) ORDER BY id
        """,
        server_id,
        thread_id,
        scene_id,
    )
    return {row[2]: SceneRow(row[0], row[1], Place._make(row[2:])) for row in rows}


async def save_scenes(sql: Sql, server_id: int, saved: list[tuple[Scene, str]]) -> None:
    await sql.each(
        """
        INSERT INTO scenes VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (server_id, id) DO UPDATE SET ended = ?3, doc = ?4
        """,
        ((server_id, scene.id, scene.ended, doc) for scene, doc in saved),
    )


async def delete_scenes(sql: Sql, server_id: int, ids: list[int]) -> None:
    statement = "DELETE FROM scenes WHERE server_id = ? AND id = ?"
    await sql.each(statement, ((server_id, scene_id) for scene_id in ids))


async def place(sql: Sql, server_id: int, scene_id: int) -> Place | None:
    rows = await sql.rows(
        """
        SELECT scene_id, channel_id, thread_id, tracker_id FROM places
        WHERE server_id = ? AND scene_id = ?
        """,
        server_id,
        scene_id,
    )
    return Place._make(rows[0]) if rows else None


async def save_place(sql: Sql, server_id: int, where: Place) -> None:
    await sql.rows("INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?, ?)", server_id, *where)
