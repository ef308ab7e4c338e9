"""Servers, characters and scenes."""

import json
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from bot.rules.model.character import Character, Scene
from bot.store.errors import StoreUnavailable
from bot.store.sql import Rows, Sql

Record = TypeVar("Record", Character, Scene)

SELECT_SCENES = """
SELECT ended, doc, id, channel_id, thread_id, tracker_id
FROM scenes JOIN places ON places.server_id = scenes.server_id AND scene_id = id
WHERE scenes.server_id = ?1
"""


class ServerRow(NamedTuple):
    serial: int
    settings: str
    replacements: str
    seat_channel: int | None
    seat_scene: int | None
    repeated: bool
    """Whether this interaction has been handled already."""
    next_entry: int
    """The id for this command's journal entry. The write lock keeps it free."""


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


def save_server(sql: Sql, server_id: int, row: ServerRow) -> None:
    sql.run(
        """
        INSERT INTO servers (id, serial, settings, replacements) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (id) DO UPDATE SET serial = ?2, settings = ?3, replacements = ?4
        """,
        server_id,
        row.serial,
        row.settings,
        row.replacements,
    )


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


def save_characters(sql: Sql, server_id: int, saved: list[tuple[Character, str]]) -> None:
    sql.each(
        """
        INSERT INTO characters VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)
        ON CONFLICT (server_id, id) DO UPDATE
        SET name = ?3, player_id = ?4, scene_id = ?5, alive = ?6, secret = ?7, template = ?8,
            team = ?9, squad = ?10, encounter = ?11, chosen = ?12, links = ?13, doc = ?14
        """,
        ((server_id, *Listing.of(character), doc) for character, doc in saved),
    )


def delete_characters(sql: Sql, server_id: int, ids: list[int]) -> None:
    statement = "DELETE FROM characters WHERE server_id = ? AND id = ?"
    sql.each(statement, ((server_id, character_id) for character_id in ids))


def scene_rows(rows: Rows) -> dict[int, SceneRow]:
    return {row[2]: SceneRow(row[0], row[1], Place._make(row[2:])) for row in rows}


async def scene(sql: Sql, server_id: int, scene_id: int) -> dict[int, SceneRow]:
    """One scene under its id, running or ended. Empty if there is none."""
    return scene_rows(await sql.rows(f"{SELECT_SCENES} AND id = ?2", server_id, scene_id))


def save_scenes(sql: Sql, server_id: int, saved: list[tuple[Scene, str]]) -> None:
    sql.each(
        """
        INSERT INTO scenes VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (server_id, id) DO UPDATE SET ended = ?3, doc = ?4
        """,
        ((server_id, scene.id, scene.ended, doc) for scene, doc in saved),
    )


def delete_scenes(sql: Sql, server_id: int, ids: list[int]) -> None:
    statement = "DELETE FROM scenes WHERE server_id = ? AND id = ?"
    sql.each(statement, ((server_id, scene_id) for scene_id in ids))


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


def save_place(sql: Sql, server_id: int, where: Place) -> None:
    sql.run("INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?, ?)", server_id, *where)
