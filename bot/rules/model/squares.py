"""Squares of 5 ft, named as in a spreadsheet from A1 at the top left."""

import math
import re
from collections.abc import Collection
from typing import Annotated, NamedTuple

from pydantic import Field

FEET = 5
_NAME = re.compile(r"\s*(-?)([A-Za-z]{1,2})\s?(-?[0-9]{1,3})\s*")
_POINTS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
Coordinate = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Point = tuple[float, float]
"""In squares, for what need not be at a square's center."""


class Square(NamedTuple):
    x: Coordinate
    y: Coordinate

    @classmethod
    def named(cls, text: str) -> "Square | None":
        if not (match := _NAME.fullmatch(text)):
            return None
        letters = enumerate(reversed(match[2].upper()))
        column = sum((ord(letter) - ord("@")) * 26**n for n, letter in letters)
        return cls(-column if match[1] else column - 1, int(match[3]) - 1)

    @property
    def name(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def plus(self, offset: "Square") -> "Square":
        return Square(self.x + offset.x, self.y + offset.y)

    def steps_to(self, other: "Square") -> int:
        """1 for each of the eight squares around it."""
        return max(abs(self.x - other.x), abs(self.y - other.y))


def column_name(x: int) -> str:
    """Open ground goes on to the left of column A."""
    if x < 0:
        return f"-{column_name(-x - 1)}"
    return (column_name(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def span_name(filled: Collection[Square]) -> str:
    """Such as "C3", or "C3 to D4" for a body that fills several."""
    xs, ys = zip(*filled, strict=True)
    first = Square(min(xs), min(ys))
    last = Square(max(xs), max(ys))
    return first.name if first == last else f"{first.name} to {last.name}"


def middle(filled: Collection[Square]) -> Point:
    xs, ys = zip(*filled, strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def feet_between(a: Point, b: Point) -> float:
    return FEET * math.dist(a, b)


def heading(start: Point, toward: Point) -> Point:
    """Of length 1. East, if the two are one."""
    length = math.dist(start, toward)
    return ((toward[0] - start[0]) / length, (toward[1] - start[1]) / length) if length else (1, 0)


def compass(start: Point, toward: Point) -> str:
    """One of the eight points, such as "northeast". The top of a map is north."""
    angle = math.atan2(toward[0] - start[0], start[1] - toward[1])
    return _POINTS[round(4 * angle / math.pi) % len(_POINTS)]


def ahead(start: Point, way: Point, feet: float) -> Point:
    return start[0] + way[0] * feet / FEET, start[1] + way[1] * feet / FEET


def nearest(point: Point) -> Square:
    return Square(round(point[0]), round(point[1]))


def yards(feet: float) -> int:
    return round(feet / 3)
