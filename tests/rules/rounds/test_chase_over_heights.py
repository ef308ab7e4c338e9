"""Faces and ledges in a chase on a map."""

from bot.rules.model.squares import Square
from tests.rules.rounds.test_chase_routes import after_brom, corridor


def test_a_runner_who_is_partway_up_a_face_stays_on_it():
    room = after_brom(corridor("#9@......!..#"))
    room.alone("Climb", 9)
    room.end_round()
    assert (room.kael.at.x, room.kael.fighter.height) == (2, 12)


def test_a_quarry_on_a_ledge_keeps_to_the_far_end_of_it():
    room = corridor("#@44444!#")
    room.brom.fighter.at = Square(5, 1)
    after_brom(room)
    for _ in range(2):
        room.end_round()
        assert room.brom.at.x == 6
