"""Walking while exploring: as one party, with no turns, as far as the first thing that matters."""

import math
from collections.abc import Collection
from enum import Enum, auto
from itertools import pairwise

import numpy as np

from bot.rules.core import fog, heights, movement, moves, prepared, routes, sight, space, states
from bot.rules.core.play import Play
from bot.rules.ground import bitmaps, cache
from bot.rules.ground.floods import AROUND, Flood, StepGraph, neighbors
from bot.rules.ground.mapped import Mapped
from bot.rules.harm import traps
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Began, Entered, Gait
from bot.rules.model.maps import DoorState
from bot.rules.model.outcomes import Outcome
from bot.rules.model.squares import Square, compass, feet_between
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import battle_map, locks, timekeeping
from bot.rules.sites import places, visiting
from bot.rules.sites.places import Goal
from bot.text.names import series
from bot.text.refusal import Refusal

_MOST_LEGS = 30
"""How often a way is planned afresh in one walk. In a maze, there could be no end to it."""
_IN_THE_WAY, _UNSEEN, _LOCKED = 500, 5000, 10_000
"""The feet that a route would go to avoid a step: onto a hazard, into the fog, through a lock."""
_GATHERS_WITHIN = 60


class Stop(Enum):
    ARRIVED = auto()
    NEW_ROOM = auto()
    SHORT = auto()
    """At a door, a trap or a foe, or for want of a way."""


def can_lead(play: Play, walker: Character) -> bool:
    is_held = states.forbidding(play.rulebook, walker, tags(Tag.MOVE))
    return bool(walker.at) and not (walker.down or is_held or heights.is_clinging(walker))


def company(play: Play, scene: Scene, leader: Character) -> list[Character]:
    """The leader, then all who go where they go: the hurt are carried, and captives are led."""
    apart = prepared.progress_of(scene).apart
    party = (x for x in play.fighters(scene) if x.is_of_the_party and x.alive and x.at)
    others = [x for x in party if x is not leader and not x.ridden and x.id not in apart]
    if leader.id in apart:
        others = []
    return _with_captives(play, [leader, *_not_shut_away(play, scene, leader, others)])


def _with_captives(play: Play, group: list[Character]) -> list[Character]:
    held = (x for holder in group for x in states.held_by(play, holder) if x.at and not x.ridden)
    return list({member.id: member for member in (*group, *held)}.values())


def _not_shut_away(
    play: Play, scene: Scene, leader: Character, others: list[Character]
) -> list[Character]:
    assert leader.at
    ground = _with_doors_open(play, scene, DoorState.CLOSED)
    flood = Flood(ground.step_graph(leader.at, math.inf), leader.at, math.inf) if others else None
    return [x for x in others if flood and x.at and flood.feet_to(x.at) < math.inf]


def _with_doors_open(play: Play, scene: Scene, *shut: DoorState) -> Mapped:
    state, ground = battle_map.require(play, scene)
    doors = {
        door: DoorState.OPEN if now in {*shut, DoorState.BROKEN} else now
        for door, now in enumerate(ground.doors)
    }
    return cache.ground(play.layouts[state.key], state.model_copy(update={"doors": doors}))


def go(play: Play, scene: Scene, leader: Character, goal: Goal, *, alone: bool = False) -> Stop:
    """Walk toward a goal, and tell of it.

    Raises:
        Refusal: If the leader cannot walk, or knows of no way there.
    """
    if not can_lead(play, leader):
        raise Refusal(f"{leader} cannot walk just now. /sheet show says why.")
    progress = prepared.progress_of(scene)
    if alone and leader.id not in progress.apart:
        progress.apart.append(leader.id)
    walk = _Walk(play, scene, company(play, scene, leader))
    stop = walk.toward(goal)
    while stop is not Stop.SHORT and (onward := walk.only_way_on()):
        stop = walk.toward(onward)
    walk.finish()
    _rejoin(play, scene)
    return stop


def _rejoin(play: Play, scene: Scene) -> None:
    """Whoever is in one room with the party, and within earshot of it, is with it again."""
    progress, rooms = prepared.progress_of(scene), prepared.rooms_of(play, scene)
    party = [x for x in play.fighters(scene) if x.is_of_the_party and x.alive and not x.ridden]
    main = [x.at for x in party if x.at and x.id not in progress.apart]
    earshot = play.tables.numbers.earshot_feet

    def is_away(at: Square) -> bool:
        near = (x for x in main if rooms.at(x) == rooms.at(at) and feet_between(x, at) <= earshot)
        return not any(near)

    away = [x.id for x in party if x.id in progress.apart and x.at and is_away(x.at)]
    progress.apart = away if main else away[1:]


