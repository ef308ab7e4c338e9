import random

import pytest

from bot.formats import map_grid
from bot.rules.core import fog, routes
from bot.rules.model import conditions as c
from bot.rules.model.events import Moved
from bot.rules.model.maps import DoorState, Terrain
from bot.rules.model.squares import Square
from bot.rules.rounds import battle_map
from bot.text.refusal import Refusal
from tests.rules.actions.duel import MISS, WIN, refused, wounds
from tests.rules.placed import Room

TWO_ROOMS = "..#... .@+..! ..#..."


def feet_to(room, name):
    route = routes.to_square(room.play, room.kael, Square.named(name))
    return route and round(route.feet)


@pytest.mark.parametrize(
    ("grid", "feet"),
    [
        ("@..! ####", 10),
        ("@:.! ####", 15),
        ("@~.! ####", 15),
        ("@#.! ....", 20),
        ("@v.! ....", 14),
        ("@#.! ####", None),
        ("@+.! ####", None),
        ("@/.! ####", 10),
    ],
)
def test_a_route_goes_around_walls_and_drops_and_pays_for_bad_ground(grid, feet):
    assert feet_to(Room(grid), "C1") == feet


def test_nobody_squeezes_between_two_corners():
    assert feet_to(Room("@#. #.!"), "B2") is None


def test_a_wall_stops_a_shot_and_a_blow():
    for action, gear in (("Shoot", "bow"), ("Strike", "heavy spear")):
        with pytest.raises(Refusal):
            Room("@#!", gear).do(action)


def test_the_gm_overrules_a_wall():
    room = Room("@#!", "bow")
    room.do("Shoot", 1, force=True)
    assert room.checks


@pytest.mark.parametrize("grid", ["@....=! .......", "@...... ....... ....... ....#.!"])
def test_a_low_obstacle_or_a_corner_gives_cover_and_a_trick_shot_beats_it(grid):
    def tn(room, action):
        room.do(action, 1)
        return room.tn

    bare = grid.replace("=", ".").replace("#", ".")
    assert tn(Room(grid, "bow"), "Shoot") > tn(Room(bare, "bow"), "Shoot")
    assert tn(Room(grid, "bow, archery 3, speed 3"), "Turning Arrow (Cover)") == tn(
        Room(bare, "bow, archery 3, speed 3"), "Turning Arrow (Cover)"
    )


def test_an_obstacle_beside_the_shooter_is_no_cover_for_the_target():
    room = Room("@=....!")
    assert not room.ground.gives_cover(room.kael.at, room.brom.at)
    assert room.ground.gives_cover(room.brom.at, room.kael.at)


@pytest.mark.parametrize(("grid", "falls"), [("@!v.", True), ("@!..", False), ("@!#.", False)])
def test_a_push_back_over_a_drop_is_a_fall(grid, falls):
    room = Room(grid, "unarmed combat 2")
    room.do("Push Back", *WIN, 5, 5, 5)
    assert bool(wounds(room.brom)) is falls
    assert (room.brom.at.x == 1) is ("#" in grid)


def test_water_is_swum():
    room = Room("@~..!")
    room.go(room.kael, (1, 0))
    assert room.kael.has(c.SWIMMING)
    room.go(room.kael, (2, 0))
    assert not room.kael.has(c.SWIMMING)


def test_a_door_opens_by_hand_unless_it_is_locked():
    room = Room(TWO_ROOMS)
    assert battle_map.doors_beside(room.play, room.kael) == [0]
    assert not battle_map.doors_beside(room.play, room.brom)
    battle_map.work_door(room.play, room.kael, 0, DoorState.OPEN)
    assert feet_to(room, "D2") == 10
    battle_map.set_door(room.play, room.fight, 0, DoorState.LOCKED)
    with refused("locked"):
        battle_map.work_door(room.play, room.kael, 0, DoorState.OPEN)


