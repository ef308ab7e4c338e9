"""The journal: what each command did, and how the records stood before it."""

import json
from typing import NamedTuple

from bot.store.sql import Scope, Sql

_SELECT = """
SELECT id, scene_id, user_id, at, root_id, undone, doc, channel_id, reverses, aged, reveals,
    (SELECT doc FROM journal AS revealed WHERE id = journal.reveals)
FROM journal WHERE server_id = ?1"""
_STANDING = " AND changes IS NOT NULL AND NOT undone"
_UNDOABLE = f"{_STANDING} AND reverses IS NULL"
_HEARD = """NOT instr(doc, '"heard":"nothing"')"""
_HERE = " AND (?2 IS NULL OR scene_id = ?2 OR channel_id = ?3) ORDER BY id DESC LIMIT 1"


class Row(NamedTuple):
    id: int
    scene: int
    user: int
    at: int
    root: int | None
    undone: bool
    doc: str
    channel: int = 0
    reverses: str | None = None
    """For an undo: the entries that it took back, as JSON."""
    aged: bool = False
    """Whether it is too old to be taken back."""
    reveals: int | None = None
    revealed_doc: str | None = None
    """For a reveal: the entry that it points at, and that entry's document."""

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
    reverses: str | None = None
    reveals: int | None = None
    notable: bool = True
    """Whether /recap has to read it."""


class Card(NamedTuple):
    campaign: int
    entry: int
    channel: int
    message: int


async def select(scope: Scope, tail: str, *values: object) -> list[Row]:
    """The campaign's entries that meet the conditions in `tail`."""
    return [Row._make(row) for row in await scope.rows(_SELECT + tail, *values)]


async def append(scope: Scope, new: New) -> int:
    """Returns the entry's id."""
    [(entry_id,)] = await scope.rows(
        """
        INSERT INTO journal (server_id, scene_id, channel_id, user_id, at, interaction, press,
                             root_id, players, doc, changes, reverses, reveals, notable)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id
        """,
        *new,
    )
    return int(entry_id)


async def entry(scope: Scope, entry_id: int) -> Row | None:
    return next(iter(await select(scope, " AND id = ?2", entry_id)), None)


async def was_pressed(scope: Scope, press: str) -> bool:
    statement = "SELECT 1 FROM journal WHERE server_id = ? AND press = ? AND NOT undone"
    return bool(await scope.rows(statement, press))


async def newest_undoable(
    scope: Scope, stack: int | None, channel: int | None = None, player: int | None = None
) -> Row | None:
    """The latest change on a stack or made from a channel. With no stack, the latest of all.

    For a `player`, whatever was kept from them does not count.
    """
    tail = f"{_UNDOABLE} AND (?4 IS NULL OR user_id = ?4 OR {_HEARD}){_HERE}"
    return next(iter(await select(scope, tail, stack, channel, player)), None)


async def newest_change(scope: Scope, stack: int | None, channel: int | None = None) -> Row | None:
    """As `newest_undoable`, but an undo counts too."""
    return next(iter(await select(scope, _STANDING + _HERE, stack, channel)), None)


async def undoable_since(scope: Scope, stack: int, entry_id: int, most: int) -> list[Row]:
    """The newest first."""
    tail = f"{_UNDOABLE} AND scene_id = ?2 AND id >= ?3 ORDER BY id DESC LIMIT ?4"
    return await select(scope, tail, stack, entry_id, most)


async def steps(scope: Scope, command: int) -> list[Row]:
    """A command and its later steps, in order."""
    tail = " AND id IN (SELECT ?2 UNION SELECT id FROM journal WHERE root_id = ?2) ORDER BY id"
    return await select(scope, tail, command)


async def predates_migration(scope: Scope, entry_id: int) -> bool:
    """Whether a migration has cleared the before-images of this entry and of some after it."""
    statement = "SELECT 1 FROM installation WHERE migrated_after >= ?"
    return bool(await scope.unscoped.rows(statement, entry_id))


async def changes(scope: Scope, entry_id: int) -> str | None:
    statement = "SELECT changes FROM journal WHERE server_id = ? AND id = ?"
    [(text,)] = await scope.rows(statement, entry_id)
    return None if text is None else str(text)


async def mark(scope: Scope, entries: list[int], *, undone: bool) -> None:
    """An entry that is undone frees the button that it used, for good if that is pressed again."""
    await scope.each(
        """
        UPDATE journal SET undone = ?3, press = iif(?3 OR NOT EXISTS (
            SELECT 1 FROM journal AS other
            WHERE server_id = ?1 AND other.press = journal.press AND NOT undone), press, NULL)
        WHERE server_id = ?1 AND id = ?2
        """,
        ((entry_id, undone) for entry_id in entries),
    )


async def save_cards(sql: Sql, cards: list[Card]) -> None:
    await sql.each("INSERT OR IGNORE INTO cards VALUES (?, ?, ?, ?)", cards)


async def cards(scope: Scope, entries: list[int]) -> list[Card]:
    rows = await scope.rows(
        "SELECT * FROM cards WHERE server_id = ? AND entry_id IN (SELECT value FROM json_each(?))",
        json.dumps(entries),
    )
    return [Card._make(row) for row in rows]


async def on_card(
    scope: Scope, scene_id: int, since: int, until: int | None, most: int, with_secrets: bool
) -> list[Row]:
    """The last of the entries that a turn card shows, in order."""
    tail = f"""
        AND scene_id = ?2 AND id > ?3 AND (?4 IS NULL OR id <= ?4) AND instr(doc, '"on_card":true')
        AND (?6 OR {_HEARD}) ORDER BY id DESC LIMIT ?5"""
    return (await select(scope, tail, scene_id, since, until, most, with_secrets))[::-1]


async def last_id(scope: Scope) -> int:
    [(last,)] = await scope.rows("SELECT coalesce(max(id), 0) FROM journal WHERE server_id = ?")
    return int(last)


async def up_to(scope: Scope, scene_id: int, entry_id: int, most: int) -> list[Row]:
    """The last of a scene's entries as far as that one, in order."""
    tail = " AND scene_id = ?2 AND id <= ?3 ORDER BY id DESC LIMIT ?4"
    return (await select(scope, tail, scene_id, entry_id, most))[::-1]


async def latest(scope: Scope, scene_id: int | None, most: int) -> list[Row]:
    """A scene's entries, or with None the whole campaign's, the newest first."""
    if scene_id is None:
        return await select(scope, " ORDER BY id DESC LIMIT ?2", most)
    return await select(scope, " AND scene_id = ?2 ORDER BY id DESC LIMIT ?3", scene_id, most)
