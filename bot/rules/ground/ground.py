"""Open, endless ground. A map answers the same questions."""

import math
from collections.abc import Collection, Container, Iterator

import numpy as np

from bot.rules.ground.floods import AROUND, SLACK, STEP_FEET, Flood, StepGraph
from bot.rules.model import squares
from bot.rules.model.squares import FEET, Point, Square

NEAR_FEET = 170
"""A fast Sprint. Few questions need a flood that goes farther."""
STEP_HEIGHT = FEET
"""A walker takes ground that rises no more than it runs, as stairs do."""
_WIDEST_FEET = 500
_MIDDLE = Square(12, 12)


class Ground:
    """Ground with nothing in the way."""

    is_endless = True
    is_flat = True

    def step_graph(self, around: Square, feet: float) -> StepGraph:
        """The steps that can be taken, at least within that much movement of a square."""
        radius = math.ceil(min(feet, _WIDEST_FEET) / FEET)
        side = 2 * radius + 1
        plain = np.broadcast_to(STEP_FEET, (side, side, len(AROUND)))
        return StepGraph(plain, Square(around.x - radius, around.y - radius))

    def holds(self, square: Square) -> bool:
        """Whether someone can stand there."""
        return True

    def is_clear(self, a: Point, b: Point) -> bool:
        """Whether sight, a shot or a blast passes from one to the other."""
        return True

    def is_passable(self, a: Point, b: Point) -> bool:
        """Whether a body or an arm passes from one to the other, which a window forbids."""
        return True

    def gives_cover(self, shooter: Square, target: Square) -> bool:
        return False

    def drop(self, square: Square) -> int:
        """The feet that someone who is forced there falls."""
        return 0

    def level(self, square: Square) -> int:
        """Its feet above the floor. A drop's is negative."""
        return 0

    def can_step(self, here: Square, there: Square) -> bool:
        """Whether a walker gets from one square to the next."""
        is_level = abs(self.level(there) - self.level(here)) <= STEP_HEIGHT
        return is_level and self.holds(there) and self.is_passable(here, there)

    def is_water(self, square: Square) -> bool:
        return False

    def is_low(self, square: Square) -> bool:
        """Whether it holds a low obstacle."""
        return False

    def reachable(
        self, start: Square, feet: float, barred: Collection[Square]
    ) -> dict[Square, float]:
        """Each square within that much movement, with what it takes."""
        others = set(barred) - {start}
        flood = Flood(self.step_graph(start, feet).barring(others), start, feet)
        return {square: spent for square, spent in flood.reached() if square not in others}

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

    def straight(self, start: Square, way: Point, feet: float) -> Iterator[Square]:
        """The squares along a line, up to the first thing in the way. A fall is the last."""
        here = start
        for tenth in range(1, int(feet * 2) + 1):
            square = squares.nearest(squares.ahead(start, way, tenth / 2))
            if square == here or squares.feet_between(start, square) > feet + SLACK:
                continue
            if not (self.is_passable(here, square) and (self.holds(square) or self.drop(square))):
                return
            rise = self.level(square) - self.level(here)
            if rise > STEP_HEIGHT:
                return
            yield (here := square)
            if self.drop(square) or rise <= -STEP_HEIGHT:
                return

    def free_near(self, square: Square, taken: Container[Square]) -> Square | None:
        """The nearest square to stand on that is not taken. None if the ground is full."""
        free = (at for at in self._nearest_first(square) if at not in taken and self.holds(at))
        return next(free, None)

    def _nearest_first(self, square: Square) -> Iterator[Square]:
        yield square
        flood = Flood(self.step_graph(square, NEAR_FEET), square, NEAR_FEET)
        yield from (step.square for step in flood.reached())


OPEN = Ground()
