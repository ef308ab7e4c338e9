"""Seeded random fights over the whole catalog: placed, on a map, and in chases.

After every step nobody has outrun their pace, crossed a wall, or shares a square
with anyone but their mount.
"""

import copy
import random
from collections import Counter

import pytest

from bot.formats import map_grid
from bot.formats.map_files import MapFile
from bot.rules import scenes
from bot.rules.actions import destinations, resolve
from bot.rules.actions.book import mounting
from bot.rules.actions.book.catalog import BOOK
from bot.rules.core import distance, movement, moves, states
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.bodies import Size
from bot.rules.model.events import Gait, Offered, Rolled
from bot.rules.model.maps import SceneMap
from bot.rules.model.order import Order
from bot.rules.model.sheet import Spell, StandingOrder
from bot.rules.model.squares import Square
from bot.rules.model.tags import Tag
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import battle_map, chase, chase_routes
from bot.text.refusal import Refusal
from tests.rules.support import Game

MAP = """
############
#......#...#
#..v...#...#
#..v.=.#...#
#......#####
#.~~.#......
#.~~.#.##..#
############
"""
SEALED = {Square(x, y) for x in range(8, 11) for y in range(1, 4)}
SEEDS, STEPS = range(8), 220
SKILLED = "archery 3, unarmed combat 3, cloak & dagger 3, athletics 1"
HORSE = "large, four-legged, speed 4"
ARMS = ["sword", "heavy spear", "bow", "whip", "throwing knife"]
FOOTWORK = (
    *("Grapple", "Grapple", "Restrain", "Bodyguard", "Push Back", "Throw Opponent", "Strike"),
    *("Dive for Cover", "Stand Up", "Stand Up", "Break Hold", "Withdraw", "Climb", "Jump"),
    *("Parkour", "Shoot", "Careful Step", "Sprint"),
)
CLOSE = {*c.HOLDS, c.CHOKED, c.BODYGUARD, c.HOSTAGE, c.REAR_POSITION}
PART_OF_THE_PACE = {Gait.WALK, Gait.DOUBLE_TIME, Gait.SPRINT, Gait.SWIM, Gait.LEAP}
PENALTIES = {Pace.STILL: 0, Pace.WALK: 1, Pace.DOUBLE_TIME: 3, Pace.SPRINT: 8}
MOST_FROM_A_SHORTCUT = 9


