"""A winged creature crosses what a walker cannot."""

import pytest

from bot.rules.core import states
from bot.rules.model import conditions as c
from bot.rules.model.events import Gait, Moved
from tests.rules.actions.duel import MISS, WIN, refused, wounds
from tests.rules.placed import Room
from tests.rules.rounds.test_chase_routes import after_brom


@pytest.mark.parametrize("between", ["~~", "99"])
def test_it_flies_over_water_and_cliffs(between):
    room = Room(f"@{between}..!", "winged")
    room.go(room.kael, (3, 0))
    assert room.kael.at == (3, 0)
    assert [(moved.gait, moved.feet) for moved in room.events(Moved)] == [(Gait.FLY, 15)]


def test_it_closes_in_by_air():
    room = Room("@99.!", "winged")
    room.do("Strike", *MISS)
    assert room.kael.at == (3, 0)


def test_a_wall_stops_it():
    room = Room("@#..!", "winged")
    with refused("no way"):
        room.go(room.kael, (2, 0))


def test_it_does_not_fly_while_prone():
    room = Room("@9..!", "winged")
    room.give(room.kael, c.PRONE)
    with refused("no way"):
        room.go(room.kael, (2, 0))


def test_it_glides_when_pushed_off_an_edge():
    room = Room("99...@!", brom="winged")
    room.put(room.kael, 0)
    room.put(room.brom, 1)
    room.do("Push Back", *WIN)
    assert room.brom.at == (2, 0)
    assert wounds(room.brom) == []


def test_it_carries_a_rider():
    room = Room("@.9....! ..9.....", allies=["large, winged, strength 5"])
    room.allies[0].player = None
    states.mount(room.play, room.kael, room.allies[0])
    room.go(room.kael, (4, 0))
    assert room.kael.at == room.allies[0].at == (4, 0)


def test_it_pursues_by_air():
    room = after_brom(Room("####### #@9..!# #######", "winged"))
    room.end_round()
    assert room.kael.runner.gap == 0
