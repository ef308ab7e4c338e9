"""Night over a map, with its pools of light, its flames and its smoke."""

import random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.rules.model.squares import Point
from bot.ui.pictures.battle.frame import Frame
from bot.views.map_view import Board, Glow

_TINTS = ((62, 70, 108), (168, 142, 122), (255, 240, 208))
"""What darkness, dim light and good light multiply the ground by."""
_COARSE = 6
"""Pixels to the square at which soft things are worked out, before they are enlarged."""
_HALO = (104, 62, 14)
_FLAME = (
    *((0, -1), (0.2, -0.55), (0.5, -0.15), (0.62, 0.3), (0.45, 0.75), (0, 0.95)),
    *((-0.45, 0.75), (-0.62, 0.3), (-0.48, -0.3), (-0.25, -0.05), (-0.22, -0.55)),
)


def shade(ground: Image.Image, board: Board, glow: Glow, frame: Frame) -> None:
    """Darken the ground by its light, and warm it around each flame."""
    if not glow.levels:
        return
    levels = Image.frombytes("P", (board.width, board.height), glow.levels)
    levels.putpalette([channel for tint in _TINTS for channel in tint])
    box = frame.left, frame.top, frame.left + frame.columns, frame.top + frame.rows
    coarse = _coarse(frame)
    tint = levels.crop(box).convert("RGB").resize(coarse.size, Image.Resampling.NEAREST)
    halos = Image.new("RGB", coarse.size)
    pen = ImageDraw.Draw(halos)
    for square in (*glow.lights, *glow.fire):
        pen.circle(coarse.center(square), 1.2 * _COARSE, _HALO)
    lit = ImageChops.multiply(ground, _softened(tint, 0.55, ground))
    ground.paste(ImageChops.screen(lit, _softened(halos, 1, ground)))


def smoke(ground: Image.Image, glow: Glow, frame: Frame) -> None:
    """Billows, each with a curl so that it does not rest on color."""
    squares = list(filter(frame.shows, glow.smoke))
    if not squares:
        return
    coarse = _coarse(frame)
    billows = Image.new("L", coarse.size)
    pen = ImageDraw.Draw(billows)
    for square in squares:
        chance = random.Random(square.name)  # noqa: S311
        radius = _COARSE * chance.uniform(0.6, 0.8)
        pen.circle(coarse.center(square), radius, chance.randint(175, 230))
    ground.paste((150, 152, 160), mask=_softened(billows, 0.2, ground))
    pen = ImageDraw.Draw(ground, "RGBA")
    size = frame.each * 0.24
    for x, y in map(frame.center, squares):
        box = x - size, y - size, x + size, y + size
        pen.arc(box, 150, 400, (236, 238, 244, 150), max(1, round(frame.each * 0.05)))


def fire(pen: ImageDraw.ImageDraw, glow: Glow, frame: Frame) -> None:
    for square in filter(frame.shows, glow.fire):
        pen.rectangle(frame.box(square), (226, 84, 22, 96))
        _flame(pen, frame.center(square), frame.each * 0.38)


def lights(pen: ImageDraw.ImageDraw, glow: Glow, frame: Frame) -> None:
    """Each is at its square's corner, so that it leaves a token's label in view."""
    for x, y in map(frame.center, filter(frame.shows, glow.lights)):
        _flame(pen, (x + frame.each * 0.36, y - frame.each * 0.36), max(11, frame.each * 0.27))


def _flame(pen: ImageDraw.ImageDraw, center: Point, size: float) -> None:
    x, y = center
    outer = [(x + across * size, y + down * size) for across, down in _FLAME]
    inner = [(x + across * size / 2, y + (down + 0.7) * size / 2) for across, down in _FLAME]
    pen.polygon(outer, "#ff8a24", "#4a1c06", 2)
    pen.polygon(inner, "#fff0a8")


def _coarse(frame: Frame) -> Frame:
    return frame._replace(each=_COARSE)


def _softened(coarse: Image.Image, squares: float, ground: Image.Image) -> Image.Image:
    blurred = coarse.filter(ImageFilter.GaussianBlur(squares * _COARSE))
    return blurred.resize(ground.size, Image.Resampling.BILINEAR)
