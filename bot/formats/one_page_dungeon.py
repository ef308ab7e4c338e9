"""An export of Watabou's One Page Dungeon generator, drawn as a text map."""

import math
import re
from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import BaseModel, Field
from scipy import ndimage

from bot.formats import map_grid, uploads
from bot.rules.ground.floods import AROUND
from bot.rules.model import limits
from bot.rules.model.maps import Along, Layout, Side
from bot.rules.model.sites import Stairs
from bot.rules.model.squares import Square
from bot.text.refusal import Refusal

_RECTS = re.compile(r'"rects"\s*+:')
_MOST_RECTS = limits.ROOMS + 2 * limits.DOORS
_SIDES = [Square(x, y) for x, y in AROUND if not (x and y)]
_WAY_IN = Square(0, 0)
Whole = Annotated[int, Field(ge=-10_000, le=10_000)]


class _Kind(IntEnum):
    OPENING = 0
    DOOR = 1
    NARROW_OPENING = 2
    WAY_OUT = 3
    PORTCULLIS = 4
    DOUBLE_DOORS = 5
    SECRET_DOOR = 6
    STEEL_DOOR = 7
    STAIRS_DOWN = 8
    STEPS = 9


_DOOR_SYMBOLS: dict[int, str] = {
    _Kind.DOOR: "+",
    _Kind.DOUBLE_DOORS: "+",
    _Kind.PORTCULLIS: "&",
    _Kind.STEEL_DOOR: "&",
    _Kind.SECRET_DOOR: "$",
}


class _Point(BaseModel):
    x: Along
    y: Along


class _Cell(BaseModel):
    x: Whole
    y: Whole

    @property
    def at(self) -> Square:
        return Square(self.x, self.y)


