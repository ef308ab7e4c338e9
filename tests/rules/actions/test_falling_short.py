"""What a failed leap costs is the GM's choice (A:873, 889)."""

import pytest

from bot.rules.model import conditions as c
from bot.rules.model.squares import Square
from tests.rules.actions.duel import wounds
from tests.rules.placed import Room

NO_DEFENSE = (2, 10)
"""A failed Falling Defense Test, and a Hit Location."""


def on_a_roof():
    """Kael is 15 ft up, on A1, with another roof across the alley."""
    room = Room("3.3@!")
    room.put(room.kael, 0)
    return room


@pytest.mark.parametrize("action", ["Jump", "Parkour"])
@pytest.mark.parametrize("by_gm", [False, True])
def test_a_shortfall_is_a_fall_into_the_gap(action, by_gm):
    room = on_a_roof()
    room.alone(action, 2, *NO_DEFENSE, to=Square(2, 0), by_gm=by_gm)
    room.answer(room.kael, "Falls short")
    assert room.kael.at == (1, 0)
    assert wounds(room.kael) == ["moderate"]


def test_a_fall_prone_is_at_the_edge():
    room = on_a_roof()
    room.alone("Jump", 2)
    room.answer(room.kael, "Falls Prone")
    assert (room.kael.at, room.kael.has(c.PRONE)) == ((0, 0), True)


@pytest.mark.parametrize("action", ["Jump", "Parkour"])
def test_an_unanswered_ruling_harms_nobody(action):
    room = on_a_roof()
    room.alone(action, 2)
    room.next_turn()
    assert (room.kael.at, room.kael.conditions, wounds(room.kael)) == ((0, 0), [], [])


def test_nobody_is_asked_where_there_is_no_gap():
    room = Room("@...!")
    room.alone("Jump", 2, to=Square(2, 0))
    assert room.kael.pending is None


def test_d171_water_takes_a_level_off_the_fall():
    room = Room("3~3@!")
    room.put(room.kael, 0)
    room.alone("Jump", 2, *NO_DEFENSE)
    room.answer(room.kael, "Falls short")
    assert room.kael.swims
    assert wounds(room.kael) == ["minor"]
