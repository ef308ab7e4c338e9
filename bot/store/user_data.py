"""Finding and erasing what is stored about one user, in every server."""

from typing import NamedTuple

from bot.store.sql import Sql

# A Discord id is too long to turn up in a document by chance.
_CONCERNS_USER = "(user_id = ?1 OR instr(players, ?1) OR instr(doc, ?1) OR instr(changes, ?1))"


class Trace(NamedTuple):
    user: int
    at: int
    channel: int
    continues: bool
    undone: bool
    doc: str
    revealed_doc: str | None
    offers: str | None
    """Its buttons, among which are the words of any whisper."""


async def campaigns_knowing(sql: Sql, user_id: int) -> list[int]:
    """The journal's part reads an index alone, since every campaign's entries can be gigabytes."""
    rows = await sql.rows(
        """
        SELECT server_id FROM characters WHERE player_id = ?1
        UNION SELECT server_id FROM characters WHERE borrower_id = ?1
        UNION SELECT server_id FROM seats WHERE user_id = ?1
        UNION SELECT server_id FROM journal INDEXED BY journal_by_server
              WHERE user_id = ?1 OR instr(players, ?1)
        UNION SELECT server_id FROM drawings WHERE user_id = ?1
        UNION SELECT server_id FROM scenes WHERE instr(doc, ?1)
        UNION SELECT server_id FROM set_aside
              WHERE player_id = ?1 OR instr(doc, ?1) OR instr(last_good, ?1)
        UNION SELECT id FROM servers WHERE instr(settings, ?1) OR instr(party, ?1)
        """,
        user_id,
    )
    return [server_id for (server_id,) in rows]


async def entries_of(sql: Sql, server_id: int, user_id: int) -> list[Trace]:
    """The entries that a user made, or that their characters are in."""
    rows = await sql.rows(
        """
        SELECT user_id, at, channel_id, root_id IS NOT NULL, undone, doc,
            (SELECT doc FROM journal AS revealed WHERE id = journal.reveals),
            (SELECT offers FROM drawings WHERE entry_id = journal.id AND instr(offers, 'Whisper'))
        FROM journal
        WHERE server_id = ?2 AND (user_id = ?1 OR instr(players, ?1)) ORDER BY id
        """,
        user_id,
        server_id,
    )
    return [Trace._make(row) for row in rows]


async def erase_traces(sql: Sql, server_id: int, user_id: int) -> None:
    """Delete a user's seat, and every entry that they made or that their characters are in."""
    statement = f"DELETE FROM journal WHERE server_id = ?2 AND {_CONCERNS_USER} RETURNING id"  # noqa: S608
    erased = await sql.rows(statement, user_id, server_id)
    await sql.each("DELETE FROM cards WHERE entry_id = ?", erased)
    await sql.each("DELETE FROM drawings WHERE entry_id = ?", erased)
    await sql.run(
        "DELETE FROM drawings WHERE server_id = ?2 AND (user_id = ?1 OR instr(offers, ?1))",
        user_id,
        server_id,
    )
    await sql.run(
        """
        DELETE FROM set_aside
        WHERE server_id = ?2 AND (player_id = ?1 OR instr(doc, ?1) OR instr(last_good, ?1))
        """,
        user_id,
        server_id,
    )
    await sql.run("UPDATE turn_cards SET title = 'A turn' WHERE server_id = ?", server_id)
    await sql.run("DELETE FROM seats WHERE server_id = ? AND user_id = ?", server_id, user_id)
    await sql.run(
        """
        UPDATE scenes SET doc = json_set(doc, '$.gm', NULL)
        WHERE server_id = ? AND iif(json_valid(doc), json_extract(doc, '$.gm'), NULL) = ?
        """,
        server_id,
        user_id,
    )
