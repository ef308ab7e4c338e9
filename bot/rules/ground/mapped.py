"""The ground of a map. Walls and shut doors are segments, whichever file they came from."""

import math
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from itertools import groupby

import shapely

from bot.rules.ground.ground import AROUND, Ground
from bot.rules.model import squares
from bot.rules.model.maps import SYMBOLS, Corner, Layout, SceneMap, Terrain
from bot.rules.model.squares import FEET, Point, Square

_SLOW = {Terrain.ROUGH, Terrain.WATER, Terrain.LOW}
_EYES_REMEMBERED = 64
_INSET = 0.35
"""How far from a square's center the edges of a body are."""


def _center(point: Point) -> Corner:
    return point[0] + 0.5, point[1] + 0.5


class Mapped(Ground):
    """It never changes. Opening a door or painting terrain makes another."""

    def __init__(self, layout: Layout, state: SceneMap) -> None:
        self.layout = layout
        self.doors = [state.doors.get(n, door.state) for n, door in enumerate(layout.doors)]
        named = ((Square.named(name), terrain) for name, terrain in state.painted.items())
        self.painted = {square: terrain for square, terrain in named if square}
        shut = (
            door.ends for door, now in zip(layout.doors, self.doors, strict=True) if now.is_shut
        )
        self._walls = shapely.MultiLineString([*layout.walls, *shut, *self._outlines()])
        shapely.prepare(self._walls)
        self._steps: dict[Square, list[tuple[Square, float]]] = {}
        self._looked_from: dict[Square, int] = {}

    def _outlines(self) -> Iterator[list[Corner]]:
        """Around each run of solid squares in a row."""
        rows = range(self.layout.height) if self.layout.rows else {at.y for at in self.painted}
        for y in rows:
            across = range(self.layout.width)
            for solid, run in groupby(across, lambda x: self.terrain(Square(x, y)) is Terrain.WALL):  # noqa: B023
                if solid and (xs := list(run)):
                    left, right = xs[0], xs[-1] + 1
                    yield [(left, y), (right, y), (right, y + 1), (left, y + 1), (left, y)]

    def terrain(self, square: Square) -> Terrain:
        if square not in self.layout:
            return Terrain.WALL
        drawn = SYMBOLS[self.layout.rows[square.y][square.x]] if self.layout.rows else Terrain.FLOOR
        return self.painted.get(square, drawn)

    def _are_clear(self, start: Point, ends: Iterable[Point]) -> list[bool]:
        lines = [(_center(start), _center(end)) for end in ends]
        return (
            (~shapely.intersects(self._walls, shapely.linestrings(lines))).tolist() if lines else []
        )

    def steps(self, square: Square) -> list[tuple[Square, float]]:
        if square not in self._steps:
            around = () if self.drop(square) else AROUND  # The way out of a drop is to climb.
            near = [at for x, y in around if self.holds(at := Square(square.x + x, square.y + y))]
            self._steps[square] = [
                (at, FEET * math.dist(square, at) * self._effort(square, at))
                for at, clear in zip(near, self._are_clear(square, near), strict=True)
                if clear
            ]
        return self._steps[square]

    def _effort(self, start: Square, end: Square) -> int:
        swimming = self.is_water(start) and self.is_water(end)
        return 2 if self.terrain(end) in _SLOW and not swimming else 1

    def holds(self, square: Square) -> bool:
        return self.terrain(square) not in {Terrain.WALL, Terrain.DROP}

    def is_clear(self, a: Point, b: Point) -> bool:
        return a == b or self._are_clear(a, [b])[0]

    def gives_cover(self, shooter: Square, target: Square) -> bool:
        """A corner that hides part of them, or a low obstacle just in front of them."""
        x, y = squares.heading(target, shooter)
        edges = [(target.x + y * side, target.y - x * side) for side in (_INSET, -_INSET)]
        before = squares.nearest(squares.ahead(target, (x, y), FEET))
        behind_something = before != shooter and self.terrain(before) is Terrain.LOW
        return behind_something or not all(self._are_clear(shooter, edges))

    def drop(self, square: Square) -> int:
        return self.layout.drop_feet if self.terrain(square) is Terrain.DROP else 0

    def is_water(self, square: Square) -> bool:
        return self.terrain(square) is Terrain.WATER

    @property
    def most_searched(self) -> int:
        return self.layout.width * self.layout.height + 1

    def _all_squares(self) -> Iterator[Square]:
        return (Square(x, y) for y in range(self.layout.height) for x in range(self.layout.width))

    @cached_property
    def marked_squares(self) -> list[Square]:
        """Those that are neither plain floor nor wall."""
        among = self._all_squares() if self.layout.rows else self.painted
        return [at for at in among if self.terrain(at) not in {Terrain.FLOOR, Terrain.WALL}]

    def free_near(self, square: Square, taken: Container[Square]) -> Square:
        if self.holds(found := super().free_near(square, taken)):
            return found
        free = (at for at in self._all_squares() if self.holds(at) and at not in taken)
        return min(free, key=lambda at: math.dist(at, square), default=square)

    def start(self, *, of_the_party: bool) -> Square | None:
        return self.layout.party_start if of_the_party else self.layout.enemies_start

    @property
    def middle(self) -> Square:
        return self.layout.party_start or Square(self.layout.width // 2, self.layout.height // 2)

    def squares_of(self, door: int) -> list[Square]:
        """Those that it runs along or through, the nearest to its middle first."""
        return self._beside_doors[door]

    @cached_property
    def _beside_doors(self) -> list[list[Square]]:
        found = []
        for door in self.layout.doors:
            line = shapely.LineString(door.ends)
            along = shapely.line_interpolate_point(line, [n / 8 for n in range(9)], normalized=True)
            near = {
                Square(math.floor(x) + dx, math.floor(y) + dy)
                for x, y in shapely.get_coordinates(along).tolist()
                for dx, dy in ((0, 0), *AROUND)
            }
            on_the_map = sorted(at for at in near if at in self.layout)
            centers = shapely.points([_center(at) for at in on_the_map] or [(0, 0)])
            apart = zip(shapely.distance(line, centers).tolist(), on_the_map, strict=False)
            beside = [at for gap, at in apart if gap < 0.7]
            middle = line.centroid.coords[0]
            found.append(
                sorted(beside, key=lambda at: (round(math.dist(_center(at), middle), 3), -sum(at)))
            )
        return found

    def doors_at(self, square: Square) -> list[int]:
        return [door for door, beside in enumerate(self._beside_doors) if square in beside]

    def _bit(self, square: Square) -> int:
        return 1 << (square.y * self.layout.width + square.x)

    def has_seen(self, seen: int, square: Square) -> bool:
        return square in self.layout and bool(seen & self._bit(square))

    def with_square(self, seen: int, square: Square) -> int:
        return seen | self._bit(square) if square in self.layout else seen

    def looked_at(self, seen: int, eye: Square) -> int:
        """`seen`, with what shows from there. It tries only the squares at the edge of the fog."""
        if eye not in self.layout or self._looked_from.get(eye) == seen:
            return seen
        seen |= self._bit(eye)
        tried = seen
        while edge := self._spread(seen) & ~tried:
            tried |= edge
            near = list(self.squares_in(edge))
            for square, clear in zip(near, self._are_clear(eye, near), strict=True):
                seen |= self._bit(square) if clear else 0
        if len(self._looked_from) > _EYES_REMEMBERED:
            self._looked_from.clear()
        self._looked_from[eye] = seen
        return seen

    def _spread(self, bits: int) -> int:
        """These squares, and the eight around each."""
        width, whole = self.layout.width, (1 << self.layout.width * self.layout.height) - 1
        first_column = whole // ((1 << width) - 1)
        across = bits | (bits << 1 & ~first_column) | (bits & ~first_column) >> 1
        return (across | across << width | across >> width) & whole

    def squares_in(self, bits: int) -> Iterator[Square]:
        digits, place = f"{bits:b}"[::-1], -1
        while (place := digits.find("1", place + 1)) >= 0:
            yield Square(place % self.layout.width, place // self.layout.width)

    def as_known(self, seen: int) -> Ground:
        return _Known(self, seen)


class _Known(Ground):
    """What has not been seen is taken for open floor, so that no route gives it away."""

    def __init__(self, ground: Mapped, seen: int) -> None:
        self._ground, self._seen = ground, seen

    def _is_seen(self, square: Square) -> bool:
        return self._ground.has_seen(self._seen, square)

    def steps(self, square: Square) -> Iterable[tuple[Square, float]]:
        if self._is_seen(square):
            return self._ground.steps(square)
        return [
            (at, feet)
            for at, feet in super().steps(square)
            if at in self._ground.layout and (not self._is_seen(at) or self._leads(at, square))
        ]

    def _leads(self, start: Square, end: Square) -> bool:
        return self._ground.holds(start) and any(at == end for at, _ in self._ground.steps(start))

    def holds(self, square: Square) -> bool:
        return (
            self._ground.holds(square) if self._is_seen(square) else square in self._ground.layout
        )

    @property
    def most_searched(self) -> int:
        return self._ground.most_searched
