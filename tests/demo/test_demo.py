import aiohttp
import pytest

from bot.demo import hub, typed, world
from tests.tavern import Said, text_of


async def test_a_fight_is_under_way_and_everything_suggested_works():
    async with world.build() as game:
        thread = game.channel.threads[0]
        assert "Kael is up" in text_of(thread.last_message)
        in_thread, in_channel, in_dm = world.THINGS_TO_TRY.values()
        game.dice.faces = [2, 11] * 20
        for examples, who, where in (
            (in_thread, game.players[0], [thread]),
            (in_channel, game.newcomer, [game.channel]),
            (in_dm, game.gm_user, []),
        ):
            for command, options in (typed.parse(example, game) for example in examples):
                said = Said(await who.slash(*where, command, **options))
                assert not said.refused, said


async def test_a_command_is_read_as_printed_or_says_what_to_correct():
    async with world.build() as game:
        assert typed.parse("/gm call test:mpp + c&d tn:8 hide_tn:True", game) == (
            "gm call",
            {"test": "mpp + c&d", "tn": 8, "hide_tn": True},
        )
        for text, advice in (
            ("/dance", "no such"),
            ("/roll d6", "name:value"),
            ("/roll tn:x", "tn"),
        ):
            with pytest.raises(ValueError, match=advice):
                typed.parse(text, game)


async def test_each_place_opens_on_the_demos_own_address_and_no_other_site_may_drive_it():
    async with (
        world.build() as game,
        hub.serve(game, None) as address,
        aiohttp.ClientSession() as web,
    ):
        for place in ("", "channel", "dm", "thread"):
            async with web.get(address + place) as page:
                assert str(page.url).startswith(f"{address}play")
                assert "channel-composer" in await page.text()
        elsewhere = {"Origin": "http://localhost:1"}
        async with web.post(f"{address}demo/command", headers=elsewhere, json={}) as refused:
            assert refused.status == 403
