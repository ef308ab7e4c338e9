"""Housekeeping on chosen dates, with no Discord."""

from datetime import date, timedelta

from bot.dispatch import housekeeping

APPLICATION = 700_000_000_000_000_001
FIRST = date(2030, 1, 1)
DAY = 86_400


async def keep_house(database, days, present=None, application=APPLICATION):
    """Once for each of these days after the first. `present` are the servers that the bot is in."""
    for day in days:
        today = FIRST + timedelta(day)
        if present is not None:
            await housekeeping.admit(database, application)
            await housekeeping.note_servers(database, application, present, today)
        await housekeeping.tidy_up(database, today)
