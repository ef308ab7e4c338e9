"""A map's rooms: the spaces that its walls, doors and open doorways bound."""

import math
import threading
from collections import defaultdict
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from cachetools import cached
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, dijkstra

from bot.rules.ground.floods import AROUND, STEP_FEET, Mask, neighbors
from bot.rules.ground.floor_plan import CODES, FloorPlan, beside
from bot.rules.ground.mapped import Mapped
from bot.rules.model.maps import Door, DoorState, Layout, SceneMap, Terrain
from bot.rules.model.squares import Square

Labels = NDArray[np.int32]
"""A number for each square, by row and column. 0 is none."""

_STRAIGHT_FIRST = STEP_FEET.argsort(kind="stable")
_TOUCHING = 0.3
"""In squares. Doors whose ends are this close are the leaves of one."""
_SHORTEST_WIDE_PASSAGE = 6
_SMALLEST_CAVE = 0.1
"""As a share of the map. With no door to go by, a smaller walled space is taken for rock."""


class Way(NamedTuple):
    """A way out of a room. It may be a window, or a secret door that nobody has found."""

    door: int | None
    """Its place in the layout. None for an open doorway."""
    here: Square
    there: Square
    """The first square beyond."""
    room: int
    """The room that it leads to."""


class Rooms:
    """They are numbered from 1, the nearest to the way in first."""

    def __init__(self, plan: FloorPlan) -> None:
        survey = _Survey(plan)
        spaces = survey.spaces()
        self.doorways: Mask = survey.doorways
        """The squares that a door or an open doorway stands in."""
        self._standable = survey.standable & (spaces > 0)
        self._is_plain = (plan.terrain == CODES[Terrain.FLOOR]) & ~self.doorways
        self.entrance: Square = plan.layout.party_start or survey.way_in(spaces)
        self.numbers: Labels = survey.numbered(spaces, self.entrance)
        self.count = int(self.numbers.max())
        self._boxes = ndimage.find_objects(self.numbers)
        self._leaves = survey.leaves(self.numbers)
        self._ways = survey.ways(self.numbers, self._leaves)

    def at(self, square: Square) -> int | None:
        height, width = self.numbers.shape
        if not (0 <= square.x < width and 0 <= square.y < height):
            return None
        return int(self.numbers[square.y, square.x]) or None

    def holds(self, square: Square) -> bool:
        """Whether it is in a room, and can be stood on."""
        return self.at(square) is not None and bool(self._standable[square.y, square.x])

    def squares(self, number: int) -> list[Square]:
        """Those that can be stood on, row by row."""
        rows, columns = box = self._boxes[number - 1]
        found = np.argwhere((self.numbers[box] == number) & self._standable[box])
        return [Square(x + columns.start, y + rows.start) for y, x in found.tolist()]

    def middle(self, number: int) -> Square:
        """The square nearest its center, on plain floor if it has any."""
        squares = self.squares(number)
        center = np.mean(squares, axis=0).tolist()
        plain = [at for at in squares if self._is_plain[at.y, at.x]]
        return min(plain or squares, key=lambda at: round(math.dist(at, center), 3))

    def is_passage(self, number: int) -> bool:
        """Whether it is a corridor: nowhere three squares wide, and long for its width."""
        box = self._boxes[number - 1]
        inside = self.numbers[box] == number
        pillars = ndimage.binary_erosion(inside, [[0, 1, 0], [1, 0, 1], [0, 1, 0]])
        if ndimage.binary_erosion(inside | pillars, np.ones((3, 3))).any():
            return False
        body = np.argwhere(inside & ~self.doorways[box])
        if ndimage.binary_erosion(inside, np.ones((2, 2))).any():
            return int(np.ptp(body, axis=0).max()) + 1 >= _SHORTEST_WIDE_PASSAGE
        # A closet is as narrow, but it is short and leads nowhere.
        return len(body) > 2 or len(self.ways_out(number)) > 1

    def ways_out(self, number: int) -> list[Way]:
        """A double door is one way. A door with the same room on both sides is none."""
        return list(self._ways.get(number, ()))

    def leaves(self, door: int) -> tuple[int, ...]:
        """This door, with any others that make a double door of it."""
        return self._leaves[door]


@cached(WeakKeyDictionary(), key=lambda plan: plan, lock=threading.Lock())
def of(plan: FloorPlan) -> Rooms:
    """They are worked out once, and kept as long as the floor plan is."""
    return Rooms(plan)


def door_at(floor: FloorPlan, square: Square) -> int | None:
    """The door that a square names: the one that stands in it, or else the nearest beside it."""

    def remoteness(door: int) -> tuple[bool, float]:
        (left, top), (right, bottom) = floor.layout.doors[door].ends
        middle = (left + right - 1) / 2, (top + bottom - 1) / 2
        return floor.door_squares[door][0] != square, math.dist(square, middle)

    return min(floor.doors_by_square.get(square, ()), key=remoteness, default=None)


