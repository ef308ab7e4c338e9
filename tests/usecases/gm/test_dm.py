"""A GM runs the table from a DM."""

import discord

from tests.tavern import text_of


async def test_one_server_and_one_scene_need_no_choosing(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("sheet list")

    started = await gm.dm("scene start", name="Ford", fighters="party")
    thread = tavern.here = tavern.channel.threads[-1]
    assert thread.name == "Ford"
    assert "Tavern · Ford" in started
    await gm.dm("npc add", name="Thug", initiative=40)
    await gm.dm("scene next")
    offered = await gm.user.autocomplete("attack", "target", "k")
    assert [choice["name"] for choice in offered] == ["Kael"]

    await gm.dm("attack", target="Kael", dice="2 11")
    assert "Thug attacks Kael" in tavern.ann.sees(thread).replace("strikes", "attacks")
    for command, options in [
        ("roll", {"test": "archery", "character": "Kael"}),
        ("act", {"action": "Walk"}),
        ("grapple", {"target": "Brom", "force": True}),
        ("horror", {"horror": "1", "dice": "11 11"}),
        ("harm fall", {"target": "Brom", "feet": 10}),
        ("rad", {"character": "Brom", "dice": "10"}),
        ("undo", {}),
        ("odds", {"target": "Kael"}),
        ("sheet show", {"character": "Thug"}),
        ("gm screen", {}),
        ("chase start", {"quarry": "Kael", "pursuers": "Thug"}),
    ]:
        said = await gm.dm(command, **options)
        assert not said.refused, said
        assert "Tavern · Ford" in said, command
    assert "Tavern · Ford" in await gm.dm("attack", target="nobody at all")


async def test_several_scenes_are_chosen_between_and_the_choice_is_remembered(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael", name="Ford")
    crypt = await tavern.scene("Brom", name="Crypt")

    for command, options in [("scene next", {}), ("roll", {"test": "archery"})]:
        said = await gm.dm(command, **options)
        assert said.refused
        assert "Ford and Crypt. Pick one with /gm table" in said
    screen = await gm.dm("gm screen")
    assert "Kael" in screen
    assert "Brom" in screen

    assert "Also running: Ford" in await gm.dm("gm table", scene="cry")
    await tavern.restart()
    assert "Tavern · Crypt" in await gm.dm("npc add", name="Wolf")
    assert "Wolf" in text_of(tavern.tracker(crypt))


async def test_several_servers_are_chosen_between(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await gm("sheet list")
    keep = tavern.env.create_guild("Keep")
    lords = keep.create_role("Lords", permissions=discord.Permissions(manage_guild=True))
    hall, lord = keep.create_text_channel("hall"), keep.add_member(gm.user, roles=[lords])
    await tavern.env.settle()
    await lord.slash(hall, "sheet create", name="Warden")

    assert "You run Keep and Tavern. Pick one with /gm table" in await gm.dm("gm screen")
    offered = await gm.user.autocomplete("gm table", "server", "")
    assert [choice["name"] for choice in offered] == ["Keep", "Tavern"]
    await gm.dm("gm table", server="Tavern")
    secret = await gm.dm("roll", test="archery", character="Kael")
    await gm.dm("gm table", server="Keep")
    screen = await gm.dm("gm screen")
    assert "Keep · no scene" in screen
    assert "Warden" in screen
    assert "Kael" not in screen

    await gm.press(secret, "Reveal")
    assert "Kael: Archery" in tavern.ann.sees(tavern.channel)


async def test_a_removed_gm_loses_the_dm_and_its_old_buttons(tavern):
    gm, bob = tavern.gm, tavern.bob
    await tavern.heroes()
    await gm("setup", gm=bob.user)
    effect = await bob.dm("gm effect", name="Prone", target="Kael")
    assert not effect.refused

    await gm("setup", remove_gm=bob.user)
    for label in ("Reveal", "Reveal outcome only", "Undo"):
        assert (await bob.press(effect, label)).refused
    await bob.is_refused("undo")
    assert "only its GMs can run it from here" in await bob.dm("gm screen")
    assert await bob.user.autocomplete("attack", "target", "") == []
    assert await tavern.conditions("Kael") == ["prone"]

    tavern.guild.remove_member(gm.member)
    await tavern.env.settle()
    assert (await gm.dm("gm screen")).refused


async def test_a_player_in_a_dm_is_told_what_works_there(tavern):
    await tavern.heroes()
    said = await tavern.ann.dm("attack", target="Brom")
    assert said.refused
    assert "/help, /rules and /privacy" in said
    assert not (await tavern.ann.dm("rules", topic="grapple")).refused


async def test_a_whisper_goes_by_dm_or_else_by_a_button_that_only_its_player_can_read(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom")

    await gm.dm("gm whisper", character="Kael", text="The well is dry")
    assert "The well is dry" in ann.sees(ann.user.dm_channel)

    closed = f"/channels/{ann.user.dm_channel.id}/messages"
    tavern.env.inject_error("POST", closed, status=403, code=50007)
    assert "DMs are closed" in await gm.dm("gm whisper", character="Kael", text="Brom lies")
    assert (await bob.press(thread, "Read")).refused
    read = await ann.press(thread, "Read")
    assert read.private
    assert "Brom lies" in read
    await bob("log")
    assert "The well" not in bob.sees()
    assert "Brom lies" not in bob.sees()


async def test_a_call_left_to_the_gm_waits_behind_a_button_when_their_dms_are_closed(tavern):
    gm, ann = tavern.gm, tavern.ann
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom")
    closed = f"/channels/{gm.user.dm_channel.id}/messages"
    tavern.env.inject_error("POST", closed, status=403, code=50007)

    tavern.load(1)
    await ann("rad", table="death")
    assert (await ann.press(thread, "Read (GM)")).refused
    read = await gm.press(thread, "Read (GM)")
    assert read.private
    assert "Sorrow of Death" in read
    assert "Sorrow of Death" not in ann.sees()


async def test_a_call_for_a_test_keeps_its_tn_from_those_who_answer(tavern):
    gm, ann, bob = tavern.gm, tavern.ann, tavern.bob
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom")
    await gm.dm("gm call", test="stamina", tn=437, hide_tn=True)

    assert (await bob.press(thread, "Roll for Kael")).refused
    tavern.load(5, 5)
    assert "failure" in await ann.press(thread, "Roll for Kael")
    await gm.press(thread, "Roll for Brom")
    await ann("log")
    await ann("privacy export")
    recap = await gm("scene end")
    assert "TN 437" not in ann.sees() + (await recap.file()).decode()


async def test_the_screen_shows_the_true_state_of_everyone(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await gm("npc add", name="Ogre", hidden=True, gm_note="wants the ring")
    await gm("harm wound", target="Ogre", level="moderate")
    await gm("harm wound", target="Brom", level="critical")
    await gm("sheet horror", character="Kael", horror="1", exposures=3)
    await gm.dm("gm effect", target="Kael", name="Prone", note="a tripwire")

    screen = await gm.dm("gm screen")
    for truth in (
        *("Bearer of the Last Breath", "a tripwire", "owes Roll Against Death"),
        *("hidden", "wants the ring", "Terror 4", "Pain"),
    ):
        assert truth in screen
    await tavern.ann.is_refused("gm screen")
