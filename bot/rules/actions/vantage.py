"""The squares that matter to one who is about to move: cover, a flank, high ground, a way on.

They are found from what the mover knows, so that a card and its picture agree on their letters.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from bot.rules.actions import destinations, menu
from bot.rules.actions.menu import Way
from bot.rules.actions.parts import reach
from bot.rules.core import distance, fog, paces, routes, space
from bot.rules.core.play import Play
from bot.rules.ground import bitmaps, furniture
from bot.rules.ground.floods import AROUND, Mask, Route
from bot.rules.ground.floor_plan import beside
from bot.rules.ground.ground import STEP_HEIGHT
from bot.rules.ground.mapped import Mapped
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.maps import DoorState, Terrain
from bot.rules.model.squares import FEET, Square
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import battle_map
from bot.text.names import series

_COVERS, _FLANKS, _DOORWAYS, _WAYS_ON = 6, 2, 4, 2
_OF_ONE_NAME = 3
"""So that a wood leaves room in the list for its one boulder."""
_FOES_HEEDED = 3
_FARTHEST_FEET = 90
"""Nothing farther is looked for but a doorway, however fast the mover."""
_DOORS_BEHIND = 6
"""In squares: how far off a doorway that leads nowhere new is still offered."""
_WALL = "wall"
_UNEXPLORED = "unexplored"


class Spot(NamedTuple):
    name: str
    at: Square
    remark: str = ""


class Vantage(NamedTuple):
    letter: str
    """In lower case, so that it is taken for neither a token nor a column."""
    spot: Spot
    pace: Pace
    route: Route
    """It ends short of a doorway that is too far."""
    way: Way


def of(play: Play, mover: Character, *, by_gm: bool) -> list[Vantage]:
    """Each that the mover could set off for now."""
    if not mover.at or mover.runner or mover.pending or destinations.is_stuck(play, mover):
        return []
    found: list[Vantage] = []
    for spots, most in _kinds(play, mover):
        fresh = (spot for spot in spots if all(spot.at != old.spot.at for old in found))
        tried = (_going_to(play, mover, spot, by_gm=by_gm) for spot in islice(fresh, 2 * most))
        for vantage in islice(filter(None, tried), most):
            found.append(vantage._replace(letter=ascii_lowercase[len(found)]))
    return found


def _kinds(play: Play, mover: Character) -> Iterator[tuple[Iterator[Spot], int]]:
    """Each kind of spot, the best first, with how many of it are offered."""
    foes = [foe for foe in play.enemies_of(mover) if distance.square_of(foe) and not foe.unseen]
    foes.sort(key=lambda foe: distance.feet(play, mover, foe) or 0)
    foes = [foe for foe in foes if not foe.ridden][:_FOES_HEEDED]
    flanks = _flanks(play, mover, foes), _FLANKS
    if not (ground := play.map_of(play.scene_of(mover))):
        yield flanks
        return
    survey = _Survey(play, mover, ground)
    if foes:
        yield survey.cover(foes), _COVERS
        yield flanks
    yield survey.doorways(), _DOORWAYS
    if not foes:
        yield survey.ways_on(), _WAYS_ON
    yield survey.high_ground(), 1


def _going_to(play: Play, mover: Character, spot: Spot, *, by_gm: bool) -> Vantage | None:
    route, door_in_the_way = routes.toward(play, mover, spot.at)
    if not (route and route.goes_anywhere) or door_in_the_way is not None:
        return None
    for pace, part in _paces_for(play, mover, route):
        order = reach.move_order(mover, pace, part.end).model_copy(update={"by_gm": by_gm})
        if isinstance(way := menu.attempt(play, order), Way):
            return Vantage("", spot, pace, part, way)
    return None


def _paces_for(play: Play, mover: Character, route: Route) -> Iterator[tuple[Pace, Route]]:
    """The slowest that gets there, and failing that, as far as a free pace goes."""
    if needed := paces.slowest_for(play, mover, route.feet):
        yield needed, route
    for pace in paces.free(mover)[-1:]:
        yield pace, routes.within_budget(play, mover, route, paces.feet_left(play, mover, pace))


def _flanks(play: Play, mover: Character, foes: list[Character]) -> Iterator[Spot]:
    """Across a foe from a friend who is fighting it."""
    friends = [x for x in play.allies_of(mover) if distance.square_of(x) and not x.ridden]
    known = fog.known_to(play, mover)
    scene = play.scene_of(mover)
    assert scene
    for foe in foes:
        engaged = (x for x in friends if distance.within(play, x, foe, distance.reach(play)))
        if not (friend := next(engaged, None)):
            continue
        middle = squares.middle(foe.squares)
        across = squares.heading(squares.middle(friend.squares), middle)
        around = space.beside(play.ground_of(mover), foe.squares)
        free = around - (space.taken(play, mover, around) - {mover.at})
        free = {at for at in free - routes.hazards_known_to(play, mover) if known.holds(at)}
        if mover.is_of_the_party:
            free = {at for at in free if fog.has_seen(play, scene, at)}
        turns = [(math.dist(squares.heading(middle, at), across), at) for at in free]
        if turns and min(turns)[0] < 1:  # Within 60 degrees of straight across.
            yield Spot(f"Flank {foe.name}", min(turns)[1], f"across from {friend.name}")


@dataclass
class _Survey:
    """What one mover knows of the map around them."""

    play: Play
    mover: Character
    ground: Mapped

    @property
    def _here(self) -> Square:
        assert self.mover.at
        return self.mover.at

    @cached_property
    def _seen(self) -> Mask:
        seen = fog.seen_in(self.play, self.play.scene_of(self.mover))
        if seen is None or not self.mover.is_of_the_party:
            return np.ones(self.ground.plan.shape, dtype=bool)
        return bitmaps.to_mask(seen, self.ground.plan.shape)

    def _has_seen(self, square: Square) -> bool:
        return square in self.ground.layout and self._seen.item(square.y, square.x)

    @cached_property
    def _in_range(self) -> list[Square]:
        """The free, seen squares that they can get to this turn, the nearest first."""
        play, mover = self.play, self.mover
        pace = Pace.SPRINT if reach.can_sprint(play, mover) else paces.fastest_free(mover)
        feet = min(_FARTHEST_FEET, paces.feet_left(play, mover, pace))
        shunned = routes.barred(play, mover) | routes.hazards_known_to(play, mover)
        found = fog.known_to(play, mover).reachable(self._here, feet, shunned)
        busy = space.taken(play, mover) | {self._here}
        is_dry = self._seen & ~self.ground.where(Terrain.WATER)
        return [at for at in found if at not in busy and is_dry.item(at.y, at.x)]

    def _within(self, mask: Mask) -> Iterator[Square]:
        return (at for at in self._in_range if mask.item(at.y, at.x)) if mask.any() else iter(())

    def cover(self, foes: list[Character]) -> Iterator[Spot]:
        """The nearest square behind each thing, from the nearest foe. One wall comes last."""
        ground = self.ground
        is_low = ground.where(Terrain.LOW) & self._seen
        is_by_something = bitmaps.spread(is_low) | ~ground.open_steps.all(axis=-1)
        names: dict[Square, str] = {}
        offered: Counter[str] = Counter()
        behind_a_wall = []
        for at in self._within(is_by_something & ~is_low):
            thing = self._shelter(at, foes[0])
            if not thing or thing in names:
                continue
            name = self._name_of(thing)
            is_more_of_one = name not in furniture.SINGLE and any(
                names.get(thing.plus(Square(*way))) == name for way in AROUND
            )
            names[thing] = name
            if name == _WALL:
                behind_a_wall.append(at)
            elif not is_more_of_one and offered[name] < _OF_ONE_NAME:
                offered[name] += 1
                yield self._behind(name, at, foes)
        yield from (self._behind(_WALL, at, foes) for at in behind_a_wall[:1])

    def _behind(self, name: str, at: Square, foes: list[Character]) -> Spot:
        shut_out = [foe.name for foe in foes if self._shelter(at, foe)]
        return Spot(f"Behind the {name}", at, f"cover from {series(shut_out)}")

    def _shelter(self, at: Square, foe: Character) -> Square | None:
        """The next square toward a foe, if what is on it, or at its edge, gives cover."""
        post = min(foe.squares, key=at.steps_to)
        way = squares.heading(at, post)
        before = squares.nearest(squares.ahead(at, way, FEET))
        if before == post:
            return None
        if self.ground.is_low(before) and self._has_seen(before):
            return before
        step = AROUND.index((before.x - at.x, before.y - at.y))
        if self.ground.open_steps.item(at.y, at.x, step):
            return None
        # No farther than the next square, so that no wall in the fog has a say.
        return None if self.ground.is_clear(at, squares.ahead(at, way, FEET)) else before

    def _name_of(self, thing: Square) -> str:
        """As the picture draws it."""
        ground = self.ground
        is_low = ground.is_low(thing) and self._has_seen(thing)
        if not ground.rows or thing in ground.painted or thing not in ground.layout:
            return "low obstacle" if is_low else _WALL
        if not (is_low or self._faces.item(thing.y, thing.x)):
            return _WALL
        around = filter(self._has_seen, (thing.plus(Square(*way)) for way in AROUND))
        plain = ground.layout.floor
        floor = furniture.floor_among((ground.rows[at.y][at.x] for at in around), plain)
        return furniture.name_on(ground.rows[thing.y][thing.x], floor or plain, plain)

    @cached_property
    def _faces(self) -> Mask:
        return self.ground.wall_faces(self._seen)

    def high_ground(self) -> Iterator[Spot]:
        """The highest that they can walk to, or else the foot of a face to climb."""
        ground = self.ground
        if ground.is_flat:
            return
        own = ground.level(self._here)
        higher = list(self._within(ground.levels > max(0, own)))
        if top := max(higher, key=ground.level, default=None):
            yield Spot("High ground", top, f"{ground.level(top) - own} ft up")
        rises = beside(ground.levels) - ground.levels[..., None] > STEP_HEIGHT
        is_a_foot = (rises & ground.open_steps & beside(self._seen)).any(axis=-1)
        if not is_a_foot.item(self._here.y, self._here.x):
            feet = self._within(is_a_foot)
            yield from (Spot("Below the high ground", at, "to Climb from") for at in feet)

    @cached_property
    def _frontier(self) -> Mask:
        """The seen squares from which one step leads into the fog."""
        into_the_fog: Mask = self.ground.open_steps & ~beside(self._seen)
        frontier: Mask = self._seen & np.any(into_the_fog, axis=-1)
        return frontier

    def _is_near_the_fog(self, at: Square) -> bool:
        return bool(self._frontier[max(0, at.y - 2) : at.y + 3, max(0, at.x - 2) : at.x + 3].any())

    def doorways(self) -> Iterator[Spot]:
        """Those that lead somewhere new come first, then those that are shut, then the nearest."""

        def rank(doorway: tuple[Spot, bool]) -> tuple[bool, bool, float]:
            spot, is_shut = doorway
            return not spot.remark, not is_shut, math.dist(self._here, spot.at)

        ranked = (spot for spot, _ in sorted([*self._doors(), *self._openings()], key=rank))
        # One that is far behind would only make the picture smaller.
        return (x for x in ranked if x.remark or math.dist(self._here, x.at) <= _DOORS_BEHIND)

    def _doors(self) -> Iterator[tuple[Spot, bool]]:
        """Up to a shut one, or through an open one, each with whether it is shut."""
        ground = self.ground
        for door, state in enumerate(ground.doors):
            both = ground.squares_of(door)
            sides = sorted(filter(self._has_seen, both), key=partial(math.dist, self._here))
            if not sides or state in {DoorState.WINDOW, DoorState.SECRET}:
                continue
            at = sides[0 if state.is_shut else -1]
            is_new = len(sides) < len(both) or (not state.is_shut and self._is_near_the_fog(at))
            going = "To the door" if state.is_shut else "Through the door"
            name = battle_map.door_name(ground, door).replace("Door", going)
            yield Spot(name, at, _UNEXPLORED if is_new else ""), state.is_shut

    def _openings(self) -> Iterator[tuple[Spot, bool]]:
        for (x, y), (far_x, far_y) in self.ground.layout.openings:
            at = Square(math.floor((x + far_x) / 2), math.floor((y + far_y) / 2))
            if self._has_seen(at):
                remark = _UNEXPLORED if self._is_near_the_fog(at) else ""
                yield Spot(f"To the doorway at {at.name}", at, remark), False

    def ways_on(self) -> Iterator[Spot]:
        """The nearest edge of the fog in each direction, where no door leads."""
        taken = set()
        for at in self._within(self._frontier):
            way = squares.compass(self._here, at)
            if way not in taken and not self.ground.doors_at(at):
                taken.add(way)
                yield Spot(f"Explore {way}", at, _UNEXPLORED)
