"""Campaigns' settings, characters and scenes."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeVar

from bot.rules.model.character import Character, Scene
from bot.store.sql import Rows, Scope, Sql

Record = TypeVar("Record", bound=Character | Scene)
Kind = Literal["character", "scene", "site", "settings", "tables", "party", "link"]
Key = tuple[Kind, int]


class ServerRow(NamedTuple):
    serial: int
    settings: str
    replacements: str
    party: str = "{}"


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
    lent_to: int | None = None
    away: bool = False
    died_unseen: bool = False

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
            character.lent_to,
            character.away,
            character.fell_unseen and not character.alive,
        )


class Place(NamedTuple):
    scene: int
    channel: int
    thread: int | None = None
    tracker: int | None = None
    private: bool = False
    """Whether the thread is, so that its channel is no substitute for it."""

    @property
    def audience(self) -> int:
        """The channel whose readers can read the scene."""
        return (self.private and self.thread) or self.channel


class SceneRow(NamedTuple):
    ended: bool
    doc: str
    place: Place


async def save_server(scope: Scope, row: ServerRow) -> None:
    await scope.run(
        """
        INSERT INTO servers (id, serial, settings, replacements, party) VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT (id) DO UPDATE SET serial = ?2, settings = ?3, replacements = ?4, party = ?5
        """,
        *row,
    )


async def character_docs(scope: Scope, ids: Iterable[int]) -> dict[int, str]:
    rows = await scope.rows(
        """
        SELECT id, doc FROM characters
        WHERE server_id = ? AND id IN (SELECT value FROM json_each(?)) ORDER BY id
        """,
        json.dumps(list(ids)),
    )
    return dict(rows)


async def save(scope: Scope, saved: list[tuple[Character | Scene, str]]) -> None:
    """Each record with its document."""
    await scope.each(
        """
        INSERT INTO characters
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?17, ?14, ?15, ?16)
        ON CONFLICT (server_id, id) DO UPDATE
        SET name = ?3, player_id = ?4, scene_id = ?5, alive = ?6, secret = ?7, template = ?8,
            team = ?9, squad = ?10, encounter = ?11, chosen = ?12, links = ?13,
            borrower_id = ?14, away = ?15, died_unseen = ?16, doc = ?17
        """,
        ((*Listing.of(one), doc) for one, doc in saved if isinstance(one, Character)),
    )
    await scope.each(
        """
        INSERT INTO scenes VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT (server_id, id) DO UPDATE SET ended = ?3, doc = ?4
        """,
        ((one.id, one.ended, doc) for one, doc in saved if isinstance(one, Scene)),
    )


async def delete(scope: Scope, keys: list[Key]) -> None:
    await scope.each(
        "DELETE FROM characters WHERE server_id = ? AND id = ?",
        ((record_id,) for kind, record_id in keys if kind == "character"),
    )
    await scope.each(
        "DELETE FROM scenes WHERE server_id = ? AND id = ?",
        ((record_id,) for kind, record_id in keys if kind == "scene"),
    )


def scene_rows(rows: Rows) -> dict[int, SceneRow]:
    return {row[2]: SceneRow(row[0], row[1], Place._make(row[2:])) for row in rows}


async def scene(scope: Scope, scene_id: int) -> dict[int, SceneRow]:
    """One scene under its id, running or ended. Empty if there is none."""
    rows = await scope.rows(
        """
        SELECT ended, doc, id, channel_id, thread_id, tracker_id, private
        FROM scenes JOIN places ON places.server_id = scenes.server_id AND scene_id = id
        WHERE scenes.server_id = ?1 AND id = ?2
        """,
        scene_id,
    )
    return scene_rows(rows)


async def place(scope: Scope, scene_id: int) -> Place | None:
    rows = await scope.rows(
        """
        SELECT scene_id, channel_id, thread_id, tracker_id, private FROM places
        WHERE server_id = ? AND scene_id = ?
        """,
        scene_id,
    )
    return Place._make(rows[0]) if rows else None


async def has_a_map(scope: Scope, scene_id: int) -> bool:
    rows = await scope.rows(
        """
        SELECT 1 FROM scenes WHERE server_id = ? AND id = ?
        AND iif(json_valid(doc), json_type(doc, '$.map'), NULL) = 'object'
        """,
        scene_id,
    )
    return bool(rows)


async def save_place(scope: Scope, where: Place) -> None:
    await scope.run("INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?, ?, ?)", *where)


async def marked_by(scope: Scope, command: int) -> list[int]:
    """The characters on whom something has that command among its causes."""
    statement = """
        SELECT id FROM characters WHERE server_id = ?1 AND instr(doc, ?2) AND EXISTS (
            SELECT 1 FROM json_tree(iif(json_valid(doc), doc, '{}'))
            WHERE atom = ?2 AND instr(path, '.chains['))
        ORDER BY id"""
    return [character_id for (character_id,) in await scope.rows(statement, command)]


async def running_scenes(sql: Sql) -> list[tuple[int, int]]:
    """The campaign and id of each, on every server."""
    return await sql.rows("SELECT server_id, id FROM scenes WHERE NOT ended")
