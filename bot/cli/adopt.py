"""`kingsmark adopt`: give the database to a Discord application."""

import asyncio
from pathlib import Path

from bot.cli.locating import existing_database, require_owner
from bot.store import lock, membership
from bot.store.database import Database


def adopt(application: int) -> None:
    path = existing_database()
    require_owner(path)
    with lock.held(path):
        asyncio.run(_adopt(path, application))
    print(
        f"{path} now belongs to application {application}. Start the bot, and invite it to each "
        f"server. One that it stays out of for {membership.REMOVED_SERVER_DAYS} days loses its "
        "data, and kingsmark doctor counts them down."
    )


async def _adopt(path: Path, application: int) -> None:
    database = await Database.open(path)
    try:
        async with database.write() as sql:
            await membership.adopt(sql, application)
    finally:
        await database.close()
