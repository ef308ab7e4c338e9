"""`kingsmark privacy`: /privacy, for a user who can no longer reach the bot."""

import asyncio
import random

from bot.cli.failure import Failure
from bot.cli.locating import existing_database, new_file
from bot.context.caller import Caller
from bot.context.request import Request
from bot.dispatch.dispatcher import Dispatcher
from bot.store import user_data
from bot.store.database import Database
from bot.usecases.privacy import DeleteMine, ExportMine
from bot.views.reports import Page


def export(user: int, given: str | None) -> None:
    [file] = asyncio.run(_ask(user, ExportMine())).files
    path = new_file(given or ".", f"{user}-{file.name}")
    try:
        path.touch(0o600)
        path.write_bytes(file.content)
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    print(f"Saved {path} ({len(file.content):,} bytes).")


def delete(user: int) -> None:
    asyncio.run(_ask(user, DeleteMine(confirmed_by=user)))
    print(f"The data of user {user} is deleted. Backups keep it until they expire.")


async def _ask(user: int, request: Request) -> Page:
    database = await Database.open(existing_database())
    try:
        async with database.read() as sql:
            if not await user_data.campaigns_knowing(sql, user):
                raise Failure(f"Nothing is stored about user {user}. Check the id.")
        dispatcher = Dispatcher(database, random.SystemRandom())
        told = (await dispatcher.handle(Caller(user, in_dm=True), request)).private
    finally:
        await database.close()
    assert told
    if not isinstance(told.report, Page):
        raise Failure(told.refusal)
    return told.report
