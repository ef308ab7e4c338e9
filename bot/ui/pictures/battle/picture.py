"""The whole picture, from the ground up. It brings its own dark card, so any theme suits it."""

import math
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from bot.rules.model.squares import Point, Square, column_name
from bot.ui.pictures import lettering, palette
from bot.ui.pictures.battle import frame as framing
from bot.ui.pictures.battle import glow, marks, tokens, works
from bot.ui.pictures.battle.floors import texture
from bot.ui.pictures.battle.frame import GUTTER, Frame
from bot.ui.pictures.battle.scenery import Scenery
from bot.ui.pictures.battle.walls import straightened
from bot.ui.pictures.picture import alt_text
from bot.views.map_view import Board, DoorState, Floor, MapView, Terrain

_FOG, _OPEN_GROUND = (20, 21, 26), (62, 74, 62)
_PAINT = {
    Terrain.FLOOR: ((158, 154, 146, 255), ""),
    Terrain.ROUGH: ((120, 92, 48, 170), "::"),
    Terrain.WATER: ((44, 110, 170, 200), "~"),
    Terrain.DROP: ((12, 12, 16, 235), "v"),
    Terrain.RAISED: ((158, 154, 146, 255), ""),
    Terrain.LOW: ((122, 78, 44, 235), "="),
    Terrain.WALL: ((66, 64, 72, 255), "#"),
}
_DOOR_COLORS = {
    DoorState.LOCKED: palette.RED,
    DoorState.WINDOW: "#9fd4f0",
    DoorState.SECRET: "#c9a0ff",
}
_LETTERS = 27
_LONGEST_SIDE = 1600


def draw(view: MapView) -> tuple[bytes, str]:
    """A JPEG, and its alt text."""
    frame, board = framing.around(view), view.board
    ground = _background(board, frame) if board else Image.new("RGB", frame.size, _OPEN_GROUND)
    pen = ImageDraw.Draw(ground, "RGBA")
    if board:
        _features(pen, board, frame)
        works.raised_ground(pen, board, frame)
    _grid(pen, frame)
    if board:
        glow.shade(ground, board, view.glow, frame)
    _ranges(pen, frame, view.near, view.far, filled=not view.glow.levels)
    if board:
        _fog(ground, board, frame)
        _doors(pen, board, frame)
    for engine in view.engines:
        works.engine(pen, engine, frame)
    glow.smoke(ground, view.glow, frame)
    glow.fire(pen, view.glow, frame)
    marks.under_tokens(ground, frame, view)
    _weapons_and_spots(pen, view, frame)
    tokens.place(ground, frame, view.tokens, on_a_map=board is not None)
    marks.cursor(pen, frame, view)
    glow.lights(pen, view.glow, frame)
    image = Image.new("RGB", (ground.width + GUTTER + 8, ground.height + GUTTER + 8), palette.CARD)
    image.paste(ground, (GUTTER, GUTTER))
    _names(ImageDraw.Draw(image), frame)
    image.save(file := BytesIO(), "JPEG", quality=84, subsampling=0)
    lines = (*view.who, *view.things)
    return file.getvalue(), alt_text(["A map.", *(f"{line.removesuffix('.')}." for line in lines)])


