"""Daily housekeeping: old journal entries, and the data of servers that removed the bot."""

from collections.abc import Collection

from bot.store import maps, retention
from bot.store.database import Database


async def note_servers(
    database: Database, present: Collection[int], now: int, only: int | None = None
) -> None:
    async with database.write() as sql:
        await retention.note_membership(sql, present, now, only)


async def tidy_up(database: Database, now: int) -> None:
    """In short transactions, so that play is never held up for long."""
    more = True
    while more:
        async with database.write() as sql:
            more = await retention.prune_journal(sql, now)
    async with database.write() as sql:
        await retention.prune_scenes(sql)
        await retention.purge_removed_servers(sql, now)
    async with database.read() as sql:
        unused = await maps.unused(sql)
    async with database.write() as sql:
        await maps.delete_unless_saved(sql, unused)
    await database.empty_log()


async def is_first_visit(database: Database, server: int) -> bool:
    async with database.write() as sql:
        return await retention.claim_greeting(sql, server)
