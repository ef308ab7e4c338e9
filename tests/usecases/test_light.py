"""Light and darkness, through commands and taps."""

import pytest

from tests.tavern import choices, open_tavern, text_of

ROAD = f"@{'.' * 14}! {'.' * 16} {'.' * 16}"


@pytest.fixture
async def night(tavern):
    return await _on_a_dark_road(tavern)


async def _on_a_dark_road(tavern):
    """Kael is up, on A1 of a dark road, with torches. A goblin waits 35 ft away."""
    await tavern.heroes()
    await tavern.ann("sheet item", name="Torch", count=2)
    await tavern.scene("Kael")
    await tavern.gm("scene situation", situation="total darkness")
    await tavern.gm("map start", grid=ROAD)
    await tavern.gm.dm("npc add", name="Goblin", at="H1")
    return tavern


@pytest.mark.parametrize("fog", ["on", "off"])
async def test_a_torch_shows_a_foe_who_was_unknown(night, fog):
    await night.gm("map fog", state=fog)
    await night.ann("map show")
    assert "Goblin" not in night.ann.sees()
    await night.ann.choose(night.turn_card(), "Light", "Other")
    card = night.turn_card()
    assert "In hand: Sword and Torch" in text_of(card)
    assert "Torch alight, 60 min left" in text_of(card)
    assert {"Goblin", "Drop Light", "Put Out"} <= set(choices(card))
    assert "Goblin: H1, in dim light" in await night.ann("map show")


async def test_a_torch_is_dropped_put_out_and_undone_by_taps(night):
    await night.ann("act", action="Light")
    await night.ann.choose(night.turn_card(), "Drop", "Other")
    assert "On the ground: Torch (alight)" in text_of(night.turn_card())
    await night.restart()
    await night.ann.choose(night.turn_card(), "Put Out", "Other")
    assert "Light: in darkness" in text_of(night.turn_card())
    assert "Goblin: H1" not in await night.ann("map show")
    await night.ann.undo()
    assert "Goblin: H1" in await night.ann("map show")


async def test_a_walk_by_torchlight_finds_the_foe(night):
    await night.gm.dm("scene place", target="Goblin", at="L1")
    await night.ann("act", action="Light")
    assert "Goblin" not in night.ann.sees()
    await night.ann("move", to="E1")
    assert "Goblin: L1" in await night.ann("map show")


async def test_a_foes_torch_lights_the_players_map(night):
    await night.gm.dm("sheet item", character="Goblin", name="Lantern", count=1)
    await night.gm.dm("act", character="Goblin", action="Light", force=True)
    shown = await night.ann("map show")
    assert "Lights: H1" in shown
    assert "Kael: A1, in dim light" in shown


async def test_a_player_cannot_say_the_dark_away(tavern):
    await tavern.heroes()
    await tavern.gm("npc add", name="Goblin")
    await tavern.scene("Kael", "Goblin")
    await tavern.gm("scene situation", situation="total darkness")
    for light in ("good light", "dim light", "poor light"):
        said = await tavern.ann.is_refused("attack", target="Goblin", weapon="bow", situation=light)
        assert "total darkness is for the GM" in said


async def test_light_is_exported_and_imported_whole(tmp_path):
    async with open_tavern(tmp_path / "old.db") as old:
        before, exported = await _paint_and_export(await _on_a_dark_road(old))
    async with open_tavern(tmp_path / "new.db") as new:
        await new.gm("gm import", file=("server.json", exported))
        new.here = new.channel.threads[-1]
        assert (await new.gm("map show")).text == before


async def _paint_and_export(night):
    await night.ann("act", action="Light")
    for brush, at in (("campfire", "N2"), ("smoke", "C3:D3"), ("fire", "F3"), ("dim light", "P1")):
        await night.gm("map paint", terrain=brush, at=at)
    before = (await night.gm("map show")).text
    assert "Lights: A1, N2" in before
    assert "Smoke: C3, D3" in before
    exported = await (await night.gm("gm export")).file()
    await night.gm("map paint", terrain="clear air", at="A1:P3")
    assert "Smoke" not in await night.gm("map show")
    return before, exported


async def test_a_torch_burns_out_over_a_rest_and_outlasts_a_scene(night):
    await night.ann("act", action="Light")
    await night.gm("scene end")
    night.here = night.channel
    assert "Alight: Torch" in await night.ann("sheet show")
    assert "Torch burns out" in await night.gm("gm time", hours=1)
    [torch] = (await night.sheet("Kael"))["items"]
    assert (torch["count"], torch.get("flame")) == (1, None)
