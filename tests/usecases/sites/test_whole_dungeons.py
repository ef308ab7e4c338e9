"""Each kind of map, walked from end to end by taps."""

import json

import pytest

from tests.formats import sites
from tests.usecases.sites import barrow


def vtt():
    """Two walled rooms and a dog-leg, with doors two squares wide."""

    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    walls = [
        line((6, 2), (6, 1), (1, 1), (1, 6), (6, 6), (6, 4)),
        line(
            (6, 2), (12, 2), (12, 9), (14, 9), (14, 13), (8, 13), (8, 9), (10, 9), (10, 4), (6, 4)
        ),
    ]
    doors = [line((6, 2), (6, 4)), line((10, 9), (12, 9))]
    return json.dumps(
        {
            "resolution": {"map_size": {"x": 15, "y": 14}},
            "line_of_sight": walls,
            "portals": [{"bounds": ends, "closed": True} for ends in doors],
        }
    ).encode()


@pytest.mark.parametrize("light", ["good", "dark"])
@pytest.mark.parametrize(
    ("content", "rooms"),
    [
        (sites.dungeon(), 4),
        (vtt(), 3),
        (barrow.site_file(barrow.LOCKED_DOOR, barrow.SECRET_DOOR, barrow.PIT)[1], 5),
    ],
    ids=["generated", "Universal VTT", "site file"],
)
async def test_every_room_is_reached_by_taps(tavern, content, rooms, light):
    await tavern.heroes()
    await tavern.ann("sheet item", name="Lantern")
    await tavern.ann("act", action="Light")
    await tavern.gm("site create", name="Deep", file=("deep", content))
    await tavern.gm("site edit", light=light)
    await barrow.visit(tavern, "Deep")
    async for _ in barrow.explore_everything(tavern.ann):
        assert len(set((await barrow.squares(tavern)).values())) == 2
    assert f"The party has been in {rooms} of {rooms} rooms" in await tavern.gm("site show")
