"""A site from one evening to the next: scene's end, stairs, undo, export and damage."""

import json
import sqlite3
from contextlib import closing

from tests.tavern import MANAGER, labels
from tests.usecases.sites import barrow
from tests.usecases.sites.barrow import (
    EVERYTHING,
    THUGS,
    accepted,
    arrive,
    card,
    go,
    shown,
    squares,
    tap,
    visit,
)

CELLAR = b'''name = "Cellar"
grid = """
######
#@...#
######
"""
[rooms.Cellar]
at = "C2"
text = "It smells of apples."
[[stairs]]
at = "E2"
name = "Ladder"
to = "The Barrow"
'''
DOWN = '[[stairs]]\nat = "C4"\nname = "Trapdoor"\nto = "Cellar"\n'


async def first_evening(tavern):
    """The Porch is searched and looted, one thug is dead, and the other is wounded."""
    await arrive(tavern, *EVERYTHING)
    tavern.load(11)
    await tap(tavern.ann, "Search")
    await tap(tavern.ann, "Open the Coffer")
    await tap(tavern.ann, "Take the loot")
    await tavern.gm("map paint", terrain="rough", at="C2")
    await tavern.gm("map paint", terrain="campfire", at="D2")
    await go(tavern.ann, "The east door")
    await tavern.gm("harm death", target="Thug 1")
    await tavern.gm("harm wound", target="Thug 2", level="moderate")
    await tavern.ann("sheet item", name="Torch")
    await tavern.ann("act", action="Light")
    await tavern.ann("act", action="Drop Light")


async def as_the_players_see_it(tavern):
    said = await tavern.ann("map show")
    return said.message.attachments[0].description.split(". ", 1)[1].count(":"), shown(tavern)


async def assert_it_is_as_it_was_left(tavern):
    assert card(tavern).embeds[0].title == "Exploring · Hall"
    assert "In sight: Thug 2." in shown(tavern)
    assert "Thug 1 (dead)" in shown(tavern)
    assert "Torch (on the ground)" in shown(tavern)
    assert await tavern.wounds("Thug 2") == ["moderate"]
    words = (await tavern.ann("map show")).message.attachments[0].description
    assert all(fact in words for fact in ("Door at G3: open", "Rough: C2", "D2"))
    await go(tavern.ann, "Back to the Porch")
    assert "Coffer (empty), Pit (a trap)" in shown(tavern)
    assert "Roots hang" not in tavern.ann.sees(tavern.here)
    await go(tavern.ann, "The south door")
    assert "Wolf" in shown(tavern)


async def test_one_command_goes_on_next_week(tavern):
    await first_evening(tavern)
    ended = await tavern.gm("scene end")
    assert "The Barrow is as the party left it" in ended
    assert "Wolf" not in tavern.ann.sees()
    await tavern.restart()
    await visit(tavern)
    await assert_it_is_as_it_was_left(tavern)


async def test_a_body_is_looted_next_week(tavern):
    await first_evening(tavern)
    await tavern.gm("scene end")
    await visit(tavern)
    await tap(tavern.bob, "Take the loot")
    assert "Club" in await tavern.bob("party")
    assert "Take the loot" not in labels(card(tavern))


async def test_a_scene_that_ends_in_mid_fight_leaves_its_foes_there(tavern):
    await arrive(tavern, THUGS)
    await go(tavern.ann, "The east door")
    await tavern.gm("scene next")
    await tavern.gm("scene end")
    await visit(tavern)
    assert "In sight: Thug 1 and Thug 2." in shown(tavern)


async def test_the_end_of_a_visit_is_undone(tavern):
    await first_evening(tavern)
    await tavern.gm("scene end")
    await tavern.gm.undo()
    assert "Thug 1 (dead)" in shown(tavern)
    assert "Thug 1" in await squares(tavern)


async def test_one_scene_visits_at_a_time(tavern):
    await arrive(tavern)
    for command in ("scene start", "site reset", "site delete"):
        refusal = await tavern.gm.is_refused(command, where=tavern.channel, site="Barrow")
        assert "is being explored" in refusal
    assert "site" in await tavern.gm.is_refused("map start", map="Bridge")
    assert "site" in await tavern.gm.is_refused("map end")


async def test_a_reset_puts_everything_back_and_is_undone(tavern):
    await first_evening(tavern)
    await tavern.gm("scene end")
    tavern.here = tavern.channel
    await tavern.gm("site reset")
    assert "Thug" not in await tavern.gm("npc list")
    assert "3 waiting foes" in await tavern.gm("site show")
    await tavern.gm.undo()
    await visit(tavern)
    await assert_it_is_as_it_was_left(tavern)


