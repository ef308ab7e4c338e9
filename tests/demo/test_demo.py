import re

import aiohttp

from bot.demo import hub, world
from tests.tavern import Said, text_of


def typed(example):
    command, *pairs = re.split(r" (?=\w+:)", example.removeprefix("/"))
    options = dict(pair.split(":") for pair in pairs)
    return command, {key: int(text) if text.isdigit() else text for key, text in options.items()}


async def test_a_fight_is_under_way_and_everything_suggested_works():
    async with world.build() as game:
        thread = game.channel.threads[0]
        assert "▸ Kael" in text_of(thread.last_message)
        in_thread, in_channel, in_dm = world.THINGS_TO_TRY.values()
        game.dice.faces = [2, 11] * 20
        for examples, who, where in (
            (in_thread, game.players[0], [thread]),
            (in_channel, game.newcomer, [game.channel]),
            (in_dm, game.gm_user, []),
        ):
            for command, options in map(typed, examples):
                said = Said(await who.slash(*where, command, **options))
                assert not said.refused, said


async def test_the_front_page_leads_to_the_thread_the_channel_and_the_dm():
    async with (
        world.build() as game,
        hub.serve(game, None) as address,
        aiohttp.ClientSession() as web,
    ):
        assert address.startswith("http://127.0.0.1:")
        async with web.get(address) as front:
            links = re.findall(r'href="/([\w-]+)"', await front.text())
        assert links == ["thread", "channel", "dm"]
        for link in links:
            async with web.get(address + link) as preview:
                assert preview.status == 200
                assert "channel-composer" in await preview.text()
