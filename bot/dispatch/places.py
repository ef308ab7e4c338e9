"""The threads and trackers that Discord has made for a campaign. Undo does not touch them."""

from bot.context.caller import Caller
from bot.context.context import Context
from bot.rules.model.dice import Dice
from bot.store import records
from bot.store.database import Database
from bot.store.records import Place
from bot.store.sql import Scope


class Places:
    def __init__(self, database: Database, dice: Dice) -> None:
        self._database, self._dice = database, dice

    async def of_scene(self, campaign: int, scene_id: int) -> Place | None:
        async with self._database.read() as sql:
            return await records.place(Scope(sql, campaign), scene_id)

    async def seen_from(self, caller: Caller, scene_id: int) -> Place | None:
        """In the campaign of the caller's channel."""
        async with self._database.read() as sql:
            return (await Context.open(sql, caller, self._dice)).work.places.get(scene_id)

    async def move(self, campaign: int, place: Place) -> None:
        """Note a scene's thread or tracker, once Discord has made it."""
        async with self._database.write() as sql:
            await records.save_place(Scope(sql, campaign), place)

    async def standing_thread(self, campaign: int, channel: int) -> int | None:
        async with self._database.read() as sql:
            ctx = await Context.open(sql, Caller(0, campaign, campaign=campaign), self._dice)
        return ctx.work.settings.standing_threads.get(channel)

    async def keep_standing_thread(self, campaign: int, channel: int, thread: int) -> None:
        async with self._database.write() as sql:
            ctx = await Context.open(sql, Caller(0, campaign, campaign=campaign), self._dice)
            ctx.work.settings.standing_threads[channel] = thread
            await ctx.work.save()