class _Rect(_Cell):
    w: Side
    h: Side
    rotunda: bool = False

    @property
    def is_room(self) -> bool:
        """The rest are corridors, their corners, and the squares of doors."""
        return min(self.w, self.h) > 1

    @property
    def middle(self) -> Square:
        return Square(self.x + self.w // 2, self.y + self.h // 2)

    def floor(self) -> list[Square]:
        return [
            Square(self.x + x, self.y + y)
            for y in range(self.h)
            for x in range(self.w)
            if not self.rotunda
            or math.hypot((2 * x + 1) / self.w - 1, (2 * y + 1) / self.h - 1) <= 1
        ]


class _Door(_Cell):
    type: int = _Kind.OPENING


class _Note(BaseModel):
    text: str = Field(max_length=limits.ROOM_TEXT)
    pos: _Point


class _Export(BaseModel):
    """Whatever else the generator adds is passed over."""

    title: str = ""
    story: str = Field(default="", max_length=limits.ROOM_TEXT)
    rects: list[_Rect] = Field(min_length=1, max_length=_MOST_RECTS)
    doors: list[_Door] = Field(default=[], max_length=2 * limits.DOORS)
    notes: list[_Note] = Field(default=[], max_length=limits.ROOMS)
    columns: list[_Point] = []
    water: list[_Cell] = []


class Dungeon(NamedTuple):
    title: str
    story: str
    layout: Layout
    """Its secret doors, portcullises and steel doors are drawn secret or locked."""
    stairs: list[Stairs]
    notes: list[tuple[Square, str]]
    """Each with a square of the floor."""
    remarks: list[str]


def is_export(content: bytes) -> bool:
    if len(content) > limits.FILE_BYTES:
        return False
    return bool(_RECTS.search(uploads.text_of(content) or ""))


def read(content: bytes) -> Dungeon:
    text = uploads.decode(content)
    uploads.check_values(text)
    data = uploads.read_json(text)
    with uploads.located("That dungeon"):
        export = _Export.model_validate(data)
        drawing = _Drawing(export)
        layout = map_grid.read(drawing.text())
        notes = [(drawing.square_near(note.pos), note.text) for note in export.notes if note.text]
    unknown = [door for door in export.doors if door.type not in list(_Kind)]
    remarks = [
        f"The door at {drawing.on_the_map(door.at).name} is of a type that I do not know, so it "
        "is a plain door."
        for door in unknown[:5]
    ]
    return Dungeon(export.title, export.story, layout, drawing.stairs, notes, remarks)


class _Drawing:
    """A symbol for each square of the floor, by the export's own coordinates."""

    def __init__(self, export: _Export) -> None:
        shapes = [*export.rects, *(_Rect(x=door.x, y=door.y, w=1, h=1) for door in export.doors)]
        self.corner = Square(min(r.x for r in shapes) - 1, min(r.y for r in shapes) - 1)
        self.width = max(r.x + r.w for r in shapes) + 1 - self.corner.x
        self.height = max(r.y + r.h for r in shapes) + 1 - self.corner.y
        if max(self.width, self.height) > limits.MAP_SQUARES:
            raise Refusal(
                f"It is {self.width} by {self.height} squares, and a map is at most "
                f"{limits.MAP_SQUARES} each way. Generate a smaller one."
            )
        if sum(rect.w * rect.h for rect in export.rects) > self.width * self.height:
            raise Refusal("Its rects lie on top of each other. Export it again.")
        self.symbols = {at: "." for shape in shapes for at in shape.floor()}
        self.rooms = {
            Square(x, y): rect
            for rect in export.rects
            if rect.is_room
            for y in range(rect.y, rect.y + rect.h)
            for x in range(rect.x, rect.x + rect.w)
        }
        self.clear = self._paths()
        """The squares that no column or water may take, so that every way can be walked."""
        self.symbols |= dict.fromkeys(self.clear, ".")
        self.stairs: list[Stairs] = []
        for door in export.doors:
            self._hang(door)
        for column in export.columns:
            self._raise(column)
        self._flood({cell.at for cell in export.water})
        self._check_joined()

    def on_the_map(self, at: Square) -> Square:
        return Square(at.x - self.corner.x, at.y - self.corner.y)

    def text(self) -> str:
        rows = [["#"] * self.width for _ in range(self.height)]
        for at, symbol in self.symbols.items():
            x, y = self.on_the_map(at)
            rows[y][x] = symbol
        return "\n".join(map("".join, rows))

    def square_near(self, point: _Point) -> Square:
        """On the map, and in the room that the point is in or is nearest to."""
        at = Square(math.floor(point.x), math.floor(point.y))
        if at not in self.rooms and at not in self.symbols:
            at = min(self.clear, key=lambda other: (math.dist(at, other), other))
        return self.on_the_map(self.rooms[at].middle if at in self.rooms else at)

    def _paths(self) -> set[Square]:
        """The corridors, and a path from each doorway of a room to its middle."""
        passages = self.symbols.keys() - self.rooms.keys()
        paths = passages | {room.middle for room in self.rooms.values()}
        for doorway in passages:
            for side in _SIDES:
                if room := self.rooms.get(first := doorway.plus(side)):
                    middle = room.middle
                    bend = Square(middle.x, first.y) if side.x else Square(first.x, middle.y)
                    paths.update(_between(first, bend), _between(bend, middle))
        return paths

    def _hang(self, door: _Door) -> None:
        at = door.at
        beside = [at.plus(side) for side in _SIDES if at.plus(side) in self.symbols]
        if len(beside) < 2 or at == _WAY_IN:
            name = "Stairs down" if door.type == _Kind.STAIRS_DOWN else "Way out"
            self.stairs.append(Stairs(at=self.on_the_map(at), name=name))
            self.symbols[at] = "@" if at == _WAY_IN else "."
        elif door.type in _DOOR_SYMBOLS or door.type not in list(_Kind):
            self.symbols[at] = _DOOR_SYMBOLS.get(door.type, "+")
        elif any(other in self.rooms for other in beside):
            # The generator also puts one at each bend of a corridor, which is still one passage.
            self.symbols[at] = "_"

    def _raise(self, column: _Point) -> None:
        """The generator's are thin. Ours fill a square, so each needs floor all round it."""
        if not (room := self.rooms.get(Square(math.floor(column.x), math.floor(column.y)))):
            return
        inward = np.sign([room.x + room.w / 2 - column.x, room.y + room.h / 2 - column.y])
        at = Square(*np.floor([column.x, column.y] + inward / 2).astype(int).tolist())
        block = [at, *(at.plus(Square(*way)) for way in AROUND)]
        if at not in self.clear and all(self.symbols.get(near) == "." for near in block):
            self.symbols[at] = "I"

    def _flood(self, water: set[Square]) -> None:
        wet = [at for at in water - self.clear if self.symbols.get(at) == "."]
        self.symbols |= dict.fromkeys(wet, "~")
        # Nothing must be put on an island, where the party could not walk to it.
        stretches = self._dry_stretches()
        walked = {stretches[at] for at in self.clear}
        self.symbols |= {at: "~" for at, stretch in stretches.items() if stretch not in walked}

    def _dry_stretches(self) -> dict[Square, int]:
        """For each dry square, a number that it shares with those that can be walked to from it."""
        dry = {at: self.on_the_map(at) for at, symbol in self.symbols.items() if symbol not in "~I"}
        mask = np.zeros((self.width, self.height), dtype=bool)
        mask[tuple(np.transpose(list(dry.values())))] = True
        labels, _ = ndimage.label(mask)
        return {at: int(labels[square]) for at, square in dry.items()}

    def _check_joined(self) -> None:
        stretches = self._dry_stretches()
        first = stretches.get(_WAY_IN) or next(iter(stretches.values()))
        if cut_off := next((at for at, stretch in stretches.items() if stretch != first), None):
            raise Refusal(
                f"No way leads to the floor at x {cut_off.x}, y {cut_off.y}. Export it again."
            )


def _between(start: Square, end: Square) -> list[Square]:
    """The squares of a row or a column, with both ends."""
    left, right = sorted((start.x, end.x))
    top, bottom = sorted((start.y, end.y))
    return [Square(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]
