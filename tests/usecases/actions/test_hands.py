"""What is in hand and on the ground, through commands."""

import json

import pytest


@pytest.fixture(autouse=True)
async def _heroes(tavern):
    await tavern.heroes()


async def disarm(tavern):
    """Kael knocks Brom's weapon down in a scene. Returns its name."""
    name = (await tavern.sheet("Brom"))["weapons"][0]["name"]
    await tavern.scene("Kael", "Brom")
    tavern.load(11, 1)
    await tavern.ann("act", action="Disarm", target="Brom")
    return name


async def weapons_of(tavern, name):
    return [weapon["name"] for weapon in (await tavern.sheet(name))["weapons"]]


async def test_the_sheet_and_the_turn_card_say_what_is_in_hand(tavern):
    assert "In hand: Sword" in await tavern.ann("sheet show")
    name = await disarm(tavern)
    seen = tavern.ann.sees(tavern.here)
    assert "In hand: Sword" in seen
    assert f"On the ground: {name}" in seen


async def test_a_weapon_changes_hands_and_an_undo_takes_that_back(tavern):
    await tavern.bob("sheet remove", items=(await weapons_of(tavern, "Brom"))[0])
    await tavern.bob("sheet equip", items="falchion")
    await disarm(tavern)
    await tavern.ann("act", action="Pick Up", weapon="Falchion")
    assert "Falchion" in (await tavern.sheet("Kael"))["held"].values()
    assert "Falchion" not in await weapons_of(tavern, "Brom")
    await tavern.gm.undo()
    assert "Falchion" not in await weapons_of(tavern, "Kael")


async def test_the_end_of_a_scene_gathers_what_was_dropped(tavern):
    name = await disarm(tavern)
    await tavern.gm("scene end")
    assert name in (await tavern.sheet("Brom"))["held"].values()


async def test_unless_the_gm_says_that_it_is_lost(tavern):
    name = await disarm(tavern)
    await tavern.gm.is_refused("scene end", lost="anvil")
    await tavern.gm("scene end", lost=name)
    assert name not in await weapons_of(tavern, "Brom")


async def test_a_server_export_keeps_what_is_on_the_ground(tavern):
    name = await disarm(tavern)
    exported = json.loads(await (await tavern.gm("gm export")).file())
    assert [lying["item"]["name"] for lying in exported["scenes"][0]["lying"]] == [name]
