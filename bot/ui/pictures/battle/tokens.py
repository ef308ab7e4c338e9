"""Fighters' tokens. A side has a shape as well as a color."""

import math
from collections.abc import Iterator

from PIL import Image, ImageDraw

from bot.rules.model.squares import Point
from bot.ui.pictures import faces, lettering, palette
from bot.ui.pictures.battle.frame import Frame
from bot.views.map_view import Token

_SIDES = (
    (0, "#2f6fd6"),
    (4, "#c0362c"),
    (6, "#6b7280"),
    (5, "#1f8a5b"),
    (8, "#8a4fc7"),
    (7, "#a86412"),
)
"""The corners of each side's shape, where none is a circle, and its color."""
_LEAST, _MOST = 50, 72
"""A token's width in pixels, so that its letters can be read however wide the view."""
_LEAST_ON_A_MAP = 14
_LEAST_FOR_A_FACE = 40
"""A narrower token needs all its room for its letters."""
_RINGS = 12
_SMOOTHING = 3
_INK = "#101116"


def place(image: Image.Image, frame: Frame, tokens: list[Token], *, on_a_map: bool) -> None:
    """On a map each keeps to its square, since it would otherwise seem to be in a wall.

    On open ground each is large enough to read, and one that would cover another stands off.
    """
    least = _LEAST_ON_A_MAP if on_a_map else _LEAST
    width = round(max(least, min(_MOST, frame.each * (0.94 if frame.each > _LEAST else 1.04))))
    for token in (x for x in tokens if any(map(frame.shows, x.fills))):
        _place_large(image, frame, token, width)
    small = [token for token in tokens if not token.fills and frame.shows(token.at)]
    small.sort(key=lambda token: (token.down, not token.up))
    spots = [(token, frame.center(token.at)) for token in small]
    for token, (x, y) in reversed(spots if on_a_map else _stood_off(image, spots, width)):
        sprite = _sprite(token, width)
        image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)


def _stood_off(
    image: Image.Image, spots: list[tuple[Token, Point]], width: int
) -> list[tuple[Token, Point]]:
    """Where each is drawn, with a line from there to where it stands."""
    pen = ImageDraw.Draw(image)
    moved: list[tuple[Token, Point]] = []

    def is_free(at: Point) -> bool:
        fits = all(width / 2 <= at[n] <= image.size[n] - width / 2 for n in (0, 1))
        return fits and all(math.dist(at, other) >= width * 0.94 for _, other in moved)

    for token, true in spots:
        at = true if token.down else next(filter(is_free, _around(true, width)), true)
        moved.append((token, at))
        if at != true:
            pen.line([true, at], palette.TEXT, 3)
            pen.circle(true, 6, palette.TEXT, _INK, 2)
    return moved


def _place_large(image: Image.Image, frame: Frame, token: Token, least: int) -> None:
    """Over the middle of its squares. One that is squeezed is drawn as wide as it has room for."""
    xs, ys = zip(*map(frame.center, token.fills), strict=True)
    across = math.isqrt(len(token.fills))
    sprite = _sprite(token, max(least, round(frame.each * across * 0.94)))
    left = sum(xs) / len(xs) - sprite.width / 2
    top = sum(ys) / len(ys) - sprite.height / 2
    image.paste(sprite, (round(left), round(top)), sprite)


def _around(center: Point, width: int) -> Iterator[Point]:
    yield center
    for ring in range(1, _RINGS):
        for turn in (n * math.tau / (8 * ring) for n in range(8 * ring)):
            reach = (ring + 1) * width / 2
            yield center[0] + reach * math.sin(turn), center[1] - reach * math.cos(turn)


def _tag(pen: ImageDraw.ImageDraw, at: Point, label: str, size: float, color: str) -> None:
    """A label on a plate of its side's color, so that it can be read over any face."""
    across = lettering.width(label, size) / 2 + size * 0.25
    box = at[0] - across, at[1] - size / 2, at[0] + across, at[1] + size / 2
    pen.rounded_rectangle(box, size * 0.3, color, _INK, round(size * 0.06))
    pen.text(at, label, "white", lettering.font(round(size)), "mm")


def _sprite(token: Token, width: int) -> Image.Image:
    unit = width * _SMOOTHING
    sprite = Image.new("RGBA", (round(width * 1.5) * _SMOOTHING,) * 2)
    pen, middle = ImageDraw.Draw(sprite), sprite.width / 2
    corners, color = _SIDES[token.side % len(_SIDES)]

    def shape(radius: float, fill: str, pen: ImageDraw.ImageDraw = pen) -> None:
        if corners == 4:
            box = [middle + side * radius * unit * 0.94 for side in (-1, -1, 1, 1)]
            pen.rounded_rectangle(box, unit * (radius - 0.32), fill)
        elif corners:
            pen.regular_polygon((middle, middle, radius * unit * 1.1), corners, fill=fill)
        else:
            pen.circle((middle, middle), radius * unit, fill)

    def write(at: Point, text: str, size: float, fill: str) -> None:
        pen.text(at, text, fill, lettering.font(round(size * unit)), "mm")

    if token.up:
        shape(0.64, _INK)
        shape(0.61, palette.GOLD)
    shape(0.42 if token.down else 0.51, _INK)
    if not token.down:
        shape(0.47, palette.TEXT)
    shape(0.38 if token.down else 0.42, "#45474f" if token.down else color)
    size = (0.58, 0.5, 0.38, 0.3)[min(4, len(token.label)) - 1] * (0.8 if token.down else 1)
    has_room = width >= _LEAST_FOR_A_FACE and not token.down
    if face := token.face and has_room and faces.sized(token.face, round(unit * 0.88)):
        shape(0.47, color)
        cut = Image.new("L", sprite.size)
        shape(0.4, "white", ImageDraw.Draw(cut))
        left = round(middle - face.width / 2)
        box = left, left, left + face.width, left + face.height
        sprite.paste(face, box, cut.crop(box))
        _tag(pen, (middle, middle + unit * 0.22), token.label, min(size, 0.36) * unit, color)
    else:
        write((middle, middle), token.label, size, palette.MUTED if token.down else "white")
    if token.down:
        ends = [middle + side * unit * 0.34 for side in (-1, 1, 1, -1)]
        pen.line(ends, palette.RED, round(unit * 0.06))
    for dot in range(0 if token.down else token.worst):
        at = middle + (dot - (token.worst - 1) / 2) * unit * 0.24, middle + unit * 0.46
        pen.circle(at, unit * 0.125, palette.WOUNDS[token.worst - 1], _INK, round(unit * 0.035))
    for side, mark in ((1, token.stance[:1]), (-1, "?" if token.unseen else "")):
        if mark and not token.down:
            at = middle + side * unit * 0.42, middle - unit * 0.42
            pen.circle(at, unit * 0.23, palette.TEXT, _INK, round(unit * 0.03))
            write(at, mark, 0.34, _INK)
    return sprite.reduce(_SMOOTHING)
