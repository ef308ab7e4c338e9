import random

import pytest

from bot.formats import map_grid
from bot.rules.core import distance, heights, routes
from bot.rules.ground.floods import AROUND
from bot.rules.model import conditions as c
from bot.rules.model.maps import Terrain
from bot.rules.model.squares import Square
from bot.rules.rounds import battle_map
from tests.rules.actions.duel import WIN, refused, wounds
from tests.rules.placed import Room

FAILS, TORSO = 2, 10


def on(room, who, name):
    who.fighter.at = Square.named(name)


def test_walkers_go_round_a_rise_and_up_stairs():
    room = Room("@3.. .3.. 12.!")
    route = routes.to_square(room.play, room.kael, Square.named("B1"))
    assert [room.ground.level(step.square) for step in route.steps] == [0, 5, 10, 15, 15]
    cliff = Room("@3.!")
    with refused("15 ft of height"):
        cliff.go(cliff.kael, (1, 0))


def test_no_step_of_any_map_is_steeper_than_a_square():
    chance = random.Random(1)
    rows = ["".join(chance.choices(".1234v", k=12)) for _ in range(12)]
    ground = Room(" ".join(["@!..........", *rows])).ground
    for square in (Square(x, y) for x in range(12) for y in range(13)):
        around = (Square(square.x + x, square.y + y) for x, y in AROUND)
        walkable = {at for at in around if ground.holds(square) and ground.can_step(square, at)}
        assert set(ground.one_step_from(square)) == walkable
        assert all(abs(ground.level(at) - ground.level(square)) <= 5 for at in walkable)


@pytest.mark.parametrize(("digit", "turns"), [("2", 1), ("3", 2), ("5", 3)])
def test_a_climb_is_12_ft_a_turn_each_way(digit, turns):
    room = Room(f"@{digit}..!", "athletics 4")
    for goal, level in ((None, 5 * int(digit)), (Square(2, 0), 0)):
        for _ in range(turns):
            assert heights.of(room.play, room.kael) != level
            room.alone("Climb", to=goal)
            room.until(room.kael)
        assert heights.of(room.play, room.kael) == level
    assert not wounds(room.kael)


def test_nobody_walks_from_partway_up_and_one_knocked_out_there_falls():
    room = Room(".@5.!", "athletics 4")
    room.alone("Climb")
    with refused("partway up"):
        room.go(room.kael, (0, 0))
    room.give(room.kael, c.UNCONSCIOUS)
    room.next_turn(TORSO)
    assert wounds(room.kael) == ["moderate"]
    assert heights.of(room.play, room.kael) == 0


@pytest.mark.parametrize(("digit", "level"), [("1", "minor"), ("3", "moderate"), ("5", "severe")])
def test_a_push_off_the_edge_is_a_fall_by_the_books_table(digit, level):
    room = Room(f"@{digit * 2}..!")
    on(room, room.kael, "B1")
    on(room, room.brom, "C1")
    room.do("Push Back", *WIN, FAILS, TORSO)
    assert (room.brom.at.name, wounds(room.brom)) == ("D1", [level])


def test_a_face_stops_a_push():
    room = Room("@!3.")
    room.do("Push Back", *WIN)
    assert (room.brom.at.name, wounds(room.brom)) == ("B1", [])


def test_a_jump_down_is_a_fall_and_a_jump_between_roofs_is_not():
    room = Room("@3.3..!")
    on(room, room.kael, "B1")
    room.alone("Jump", 10)
    assert (room.kael.at.name, wounds(room.kael)) == ("D1", [])
    room.alone("Jump", 10, FAILS, TORSO, to=Square.named("E1"))
    assert (room.kael.at.name, wounds(room.kael)) == ("E1", ["moderate"])
    with refused("cannot get there"):
        room.alone("Jump", to=Square.named("D1"))


@pytest.mark.parametrize(("digit", "most"), [("1", 5), ("2", 10), ("3", 15)])
def test_melee_reaches_no_higher_than_its_reach_and_sight_is_unchanged(digit, most):
    room = Room(f"@{digit}!")
    assert distance.in_sight(room.play, room.kael, room.brom)
    on(room, room.brom, "B1")
    reaches = [
        feet for feet in (5, 10, 15) if distance.within(room.play, room.kael, room.brom, feet)
    ]
    assert reaches[0] == most


def test_paint_raises_ground_and_floor_levels_it():
    room = Room("@.3!")
    battle_map.paint(room.play, room.fight, (Square(1, 0),) * 2, Terrain.RAISED, 12)
    battle_map.paint(room.play, room.fight, (Square(2, 0),) * 2, Terrain.FLOOR)
    assert [room.ground.level(Square(x, 0)) for x in range(4)] == [0, 12, 0, 0]


@pytest.mark.parametrize(("text", "cause"), [("rise: 0\n.1", "rise"), ("..\n.0", "B2")])
def test_bad_map_text_is_refused_with_its_place(text, cause):
    with refused(cause):
        map_grid.read(text)
