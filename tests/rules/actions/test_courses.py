"""Jumps, parkour, climbs and dives use the ground."""

import pytest

from bot.rules.model import conditions as c
from bot.rules.model.squares import Square
from tests.rules.actions.duel import refused
from tests.rules.placed import Room

LEAPS = ["Jump", "Badass Parkour", "Breathtaking Parkour"]


@pytest.mark.parametrize("action", LEAPS)
@pytest.mark.parametrize("gap", ["v", "~", "="])
@pytest.mark.parametrize("to", [None, Square(2, 0)])
def test_a889_a_leap_crosses_a_gap(action, gap, to):
    room = Room(f"@{gap}....!")
    room.alone(action, 11, to=to)
    assert (room.kael.at, room.kael.swims, room.kael.fighter.stride.feet) == ((2, 0), False, 10)


def test_a_failed_jump_crosses_nothing():
    room = Room("@v....!")
    room.alone("Jump", 2)
    assert room.kael.at == (0, 0)


@pytest.mark.parametrize("action", LEAPS)
@pytest.mark.parametrize("grid", ["@vvv...!", "@.#....!", "@vv.!", "@...v..!"])
def test_no_leap_goes_too_far_through_a_wall_onto_someone_or_into_a_drop(action, grid):
    with refused("cannot get there"):
        Room(grid).alone(action, 11, to=Square(4, 0))


def test_a_leap_is_part_of_the_rounds_movement():
    room = Room("@.....v....!")
    room.go(room.kael, (5, 0))
    with refused("too little"):
        room.alone("Jump", 11)


@pytest.mark.parametrize("action", ["Jump", "Dive for Cover"])
def test_a131_nobody_jumps_or_dives_while_prone(action):
    room = Room("@v....!")
    room.give(room.kael, c.PRONE)
    with refused("Prone"):
        room.alone(action, 11)


def test_a862_a_drop_of_20_ft_takes_two_turns_to_climb():
    room = Room("@v#...!", "speed 4")
    room.put(room.kael, 1)
    room.alone("Climb", 11)
    assert room.kael.at == (1, 0)
    with refused("one turn"):
        room.alone("Climb", 11)
    room.until(room.kael)
    room.alone("Climb", 11)
    assert (room.kael.at, room.kael.fighter.height) == ((0, 0), 0)


def test_a_climb_goes_down_a_drop_as_it_goes_up():
    room = Room("@v#...!")
    for height in (8, 0):
        room.alone("Climb", 11, to=Square(1, 0))
        assert (room.kael.at, room.kael.fighter.height) == ((1, 0), height)
        room.until(room.kael)


def test_a137_a_bare_floor_gives_a_dive_no_cover():
    room = Room("........ .@.....! ........", "", "bow")
    room.alone("Dive for Cover")
    assert room.kael.has(c.PRONE)
    room.next_turn()
    room.reply("Shoot", 1)
    assert room.tn == 4


def test_a137_a_dive_goes_toward_cover():
    room = Room("...=.... .@.....! ........", "", "bow")
    room.alone("Dive for Cover")
    assert room.kael.at == (2, 0)
    room.next_turn()
    room.reply("Shoot", 1)
    assert room.tn == 6


def test_a917_diving_enters_the_water_and_goes_no_farther():
    room = Room("@~~~.!")
    room.alone("Diving")
    assert (room.kael.at, room.kael.has(c.UNDERWATER), room.kael.fighter.ap) == ((1, 0), True, 5)


@pytest.mark.parametrize("action", LEAPS)
def test_nobody_makes_it_across_a_drop_that_is_too_wide(action):
    with refused("nowhere to land"):
        Room("@vvvv.!").alone(action, 11)


@pytest.mark.parametrize("action", ["Diving", "Take a Deep Breath"])
def test_nobody_dives_in_or_draws_breath_from_under_the_water(action):
    room = Room("@~~~.!")
    room.alone("Diving")
    with refused("water"):
        room.alone(action)
