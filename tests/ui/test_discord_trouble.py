"""Discord fails after the commit, and the result still reaches the caller or the log."""

import discord
import pytest

from tests.tavern import text_of

RESULT = "Kael attacks Brom"
FORBIDDEN = {"status": 403, "code": 50013}


@pytest.fixture
async def fight(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    tavern.load(4, 3, 7)
    return tavern


async def attack(tavern, where=None):
    return await tavern.ann("attack", where=where, target="Brom", action="strike")


def move_to_channel_without(tavern, right):
    denied = {tavern.env.bot.user: discord.PermissionOverwrite(**{right: False})}
    tavern.here = tavern.channel = tavern.guild.create_text_channel("bare", overwrites=denied)


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ({"status": 400, "code": 50083}, "unlock"),
        ({"status": 403, "code": 160005}, "unlock"),
        (FORBIDDEN, "Send Messages in Threads"),
        ({"status": 429}, "slow down"),
        ({"status": 403, "code": 50001}, "View Channel"),
        ({"status": 400, "code": 200000}, "AutoMod"),
        ({"status": 413, "code": 40005}, "larger than Discord takes"),
        ({"status": 400, "code": 12345}, "error 12345"),
        ({"status": 503}, "did not answer"),
    ],
)
async def test_a_card_that_its_thread_refuses_goes_to_the_channel(fight, fault, advice):
    fight.env.inject_error("*", f"/channels/{fight.here.id}/*", times=None, **fault)
    said = await attack(fight, fight.channel)
    assert RESULT in said
    assert advice in said
    assert "tracker is out of date" in said
    assert RESULT in fight.bob.sees(fight.channel)


async def test_a_deleted_thread_is_replaced_with_its_tracker(fight):
    fight.env.backend.delete_channel(fight.here.id)
    said = await attack(fight, fight.channel)
    [fight.here] = fight.channel.threads
    assert f"It is in <#{fight.here.id}> instead" in said
    assert RESULT in fight.bob.sees(fight.here)
    assert "5 of 7 AP" in text_of(fight.tracker())
    assert not (await attack(fight)).private


async def test_a_card_that_cannot_be_posted_anywhere_reaches_the_caller_and_the_log(fight):
    fight.env.inject_error("POST", "/channels/*/messages", times=None, **FORBIDDEN)
    said = await attack(fight, fight.channel)
    assert RESULT in said
    assert "is in /log" in said
    assert RESULT in await fight.bob("log")


@pytest.mark.parametrize("status", [404, 429, 500, 503])
async def test_a_failed_reply_is_posted_in_the_thread_instead(fight, status):
    fight.env.inject_error("POST", "/interactions/*", status=status)
    assert (await attack(fight)).private
    assert fight.bob.sees(fight.here).count(RESULT) == 1


async def test_a_result_is_in_the_log_even_if_discord_is_wholly_down(fight):
    fight.env.inject_error("*", "*", status=503, times=None)
    result = await fight.ann.member.slash(fight.here, "attack", target="Brom", action="strike")
    assert not result.acknowledged
    fight.env.backend.faults.clear()
    assert RESULT in await fight.bob("log")
    assert len(await fight.wounds("Brom")) == 1


async def test_a_deleted_tracker_is_posted_and_pinned_again(fight):
    fight.env.backend.delete_message(fight.here.id, fight.tracker().id)
    await attack(fight)
    assert "5 of 7 AP" in text_of(fight.tracker())
    assert fight.here.pinned_messages() == [fight.tracker()]


@pytest.mark.parametrize("code", [30046, 50083], ids=["too old", "archived"])
async def test_a_tracker_that_takes_no_edit_is_replaced(fight, code):
    old = fight.tracker()
    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=code)
    await attack(fight)
    assert "5 of 7 AP" in text_of(fight.tracker())
    assert old not in fight.here.history()


async def test_a_tracker_that_missed_an_edit_catches_up_with_the_next(fight):
    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=503)
    assert "/scene show" in await attack(fight)
    await fight.ann("scene next")
    assert "▸ Brom" in text_of(fight.tracker())


async def test_without_create_threads_a_scene_is_played_in_the_channel(tavern):
    move_to_channel_without(tavern, "create_public_threads")
    await tavern.heroes()
    assert "Create Public Threads" in await tavern.gm("scene start", name="Bridge")
    await tavern.gm("scene add", character="Kael", initiative=50)
    await tavern.gm("scene next")
    assert not (await attack(tavern)).private
    assert "Bridge — Round 1" in tavern.bob.sees(tavern.channel)


async def test_without_pin_messages_the_tracker_is_still_posted(tavern):
    tavern.env.inject_error("PUT", "/channels/*/pins/*", **FORBIDDEN)
    assert "Pin Messages" in await tavern.gm("scene start", name="Bridge")
    assert tavern.tracker(tavern.channel.threads[0])


async def test_without_embed_links_a_reply_is_still_a_card_and_the_tracker_is_text(tavern):
    move_to_channel_without(tavern, "embed_links")
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    assert RESULT in (await attack(tavern)).message.embeds[0].title
    [tracker] = tavern.here.pinned_messages()
    assert "The Bridge — Round 1" in tracker.content
    assert not tracker.embeds


async def test_without_attach_files_a_reply_still_has_its_picture(tavern):
    move_to_channel_without(tavern, "attach_files")
    await tavern.heroes()
    assert (await tavern.ann("sheet record", public=True)).message.attachments


@pytest.mark.parametrize(
    ("call", "code", "advice"),
    [
        (("POST", "/channels/*/threads"), 160006, "as many open threads"),
        (("POST", "/channels/*/threads"), 200001, "AutoMod"),
        (("PUT", "/channels/*/pins/*"), 30003, "as many pins"),
    ],
)
async def test_a_scene_that_meets_one_of_discords_caps_says_which(tavern, call, code, advice):
    tavern.env.inject_error(*call, status=400, code=code)
    said = await tavern.gm("scene start", name="Bridge")
    assert advice in said
    assert "did not answer" not in said


async def test_an_export_that_discord_refuses_names_the_missing_right(tavern):
    await tavern.heroes()
    tavern.env.inject_error("POST", "/interactions/*", **FORBIDDEN)
    assert "Attach Files" in await tavern.ann("sheet export")
