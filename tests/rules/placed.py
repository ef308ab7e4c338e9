"""A duel in which everyone has a square."""

from bot.formats import map_grid
from bot.formats.map_files import MapFile
from bot.rules import scenes
from bot.rules.actions import destinations, resolve
from bot.rules.core import distance, fog
from bot.rules.model import squares
from bot.rules.model.maps import SceneMap
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.squares import Square
from bot.rules.rounds import battle_map
from tests.rules.actions.duel import Duel


class Field(Duel):
    """Kael, at Speed 0, is on A1's row with Brom so many squares east. He walks 6 yd, or jogs 9."""

    def __init__(self, kael="", brom="", *, apart=1, **others):
        super().__init__(f"speed 0, {kael}" if "speed" not in kael else kael, brom, **others)
        self.put(self.kael, 0)
        self.put(self.brom, apart)
        self.kael.interception = self.brom.interception = StandingOrder.NONE

    def put(self, who, x, y=0):
        who.fighter.at = Square(x, y)

    def go(self, who, goal, *dice, pace=None):
        self.faces(*dice)
        goal = Square(*goal) if isinstance(goal, tuple) else goal
        resolve.perform(self.play, destinations.order_to(self.play, who, goal, pace))

    def yards(self, a=None, b=None):
        return squares.yards(distance.feet(self.play, a or self.kael, b or self.brom))

    def end_round(self, *dice):
        self.faces(*dice)
        scenes.end_round(self.play, self.fight)


class Room(Field):
    """On a text map, with a space between rows. Kael stands at its @, and Brom at its !."""

    def __init__(self, grid, kael="", brom="", *, foggy=False, **others):
        super().__init__(kael, brom, **others)
        self.brom.player = None
        layout = map_grid.read("\n".join(grid.split()))
        file = MapFile.of(layout)
        self.play.layouts[file.key] = file.layout
        battle_map.lay(self.play, self.fight, SceneMap(key=file.key, name="Room", fog=foggy))
        self.kael.fighter.at, self.brom.fighter.at = layout.party_start, layout.enemies_start
        fog.lift(self.play, self.fight)

    @property
    def ground(self):
        return self.play.map_of(self.fight)

    def has_seen(self, name):
        return self.ground.has_seen(fog.seen_in(self.play, self.fight), Square.named(name))
