"""What never changes about a map, worked out once: which steps its walls and doors stop."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from bot.rules.ground.floods import AROUND, OPPOSITE, Floats, Mask, neighbors
from bot.rules.model.maps import SYMBOLS, Corner, Door, Layout, Terrain
from bot.rules.model.squares import Square

CODES = {terrain: code for code, terrain in enumerate(Terrain)}
"""How an array of terrain holds each kind."""
_LARGEST_PILLAR = 4
"""In squares. A space this small, with walls all round and no door, is masonry."""
_BESIDE_A_DOOR = 0.7
"""How near a square's center is to a door that runs along or through it."""


def barrier(lines: Iterable[Sequence[Corner]]) -> shapely.Geometry:
    """Lines, indexed for asking what crosses them."""
    found = shapely.MultiLineString(list(lines))
    shapely.prepare(found)
    return found


def beside(mask: Mask) -> Mask:
    """For each square and each way to step, what a mask says of the square there."""
    return mask.ravel()[neighbors(*mask.shape)]


class FloorPlan:
    """Its arrays are indexed by row and column, and those of steps by the way too."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.shape = layout.height, layout.width
        self.terrain = _terrain(layout)
        self.walls = barrier(layout.walls)
        rows, columns = np.indices(self.shape)
        self.centers: Floats = np.stack([columns + 0.5, rows + 0.5], axis=-1)
        self.unwalled = self._unwalled_steps()
        """The steps that stay on the map and cross no wall."""
        self.regions = self._regions()
        """A number for each square. Those that share one are joined, if only through doors."""
        self.masonry = self._masonry()
        """The squares inside a pillar or under a wall."""
        self.door_squares = [self._squares_beside(door) for door in layout.doors]
        self.door_steps = [self._steps_across(door) for door in layout.doors]
        self.doors_by_square: dict[Square, list[int]] = {}
        for door, squares in enumerate(self.door_squares):
            for square in squares:
                self.doors_by_square.setdefault(square, []).append(door)
        self.doors_by_step: dict[int, list[int]] = {}
        for door, steps in enumerate(self.door_steps):
            for step in steps.tolist():
                self.doors_by_step.setdefault(step, []).append(door)
        # Painting seldom changes which squares are solid, so its maps share their outlines.
        self.outlines = lru_cache(maxsize=2)(lambda solid: _outlines(solid, layout.width))

    def _unwalled_steps(self) -> Mask:
        targets = neighbors(*self.shape)
        own = np.arange(math.prod(self.shape)).reshape(*self.shape, 1)
        steps: Mask = targets != own
        if not self.layout.walls:
            return steps
        for way in range(len(AROUND) // 2):
            lines = shapely.linestrings(
                np.stack([self.centers, self.centers + AROUND[way]], axis=2)
            )
            crossed = shapely.intersects(self.walls, lines) & steps[..., way]
            steps[crossed, way] = False
            steps.reshape(-1, len(AROUND))[targets[crossed, way], OPPOSITE[way]] = False
        return steps

    def _regions(self) -> NDArray[np.int32]:
        floor = self.terrain != CODES[Terrain.WALL]
        steps = self.unwalled & floor[..., None] & beside(floor)
        sources = np.flatnonzero(steps) // len(AROUND)
        links = np.ones(sources.size, dtype=bool), (sources, neighbors(*self.shape)[steps])
        graph = coo_array(links, shape=(floor.size, floor.size))
        labels: NDArray[np.int32] = connected_components(graph, directed=False)[1]
        return labels.reshape(self.shape)

    def _masonry(self) -> Mask:
        if not self.layout.walls:
            return np.zeros(self.shape, dtype=bool)
        sizes = np.bincount(self.regions.ravel())
        is_solid: Mask = (sizes <= _LARGEST_PILLAR) & (sizes < sizes.max())
        if self.layout.pillars:
            pillars = shapely.STRtree([shapely.Polygon(ring) for ring in self.layout.pillars])
            points = shapely.points(self.centers.reshape(-1, 2))
            inside = np.unique(pillars.query(points, predicate="intersects")[0])
            # An outline with a way in, such as a tent's, is no pillar.
            is_solid |= np.bincount(self.regions.ravel()[inside], minlength=sizes.size) == sizes
        return is_solid[self.regions]

    def _near(self, door: Door) -> tuple[NDArray[np.intp], Floats]:
        """The indices and the centers of the squares from which a step could cross a door."""
        points = shapely.get_coordinates(shapely.segmentize(shapely.LineString(door.ends), 0.5))
        around = np.floor(points[:, None] + [(0, 0), *AROUND]).reshape(-1, 2).astype(np.intp)
        xs, ys = around[((around >= 0) & (around < self.shape[::-1])).all(axis=1)].T
        indices = np.unique(ys * self.layout.width + xs)
        return indices, self.centers.reshape(-1, 2)[indices]

    def _squares_beside(self, door: Door) -> list[Square]:
        """Those that it runs along or through, the nearest to its middle first."""
        line = shapely.LineString(door.ends)
        _, centers = self._near(door)
        close = centers[shapely.distance(line, shapely.points(centers)) < _BESIDE_A_DOOR].tolist()
        middle = np.mean(door.ends, axis=0).tolist()
        close.sort(key=lambda at: (round(math.dist(at, middle), 3), -sum(at), at))
        return [Square(int(x), int(y)) for x, y in close]

    def _steps_across(self, door: Door) -> NDArray[np.intp]:
        """The steps that it stops while it is shut, as indices into a flattened array of steps."""
        indices, centers = self._near(door)
        ends = centers[:, None] + AROUND
        starts = np.broadcast_to(centers[:, None], ends.shape)
        lines = shapely.linestrings(np.stack([starts, ends], axis=2))
        squares, ways = np.nonzero(shapely.intersects(barrier([door.ends]), lines))
        return indices[squares] * len(AROUND) + ways


def _terrain(layout: Layout) -> NDArray[np.uint8]:
    if not layout.rows:
        return np.full((layout.height, layout.width), CODES[Terrain.FLOOR], dtype=np.uint8)
    table = {ord(symbol): CODES[terrain] for symbol, terrain in SYMBOLS.items()}
    codes = "".join(layout.rows).translate(table).encode()
    return np.frombuffer(codes, dtype=np.uint8).reshape(layout.height, layout.width)


def _outlines(solid: bytes, width: int) -> shapely.Geometry:
    """A line around each run of solid squares in a row. `solid` is a mask's bytes."""
    rows = np.frombuffer(solid, dtype=np.int8).reshape(-1, width)
    edges = np.diff(np.pad(rows, ((0, 0), (1, 1))))
    top, left = np.nonzero(edges == 1)
    _, right = np.nonzero(edges == -1)
    if not top.size:
        return barrier([])
    found = shapely.multilinestrings(
        shapely.get_exterior_ring(shapely.box(left, top, right, top + 1))
    )
    shapely.prepare(found)
    return found
