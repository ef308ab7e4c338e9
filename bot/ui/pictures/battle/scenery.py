"""A text map, drawn: its floors, then its walls, then what stands on it."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from bot.rules.ground import furniture
from bot.rules.ground.floods import AROUND
from bot.rules.model.squares import Point, Square
from bot.ui.pictures.battle.floors import PAINTERS, Color, shade, texture
from bot.views.map_view import UNSEEN, Floor

_FLOORS = {",": "grass", ";": "road", "-": "wood", "%": "carpet", "~": "water", "v": "chasm"}
_NATURAL = {"grass", "road", "water", "chasm"}
_WIDE_BLUR = 8
"""In pixels."""
_OAK, _STONE, _LEAF = (122, 78, 44), (176, 174, 168), (46, 92, 52)


class Scenery:
    """Chance is seeded by floor and by square, so uncovering a square leaves the rest as it was."""

    def __init__(self, rows: Sequence[str], floor: Floor, unit: int) -> None:
        self._floor = floor
        self._floors = {**dict.fromkeys(".123456789", floor.value), **_FLOORS}
        self._unit = unit
        self._chance = random.Random(0)  # noqa: S311
        self._size = len(rows[0]) * unit, len(rows) * unit
        self._symbols = {
            Square(x, y): symbol
            for y, row in enumerate(rows)
            for x, symbol in enumerate(row)
            if symbol != UNSEEN
        }
        self._fringe = {
            Square(x, y)
            for y, row in enumerate(rows)
            for x, symbol in enumerate(row)
            if symbol == UNSEEN
            and any(near[max(0, x - 1) : x + 2].strip() for near in rows[max(0, y - 1) : y + 2])
        }
        self._image = texture(floor, self._size, unit).copy()
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def drawn(self) -> Image.Image:
        under = {square: self._floor_under(square) for square in (*self._symbols, *self._fringe)}
        for floor in PAINTERS:
            if floor != self._floor:
                self._lay(floor, [square for square in under if under[square] == floor])
        self._shadow(self._where("#"), 0.16, 170)
        self._shadow(self._where("TI=o"), 0.28, 90)
        self._lay("wall", self._where("#"))
        things = {":": self._rubble, '"': self._bush, "=": self._table, "o": self._round}
        things |= {"*": self._fire, "I": self._pillar, "T": self._tree}
        for symbol, thing in things.items():
            for square in self._where(symbol):
                self._chance.seed(square.name)
                thing(square, under[square])
        return self._image

    def _where(self, symbols: str) -> list[Square]:
        return [square for square, symbol in self._symbols.items() if symbol in symbols]

    def _floor_under(self, square: Square) -> str:
        """What stands on the floor takes the floor that is around it.

        So does the fringe of the fog, or a river would have a bank where sight of it ends.
        """
        symbol = self._symbols.get(square, UNSEEN)
        if symbol in self._floors or symbol == "#":
            return self._floors.get(symbol, self._floor)
        around = (self._symbols.get(Square(square.x + x, square.y + y), "#") for x, y in AROUND)
        if symbol != UNSEEN:
            usual = "grass" if symbol in 'T"' else self._floor
            return furniture.floor_among(around, self._floor) or usual
        counts = Counter(self._floors[near] for near in around if near in self._floors)
        return counts.most_common(1)[0][0] if counts else self._floor

    def _mask(self, squares: list[Square]) -> tuple[Image.Image, tuple[int, int, int, int]]:
        """A mask of the squares, and the box that it fills. It is no larger than a blur needs."""
        unit = self._unit
        xs, ys = zip(*squares, strict=True)
        left = max(0, min(xs) - 1)
        top = max(0, min(ys) - 1)
        right = min(self._size[0] // unit, max(xs) + 2)
        bottom = min(self._size[1] // unit, max(ys) + 2)
        mask = Image.new("L", (right - left, bottom - top))
        for x, y in squares:
            mask.putpixel((x - left, y - top), 255)
        mask = mask.resize((mask.width * unit, mask.height * unit), Image.Resampling.NEAREST)
        return mask, (left * unit, top * unit, right * unit, bottom * unit)

    def _blurred(self, mask: Image.Image, squares: float) -> Image.Image:
        """A wide blur looks the same on a smaller copy, and is quicker there."""
        radius = self._unit * squares
        shrink = math.gcd(self._unit, 4) if radius > _WIDE_BLUR else 1
        soft = mask.reduce(shrink).filter(ImageFilter.GaussianBlur(radius / shrink))
        return soft.resize(mask.size, Image.Resampling.BILINEAR)

    def _lay(self, floor: str, squares: list[Square]) -> None:
        if not squares:
            return
        mask, box = self._mask(squares)
        if floor in _NATURAL:
            mask = self._blurred(mask, 0.2).point(lambda level: max(0, min(255, (level - 100) * 9)))
        if floor not in {"grass", "road"}:
            rim = self._blurred(mask, 1 / 22).point(lambda level: min(200, level * 3))
            self._image.paste((28, 24, 22), box, rim)
        self._image.paste(texture(floor, self._size, self._unit).crop(box), box, mask)
        if floor == "chasm":
            inside = self._blurred(mask, 0.4)
            depth = inside.point(lambda level: max(0, min(225, (level - 135) * 2)))
            self._image.paste((14, 14, 22), box, ImageChops.multiply(depth, mask))

    def _shadow(self, squares: list[Square], spread: float, depth: int) -> None:
        if squares:
            mask, box = self._mask(squares)
            soft = self._blurred(mask, spread).point(lambda level: level * depth // 255)
            self._image.paste((10, 8, 14), box, soft)

    def _at(self, square: Square, x: float = 0, y: float = 0) -> Point:
        return (square.x + 0.5 + x) * self._unit, (square.y + 0.5 + y) * self._unit

    def _disc(self, at: Point, radius: float, color: Color, *, edged: bool = True) -> None:
        edge = shade(color, 0.5) if edged else None
        self._pen.circle(at, radius * self._unit, color, edge, max(1, self._unit // 28))

    def _scattered(self, square: Square, count: int, within: float) -> Iterator[Point]:
        for _ in range(count):
            yield self._at(square, *(self._chance.uniform(-within, within) for _ in "xy"))

    def _rock(self, at: Point, radius: float) -> None:
        turns = (n * math.tau / 7 for n in range(7))
        reaches = ((turn, radius * self._unit * self._chance.uniform(0.8, 1.1)) for turn in turns)
        outline = [(at[0] + r * math.cos(turn), at[1] + r * math.sin(turn)) for turn, r in reaches]
        color = shade(_STONE, self._chance.uniform(0.65, 0.85))
        self._pen.polygon(outline, color, shade(color, 0.5), max(1, self._unit // 32))
        self._pen.polygon([at, *outline[3:]], (255, 255, 255, 36))

    def _rubble(self, square: Square, _: str) -> None:
        for at in self._scattered(square, 9, 0.36):
            self._rock(at, self._chance.uniform(0.06, 0.14))

    def _bush(self, square: Square, _: str) -> None:
        for at in self._scattered(square, 12, 0.32):
            self._disc(at, 0.14, shade(_LEAF, self._chance.uniform(1.2, 1.6)))

    def _tree(self, square: Square, _: str) -> None:
        for lift, within, radius in ((0.8, 0.28, 0.36), (1.05, 0.2, 0.25), (1.35, 0.12, 0.15)):
            for x, y in self._scattered(square, 7, within):
                lit = (lift - 0.8) * self._unit / 6
                color = shade(_LEAF, lift * self._chance.uniform(0.94, 1.06))
                self._disc((x - lit, y - lit), radius, color, edged=lift < 1)

    def _table(self, square: Square, floor: str) -> None:
        """One that has another beside it joins it. Among flagstones and cobbles it is masonry."""

        def reach(x: int, y: int) -> float:
            joined = self._symbols.get(Square(square.x + x, square.y + y)) == "="
            return (0.5 if joined else 0.36) * (x or y)

        is_a_table = furniture.name_on("=", floor, self._floor) == "table"
        color = _OAK if is_a_table else shade(_STONE, 1.08)
        sides = reach(-1, 0), reach(0, -1), reach(1, 0), reach(0, 1)
        for inset, tone in ((0, 0.5), (0.04, 0.9), (0.13, 1.08)):
            box = [
                side if abs(side) == 0.5 else side - math.copysign(inset, side) for side in sides
            ]
            self._pen.rectangle(
                [self._at(square, *box[:2]), self._at(square, *box[2:])], shade(color, tone)
            )
        if floor == Floor.WOOD:
            for at in self._scattered(square, self._chance.randrange(3), 0.18):
                self._disc(at, 0.08, (216, 208, 190))

    def _round(self, square: Square, floor: str) -> None:
        if furniture.name_on("o", floor, self._floor) == "boulder":
            self._rock(self._at(square), 0.4)
            return
        for radius, color in ((0.37, (70, 66, 66)), (0.32, _OAK), (0.23, shade(_OAK, 1.3))):
            self._disc(self._at(square), radius, color)

    def _pillar(self, square: Square, _: str) -> None:
        plinth = [self._at(square, -0.46, -0.46), self._at(square, 0.46, 0.46)]
        self._pen.rectangle(
            plinth, shade(_STONE, 0.55), shade(_STONE, 0.3), max(1, self._unit // 28)
        )
        for radius, tone in ((0.4, 1.0), (0.28, 1.2)):
            self._disc(self._at(square), radius, shade(_STONE, tone))

    def _fire(self, square: Square, _: str) -> None:
        for ring in range(12):
            self._pen.circle(self._at(square), self._unit * (1.3 - ring / 13), (255, 170, 70, 9))
        self._disc(self._at(square), 0.38, (62, 54, 52))
        for radius, color in (
            (0.14, (214, 84, 36)),
            (0.09, (250, 160, 50)),
            (0.05, (255, 232, 150)),
        ):
            for at in self._scattered(square, 5, radius):
                self._disc(at, radius, color, edged=False)
