"""The reduced copy that is kept of a map's picture."""

import math
from io import BytesIO

from PIL import Image, ImageOps, ImageStat

from bot.rules.model import limits
from bot.text.refusal import Refusal

_FORMATS = ("PNG", "JPEG", "WEBP")
_LONGEST_SIDE = 2400
_MOST_PER_SQUARE = 96
"""Both in pixels."""
_SLIVER = 0.05
"""So small a part of a square is an editor's rounding, and no row or column of its own."""
_PARCHMENT, _SLATE = (236, 228, 208), (34, 36, 42)
_DARK_INK = 128


def whole_squares(width: float, height: float) -> tuple[int, int]:
    """The columns and rows that hold a map of that size. Refuses one past the limits."""
    columns, rows = math.ceil(width - _SLIVER), math.ceil(height - _SLIVER)
    if min(columns, rows) < 1 or max(columns, rows) > limits.MAP_SQUARES:
        raise Refusal(
            f"That map is {width:g} by {height:g} squares, and each side must be from 1 to "
            f"{limits.MAP_SQUARES}. Crop it."
        )
    return columns, rows


def reduced(content: bytes, across: float | None, down: float | None) -> tuple[bytes, int, int]:
    """A copy with a whole number of pixels to the square, then its columns and its rows.

    `across` and `down` are the squares that it spans. Given one, its shape gives the other.
    """
    too_large = Refusal(f"A picture is at most {limits.MAP_PIXELS // 10**6} megapixels. Shrink it.")
    try:
        image: Image.Image = Image.open(BytesIO(content), formats=_FORMATS)
        if image.width * image.height > limits.MAP_PIXELS:
            raise too_large
        whole_squares(across or 1, down or 1)
        image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
        ImageOps.exif_transpose(image, in_place=True)
        across = across or max(1, (down or 1) * image.width / image.height)
        down = down or max(1, across * image.height / image.width)
        columns, rows = whole_squares(across, down)
        each = min(_MOST_PER_SQUARE, _LONGEST_SIDE // max(columns, rows))
        small = _in_color(image).resize((round(across * each), round(down * each)), reducing_gap=2)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(
            "That picture is damaged, or is not PNG, JPEG or WebP. Save it again."
        ) from None
    # A part of a square at the right or the bottom is filled out, since stretching moves the grid.
    small = small.convert("RGBA")
    copy = Image.new("RGB", (columns * each, rows * each), _background(small))
    copy.paste(small, mask=small)
    copy.save(file := BytesIO(), "WEBP", quality=75, method=2)
    return file.getvalue(), columns, rows


def _in_color(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit gray, which a plain conversion would clip to white.
        image = image.point(lambda shade: shade / 256)
    if image.mode == "RGBA" or (image.mode == "RGB" and not image.has_transparency_data):
        return image
    return image.convert("RGBA")


def _background(image: Image.Image) -> tuple[int, int, int]:
    """Light behind dark lines, and dark behind light ones."""
    ink = ImageStat.Stat(image.convert("L"), mask=image.getchannel("A"))
    is_light = ink.count[0] and ink.mean[0] >= _DARK_INK
    return _SLATE if is_light else _PARCHMENT
