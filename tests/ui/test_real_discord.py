"""Where real Discord differs from what is easy to assume of it."""

import json

import discord
import pytest

from bot.ui.cards.text import plain
from bot.ui.invite import RIGHTS
from tests.store.archery import query
from tests.strict_discord import UPLOAD_BYTES_A_SECOND
from tests.tavern import text_of

HOUR = 3600


def channel_without(tavern, *rights):
    denied = {tavern.env.bot.user: discord.PermissionOverwrite(**dict.fromkeys(rights, False))}
    tavern.here = tavern.channel = tavern.guild.create_text_channel("bare", overwrites=denied)


def members_of(tavern, thread):
    return set(tavern.env.backend.get_channel(thread.id).thread_members)


async def test_an_export_that_takes_long_to_upload_is_acknowledged_first(tavern):
    rows = "".join(f"Extra {n},1,{'word ' * 50}\n" for n in range(900))
    await tavern.gm("gm import", file=("cast.csv", f"Name,Strength,Notes\n{rows}".encode()))
    content = await (await tavern.gm("gm export")).file()
    assert len(content) > 3 * UPLOAD_BYTES_A_SECOND
    assert len(json.loads(content)["characters"]) == 900


async def test_in_a_channel_that_it_cannot_see_it_asks_for_view_channel(tavern):
    channel_without(tavern, "view_channel")
    said = await tavern.gm("scene start", name="Bridge")
    assert "View Channel" in said
    assert "Create Public Threads" not in said


async def test_a_server_with_the_commands_and_no_bot_is_given_the_invite_link(tavern):
    bot = tavern.env.bot
    bot._connection._remove_guild(bot.get_guild(tavern.guild.id))
    said = await tavern.ann.is_refused("sheet create", name="Kael")
    assert "scope=bot+applications.commands" in said
    assert f"permissions={RIGHTS.value}" in said
    assert query(tavern.path, "SELECT name FROM characters") == []
    assert not (await tavern.ann("privacy export")).refused


async def forum_post(tavern):
    forum = tavern.guild.create_forum_channel("games")
    await tavern.env.settle()
    await tavern.env.bot.get_channel(forum.id).create_thread(name="Chat", content="Hello")
    await tavern.gm("npc add", name="Goblin", where=forum.threads[0])
    return forum


async def test_a_scene_from_a_dm_opens_a_post_in_a_forum(tavern):
    forum = await forum_post(tavern)
    said = await tavern.gm.dm("scene start", name="Bridge")
    assert "could not" not in said
    post = forum.threads[-1]
    assert post.name == "Bridge"
    assert tavern.tracker(post)


async def test_in_a_threads_only_channel_the_tracker_is_still_a_card(tavern):
    channel_without(tavern, "send_messages")
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    assert tavern.tracker().embeds


async def test_pinning_takes_read_message_history_and_the_invite_asks_for_it(tavern):
    assert (await tavern.scene()).pinned_messages()
    channel_without(tavern, "read_message_history")
    assert "Read Message History" in await tavern.gm("scene start", name="Ford")


async def test_a_gm_by_role_keeps_their_seat_while_their_server_is_a_stub(tavern):
    await tavern.gm("npc add", name="Goblin")
    guild = tavern.env.bot.get_guild(tavern.guild.id)
    roles, guild._roles, guild.unavailable = guild._roles, {}, True
    assert "Try again in a minute" in await tavern.gm.dm("npc list")
    guild._roles, guild.unavailable = roles, False
    assert "Goblin" in await tavern.gm.dm("npc list")


async def test_a_removal_between_two_gateway_sessions_is_noticed(tavern, caplog):
    await tavern.heroes()
    bot, backend = tavern.env.bot, tavern.env.backend
    del backend.guilds[tavern.guild.id]  # With no event, so the cache keeps it.
    await bot.on_ready()
    assert f"Server {tavern.guild.id} has removed the bot" in caplog.text


@pytest.mark.parametrize("kind", ["voice", "stage"])
async def test_a_voice_chat_is_played_in_with_no_thread_and_no_pin(tavern, kind):
    tavern.here = chat = getattr(tavern.guild, f"create_{kind}_channel")("Table")
    checked = await tavern.gm("setup")
    assert "ready for a scene" in checked
    assert "no threads or pins" in checked
    assert "I can open a thread" not in checked
    await tavern.heroes()
    started = await tavern.gm("scene start", name="Bridge", fighters="party")
    assert "pinned" not in started
    assert "thread" not in started
    await tavern.gm("scene next")
    assert "Bridge — " in tavern.ann.sees(chat)
    assert "[End turn]" in tavern.ann.sees(chat)


