"""Two fighters on opposite sides, and short ways to read what an action did."""

import pytest

from bot.rules.actions import resolve
from bot.rules.core import states
from bot.rules.model.dice import total
from bot.rules.model.engines import Engine, EngineKind
from bot.rules.model.events import Noted, Offered, Rolled
from bot.rules.model.sheet import Wound
from bot.text.refusal import Refusal
from tests.rules.support import Game

MISS = (2, 11)
"""An opposed test that fails and rolls nothing more."""
WIN = (11, 2)


class Duel(Game):
    """Kael against Brom, and any others, on Kael's turn. Kael has 13 AP unless given a Speed."""

    def __init__(self, kael="", brom="", *, allies=(), foes=(), in_scene=True):
        super().__init__()
        self.kael = self.add("Kael", kael)
        self.kael.attributes.setdefault("speed", 8)
        self.brom = self.add("Brom", brom, side="enemies")
        self.allies = [self.add(f"Ally {n}", stats) for n, stats in enumerate(allies)]
        self.foes = [self.add(f"Foe {n}", stats, side="enemies") for n, stats in enumerate(foes)]
        if in_scene:
            self.fight = self.scene(self.kael, self.brom, *self.allies, *self.foes)

    def do(self, action, *dice, **options):
        """Kael acts on Brom."""
        self.act(self.kael, action, self.brom, dice=dice, **options)

    def reply(self, action, *dice, **options):
        """Brom acts on Kael."""
        self.act(self.brom, action, self.kael, dice=dice, **options)

    def alone(self, action, *dice, **options):
        """Kael acts, naming nobody."""
        self.act(self.kael, action, dice=dice, **options)

    def answer(self, actor, option):
        self.faces()
        resolve.answer(self.play, actor, option)

    def give(self, bearer, kind, other=None, **details):
        states.gain(self.play, bearer, kind, other, **details)

    def until(self, character):
        """End turns until this character's next one."""
        self.next_turn()
        while not self.play.is_turn_of(character):
            self.next_turn()

    @property
    def checks(self):
        return [event.check for event in self.events(Rolled)]

    @property
    def tn(self):
        """The TN of the last command's first test."""
        return total(self.checks[0].tn)

    @property
    def tns(self):
        return [total(check.tn) for check in self.checks]

    @property
    def said(self):
        return " ".join(event.text for event in self.events(Noted))

    @property
    def offers(self):
        return [event.label for event in self.events(Offered)]


def wounds(character):
    return [wound.level for wound in (*character.physical_trauma, *character.mental_trauma)]


def hurt(character, *levels):
    for wound in (Wound(level=level) for level in levels):
        character.trauma(wound.level.track).append(wound)


def siege_train(*, loaded=True):
    """One engine of each kind, with no square."""
    return [Engine(kind=kind, loaded=loaded) for kind in EngineKind]


def refused(match):
    return pytest.raises(Refusal, match=match)
