"""A map from any file that holds one: a text grid, a picture, or Universal VTT."""

import base64
import binascii
import json
from hashlib import blake2b
from io import BytesIO
from itertools import groupby, pairwise
from typing import NamedTuple

from pydantic import BaseModel

from bot.formats import map_grid, uploads
from bot.rules.model import limits
from bot.rules.model.maps import Along, Corner, Door, DoorState, Layout
from bot.text.refusal import Refusal

_PICTURES = ("PNG", "JPEG", "WEBP")
_LONGEST_SIDE, _MOST_PER_SQUARE = 2400, 96
"""In pixels, of the copy that is kept."""
_MOST_VALUES = 300_000


class MapFile(NamedTuple):
    """A map as it is stored."""

    layout: str
    picture: bytes = b""

    @classmethod
    def of(cls, layout: Layout, picture: bytes = b"") -> "MapFile":
        return cls(layout.model_dump_json(), picture)

    @property
    def key(self) -> str:
        return blake2b(self.layout.encode() + self.picture, digest_size=16).hexdigest()


def read(content: bytes, columns: int | None = None, rows: int | None = None) -> MapFile:
    if len(content) > limits.MAP_BYTES:
        raise Refusal(f"A map's file is at most {limits.MAP_BYTES:,} bytes. Export it smaller.")
    if content.startswith((b"\x89PNG", b"\xff\xd8\xff", b"RIFF")):
        return _from_picture(content, columns, rows)
    if content[:200].translate(None, b"\xef\xbb\xbf\xff\xfe\0").lstrip().startswith(b"{"):
        return _from_universal_vtt(content)
    if len(content) > limits.FILE_BYTES or uploads.text_of(content) is None:
        raise Refusal(
            "That is no map that I can read. Send PNG, JPEG, WebP, Universal VTT or text."
        )
    text = uploads.decode(content)
    if '"resolution"' in text:
        return _from_universal_vtt(text.encode())
    return MapFile.of(map_grid.read(text))


def _check_squares(width: float, height: float) -> None:
    if min(width, height) < 1 or max(width, height) > limits.MAP_SQUARES:
        raise Refusal(
            f"That map is {width:g} by {height:g} squares, and each side must be from 1 to "
            f"{limits.MAP_SQUARES}. Crop it."
        )


def _from_picture(content: bytes, columns: int | None, rows: int | None) -> MapFile:
    if not (columns or rows):
        raise Refusal("Say how many squares across that picture is, with columns.")
    picture, width, height = _reduced(content, columns, rows)
    return MapFile.of(Layout(width=width, height=height), picture)


def _reduced(content: bytes, columns: int | None, rows: int | None) -> tuple[bytes, int, int]:
    """A copy with a whole number of pixels to the square, and its size in squares."""
    from PIL import Image, ImageOps  # noqa: PLC0415 - to keep start-up light

    too_large = Refusal(f"A picture is at most {limits.MAP_PIXELS // 10**6} megapixels. Shrink it.")
    try:
        image: Image.Image = Image.open(BytesIO(content), formats=_PICTURES)
        if image.width * image.height > limits.MAP_PIXELS:
            raise too_large
        _check_squares(columns or 1, rows or 1)
        image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
        ImageOps.exif_transpose(image, in_place=True)
        width = columns or max(1, round((rows or 1) * image.width / image.height))
        height = rows or max(1, round(width * image.height / image.width))
        _check_squares(width, height)
        each = min(_MOST_PER_SQUARE, _LONGEST_SIDE // max(width, height))
        if image.mode.startswith("I"):  # 16-bit gray, which a plain conversion would clip to white.
            image = image.point(lambda shade: shade / 256)
        whole = image if image.mode in {"RGB", "RGBA"} else image.convert("RGBA")
        small = whole.resize((width * each, height * each), reducing_gap=2).convert("RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(
            "That picture is damaged, or is not PNG, JPEG or WebP. Save it again."
        ) from None
    small.save(copy := BytesIO(), "WEBP", quality=75, method=2)
    return copy.getvalue(), width, height


class _Point(BaseModel):
    x: Along
    y: Along


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _UniversalVtt(BaseModel):
    """Its lights, and whatever else an editor adds, are passed over."""

    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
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
        _check_squares(size.x, size.y)
        width, height = round(size.x), round(size.y)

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
        doors = [
            Door(ends=ends, state=DoorState.CLOSED if portal.closed else DoorState.OPEN)
            for portal in file.portals or ()
            if is_on_the_map(ends := (moved(portal.bounds[0]), moved(portal.bounds[1])))
        ]
        layout = Layout(width=width, height=height, walls=walls, doors=doors)
    return MapFile.of(
        layout, _reduced(decoded(file.image), width, height)[0] if file.image else b""
    )


def decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text.rpartition(",")[2])
    except (binascii.Error, ValueError):
        raise Refusal("The picture in that file is damaged. Export it again.") from None
