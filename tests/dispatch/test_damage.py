"""One damaged row costs only that row."""

import json

import pytest

from tests.formats.maps import universal_vtt
from tests.store.archery import query
from tests.tavern import text_of

RUBBISH = ["'{\"name\": '", "'[]'", "x'fffe00'", "CAST(x'7b22ff' AS TEXT)"]


@pytest.fixture
async def fight(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Goblin")
    await tavern.scene("Kael", "Brom", "Goblin")
    await tavern.gm("harm wound", target="Brom", level="minor")
    await tavern.gm("harm wound", target="Brom", level="minor")
    return tavern


def damage(tavern, table, column, where="1", rubbish=RUBBISH[0]):
    query(tavern.path, f"UPDATE {table} SET {column} = {rubbish} WHERE {where}")


def set_aside(tavern):
    return [kind for (kind,) in query(tavern.path, "SELECT kind FROM set_aside")]


@pytest.mark.parametrize("rubbish", RUBBISH)
async def test_a_scene_goes_on_without_a_damaged_fighter(fight, rubbish):
    damage(fight, "characters", "doc", "name = 'Brom'", rubbish)
    assert "Kael attacks Goblin" in await fight.ann("attack", target="Goblin")
    assert "Brom" not in text_of(fight.tracker())
    assert "/gm repair" in fight.gm.sees(fight.gm.user.dm_channel)
    assert "damaged" in await fight.bob("roll", test="2d6")
    assert set_aside(fight) == ["character"]


async def test_a_fighter_is_restored_to_its_player_and_its_scene(fight):
    damage(fight, "characters", "doc", "name = 'Brom'")
    await fight.restart()
    await fight.gm.press(await fight.gm("gm repair"), "Restore Brom")
    assert await fight.wounds("Brom") in (["minor"], ["minor", "minor"])
    assert "Brom" in await fight.bob("sheet show")
    assert "Brom" in text_of(fight.tracker())
    assert set_aside(fight) == []


async def test_only_a_gm_who_asks_removes_it(fight):
    damage(fight, "characters", "doc", "name = 'Goblin'")
    await fight.ann.is_refused("gm repair")
    listed = await fight.gm.dm("gm repair")
    assert set_aside(fight) == ["character"]
    await fight.gm.press(listed, "Remove Goblin")
    assert set_aside(fight) == []
    assert "Every record can be read" in await fight.gm("gm repair")


async def test_the_turn_passes_on_from_a_damaged_fighter(fight):
    damage(fight, "characters", "doc", "name = 'Kael'")
    await fight.gm("scene next")
    assert "▸" in text_of(fight.tracker())
    assert "Kael" not in text_of(fight.tracker())


async def test_a_chase_outlives_a_damaged_quarry(fight):
    await fight.gm("chase start", quarry="Goblin", pursuers="Kael, Brom")
    damage(fight, "characters", "doc", "name = 'Goblin'")
    assert "Kael" in await fight.gm("scene show")
    await fight.gm("scene next")


async def test_a_damaged_scene_falls_back_on_its_last_good_version(fight):
    damage(fight, "scenes", "doc")
    said = await fight.gm("scene show")
    assert all(text in said for text in ("The Bridge", "Kael", "/gm repair"))
    assert set_aside(fight) == ["scene"]


async def test_a_damaged_scene_costs_another_servers_user_nothing(fight):
    inn = fight.env.create_guild("Inn")
    hall, cal = inn.create_text_channel("hall"), fight.seat("cal", inn)
    await cal("sheet create", name="Mira", where=hall)
    damage(fight, "scenes", "doc")
    assert b"Mira" in await (await cal("privacy export", where=hall)).file()
    assert b"Kael" in await (await fight.ann("privacy export")).file()


async def test_the_log_and_the_recap_go_round_a_damaged_entry(fight):
    await fight.ann("roll", test="3d8")
    await fight.ann("roll", test="2d6", note="spoiled")
    damage(fight, "journal", "doc", "instr(doc, 'spoiled')")
    assert "3d8" in await fight.ann("log")
    await fight.gm("scene end")
    await fight.gm("gm repair")
    assert set_aside(fight) == ["entry"]


async def test_undo_stops_at_a_damaged_step(fight):
    damage(fight, "journal", "changes", "id = (SELECT max(id) FROM journal)")
    await fight.gm.tries("undo")
    assert await fight.wounds("Brom") == ["minor", "minor"]
    assert set_aside(fight) == ["before-images"]


@pytest.mark.parametrize("column", ["settings", "replacements", "party"])
@pytest.mark.parametrize("rubbish", RUBBISH[::2])
async def test_a_campaign_goes_on_after_its_own_row_is_damaged(fight, column, rubbish):
    damage(fight, "servers", column, rubbish=rubbish)
    assert "Kael attacks Goblin" in await fight.ann("attack", target="Goblin")
    await fight.gm("party")
    assert len(json.loads(await (await fight.gm("gm export")).file())["characters"]) == 3
    assert len(set_aside(fight)) == 1


async def test_damaged_settings_keep_their_gms(tavern):
    await tavern.gm("setup", gm=tavern.ann.user)
    await tavern.gm("setup", hotness=True)
    damage(tavern, "servers", "settings")
    assert "/gm repair" in await tavern.ann("gm screen")
    await tavern.bob.is_refused("gm screen")


async def test_a_scene_goes_on_without_a_damaged_map(fight):
    await fight.gm("map start", file=("keep.dd2vtt", universal_vtt()), map="Keep")
    damage(fight, "maps", "layout")
    await fight.restart()
    assert "Send its file again" in await fight.gm("gm repair")
    await fight.gm("scene next")
