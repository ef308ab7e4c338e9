"""A card to draw on, measured in units of about one pixel on a phone."""

import math
from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.ui.pictures import lettering, palette

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

WIDTH = 360
LEFT, RIGHT = 14, WIDTH - 14
PIXELS_PER_UNIT = 2
_SUPERSAMPLING = 2
_SCALE = PIXELS_PER_UNIT * _SUPERSAMPLING
_CORNER = 10


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, height * _SCALE), palette.CARD)
        self._pen = ImageDraw.Draw(self._image)

    def text(
        self, at: Point, text: str, size: float, color: str = palette.TEXT, align: str = "l"
    ) -> None:
        """Write with capitals centered on `at`'s height. `align` is "l", "m" or "r"."""
        baseline = (at[0] * _SCALE, (at[1] + size * 0.355) * _SCALE)
        self._pen.text(baseline, text, color, lettering.font(round(size * _SCALE)), f"{align}s")

    def box(
        self, box: Box, radius: float, fill: str | None, edge: str | None = None, weight: float = 1
    ) -> None:
        corners = [round(side * _SCALE) for side in box]
        self._pen.rounded_rectangle(corners, round(radius * _SCALE), fill, edge, _pixels(weight))

    def disc(self, at: Point, radius: float, fill: str | None, edge: str | None = None) -> None:
        x, y = at
        self._pen.circle((x * _SCALE, y * _SCALE), radius * _SCALE, fill, edge, _pixels(1))

    def line(self, points: Sequence[Point], color: str, weight: float = 1) -> None:
        self._pen.line(_scaled(points), color, _pixels(weight))
        for point in points:
            self.disc(point, weight / 2 - 0.5 / _SCALE, color)

    def dashes(self, points: Sequence[Point], color: str, weight: float, dash: float) -> None:
        travelled = 0.0
        for start, end in pairwise(points):
            length = math.dist(start, end)
            for n in range(int(travelled / dash), int((travelled + length) / dash) + 1):
                if length and n % 2 == 0:
                    shares = ((edge * dash - travelled) / length for edge in (n, n + 1))
                    ends = [between(start, end, min(1, max(0, share))) for share in shares]
                    self._pen.line(_scaled(ends), color, _pixels(weight))
            travelled += length

    def shape(
        self, points: Sequence[Point], fill: str | None, edge: str | None = None, weight: float = 1
    ) -> None:
        if fill:
            self._pen.polygon(_scaled(points), fill)
        if edge:
            self.line([*points, points[0]], edge, weight)

    def hatch(self, points: Sequence[Point], color: str) -> None:
        """Stripe the inside of a shape."""
        xs, ys = zip(*_scaled(points), strict=True)
        left, top = int(min(xs)), int(min(ys))
        across, down = int(max(xs)) - left + 1, int(max(ys)) - top + 1
        mask = Image.new("L", (across, down))
        pen = ImageDraw.Draw(mask)
        pen.polygon([(x - left, y - top) for x, y in zip(xs, ys, strict=True)], 255)
        for x in range(0, across + down, 7 * _SCALE):
            pen.line([(x + _SCALE, -_SCALE), (x - down - _SCALE, down + _SCALE)], 0, 3 * _SCALE)
        self._image.paste(color, (left, top), mask)

    def png(self) -> bytes:
        image = self._image.reduce(_SUPERSAMPLING)
        mask = Image.new("L", self._image.size)
        whole = (0, 0, mask.width - 1, mask.height - 1)
        ImageDraw.Draw(mask).rounded_rectangle(whole, _CORNER * _SCALE, 255)
        image.putalpha(mask.reduce(_SUPERSAMPLING))
        file = BytesIO()
        # Harder compression costs more time than the smaller upload saves.
        image.save(file, "PNG", compress_level=2)
        return file.getvalue()


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def placed(points: Sequence[Point], at: Point, scale: float = 1) -> list[Point]:
    return [(at[0] + x * scale, at[1] + y * scale) for x, y in points]


def star(at: Point, tips: int, outer: float, inner: float) -> list[Point]:
    turns = ((n * math.pi / tips, inner if n % 2 else outer) for n in range(2 * tips))
    return placed([(reach * math.sin(turn), -reach * math.cos(turn)) for turn, reach in turns], at)


def _scaled(points: Sequence[Point]) -> list[Point]:
    return placed(points, (0, 0), _SCALE)


def _pixels(units: float) -> int:
    return round(units * _SCALE)