def test_paint_changes_the_rules_and_never_buries_anyone():
    room = Room("@..! ####")
    battle_map.paint(room.play, room.fight, (Square(1, 0), Square(1, 0)), Terrain.WALL)
    assert feet_to(room, "C1") is None
    battle_map.paint(room.play, room.fight, (Square(2, 1), Square(0, 1)), Terrain.FLOOR)
    assert feet_to(room, "C1") == 20
    with refused("stands there"):
        battle_map.paint(room.play, room.fight, (Square(0, 0), Square(3, 0)), Terrain.WALL)


def test_fog_lifts_through_an_open_door_and_what_was_seen_stays_seen():
    room = Room(TWO_ROOMS, foggy=True)
    assert (room.has_seen("A1"), room.has_seen("E2"), room.brom.offstage) == (True, False, True)
    battle_map.work_door(room.play, room.kael, 0, DoorState.OPEN)
    assert (room.has_seen("E2"), room.brom.offstage) == (True, False)
    battle_map.work_door(room.play, room.kael, 0, DoorState.CLOSED)
    assert (room.has_seen("E2"), room.brom.offstage) == (True, True)


@pytest.mark.parametrize("goal", ["E1", "F3", "H2"])
def test_a_route_is_the_same_whatever_is_in_the_fog(goal):
    rooms = [
        Room(f"@.#{rest} ..#{rest} ..#{rest} ...{rest} !.#{rest}", foggy=True)
        for rest in (".....", ".#~#.")
    ]
    for room in rooms:
        room.fight.map.seen = "1"
        room.put(room.kael, 0, 0)
        fog.lift(room.play, room.fight)
    assert feet_to(rooms[0], goal) == feet_to(rooms[1], goal) is not None


def test_a_walk_into_the_fog_is_told_as_one_move():
    room = Room("@#. .#. ... ##!", "speed 3", foggy=True)
    room.put(room.brom, 0, 3)
    room.go(room.kael, (2, 0))
    assert room.kael.at == (2, 0)
    assert [event.feet for event in room.events(Moved)] == [30]


@pytest.mark.parametrize("seed", range(20))
def test_no_walk_through_a_random_maze_ends_in_a_wall_or_out_of_reach(seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices(".#+:v", [9, 4, 1, 1, 1], k=9)) for _ in range(9)]
    room = Room(" ".join(["@" + rows[0][1:], *rows[1:], "########!"]), foggy=True)
    start = room.kael.at
    within = room.ground.reachable(start, 1000, ())
    for _ in range(6):
        try:
            room.go(room.kael, (chance.randrange(9), chance.randrange(9)))
        except Refusal:
            room.until(room.kael)
        assert room.kael.at in within
        assert room.has_seen(room.kael.at.name)


@pytest.mark.parametrize("name", map_grid.ready_made())
def test_on_a_ready_made_map_the_sides_see_and_can_reach_each_other(name):
    rows = map_grid.ready_made()[name].split("\n\n")[1]
    room = Room(rows, "bow", foggy=True)
    assert room.brom.at in room.ground.reachable(room.kael.at, 200, ())
    room.do("Shoot", *MISS)
    assert not room.brom.offstage


def test_a907_water_takes_a_swim_of_4_ap_at_walking_speed():
    room = Room("@~~~~~~..!")
    room.go(room.kael, (3, 0))
    assert (room.kael.at.x, room.kael.fighter.ap) == (1, 5)
    with refused("in the water"):
        room.do("Sprint")
    room.end_round()
    room.go(room.kael, (4, 0))
    assert (room.kael.at.x, room.kael.fighter.ap) == (4, 1)


def test_the_foot_of_a_drop_is_out_of_reach_until_a_climb():
    room = Room(".@v..!")
    room.put(room.kael, 2)
    room.put(room.brom, 3)
    with refused("out of reach"):
        room.do("Strike", *WIN)
    with refused("Climb"):
        room.go(room.kael, (0, 0))
    room.do("Climb", 11)
    room.until(room.kael)
    room.do("Climb", 11)
    assert room.kael.at.x == 1


def test_sabotage_beside_a_shut_door_means_that_door():
    room = Room(TWO_ROOMS)
    room.do("Sabotage", 11)
    assert list(room.fight.barriers.values()) == [1]
