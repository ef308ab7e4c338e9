"""Harm records a command's id before its entry is written, so that id must be foretold."""

from bot.store import journal, overview
from bot.store.database import Database
from bot.store.sql import Scope


async def test_the_next_id_is_right_for_an_empty_journal_and_after_a_restart(tmp_path):
    given = []
    for interaction in ("first", "second"):
        database = await Database.open(tmp_path / "game.db")
        try:
            async with database.write() as sql:
                await sql.rows("INSERT OR IGNORE INTO servers (id) VALUES (1)")
                seen = await overview.read(sql, overview.Whence(1, 1, 1, "", 1, None, None))
                new = journal.New(0, 1, 1, 0, interaction, None, None, "", "{}", None)
                given.append(await journal.append(Scope(sql, 1), new))
        finally:
            await database.close()
        assert seen.next_entry == given[-1]
    assert given[1] > given[0] + 1
