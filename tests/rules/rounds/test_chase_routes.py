"""A chase on a map stays on the map until the quarry leaves its edge."""

import pytest

from bot.rules.core import distance
from bot.rules.model.maps import DoorState
from bot.rules.model.squares import Square
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import battle_map, chase, chase_routes
from tests.rules.actions.duel import MISS, refused
from tests.rules.placed import Field, Room


def after_brom(field, gap=None):
    real = chase_routes.gap(field.play, field.kael, field.brom)
    chase.start(field.play, field.fight, field.brom, None)
    chase.join(field.play, field.kael, real if gap is None else gap)
    return field


def corridor(row, *stats, **others):
    return Room(f"{'#' * len(row)} {row} {'#' * len(row)}", *stats, **others)


@pytest.mark.parametrize("gap", [None, 0])
def test_nothing_crosses_the_wall_between_sealed_rooms(gap):
    room = after_brom(corridor("#@..#!.#", "speed 4, bow"), gap)
    for _ in range(3):
        room.end_round()
        assert room.kael.at.x < 4 < room.brom.at.x
        assert room.kael.runner.gap
        with refused("wall"):
            room.do("Shoot")
        with refused("out of reach"):
            room.do("Grapple")


@pytest.mark.parametrize(("state", "x"), [(DoorState.LOCKED, 2), (DoorState.CLOSED, 6)])
def test_a_runner_opens_a_door_unless_it_is_locked(state, x):
    room = corridor("#@.+.!......#")
    battle_map.set_door(room.play, room.fight, 0, state)
    after_brom(room).end_round()
    assert room.kael.at.x == x
    assert room.ground.doors[0].is_shut == (state is DoorState.LOCKED)


def test_runners_go_round_a_corner_and_end_where_they_ran():
    room = Room("######## #@..!..# ######.# #......# ########")
    after_brom(room).end_round()
    assert (room.kael.at, room.brom.at) == ((6, 1), (5, 3))
    chase.end(room.play, room.fight, "", None)
    assert (room.kael.at, room.brom.at) == ((6, 1), (5, 3))


def test_a_quarry_in_a_dead_end_is_reached():
    room = after_brom(corridor("#@..!.#"))
    room.end_round()
    assert (room.kael.at.x, room.brom.at.x, room.kael.runner.gap) == (4, 5, 0)
    assert "Tackle" in room.offers


def test_past_the_edge_the_chase_goes_on_by_gaps():
    room = after_brom(corridor("#@.....!.."))
    room.end_round()
    assert (room.brom.at, room.kael.at) == (None, (6, 1))
    for _ in range(2):
        room.end_round()
        assert room.kael.at is None
        assert abs(room.kael.runner.gap - 10) <= 1


def test_a_quarry_goes_where_it_chooses():
    room = after_brom(Room("####### #@.!..# #.....# #.....# #######"))
    chase.head_for(room.play, room.brom, Square(3, 3))
    room.end_round()
    assert room.brom.at == (3, 3)


def test_a_gap_that_the_gm_gives_moves_the_pursuer_along_the_map():
    room = after_brom(corridor("#.......@!....#"), 10)
    assert (room.kael.at.x, room.kael.runner.gap) == (3, 10)


def test_a305_complete_cover_lets_a_quarry_try_to_escape():
    room = after_brom(Room("######## #@..!..# ######.# #......# ########"))
    chase.declare(room.play, room.kael, Pace.STILL)
    room.end_round()
    assert "Disappear from Sight" in room.offers


def test_on_open_ground_a_pursuer_from_the_side_ends_no_farther_than_they_ran():
    field = Field(apart=3, allies=[""])
    [ally] = field.allies
    field.put(ally, 3, 12)
    after_brom(field)
    chase.join(field.play, ally, 20)
    field.end_round()
    chase.end(field.play, field.fight, "", None)
    assert ally.at.steps_to(Square(3, 12)) <= 5


@pytest.mark.parametrize("is_mapped", [True, False])
@pytest.mark.parametrize("pursues", [True, False])
def test_a_diagonal_foe_is_in_reach_as_a_chase_begins(is_mapped, pursues):
    field = Room("@... .!.. ....", allies=[""]) if is_mapped else Field(allies=[""])
    field.put(field.brom, 1, 1)
    field.put(field.allies[0], 3, 2)
    chase.start(field.play, field.fight, field.brom, None)
    pursuer = field.kael if pursues else field.allies[0]
    chase.join(field.play, pursuer, chase_routes.gap(field.play, pursuer, field.brom))
    assert distance.within(field.play, field.kael, field.brom, 5)
    field.do("Strike", *MISS)