async def test_an_application_with_activities_starts_and_keeps_its_entry_point(tavern):
    launch = tavern.discord.turn_on_activities()
    await tavern.restart()
    assert tavern.discord.entry_point == launch
    assert "Kael" in await tavern.ann("sheet create", name="Kael")


async def test_an_old_tracker_is_posted_anew_before_its_edits_would_lag(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    old = tavern.tracker()
    await tavern.env.advance_time(2 * HOUR)
    for _ in range(2):
        await tavern.gm("harm wound", target="Brom", level="minor")
    assert old not in tavern.here.history()
    assert tavern.here.pinned_messages() == [tavern.tracker()]


@pytest.mark.parametrize("archived", [True, False])
async def test_a_locked_thread_is_called_locked(tavern, archived):
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom")
    shut = {"archived": archived, "locked": True}
    tavern.env.backend.edit_channel(thread.id, {}, thread_metadata=shut)
    said = await tavern.ann("attack", target="Brom", where=tavern.channel)
    assert "unlock" in said
    assert "reopen" not in said


async def test_an_archived_thread_is_reopened_by_play(tavern):
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom")
    tavern.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    said = await tavern.ann("attack", target="Brom", action="strike", where=tavern.channel)
    assert "could not" not in said
    assert "5 of 7 AP" in text_of(tavern.tracker())


async def test_the_party_and_the_gm_are_added_to_a_scenes_thread(tavern):
    await tavern.heroes()
    await tavern.gm("scene start", fighters="party")
    everyone = {tavern.gm.id, tavern.ann.id, tavern.bob.id}
    assert everyone <= members_of(tavern, tavern.channel.threads[-1])


async def test_a_latecomer_is_added_to_the_thread(tavern):
    await tavern.heroes()
    thread = await tavern.scene("Kael")
    assert tavern.bob.id not in members_of(tavern, thread)
    await tavern.gm.dm("scene add", character="Brom")
    assert tavern.bob.id in members_of(tavern, thread)


@pytest.mark.parametrize("written", ["ann", "@ann", "{id}", "<@{id}>"])
async def test_in_a_dm_a_user_is_given_by_name_or_id(tavern, written):
    await tavern.gm("npc add", name="Goblin")
    await tavern.gm.dm("setup", gm_name=written.format(id=tavern.ann.id))
    await tavern.ann("gm screen")


async def test_in_a_dm_a_role_is_given_by_name_and_a_stranger_is_refused(tavern):
    role = tavern.guild.create_role("Referees")
    referee = tavern.seat("ref", roles=[role])
    await tavern.gm("npc add", name="Goblin")
    await tavern.gm.dm("setup", gm_role_name="referees")
    await referee("gm screen")
    assert (await tavern.gm.dm("npc assign", character="Goblin", player_name="zed")).refused
    await tavern.gm.dm("npc assign", character="Goblin", player_name="bob")
    assert "Goblin" in await tavern.bob("sheet show")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("12. Guard", "12\\. Guard"),
        ("Grim :skull:", "Grim \\:skull:"),
        ("Act 1: Dawn", "Act 1: Dawn"),
    ],
)
def test_a_list_number_and_an_emojis_name_are_escaped(typed, shown):
    assert plain(typed) == shown


async def test_setup_finds_an_ordinary_channel_ready_and_clears_up(tavern):
    said = await tavern.gm("setup")
    assert "ready for a scene" in said
    assert "I cannot" not in said
    [thread] = tavern.channel.threads
    assert tavern.env.backend.get_channel(thread.id).thread_metadata.archived
    left = [*tavern.channel.history(viewer=tavern.ann.user), *thread.history()]
    assert all(message.is_system() for message in left)


@pytest.mark.parametrize(
    ("right", "name"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages"),
        ("create_public_threads", "Create Public Threads"),
        ("send_messages_in_threads", "Send Messages in Threads"),
        ("embed_links", "Embed Links"),
        ("attach_files", "Attach Files"),
        ("pin_messages", "Pin Messages"),
        ("read_message_history", "Read Message History"),
    ],
)
async def test_setup_names_each_right_that_a_channel_lacks(tavern, right, name):
    channel_without(tavern, right)
    said = await tavern.gm("setup")
    assert "needs a change" in said
    assert name in said


async def test_setup_checks_a_forum_post_where_it_stands(tavern):
    forum = await forum_post(tavern)
    assert "ready for a scene" in await tavern.gm("setup", where=forum.threads[0])
    assert len(forum.threads) == 1
