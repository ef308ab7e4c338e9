from io import BytesIO

import pytest
from PIL import Image

from tests.formats.maps import picture, universal_vtt
from tests.tavern import choices, open_tavern, text_of

CELLAR = "########## #..#.....# #.@+..=..# #..#.....# ##########"


async def enter(tavern, lurker_at="H3"):
    """Kael is up, at a closed door. A Lurker waits beyond it."""
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("map start", grid=CELLAR, map="Cellar")
    await tavern.gm("npc add", name="Lurker", stats="club", hidden=True, initiative=1)
    await tavern.gm("scene place", target="Lurker", at=lurker_at)
    await tavern.gm("npc set", target="Lurker", hidden=False)
    return tavern


@pytest.fixture
async def cellar(tavern):
    return await enter(tavern)


async def seen_by(person):
    said = await person("map show")
    return said.text, await said.file()


async def test_one_option_lays_a_ready_made_map_and_places_both_sides(tavern):
    await tavern.heroes()
    await tavern.gm("scene start", map="Bridge", fighters="party")
    tavern.here = tavern.channel.threads[-1]
    await tavern.gm("npc add", name="Goblin")
    await tavern.gm("scene next")
    [file] = tavern.turn_card().attachments
    assert all(text in file.description for text in ("Kael: C", "Goblin: N7"))
    assert len(await file.read()) < 500_000


async def test_open_ground_has_a_picture_one_tap_away(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("npc add", name="Goblin", yards=60, initiative=1)
    said = await tavern.ann.press(tavern.turn_card(), "Map")
    assert said.private
    assert "60 yd from Kael" in said
    assert Image.open(BytesIO(await said.file())).width <= 960


async def test_a_players_picture_is_the_same_wherever_a_hidden_foe_stands(tmp_path):
    views = []
    for square in ("H3", "E2", "I4"):
        async with open_tavern(tmp_path / f"{square}.db") as tavern:
            await enter(tavern, square)
            card = tavern.turn_card()
            on_the_card = await card.attachments[0].read(), choices(card)
            views.append((await seen_by(tavern.ann), on_the_card, await seen_by(tavern.gm)))
    assert views[0][:2] == views[1][:2] == views[2][:2]
    assert views[0][2] != views[1][2]


async def test_one_that_the_gm_hides_in_plain_sight_changes_no_picture(cellar):
    before = await seen_by(cellar.ann)
    await cellar.gm("npc add", name="Spy", stats="club", hidden=True, initiative=1)
    await cellar.gm("scene place", target="Spy", at="B2")
    assert await seen_by(cellar.ann) == before


async def test_a_foe_in_the_fog_is_in_nothing_that_a_player_reads(cellar):
    refusal = await cellar.ann.is_refused("attack", target="Lurk", weapon="Bow")
    suggested = await cellar.ann.suggestions("attack", "target")
    shown = [(await seen_by(cellar.ann))[0], text_of(cellar.tracker()), refusal.text, *suggested]
    assert "Lurker" not in "".join([*shown, *choices(cellar.turn_card()), cellar.ann.sees()])
    assert "Lurker: H3" in await cellar.gm("map show")


async def test_a_tap_opens_the_door_and_shows_the_foe_and_the_gms_undo_closes_it(cellar):
    before = await seen_by(cellar.ann)
    await cellar.ann.choose(cellar.turn_card(), "Open")
    assert "Lurker" in text_of(cellar.tracker())
    assert "Lurker: H3" in cellar.turn_card().attachments[0].description
    assert "only the GM" in await cellar.ann.is_refused("undo")
    await cellar.gm.undo()
    assert await seen_by(cellar.ann) == before


async def test_a_locked_door_is_told_to_nobody_and_is_broken_as_a_barrier(cellar):
    await cellar.gm("map door", at="D3", state="locked")
    assert "locked" not in cellar.ann.sees()
    assert "locked" in await cellar.ann.is_refused("map door", at="D3")
    for _ in range(10):
        cellar.load(11, 11)
        await cellar.gm("act", character="Kael", action="Sabotage", option="door at D3", force=True)
    assert "Lurker" in await cellar.ann("map show")


async def test_fog_can_be_turned_off_and_on(cellar):
    await cellar.gm("map fog", state="off")
    assert "Lurker" in await cellar.ann("map show")
    await cellar.gm("map fog", state="reset")
    assert "Lurker" not in await cellar.ann("map show")


async def test_the_gm_paints_from_a_dm_and_only_the_gm_can(cellar):
    assert "Water: B2 to C2" in await cellar.gm.dm("map paint", terrain="water", at="B2:C2")
    await cellar.ann.is_refused("map paint", terrain="floor", at="B2")
    assert "Water: B2 to C2" in await cellar.ann("map show")


async def test_plain_text_says_where_everyone_is(cellar):
    await cellar.gm("setup", plain_text=True)
    said = await cellar.ann("map show")
    assert all(text in said for text in ("Kael: C3", "Door at D3: closed"))
    assert not said.message.attachments


async def test_a_map_and_its_fog_survive_a_restart_and_an_export(tavern):
    await tavern.heroes()
    await tavern.scene("Kael")
    file = universal_vtt(walls=[[(4, 0), (4, 4)]])
    await tavern.gm("map start", file=("keep.dd2vtt", file), map="Keep")
    await tavern.gm("scene place", target="Kael", at="B2")
    before = await seen_by(tavern.ann)
    content = await (await tavern.gm("gm export")).file()
    await tavern.gm("map end")
    await tavern.gm("map delete", map="Keep")
    await tavern.restart()
    await tavern.gm("gm import", file=("game.json", content), replace=True)
    assert await seen_by(tavern.ann) == before


async def test_a_staged_encounter_opens_on_its_map(tavern):
    await tavern.heroes()
    await tavern.gm("map save", name="Field", file=("field.png", picture()), columns=20)
    await tavern.gm("npc add", name="Goblin", encounter="Raid")
    await tavern.gm("map stage", encounter="Raid", map="Field")
    await tavern.scene("Kael")
    await tavern.gm("npc launch", encounter="Raid")
    await tavern.gm("scene place", target="Kael", at="T10")
    await tavern.gm.is_refused("scene place", target="Kael", at="U10")


async def test_a_chase_leaves_the_map_and_comes_back_to_it(cellar):
    await cellar.gm("map door", at="D3")
    await cellar.gm("chase start", quarry="Lurker", pursuers="Kael")
    await cellar.gm("chase round")
    assert "map.jpg" not in cellar.ann.sees()
    await cellar.gm("chase end")
    shown = await cellar.gm("map show")
    assert all(name in shown for name in ("Kael: ", "Lurker: "))


async def test_a_picture_that_discord_refuses_costs_no_turn(cellar):
    cellar.env.inject_error("PATCH", "/channels/*/messages/*", status=500, times=20)
    assert not (await cellar.ann.press(cellar.turn_card(), "End turn")).refused
    assert "Brom" in text_of(cellar.turn_card())


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("map paint", {"terrain": "floor", "at": "C3"}),
        ("map start", {"map": "Hall"}),
        ("map end", {}),
        ("scene place", {"target": "Kael", "at": "B4"}),
    ],
)
async def test_swimming_begins_and_ends_with_the_water(cellar, command, options):
    await cellar.gm("map paint", terrain="water", at="C3")
    assert "swimming" in await cellar.conditions("Kael")
    await cellar.gm(command, **options)
    assert "swimming" not in await cellar.conditions("Kael")


