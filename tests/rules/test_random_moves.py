"""Seeded random fights on the ground: no state spans a gap, and nobody outruns their pace."""

import copy
import random

from bot.rules import scenes
from bot.rules.actions import destinations, resolve
from bot.rules.core import distance, movement
from bot.rules.model import conditions as c
from bot.rules.model.events import Gait, Moved
from bot.rules.model.order import Order
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.squares import Square
from bot.text.refusal import Refusal
from tests.rules.support import Game

ACTIONS = (
    *("Grapple", "Grapple", "Restrain", "Suffocate", "Crush Windpipe", "Bodyguard", "Assist"),
    *("Push Back", "Throw Opponent", "Trip", "Reposition", "Dive for Cover", "Stand Up"),
    *("Take Hostage", "Break Hold", "Withdraw", "Climb"),
)
CLOSE = {*c.HOLDS, c.CHOKED, c.BODYGUARD, c.HOSTAGE, c.REAR_POSITION}
ON_FOOT = {Gait.WALK, Gait.DOUBLE_TIME, Gait.SPRINT}


def step(play, scene, chance):
    if not scene.current or chance.random() < 0.2:
        scenes.end_turn(play, scene)
        return
    actor, other = play.characters[scene.current[0]], chance.choice(play.fighters(scene))
    if chance.random() < 0.4:
        goal = chance.choice([other, None, Square(chance.randrange(9), chance.randrange(9))])
        order = destinations.order_to(play, actor, goal)
    else:
        order = Order(action=chance.choice(ACTIONS), actor=actor.id, targets=[other.id])
    resolve.perform(play, order)


def test_random_fights_keep_their_distances():
    holds_checked = [fight_at_random(seed) for seed in range(8)]
    assert sum(map(bool, holds_checked)) >= 4


def fight_at_random(seed):
    chance = random.Random(seed)
    game = Game(chance)
    cast = [game.add(f"F{n}", f"speed {n % 4}, knife", side=f"side {n % 2}") for n in range(5)]
    scene_id, play, walked, held = game.scene(*cast).id, game.play, {}, 0
    for n, one in enumerate(cast):
        one.fighter.at, one.interception = Square(n, n % 2), chance.choice(list(StandingOrder))
    for _ in range(250):
        before, play.events = copy.deepcopy((play.characters, play.scenes)), []
        turn = play.scenes[scene_id].turn
        try:
            step(play, play.scenes[scene_id], chance)
        except Refusal:
            play.characters, play.scenes = before
            continue
        for moved in (e for e in play.events if isinstance(e, Moved) and e.gait in ON_FOOT):
            mover = play.characters[moved.subject]
            walked[turn, mover.id] = walked.get((turn, mover.id), 0) + moved.feet - 0.5
            pace = mover.fighter.stride.pace
            assert mover.in_tow or walked[turn, mover.id] <= 3 * movement.yards(
                mover, pace, play.tables
            )
        for one in play.characters.values():
            for state in (x for x in one.conditions if x.kind in CLOSE):
                held += 1
                assert distance.within(play, one, play.characters[state.other], 5), state
    assert walked
    return held
