"""Open, endless ground, and finding a way across any ground."""

import heapq
import math
from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from bot.rules.model import squares
from bot.rules.model.squares import FEET, Point, Square

AROUND = tuple(
    sorted(((x, y) for x in (1, 0, -1) for y in (0, 1, -1) if x or y), key=lambda d: math.hypot(*d))
)
_MOST_SEARCHED = 6000
_MIDDLE = Square(12, 12)


class Step(NamedTuple):
    square: Square
    feet: float
    """Of movement, from the start of the route."""


class Ground:
    """With nothing in the way. A map answers the same questions."""

    def steps(self, square: Square) -> Iterable[tuple[Square, float]]:
        """Where one step can lead, and the feet of movement that it takes."""
        return ((Square(square.x + x, square.y + y), FEET * math.hypot(x, y)) for x, y in AROUND)

    def holds(self, square: Square) -> bool:
        """Whether someone can stand there."""
        return True

    def is_clear(self, a: Point, b: Point) -> bool:
        """Whether sight, a shot or a blast passes from one to the other."""
        return True

    def gives_cover(self, shooter: Square, target: Square) -> bool:
        return False

    def drop(self, square: Square) -> int:
        """The feet that someone who is forced there falls."""
        return 0

    def is_water(self, square: Square) -> bool:
        return False

    def route(
        self,
        start: Square,
        goal: Square,
        arrives: Callable[[Square], bool],
        barred: Container[Square],
    ) -> list[Step] | None:
        """The shortest way to a square at or near `goal` that `arrives` accepts."""
        came: dict[Square, tuple[Square, float]] = {start: (start, 0)}
        queue = [(0.0, 0.0, start)]
        while queue and len(came) < self.most_searched:
            *_, here = heapq.heappop(queue)
            if arrives(here):
                return _traced(came, start, here)
            for square, feet in self.steps(here):
                total = came[here][1] + feet
                if square not in barred and total < came.get(square, (here, math.inf))[1] - 1e-6:
                    came[square] = here, total
                    # Of equal ways, the one nearest the straight line.
                    rank = round(total + _least_feet(square, goal), 3)
                    heapq.heappush(queue, (rank, math.dist(square, goal), square))
        return None

    def reachable(
        self, start: Square, feet: float, barred: Container[Square]
    ) -> dict[Square, float]:
        """Each square within that much movement, with what it takes."""
        found: dict[Square, float] = {}
        queue = [(0.0, start)]
        while queue and len(found) < _MOST_SEARCHED:
            spent, here = heapq.heappop(queue)
            if here in found:
                continue
            found[here] = spent
            for square, step in self.steps(here):
                if square not in found and square not in barred and spent + step <= feet + 1e-6:
                    heapq.heappush(queue, (spent + step, square))
        return found

    def as_known(self, seen: int) -> "Ground":
        """As someone who has seen only these squares would plan a route across it."""
        return self

    def has_seen(self, seen: int, square: Square) -> bool:
        return True

    def start(self, *, of_the_party: bool) -> Square | None:
        """Where a side begins, if the ground says."""
        return None

    @property
    def middle(self) -> Square:
        return _MIDDLE

    @property
    def most_searched(self) -> int:
        return _MOST_SEARCHED

    def straight(self, start: Square, way: Point, feet: float) -> Iterator[Square]:
        """The squares along a line, up to the first thing in the way. A drop is the last."""
        here = start
        for tenth in range(1, int(feet * 2) + 1):
            square = squares.nearest(squares.ahead(start, way, tenth / 2))
            if square == here or squares.feet_between(start, square) > feet + 1e-6:
                continue
            if not (self.is_clear(here, square) and (self.holds(square) or self.drop(square))):
                return
            yield (here := square)
            if self.drop(square):
                return

    def free_near(self, square: Square, taken: Container[Square]) -> Square:
        found = self.route(square, square, lambda one: one not in taken and self.holds(one), ())
        return found[-1].square if found else square


def _least_feet(a: Square, b: Square) -> float:
    short, long = sorted((abs(a.x - b.x), abs(a.y - b.y)))
    return FEET * (long + short * (math.sqrt(2) - 1))


def _traced(came: dict[Square, tuple[Square, float]], start: Square, end: Square) -> list[Step]:
    steps = []
    while end != start:
        steps.append(Step(end, came[end][1]))
        end = came[end][0]
    return steps[::-1]


OPEN = Ground()
