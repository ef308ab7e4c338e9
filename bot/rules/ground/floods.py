"""Shortest ways across a grid of squares, found by scipy's Dijkstra."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from bot.rules.model.squares import FEET, Square

Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]

AROUND = ((1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1))
"""The eight ways to step. The last four are the opposites of the first four."""
OPPOSITE = (4, 5, 6, 7, 0, 1, 2, 3)
STEP_FEET = np.array([FEET * math.hypot(*way) for way in AROUND])
SLACK = 1e-6
"""Sums of diagonals that differ by less than this are equal."""
_WAYS = np.zeros((3, 3), dtype=int)
"""Each way's place in `AROUND`, by its x and y."""
_WAYS[tuple(np.transpose(AROUND))] = range(len(AROUND))


class Step(NamedTuple):
    square: Square
    feet: float
    """Of movement, from the start of the route."""


@dataclass(frozen=True)
class Route:
    """A way from one square to another. Its steps, which may be thousands, are traced on demand."""

    start: Square
    end: Square
    feet: float
    trace: Callable[[], Iterable[Step]]

    @classmethod
    def of(cls, start: Square, steps: list[Step]) -> Self:
        end, feet = steps[-1] if steps else (start, 0)
        return cls(start, end, feet, lambda: steps)

    @cached_property
    def steps(self) -> list[Step]:
        return list(self.trace())

    @property
    def goes_anywhere(self) -> bool:
        return self.end != self.start

    def up_to(self, count: int) -> "Route":
        """Its first steps."""
        return Route.of(self.start, self.steps[:count])

    def onward_from(self, square: Square | None) -> "Route | None":
        """What is left of it from one of its squares. None from any other."""
        steps = [Step(self.start, 0), *self.steps]
        for done, (here, spent) in enumerate(steps):
            if here == square:
                return Route.of(here, [Step(at, feet - spent) for at, feet in self.steps[done:]])
        return None


def straight_steps(start: Square, end: Square, feet: float = 0) -> Iterator[Step]:
    """The steps nearest the straight line, across open floor, after `feet` already covered."""
    count = start.steps_to(end)
    here = start
    for taken in range(1, count + 1):
        there = Square(
            start.x + round((end.x - start.x) * taken / count),
            start.y + round((end.y - start.y) * taken / count),
        )
        feet += FEET * math.dist(here, there)
        yield Step(there, feet)
        here = there


def open_feet(a: Square, b: Square) -> float:
    """The movement that it takes to get from one to the other across open floor."""
    short, long = sorted((abs(a.x - b.x), abs(a.y - b.y)))
    return FEET * (long + short * (math.sqrt(2) - 1))


@lru_cache(maxsize=8)
def neighbors(height: int, width: int) -> NDArray[np.int32]:
    """For each square and way to step, the index of the square there. Off the edge, its own."""
    own = np.arange(height * width, dtype=np.int32).reshape(height, width)
    padded = np.pad(own, 1, constant_values=-1)
    shifted = [padded[1 + y : 1 + y + height, 1 + x : 1 + x + width] for x, y in AROUND]
    found = np.stack(shifted, axis=-1)
    return np.where(found < 0, own[..., None], found)


