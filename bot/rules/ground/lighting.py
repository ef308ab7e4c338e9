"""Where light falls on any ground, and what an eye sees by it."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from bot.rules.ground import bitmaps, rooms, sweep
from bot.rules.ground.floods import Floats, Mask
from bot.rules.ground.floor_plan import FloorPlan
from bot.rules.ground.ground import Ground
from bot.rules.ground.mapped import Mapped
from bot.rules.model import limits
from bot.rules.model.light import Light, Sight
from bot.rules.model.squares import FEET, Square

Levels = NDArray[np.uint8]
"""A `Light` or a `Sight` for each square."""
Squares = NDArray[np.intp]
"""An x and a y in each row."""
_FEW = 40
"""Up to this many lines are traced one at a time, which is quicker than a sweep of the map."""
_SIDES = np.array([[(0, 0), (1, 0)], [(0, 1), (1, 1)], [(0, 0), (0, 1)], [(1, 0), (1, 1)]])
_BEYOND = ((0, -1), (0, 1), (-1, 0), (1, 0))


class Source(NamedTuple):
    at: Square
    good_feet: float
    dim_feet: float
    """Both are measured from the source."""


@dataclass(frozen=True, eq=False)
class RoomLights:
    """The light of each square whose room has its own."""

    levels: Levels
    has_own: Mask
    has_darkness: bool


@lru_cache(maxsize=8)
def room_lights(plan: FloorPlan, own: tuple[tuple[Square, Light], ...]) -> RoomLights:
    """Each room is given by a square in it."""
    found = rooms.of(plan)
    by_room = np.full(found.count + 1, -1, dtype=np.int8)
    for square, light in own:
        if number := found.at(square):
            by_room[number] = light
    by_square = by_room[found.numbers]
    return RoomLights(by_square.astype(np.uint8), by_square >= 0, Light.DARK in by_room)


class Lighting(NamedTuple):
    """All that lights or shrouds a scene at one moment."""

    ambient: Light = Light.GOOD
    zones: tuple[tuple[Square, Square, Light], ...] = ()
    """Rectangles by two corners. A later one lies over an earlier."""
    sources: tuple[Source, ...] = ()
    smoke: frozenset[Square] = frozenset()
    fire: frozenset[Square] = frozenset()
    known: int | None = None
    """For a player: a bit for each square whose light they can tell. The rest has the ambient."""
    rooms: RoomLights | None = None
    """They lie under the zones."""

    @property
    def is_plain(self) -> bool:
        """Whether nothing but walls limits sight."""
        return self.ambient is Light.GOOD and not (self.zones or self.smoke or self.rooms)

    @property
    def has_darkness(self) -> bool:
        """Whether there is any, or any smoke, to be lost in."""
        is_dark = Light.DARK in {self.ambient, *(light for _, _, light in self.zones)}
        return is_dark or bool(self.smoke) or bool(self.rooms and self.rooms.has_darkness)


class Eye(NamedTuple):
    at: Square
    sees_in_dark: bool = False


def sees(
    ground: Ground, lighting: Lighting, eye: Eye, squares: Squares, *, walls: bool = True
) -> Levels:
    """The `Sight` that an eye has of each square. Every rule about seeing comes down to this.

    Windows and open doors let sight pass. Without `walls`, so does everything but smoke.
    """
    found = np.full(len(squares), Sight.CLEAR, dtype=np.uint8)
    if walls:
        found[~_in_line(ground, eye.at, squares)] = Sight.NOTHING
    in_line = np.flatnonzero(found)
    if lighting.is_plain or not in_line.size:
        return found
    squares = squares[in_line]
    light = np.full(len(squares), Light.GOOD, dtype=np.uint8)
    if not eye.sees_in_dark:
        first = squares.min(axis=0)
        window = levels(ground, lighting, Square(*first.tolist()), Square(*squares.max(0).tolist()))
        light = window[squares[:, 1] - first[1], squares[:, 0] - first[0]]
    if lighting.smoke and (lit := np.flatnonzero(light)).size:
        light[lit[_behind_smoke(lighting.smoke, eye.at, squares[lit])]] = Light.DARK
    is_next = np.abs(squares - eye.at).max(axis=1) <= 1
    found[in_line] = np.where(light > Light.DARK, light + 1, is_next * Sight.OUTLINE)
    return found


def field_of_view(ground: Mapped, lighting: Lighting, eye: Eye) -> int:
    """A bit for each square of a map that the eye sees anything of."""
    in_line = ground.seen_from(eye.at)
    if lighting.is_plain:
        return in_line
    views = _memory(ground).views
    if (lighting, eye) not in views:
        mask = bitmaps.to_mask(in_line, ground.plan.shape)
        squares = np.argwhere(mask)[:, ::-1]
        mask[mask.copy()] = sees(ground, lighting, eye, squares, walls=False) > Sight.NOTHING
        views[lighting, eye] = bitmaps.to_bits(mask)
    return views[lighting, eye]


def levels(ground: Ground, lighting: Lighting, first: Square, last: Square) -> Levels:
    """The `Light` on a rectangle of squares, by row and column."""
    found = np.full((last.y - first.y + 1, last.x - first.x + 1), lighting.ambient, dtype=np.uint8)

    def part(start: Square, end: Square) -> Levels:
        rows = slice(max(0, start.y - first.y), max(0, end.y - first.y + 1))
        return found[rows, max(0, start.x - first.x) : max(0, end.x - first.x + 1)]

    on_the_map = (
        slice(max(0, first.y), max(0, last.y + 1)),
        slice(max(0, first.x), max(0, last.x + 1)),
    )
    if lighting.rooms:
        height, width = lighting.rooms.levels.shape
        floor = part(Square(0, 0), Square(width - 1, height - 1))
        np.copyto(
            floor, lighting.rooms.levels[on_the_map], where=lighting.rooms.has_own[on_the_map]
        )
    for start, end, light in lighting.zones:
        part(start, end)[:] = light
    for source in lighting.sources:
        x, y = source.at
        radius = int(source.dim_feet // FEET)
        if first.x - radius <= x <= last.x + radius and first.y - radius <= y <= last.y + radius:
            under = part(Square(x - radius, y - radius), Square(x + radius, y + radius))
            pool = _pool(ground, source)[max(0, first.y - y + radius) :]
            pool = pool[:, max(0, first.x - x + radius) :]
            np.maximum(under, pool[: under.shape[0], : under.shape[1]], out=under)
    for square in lighting.fire:
        part(square, square)[:] = Light.GOOD
    if lighting.known is not None and isinstance(ground, Mapped):
        known = bitmaps.to_mask(lighting.known, ground.plan.shape)[on_the_map]
        floor = part(Square(0, 0), Square(ground.layout.width - 1, ground.layout.height - 1))
        floor[~known] = lighting.ambient
    return found


def _in_line(ground: Ground, eye: Square, squares: Squares) -> Mask:
    if len(squares) > _FEW and isinstance(ground, Mapped):
        seen = bitmaps.to_mask(ground.seen_from(eye), ground.plan.shape)
        return seen[squares[:, 1], squares[:, 0]]
    return np.array([ground.is_clear(eye, Square(*at)) for at in squares.tolist()], dtype=bool)


def _behind_smoke(smoke: frozenset[Square], eye: Square, squares: Squares) -> Mask:
    """Those in it, and those beyond it. From inside it, that is all of them."""
    if eye in smoke:
        return np.ones(len(squares), dtype=bool)
    centers = squares.astype(float) + 0.5
    return ~sweep.in_sight(np.add(eye, 0.5), centers, _outline(smoke))


@lru_cache(maxsize=16)
def _outline(smoke: frozenset[Square]) -> Floats:
    edges = [
        _SIDES[side] + square
        for square in smoke
        for side, (x, y) in enumerate(_BEYOND)
        if (square.x + x, square.y + y) not in smoke
    ]
    return np.array(edges, dtype=float)


class _Memory:
    """What has been worked out for one state of a map."""

    def __init__(self, ground: Mapped) -> None:
        self.walls = ground.opaque_segments
        self.least = np.ascontiguousarray(self.walls.min(axis=1).T)
        self.most = np.ascontiguousarray(self.walls.max(axis=1).T)
        self.pools: LRUCache[Source, Levels] = LRUCache(2 * (limits.LAMPS + limits.FIGHTERS))
        self.views: LRUCache[tuple[Lighting, Eye], int] = LRUCache(limits.FIGHTERS)

    def walls_near(self, source: Source) -> Floats:
        """In squares from the source."""
        center = np.add(source.at, 0.5)
        reach = source.dim_feet / FEET
        near = (self.least <= center[:, None] + reach) & (self.most >= center[:, None] - reach)
        found: Floats = self.walls[near[0] & near[1]] - center
        return found


_memories: WeakKeyDictionary[Mapped, _Memory] = WeakKeyDictionary()


def _memory(ground: Mapped) -> _Memory:
    if ground not in _memories:
        _memories[ground] = _Memory(ground)
    return _memories[ground]


def _pool(ground: Ground, source: Source) -> Levels:
    """The light that a source sheds on the squares around it, with itself in the middle."""
    if not isinstance(ground, Mapped):
        return _shed(source.good_feet, source.dim_feet, b"")
    memory = _memory(ground)
    if source not in memory.pools:
        walls = memory.walls_near(source).tobytes()
        memory.pools[source] = _shed(source.good_feet, source.dim_feet, walls)
    return memory.pools[source]


# By the walls nearby, so that a door changes only the pools that reach it.
@lru_cache(maxsize=2 * limits.LAMPS)
def _shed(good_feet: float, dim_feet: float, walls: bytes) -> Levels:
    radius = math.floor(dim_feet / FEET)
    ys, xs = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    feet = FEET * np.hypot(xs, ys)
    pool: Levels = (feet <= good_feet).astype(np.uint8) + (feet <= dim_feet)
    reached = (pool > Light.DARK) & (feet > 0)
    if walls and reached.any():
        targets = np.stack([xs[reached], ys[reached]], axis=1).astype(float)
        pool[reached] *= sweep.in_sight(
            np.zeros(2), targets, np.frombuffer(walls).reshape(-1, 2, 2)
        )
    return pool
