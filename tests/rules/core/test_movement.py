import pytest

from bot.rules.core import movement
from bot.rules.model.sheet import Injury, Mount, Prosthetic
from bot.rules.model.tables import stock_tables
from bot.rules.model.vocabulary import Pace
from tests.rules.support import Game

TABLES = stock_tables()


def paces(character):
    return [movement.yards(character, pace, TABLES) for pace in Pace]


@pytest.mark.parametrize(
    ("speed", "yards"),
    [(-9, [1, 2, 0]), (-2, [2, 3, 0]), (-1, [3, 5, 9]), (0, [6, 9, 18]), (1, [9, 14, 27])],
)
def test_distances_follow_speed(speed, yards):
    assert paces(Game().add("Kael", f"speed {speed}")) == [0, *yards]


@pytest.mark.parametrize(
    ("load", "speed", "sprints"),
    [
        (25, 0, True),
        (26, -1, True),
        (50, -1, True),
        (51, -2, False),
        (76, -3, False),
        (100, -3, False),
        (101, -4, False),
    ],
)
def test_each_quarter_of_capacity_costs_a_point_of_speed(load, speed, sprints):
    kael = Game().add("Kael", f"load {load}")
    assert movement.most_ap(kael, TABLES) == 5 + speed
    assert movement.too_heavy_to_sprint(kael, TABLES) is not sprints


def test_a_rider_moves_at_the_mounts_speed_but_keeps_their_own_ap():
    kael = Game().add("Kael", "load 60", mount=Mount(speed=2))
    assert (paces(kael), movement.most_ap(kael, TABLES)) == ([0, 12, 18, 36], 3)


def test_a_lost_leg_halves_movement_until_a_prosthetic_makes_up_for_it():
    kael = Game().add("Kael", injuries=[Injury(name="Loss of Leg", pace=50)])
    assert paces(kael) == [0, 3, 5, 9]
    kael.prosthetics = [Prosthetic(name="Peg", injury="Loss of Leg")]
    assert paces(kael) == [0, 6, 9, 18]
