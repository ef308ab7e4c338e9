"""The days on which the bot has run, by which everything that expires is aged.

Timestamps are never subtracted. A date counts once, however often it is seen and however far it is
from the last, so a wrong clock adds one day at most and a restart adds none.
"""

from datetime import date

from bot.store.sql import Sql

TODAY = "(SELECT coalesce(max(number), 0) FROM days)"
"""SQL for the number of the latest day."""


async def observe(sql: Sql, today: date) -> int:
    """Count this date if it is new. Returns the number of the latest day."""
    await sql.run(
        "INSERT OR IGNORE INTO days (date, last_entry) SELECT ?, coalesce(max(id), 0) FROM journal",
        today.isoformat(),
    )
    [(number,)] = await sql.rows(f"SELECT {TODAY}")
    return int(number)


async def last_entry_before(sql: Sql, day: int) -> int:
    """The newest journal entry that there was when that day began, or 0."""
    rows = await sql.rows("SELECT last_entry FROM days WHERE number = ?", day)
    return int(rows[0][0]) if rows else 0
