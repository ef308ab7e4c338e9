"""A dive goes toward nearby cover (A:137)."""

from bot.rules.model import conditions as c
from bot.rules.model.squares import Square
from tests.rules.actions.duel import refused
from tests.rules.placed import Room


def test_a_bare_floor_has_none_unless_the_gm_forces_the_dive():
    room = Room("....... .@....! .......")
    with refused("no cover to dive for"):
        room.alone("Dive for Cover")
    room.alone("Dive for Cover", force=True)
    assert room.kael.has(c.PRONE)
    assert not room.kael.has(c.IN_COVER)


def test_the_square_that_is_named_must_have_it():
    room = Room("....... .@....! ..####.")
    with refused("no cover to dive for"):
        room.alone("Dive for Cover", to=Square(1, 0))
    room.alone("Dive for Cover", to=Square(1, 2))
    assert room.kael.has(c.IN_COVER)
