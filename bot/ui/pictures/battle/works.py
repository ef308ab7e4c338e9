"""Raised ground and siege engines."""

from collections.abc import Iterator

from PIL import ImageDraw

from bot.rules.model.squares import FEET, Point, Square
from bot.ui.pictures import lettering, palette
from bot.ui.pictures.battle.frame import Frame
from bot.views.map_view import Board, EngineMark

_SIDES = ((0, -1), (-1, 0), (1, 0), (0, 1))
_INK, _TIMBER, _CHARRED, _ROPE = "#101116", "#c98f4e", "#6b625a", "#f3ead2"


def raised_ground(pen: ImageDraw.ImageDraw, board: Board, frame: Frame) -> None:
    """Higher is lighter. A face has a rim and a shadow, and each level says its height."""
    shown = {at: feet for at, feet in board.heights.items() if frame.shows(at)}
    for square, feet in shown.items():
        left, top, right, bottom = map(round, frame.box(square))
        box = left, top, max(left, right - 1), max(top, bottom - 1)
        pen.rectangle(box, (236, 224, 196, min(190, 70 + 4 * feet)))
    faces = [face for square in shown for face in _faces(board, frame, square)]
    for (start, end), (x, y), fall in faces:
        for spread in (0.08, 0.16, 0.26) if fall > FEET else (0.08,):
            dx = x * spread * frame.each
            dy = y * spread * frame.each
            beyond = [(end[0] + dx, end[1] + dy), (start[0] + dx, start[1] + dy)]
            pen.polygon([start, end, *beyond], (10, 8, 14, 60))
    for edge, _, fall in faces:
        pen.line(edge, (40, 32, 24), max(1, round(frame.each * (0.07 if fall > FEET else 0.025))))
    font = lettering.font(round(max(18, min(26, frame.each * 0.36))))
    for square in _one_of_each_area(shown):
        text = f"{shown[square]} ft"
        pen.text(frame.center(square), text, _INK, font, "mm", stroke_width=2, stroke_fill=_ROPE)


def _faces(
    board: Board, frame: Frame, square: Square
) -> Iterator[tuple[tuple[Point, Point], tuple[int, int], int]]:
    """Each edge that the ground falls away from, which way, and by how much. Fog shows none."""
    left, top, right, bottom = frame.box(square)
    for x, y in _SIDES:
        beside = Square(square.x + x, square.y + y)
        if not (0 <= beside.x < board.width and 0 <= beside.y < board.height):
            continue
        fall = board.heights[square] - board.heights.get(beside, 0)
        if fall > 0 and not (board.fog and board.fog[beside.y * board.width + beside.x]):
            start = right if x > 0 else left, bottom if y > 0 else top
            end = left if x < 0 else right, top if y < 0 else bottom
            yield (start, end), (x, y), fall


def _one_of_each_area(heights: dict[Square, int]) -> Iterator[Square]:
    """The first square of each stretch of ground that is all at one height."""
    left = dict(heights)
    for first in heights:
        if first not in left:
            continue
        yield first
        feet = left.pop(first)
        frontier = [first]
        while frontier:
            at = frontier.pop()
            for beside in (Square(at.x + x, at.y + y) for x, y in _SIDES):
                if left.get(beside) == feet:
                    del left[beside]
                    frontier.append(beside)


def engine(pen: ImageDraw.ImageDraw, mark: EngineMark, frame: Frame) -> None:
    """From above: a ballista is a great bow, and a catapult a frame with an arm."""
    middle = frame.center(mark.at)
    size = max(26, frame.each * 0.5)

    def at(x: float, y: float) -> Point:
        return middle[0] + x * size, middle[1] + y * size

    def beam(color: str, width: float, *points: Point) -> None:
        line = [at(*point) for point in points]
        pen.line(line, _INK, round(size * (width + 0.12)), "curve")
        pen.line(line, color, round(size * width), "curve")

    wood = _CHARRED if mark.wrecked else _TIMBER
    if mark.throws:
        beam(wood, 0.16, (0, -0.6), (0.8, -0.6), (0.8, 0.6), (-0.8, 0.6), (-0.8, -0.6), (0, -0.6))
        beam(wood, 0.2, (-0.4, 0), (0.9, 0))
        cup = palette.STEEL_EDGE if mark.loaded else _INK
        pen.circle(at(-0.45, 0), size * 0.36, wood, _INK, 2)
        pen.circle(at(-0.45, 0), size * 0.22, cup)
    else:
        beam(_ROPE, 0.05, (0.1, -0.9), (-0.6 if mark.loaded else 0.1, 0), (0.1, 0.9))
        beam(wood, 0.24, (-0.9, 0), (0.8, 0))
        beam(wood, 0.18, (0.1, -0.92), (0.42, -0.5), (0.52, 0), (0.42, 0.5), (0.1, 0.92))
        if mark.loaded:
            beam(palette.STEEL_EDGE, 0.08, (-0.6, 0), (1, 0))
    if mark.wrecked:
        beam(palette.RED, 0.12, (-0.8, -0.8), (0.8, 0.8))
        beam(palette.RED, 0.12, (-0.8, 0.8), (0.8, -0.8))
