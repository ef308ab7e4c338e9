"""Walls, made ready to draw."""

import math
from collections import defaultdict
from itertools import pairwise

from bot.rules.model.squares import Point
from bot.views.map_view import Wall

_DECIMALS = 4


def straightened(walls: list[Wall]) -> list[Wall]:
    """Each straight run as one line, so that no seam shows where a secret door is."""
    runs: dict[tuple[float, ...], list[Wall]] = defaultdict(list)
    for wall in walls:
        points: list[Point] = [(round(x, _DECIMALS), round(y, _DECIMALS)) for x, y in wall]
        for start, end in map(sorted, pairwise(points)):
            bearing = math.atan2(end[1] - start[1], end[0] - start[0])
            offset = start[1] * math.cos(bearing) - start[0] * math.sin(bearing)
            runs[round(bearing, 3), round(offset, 2)].append([start, end])
    joined: list[Wall] = []
    for _, stretches in sorted(runs.items()):
        first, *rest = sorted(stretches)
        joined.append(first)
        for start, end in rest:
            if _lies_on(start, *joined[-1]):
                joined[-1][1] = max(end, joined[-1][1])
            else:
                joined.append([start, end])
    return joined


def _lies_on(point: Point, start: Point, end: Point) -> bool:
    return math.isclose(math.dist(start, point) + math.dist(point, end), math.dist(start, end))
