"""Small map files, as editors write them."""

import base64
import json
from io import BytesIO

from PIL import Image


def picture(size=(200, 100), kind="PNG", color="olive", mode="RGB"):
    Image.new(mode, size, color).save(file := BytesIO(), kind)
    return file.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def universal_vtt(
    size=(8, 4), origin=(0, 0), walls=(), doors=(), image=None, windows=(), objects=(), lights=()
):
    [start, extent] = points(origin, size)
    return json.dumps(
        {
            "format": 0.3,
            "resolution": {"map_origin": start, "map_size": extent, "pixels_per_grid": 25},
            "line_of_sight": [points(*wall) for wall in walls],
            "objects_line_of_sight": [points(*outline) for outline in objects],
            "portals": [
                {"bounds": points(*ends), "closed": ends in doors} for ends in (*doors, *windows)
            ],
            "lights": [{"position": {"x": x, "y": y}, "range": far} for x, y, far in lights],
            "image": base64.b64encode(image or picture()).decode(),
        }
    ).encode()
