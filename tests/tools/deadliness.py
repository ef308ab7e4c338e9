"""How deadly the starter cast is: seeded fights, played by the bot's own rules.

Run with `uv run python -m tests.tools.deadliness [fights]`. It prints the tables in docs/cast.md.
"""

import random
import sys
from typing import NamedTuple

from bot.formats import statline
from bot.rules import scenes
from bot.rules.harm import rad
from bot.rules.model.character import Scene
from bot.text.refusal import Refusal
from tests.rules.support import Game

FIRST_FIGHT = (("Soldier", "Archer", "Pilgrim"), ("Goblin",) * 3)
MOST_ROUNDS = 30


class Record(NamedTuple):
    wins: float
    deaths: float
    """The share of fights in which at least one hero dies."""
    rounds: float


def _standing(side):
    return [fighter for fighter in side if not fighter.down]


def _take_turn(game, actor, enemies):
    while targets := _standing(enemies):
        target = game.play.dice.choice(targets)
        try:
            game.act(actor, "strike", target)
        except Refusal:
            if actor.fighter.actions_taken:
                return
            raise
        while target.owed:
            rad.roll(game.play, target)


def fight(hero_names, foe_names, dice):
    """Whether the heroes won, whether one died, and the rounds that it took."""
    game = Game(dice)
    heroes = [game.add(n, statline.ready_made("heroes")[n]["stats"]) for n in hero_names]
    foes = [game.add(n, statline.ready_made("foes")[n]["stats"], npc=True) for n in foe_names]
    scene = Scene(id=game.play.new_id(), name="Arena", incident=game.play.new_id())
    game.play.scenes[scene.id] = scene
    for fighter in (*heroes, *foes):
        scenes.join(game.play, scene, fighter)
    while _standing(heroes) and _standing(foes) and scene.round <= MOST_ROUNDS:
        game.next_turn()
        for actor in map(game.play.find, scene.current):
            _take_turn(game, actor, heroes if actor.npc else foes)
    return not _standing(foes), not all(hero.alive for hero in heroes), scene.round


def measure(heroes, foes, fights):
    dice = random.Random(f"{heroes} {foes}")
    results = [fight(heroes, foes, dice) for _ in range(fights)]
    return Record(*(sum(column) / fights for column in zip(*results, strict=True)))


def _cell(record):
    return f"{record.wins:.0%} / {record.deaths:.0%} / {record.rounds:.1f}"


def main(fights=500):
    heroes = list(statline.ready_made("heroes"))
    print(f"| Foe | {' | '.join(heroes)} |\n|{'---|' * (len(heroes) + 1)}")
    for foe in statline.ready_made("foes"):
        cells = [_cell(measure((hero,), (foe,), fights)) for hero in heroes]
        print(f"| {foe} | {' | '.join(cells)} |", flush=True)
    first = measure(*FIRST_FIGHT, fights)
    print("\n| Fight | Heroes win | A hero dies | Mean rounds |\n|---|---|---|---|")
    print(
        "| Soldier, Archer and Pilgrim against three Goblins "
        f"| {first.wins:.1%} | {first.deaths:.1%} | {first.rounds:.1f} |"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
