"""A chase on a map, among guards, things on the ground, heights, engines and powers."""

import pytest

STREET = " ".join(["#" * 30, f"#@...!{'.' * 23}#", f"#{'.' * 28}#", "#" * 30])


@pytest.fixture
async def street(tavern):
    """Kael, on B2, is up. Brom is on I3, and a Thug is on F2."""
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("map start", grid=STREET)
    await tavern.gm("npc add", name="Thug", at="F2", initiative=1)
    await tavern.gm("scene place", target="Kael", at="B2")
    await tavern.gm("scene place", target="Brom", at="I3")
    return tavern


async def test_a_quarry_who_runs_past_a_hero_is_struck(street):
    await street.gm("chase start", quarry="Thug", pursuers="Kael")
    street.load(4, 4, 10)
    said = await street.gm("chase round")
    assert "Brom: Intercepting Attack on Thug" in said
    assert await street.wounds("Thug") == ["minor"]
    await street.gm.undo()
    assert await street.wounds("Thug") == []


async def test_the_last_turn_may_be_set_aside_and_everyone_still_runs(street):
    await street.gm("chase start", quarry="Thug", pursuers="Kael")
    await street.gm("scene next")
    await street.gm("scene next")
    assert "Thug covers" in await street.gm("act", character="Thug", action="Lay in Wait")


async def test_a_thrown_weapon_is_left_behind(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("chase start", quarry="Brom", pursuers="Kael", gap=5)
    tavern.load(1)
    await tavern.ann("act", action="Throw", target="Brom", weapon="Sword")
    assert "reach" in await tavern.ann.is_refused("act", action="Pick Up")


async def test_the_gm_has_an_engine_fired_at_the_quarry_from_a_dm(street):
    await street.gm.dm("scene place", engine="loaded ballista", at="B3")
    await street.gm("chase start", quarry="Thug", pursuers="Kael")
    await street.gm.dm("attack", character="Kael", weapon="Ballista", target="Thug", dice="11 2 10")
    assert await street.wounds("Thug")


async def test_with_no_map_an_engine_is_at_hand_until_the_runner_has_run(tavern):
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await tavern.gm("scene place", engine="ballista")
    await tavern.gm("chase start", quarry="Brom", pursuers="Kael", gap=20)
    await tavern.ann("act", action="Load Siege Engine")
    await tavern.gm("chase round")
    assert "not beside" in await tavern.ann.is_refused("act", action="Load Siege Engine")


async def test_the_gm_has_a_quarry_climb_out_of_reach_from_a_dm(street):
    await street.gm.dm("map paint", terrain="raised ground", at="G2", feet=30)
    await street.gm("chase start", quarry="Thug", pursuers="Kael")
    await street.gm("scene next")
    await street.gm("scene next")
    await street.gm.dm("act", character="Thug", action="Climb", dice="9")
    said = await street.gm.dm("chase round")
    assert "Thug covers 0 yd" in said
    assert "Tackle" not in said.buttons


async def test_with_no_map_a_power_catches_the_runners_within_its_area(tavern):
    gm = tavern.gm
    await tavern.heroes()
    await tavern.scene("Kael", "Brom")
    await gm("tables action", name="Wail", only="Wraith", area=30, effects="horror 6 impaired")
    await gm("npc add", name="Wraith", initiative=1)
    await gm("chase start", quarry="Wraith", pursuers="Kael", gap=10)
    await gm("chase join", pursuers="Brom", gap=11)
    await gm("scene next")
    await gm("scene next")
    await gm.dm("act", character="Wraith", action="Wail", dice="2")
    assert await tavern.wounds("Kael", "mental") == ["impaired"]
    assert "Brom faces" not in tavern.bob.sees()