class _Survey:
    """The working out. To it, an open doorway is a door, listed after the real ones."""

    def __init__(self, plan: FloorPlan) -> None:
        self.layout = layout = plan.layout
        openings = [Door(ends=ends, state=DoorState.OPEN) for ends in layout.openings]
        self.doors = [*layout.doors, *openings]
        self.door_steps = list(plan.door_steps)
        if openings:
            bare = Layout(width=layout.width, height=layout.height, doors=openings)
            self.door_steps += FloorPlan(bare).door_steps
        self.targets = neighbors(*plan.shape)

        all_open = dict.fromkeys(range(len(layout.doors)), DoorState.OPEN)
        ground = Mapped(plan, SceneMap(key="0" * 32, name="Rooms", doors=all_open))
        self.floor = ~(ground.where(Terrain.WALL) | plan.masonry)
        self.steps = ground.open_steps & self.floor[..., None] & beside(self.floor)
        self.crossings = self._steps_across(*DoorState)
        self.split: Mask = np.asarray(self.crossings.all(axis=-1))
        """The squares that a door runs through the middle of."""
        self.standable = ground.standing_room & ~self.split
        self.doorways = self.split.copy()
        if layout.rows:
            for door in self.doors:
                if (at := Square(*map(int, min(door.ends)))) in layout:
                    self.doorways[at.y, at.x] = True
        self.edge = np.zeros(plan.shape, dtype=bool)
        """The squares from which one step leads off the map."""
        for at in ground.exits:
            self.edge[at.y, at.x] = True

    def _steps_across(self, *states: DoorState) -> Mask:
        crossings = np.zeros(self.steps.shape, dtype=bool)
        for door, steps in zip(self.doors, self.door_steps, strict=True):
            if door.state in states:
                crossings.ravel()[steps] = True
        return crossings

    def _graph(self, steps: Mask) -> coo_array:
        sources, ways = np.divmod(np.flatnonzero(steps), len(AROUND))
        links = STEP_FEET[ways], (sources, self.targets[steps])
        return coo_array(links, shape=(self.floor.size, self.floor.size))

    def _joined(self, steps: Mask) -> Labels:
        """A number for each stretch of floor that these steps join."""
        labels = connected_components(self._graph(steps), directed=False)[1]
        return np.where(self.floor, labels.reshape(self.floor.shape) + 1, 0)

    def _square(self, index: int) -> Square:
        y, x = divmod(int(index), self.layout.width)
        return Square(x, y)

    def spaces(self) -> Labels:
        """The rooms, in no order."""
        spaces = self._joined(self.steps & ~self.crossings)
        spaces[~np.isin(spaces, spaces[self.standable & ~self.doorways])] = 0
        if self.layout.walls:
            spaces[~self._inside()] = 0
        # A doorway that is shut in on its own goes with a room beside it.
        while True:
            ys, xs = np.nonzero(self.doorways & (spaces == 0))
            around = np.where(self.steps[ys, xs], spaces.ravel()[self.targets[ys, xs]], 0)
            if not around.any():
                return spaces
            spaces[ys, xs] = around[np.arange(len(ys)), (around > 0).argmax(axis=1)]

    def _inside(self) -> Mask:
        """Where walls are lines, what is on their built side: the rest is rock, or the void."""
        windows = self._steps_across(DoorState.WINDOW)
        parts = self._joined(self.steps & ~windows)
        enclosed = self.floor & ~np.isin(parts, parts[self.edge])
        by_a_door = (self.steps & self.crossings & ~windows).any(axis=-1)
        by_a_window = (self.steps & windows).any(axis=-1) & enclosed
        if by_a_door.any() or by_a_window.any():
            return np.isin(parts, parts[by_a_door | by_a_window])
        caves = np.bincount(parts[enclosed], minlength=1)
        if caves.max() < _SMALLEST_CAVE * parts.size:
            caves = np.bincount(parts[self.floor], minlength=1)
        inside: Mask = parts == caves.argmax()
        return inside

    def way_in(self, spaces: Labels) -> Square:
        """Where the floor meets the map's edge, or else the end of the map's longest walk."""
        free = self.standable & ~self.doorways & (spaces > 0)
        if not free.any():
            return Square(self.layout.width // 2, self.layout.height // 2)
        parts = self._joined(self.steps & ~self._steps_across(DoorState.WINDOW))
        main = parts == np.bincount(parts[free]).argmax()
        free &= main
        mouths, count = ndimage.label(self.edge & main)
        if count:
            widest = mouths == np.bincount(mouths[mouths > 0]).argmax()
            outer_doors = self.crossings.any(axis=-1) & np.isin(spaces, spaces[widest])
            return self._nearest(self._mouth(widest, outer_doors), free)
        feet = self._feet_from(self._nearest(np.argwhere(free).mean(axis=0), free))
        return self._square(np.where(free, feet.round(3), -1).argmax().item())

    def _mouth(self, edge: Mask, doors: Mask) -> NDArray[np.float64]:
        """The row and column to come in by, on a stretch of the map's edge."""
        squares = np.argwhere(edge)
        is_straight = not np.ptp(squares, axis=0).all()
        if is_straight:
            return np.asarray(squares.mean(axis=0))
        # It runs around a yard or a field, so come in by the lowest door, or from below.
        toward = np.argwhere(doors)[-1] if doors.any() else np.divide(edge.shape, (1, 2))
        x, y = self._nearest(toward, edge)
        return np.array([y, x], dtype=float)

    def _nearest(self, row_and_column: NDArray[np.float64], among: Mask) -> Square:
        squares = np.argwhere(among)
        y, x = squares[np.hypot(*(squares - row_and_column).T).round(3).argmin()].tolist()
        return Square(x, y)

    def _feet_from(self, start: Square) -> NDArray[np.float64]:
        """How far each square is, with every door open."""
        if start not in self.layout:
            return np.full(self.floor.shape, math.inf)
        graph = self._graph(self.steps & ~self._steps_across(DoorState.WINDOW))
        feet = dijkstra(graph.tocsr(), indices=start.y * self.layout.width + start.x)
        return np.asarray(feet).reshape(self.floor.shape)

    def numbered(self, spaces: Labels, entrance: Square) -> Labels:
        nearest_first = spaces.ravel()[self._feet_from(entrance).round(3).argsort(None, "stable")]
        labels, first = np.unique(nearest_first[nearest_first > 0], return_index=True)
        numbers = np.zeros(spaces.max() + 1, dtype=np.int32)
        numbers[labels[first.argsort()]] = np.arange(1, len(labels) + 1)
        return numbers[spaces]

    def _steps_between(self, door: int, numbers: Labels) -> list[tuple[int, int]]:
        """The steps through a door from room to room, as pairs of indices, straight ones first."""
        steps = self.door_steps[door]
        steps = steps[self.steps.ravel()[steps]]
        steps = steps[STEP_FEET[steps % len(AROUND)].argsort(kind="stable")]
        pairs = np.stack([steps // len(AROUND), self.targets.ravel()[steps]], axis=1)
        rooms = numbers.ravel()[pairs]
        usable = (self.standable.ravel()[pairs] | self.split.ravel()[pairs]) & (rooms > 0)
        kept = usable.all(axis=1) & (rooms[:, 0] != rooms[:, 1])
        return [(here, there) for here, there in pairs[kept].tolist()]

    def leaves(self, numbers: Labels) -> list[tuple[int, ...]]:
        """For each door, those of its kind that stand end to end with it between the same rooms."""
        if not self.doors:
            return []
        kinds = [
            (
                place < len(self.layout.doors),
                door.state is DoorState.WINDOW,
                {
                    numbers.item(at)
                    for step in self._steps_between(place, numbers)[:1]
                    for at in step
                },
            )
            for place, door in enumerate(self.doors)
        ]
        ends = shapely.multipoints([door.ends for door in self.doors])
        touching = shapely.STRtree(ends).query(ends, predicate="dwithin", distance=_TOUCHING)
        alike = np.array([(a, b) for a, b in touching.T.tolist() if kinds[a] == kinds[b]])
        links = coo_array((np.ones(len(alike)), tuple(alike.T)), shape=(len(ends), len(ends)))
        groups = connected_components(links, directed=False)[1]
        return [tuple(np.flatnonzero(groups == group).tolist()) for group in groups]

    def ways(self, numbers: Labels, leaves: list[tuple[int, ...]]) -> dict[int, list[Way]]:
        ways: dict[int, list[Way]] = defaultdict(list)
        for group in dict.fromkeys(leaves):
            joined: set[frozenset[int]] = set()
            for place in group:
                door = place if place < len(self.layout.doors) else None
                for step in self._steps_between(place, numbers):
                    near, far = (numbers.item(index) for index in step)
                    if frozenset((near, far)) not in joined:
                        joined.add(frozenset((near, far)))
                        here, there = (self._clear_of_the_door(at, numbers) for at in step)
                        ways[near].append(Way(door, here, there, far))
                        ways[far].append(Way(door, there, here, near))
        return ways

    def _clear_of_the_door(self, index: int, numbers: Labels) -> Square:
        """That square, or if the door runs through it, the next one in its room."""
        at = self._square(index)
        if not self.split[at.y, at.x]:
            return at
        around = (self._square(near) for near in self.targets[at.y, at.x][_STRAIGHT_FIRST])
        room = numbers[at.y, at.x]
        clear = (Square(x, y) for x, y in around if self.standable[y, x] and numbers[y, x] == room)
        return next(clear, at)