class Fight(Game):
    def __init__(self, seed, *, is_mapped, has_chases, has_beasts):
        self.random = random.Random(seed)
        super().__init__(self.random)
        self.has_chases = has_chases
        self.untried = list(BOOK.actions[seed :: len(SEEDS)])
        self.offers = []
        self.covered = Counter()
        self.shot_at = {}
        self.seen = Counter()
        cast = [self.fighter(number) for number in range(6)]
        places = [(1, 1), (2, 2), (4, 1), (4, 2), (6, 4), (8, 2)]
        if has_beasts:
            cast[3].size = self.random.choice([Size.LARGE, Size.HUGE])
            cast += [self.add(f"Horse {n}", HORSE, npc=True) for n in range(2)]
            places += [(1, 3), (9, 5)]
        self.scene_id = self.scene(*cast).id
        if is_mapped:
            file = MapFile.of(map_grid.read(MAP.strip()))
            self.play.layouts[file.key] = file.layout
            state = SceneMap(key=file.key, name="Ruin", fog=seed % 2 == 0)
            battle_map.lay(self.play, self.fight, state)
        for fighter, at in zip(cast, places, strict=True):
            fighter.fighter.at = Square(*at)
        self.settle()
        for rider, horse in zip(cast, cast[6:], strict=False):
            states.mount(self.play, rider, horse)

    def fighter(self, number):
        stats = f"{SKILLED}, speed {number % 4}, {self.random.choice(ARMS)}, knife"
        return self.add(
            f"F{number}",
            stats,
            npc=bool(number % 2),
            interception=self.random.choice(list(StandingOrder)),
            spells=[Spell(name="Bolt", level="minor")],
        )

    @property
    def fight(self):
        return self.play.scenes[self.scene_id]

    def step(self):
        play, pick, roll = self.play, self.random.choice, self.random.random()
        if not self.fight.current or roll < 0.2:
            self.patch_up()
            scenes.end_turn(play, self.fight)
            return
        actor = play.characters[self.fight.current[0]]
        other = pick(play.fighters(self.fight))
        near = actor.at or Square(0, 0)
        square = Square(near.x + pick(range(-3, 4)), near.y + pick(range(-3, 4)))
        if self.has_chases and roll < 0.3:
            self.run(actor, other)
        elif roll > 0.93 and mounting.on_offer(play, actor):
            resolve.perform(
                play, Order(action="Dismount" if actor.mount else "Mount", actor=actor.id)
            )
        elif self.offers and roll < 0.45:
            resolve.perform(play, self.offers.pop(pick(range(len(self.offers)))))
        elif roll < 0.6:
            pace = pick([None, None, *Pace])
            resolve.perform(
                play, destinations.order_to(play, actor, pick([other, None, square]), pace)
            )
        else:
            is_untried = self.untried and roll < 0.8
            name = self.untried.pop().name if is_untried else pick(FOOTWORK)
            action = BOOK.action(name).action
            to = pick([None, square]) if Tag.MOVE in action.tags and not actor.runner else None
            order = Order(action=name, actor=actor.id, targets=[other.id], to=to)
            pace = actor.pace
            resolve.perform(play, order)
            is_a_shot = Tag.RANGED in action.tags and action.test and self.events(Rolled)
            if is_a_shot and not actor.runner:
                self.shot_at.setdefault(
                    (self.fight.round, actor.id), max(PENALTIES[pace], PENALTIES[actor.pace])
                )

    def patch_up(self):
        """So that the fight lasts."""
        for fighter in self.play.fighters(self.fight):
            fighter.physical_trauma, fighter.mental_trauma, fighter.owed = [], [], []

    def run(self, actor, other):
        play = self.play
        if not self.fight.chase and other is not actor:
            gap = chase_routes.gap(play, actor, other) or 0
            chase.start(play, self.fight, other, None)
            chase.join(play, actor, gap)
        elif actor.runner and self.random.random() < 0.7:
            chase.declare(play, actor, self.random.choice(list(Pace)))
        elif self.fight.chase:
            chase.end(play, self.fight, "", None)

    def watch(self, move):
        """Check each move as it is made, from the squares alone."""

        def watched(play, mover, to, gait, feet, **more):
            if to and mover.at and gait in PART_OF_THE_PACE:
                # An intercepted leap pauses on a square that is a little off its straight line.
                slack = 1.5 if gait is Gait.LEAP else 0.01
                assert squares.feet_between(mover.at, to) <= feet + slack
                self.moved.append((self.fight.round, mover, feet))
            move(play, mover, to, gait, feet, **more)

        return watched

    def go_on(self):
        for _ in range(STEPS):
            play = self.play
            before = copy.deepcopy((play.characters, play.scenes))
            play.events, self.moved = [], []
            try:
                self.step()
                self.settle()
            except Refusal:
                play.characters, play.scenes = before
                play.grounds.clear()
                continue
            self.offers = [offer.order for offer in self.events(Offered)] or self.offers[:2]
            self.check_paces(before[0])
            self.check_squares(before[0])

    def check_paces(self, before):
        for number, mover, feet in self.moved:
            key = (number, mover.id)
            self.covered[key] += feet
            runner = before[mover.id].runner
            paces = [mover.fighter.stride.pace, before[mover.id].fighter.stride.pace]
            paces += [runner.pace] if runner else []
            most = max(movement.yards(before[mover.id], pace, self.play.tables) for pace in paces)
            extra = MOST_FROM_A_SHORTCUT if runner and runner.took_shortcut else 0
            assert self.covered[key] <= 3 * (most + extra) + 0.01
            if key in self.shot_at and not runner:
                assert PENALTIES[mover.fighter.stride.pace] <= self.shot_at[key]
            self.seen["runs" if runner else "moves"] += 1
            self.seen["rides"] += bool(mover.mount)

    def check_squares(self, before):
        play = self.play
        placed = [fighter for fighter in play.fighters(self.fight) if fighter.at and fighter.alive]
        filled = [at for fighter in placed if not fighter.ridden for at in fighter.squares]
        assert len(set(filled)) == len(filled)
        for fighter in placed:
            ground = play.ground_of(fighter)
            assert all(ground.holds(at) or ground.drop(at) for at in fighter.squares)
            if rider := play.rider_of(fighter):
                assert rider.squares == fighter.squares
                assert rider.has(c.MOUNTED, other=fighter)
                assert not any([rider.down, fighter.down, fighter.id in self.fight.current])
            self.seen["bulk"] += len(fighter.squares) > 1
            if self.fight.map:
                was_sealed_in = before[fighter.id].at in SEALED
                assert all((at in SEALED) == was_sealed_in for at in fighter.squares)
            for state in (x for x in fighter.conditions if x.kind in CLOSE):
                most = 5 if state.grip in {None, c.Grip.REAR} else 10
                assert distance.within(play, fighter, play.characters[state.other], most), state
                self.seen["holds"] += 1


@pytest.mark.parametrize("is_mapped", [False, True])
@pytest.mark.parametrize("has_chases", [False, True])
@pytest.mark.parametrize("has_beasts", [False, True])
def test_random_fights_keep_to_the_ground(is_mapped, has_chases, has_beasts, monkeypatch):
    seen = Counter()
    move = moves.move
    for seed in SEEDS:
        fight = Fight(seed, is_mapped=is_mapped, has_chases=has_chases, has_beasts=has_beasts)
        monkeypatch.setattr(moves, "move", fight.watch(move))
        fight.go_on()
        assert not fight.untried
        seen += fight.seen
    assert seen["moves"]
    assert seen["holds"]
    assert (seen["rides"] and seen["bulk"]) or not has_beasts
    assert seen["runs"] or not (is_mapped and has_chases)
