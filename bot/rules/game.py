"""A whole game, with no store and no Discord. The bot plays one for each command."""

import copy
import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.rules import scenes
from bot.rules.actions import destinations, menu, resolve
from bot.rules.actions.book import catalog
from bot.rules.actions.parts.action import rulebook_of
from bot.rules.core import flames, fog, states
from bot.rules.core.play import Play
from bot.rules.harm import traps, unhorsing
from bot.rules.model.character import Character, Scene
from bot.rules.model.dice import Dice
from bot.rules.model.events import Event
from bot.rules.model.order import Order
from bot.rules.model.sheet import Sheet
from bot.rules.model.tables import Tables, stock_tables
from bot.text.refusal import Refusal


class Game:
    """Characters and scenes, and the few ways to move them on.

    Each of those returns the events that it caused. One that raises a `Refusal` may have changed
    the state first, so try a doubtful order on a `copy`.
    """

    def __init__(self, play: Play) -> None:
        self.play = play

    @classmethod
    def new(cls, dice: Dice, tables: Tables | None = None) -> "Game":
        """An empty game, on the stock tables unless it is given others."""
        tables = tables or stock_tables()
        rulebook = catalog.rulebook_for(tables)
        return cls(Play(tables, dice, itertools.count(1).__next__, rulebook=rulebook))

    def copy(self, dice: Dice | None = None) -> "Game":
        """A game that goes on from here by itself, with its own dice if it is given any."""
        play = self.play
        characters, own_scenes, party = copy.deepcopy((play.characters, play.scenes, play.party))
        copied = replace(
            play.unheard(),
            dice=dice or play.dice,
            new_id=itertools.count(play.new_id()).__next__,
            characters=characters,
            scenes=own_scenes,
            party=party,
            hand=play.hand.model_copy(deep=True),
            grounds=dict(play.grounds),
            lost_from_sight=set(),
            came_into_sight=set(),
        )
        return Game(copied)

    def add(self, sheet: Sheet, player: int | None = None) -> Character:
        """Make a character from a copy of a sheet. With no player, it is an NPC."""
        character = Character.from_sheet(sheet, self.play.new_id(), player)
        self.play.characters[character.id] = character
        return character

    def start_scene(self, name: str, *fighters: Character) -> Scene:
        """Open a scene, and roll these fighters' Initiative. `end_turn` calls the first turn."""
        scene = Scene(id=self.play.new_id(), name=name, incident=self.play.new_id())
        self.play.scenes[scene.id] = scene
        for fighter in fighters:
            scenes.join(self.play, scene, fighter)
        self.settle()
        return scene

    def up(self, scene: Scene) -> list[Character]:
        """Those whose turn it is."""
        return [self.play.characters[member] for member in scene.current]

    def legal_orders(self, actor: Character) -> Iterator[Order]:
        """Each action that would be accepted now, for each target, and each move up to someone."""
        for action in rulebook_of(self.play).actions:
            for way in menu.aimed(self.play, Order(action=action.label, actor=actor.id)):
                yield way.order
        for other in menu.others(self.play, actor, whole=False) if actor.at else ():
            try:
                order = destinations.order_to(self.play, actor, other)
            except Refusal:
                continue
            if isinstance(menu.attempt(self.play, order), menu.Way):
                yield order

    def apply(self, order: Order) -> list[Event]:
        """Carry an order out, as far as its first open choice."""
        return self._events_of(lambda: resolve.perform(self.play, order))

    def follow(self, way: menu.Way) -> list[Event]:
        """As `apply`, for an order that has just been found legal in this very state."""
        act = replace(way.act, play=self.play, wants_advice=True)
        return self._events_of(lambda: resolve.carry_out(act))

    def answer(self, actor: Character, option: str) -> list[Event]:
        """Settle the choice that an actor's action is waiting on."""
        return self._events_of(lambda: resolve.answer(self.play, actor, option))

    def end_turn(self, scene: Scene, whose: list[Character] | None = None) -> list[Event]:
        """End the turn, or the part of a shared turn that `whose` have, and call the next."""
        return self._events_of(lambda: scenes.end_turn(self.play, scene, whose))

    def settle(self) -> None:
        """Bring up to date what follows from any change: what lasts, and what the party sees."""
        states.tidy(self.play)
        self._follow_through()

    def _follow_through(self) -> None:
        """Land the unhorsed, spring traps, put out what cannot burn, and lift the fog."""
        unhorsing.land(self.play)
        traps.spring_underfoot(self.play)
        flames.tend(self.play)
        for scene in self.play.scenes.values():
            fog.lift(self.play, scene)

    def _events_of(self, step: Callable[[], None]) -> list[Event]:
        reported = len(self.play.events)
        step()  # It ends whatever it has left unsupported.
        self._follow_through()
        return self.play.events[reported:]
