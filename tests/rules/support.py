"""A game to test the rules on, with no Discord, no store and no unplanned dice."""

from bot.formats import statline
from bot.rules import game, scenes
from bot.rules.actions import resolve
from bot.rules.model.character import Character, Scene
from bot.rules.model.dice import Hand
from bot.rules.model.order import Order


class NoDice:
    def randint(self, a, b):
        raise AssertionError("the rules rolled a die that the test did not supply")


class Game(game.Game):
    def __init__(self, dice=None):
        super().__init__(game.Game.new(dice or NoDice()).play)

    def add(self, name, stats="", *, npc=False, **fields):
        character = Character(id=self.play.new_id(), name=name, player=None if npc else 1, **fields)
        statline.apply(character, stats, self.play.tables)
        self.play.characters[character.id] = character
        return character

    def faces(self, *faces):
        """Clear the events, and supply the next dice."""
        self.play.events.clear()
        self.play.hand = Hand(faces=list(faces))

    def act(self, actor, action, *targets, dice=(), **options):
        self.faces(*dice)
        ids = [target.id for target in targets]
        resolve.perform(self.play, Order(action=action, actor=actor.id, targets=ids, **options))

    def scene(self, *fighters):
        """Begin a scene on the first fighter's turn, with the rest in the order given."""
        scene = Scene(id=self.play.new_id(), name="Test", incident=self.play.new_id())
        self.play.scenes[scene.id] = scene
        for place, fighter in enumerate(fighters):
            scenes.join(self.play, scene, fighter, 100 - 10 * place)
        self.next_turn()
        return scene

    def next_turn(self, *dice):
        self.faces(*dice)
        scenes.end_turn(self.play, next(iter(self.play.scenes.values())))

    def events(self, kind):
        return [event for event in self.play.events if isinstance(event, kind)]
