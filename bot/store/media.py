"""A campaign's portraits, and the texts and pictures of its handouts, each under its digest."""

import json
from collections.abc import Iterable, Mapping

from bot.rules.model.handouts import key_of
from bot.store.sql import Scope

IN_USE = """(
    (media.server_id, media.key) IN (
        SELECT server_id, iif(json_valid(doc), json_extract(doc, '$.portrait'), NULL) AS portrait
        FROM characters WHERE {campaigns} AND instr(doc, '"portrait"') AND portrait NOTNULL)
    OR EXISTS (SELECT 1 FROM servers WHERE id = media.server_id AND instr(party, media.key))
    OR EXISTS (
        SELECT 1 FROM set_aside WHERE server_id = media.server_id
        AND (instr(doc, media.key) OR instr(last_good, media.key))))"""
"""Whether a record refers to a row. `campaigns` narrows the characters that are read."""


async def keep(scope: Scope, content: bytes) -> str:
    """Store it, and return its key."""
    key = key_of(content)
    await save(scope, {key: content})
    return key


async def save(scope: Scope, contents: Mapping[str, bytes]) -> None:
    await scope.each("INSERT OR REPLACE INTO media VALUES (?, ?, NULL, ?)", contents.items())


async def load(scope: Scope, keys: Iterable[str | None]) -> dict[str, bytes]:
    """Those of these that are stored. An export that came in parts may have left some out."""
    if not (wanted := list(filter(None, keys))):
        return {}
    rows = await scope.rows(
        """
        SELECT key, CAST(content AS BLOB) FROM media
        WHERE server_id = ? AND key IN (SELECT value FROM json_each(?))
        """,
        json.dumps(wanted),
    )
    return dict(rows)


async def find(scope: Scope, key: str | None) -> bytes:
    """Empty if there is none."""
    return (await load(scope, [key])).get(key or "", b"")
