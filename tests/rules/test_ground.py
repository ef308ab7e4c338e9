"""Floods and sweeps on seeded random maps, against plain ways of working out the same."""

import heapq
import math
import random
from itertools import pairwise, product

import pytest

from bot.formats import map_files
from bot.rules.ground import cache
from bot.rules.ground.ground import OPEN
from bot.rules.ground.pathfinder import Pathfinder
from bot.rules.model.maps import DoorState, SceneMap, Terrain
from bot.rules.model.squares import Square
from tests.formats.maps import universal_vtt

WIDTH, HEIGHT = 44, 9
SQUARES = [Square(x, y) for x, y in product(range(WIDTH), range(HEIGHT))]
SLOW = {Terrain.ROUGH, Terrain.WATER, Terrain.LOW}


def ground_of(content, **state):
    file = map_files.read(content)
    return cache.ground(file.layout, SceneMap(key=file.key, name="Map", **state))


def random_ground(chance):
    """Walls at any angle, some of them on corners and centers, with doors, windows and paint."""

    def segment():
        x, y = chance.randrange(2 * WIDTH) / 2, chance.randrange(2 * HEIGHT) / 2
        if chance.random() < 0.5:
            return (x, y), (x + chance.randint(1, 2), y + chance.randint(-2, 2))
        return (x, y), (x + chance.uniform(-2, 2), y + chance.uniform(0.3, 2))

    walls, doors, windows = ([segment() for _ in range(count)] for count in (14, 4, 3))
    painted = {at.name: chance.choice(list(Terrain)) for at in chance.sample(SQUARES, 50)}
    content = universal_vtt((WIDTH, HEIGHT), walls=walls, doors=doors, windows=windows)
    return ground_of(content, painted=painted, doors={0: DoorState.OPEN})


def step_feet(ground, here, there):
    if ground.drop(here) or not (ground.holds(there) and ground.is_passable(here, there)):
        return math.inf
    is_slow = ground.terrain(there) in SLOW and not (ground.is_water(here) & ground.is_water(there))
    return 5 * math.dist(here, there) * (2 if is_slow else 1)


def plain_search(ground, start, barred):
    found, queue = {}, [(0, start)]
    while queue:
        feet, here = heapq.heappop(queue)
        if feet == math.inf or here in found or here in barred:
            continue
        found[here] = feet
        for x, y in product((-1, 0, 1), repeat=2):
            there = Square(here.x + x, here.y + y)
            if there not in found:
                heapq.heappush(queue, (feet + step_feet(ground, here, there), there))
    return found


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("crowd", [False, True])
def test_a_route_is_a_shortest_way_and_each_of_its_steps_can_be_taken(seed, crowd):
    chance = random.Random(seed)
    ground = random_ground(chance)
    start, *others = sorted(chance.sample([at for at in SQUARES if ground.holds(at)], 40))
    barred, pathfinder = frozenset(others[::4]), Pathfinder()
    expected = plain_search(ground, start, barred)
    assert ground.reachable(start, math.inf, barred) == pytest.approx(expected)
    for end in set(others) - barred:
        route = pathfinder.route(ground, start, frozenset([end]), barred, crowd=crowd)
        assert (route and route.feet) == pytest.approx(expected.get(end))
        if route:
            path = [start, *(step.square for step in route.steps)]
            assert (path[-1], barred.intersection(path)) == (end, set())
            assert all(here.steps_to(there) == 1 for here, there in pairwise(path))
            walked = sum(step_feet(ground, *step) for step in pairwise(path))
            assert walked == pytest.approx(route.feet) == route.steps[-1].feet


@pytest.mark.parametrize("seed", range(8))
def test_a_sweep_shows_just_the_squares_with_a_clear_line(seed):
    chance = random.Random(seed)
    ground = random_ground(chance)
    for eye in chance.sample([at for at in SQUARES if ground.holds(at)], 6):
        seen = ground.seen_from(eye)
        swept = {at for at in SQUARES if ground.has_seen(seen, at)}
        floor = (at for at in SQUARES if ground.terrain(at) is not Terrain.WALL)
        assert swept == {at for at in floor if ground.is_clear(eye, at)}


@pytest.mark.parametrize("end", [(3, 0), (33, 0), (34, 5), (600, 0), (-600, 600), (-250, 90)])
def test_on_open_ground_a_route_of_any_length_goes_round_foes(end):
    start, end = Square(0, 0), Square(*end)
    foes = frozenset(Square(x, y) for x in (-1, 1) for y in (-1, 0, 1))
    route = Pathfinder().route(OPEN, start, frozenset([end]), foes)
    path = [start, *(step.square for step in route.steps)]
    assert (path[-1], foes.intersection(path)) == (end, set())
    assert all(here.steps_to(there) == 1 for here, there in pairwise(path))
    assert route.feet <= 5 * math.dist(start, end) * 1.09 + 20


@pytest.mark.parametrize(("start", "end"), [((0, 0), (500, 0)), ((0, 0), (5, 0)), ((9, 0), (0, 0))])
def test_on_open_ground_there_is_no_way_through_a_ring_of_foes(start, end):
    ring = frozenset(Square(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y)
    assert Pathfinder().route(OPEN, Square(*start), frozenset([Square(*end)]), ring) is None


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


@pytest.mark.parametrize(
    ("drawn", "inside"),
    [
        ({"objects": [box(2.1, 2.1, 2.9, 2.9)]}, [(2, 2)]),
        ({"objects": [box(2, 2, 5, 5)]}, list(product((2, 3, 4), repeat=2))),
        ({"walls": [box(2, 2, 4, 4)]}, list(product((2, 3), repeat=2))),
        ({"walls": [[(2, 2), (4, 4)]]}, [(2, 2), (3, 3)]),
        ({"doors": [[(2.5, 2), (2.5, 3)]]}, [(2, 2)]),
        ({"walls": [box(2, 2, 5, 5)]}, []),
        ({"objects": [box(2, 2, 5, 5)[:-1]]}, []),
    ],
)
def test_nobody_stands_inside_a_pillar_or_under_a_wall(drawn, inside):
    ground = ground_of(universal_vtt((8, 8), **drawn))
    assert [at for at in product(range(8), repeat=2) if not ground.holds(Square(*at))] == inside


def test_repainting_keeps_a_bounded_number_of_grounds():
    content = "\n".join(["." * 200] * 200).encode()
    first = ground_of(content, painted={"A1": Terrain.WALL})
    assert ground_of(content, painted={"A1": Terrain.WALL}) is first
    for row in range(2, 12):
        ground_of(content, painted={f"A{row}": Terrain.WALL})
    assert ground_of(content, painted={"A1": Terrain.WALL}) is not first
