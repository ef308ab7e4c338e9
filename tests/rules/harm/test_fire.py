"""Fire on the ground is a continuing Minor wound (D:218)."""

import pytest

from bot.rules.harm import lingering, voiding
from bot.rules.model.light import Lingering
from bot.rules.model.squares import Square
from tests.rules.actions.duel import WIN, wounds
from tests.rules.placed import Room
from tests.rules.rounds.test_chase_routes import after_brom

TORSO = 10


def burning(row, *columns, kael=""):
    room = Room(row, kael)
    area = [Square(x, 0) for x in columns]
    lingering.put_down(room.play, room.fight, Lingering.FIRE, area, area[0])
    return room


@pytest.mark.parametrize("end", [2, 4])
def test_it_burns_once_in_a_round_whether_crossed_or_stood_in(end):
    room = burning("@......!", 1, 2)
    room.go(room.kael, (end, 0), TORSO)
    assert wounds(room.kael) == ["minor"]
    room.end_round()
    assert wounds(room.kael) == ["minor"]


def test_it_burns_again_in_the_next_round():
    room = burning("@......!", 1)
    room.go(room.kael, (1, 0), TORSO)
    room.end_round()
    room.end_round(TORSO)
    assert wounds(room.kael) == ["minor", "minor"]


def test_a_jump_clears_it():
    room = burning("@......!", 1)
    room.alone("Jump", 8, to=Square(2, 0))
    assert (room.kael.at, wounds(room.kael)) == ((2, 0), [])


def test_wings_clear_it():
    room = burning("@......!", 1, kael="winged")
    room.go(room.kael, (3, 0))
    assert wounds(room.kael) == []


def test_a_push_into_it_burns():
    room = burning("@!.....", 2)
    room.do("Push Back", *WIN, TORSO)
    assert wounds(room.brom) == ["minor"]


def test_a_runner_in_a_chase_is_burned():
    room = after_brom(burning(f"@{'.' * 8}!{'.' * 9}", 2))
    room.end_round(TORSO)
    assert wounds(room.kael) == ["minor"]


def test_a_void_takes_the_fire_and_its_burns_and_no_other_fire():
    room = burning("@......!", 5)
    room.play.command = 1
    lingering.put_down(room.play, room.fight, Lingering.FIRE, [Square(1, 0)], (1, 0))
    room.play.command = 2
    room.go(room.kael, (2, 0), TORSO)
    voiding.void(room.play, 1)
    assert wounds(room.kael) == []
    assert [patch.squares for patch in room.fight.patches] == [[(5, 0)]]
