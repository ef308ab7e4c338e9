"""Several games on one server, of which none can touch another."""

import json

import pytest

from tests.store.archery import query
from tests.tavern import KAEL, MANAGER, text_of


@pytest.fixture
async def north(tavern):
    """A second campaign in a channel of its own, with Cal as its GM."""
    channel, cal = tavern.guild.create_text_channel("north"), tavern.seat("cal")
    await tavern.env.settle()
    await tavern.gm("campaign create", where=channel, name="North", gm=cal.member)
    return channel, cal


async def everything_in(channel, *people):
    places = [channel, *channel.threads]
    messages = [m for place in places for one in people for m in place.history(viewer=one.user)]
    files = [await file.read() for message in messages for file in message.attachments]
    return "\n".join([*map(text_of, messages), *map(bytes.decode, files)])


async def test_two_campaigns_play_at_once_and_nothing_crosses(tavern, north):
    games = {"Aaa": (tavern.channel, tavern.gm), "Zzz": north}
    ann, threads = tavern.ann, {}
    for mark, (channel, gm) in games.items():
        await ann("sheet create", where=channel, name="Kael", hero="Soldier")
        await ann("sheet edit", where=channel, notes=f"{mark}notes")
        await gm("tables weapon", where=channel, name=f"{mark}pike", damage="minor", type="blades")
        await gm("scene start", where=channel, name=f"{mark}scene", fighters="party")
        threads[mark] = channel.threads[-1]
    for mark, (_, gm) in games.items():
        here = threads[mark]
        await gm("npc add", where=here, name=f"{mark}foe", template="Guard", initiative=-9)
        await gm(
            "npc add", where=here, name=f"{mark}spy", stats="ppp 1", hidden=True, initiative=-9
        )
        await gm("scene next", where=here)
        await ann("attack", where=here, target=f"{mark}foe")
        await gm("horror", where=here, horror="1", level="impaired", dice="2")
    await tavern.restart()
    await games["Zzz"][1]("undo", where=threads["Zzz"])
    for mark, (channel, gm) in games.items():
        sheet = json.loads(await (await ann("sheet export", where=threads[mark])).file())
        assert (sheet["notes"], bool(sheet["mental_trauma"])) == (f"{mark}notes", mark == "Aaa")
        for command in ("gm screen", "log", "gm export", "tables download", "sheet list"):
            await gm(command, where=threads[mark])
            await gm.dm(command)
        await gm("scene end", where=threads[mark])
        other = "Zzz" if mark == "Aaa" else "Aaa"
        seen = await everything_in(channel, gm, ann) + gm.sees(gm.user.dm_channel)
        assert (f"{mark}spy" in seen, other in seen) == (True, False)


async def test_each_campaign_has_its_own_gms(tavern, north):
    channel, cal = north
    await cal.is_refused("gm screen")
    await tavern.gm.is_refused("gm screen", where=channel)
    assert "Manage Server" in await cal.is_refused("campaign create", where=channel, name="Mine")


async def test_a_manager_takes_over_in_the_open(tavern, north):
    channel, cal = north
    said = await tavern.gm("campaign takeover", where=channel)
    assert not said.private
    assert "has changed the GMs" in cal.sees(cal.user.dm_channel)
    await tavern.gm("gm screen", where=channel)
    assert "Manage Server" in await cal.is_refused("undo", where=channel)


async def test_naming_oneself_by_setup_is_no_quieter(tavern, north):
    channel, cal = north
    await tavern.gm("setup", where=channel, gm=tavern.gm.member)
    assert "steps in" in tavern.ann.sees(channel)
    assert "has changed the GMs" in cal.sees(cal.user.dm_channel)


async def test_a_category_is_linked_and_a_channels_own_link_wins(tavern, north):
    wing = tavern.guild.create_category("wing")
    one, two = (tavern.guild.create_text_channel(name, category=wing) for name in ("one", "two"))
    await tavern.env.settle()
    await tavern.gm("campaign link", where=one, campaign="North", category=True)
    await tavern.gm("campaign link", where=two, campaign="First campaign")
    titles = [(await tavern.ann("campaign show", where=c)).text.split("\n")[0] for c in (one, two)]
    assert titles == ["North", "First campaign"]
    await tavern.gm("undo", where=two)
    assert (await tavern.ann("campaign show", where=two)).text.startswith("North")


