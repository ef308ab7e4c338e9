"""Large creatures fill squares."""

import pytest

from bot.formats import map_grid
from bot.formats.map_files import MapFile
from bot.rules.actions import destinations
from bot.rules.actions.parts import areas
from bot.rules.core import distance, moves, routes, threats
from bot.rules.model.bodies import Size
from bot.rules.model.events import Gait
from bot.rules.model.maps import SceneMap
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.squares import Square
from bot.rules.rounds import battle_map, placing
from tests.rules.support import Game

ROOMS = """
###########
#...###...#
#.........#
#...###...#
###########
"""


class Field(Game):
    def __init__(self, size="large", *, beast="E5", kael="K5", grid=None):
        super().__init__()
        self.kael = self.add("Kael", "speed 2", interception=StandingOrder.NONE)
        self.beast = self.add("Beast", "speed 4", npc=True, size=Size(size))
        self.fight = self.scene(self.kael, self.beast)
        if grid:
            file = MapFile.of(map_grid.read(grid.strip()))
            self.play.layouts[file.key] = file.layout
            battle_map.lay(self.play, self.fight, SceneMap(key=file.key, name="Rooms", fog=False))
        self.put(self.beast, beast)
        self.put(self.kael, kael)

    def put(self, character, square):
        placing.put(self.play, [character], Square.named(square))

    def go(self, character, goal):
        self.apply(destinations.order_to(self.play, character, goal))


def names(character):
    return {square.name for square in character.squares}


@pytest.mark.parametrize(
    ("size", "count", "feet"), [("human", 1, 30), ("large", 4, 25), ("huge", 9, 20)]
)
def test_distance_is_from_the_nearest_filled_square(size, count, feet):
    game = Field(size)
    assert len(game.beast.squares) == count
    assert distance.feet(game.play, game.kael, game.beast) == feet
    assert (game.beast, feet / 3) in areas.around(game.play, game.kael, game.kael.at)


def test_nobody_is_placed_or_stops_inside_one():
    game = Field("huge", kael="F6")
    assert game.kael.at not in game.beast.squares
    game.put(game.kael, "K6")
    game.beast.interception = StandingOrder.NONE
    game.go(game.kael, Square.named("F6"))
    assert game.kael.at.name in {"H5", "H6", "H7"}


def test_it_closes_only_until_its_nearest_square_is_in_reach():
    game = Field()
    game.next_turn()
    game.go(game.beast, game.kael)
    assert game.beast.fighter.stride.feet == 20
    assert distance.within(game.play, game.beast, game.kael, 5)


def test_it_intercepts_along_its_far_side():
    game = Field("huge", kael="H2")
    route = routes.to_square(game.play, game.kael, Square.named("H9"))
    assert [chance.foe for chance in threats.chances(game.play, game.kael, route)] == [game.beast]


def test_it_squeezes_through_a_corridor_and_spreads_out_beyond():
    game = Field("huge", beast="B2", kael="J2", grid=ROOMS)
    game.next_turn()
    game.go(game.beast, Square.named("F3"))
    assert {name[1] for name in names(game.beast)} <= {"2", "3", "4"}
    assert all(map(game.play.ground_of(game.beast).holds, game.beast.squares))
    assert len(game.beast.squares) < 9
    game.go(game.beast, Square.named("C3"))
    assert len(game.beast.squares) == 9


def test_a_push_stops_when_any_part_of_it_meets_a_wall():
    game = Field(beast="H2", kael="G3", grid=ROOMS)
    assert moves.force(game.play, game.beast, game.kael, 20, Gait.PUSHED, Square.named("K2")) == 5
    assert names(game.beast) == {"I2", "J2", "I3", "J3"}


def test_a_change_of_size_takes_effect_where_it_stands():
    game = Field("human", kael="F5")
    game.beast.size = Size.LARGE
    game.settle()
    assert names(game.beast) == {"D5", "E5", "D6", "E6"}
    game.beast.size = Size.HUMAN
    game.settle()
    assert names(game.beast) == {"E5"}


@pytest.mark.parametrize("start", ["A5", "Z5"])
def test_a_distance_that_the_gm_gives_is_to_its_nearest_square(start):
    game = Field("huge", beast=start)
    placing.apart(game.play, [game.beast], [game.kael], 10)
    assert distance.feet(game.play, game.kael, game.beast) == 30
