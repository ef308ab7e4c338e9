"""A fight on a small text map, on the turn of whoever is named first."""

import random

from bot.formats import map_grid, statline
from bot.formats.map_files import MapFile
from bot.rules import scenes
from bot.rules.actions.book import catalog
from bot.rules.autoplay import Autoplay
from bot.rules.core import fog
from bot.rules.model.character import Scene
from bot.rules.model.events import Began
from bot.rules.model.maps import SceneMap
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.squares import Square
from bot.rules.model.tables import with_replacements
from bot.rules.tactics import choosing, knowledge
from bot.text.mentions import spell_out
from tests.rules.support import Game

CAST = statline.ready_made("heroes") | statline.starter_npcs()
FIELD = " ".join(["." * 20] * 9)


class LowDice:
    """Every die shows 2, so that blows miss, shots fail and morale breaks."""

    def randint(self, a, b):
        return min(b, 2)


class Arena(Game):
    def __init__(self, grid=FIELD, *, foggy=False, seed=None, **tables):
        super().__init__(LowDice() if seed is None else random.Random(seed))
        if tables:
            self.play.tables = with_replacements(tables)
            self.play.rulebook = catalog.rulebook_for(self.play.tables)
        self.fight = Scene(id=self.play.new_id(), name="Arena", incident=self.play.new_id())
        self.play.scenes[self.fight.id] = self.fight
        if grid:
            file = MapFile.of(map_grid.read("\n".join(grid.split())))
            self.play.layouts[file.key] = file.layout
            self.fight.map = SceneMap(key=file.key, name="Arena", fog=foggy)

    def enter(self, name, at, stats, *, npc, **fields):
        fighter = self.add(name, stats or CAST[name]["stats"], npc=npc, **fields)
        scenes.join(self.play, self.fight, fighter, 100 - len(self.play.characters))
        fighter.fighter.at = Square.named(at) if at else None
        fog.leave_the_wings([fighter])
        return fighter

    def foe(self, name, at=None, stats="", **fields):
        return self.enter(name, at, stats, npc=True, **fields)

    def hero(self, name, at=None, stats="", **fields):
        fields = {"interception": StandingOrder.NONE} | fields
        return self.enter(name, at, stats, npc=False, **fields)

    def begin(self):
        if not self.fight.round:
            self.end_turn(self.fight)

    def choice(self, actor):
        self.begin()
        step = choosing.choose(knowledge.outlook(self.play, actor))
        return step and (spell_out(step.intent), step.deed)

    def turn_of(self, actor):
        """Pass turns until it is up, and play its whole turn. Returns what it did."""
        self.begin()
        while not self.play.is_turn_of(actor):
            self.end_turn(self.fight)
        self.play.events.clear()
        actor.fighter.handed_over = True
        Autoplay(self.play, self.fight).take_next_turn()
        began = (e for e in self.play.events if isinstance(e, Began) and e.subject == actor.id)
        return [spell_out(event.text).removeprefix(actor.name).lstrip(": ") for event in began]
