"""The outline of each Hit Location, on each kind of body, which faces the viewer.

The origin is the top of the head. The character's left is the viewer's right, at positive x.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.model.bodies import Body
from bot.rules.model.vocabulary import Location
from bot.ui.pictures.canvas import Point, between


class Part(NamedTuple):
    outline: list[Point]
    wound_at: Point
    shield_at: Point = (0, 0)


class Figure(NamedTuple):
    parts: dict[Location, Part]
    sides_at: Point | None = None
    """Where the word Left goes, on a body that has sides."""
    tail: Sequence[Point] = ()
    """It is no Hit Location, and is armored as the lower torso is."""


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
_HUMAN = {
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
_FOUR_LEGGED = {
    Location.HEAD: Part(
        _symmetric([(4, 9), (9, 8), (18, -4), (20, 14), (22, 26), (10, 35), (6, 46), (2, 47)]),
        (0, 22)),
    Location.NECK: Part(
        _symmetric([(3, 50), (9, 48), (13, 36), (18, 33), (17, 46), (19, 57), (4, 61)]), (0, 54)),
    Location.UPPER_TORSO: Part(
        _symmetric([(5, 64), (19, 60), (24, 70), (25, 95), (20, 118), (17, 121)]), (0, 90)),
    Location.LOWER_TORSO: Part(
        _symmetric([(15, 124), (19, 124), (18, 138), (23, 160), (17, 177), (5, 182)]), (0, 151)),
    Location.LEFT_ARM: Part(
        _rounded([(26, 68), (40, 72), (46, 62), (48, 46), (50, 43), (58, 44), (59, 47), (59, 68),
                  (48, 90), (28, 97)]),
        (44, 80)),
    Location.LEFT_HAND: Part(
        _rounded([(49, 40), (46, 30), (49, 20), (56, 17), (63, 22), (64, 32), (59, 41)]), (55, 29)),
    Location.LEFT_LEG: Part(
        _rounded([(22, 138), (40, 136), (54, 148), (50, 168), (57, 180), (57, 192), (55, 195),
                  (48, 195), (46, 192), (45, 184), (35, 172), (25, 172), (26, 158)]),
        (39, 153)),
    Location.LEFT_FOOT: Part(
        _rounded([(47, 198), (57, 198), (62, 207), (61, 217), (53, 221), (46, 216), (44, 206)]),
        (53, 209)),
}
_TAIL = _rounded([(-5, 185), (5, 185), (8, 202), (5, 220), (-6, 236), (-5, 219), (-8, 202)])
_WINGED = {
    Location.HEAD: Part(
        _symmetric([(5, 22), (11, 27), (12, 38), (7, 47), (1, 55)]), (0, 36)),
    Location.NECK: Part(
        _symmetric([(1, 59), (9, 49), (10, 59), (14, 69), (4, 73)]), (0, 64)),
    Location.UPPER_TORSO: Part(
        _symmetric([(4, 76), (15, 72), (19, 84), (19, 104), (17, 116), (14, 118)]), (0, 96)),
    Location.LOWER_TORSO: Part(
        _symmetric([(13, 121), (17, 121), (15, 138), (9, 153), (3, 158)]), (0, 137)),
    Location.LEFT_ARM: Part(
        _rounded([(18, 73), (28, 62), (33, 42), (40, 36), (46, 62), (58, 96), (50, 100), (53, 118),
                  (42, 112), (41, 130), (32, 118), (26, 130), (21, 114), (22, 86)]),
        (36, 88)),
    Location.LEFT_HAND: Part(
        _rounded([(42, 33), (50, 16), (66, 0), (66, 22), (70, 30), (66, 46), (70, 58), (64, 68),
                  (67, 84), (60, 92), (49, 61)]),
        (57, 42)),
    Location.LEFT_LEG: Part(
        _rounded([(19, 134), (28, 142), (32, 158), (30, 176), (29, 179), (24, 179), (22, 165),
                  (12, 155), (17, 144)]),
        (24, 156)),
    Location.LEFT_FOOT: Part(
        _rounded([(24, 182), (30, 182), (43, 190), (42, 195), (33, 192), (35, 206), (30, 207),
                  (26, 194), (19, 202), (16, 198)]),
        (28, 191)),
}
_TAIL_FEATHERS = _symmetric([(2, 161), (7, 159), (9, 180), (14, 214), (7, 210), (2, 226)])
_FORMLESS = {
    Location.HEAD: Part(
        _symmetric([(6, 24), (20, 31), (28, 48), (27, 55), (6, 52)]), (0, 39)),
    Location.NECK: Part(
        _symmetric([(6, 55), (29, 58), (32, 70), (24, 84), (6, 79)]), (0, 67)),
    Location.UPPER_TORSO: Part(
        _symmetric([(7, 82), (21, 88), (25, 106), (20, 126), (7, 133)]), (0, 107)),
    Location.LOWER_TORSO: Part(
        _symmetric([(6, 136), (19, 131), (20, 156), (14, 186), (4, 192)]), (0, 160)),
    Location.LEFT_ARM: Part(
        _rounded([(25, 87), (35, 72), (45, 84), (53, 104), (52, 128), (38, 134), (23, 127),
                  (28, 106)]),
        (40, 107)),
    Location.LEFT_HAND: Part(
        _rounded([(47, 81), (55, 74), (52, 58), (57, 42), (66, 38), (61, 56), (68, 74), (64, 90),
                  (55, 100)]),
        (59, 80)),
    Location.LEFT_LEG: Part(
        _rounded([(22, 130), (38, 137), (53, 131), (58, 152), (56, 172), (38, 178), (18, 185),
                  (23, 156)]),
        (39, 156)),
    Location.LEFT_FOOT: Part(
        _rounded([(16, 189), (38, 181), (57, 175), (68, 190), (64, 202), (48, 200), (44, 214),
                  (34, 212), (30, 202), (8, 203), (6, 195)]),
        (42, 193)),
}
# fmt: on


def _with_its_right(middle_and_left: dict[Location, Part]) -> dict[Location, Part]:
    return middle_and_left | {
        location.mirrored: Part(
            [_flipped(point) for point in part.outline],
            _flipped(part.wound_at),
            _flipped(part.shield_at),
        )
        for location, part in middle_and_left.items()
        if location.side
    }


def _heading(along: float) -> float:
    """A serpent's line swings to and fro about straight down."""
    return 1.62 * math.cos(3.3 * math.pi * along - 0.5)