class _Walk:
    """The group goes as one, on its leader's square, and spreads out when it stops."""

    def __init__(self, play: Play, scene: Scene, group: list[Character]) -> None:
        self.play = play
        self.scene = scene
        self.group = group
        self.leader = group[0]
        assert self.leader.at
        self.trail = [self.leader.at]
        self.rooms = prepared.rooms_of(play, scene)
        self.entered: list[int] = []
        self.legs = 0
        self._started_at = [member.at for member in group]
        self._opening = Began(text="")
        play.emit(self._opening)
        self._stand_at(self.here)

    @property
    def here(self) -> Square:
        return self.trail[-1]

    @property
    def _ground(self) -> Mapped:
        return battle_map.require(self.play, self.scene)[1]

    def _stand_at(self, square: Square) -> None:
        for member in self.group:
            assert member.fighter
            member.fighter.at = square
        fog.lift(self.play, self.scene)

    def toward(self, goal: Goal) -> Stop:
        """Go leg by leg, each as far as the next door, trap, room or thing that fog hid."""
        ends = places.ends_of(self.play, self.scene, goal)
        while self.legs < _MOST_LEGS:
            self.legs += 1
            path = self._path_to(ends)
            if path is None:
                if len(self.trail) == 1:
                    raise Refusal("There is no known way there. Choose somewhere else.")
                self.play.note("There is no way further.")
                return Stop.SHORT
            if not path:
                return Stop.ARRIVED
            if stop := self._take_leg(path, goal):
                return stop
        self.play.note("That is far enough to stop for bearings.")
        return Stop.SHORT

    def _path_to(self, ends: Collection[Square]) -> list[Square] | None:
        """It ends beside a goal that is taken, or that is a known hazard."""
        unfit = self._unfit()
        flood = Flood(self._graph(unfit), self.here, math.inf)
        if not (route := ends and flood.route_to_any(ends)):
            return None
        path = [step.square for step in route.steps]
        while path and path[-1] in unfit:
            path.pop()
        return path

    def _unfit(self) -> set[Square]:
        """The squares of known hazards and containers, and of those who are not coming along."""
        taken = space.taken(self.play, self.leader) - {self.here}
        boxes = (box.at for box in prepared.plain_containers(self.play, self.scene))
        taken.update(at for at in boxes if fog.has_seen(self.play, self.scene, at))
        waiting = [foe.at for foe in prepared.unwoken(self.play, self.scene)]
        waiting += [berth.at for berth in prepared.progress_of(self.scene).resting.values()]
        taken |= fog.in_sight(self.play, self.scene, waiting)
        return taken | routes.hazards_known_to(self.play, self.leader)

    def _graph(self, unfit: set[Square]) -> StepGraph:
        """Every door is taken to open, and what has not been seen to be floor."""
        ground = _with_doors_open(self.play, self.scene, DoorState.CLOSED, DoorState.LOCKED)
        seen = fog.seen_in(self.play, self.scene)
        graph = (ground if seen is None else ground.as_known(seen)).step_graph(self.here, math.inf)
        dislike = np.zeros(ground.plan.shape)
        if seen is not None:
            dislike[~bitmaps.to_mask(seen, ground.plan.shape)] = _UNSEEN
        for at in unfit:
            dislike[at.y, at.x] = _IN_THE_WAY
        feet = graph.feet + dislike.ravel()[neighbors(*dislike.shape)]
        tried = prepared.progress_of(self.scene).tried_locks
        for door in range(len(ground.doors)) if tried else ():
            if (locked := locks.on_door(self.play, self.scene, door)) and locked.at in tried:
                feet.ravel()[ground.plan.door_steps[door]] += _LOCKED
        return StepGraph(feet, graph.corner)

    def _take_leg(self, path: list[Square], goal: Goal) -> Stop | None:
        """Returns None if the walk goes on."""
        play = self.play
        lookout = max(self.group, key=lambda x: (x.sees_in_dark, sight.carries_a_light(x)))
        path = path[: fog.steps_before_news(play, lookout, path)]
        unfound = prepared.traps_unknown_to(play, self.leader)
        stop = None
        for here, there in pairwise([self.here, *path]):
            way = AROUND.index((there.x - here.x, there.y - here.y))
            if not self._ground.effort[here.y, here.x, way]:
                self._stand_at(here)
                return self._at_a_door(there, goal)
            self.trail.append(there)
            if there in unfound:
                stop = Stop.SHORT
                break
            if self._is_new(there) and not self._is_a_doorway(there):
                stop = Stop.NEW_ROOM
                break
        return self._look_around(stop)

    def _is_new(self, square: Square) -> bool:
        room = self.rooms.at(square)
        return room is not None and room not in prepared.progress_of(self.scene).entered

    def _is_a_doorway(self, square: Square) -> bool:
        return bool(self.rooms.doorways[square.y, square.x])

    def _look_around(self, stop: Stop | None) -> Stop | None:
        self._stand_at(self.here)
        if self._is_a_doorway(self.here):  # One more step, so that the way is not blocked.
            return stop
        if self._is_new(self.here) and (room := self.rooms.at(self.here)):
            self.entered.append(room)
            visiting.enter_room(self.play, self.scene, room)
        return Stop.SHORT if self._has_met_someone() else stop

    def _has_met_someone(self) -> bool:
        sleepers = prepared.sleepers(self.play, self.scene)
        return self.play.showed_a_foe or bool(fog.in_sight(self.play, self.scene, sleepers))

    def _at_a_door(self, beyond: Square, goal: Goal) -> Stop | None:
        """Open it, if it is the one that was chosen or the room behind it is known."""
        play, scene, ground = self.play, self.scene, self._ground
        shut = [x for x in ground.doors_across([self.here, beyond]) if ground.doors[x].is_shut]
        if not shut:
            play.note("There is no way further.")
            return Stop.SHORT
        leaves = self.rooms.leaves(shut[0])
        is_chosen = goal.door in leaves
        if not is_chosen and (self._is_new(beyond) or not fog.has_seen(play, scene, beyond)):
            play.note(f"There is a shut door to the {compass(self.here, beyond)}.")
            return Stop.SHORT
        locked = locks.on_door(play, scene, shut[0])
        if locked and not locks.try_keys(play, self.leader, locked):
            play.note("The door is locked.", Outcome.LOCKED)
            return Stop.SHORT
        for leaf in leaves:
            battle_map.set_door(play, scene, leaf, DoorState.OPEN)
        return None

    def only_way_on(self) -> Goal | None:
        """In a new passage with nothing to tell, the one way that is left. A shut door ends it."""
        room = self.rooms.at(self.here)
        if not (room and room in self.entered and self.rooms.is_passage(room)):
            return None
        described = prepared.described_rooms(self.play, self.scene).get(room)
        if described and (described.text or described.name):
            return None
        exits = places.exits(self.play, self.scene, room)
        onward = [way_on for way_on in exits if places.is_unexplored(self.scene, way_on)]
        has_stairs = any(places.stairs_in(self.play, self.scene, room))
        if len(onward) != 1 or has_stairs or self.legs >= _MOST_LEGS:
            return None
        return onward[0].goal.model_copy(update={"door": None})

    def finish(self) -> None:
        """Spread out, count the time, and meet any trap that the leader has stopped on."""
        play, scene = self.play, self.scene
        self._opening.text = self._headline()
        unfound = prepared.traps_unknown_to(play, self.leader) if self.trail[1:] else set()
        self._spread_out()
        if room := self.rooms.at(self.here):
            places.glance_into_corners(play, scene, room)
            known = places.names(play, scene)
            if room in known and room not in {*self.entered, self.rooms.at(self.trail[0])}:
                play.emit(Entered(place=known[room], again=True))
        feet = sum(feet_between(*step) for step in pairwise(self.trail))
        each_round = 3 * max(1, movement.yards(self.leader, Pace.WALK, play.tables))
        timekeeping.spend(
            play, scene, math.ceil(feet / each_round * play.tables.numbers.round_seconds)
        )
        for trap in [trap for trap in prepared.armed_traps(play, scene) if trap.at in unfound]:
            if trap.at == self.here:
                traps.spring(play, self.leader, trap)

    def _headline(self) -> str:
        walkers = [str(member) for member in self.group if member.is_of_the_party]
        who = "The party" if walkers[1:] else series(walkers)
        room = self.rooms.at(self.here)
        name = places.the(places.names(self.play, self.scene).get(room or 0, "way"))
        if room in self.entered:
            return f"{who} enters {name}"
        if room and room != self.rooms.at(self.trail[0]):
            return f"{who} goes back to {name}"
        if self.here == self.trail[0]:
            return f"{who} stays in {name}"
        return f"{who} goes {compass(self.trail[0], self.here)}"

    def _spread_out(self) -> None:
        spots = [self.here, *self._spots_for_followers()]
        for member, origin in zip(self.group, self._started_at, strict=True):
            assert member.fighter
            member.fighter.at = origin
        for member, spot in zip(self.group, spots, strict=False):
            moves.move(self.play, member, spot, Gait.PLACED, 0)

    def _spots_for_followers(self) -> list[Square]:
        """Dry, in the leader's room, and at their back, as far as there is space."""
        ground, room = self._ground, self.rooms.at(self.here)
        near = ground.reachable(self.here, _GATHERS_WITHIN, ())
        behind = self.trail[-2:][0]

        def merit(at: Square) -> tuple[bool, bool, bool, float]:
            is_unseen = not fog.has_seen(self.play, self.scene, at)
            feet = round(near[at] + feet_between(at, behind) / 2, 3)
            is_outside = self.rooms.at(at) != room or self._is_a_doorway(at)
            return is_unseen, ground.is_water(at), is_outside, feet

        return sorted(sorted(near.keys() - self._unfit() - {self.here}), key=merit)