async def test_a_running_scene_keeps_its_campaign_when_its_channel_is_given_away(tavern):
    await tavern.heroes()
    thread = await tavern.scene("Kael", "Brom")
    await tavern.gm("campaign create", where=tavern.channel, name="Next")
    assert "Nobody yet" in await tavern.ann("sheet list", where=tavern.channel)
    assert "Brom is up" in await tavern.ann.press(thread, "End turn")


async def test_a_dm_picks_a_campaign_and_never_posts_in_anothers_channel(tavern):
    gm = tavern.gm
    await gm("npc add", name="Wolf")
    await gm("campaign create", name="Next")
    assert "Tavern · Next and Tavern" in await gm.dm("gm screen")
    await gm.dm("gm table", server="Next")
    assert "Wolf" not in await gm.dm("gm screen")
    await gm.dm("gm table", server="Tavern")
    assert "Wolf" in await gm.dm("gm screen")
    assert "no channel" in await gm.dm("scene start")


async def test_an_archived_campaign_is_read_but_not_played(tavern, north):
    channel, cal = north
    await tavern.ann("sheet create", where=channel, name="Mira")
    await cal("campaign rename", where=channel, name="Old North")
    await cal("campaign archive", where=channel)
    assert "archived" in await tavern.ann.is_refused("roll", where=channel, test="stamina")
    assert "Mira" in await tavern.ann("sheet show", where=channel)
    assert "Old North (archived)" in await tavern.ann("campaign show")
    await cal("campaign archive", where=channel, archived=False)
    await tavern.ann("roll", where=channel, test="stamina")


async def test_deleting_asks_and_leaves_no_row(tavern, north):
    channel, cal = north
    await tavern.heroes()
    card = await tavern.ann("sheet create", where=channel, name="Mira", hero="Archer")
    await cal.is_refused("campaign delete", where=channel)
    await tavern.gm.is_refused("campaign delete")
    await tavern.gm.press(await tavern.gm("campaign delete", campaign="north"), "Delete North")
    for table in ("characters", "journal", "seats", "links"):
        assert query(tavern.path, f"SELECT 1 FROM {table} WHERE server_id = 1") == []
    assert card.private
    assert "Kael" in await tavern.ann("sheet show", where=channel)


async def test_a_character_is_copied_without_its_old_gms_secrets(tavern, north):
    channel, cal = north
    await tavern.heroes()
    await tavern.gm("harm wound", target="Kael", level="minor", source="Curse", secret=True)
    await tavern.ann("campaign copy", where=channel, source="first")
    copy = json.loads(await (await cal("sheet export", where=channel, character="Kael")).file())
    assert (copy["skills"], copy["physical_trauma"][0]["source"]) == (KAEL["skills"], "")
    await cal.is_refused("campaign copy", where=channel, source="first", character="Brom")


async def test_privacy_reaches_every_campaign(tavern, north):
    channel, _ = north
    ann = tavern.ann
    await tavern.heroes()
    await ann("sheet create", where=channel, name="Mira")
    found = json.loads(await (await ann("privacy export")).file())["servers"]
    assert {one["campaign"]: one["characters"][0]["name"] for one in found} == {
        None: "Kael",
        "North": "Mira",
    }
    assert {one["server"] for one in found} == {str(tavern.guild.id)}
    await ann.press(await ann("privacy delete"), "Delete everything of mine")
    assert query(tavern.path, "SELECT name FROM characters") == [("Brom",)]


async def test_a_campaign_cannot_be_named_from_another_server(tavern, north):
    guild = tavern.env.create_guild("Other")
    boss = tavern.seat("boss", guild=guild, roles=[guild.create_role("M", permissions=MANAGER)])
    there = guild.create_text_channel("table")
    await boss.is_refused("campaign takeover", where=there, campaign="North")