class StepGraph:
    """The feet that each step takes on a rectangle of squares, or infinity where there is none."""

    def __init__(self, feet: Floats, corner: Square) -> None:
        """`feet` is indexed by row, column and way. `corner` is the top left square."""
        self.feet = feet
        self.corner = corner
        self.height: int = feet.shape[0]
        self.width: int = feet.shape[1]

    def __contains__(self, square: Square) -> bool:
        x, y = square.x - self.corner.x, square.y - self.corner.y
        return 0 <= x < self.width and 0 <= y < self.height

    def index(self, square: Square) -> int:
        return (square.y - self.corner.y) * self.width + square.x - self.corner.x

    def square(self, index: int) -> Square:
        y, x = divmod(index, self.width)
        return Square(x + self.corner.x, y + self.corner.y)

    def barring(self, squares: Iterable[Square]) -> "StepGraph":
        """The same graph, with no way on from these squares."""
        return self.tolling(squares, math.inf)

    def tolling(self, squares: Iterable[Square], toll: float) -> "StepGraph":
        """The same graph, where each step on from these squares takes that many feet more."""
        feet = self.feet.copy()
        feet.reshape(-1, len(AROUND))[[self.index(at) for at in squares if at in self]] += toll
        return StepGraph(feet, self.corner)

    @cached_property
    def matrix(self) -> csr_array:
        size = self.height * self.width
        targets = neighbors(self.height, self.width).ravel()
        row_starts = np.arange(0, targets.size + 1, len(AROUND), dtype=np.int32)
        return csr_array((self.feet.ravel(), targets, row_starts), shape=(size, size))

    @cached_property
    def backward(self) -> csr_array:
        return self.matrix.T.tocsr()

    def straight_route(self, start: Square, end: Square, feet: float) -> Iterator[Step] | None:
        """The straight way, if nothing on it makes it longer than `feet`."""
        count = start.steps_to(end)
        if not count or feet > open_feet(start, end) + SLACK:
            return None
        taken = np.arange(count + 1)
        xs = np.rint((end.x - start.x) * taken / count).astype(int) + start.x - self.corner.x
        ys = np.rint((end.y - start.y) * taken / count).astype(int) + start.y - self.corner.y
        ways = _WAYS[xs[1:] - xs[:-1], ys[1:] - ys[:-1]]
        is_free = self.feet[ys[:-1], xs[:-1], ways].sum() <= feet + SLACK
        return straight_steps(start, end) if is_free else None


class Flood:
    """The shortest way from one square to every other that is within a limit.

    `feet` holds the length of each, by the square's index in the graph.
    """

    def __init__(self, graph: StepGraph, start: Square, limit: float) -> None:
        self._graph = graph
        self._start = start
        self.feet, self._came_from = dijkstra(
            graph.matrix, indices=graph.index(start), limit=limit + SLACK, return_predecessors=True
        )

    def feet_to(self, square: Square) -> float:
        """Infinity for a square that the flood did not reach."""
        if square not in self._graph:
            return math.inf
        return float(self.feet[self._graph.index(square)])

    def reached(self, beyond: float = -1) -> Iterator[Step]:
        """Each square that is more than `beyond` feet away, the nearest first."""
        indices = np.flatnonzero(np.isfinite(self.feet) & (self.feet > beyond))
        order = np.lexsort((indices % self._graph.width, self.feet[indices].round(3)))
        for index in indices[order].tolist():
            yield Step(self._graph.square(index), self.feet.item(index))

    def route_to_any(self, ends: Iterable[Square]) -> Route | None:
        """To the one that takes least movement. None if the flood reached none of them."""
        feet, end = min((round(self.feet_to(at), 3), at) for at in ends)
        if feet == math.inf:
            return None
        return Route(self._start, end, self.feet_to(end), lambda: self.steps_to(end))

    def steps_to(self, end: Square) -> Iterable[Step]:
        if straight := self._graph.straight_route(self._start, end, self.feet_to(end)):
            return straight
        indices = list(_chain(self._came_from, self._graph.index(end)))[-2::-1]
        return (Step(self._graph.square(index), self.feet.item(index)) for index in indices)


class Gathering:
    """The shortest way from every square to the nearest of some ends: a flood run backward."""

    def __init__(self, graph: StepGraph, ends: Collection[Square]) -> None:
        self._graph = graph
        self.feet, self._next, self._end = dijkstra(
            graph.backward,
            indices=sorted(map(graph.index, ends)),
            min_only=True,
            return_predecessors=True,
        )

    def route_from(self, start: Square) -> Route | None:
        graph, first = self._graph, self._graph.index(start)
        feet = self.feet.item(first)
        if feet == math.inf:
            return None
        end = graph.square(self._end.item(first))

        def trace() -> Iterable[Step]:
            onward = _chain(self._next, self._next.item(first))
            around = (Step(graph.square(at), feet - self.feet.item(at)) for at in onward)
            return graph.straight_route(start, end, feet) or around

        return Route(start, end, feet, trace)


def _chain(links: NDArray[np.int32], index: int) -> Iterator[int]:
    """Follow Dijkstra's predecessors, which end in a negative number."""
    while index >= 0:
        yield index
        index = links.item(index)
