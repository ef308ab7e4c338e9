"""simcord takes one command at a time, so these race the opening of threads directly."""

import asyncio

from bot.ui.threads import Threads
from tests.store.archery import query


def threads(tavern):
    return Threads(tavern.env.bot, tavern.env.bot.dispatcher, tavern.guild.id, [])


async def test_two_first_results_at_once_share_one_standing_thread(tavern):
    opened = await asyncio.gather(*(threads(tavern).standing(tavern.channel.id) for _ in range(2)))
    [thread] = tavern.channel.threads
    assert opened == [thread.id] * 2


async def test_two_commands_that_find_a_scenes_thread_gone_open_one_between_them(tavern):
    await tavern.gm("scene start", name="Ford")
    [(scene,)] = query(tavern.path, "SELECT id FROM scenes")
    stale = await tavern.env.bot.dispatcher.places.of_scene(tavern.guild.id, scene)
    tavern.env.backend.delete_channel(stale.thread)
    places = await asyncio.gather(*(threads(tavern).for_scene(stale, "Ford") for _ in range(2)))
    [thread] = tavern.channel.threads
    assert [place.thread for place in places] == [thread.id] * 2
