"""A campaign's maps: each a layout, and a reduced picture if it came with one."""

from bot.store.sql import Scope, Sql


async def save(scope: Scope, key: str, layout: str, picture: bytes) -> None:
    await scope.run("INSERT OR REPLACE INTO maps VALUES (?, ?, ?, ?)", key, layout, picture)


async def layout(scope: Scope, key: str) -> str | None:
    rows = await scope.rows("SELECT layout FROM maps WHERE server_id = ? AND key = ?", key)
    return str(rows[0][0]) if rows else None


async def picture(scope: Scope, key: str) -> bytes:
    rows = await scope.rows("SELECT picture FROM maps WHERE server_id = ? AND key = ?", key)
    return bytes(rows[0][0]) if rows else b""


async def unused(sql: Sql) -> list[tuple[int, str]]:
    """Those that are not saved, in no scene, and beyond the reach of undo."""
    return await sql.rows(
        """
        SELECT server_id, key FROM maps
        WHERE NOT EXISTS (SELECT 1 FROM servers WHERE id = server_id AND instr(party, key))
        AND NOT EXISTS (SELECT 1 FROM scenes WHERE server_id = maps.server_id AND instr(doc, key))
        AND NOT EXISTS (
            SELECT 1 FROM journal WHERE server_id = maps.server_id AND instr(changes, key))
        """
    )


async def delete_unless_saved(sql: Sql, found: list[tuple[int, str]]) -> None:
    """One may have been uploaded or laid again since it was found unused."""
    await sql.each(
        """
        DELETE FROM maps WHERE server_id = ?1 AND key = ?2
        AND NOT EXISTS (SELECT 1 FROM servers WHERE id = ?1 AND instr(party, ?2))
        AND NOT EXISTS (SELECT 1 FROM scenes WHERE server_id = ?1 AND instr(doc, ?2))
        """,
        found,
    )
