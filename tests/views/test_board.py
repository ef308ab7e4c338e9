"""A player's map holds what the party has seen, and nothing else."""

import random
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageChops

from bot.formats import map_grid
from bot.formats.map_files import MapFile
from bot.rules.core import fog
from bot.rules.ground import cache
from bot.rules.model.maps import SYMBOLS, Door, DoorState, Layout, SceneMap, Terrain
from bot.rules.model.squares import Square
from bot.rules.rounds import battle_map as maps
from bot.ui.pictures.battle.picture import draw
from bot.ui.pictures.battle.scenery import Scenery
from bot.views import battle_map, board
from bot.views.projection import project
from bot.views.viewer import GM, TABLE
from tests.rules.placed import Field, Room

WIDTH, HEIGHT, DIVIDE = 10, 6, 5
"""The party is shut in to the west of the dividing line."""


def views_of(layout, picture=b"", painted=None):
    """The player's view and the GM's, with the party at the west end."""
    field = Field()
    file = MapFile.of(layout, picture)
    field.play.layouts[file.key] = file.layout
    maps.lay(field.play, field.fight, SceneMap(key=file.key, name="Map", painted=painted or {}))
    field.put(field.kael, 1, 2)
    field.put(field.brom, 2, 2)
    field.fight.map.seen = "0"
    fog.lift(field.play, field.fight)
    return [battle_map.view(project(field.play, who), field.fight, picture) for who in (TABLE, GM)]


def secret_square(chance):
    return Square(chance.randrange(DIVIDE, WIDTH), chance.randrange(HEIGHT))


def secret_paint(chance):
    return {secret_square(chance).name: chance.choice(list(Terrain)) for _ in range(8)}


def secret_doors(chance):
    corners = [secret_square(chance) for _ in range(3)]
    states = list(DoorState)
    return [
        Door(ends=((x + 1, y), (x + 1, y + 1)), state=chance.choice(states)) for x, y in corners
    ]


def text_map(known, secret):
    rows = [
        [
            *known.choices([*SYMBOLS, *"." * 12], k=DIVIDE - 1),
            "#",
            *secret.choices(list(SYMBOLS), k=WIDTH - DIVIDE),
        ]
        for _ in range(HEIGHT)
    ]
    rows[2][1:DIVIDE] = "." * (DIVIDE - 1)
    doors = [*secret_doors(secret), Door(ends=((DIVIDE, 2), (DIVIDE, 3)))]
    layout = Layout(width=WIDTH, height=HEIGHT, rows=list(map("".join, rows)), doors=doors)
    painted = secret_paint(secret)
    if painted.get(door_square := Square(DIVIDE, 2).name) is Terrain.WALL:
        del painted[door_square]  # It would turn the door that the party can see into a wall.
    return views_of(layout, painted=painted)


def uploaded_map(known, secret):
    slope = known.uniform(-0.1, 0.1)
    reach = secret.uniform(3, 6)
    walls = [
        [(DIVIDE, -1), (DIVIDE, HEIGHT + 1)],
        [(3, 1), (3 + reach, 1 + slope * reach)],
        [(3, 5), (DIVIDE, 5), (DIVIDE + 1, secret.uniform(0, HEIGHT))],
        [(DIVIDE + 0.02, 0), (DIVIDE + 0.02, secret.uniform(1, HEIGHT))],
    ]
    halves = [np.frombuffer(side.randbytes(48 * 40 * 3), np.uint8) for side in (known, secret)]
    pixels = np.hstack([half.reshape(48, 40, 3) for half in halves])
    Image.fromarray(pixels).save(file := BytesIO(), "WEBP", lossless=True)
    layout = Layout(width=WIDTH, height=HEIGHT, walls=walls, doors=secret_doors(secret))
    return views_of(layout, file.getvalue(), secret_paint(secret))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("made", [text_map, uploaded_map])
def test_maps_that_differ_only_in_the_fog_give_a_player_the_same_picture(made, seed):
    player, gm = made(random.Random(seed), random.Random(f"first {seed}"))
    other_player, other_gm = made(random.Random(seed), random.Random(f"second {seed}"))
    assert draw(player) == draw(other_player)
    assert player.board.rows == other_player.board.rows
    assert player.board.walls() == other_player.board.walls()
    assert draw(gm)[0] != draw(other_gm)[0]


def test_a_wall_is_cut_where_the_fog_starts():
    divide = [(DIVIDE, -1), (DIVIDE, HEIGHT + 1)]
    player, gm = views_of(Layout(width=WIDTH, height=HEIGHT, walls=[divide, [(4, 0), (9, 0)]]))
    assert player.board.walls() == [[[DIVIDE, 0], [DIVIDE, HEIGHT]], [[4, 0], [DIVIDE, 0]]]
    assert gm.board.walls() == [divide, [(4, 0), (9, 0)]]


def test_a_party_that_has_seen_nothing_has_no_walls():
    layout = Layout(width=1, height=1, walls=[[(0, 0), (1, 0)]])
    file = MapFile.of(layout)
    ground = cache.ground(file.layout, SceneMap(key=file.key, name="Map"))
    unseen = board.view(file.key, ground, b"", seen=0, gm=False)
    assert unseen.fog == b"\xff"
    assert unseen.walls() == []


def test_the_walls_behind_a_shut_door_do_not_show():
    room = Room("#!# #.# #+# .@.", foggy=True)
    view = battle_map.view(project(room.play, TABLE), room.fight)
    assert view.board.rows == ("   ", "   ", "#.#", "...")


def test_the_digest_changes_with_what_is_seen_and_with_nothing_else():
    room = Room("#!# #.# #+# .@.", foggy=True)

    def digest():
        room.play.grounds.clear()
        return battle_map.view(project(room.play, TABLE), room.fight).digest

    before = digest()
    room.fight.map.painted["B2"] = Terrain.WATER
    assert digest() == before
    room.fight.map.painted["A4"] = Terrain.WATER
    assert digest() != before


@pytest.mark.parametrize("name", map_grid.ready_made())
def test_uncovering_a_map_leaves_the_scenery_away_from_the_fog_as_it_was(name):
    layout = map_grid.read(map_grid.ready_made()[name])
    unit = 16
    half = layout.width // 2
    west = [row[:half].ljust(layout.width) for row in layout.rows]
    before, after = (Scenery(rows, layout.floor, unit).drawn() for rows in (west, layout.rows))
    change = ImageChops.difference(before, after)
    assert change.getbbox()
    assert np.asarray(change)[:, : (half - 2) * unit].max() <= 2
