"""A secret door, and a door that has been painted over, are walls to the players."""

import json

import pytest

from tests.tavern import choices, open_tavern

CELLAR = "########## #..#.....# #.@{}..=..# #..#.....# ##########"


def vault(*, with_a_door):
    """Two rooms of a Universal VTT file, with a wall or a door between C3 and D3."""

    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    walls = [line((0, 0), (8, 0), (8, 5), (0, 5), (0, 0))]
    doors = []
    if with_a_door:
        walls += [line((3, 0), (3, 2)), line((3, 5), (3, 3))]
        doors = [{"bounds": line((3, 2), (3, 3)), "closed": True}]
    else:
        walls += [line((3, 0), (3, 5))]
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 5}}
    file = {"resolution": size, "line_of_sight": walls, "portals": doors}
    return {"file": ("vault.dd2vtt", json.dumps(file).encode())}


async def enter(tavern, ground):
    await tavern.heroes()
    await tavern.scene("Kael")
    await tavern.gm("map start", map="Cellar", **ground)
    await tavern.gm("scene place", target="Kael", at="C3")
    await tavern.gm("npc add", name="Lurker", stats="club", initiative=1)
    await tavern.gm("scene place", target="Lurker", at="H3")


async def all_that_ann_can_try(tavern):
    await tavern.gm("map fog", state="reset")
    shown = await tavern.ann("map show")
    found = [shown.text, await shown.file(), choices(tavern.turn_card())]
    found.append(await tavern.ann.suggestions("move", "to"))
    for command, options in [
        ("map door", {"at": "D3"}),
        ("map door", {"at": "D3", "state": "secret"}),
        ("move", {"to": "D3"}),
        ("move", {"to": "F3"}),
        ("act", {"action": "Sabotage", "option": "door"}),
    ]:
        found.append((await tavern.ann.tries(command, **options)).text)
    return found


@pytest.mark.parametrize(
    ("with_a_door", "with_a_wall"),
    [
        ({"grid": CELLAR.format("+")}, {"grid": CELLAR.format("#")}),
        (vault(with_a_door=True), vault(with_a_door=False)),
    ],
    ids=["text", "walls"],
)
async def test_a_secret_door_is_a_wall_to_a_player(tmp_path, with_a_door, with_a_wall):
    async with open_tavern(tmp_path / "door.db") as tavern:
        await enter(tavern, with_a_door)
        await tavern.gm("map door", at="D3", state="secret")
        assert "secret" not in tavern.ann.sees()
        assert "Door at D3: secret" in await tavern.gm("map show")
        hidden = await all_that_ann_can_try(tavern)
    async with open_tavern(tmp_path / "wall.db") as tavern:
        await enter(tavern, with_a_wall)
        assert await all_that_ann_can_try(tavern) == hidden


async def test_the_gm_makes_it_a_door_again_unheard(tavern):
    await enter(tavern, {"grid": CELLAR.format("+")})
    await tavern.gm("map door", at="D3", state="secret")
    assert (await tavern.gm("map door", at="D3", state="closed")).private
    await tavern.ann("map door", at="D3")
    assert "Lurker" in await tavern.ann("map show")


async def test_nobody_is_walled_into_a_secret_door(tavern):
    await enter(tavern, {"grid": CELLAR.format("/")})
    await tavern.gm("scene place", target="Kael", at="D3")
    assert "Someone stands there" in await tavern.gm.is_refused("map door", at="D3", state="secret")


@pytest.mark.parametrize(
    "ground",
    [{"grid": CELLAR.format("+")}, {"grid": CELLAR.format("/")}, vault(with_a_door=True)],
    ids=["shut", "open", "walls"],
)
async def test_a_wall_painted_over_a_door_is_a_wall(tavern, ground):
    await enter(tavern, ground)
    await tavern.gm("map paint", terrain="wall", at="D3")
    assert "Door" not in await tavern.ann("map show")
    assert "Door" not in await tavern.gm("map show")
    assert not [label for label in choices(tavern.turn_card()) if "door" in label]
    assert "no door" in await tavern.ann.is_refused("map door", at="D3")
    assert "no door" in await tavern.gm.is_refused("map door", at="D3")
    await tavern.gm("map paint", terrain="floor", at="D3")
    assert "Door at D3" in await tavern.ann("map show")