async def test_foes_in_the_fog_do_not_stand_on_each_other(cellar):
    await cellar.gm("npc add", name="Ogre", stats="club", initiative=1)
    await cellar.gm("scene place", target="Ogre", at="H3")
    shown = await cellar.gm("map show")
    assert "Lurker: H3" in shown
    assert "Ogre: H3" not in shown


async def test_the_turn_card_moves_to_any_square_by_taps(cellar):
    picker = await cellar.ann.choose(cellar.turn_card(), "To a square")
    await cellar.ann.press(await cellar.ann.press(picker, "↙ SW"), "Go")
    assert "Kael: B4" in cellar.turn_card().attachments[0].description


async def test_a_chase_that_nobody_has_run_passes_no_wall(cellar):
    await cellar.gm("map fog", state="off")
    await cellar.gm("chase start", quarry="Lurker", pursuers="Kael")
    assert "wall" in await cellar.ann.is_refused("attack", target="Lurker", weapon="Bow")
    await cellar.gm("chase end")
    shown = await cellar.gm("map show")
    assert all(at in shown for at in ("Kael: C3", "Lurker: H3"))


async def test_the_gms_enemies_include_those_in_the_fog(cellar):
    await cellar.gm("scene place", target="enemies", at="I2")
    assert "Lurker: I2" in await cellar.gm("map show")
    assert "Lurker" not in await cellar.ann.is_refused("attack", target="enemies")
