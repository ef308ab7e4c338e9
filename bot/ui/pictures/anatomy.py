"""The outline of each Hit Location, on a figure that faces the viewer.

The origin is the top of the head. The character's left is the viewer's right, at positive x.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.model.vocabulary import Location
from bot.ui.pictures.canvas import Point, between


class Part(NamedTuple):
    outline: list[Point]
    wound_at: Point
    shield_at: Point


def _flipped(point: Point) -> Point:
    return -point[0], point[1]


def _rounded(corners: Sequence[Point]) -> list[Point]:
    """Chaikin's corner cutting, which turns a few corners into a smooth curve."""
    points = list(corners)
    for cut in (0.22, 0.25):
        sides = zip(points, [*points[1:], points[0]], strict=True)
        points = [between(start, end, share) for start, end in sides for share in (cut, 1 - cut)]
    return points


def _symmetric(half: Sequence[Point]) -> list[Point]:
    return _rounded([*half, *map(_flipped, reversed(half))])


# fmt: off
_MIDDLE_AND_LEFT = {
    Location.HEAD: Part(
        _symmetric([(8, 0), (15, 8), (14, 23), (6, 34)]), (0, 16), (19, 9)),
    Location.NECK: Part(
        _symmetric([(3, 37), (8, 33), (9, 40), (16, 45), (4, 49)]), (0, 41), (18, 36)),
    Location.UPPER_TORSO: Part(
        _symmetric([(5, 52), (19, 47), (26, 49), (26, 68), (22, 89), (19, 92)]),
        (-2, 70), (15, 64)),
    Location.LOWER_TORSO: Part(
        _symmetric([(17, 95), (21, 95), (22, 107), (25, 119), (15, 124), (4, 134)]),
        (-2, 111), (14, 105)),
    Location.LEFT_ARM: Part(
        _rounded([(29, 48), (39, 50), (45, 62), (47, 84), (54, 98), (58, 121), (57, 124),
                  (49, 127), (47, 125), (37, 102), (34, 89), (29, 72)]),
        (43, 91), (38, 63)),
    Location.LEFT_HAND: Part(
        _rounded([(49, 130), (59, 126), (69, 135), (68, 139), (64, 137), (66, 151),
                  (57, 155), (51, 144)]),
        (58, 140), (46, 152)),
    Location.LEFT_LEG: Part(
        _rounded([(3, 138), (15, 127), (26, 122), (28, 143), (25, 170), (27, 187), (23, 212),
                  (22, 215), (13, 215), (12, 212), (8, 188), (8, 171)]),
        (17, 176), (16, 147)),
    Location.LEFT_FOOT: Part(
        _rounded([(12, 218), (23, 217), (25, 224), (37, 230), (36, 236), (13, 236), (10, 233)]),
        (20, 227), (42, 224)),
}
# fmt: on

PARTS = _MIDDLE_AND_LEFT | {
    location.mirrored: Part(
        [_flipped(point) for point in part.outline],
        _flipped(part.wound_at),
        _flipped(part.shield_at),
    )
    for location, part in _MIDDLE_AND_LEFT.items()
    if location.side
}
