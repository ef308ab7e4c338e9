"""The demo without a browser: its world, its typed commands and its server."""

from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.demo import hub, page, typed
from bot.demo.seats import GM, PLAYER, Seat, Seats
from tests.tavern import Said, labels, text_of


async def test_it_opens_on_the_adventure_and_the_channel_ends_with_the_greeting(game):
    (thread,) = game.channel.threads
    (card,) = await game.latest_cards()
    assert "Exploring" in next(
        text_of(shown) for shown in thread.history() if shown.id == card.message
    )
    assert Seats(game, [card]).named("").name == f"player-{thread.id}"
    assert "Make a character" in labels(game.channel.last_message)


async def test_everything_suggested_works(game):
    seats = Seats(game, await game.latest_cards())
    thread = game.channel.threads[0]
    for role, member in ((PLAYER, game.player), (GM, game.gm)):
        for place in (thread, game.channel, member.user.dm_channel):
            seat = Seat(role, place)
            where = [place] if place.guild else []
            for example in seats.things_to_try(seat):
                command, options = typed.parse(example, game)
                said = Said(await seats.viewer(seat).slash(*where, command, **options))
                assert not said.refused, (role, example, said)


async def test_a_command_is_read_with_or_without_its_labels(game):
    for text, command, options in (
        ("/roll archery", "roll", {"test": "archery"}),
        ("/rules AP", "rules", {"topic": "AP"}),
        ("/rules Rapid Fire", "rules", {"topic": "Rapid Fire"}),
        (" /Roll  mpp + c&d TN: 8", "roll", {"test": "mpp + c&d", "tn": 8}),
        ("/attack Goblin 2", "attack", {"target": "Goblin 2"}),
        ("/gm call test:c&d hide_tn:True", "gm call", {"test": "c&d", "hide_tn": True}),
        ("/harm fall 20 target:Goblin 2", "harm fall", {"target": "Goblin 2", "feet": 20}),
        ("/give Sword Kael", "give", {"item": "Sword", "to": "Kael"}),
        ('/give "Iron key" Kael', "give", {"item": "Iron key", "to": "Kael"}),
        ("/give Goblin 2 item:Sword", "give", {"item": "Sword", "to": "Goblin 2"}),
    ):
        assert typed.parse(text, game) == (command, options)


async def test_a_command_that_cannot_be_read_says_what_to_correct(game):
    for text, advice in (
        ("/dance", "no such command"),
        ("/sheet", "one of: .*create"),
        ("/roll tn:8", "also needs test:"),
        ("/roll d6 tn:x", "tn takes a whole number"),
        ("/roll skill:archery", "/roll has: test, tn"),
        ("/roll d6 test:d8", "“d6” fits no option"),
        ("/give Iron key Kael", "which is which: /give item:… to:…"),
        ("/gm call c&d hide_tn:maybe", "true, yes, false, no"),
        ("/site create Crypt file:crypt.toml", "takes a file"),
    ):
        with pytest.raises(typed.Unreadable, match=advice):
            typed.parse(text, game)


@asynccontextmanager
async def visiting(game):
    async with hub.serve(game, None) as address, aiohttp.ClientSession(address) as web:
        yield web


async def test_each_addition_finds_its_one_place_in_simcords_page(game):
    async with visiting(game) as web:
        for path, addition in page.ADDITIONS.items():
            async with web.get(path) as served:
                assert (await served.text()).count(addition.text) == 1, path


async def test_tabs_that_were_never_closed_make_way_for_new_ones(game):
    async with visiting(game) as web:
        tabs = []
        for _ in range(hub.MOST_TABS + 6):
            async with web.post("/api/pages") as opened:
                tabs.append((await opened.json())["context"]["id"])
        for tab, status in ((tabs[0], 410), (tabs[-1], 200)):
            async with web.get("/api/state", headers={"X-Simcord-Context": tab}) as state:
                assert state.status == status


async def test_no_other_site_may_drive_it(game):
    elsewhere = {"Origin": "http://localhost:1"}
    async with visiting(game) as web, web.post("/api/pages", headers=elsewhere) as refused:
        assert refused.status == 403
