"""Opening the thread that results go to, once, however many commands find it missing."""

import asyncio
from weakref import WeakValueDictionary

import discord

from bot.dispatch.dispatcher import Dispatcher
from bot.store.records import Place
from bot.ui import channels, failures

_STANDING_THREAD = "Kingsmark rolls"
_opening: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


class Threads:
    """One delivery's use of a campaign's threads. Where none can be opened, the channel serves."""

    def __init__(
        self, client: discord.Client, dispatcher: Dispatcher, campaign: int, problems: list[str]
    ) -> None:
        self._client, self._dispatcher, self._campaign = client, dispatcher, campaign
        self._problems = problems

    async def for_scene(self, place: Place, name: str) -> Place:
        """`place` has no thread, or one that is gone."""
        async with _opening.setdefault(place.channel, asyncio.Lock()):
            latest = await self._dispatcher.places.of_scene(self._campaign, place.scene)
            if latest and latest.thread != place.thread:
                return latest
            thread = await self._open(place.channel, name)
            place = place._replace(thread=thread or place.channel, tracker=None)
            await self._dispatcher.places.move(self._campaign, place)
            return place

    async def standing(self, channel: int, gone: int | None = None) -> int:
        async with _opening.setdefault(channel, asyncio.Lock()):
            latest = await self._dispatcher.places.standing_thread(self._campaign, channel)
            if latest and latest != gone:
                return latest
            if thread := await self._open(channel, _STANDING_THREAD):
                await self._dispatcher.places.keep_standing_thread(self._campaign, channel, thread)
            return thread or channel

    async def _open(self, channel: int, name: str) -> int | None:
        try:
            return await channels.open_thread(self._client, channel, name)
        except failures.FAILURES as error:
            why = failures.why(error, channels.right_to_open_a_thread(self._client, channel))
            self._problems.append(
                f"I could not open a thread in <#{channel}>: {why}. Play goes on in the channel."
            )
            return None
