"""Rules that lean on each other, through real commands and taps."""

import pytest

from tests.tavern import text_of
from tests.usecases.test_void import void


@pytest.fixture
async def duel(tavern):
    """Kael is up, with 7 AP, against Brom. Nobody has a square."""
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    return tavern


async def test_playing_dead_lets_a_hostage_go(duel):
    await duel.gm("gm effect", target="Brom", name="Helpless")
    await duel.ann("act", action="Establish Execution Position", target="Brom")
    assert "Hostage ends" in await duel.ann("act", action="Play Dead")


async def test_a_feigned_retreat_ends_for_one_who_stays(duel):
    await duel.ann("act", action="Feign Retreat")
    await duel.ann.press(duel.turn_card(), "End turn")
    assert await duel.conditions("Kael") == []


async def test_the_gm_can_allow_a_feat_to_someone_of_ordinary_strength(duel):
    wield = {"action": "Wield Body", "character": "Kael", "target": "Brom"}
    assert "extraordinary Strength" in await duel.ann.is_refused("act", **wield)
    assert "forces it" in await duel.gm("act", force=True, **wield)


async def test_a_firepot_is_made_and_lit(duel):
    duel.load(8)
    await duel.ann("act", action="Prepare Alchemical Device", option="Firepot")
    assert "lights the Firepot" in await duel.ann("act", action="Ignite Device", weapon="Firepot")


async def test_the_gm_drops_a_failed_jumper_into_the_alley(duel):
    await duel.gm("map start", grid="3.3@! .....")
    await duel.gm("scene place", target="Kael", at="A1")
    duel.load(1, 2, 10)
    failed = await duel.ann("act", action="Jump", at="C1")
    assert (await duel.ann.press(failed, "Falls short")).refused
    assert "falls 15 ft" in await duel.gm.press(failed, "Falls short")
    assert await duel.wounds("Kael") == ["moderate"]


async def test_a_jump_down_into_water_is_softer(duel):
    await duel.gm("map start", grid="3~3@! .....")
    await duel.gm("scene place", target="Kael", at="A1")
    duel.load(8, 2, 10)
    await duel.ann("act", action="Jump", at="B1")
    assert await duel.wounds("Kael") == ["minor"]


async def test_the_turn_card_tells_of_a_stowed_shield_and_a_lost_aim(tavern):
    await tavern.heroes()
    await tavern.ann("sheet equip", items="Medium Shield")
    await tavern.scene("Kael", "Brom")
    await tavern.ann("act", action="Aim", target="Brom")
    await tavern.ann.choose(tavern.turn_card(), "Defensive Stance")
    assert "Aiming ends" in text_of(tavern.turn_card())
    tavern.load(2, 11)
    await tavern.ann.choose(tavern.turn_card(), "Grapple")
    assert "puts away the Medium Shield" in text_of(tavern.turn_card())


async def test_a_laden_rider_keeps_a_horse_from_sprinting(duel):
    await duel.gm("npc add", name="Horse")
    await duel.ann("act", action="Mount", target="Horse")
    await duel.gm("sheet edit", character="Kael", stats="load 400")
    assert "too much" in await duel.ann.is_refused("act", action="Sprint")


async def test_a_void_brings_a_bolted_horse_back_to_its_rider(duel):
    await duel.gm("scene place", target="Kael", at="C3")
    await duel.gm("scene place", target="Brom", at="A3")
    await duel.gm("npc add", name="Horse", at="D3")
    await duel.ann("act", action="Mount", target="Horse")
    duel.load(2, 11)
    fright = await duel.gm("harm morale", target="Horse")
    assert "Horse sprints" in fright
    assert "waver" not in fright
    await void(duel, fright)
    assert await duel.conditions("Kael") == ["mounted"]
    assert "Kael: C" in await duel.gm("map show")


async def test_the_carrion_hawk_flies_over_a_river(duel):
    await duel.gm("map start", grid="@.~~..! ..~~...")
    await duel.gm("npc add", name="Carrion Hawk", at="G1", initiative=45)
    await duel.gm("scene next")
    assert "flies" in await duel.gm("move", character="Carrion Hawk", to="Kael")
    assert "swimming" not in await duel.conditions("Carrion Hawk")


async def test_a_run_through_fire_burns(duel):
    await duel.gm("map start", grid="######### #.@....!# #########")
    await duel.gm("scene place", target="Brom", at="H2")
    await duel.gm("scene place", target="Kael", at="C2")
    await duel.gm("map paint", terrain="fire", at="E2")
    await duel.ann("move", to="F2")
    assert await duel.wounds("Kael") == ["minor"]


async def test_a_firepot_that_hurt_nobody_can_be_voided(duel):
    await duel.gm("map start", grid=f"@{'.' * 14}! {'.' * 16}")
    await duel.gm("sheet equip", character="Kael", items="Firepot")
    duel.load(11)
    throw = await duel.ann("act", action="Exploding Potion", at="I1")
    assert "leaves fire" in throw
    await duel.restart()
    assert b"chains" not in await (await duel.gm("gm export")).file()
    await void(duel, throw)
    await duel.gm("scene place", target="Brom", at="I1")
    await duel.gm("scene next")
    await duel.gm("scene next")
    assert await duel.wounds("Brom") == []


@pytest.mark.parametrize("engine", ["Ballista", "Catapult"])
async def test_nobody_carries_a_siege_engine(duel, engine):
    assert "/scene place" in await duel.gm.is_refused("sheet equip", character="Kael", items=engine)
    assert "/scene place" in await duel.gm.is_refused("npc add", name="Giant", stats=engine)


async def test_a_climb_says_how_far_it_went(duel):
    await duel.gm("map start", grid="4@..! .....")
    await duel.gm("scene place", target="Kael", at="B1")
    duel.load(8)
    assert "Climb — 12 ft up" in await duel.ann("act", action="Climb")
    await duel.gm("scene next")
    await duel.gm("scene next")
    duel.load(8)
    assert "Climb — at the top" in await duel.ann("act", action="Climb")
