"""Playing a snapshot out, with everyone on their tactic."""

import itertools
import pickle
from dataclasses import replace

from bot.rules import autoplay, scenes
from bot.rules.autoplay import Autoplay
from bot.rules.core import fog
from bot.rules.core.play import Play
from bot.rules.forecast.snapshot import Snapshot
from bot.rules.forecast.tally import Ending, Result
from bot.rules.game import Game
from bot.rules.harm import rad
from bot.rules.model import ids
from bot.rules.model.character import PARTY, Character, Fighter, Scene
from bot.rules.model.dice import Dice, Hand
from bot.rules.model.sheet import Sheet
from bot.rules.model.tables import with_replacements
from bot.rules.rounds import placing

MOST_ROUNDS = 30
"""A fight that lasts longer is undecided."""
_WEAR_AND_TEAR = {"physical_trauma", "mental_trauma", "conditions", "status", "owed"}


class Rehearsal:
    """Sets a fight up once, and plays it as often as it is asked, each time on a fresh copy."""

    def __init__(self, snapshot: Snapshot, dice: Dice) -> None:
        snapshot = snapshot.model_copy(deep=True)
        scene = snapshot.scene
        play = Game.new(dice, with_replacements(snapshot.replacements)).play
        play.new_id = itertools.count(max(ids.used_by([scene, *snapshot.fighters])) + 1).__next__
        play.margin_beats_armor = snapshot.margin_beats_armor
        play.characters = {fighter.id: fighter for fighter in snapshot.fighters}
        play.scenes = {scene.id: scene}
        play.layouts = {scene.map.key: snapshot.layout} if scene.map else {}
        play.sites = {snapshot.site.id: snapshot.site} if snapshot.site else {}
        _take_places(play, scene)
        if model := play.find(snapshot.reinforces):
            _reinforce(play, scene, model, snapshot.copies)
        for fighter in play.characters.values():
            fighter.hidden = False
            fog.show(play, fighter)
        Game(play).settle()
        self._play = play
        # Reading this back is several times as fast as a deep copy.
        self._start = pickle.dumps((play.characters, scene))

    def begin(self) -> tuple[Play, Scene]:
        """A fresh copy of the fight, with somebody up."""
        characters, scene = pickle.loads(self._start)  # noqa: S301 - these are our own bytes
        play = replace(
            self._play.unheard(),
            characters=characters,
            scenes={scene.id: scene},
            grounds=dict(self._play.grounds),
            hand=Hand(),
        )
        autoplay.stop_waiting(play, scene)
        for character in characters.values():
            while character.owed:
                rad.roll(play, character)
        if not scene.current:
            Game(play).end_turn(scene)
        return play, scene

    def fight(self) -> Result:
        play, scene = self.begin()
        first_round = scene.round
        last_round = first_round
        party = [fighter for fighter in play.characters.values() if fighter.team == PARTY]
        foes = [x for x in play.characters.values() if x.team != PARTY and not x.bystander]
        auto = Autoplay(play, scene, rehearsal=True)
        while _fights_on(party) and _fights_on(foes) and scene.round - first_round < MOST_ROUNDS:
            last_round = scene.round
            if not auto.take_next_turn():
                break
        if not _fights_on(party):
            ending = Ending.FELL
        else:
            ending = Ending.UNDECIDED if _fights_on(foes) else Ending.WON
        heroes = [fighter for fighter in party if not fighter.npc]
        downed = [hero.id for hero in heroes if hero.down]
        dead = [hero.id for hero in heroes if not hero.alive]
        return Result(ending, last_round - first_round + 1, downed, dead)


def _fights_on(side: list[Character]) -> bool:
    return any(not (fighter.beaten or fighter.ridden) for fighter in side)


def _take_places(play: Play, scene: Scene) -> None:
    """A fight that has not begun is set out as a launch would set it out."""
    scene.paused = False
    if scene.round and not scene.talk:
        return
    for character in play.characters.values():
        character.encounter = None
        if not character.fighter:
            character.fighter = Fighter(scene=scene.id, initiative=0)
            scene.talk = True  # So that the first turn rolls whatever Initiative is missing.
        character.fighter.scene = scene.id
    present = play.fighters(scene)
    for team in sorted({x.team for x in present}, key=lambda team: (team != PARTY, team)):
        placing.arrive(play, scene, [x for x in present if x.team == team and not x.at])


def _reinforce(play: Play, scene: Scene, model: Character, copies: int) -> None:
    """Unhurt copies of a foe, who stand beside it and share its turn."""
    assert model.fighter
    sheet = Sheet(**model.model_dump(include=Sheet.model_fields.keys() - _WEAR_AND_TEAR))
    for _ in range(copies):
        copy = Game(play).add(sheet)
        copy.side = model.side
        copy.group = model.group
        copy.made_from = model.made_from
        scenes.join(play, scene, copy, model.fighter.initiative)
        assert copy.fighter
        copy.fighter.acted = model.fighter.acted
        if model.at:
            placing.put(play, [copy], model.at)
