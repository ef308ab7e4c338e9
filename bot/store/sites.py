"""A campaign's sites."""

from bot.rules.model.visits import Site
from bot.store.sql import Scope


async def names(scope: Scope) -> dict[int, str]:
    return dict(await scope.rows("SELECT id, name FROM sites WHERE server_id = ? ORDER BY id"))


async def doc(scope: Scope, site_id: int) -> str | None:
    rows = await scope.rows("SELECT doc FROM sites WHERE server_id = ? AND id = ?", site_id)
    return str(rows[0][0]) if rows else None


async def save(scope: Scope, site: Site, text: str) -> None:
    await scope.run("INSERT OR REPLACE INTO sites VALUES (?, ?, ?, ?)", site.id, site.name, text)


async def delete(scope: Scope, site_id: int) -> None:
    await scope.run("DELETE FROM sites WHERE server_id = ? AND id = ?", site_id)
