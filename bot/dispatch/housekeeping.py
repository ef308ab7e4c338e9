"""Daily housekeeping: what has expired, and the data of servers that removed the bot.

Each transaction is short, so that play is never held up for long.
"""

import asyncio
import logging
from collections.abc import Collection
from datetime import date
from pathlib import Path

from bot.store import aging, days, membership, spare_copies, unused
from bot.store.database import Database

log = logging.getLogger(__name__)


async def admit(database: Database, application: int) -> None:
    """Raises StoreUnavailable if the database is another application's."""
    async with database.write() as sql:
        await membership.admit(sql, application)


async def note_servers(
    database: Database,
    application: int,
    present: Collection[int],
    today: date,
    only: int | None = None,
) -> None:
    """Record which servers the bot is in, and log the countdown of each that it is not in."""
    async with database.write() as sql:
        await days.observe(sql, today)
        await membership.note(sql, application, present, only)
        absences = await membership.absences(sql)
    for absence in absences:
        if only in {None, absence.server}:
            log.warning("%s", absence.describe(application))


async def tidy_up(database: Database, today: date) -> None:
    """Delete what has expired. It can be run any number of times in a day."""
    async with database.write() as sql:
        day = await days.observe(sql, today)
    await _age_journal(database, day)
    await _purge_removed_servers(database)
    await _expire_unused(database, day)
    await database.empty_log()


async def _age_journal(database: Database, day: int) -> None:
    async with database.read() as sql:
        up_to = await days.last_entry_before(sql, day - aging.UNDO_DAYS)
    after: int | None = 0
    while after is not None:
        async with database.write() as sql:
            after = await aging.age_some(sql, after, up_to)
    more = True
    while more:
        async with database.write() as sql:
            more = await aging.drop_some_menus(sql, day)


async def _purge_removed_servers(database: Database) -> None:
    async with database.read() as sql:
        due = [absence for absence in await membership.absences(sql) if absence.days_left == 0]
    for absence in due:
        log.warning("Deleting the data of server %d, which removed the bot", absence.server)
        more = True
        while more:
            async with database.write() as sql:
                more = await membership.purge_some(sql, absence.server)


async def _expire_unused(database: Database, day: int) -> None:
    async with database.read() as sql:
        reviewed = await unused.to_review(sql, day)
    for found in reviewed:
        async with database.write() as sql:
            await unused.review(sql, found, day)


async def expire_spare_copies(database: Database, path: Path, today: date) -> None:
    """Delete the old copies that migrations and restores left beside the database at `path`."""
    copies = await asyncio.to_thread(spare_copies.beside, path)
    async with database.write() as sql:
        expired = await spare_copies.expired(sql, copies, await days.observe(sql, today))
    for copy in expired:
        await asyncio.to_thread(copy.unlink, missing_ok=True)
        log.info("Deleted %s, which was kept for %d days", copy, spare_copies.SPARE_COPY_DAYS)


async def is_first_visit(database: Database, server: int) -> bool:
    async with database.write() as sql:
        return await membership.claim_greeting(sql, server)
