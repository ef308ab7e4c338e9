"""Which squares a picture shows, and how large."""

import math
from typing import NamedTuple

from bot.rules.model.squares import Point, Square
from bot.views.map_view import CLOSE_COLUMNS, SHOWN_WHOLE, MapView, MarkKind

WIDTH, GUTTER = 960, 48
"""In pixels. A phone shows it at about a third of this."""
_ROOM = WIDTH - GUTTER - 8
_LEAST_ROWS = 8
_EDGE, _MARGIN = 1, 2
"""In squares: what shows beyond all that must, and how much more does around a token."""


class Frame(NamedTuple):
    left: int
    top: int
    columns: int
    rows: int
    each: float
    """Pixels to the square."""

    @property
    def size(self) -> tuple[int, int]:
        return round(self.columns * self.each), round(self.rows * self.each)

    def corner(self, point: Point) -> Point:
        return (point[0] - self.left) * self.each, (point[1] - self.top) * self.each

    def center(self, square: Square) -> Point:
        return self.corner((square.x + 0.5, square.y + 0.5))

    def box(self, square: Square) -> tuple[float, float, float, float]:
        return *self.corner(square), *self.corner((square.x + 1, square.y + 1))

    def shows(self, square: Square) -> bool:
        return 0 <= square.x - self.left < self.columns and 0 <= square.y - self.top < self.rows

    def every(self, pixels: float) -> int:
        """How many squares it takes to fill that much."""
        return max(1, math.ceil(pixels / self.each))


def _span(values: list[int], least: int, most: int | None) -> tuple[int, int]:
    """The first square and how many, around these and within a map's side."""
    count = max(least, max(values) - min(values) + 1 + 2 * _EDGE)
    first = (min(values) + max(values) + 1 - count) // 2
    if most is None:
        return first, count
    return max(0, min(first, most - count)), min(count, most)


def _subject(view: MapView) -> list[Square]:
    """The squares that must be in the frame."""
    board = view.board
    if board and max(board.width, board.height) <= SHOWN_WHOLE:
        return [Square(0, 0), Square(board.width - 1, board.height - 1)]
    if view.focus:
        return list(view.focus)
    action = [token.at for token in view.tokens if not token.down] or [x.at for x in view.tokens]
    if not action:
        return list(view.whole().focus) or [Square(0, 0)]
    action += [engine.at for engine in view.engines]
    around = [at.plus(Square(side, side)) for at in action for side in (-_MARGIN, _MARGIN)]
    choices = (mark.at for mark in view.marks if mark.kind is MarkKind.CHOICE)
    return [*around, *choices, *view.news]


def around(view: MapView) -> Frame:
    board = view.board
    width, height = (board.width, board.height) if board else (None, None)
    xs, ys = map(list, zip(*_subject(view), strict=True))
    top, rows = _span(ys, _LEAST_ROWS, height)
    left, columns = _span(xs, max(CLOSE_COLUMNS, math.ceil(rows * 0.8)), width)
    top, rows = _span(ys, max(_LEAST_ROWS, columns * (2 if board else 1) // 3), height)
    return Frame(left, top, columns, rows, min(_ROOM / columns, _ROOM * 1.25 / rows, 96))
