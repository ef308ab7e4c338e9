"""The flat parts of a text map: each painted over the whole of it, to be shown where it belongs."""

import random
from collections.abc import Callable
from functools import lru_cache, partial

from PIL import Image, ImageChops, ImageDraw

Color = tuple[int, int, int]
Size = tuple[int, int]


def shade(color: Color, by: float) -> Color:
    red, green, blue = (max(0, min(255, round(part * by))) for part in color)
    return red, green, blue


def _mottled(
    size: Size, dark: Color, light: Color, grain: int, chance: random.Random
) -> Image.Image:
    small = max(2, size[0] // grain), max(2, size[1] // grain)
    noise = Image.frombytes("L", small, chance.randbytes(small[0] * small[1]))
    mix = noise.resize(size, Image.Resampling.BICUBIC)
    return Image.composite(Image.new("RGB", size, light), Image.new("RGB", size, dark), mix)


def _weathered(image: Image.Image, unit: int, chance: random.Random) -> Image.Image:
    for grain, depth in ((unit * 2, 215), (max(2, unit // 12), 232)):
        stains = _mottled(image.size, (depth,) * 3, (255,) * 3, grain, chance)
        image = ImageChops.multiply(image, stains)
    return image


def _blocks(
    color: Color,
    across: float,
    down: float,
    rounding: float,
    size: Size,
    unit: int,
    chance: random.Random,
) -> Image.Image:
    """Courses of flags, boards or cobbles, each so many squares in size."""
    image = Image.new("RGB", size, shade(color, 0.62))
    pen, width, height = ImageDraw.Draw(image), max(6, across * unit), max(6, down * unit)
    joint = max(1, unit // 48)
    for course in range(int(size[1] / height) + 1):
        x = 0.0 if across == down == 1 else -chance.random() * width
        while x < size[0]:
            box = (
                x + joint,
                course * height + joint,
                x + width - joint,
                (course + 1) * height - joint,
            )
            pen.rounded_rectangle(box, rounding * unit, shade(color, chance.uniform(0.9, 1.1)))
            x += width
    return _weathered(image, unit, chance)


def _flecked(
    dark: Color,
    light: Color,
    fleck: tuple[float, float],
    size: Size,
    unit: int,
    chance: random.Random,
) -> Image.Image:
    """With blades of grass, pebbles or ripples."""
    image = _mottled(size, dark, light, unit, chance)
    pen = ImageDraw.Draw(image)
    for _ in range(min(20_000, 9 * size[0] * size[1] // unit**2)):
        x, y, length = (
            chance.uniform(0, size[0]),
            chance.uniform(0, size[1]),
            chance.uniform(0.5, 1),
        )
        end = (
            x + (fleck[0] * length + chance.uniform(-0.03, 0.03)) * unit,
            y + fleck[1] * length * unit,
        )
        pen.line([(x, y), end], shade(light, chance.choice((0.8, 1.12))), max(1, unit // 30))
    return image


def _carpet(size: Size, unit: int, chance: random.Random) -> Image.Image:
    image = _mottled(size, (122, 30, 38), (146, 42, 48), unit // 2, chance)
    pen = ImageDraw.Draw(image)
    for y in range(0, size[1], unit):
        for x in range(0, size[0], unit):
            pen.regular_polygon(
                (x + unit / 2, y + unit / 2, unit / 6), 4, 45, outline=(190, 140, 70)
            )
    return image


Painter = Callable[[Size, int, random.Random], Image.Image]
PAINTERS: dict[str, Painter] = {
    "stone": partial(_blocks, (158, 154, 146), 1, 1, 0.06),
    "cobbles": partial(_blocks, (160, 152, 140), 0.36, 0.25, 0.09),
    "wood": partial(_blocks, (176, 132, 88), 2.5, 0.25, 0),
    "wall": partial(_blocks, (82, 80, 88), 0.6, 1 / 3, 0.04),
    "grass": partial(_flecked, (86, 122, 62), (116, 150, 78), (0, -0.14)),
    "road": partial(_flecked, (150, 124, 88), (174, 148, 108), (0.04, 0.03)),
    "water": partial(_flecked, (44, 96, 132), (66, 128, 162), (0.3, 0)),
    "carpet": _carpet,
    "chasm": partial(_flecked, (84, 74, 68), (128, 114, 100), (0.03, 0.3)),
}


@lru_cache(maxsize=len(PAINTERS))
def texture(floor: str, size: Size, unit: int) -> Image.Image:
    """One floor over a whole map, whatever is on the map. It is shared, so draw on a copy."""
    return PAINTERS[floor](size, unit, random.Random(floor))  # noqa: S311