async def test_a_deleted_site_is_brought_back_whole(tavern):
    await first_evening(tavern)
    await tavern.gm("scene end")
    tavern.here = tavern.channel
    deleted = await tavern.gm("site delete", site="Barrow")
    assert "None yet" in await tavern.gm("site show")
    accepted(await tavern.gm.press(deleted, "Undo"))
    await visit(tavern)
    await assert_it_is_as_it_was_left(tavern)


async def test_stairs_lead_to_another_site_and_back(tavern):
    await tavern.gm("site create", file=("c.toml", CELLAR))
    await arrive(tavern, DOWN, THUGS)
    await go(tavern.ann, "Trapdoor")
    assert "It smells of apples." in shown(tavern)
    assert "E2" in (await squares(tavern)).values()
    await tavern.gm("site edit", site="The Barrow", name="The Howe")
    await go(tavern.bob, "Ladder")
    assert "C4" in (await squares(tavern)).values()
    assert tavern.ann.sees().count("Roots hang") == 1
    await tavern.gm.undo()
    assert card(tavern).embeds[0].title == "Exploring · Cellar"


async def test_stairs_to_a_site_that_is_not_made_tell_only_the_gm_its_name(tavern):
    await arrive(tavern, DOWN)
    await go(tavern.ann, "Trapdoor")
    assert "should lead to Cellar" in tavern.gm.sees()
    assert "Cellar" not in tavern.ann.sees()


async def moved_to_another_server(tavern):
    content = await (await tavern.gm("gm export")).file()
    guild = tavern.guild = tavern.env.create_guild("Inn")
    role = guild.create_role("Managers", permissions=MANAGER)
    tavern.here = tavern.channel = guild.create_text_channel("table")
    for person in (tavern.gm, tavern.ann, tavern.bob):
        person.member = guild.add_member(person.user, roles=[role] * (person is tavern.gm))
    await tavern.env.settle()
    await tavern.gm("npc add", name="Filler", template="Thug")  # So that no id is the same.
    await tavern.gm("gm import", file=("s.json", content))
    return content


async def test_a_site_goes_whole_through_an_export(tavern):
    await first_evening(tavern)
    await tavern.gm("scene end")
    content = await moved_to_another_server(tavern)
    assert "The Barrow" in await tavern.gm.is_refused(
        "gm import", file=("s.json", json.dumps(json.loads(content) | {"characters": []}).encode())
    )
    await visit(tavern)
    await assert_it_is_as_it_was_left(tavern)


async def test_a_visit_goes_on_after_an_export(tavern):
    await first_evening(tavern)
    await moved_to_another_server(tavern)
    tavern.here = tavern.channel.threads[-1]
    await assert_it_is_as_it_was_left(tavern)


async def a_fight_on_a_plain_map(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom", name="The Howe")
    await tavern.gm("map start", grid=" ".join(barrow.GRID.split()))
    await tavern.gm("npc add", name="Thug", count=2, at="E3")
    await tavern.gm("npc add", name="Wolf", at="Q3")
    await tavern.gm("harm death", target="Thug 1")
    await tavern.gm("map door", at="G3")
    return await tavern.gm("scene end")


async def test_a_plain_map_is_kept_as_a_site_by_one_tap(tavern):
    ended = await a_fight_on_a_plain_map(tavern)
    accepted(await tavern.gm.press(ended, "Keep as a site"))
    await visit(tavern, "The Howe")
    assert "In sight: Thug 2." in shown(tavern)
    assert "Thug 1 (dead)" in shown(tavern)
    assert "Wolf" not in tavern.ann.sees()
    await go(tavern.ann, "The east door")
    await go(tavern.ann, "The east door")
    assert "Wolf" in shown(tavern)


async def test_unmet_foes_are_discarded_only_when_the_gm_says(tavern):
    ended = await a_fight_on_a_plain_map(tavern)
    assert "Never met, and so staged as “Left in The Howe”: Wolf." in ended
    assert "Wolf" in await tavern.gm("npc list")
    accepted(await tavern.gm.press(ended, "Discard the unmet"))
    assert "Wolf" not in await tavern.gm("npc list")
    assert "Wolf" not in tavern.ann.sees()


async def test_a_damaged_site_falls_back_on_its_last_good_version(tavern):
    await arrive(tavern)
    with closing(sqlite3.connect(tavern.path)) as connection, connection:
        connection.execute("UPDATE sites SET doc = '{'")
    await go(tavern.ann, "The east door")
    assert "A long table" in shown(tavern)
    assert "A site: Restored" in await tavern.gm("gm repair")
