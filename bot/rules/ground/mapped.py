"""The ground of a map. Walls and shut doors are segments, whichever file they came from."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from cachetools import LRUCache
from numpy.typing import ArrayLike

from bot.rules.ground import bitmaps, sweep
from bot.rules.ground.floods import AROUND, STEP_FEET, Floats, Mask, StepGraph, neighbors
from bot.rules.ground.floor_plan import CODES, FloorPlan, barrier, beside
from bot.rules.ground.ground import STEP_HEIGHT, Ground
from bot.rules.model import limits, squares
from bot.rules.model.maps import DoorState, SceneMap, Terrain
from bot.rules.model.squares import FEET, Point, Square

_TERRAINS = list(Terrain)
_SLOW = (Terrain.ROUGH, Terrain.WATER, Terrain.LOW)
_TOP_LEFT = Square(0, 0)
_LINES_REMEMBERED = 2000
_INSET = 0.35
"""How far from a square's center the edges of a body are."""


class Mapped(Ground):
    """A floor plan, with a scene's doors and paint. Changing either makes another."""

    is_endless = False

    def __init__(self, plan: FloorPlan, state: SceneMap) -> None:
        self.plan = plan
        self.layout = plan.layout
        self.doors = [state.doors.get(n, door.state) for n, door in enumerate(self.layout.doors)]
        named = ((Square.named(name), terrain) for name, terrain in state.painted.items())
        self.painted = {at: terrain for at, terrain in named if at and at in self.layout}
        self._terrain = plan.terrain.copy()
        self.rows = list(self.layout.rows)
        """For a text map: a symbol for each square. A secret door's is a wall's."""
        for door, now in enumerate(self.doors):
            if now is DoorState.SECRET and (square := self.filled_by(door)):
                x, y = square
                self._terrain[y, x] = CODES[Terrain.WALL]
                self.rows[y] = f"{self.rows[y][:x]}#{self.rows[y][x + 1 :]}"
        for square, terrain in self.painted.items():
            self._terrain[square.y, square.x] = CODES[terrain]
        self.bricked_up = self._bricked_up()
        """The doors that painted wall has closed. They count as secret, but cannot be found."""
        for door in self.bricked_up:
            self.doors[door] = DoorState.SECRET
        self.levels = _levels(self, state)
        self.is_flat = not self.levels.any()
        self._views: LRUCache[Square, int] = LRUCache(limits.FIGHTERS)
        self._as_known: LRUCache[int, _Known] = LRUCache(2)
        self._lines_of_sight: dict[tuple[Point, Point], bool] = {}

    def terrain(self, square: Square) -> Terrain:
        if square not in self.layout:
            return Terrain.WALL
        return _TERRAINS[self._terrain.item(square.y, square.x)]

    def where(self, *terrains: Terrain) -> Mask:
        """The squares of these terrains."""
        return np.isin(self._terrain, [CODES[terrain] for terrain in terrains])

    def drop(self, square: Square) -> int:
        return self.layout.drop_feet if self.terrain(square) is Terrain.DROP else 0

    def level(self, square: Square) -> int:
        return int(self.levels.item(square.y, square.x)) if square in self.layout else 0

    def is_water(self, square: Square) -> bool:
        return self.terrain(square) is Terrain.WATER

    def is_low(self, square: Square) -> bool:
        return self.terrain(square) is Terrain.LOW

    def start(self, *, of_the_party: bool) -> Square | None:
        return self.layout.party_start if of_the_party else self.layout.enemies_start

    @property
    def middle(self) -> Square:
        return self.layout.party_start or Square(self.layout.width // 2, self.layout.height // 2)

    def squares_of(self, door: int) -> list[Square]:
        """Those that it runs along or through, the nearest to its middle first."""
        return self.plan.door_squares[door]

    def filled_by(self, door: int) -> Square | None:
        """On a text map a door has a square of its own, which is solid while it is secret."""
        return next(iter(self.squares_of(door)), None) if self.rows else None

    def doors_at(self, square: Square, *, secret_too: bool = False) -> list[int]:
        doors = self.plan.doors_by_square.get(square, [])
        if secret_too:
            return [door for door in doors if door not in self.bricked_up]
        return [door for door in doors if self.doors[door] is not DoorState.SECRET]

    @cached_property
    def false_walls(self) -> list[int]:
        """The secret doors that are a stretch of wall, and not a solid square."""
        secret = (door for door, state in enumerate(self.doors) if state is DoorState.SECRET)
        return [] if self.rows else list(secret)

    def _bricked_up(self) -> frozenset[int]:
        walls = (at for at, terrain in self.painted.items() if terrain is Terrain.WALL)
        touched = {door for at in walls for door in self.plan.doors_by_square.get(at, ())}
        return frozenset(
            door
            for door in touched
            if not self._steps_but_for_doors.ravel()[self.plan.door_steps[door]].any()
        )

    def doorways_beside(self, square: Square) -> set[Square]:
        """The next squares that a shut door stands in."""
        beside = (Square(square.x + x, square.y + y) for x, y in AROUND)
        return {
            at
            for at in beside
            if any(
                self.doors[door].is_shut and self.squares_of(door)[0] == at
                for door in self.doors_at(at)
            )
        }

    def doors_across(self, path: Sequence[Square]) -> list[int]:
        """The doors that a walk over these squares goes through."""
        return sorted({door for _, door in self.door_crossings(path)})

    def door_crossings(self, path: Sequence[Square]) -> Iterator[tuple[int, int]]:
        """Each door that a walk goes through, in order, with how many steps come before it."""
        for done, (here, there) in enumerate(pairwise(path)):
            step = self._bit(here) * len(AROUND) + AROUND.index(
                (there.x - here.x, there.y - here.y)
            )
            for door in self.plan.doors_by_step.get(step, ()):
                yield done, door

    # Walking

    @cached_property
    def exits(self) -> frozenset[Square]:
        """The squares from which one step leads off the map."""
        width, height = self.layout.width, self.layout.height
        sides = [
            ([Square(x, 0) for x in range(width)], (0, -1)),
            ([Square(x, height - 1) for x in range(width)], (0, 1)),
            ([Square(0, y) for y in range(height)], (-1, 0)),
            ([Square(width - 1, y) for y in range(height)], (1, 0)),
        ]
        return frozenset(
            square
            for side, (x, y) in sides
            for square in side
            if self.holds(square) and self.is_passable(square, (square.x + x, square.y + y))
        )

    @cached_property
    def _doors_in_the_way(self) -> list[int]:
        return self.false_walls + [
            door
            for door, state in enumerate(self.doors)
            if state.stops_walkers and state is not DoorState.SECRET
        ]

    @cached_property
    def open_steps(self) -> Mask:
        """The steps that no wall, solid square, window or shut door stops."""
        steps = self._steps_but_for_doors.copy()
        for door in self._doors_in_the_way:
            steps.ravel()[self.plan.door_steps[door]] = False
        return steps

    @cached_property
    def _steps_but_for_doors(self) -> Mask:
        steps = self.plan.unwalled.copy()
        solid = self.where(Terrain.WALL)
        next_is_solid = beside(solid)
        for way, (x, y) in enumerate(AROUND):
            if x and y:  # Nobody cuts a corner.
                sides = [AROUND.index((x, 0)), AROUND.index((0, y))]
                steps[..., way] &= ~next_is_solid[..., sides].any(axis=-1)
        return steps & ~next_is_solid & ~solid[..., None]

    @cached_property
    def standing_room(self) -> Mask:
        room = ~(self.where(Terrain.WALL, Terrain.DROP) | self.plan.masonry)
        # A door that is shut across the middle of a square stops every step from it.
        for door in self._doors_in_the_way:
            crossed, counts = np.unique(self.plan.door_steps[door] // 8, return_counts=True)
            room.ravel()[crossed[counts == len(AROUND)]] = False
        return room

    @cached_property
    def effort(self) -> np.ndarray:
        """How many times its length each step costs, or 0 if it cannot be taken."""
        water = self.where(Terrain.WATER)
        swimming = water[..., None] & beside(water)
        is_slow = beside(self.where(*_SLOW)) & ~swimming
        # The way out of a drop is to climb.
        possible = self.open_steps & beside(self.standing_room)
        possible &= ~self.where(Terrain.DROP)[..., None]
        if not self.is_flat:
            possible &= abs(beside(self.levels) - self.levels[..., None]) <= STEP_HEIGHT
        return possible.astype(np.uint8) << is_slow

    def step_graph(self, around: Square, feet: float) -> StepGraph:
        return _graph(self.effort)

    def holds(self, square: Square) -> bool:
        return square in self.layout and self.standing_room.item(square.y, square.x)

    def one_step_from(self, square: Square) -> list[Square]:
        efforts = self.effort[square.y, square.x] if square in self.layout else ()
        ways = (way for way, effort in zip(AROUND, efforts, strict=False) if effort)
        return [Square(square.x + x, square.y + y) for x, y in ways]

    def _nearest_first(self, square: Square) -> Iterator[Square]:
        """By the way there, then beyond shut doors, and last in any other part of the map."""
        if square in self.layout:
            yield from super()._nearest_first(square)
        ys, xs = np.nonzero(self.standing_room)
        regions = self.plan.regions
        own_region = regions[square.y, square.x] if square in self.layout else -1
        for n in np.lexsort(
            (np.hypot(xs - square.x, ys - square.y), regions[ys, xs] != own_region)
        ):
            yield Square(xs.item(n), ys.item(n))

    def as_known(self, seen: int) -> Ground:
        if seen not in self._as_known:
            self._as_known[seen] = _Known(self, seen)
        return self._as_known[seen]

    def wall_faces(self, seen: Mask) -> Mask:
        """The solid squares next to a seen square, with no wall or shut door between.

        Sight is measured to centers, which it never reaches in these.
        """
        clear = self.plan.unwalled.copy()
        shut = [door for door, state in enumerate(self.doors) if state.is_shut]
        for door in shut + self.false_walls:
            clear.ravel()[self.plan.door_steps[door]] = False
        faces = bitmaps.spread(seen) & self.where(Terrain.WALL)
        next_is_seen = seen.ravel()[neighbors(*seen.shape)[faces]]
        faces[faces.copy()] = (next_is_seen & clear[faces]).any(axis=-1)
        return faces

    # Seeing

    @cached_property
    def _opaque(self) -> list[shapely.Geometry]:
        solids = self.plan.outlines(self.where(Terrain.WALL).tobytes())
        shut = self._doors(DoorState.CLOSED, DoorState.LOCKED)
        secret = barrier(self.layout.doors[door].ends for door in self.false_walls)
        found = (self.plan.walls, solids, shut, secret)
        return [lines for lines in found if not lines.is_empty]

    @cached_property
    def _windows(self) -> shapely.Geometry:
        return self._doors(DoorState.WINDOW)

    def _doors(self, *states: DoorState) -> shapely.Geometry:
        doors = zip(self.layout.doors, self.doors, strict=True)
        return barrier(door.ends for door, state in doors if state in states)

    def _are_clear(self, start: Point, ends: ArrayLike) -> Mask:
        far = np.asarray(ends) + 0.5
        clear = np.ones(len(far), dtype=bool)
        if self._opaque and far.size:
            near = np.broadcast_to(np.add(start, 0.5), far.shape)
            lines = shapely.linestrings(np.stack([near, far], axis=1))
            for opaque in self._opaque:
                clear[clear] = ~shapely.intersects(opaque, lines[clear])
        return clear

    def is_clear(self, a: Point, b: Point) -> bool:
        if a == b or not self._opaque:
            return True
        line = (a, b) if a < b else (b, a)
        if line not in self._lines_of_sight:
            if len(self._lines_of_sight) > _LINES_REMEMBERED:
                self._lines_of_sight.clear()
            self._lines_of_sight[line] = self._are_clear(a, [b]).item()
        return self._lines_of_sight[line]

    def first_in_sight(self, path: Sequence[Square], watcher: Square) -> int | None:
        """The place in a path of the first square that shows from there."""
        in_sight = self._are_clear(watcher, path)
        return int(in_sight.argmax()) if in_sight.any() else None

    def is_passable(self, a: Point, b: Point) -> bool:
        if a == b or DoorState.WINDOW not in self.doors:
            return self.is_clear(a, b)
        line = shapely.linestrings(np.add([a, b], 0.5))
        return self.is_clear(a, b) and not self._windows.intersects(line)

    def gives_cover(self, shooter: Square, target: Square) -> bool:
        """A corner that hides part of them, or a low obstacle just in front of them."""
        x, y = squares.heading(target, shooter)
        edges = [(target.x + y * side, target.y - x * side) for side in (_INSET, -_INSET)]
        before = squares.nearest(squares.ahead(target, (x, y), FEET))
        behind_something = before != shooter and self.terrain(before) is Terrain.LOW
        return behind_something or not all(self.is_clear(shooter, edge) for edge in edges)

    def _bit(self, square: Square) -> int:
        return square.y * self.layout.width + square.x

    def has_seen(self, seen: int, square: Square) -> bool:
        return square in self.layout and bool(seen >> self._bit(square) & 1)

    def with_square(self, seen: int, square: Square) -> int:
        return seen | 1 << self._bit(square) if square in self.layout else seen

    @cached_property
    def opaque_segments(self) -> Floats:
        lines = shapely.get_parts(self._opaque)
        points, line = shapely.get_coordinates(lines, return_index=True)
        segments: Floats = np.stack([points[:-1], points[1:]], axis=1)[line[:-1] == line[1:]]
        return segments

    def seen_from(self, eye: Square) -> int:
        """A bit for each square that shows from there."""
        if eye not in self._views:
            shows = np.zeros(self.plan.shape, dtype=bool)
            is_inside_a_wall = any(shapely.intersects_xy(self._opaque, eye.x + 0.5, eye.y + 0.5))
            if not is_inside_a_wall:
                floor = ~self.where(Terrain.WALL)
                centers = self.plan.centers[floor]
                shows[floor] = sweep.in_sight(np.add(eye, 0.5), centers, self.opaque_segments)
            self._views[eye] = self.with_square(bitmaps.to_bits(shows), eye)
        return self._views[eye]


@dataclass(frozen=True)
class _Known(Ground):
    """What has not been seen is taken for open floor, so that no route gives it away."""

    ground: Mapped
    seen: int
    is_endless = False

    @cached_property
    def _fits(self) -> Mask:
        ground = self.ground
        seen = bitmaps.to_mask(self.seen, ground.plan.shape)
        return (ground.standing_room | ~seen) & ~ground.wall_faces(seen)

    def step_graph(self, around: Square, feet: float) -> StepGraph:
        ground = self.ground
        seen = bitmaps.to_mask(self.seen, ground.plan.shape)
        here, there = seen[..., None], beside(seen)
        fits = self._fits
        # The walls of a square that has been seen show, though what is behind them does not.
        guessed = np.where(here | there, ground.open_steps, True) & fits[..., None] & beside(fits)
        return _graph(np.where(here & there, ground.effort, guessed))

    def holds(self, square: Square) -> bool:
        return square in self.ground.layout and self._fits.item(square.y, square.x)


def _levels(ground: Mapped, state: SceneMap) -> np.ndarray:
    """Each square's feet above the floor."""
    layout = ground.layout
    levels = np.zeros(ground.plan.shape, dtype=np.int16)
    if layout.rows:
        symbols = np.frombuffer("".join(layout.rows).encode(), dtype=np.uint8)
        digits = symbols.reshape(levels.shape).astype(np.int16) - ord("0")
        levels = np.where(ground.where(Terrain.RAISED), digits * layout.rise_feet, levels)
    for square, terrain in ground.painted.items():
        if terrain is Terrain.RAISED:
            levels[square.y, square.x] = state.heights.get(square.name, 0)
    levels[ground.where(Terrain.DROP)] = -layout.drop_feet
    return levels


def _graph(effort: np.ndarray) -> StepGraph:
    return StepGraph(np.where(effort, effort * STEP_FEET, math.inf), _TOP_LEFT)
