"""A campaign's maps: each a layout, and a reduced picture if it came with one."""

from bot.store.sql import Scope

IN_USE = """(
    EXISTS (SELECT 1 FROM servers WHERE id = maps.server_id AND instr(party, maps.key))
    OR EXISTS (SELECT 1 FROM scenes WHERE server_id = maps.server_id AND instr(doc, maps.key))
    OR EXISTS (SELECT 1 FROM sites WHERE server_id = maps.server_id AND instr(doc, maps.key))
    OR EXISTS (
        SELECT 1 FROM set_aside WHERE server_id = maps.server_id AND instr(doc, maps.key)))"""
"""Whether a row is saved, or in a scene or a site."""


async def save(scope: Scope, key: str, layout: str, picture: bytes) -> None:
    await scope.run("INSERT OR REPLACE INTO maps VALUES (?, ?, ?, ?, NULL)", key, layout, picture)


async def layout(scope: Scope, key: str) -> str | None:
    rows = await scope.rows("SELECT layout FROM maps WHERE server_id = ? AND key = ?", key)
    return str(rows[0][0]) if rows else None


async def picture(scope: Scope, key: str) -> bytes:
    rows = await scope.rows("SELECT picture FROM maps WHERE server_id = ? AND key = ?", key)
    return bytes(rows[0][0]) if rows else b""