@lru_cache(maxsize=4)
def _scenery(rows: tuple[str, ...], floor: Floor, width: int, height: int) -> Image.Image:
    unit = max(8, min(96, _LONGEST_SIDE // max(width, height)))
    if rows:
        return Scenery(rows, floor, unit).drawn()
    return texture(floor, (width * unit, height * unit), unit)


def _background(board: Board, frame: Frame) -> Image.Image:
    whole = board.picture(_FOG) or _scenery(board.rows, board.floor, board.width, board.height)
    across = whole.width / board.width
    down = whole.height / board.height
    left, top = frame.left * across, frame.top * down
    box = left, top, left + frame.columns * across, top + frame.rows * down
    return whole.resize(frame.size, Image.Resampling.BILINEAR, box).convert("RGB")


def _fog(ground: Image.Image, board: Board, frame: Frame) -> None:
    if board.fog:
        box = frame.left, frame.top, frame.left + frame.columns, frame.top + frame.rows
        unseen = Image.frombytes("L", (board.width, board.height), board.fog).crop(box)
        ground.paste(_FOG, mask=unseen.resize(ground.size, Image.Resampling.NEAREST))


def _features(pen: ImageDraw.ImageDraw, board: Board, frame: Frame) -> None:
    font = lettering.font(max(8, round(frame.each * 0.6)))
    for square, terrain in board.painted.items():
        color, mark = _PAINT[terrain]
        pen.rectangle(frame.box(square), color)
        pen.text(frame.center(square), mark, (255, 255, 255, 150), font, "mm")
    walls = [[frame.corner(point) for point in wall] for wall in straightened(board.walls())]
    for ink, width in (((16, 16, 20), 0.16), ((232, 226, 210), 0.06)):
        for wall in walls:
            pen.line(wall, ink, max(1, round(frame.each * width)))


def _doors(pen: ImageDraw.ImageDraw, board: Board, frame: Frame) -> None:
    """An open one stands out from its hinge, a broken one is two stumps, and a window is panes."""
    for ends, state in board.doors:
        (x, y), (far_x, far_y) = map(frame.corner, ends)
        dx, dy = far_x - x, far_y - y
        leaves = [((x, y), (far_x, far_y))]
        if state is DoorState.OPEN:
            leaves = [((x, y), (x + 0.25 * dx - 0.6 * dy, y + 0.25 * dy + 0.6 * dx))]
        elif state is DoorState.BROKEN:
            leaves = [
                ((x, y), (x + dx / 5, y + dy / 5)),
                ((far_x - dx / 5, far_y - dy / 5), (far_x, far_y)),
            ]
        elif state is DoorState.WINDOW:
            panes = ((0, 0.28), (0.36, 0.64), (0.72, 1))
            leaves = [((x + dx * a, y + dy * a), (x + dx * b, y + dy * b)) for a, b in panes]
        wood = _DOOR_COLORS.get(state, "#e0a050")
        for color, width in (("#24180e", 0.26), (wood, 0.15)):
            for leaf in leaves:
                pen.line(leaf, color, max(2, round(frame.each * width)))
        if state is DoorState.SECRET:
            font = lettering.font(round(max(16, frame.each * 0.6)))
            middle = x + dx / 2, y + dy / 2
            pen.text(middle, "S", wood, font, "mm", stroke_width=3, stroke_fill="#24180e")


def _grid(pen: ImageDraw.ImageDraw, frame: Frame) -> None:
    (width, height), step = frame.size, frame.every(12)
    for column in range(0, frame.columns, step):
        pen.line([(column * frame.each, 0), (column * frame.each, height)], (0, 0, 0, 56), 2)
    for row in range(0, frame.rows, step):
        pen.line([(0, row * frame.each), (width, row * frame.each)], (0, 0, 0, 56), 2)


def _ranges(
    pen: ImageDraw.ImageDraw, frame: Frame, near: list[Square], far: list[Square], *, filled: bool
) -> None:
    """Each is outlined so that it does not rest on color. By night, a fill would pass for light."""
    ink = (255, 222, 120, 230) if filled else (170, 214, 255, 150)
    for area, tint, weight in (({*near, *far}, 22, 2), (set(near), 26, 4)):
        for square in filter(frame.shows, area):
            left, top, right, bottom = frame.box(square)
            if filled:
                box = left, top, max(left, right - 1), max(top, bottom - 1)
                pen.rectangle(box, (255, 240, 190, tint))
            edges = {
                (-1, 0): (left, top, left, bottom),
                (1, 0): (right, top, right, bottom),
                (0, -1): (left, top, right, top),
                (0, 1): (left, bottom, right, bottom),
            }
            for (x, y), edge in edges.items():
                if (square.x + x, square.y + y) not in area:
                    pen.line(edge, ink, weight)


def _weapons_and_spots(pen: ImageDraw.ImageDraw, view: MapView, frame: Frame) -> None:
    size = max(18, frame.each * 0.36)
    for x, y in map(frame.center, view.weapons):
        blade: list[Point] = [(x - size, y + size), (x + size, y - size)]
        guard: list[Point] = [
            (x - size * 0.85, y + size * 0.05),
            (x - size * 0.05, y + size * 0.85),
        ]
        for color, width in (("#101116", 12), (palette.STEEL_EDGE, 6)):
            pen.line(blade, color, width)
            pen.line(guard, color, width)
    for name, square in view.spots.items():
        x, y = frame.center(square)
        pen.regular_polygon((x, y, 12), 3, 180, palette.TEAL, "#101116")
        text = lettering.fit(lettering.writable(name), _LETTERS, 260)
        font = lettering.font(_LETTERS)
        pen.text((x, y - 36), text, palette.TEAL, font, "ms", stroke_width=4, stroke_fill="#101116")


def _names(pen: ImageDraw.ImageDraw, frame: Frame) -> None:
    font = lettering.font(_LETTERS)
    longest = max(len(column_name(x)) for x in (frame.left, frame.left + frame.columns))
    for x in range(frame.left, frame.left + frame.columns, frame.every(14 + 19 * longest)):
        at = GUTTER + frame.center(Square(x, 0))[0], GUTTER / 2
        pen.text(at, column_name(x), palette.TEXT, font, "mm")
    for y in range(frame.top, frame.top + frame.rows, frame.every(math.ceil(_LETTERS * 1.25))):
        pen.text(
            (GUTTER / 2, GUTTER + frame.center(Square(0, y))[1]),
            str(y + 1),
            palette.TEXT,
            font,
            "mm",
        )
