"""A map from any file that holds one: a text grid, a picture, Universal VTT or a dungeon."""

import base64
import binascii
import json
import math
from hashlib import blake2b
from itertools import groupby, pairwise
from typing import NamedTuple

from pydantic import BaseModel

from bot.formats import map_grid, map_pictures, one_page_dungeon, uploads
from bot.rules.model import limits
from bot.rules.model.light import Lamp
from bot.rules.model.maps import Along, Corner, Door, DoorState, Layout
from bot.rules.model.squares import FEET, Square
from bot.text.refusal import Refusal

_MOST_VALUES = 300_000


class MapFile(NamedTuple):
    """A map as it is stored."""

    layout: str
    picture: bytes = b""

    @classmethod
    def of(cls, layout: Layout, picture: bytes = b"") -> "MapFile":
        # With no empty list of pillars, the same file keeps the key that it was first saved under.
        return cls(layout.model_dump_json(exclude=None if layout.pillars else {"pillars"}), picture)

    @property
    def key(self) -> str:
        return blake2b(self.layout.encode() + self.picture, digest_size=16).hexdigest()


def read(content: bytes, columns: int | None = None, rows: int | None = None) -> MapFile:
    if len(content) > limits.MAP_BYTES:
        raise Refusal(
            f"A map's file is at most {limits.MAP_BYTES:,} bytes. Export it with fewer pixels to "
            "the square: 70 is plenty."
        )
    if is_picture(content):
        return _from_picture(content, columns, rows)
    file = _from_text(content)
    if columns or rows:
        raise Refusal("That map gives its own size. Leave out columns and rows.")
    return file


def is_picture(content: bytes) -> bool:
    return content.startswith((b"\x89PNG", b"\xff\xd8\xff", b"RIFF"))


def is_json(content: bytes) -> bool:
    """Told by its first bytes, since the file may be far too long to decode."""
    return content[:200].translate(None, b"\xef\xbb\xbf\xff\xfe\0").lstrip().startswith(b"{")


def _from_text(content: bytes) -> MapFile:
    if one_page_dungeon.is_export(content):
        return MapFile.of(one_page_dungeon.read(content).layout)
    if is_json(content):
        return _from_universal_vtt(content)
    if len(content) > limits.FILE_BYTES or uploads.text_of(content) is None:
        raise Refusal(
            "That is no map that I can read. Send PNG, JPEG, WebP, Universal VTT or text."
        )
    text = uploads.decode(content)
    if '"resolution"' in text:
        return _from_universal_vtt(text.encode())
    return MapFile.of(map_grid.read(text))


def _from_picture(content: bytes, columns: int | None, rows: int | None) -> MapFile:
    if not (columns or rows):
        raise Refusal("Say how many squares across that picture is, with columns.")
    picture, width, height = map_pictures.reduced(content, columns, rows)
    return MapFile.of(Layout(width=width, height=height), picture)


class _Point(BaseModel):
    x: Along
    y: Along


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Light(BaseModel):
    position: _Point
    range: Along = 0
    """In squares."""


class _UniversalVtt(BaseModel):
    """Whatever else an editor adds is passed over."""

    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[_Light] | None = None
    image: str | None = None


def _from_universal_vtt(content: bytes) -> MapFile:
    uploads.check_count(content.count(b",") + content.count(b"["), _MOST_VALUES, "values")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That map is not valid JSON: {str(error)[:100]}. Export it again.") from None
    with uploads.located("That Universal VTT map"):
        file = _UniversalVtt.model_validate(data)
        origin, size = file.resolution.map_origin, file.resolution.map_size
        width, height = map_pictures.whole_squares(size.x, size.y)

        def moved(point: _Point) -> Corner:
            return round(point.x - origin.x, 3), round(point.y - origin.y, 3)

        def is_on_the_map(segment: tuple[Corner, Corner]) -> bool:
            """A crop keeps the walls of the whole that it was cut from."""
            xs, ys = zip(*segment, strict=True)
            inside = max(xs) >= 0 and min(xs) <= width and max(ys) >= 0 and min(ys) <= height
            return bool(inside) and segment[0] != segment[1]

        walls = []
        for line in (*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())):
            for kept, run in groupby(pairwise(map(moved, line)), is_on_the_map):
                if kept and (segments := list(run)):
                    walls.append([segments[0][0], *(end for _, end in segments)])
        outlines = ([*map(moved, line)] for line in file.objects_line_of_sight or ())
        pillars = [
            outline
            for outline in outlines
            if len(outline) >= 4
            and outline[0] == outline[-1]
            and any(map(is_on_the_map, pairwise(outline)))
        ]
        # Dungeondraft writes a window as a portal that is not closed.
        doors = [
            Door(ends=ends, state=DoorState.CLOSED if portal.closed else DoorState.WINDOW)
            for portal in file.portals or ()
            if is_on_the_map(ends := (moved(portal.bounds[0]), moved(portal.bounds[1])))
        ]
        layout = Layout(width=width, height=height, walls=walls, pillars=pillars, doors=doors)
        lights = [(moved(light.position), light.range) for light in file.lights or ()]
        layout.lamps = _lamps(layout, lights)
    if not file.image:
        return MapFile.of(layout)
    return MapFile.of(layout, map_pictures.reduced(decoded(file.image), size.x, size.y)[0])


def _lamps(layout: Layout, lights: list[tuple[Corner, float]]) -> list[Lamp]:
    """The lights that are on the map, and of too many, those that reach farthest."""
    lamps = [
        Lamp(at=at, feet=min(limits.LIGHT_FEET, math.ceil(reach * FEET)))
        for (x, y), reach in lights
        if reach > 0 and (at := Square(math.floor(x), math.floor(y))) in layout
    ]
    return sorted(lamps, key=lambda lamp: -lamp.feet)[: limits.LAMPS]


def decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text.rpartition(",")[2])
    except (binascii.Error, ValueError):
        raise Refusal("The picture in that file is damaged. Export it again.") from None
