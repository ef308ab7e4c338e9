"""Routes go round what would hurt, where there is a way round."""

import pytest

from bot.rules.core import routes
from bot.rules.model.light import Lingering
from bot.rules.model.squares import Square
from bot.rules.rounds import painted_light
from tests.rules.placed import Room


def burning(grid, fires, **options):
    room = Room(grid, **options)
    for square in map(Square.named, fires.split()):
        painted_light.add_patch(room.play, room.fight, (square, square), Lingering.FIRE)
    return room


def way(room, goal, mover=None):
    route = routes.to_square(room.play, mover or room.kael, Square.named(goal))
    return [step.square.name for step in route.steps]


@pytest.mark.parametrize(
    ("grid", "fires", "goal", "crossed"),
    [
        ("@....! ......", "B1 C1", "E1", set()),
        ("@....! ......", "C1", "C1", {"C1"}),
        ("@....! ######", "C1", "E1", {"C1"}),
        ("@......! ###.....", "B1 E1", "G1", {"B1"}),
    ],
)
def test_a_route_crosses_only_the_fire_that_it_must(grid, fires, goal, crossed):
    taken = way(burning(grid, fires), goal)
    assert taken[-1] == goal
    assert set(taken) & set(fires.split()) == crossed


def test_a_foe_goes_round_it_too():
    room = burning("@....! ......", "D1")
    assert "D1" not in way(room, "B1", room.brom)


def test_closing_in_ends_beside_the_fire_and_not_in_it():
    room = burning("@...! .....", "D1")
    assert routes.up_to(room.play, room.kael, room.brom.squares, 5).end.name == "D2"


def test_a_move_that_runs_out_stops_short_of_the_fire():
    room = burning("@.....! #######", "D1")
    route = routes.to_square(room.play, room.kael, Square.named("F1"))
    assert routes.within_budget(room.play, room.kael, route, 15).end.name == "C1"


def test_a_fire_that_the_party_cannot_see_bends_no_route():
    grid = "@.#.... ..#.... ......!"
    assert way(burning(grid, "E2", foggy=True), "F1") == way(Room(grid, foggy=True), "F1")
