"""/odds encounter, with its real worker processes."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from bot.dispatch import forecasts
from bot.dispatch.forecasts import Forecasts
from bot.text.refusal import Refusal
from bot.ui.delivery import Delivery
from tests.tavern import labels, text_of
from tests.tools import agreement
from tests.tools.fights import snapshot
from tests.usecases.sites.barrow import WOLF, prepare

LONG = snapshot(["Soldier"] * 4, ["Captain"] * 4, "Crypt").model_dump_json().encode()
SHORT = snapshot(["Soldier"], ["Goblin"]).model_dump_json().encode()


@pytest.fixture(autouse=True)
def one_worker(monkeypatch):
    monkeypatch.setattr(forecasts, "_MOST_WORKERS", 1)


async def ambush(tavern):
    await tavern.ann("sheet create", name="Hild", hero="Soldier")
    return await tavern.gm("npc add", name="Goblin", encounter="Ambush")


def figure(said, label):
    return int(re.search(rf"{label} (\d+)% ±\d", said.text)[1])


def stored(tavern):
    with closing(sqlite3.connect(tavern.path)) as db:
        tables = ("characters", "scenes", "journal", "servers", "maps")
        return [db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


async def test_the_gm_alone_gets_the_chances_and_nothing_changes(tavern, monkeypatch):
    await ambush(tavern)
    await tavern.gm("map stage", encounter="Ambush", map="Tavern")
    edits = []
    edit = Delivery.edit_answer

    async def noting(delivery, message):
        edits.append(message.embeds[0].description)
        await edit(delivery, message)

    monkeypatch.setattr(Delivery, "edit_answer", noting)
    before = stored(tavern)
    tavern.load(1, 2, 3)
    said = await tavern.gm("odds", encounter="ambush")
    assert said.private
    assert figure(said, "Party wins") > 90
    assert figure(said, "A hero dies") + figure(said, "Party falls") < 10
    for words in ("on Tavern", "Hild as a brawler", "Hild is downed", "Likely length", "at ±5"):
        assert words in said
    assert "A bar chart" in said.message.attachments[0].description
    assert "played so far" in edits[0]
    assert "Forecast" not in tavern.ann.sees()
    assert (stored(tavern), tavern.dice.queue) == (before, [1, 2, 3])
    assert not tavern.env.bot.dispatcher.forecasts.workers
    assert "GM" in await tavern.ann.is_refused("odds", encounter="Ambush")
    assert await tavern.ann.suggestions("odds", "encounter") == []
    assert await tavern.gm.suggestions("odds", "encounter") == ["this fight", "Ambush"]


async def test_buttons_lead_to_it_and_add_or_drop_a_foe(tavern):
    one = await tavern.gm.press(await ambush(tavern), "Forecast")
    assert one.buttons == ["One foe more"]
    two = await tavern.gm.press(one, "One foe more")
    assert "Goblin ×2" in two
    assert "One foe fewer" in two.buttons


async def test_this_fight_is_forecast_as_it_stands_even_from_a_dm_in_plain_text(tavern):
    await ambush(tavern)
    await tavern.gm("setup", plain_text=True)
    await tavern.gm("npc add", name="Ogre", count=3)
    await tavern.scene("Ogre", "Hild")
    for _ in range(2):
        await tavern.gm("harm wound", target="Hild", level="severe")
    assert "Forecast" in (await tavern.gm("gm screen")).buttons
    await tavern.gm.dm("odds", encounter="this fight")
    card = tavern.gm.user.dm_channel.history(viewer=tavern.gm.user)[-1]
    assert re.search(r"Party falls (9\d|100)%", text_of(card))
    assert "from round 1" in text_of(card)
    assert "One foe fewer" in labels(card)
    assert not card.attachments


async def test_what_cannot_be_forecast_is_refused_with_the_way_on(tavern):
    await tavern.gm("npc add", name="Goblin", encounter="Ambush")
    assert "needs a hero" in await tavern.gm.is_refused("odds", encounter="Ambush")
    assert "“this fight”" in await tavern.gm.is_refused("odds", encounter="Zzz")
    await tavern.gm.is_refused("odds", encounter="this fight")
    await tavern.heroes()
    assert "no effect" in await tavern.gm.is_refused("odds", encounter="Ambush", target="Kael")
    await tavern.scene("Kael", "Brom")
    assert "No foe" in await tavern.gm.is_refused("odds", encounter="this fight")


async def test_it_says_when_it_stopped_at_the_limit(tavern, monkeypatch):
    await ambush(tavern)
    times = iter([0, 1, 2, 3])
    monkeypatch.setattr(forecasts, "perf_counter", lambda: next(times, 1000))
    assert "at the limit of 25 seconds, after 4 fights" in await tavern.gm(
        "odds", encounter="Ambush"
    )


async def test_a_campaign_has_one_at_a_time(tavern):
    await ambush(tavern)
    with tavern.env.bot.dispatcher.forecasts.turn_of(tavern.guild.id):
        assert "is running" in await tavern.gm.is_refused("odds", encounter="Ambush")


async def nothing(_):
    pass


async def test_a_crashed_worker_costs_only_that_forecast():
    running = Forecasts()

    async def crash(_):
        running.workers[0].kill()

    doomed = asyncio.create_task(running.run(LONG, crash))
    waiting = asyncio.create_task(running.run(SHORT, nothing))
    with pytest.raises(Refusal, match="stopped unexpectedly"):
        await doomed
    assert (await waiting).is_precise


async def test_its_workers_end_with_the_bot():
    running = Forecasts()
    workers = []

    async def shut_down(_):
        workers.extend(running.workers)
        running.close()

    with pytest.raises(Refusal, match="shutting down"):
        await running.run(LONG, shut_down)
    assert [worker.returncode is not None for worker in workers] == [True]


async def test_it_agrees_with_the_same_fight_played_through_the_dispatcher(path):
    assert await agreement.disagreements(path, fights=30, map_name=None) == []


async def test_a_room_is_forecast_by_its_name_or_its_button_and_nobody_wakes(tavern):
    await tavern.ann("sheet create", name="Hild", hero="Soldier")
    await prepare(tavern, '[[foes]]\nname = "Goblin"\nat = "I3"\n', WOLF)
    before = stored(tavern)
    said = await tavern.gm("odds", encounter="Hall")
    assert "Against Goblin, on The Barrow." in said
    assert figure(said, "Party wins") > 80
    assert "Forecast" in (await tavern.gm("site show", room="Hall")).buttons
    assert "Forecast" not in (await tavern.gm("site show", room="Vault")).buttons
    assert stored(tavern) == before
