"""Rooms are found from walls, doors and doorways alone."""

import random

import pytest

from bot.formats import map_files, map_grid
from bot.rules.ground import cache, rooms
from bot.rules.ground.floor_plan import FloorPlan
from bot.rules.model.maps import Layout
from bot.rules.model.squares import Square
from tests.formats.maps import universal_vtt

at = Square.named


def drawn(*rows):
    return rooms.of(FloorPlan(map_grid.read("\n".join(rows))))


def exported(**parts):
    return rooms.of(cache.floor_plan(map_files.read(universal_vtt(**parts)).layout))


def ways(found, number):
    return [(w.door, w.here.name, w.there.name, w.room) for w in found.ways_out(number)]


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


HUT = [(4, 3), (4, 1), (9, 1), (9, 6), (4, 6), (4, 4)]
HUT_DOOR = [(4, 3), (4, 4)]


@pytest.mark.parametrize("symbol", "+/&$_")
def test_every_door_and_doorway_parts_two_rooms(symbol):
    found = drawn("#######", "#..#..#", f"#..{symbol}.@#", "#######")
    door = None if symbol == "_" else 0
    assert (found.count, found.at(at("F3")), found.at(at("B2"))) == (2, 1, 2)
    assert ways(found, 1) == [(door, "D3", "C3", 2)]
    assert ways(found, 2) == [(door, "C3", "D3", 1)]
    assert [found.at(at(name)) for name in ("A1", "Z9", "-A1")] == [None] * 3


def test_a_double_door_is_one_way():
    found = drawn("#....#", "##++##", "#@...#")
    assert len(found.ways_out(1)) == len(found.ways_out(2)) == 1
    assert found.leaves(1) == (0, 1)


def test_two_doors_between_the_same_rooms_are_two_ways():
    assert len(drawn("#...#", "#+#+#", "#@..#").ways_out(1)) == 2


def test_a_door_in_the_outer_wall_is_no_room_but_is_the_way_in():
    found = drawn("######", "#....#", "#....#", "####+#")
    assert (found.count, found.at(at("E4")), found.ways_out(1)) == (1, 1, [])
    assert found.entrance == at("E3")


def test_a_map_with_no_walls_is_one_room():
    found = rooms.of(FloorPlan(Layout(width=5, height=3)))
    assert (found.count, len(found.squares(1)), found.middle(1)) == (1, 15, at("C2"))
    assert found.entrance == at("C3")


def test_nobody_stands_over_a_drop_and_the_middle_is_dry():
    found = drawn("@.~.v")
    assert found.at(at("E1")) == 1
    assert [square.name for square in found.squares(1)] == ["A1", "B1", "C1", "D1"]
    assert found.middle(1) == at("B1")


@pytest.mark.parametrize(
    ("rows", "is_passage"),
    [
        (["@...."], True),
        (["@.....", "......"], True),
        (["@....", "....."], False),
        (["@."], False),
        (["@....", ".I.I.", "....."], False),
        (["@....", ".###.", "....."], True),
    ],
)
def test_a_passage_is_narrow_and_long(rows, is_passage):
    assert drawn(*rows).is_passage(1) is is_passage


def test_a_yard_that_a_door_leads_to_is_a_room():
    found = exported(size=(12, 8), walls=[HUT], doors=[HUT_DOOR])
    assert (found.count, found.at(found.entrance)) == (2, 1)
    assert ways(found, 1) == [(0, "D4", "E4", 2)]


def test_the_void_is_no_room_though_a_window_looks_on_it():
    inner = [[(6, 1), (6, 3)], [(6, 4), (6, 6)]]
    found = exported(
        size=(12, 8), walls=[HUT, *inner], windows=[HUT_DOOR], doors=[[(6, 3), (6, 4)]]
    )
    assert (found.count, found.at(at("A1"))) == (2, None)
    assert found.holds(found.entrance)


def test_a_cave_with_no_door_is_a_room_and_a_boulder_in_a_field_is_not():
    cave = exported(size=(12, 8), walls=[box(2, 2, 9, 6)])
    field = exported(size=(12, 8), walls=[box(2, 2, 5, 4)])
    assert (cave.at(at("A1")), cave.at(at("D4"))) == (None, 1)
    assert (field.at(at("A1")), field.at(at("D4"))) == (1, None)


def test_a_door_through_the_middle_of_a_square_leads_to_either_side_of_it():
    walls = [[(3.5, 0), (3.5, 1)], [(3.5, 2), (3.5, 4)]]
    found = exported(walls=walls, doors=[[(3.5, 1), (3.5, 2)]])
    [way] = found.ways_out(found.at(at("A1")))
    assert (found.count, way.here, way.there) == (2, at("C2"), at("E2"))


def test_rooms_are_worked_out_once():
    floor = FloorPlan(Layout(width=2, height=2))
    assert rooms.of(floor) is rooms.of(floor)


@pytest.mark.parametrize("seed", range(40))
def test_on_any_grid_every_way_leads_back_and_every_room_can_be_stood_in(seed):
    rng = random.Random(seed)
    found = drawn(*("".join(rng.choices("......####+_$v~", k=9)) for _ in range(7)))
    assert found.holds(found.entrance)
    for number in range(1, found.count + 1):
        assert found.middle(number) in found.squares(number)
        assert not all(found.doorways[y, x] for x, y in found.squares(number))
        for way in found.ways_out(number):
            assert (found.at(way.here), found.at(way.there)) == (number, way.room)
            assert (way.door, way.there, way.here, number) in found.ways_out(way.room)
