"""The choices that were shown on each drawing of a message."""

import secrets
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from bot.store.offer import Offer
from bot.store.sql import Scope, Sql

OFFERS = TypeAdapter(list[Offer])
_COLUMNS = "server_id, entry_id, scene_id, turn, user_id, live, shown, id"


def _new_id() -> int:
    """Random, so that no undo, deleted campaign or restored backup can give it out again."""
    return 2**62 + secrets.randbits(62)


@dataclass
class Drawing:
    offers: list[Offer]
    campaign: int
    entry: int | None = None
    """The command that it answered, if that is in the journal."""
    scene: int | None = None
    turn: int | None = None
    user: int | None = None
    live: str | None = None
    """Which of its scene's live messages it is. A new drawing of that one retires it."""
    shown: str = ""
    """A digest of what that message was last known to show."""
    id: int = field(default_factory=_new_id)


async def _first(sql: Sql, where: str, *values: object) -> Drawing | None:
    """One that is damaged counts as gone."""
    rows = await sql.rows(f"SELECT offers, {_COLUMNS} FROM drawings WHERE {where}", *values)  # noqa: S608
    try:
        return next((Drawing(OFFERS.validate_json(offers), *rest) for offers, *rest in rows), None)
    except ValueError:
        return None


async def find(sql: Sql, drawing: int) -> Drawing | None:
    return await _first(sql, "id = ?", drawing)


async def live(scope: Scope, scene: int, name: str) -> Drawing | None:
    where = "server_id = ? AND scene_id = ? AND live = ?"
    return await _first(scope.unscoped, where, scope.id, scene, name)


async def save(sql: Sql, drawings: list[Drawing]) -> None:
    await sql.each(
        f"""
        INSERT OR REPLACE INTO drawings (offers, {_COLUMNS}, day)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT coalesce(max(number), 1) FROM days))
        """,  # noqa: S608
        (
            (OFFERS.dump_json(offers, exclude_defaults=True).decode(), *rest)
            for offers, *rest in (vars(drawing).values() for drawing in drawings)
        ),
    )


async def mark_shown(sql: Sql, drawing: int, digest: str) -> None:
    await sql.run("UPDATE drawings SET shown = ? WHERE id = ?", digest, drawing)


async def retire(sql: Sql, drawing: int) -> None:
    await sql.run("DELETE FROM drawings WHERE id = ?", drawing)
