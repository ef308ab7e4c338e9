"""Routes across any ground, from floods that a command's many questions share."""

import math
from itertools import chain

from cachetools import LRUCache, cached

from bot.rules.ground.floods import Flood, Gathering, Route, StepGraph, open_feet, straight_steps
from bot.rules.ground.ground import NEAR_FEET, Ground
from bot.rules.model.squares import FEET, Square

Squares = frozenset[Square]
_A_FEW_STEPS = 60
"""In feet. A flood costs the square of how far it goes, so a short one is tried first."""
_TOLL = 1e6
"""In feet, more than any way round."""


class Pathfinder:
    """Remembers its last few floods. Each state of play has one, so they go when that does."""

    def __init__(self) -> None:
        self._graph = cached(LRUCache(4))(self._make_graph)
        self._flood = cached(LRUCache(8))(self._make_flood)
        self._gathering = cached(LRUCache(32))(self._make_gathering)

    def route(
        self, ground: Ground, start: Square, ends: Squares, barred: Squares, *, crowd: bool = False
    ) -> Route | None:
        """The shortest way to any of `ends` that crosses none of `barred`.

        Args:
            ground: What it crosses.
            start: The mover's square.
            ends: The squares that would do.
            barred: The squares that cannot be crossed.
            crowd: Whether many movers want these ends, so that one flood from there serves all.
        """
        if start in ends:
            return Route.of(start, [])
        if not ends:
            return None
        barred -= {start}
        nearest = min(ends, key=lambda end: (round(open_feet(start, end), 3), end))
        at_least = open_feet(start, nearest)
        graph = self.graph(ground, start, barred)
        if nearest in graph and graph.straight_route(start, nearest, at_least):
            return Route(start, nearest, at_least, lambda: straight_steps(start, nearest))
        for limit in (_A_FEW_STEPS, NEAR_FEET):
            if at_least <= limit and (
                route := self._flood(ground, start, barred, limit).route_to_any(ends)
            ):
                return route
        if ground.is_endless:
            return _straight_on(self._flood(ground, start, barred, NEAR_FEET), start, nearest)
        if crowd:
            return self._gathering(ground, ends, barred).route_from(start)
        return self._flood(ground, start, barred, math.inf).route_to_any(ends)

    def avoidable(
        self, ground: Ground, start: Square, ends: Squares, barred: Squares, hazards: Squares
    ) -> Squares:
        """All of the hazards but the fewest that a way to any of `ends` must cross."""
        if not (hazards and ends) or self.route(ground, start, ends, barred | hazards):
            return hazards
        graph = self.graph(ground, start, barred - {start}).tolling(hazards, _TOLL)
        route = Flood(graph, start, math.inf).route_to_any(ends)
        return hazards - {step.square for step in route.steps} if route else frozenset()

    def graph(self, ground: Ground, start: Square, barred: Squares) -> StepGraph:
        """The steps around a square. On a map that is the whole map, wherever the square is."""
        return self._graph(ground, start if ground.is_endless else ground.middle, barred)

    def _make_graph(self, ground: Ground, around: Square, barred: Squares) -> StepGraph:
        return ground.step_graph(around, NEAR_FEET).barring(barred)

    def _make_flood(self, ground: Ground, start: Square, barred: Squares, limit: float) -> Flood:
        return Flood(self.graph(ground, start, barred), start, limit)

    def _make_gathering(self, ground: Ground, ends: Squares, barred: Squares) -> Gathering:
        return Gathering(self._graph(ground, ground.middle, barred), ends)


def _straight_on(near: Flood, start: Square, end: Square) -> Route | None:
    """On open ground: around whoever is near, and from the rim of the flood in a straight line."""
    if open_feet(start, end) < NEAR_FEET / 2:
        return None  # The flood has been all around it, so foes shut it in.
    line = straight_steps(start, end)
    rim = next(step for step in line if step.feet > NEAR_FEET - 2 * FEET or step.square == end)
    if near.feet_to(rim.square) == math.inf:
        beyond = near.reached(beyond=NEAR_FEET - 2 * FEET)
        detour = min(beyond, key=lambda step: step.feet + open_feet(step.square, end), default=None)
        if not detour:
            return None
        rim = detour
    feet = near.feet_to(rim.square)
    return Route(
        start,
        end,
        feet + open_feet(rim.square, end),
        lambda: chain(near.steps_to(rim.square), straight_steps(rim.square, end, feet)),
    )
