"""Working out what a viewer has seen of a map."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import shapely

from bot.rules.ground import bitmaps
from bot.rules.ground.floods import Mask
from bot.rules.ground.mapped import Mapped
from bot.rules.model.maps import DoorState
from bot.rules.model.squares import Square
from bot.views.map_view import UNSEEN, Board, Wall

if TYPE_CHECKING:
    from PIL.Image import Image

_DECIMALS = 4
"""Where a wall is cut. Its last digits would depend on how far it runs on into the fog."""


def view(key: str, ground: Mapped, picture: bytes, seen: int | None, *, gm: bool) -> Board:
    """`seen` has a bit for each square that the viewer has seen, or is None for no fog."""
    layout = ground.layout
    doors = dict(known_doors(ground, seen, gm=gm))
    shown = np.ones(ground.plan.shape, dtype=bool)
    if seen is not None:
        shown = bitmaps.to_mask(seen, ground.plan.shape)
        shown |= ground.wall_faces(shown)
    walls = [*layout.walls, *(list(layout.doors[door].ends) for door in ground.false_walls)]
    return Board(
        key=key,
        width=layout.width,
        height=layout.height,
        floor=layout.floor,
        rows=_blanked(ground.rows, shown),
        painted={at: paint for at, paint in ground.painted.items() if shown.item(at.y, at.x)},
        heights={
            Square(x, y): ground.levels.item(y, x)
            for y, x in np.argwhere((ground.levels > 0) & shown).tolist()
        },
        doors=[(layout.doors[door].ends, state) for door, state in doors.items()],
        fog=b"" if shown.all() else (~shown * np.uint8(255)).tobytes(),
        walls=partial(_clipped, walls, shown),
        picture=partial(_masked, picture, shown),
    )


def known_doors(ground: Mapped, seen: int | None, *, gm: bool) -> Iterator[tuple[int, DoorState]]:
    """The doors beside a seen square, by number. Only the GM sees a lock or a secret door."""
    shown = bitmaps.to_mask(seen or 0, ground.plan.shape)
    for door, state in enumerate(ground.doors):
        if state is DoorState.SECRET and (not gm or door in ground.bricked_up):
            continue
        if any(seen is None or shown.item(at.y, at.x) for at in ground.squares_of(door)):
            yield door, DoorState.CLOSED if state is DoorState.LOCKED and not gm else state


def _blanked(rows: list[str], shown: Mask) -> tuple[str, ...]:
    if not rows:
        return ()
    symbols = np.frombuffer("".join(rows).encode(), dtype=np.uint8).reshape(shown.shape)
    return tuple(row.tobytes().decode() for row in np.where(shown, symbols, ord(UNSEEN)))


def _clipped(walls: list[Wall], shown: Mask) -> list[Wall]:
    """The stretches of wall that are in a shown square, or on its edge."""
    if not walls or shown.all():
        return walls
    area = _area(shown)
    segments = shapely.linestrings([segment for wall in walls for segment in pairwise(wall)])
    segments = np.asarray(segments)[shapely.intersects(area, segments)]
    # Cutting is slow, and most segments need none.
    crossing = ~shapely.covers(area, segments)
    segments[crossing] = shapely.line_merge(shapely.intersection(segments[crossing], area))
    stretches = shapely.normalize(shapely.get_parts(segments))
    ends = [shapely.get_coordinates(shapely.get_point(stretches, end)) for end in (0, -1)]
    found: list[Wall] = np.stack(ends, axis=1).round(_DECIMALS).tolist()
    return found


def _area(shown: Mask) -> shapely.Geometry:
    """The squares as one shape, joined from each row's runs of them."""
    edges = np.diff(np.pad(shown.astype(np.int8), ((0, 0), (1, 1))))
    top, left = np.nonzero(edges == 1)
    _, right = np.nonzero(edges == -1)
    area = shapely.union_all(shapely.box(left, top, right, top + 1))
    shapely.prepare(area)
    return area


def _masked(picture: bytes, shown: Mask, fog_color: tuple[int, int, int]) -> "Image | None":
    # Pillow is imported on first use, to keep start-up light.
    from PIL import Image  # noqa: PLC0415

    try:
        image: Image.Image = Image.open(BytesIO(picture), formats=["WEBP"])
        image.load()
    except OSError:  # It has none, or a damaged one.
        return None
    if not shown.all():
        image = image.convert("RGB")
        unseen = Image.fromarray(~shown).convert("L")
        image.paste(fog_color, mask=unseen.resize(image.size, Image.Resampling.NEAREST))
    return image
