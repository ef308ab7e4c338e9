"""Things are put where they fit, and a plan that does not fit its map is refused."""

import re
from itertools import combinations

import pytest

from bot.formats import map_grid
from bot.rules.ground import rooms
from bot.rules.ground.floor_plan import FloorPlan
from bot.rules.model.maps import DoorState
from bot.rules.model.sites import Container, Fitting, Foe, Lock, Plan, Room, Stairs, Trap
from bot.rules.model.squares import Square
from bot.rules.model.tables import stock_tables
from bot.rules.sites import stocking
from bot.text.refusal import Refusal

at = Square.named
FLOOR = FloorPlan(
    map_grid.read("""
        ############
        #@.#.......#
        #..+.......#
        #..+.......#
        #..#.......#
        #v.#~~~~~~o#
        ############
    """)
)


def plan(**parts):
    return Plan(name="Cellar", **parts)


def rat(square):
    return Foe(at=at(square), name="Rat", template="Rat")


def test_foes_stand_apart_about_the_middle():
    squares = stocking.free_squares(plan(), FLOOR, 2, 4)
    assert squares[0] == at("H4")
    assert all(a.steps_to(b) > 1 for a, b in combinations(squares, 2))


def test_a_container_stands_by_the_far_wall():
    assert stocking.free_squares(plan(), FLOOR, 2, 1, by_a_wall=True) == [at("K5")]


def test_a_room_fills_its_dry_free_squares_then_its_water_and_then_refuses():
    stocked = plan(foes=[rat("H4")], stairs=[Stairs(at=at("K2"))])
    squares = stocking.free_squares(stocked, FLOOR, 2, 32)
    dry = {Square(x, y) for x in range(4, 11) for y in range(1, 5)} - {at("H4"), at("K2")}
    assert set(squares[:26]) == dry
    assert set(squares[26:]) == {Square(x, 5) for x in range(4, 10)}
    with pytest.raises(Refusal, match="space for 32 more"):
        stocking.free_squares(stocked, FLOOR, 2, 33)


def test_nothing_is_put_at_the_way_in():
    assert at("B2") not in stocking.free_squares(plan(), FLOOR, 1, 8)
    assert at("C4") not in stocking.free_squares(plan(start=at("C4")), FLOOR, 1, 8)


@pytest.mark.parametrize(
    ("fitting", "state"),
    [
        ({"secret": 9, "lock": Lock()}, DoorState.SECRET),
        ({"lock": Lock(key="Iron key")}, DoorState.LOCKED),
    ],
)
def test_both_leaves_of_a_double_door_are_fitted(fitting, state):
    doors = [Fitting(at=at("D4"), **fitting)]
    assert stocking.fitted(plan(doors=doors), FLOOR) == {0: state, 1: state}


def test_a_door_is_named_by_its_square_or_the_one_before_it():
    assert [rooms.door_at(FLOOR, at(name)) for name in ("D3", "C4", "H4")] == [0, 1, None]
    assert stocking.square_of(FLOOR, 1) == at("D4")


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"foes": [rat("M2")]}, "Rat at M2 is off the map, which runs from A1 to L7"),
        ({"traps": [Trap(at=at("A1"), find=8, fall=10)]}, "Trap at A1 is in a wall"),
        ({"containers": [Container(at=at("B6"))]}, "Chest at B6 is over a drop"),
        ({"start": at("D2")}, "The way in at D2 is in a wall"),
        ({"foes": [rat("F2"), rat("F2")]}, "Rat and Rat are both at F2"),
        ({"stairs": [Stairs(at=at("F2"))] * 2}, "both at F2"),
        ({"stairs": [Stairs(at=at("F2"), arrive=at("A1"))]}, "F2 has a square to arrive at"),
        ({"doors": [Fitting(at=at("H3"))]}, "no door at H3. The nearest is at D3"),
        ({"doors": [Fitting(at=at("D3")), Fitting(at=at("D4"))]}, "D3 and D4 name the same door"),
        ({"doors": [Fitting(at=at("D3"), secret=9)], "foes": [rat("D4")]}, "D4 is in a secret"),
        ({"rooms": [Room(at=at("F2")), Room(at=at("K5"))]}, "at K5 are one room"),
        (
            {"rooms": [Room(at=at("B2"), name="Hall"), Room(at=at("K5"), name="hall")]},
            "B2 and K5 are both called hall",
        ),
    ],
)
def test_a_plan_that_does_not_fit_is_refused(parts, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        stocking.check(plan(**parts), FLOOR)


@pytest.mark.parametrize(
    ("typed", "name", "is_gear"),
    [
        ("swords", "Sword", True),
        ("Helmet", "Helmet", True),
        ("Arrows", "Arrows", False),
        ("Claws", "Claws", False),
        ("Sw", "Sw", False),
    ],
)
def test_catalog_gear_is_known_by_its_whole_name(typed, name, is_gear):
    [item] = stocking.items_named(typed, 3, stock_tables())
    assert (item.name, item.count, bool(item.weapon or item.armor)) == (name, 3, is_gear)
