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