def _on_the_serpent(along: float, across: float) -> Point:
    """`along` runs from 0 at the snout to 1 at the tip, and `across` from -1 to 1."""
    stride = 470 * along / 100
    headings = [_heading(along * (step + 0.5) / 100) for step in range(100)]
    x = -21 + stride * sum(map(math.sin, headings))
    y = 14 + stride * sum(map(math.cos, headings))
    head = 4.5 * math.exp(-(((along - 0.045) / 0.022) ** 2))
    girth = 7.5 + head + 6 * math.sin(math.pi * along)
    reach = across * min(girth, 2 + 70 * math.sqrt(along), 0.5 + 55 * (1 - along))
    return x + reach * math.cos(_heading(along)), y - reach * math.sin(_heading(along))


def _segment(start: float, end: float, edges: tuple[float, float] = (-1, 1)) -> Part:
    steps = [start + (end - 0.004 - start) * step / 16 for step in range(17)]
    near, far = ([_on_the_serpent(along, edge) for along in steps] for edge in edges)
    return Part([*near, *reversed(far)], _on_the_serpent((start + end) / 2, sum(edges) / 2))


_BELLY, _BACK = (-1, -0.08), (0.08, 1)
_SERPENT = {
    Location.HEAD: _segment(0, 0.075),
    Location.NECK: _segment(0.075, 0.17),
    Location.UPPER_TORSO: _segment(0.17, 0.28),
    Location.LEFT_ARM: _segment(0.28, 0.4, _BELLY),
    Location.RIGHT_ARM: _segment(0.28, 0.4, _BACK),
    Location.LOWER_TORSO: _segment(0.4, 0.53),
    Location.LEFT_HAND: _segment(0.53, 0.64, _BELLY),
    Location.RIGHT_HAND: _segment(0.53, 0.64, _BACK),
    Location.LEFT_LEG: _segment(0.64, 0.78, _BELLY),
    Location.RIGHT_LEG: _segment(0.64, 0.78, _BACK),
    Location.RIGHT_FOOT: _segment(0.78, 0.89),
    Location.LEFT_FOOT: _segment(0.89, 1),
}

FIGURES = {
    Body.HUMAN: Figure(_with_its_right(_HUMAN), (54, 192)),
    Body.FOUR_LEGGED: Figure(_with_its_right(_FOUR_LEGGED), (52, 116), _TAIL),
    Body.SERPENT: Figure(_SERPENT),
    Body.WINGED: Figure(_with_its_right(_WINGED), (54, 162), _TAIL_FEATHERS),
    Body.FORMLESS: Figure(_with_its_right(_FORMLESS), (52, 226)),
}
