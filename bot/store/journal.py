"""The journal: what each command did, and how the records stood before it."""

from typing import NamedTuple

from bot.store.sql import Scope

_SELECT = "SELECT id, scene_id, user_id, at, root_id, undone, doc FROM journal WHERE server_id = ?1"
_UNDOABLE = " AND changes IS NOT NULL AND NOT undone"


class Row(NamedTuple):
    id: int
    scene: int
    user: int
    at: int
    root: int | None
    undone: bool
    doc: str

    @property
    def command(self) -> int:
        """The entry that began the command: this one, unless it is a later step."""
        return self.root or self.id


class New(NamedTuple):
    scene: int
    channel: int
    user: int
    at: int
    interaction: str
    press: str | None
    root: int | None
    players: str
    doc: str
    changes: str | None


async def _select(scope: Scope, tail: str, *values: object) -> list[Row]:
    return [Row._make(row) for row in await scope.rows(_SELECT + tail, *values)]


async def append(scope: Scope, new: New) -> int:
    """Returns the entry's id."""
    [(entry_id,)] = await scope.rows(
        """
        INSERT INTO journal (server_id, scene_id, channel_id, user_id, at, interaction, press,
                             root_id, players, doc, changes)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id
        """,
        *new,
    )
    return int(entry_id)


async def entry(scope: Scope, entry_id: int) -> Row | None:
    return next(iter(await _select(scope, " AND id = ?2", entry_id)), None)


async def was_pressed(scope: Scope, press: str) -> bool:
    statement = "SELECT 1 FROM journal WHERE server_id = ? AND press = ?"
    return bool(await scope.rows(statement, press))


async def newest_undoable(
    scope: Scope, stacks: tuple[int, int], channel_id: int | None = None
) -> Row | None:
    """The latest change on either of two stacks, or made from a channel."""
    tail = f"{_UNDOABLE} AND (scene_id IN (?2, ?3) OR channel_id = ?4) ORDER BY id DESC LIMIT 1"
    return next(iter(await _select(scope, tail, *stacks, channel_id)), None)


async def changes(scope: Scope, entry_id: int) -> str:
    statement = "SELECT changes FROM journal WHERE server_id = ? AND id = ?"
    [(text,)] = await scope.rows(statement, entry_id)
    return str(text)


async def mark_undone(scope: Scope, row: Row) -> None:
    """Also frees the button that it used, and withdraws its later steps, such as a Reveal."""
    await scope.run(
        """
        UPDATE journal SET undone = 1, press = NULL, changes = NULL
        WHERE server_id = ?1 AND id >= ?2 AND (id = ?2 OR (root_id = ?3 AND changes IS NULL))
        """,
        row.id,
        row.command,
    )


async def latest(scope: Scope, scene_id: int | None, most: int) -> list[Row]:
    """A scene's entries, or with None the whole server's, the newest first."""
    if scene_id is None:
        return await _select(scope, " ORDER BY id DESC LIMIT ?2", most)
    return await _select(scope, " AND scene_id = ?2 ORDER BY id DESC LIMIT ?3", scene_id, most)
