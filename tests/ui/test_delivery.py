"""How many calls to Discord a result costs, and where it goes outside a scene."""

import asyncio

from bot.dispatch.outcome import Stirred
from tests.store.archery import query
from tests.tavern import text_of


async def test_one_call_shows_an_attack_in_its_thread_and_the_tracker_follows(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    before = len(tavern.env.http_requests)
    await tavern.ann("attack", target="Brom", action="strike")
    answer, edit, _ = tavern.env.http_requests[before:]
    assert answer.path.endswith("/callback")
    assert "Kael attacks Brom" in answer.json["data"]["embeds"][0]["title"]
    assert edit.method == "PATCH"
    assert edit.path == f"/channels/{tavern.here.id}/messages/{tavern.tracker().id}"


async def test_a_burst_of_changes_costs_one_edit_of_each_live_message(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    bot, before = tavern.env.bot, len(tavern.env.http_requests)
    [(scene,)] = query(tavern.path, "SELECT id FROM scenes")
    query(tavern.path, "UPDATE drawings SET shown = ''")
    with tavern.env.time_context():
        stirred = Stirred(tavern.guild.id, scene)
        await asyncio.gather(*(bot.live.reconcile(stirred, 0) for _ in range(50)))
    assert [call.method for call in tavern.env.http_requests[before:]] == ["PATCH", "PATCH"]


async def test_a_double_click_on_end_turn_ends_one_turn(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    # With its edit lost, the tracker still has the button of the turn that has ended.
    tavern.env.inject_error("PATCH", f"/channels/*/messages/{tavern.tracker().id}", status=503)
    assert not (await tavern.gm.press(tavern.tracker(), "End turn")).refused
    assert (await tavern.gm.press(tavern.tracker(), "End turn")).refused
    assert "▸ Brom" in text_of((await tavern.gm("scene show")).message)


async def test_the_standing_thread_is_opened_once_and_outlives_a_restart(tavern):
    await tavern.gm("setup", standing_thread=True)
    said = await tavern.ann("roll", test="2d6", note="first")
    await tavern.restart()
    await tavern.ann("roll", test="2d6", note="second")
    [thread] = tavern.channel.threads
    assert said.private
    assert f"<#{thread.id}>" in said
    assert "first" in tavern.bob.sees(thread)
    assert "second" in tavern.bob.sees(thread)
    assert "first" not in tavern.bob.sees(tavern.channel)


async def test_a_deleted_standing_thread_is_replaced(tavern):
    await tavern.gm("setup", standing_thread=True)
    await tavern.ann("roll", test="2d6")
    tavern.env.backend.delete_channel(tavern.channel.threads[0].id)
    await tavern.ann("roll", test="2d6", note="second")
    await tavern.ann("roll", test="2d6", note="third")
    [thread] = tavern.channel.threads
    assert "second" in tavern.bob.sees(thread)
    assert "third" in tavern.bob.sees(thread)


async def test_with_no_right_to_a_standing_thread_results_stay_in_the_channel(tavern):
    await tavern.gm("setup", standing_thread=True)
    tavern.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    assert "Create Public Threads" in await tavern.ann("roll", test="2d6", note="first")
    assert "first" in tavern.bob.sees(tavern.channel)
