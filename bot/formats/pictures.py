"""Reading an uploaded picture, and the reduced copies that are kept of portraits and handouts."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageOps, ImageStat

from bot.rules.model import limits
from bot.text.refusal import Refusal

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_PARCHMENT, _SLATE = (236, 228, 208), (34, 36, 42)
_DARK_INK = 128
_ABOVE_THE_MIDDLE = 0.5, 0.15
"""Where a square is cut from a tall picture, since a head is near the top."""


@contextmanager
def opened(content: bytes, longest_side: int) -> Iterator[Image.Image]:
    """A picture the right way up, in RGB or RGBA. Of an animation, it is the first frame.

    It may come already reduced, though not below `longest_side`.

    Raises:
        Refusal: If it is too large or cannot be read, even within the block.
    """
    too_large = Refusal(f"A picture is at most {limits.MAP_PIXELS // 10**6} megapixels. Shrink it.")
    try:
        image: Image.Image = Image.open(BytesIO(content), formats=_FORMATS)
        if image.width * image.height > limits.MAP_PIXELS:
            raise too_large
        image.draft("RGB", (longest_side, longest_side))
        ImageOps.exif_transpose(image, in_place=True)
        yield _in_color(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        raise Refusal(
            "That picture is damaged, or is not PNG, JPEG or WebP. Save it again."
        ) from None


def _in_color(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit gray, which a plain conversion would clip to white.
        image = image.point(lambda shade: shade / 256)
    if image.mode == "RGBA" or (image.mode == "RGB" and not image.has_transparency_data):
        return image
    return image.convert("RGBA")


def saved(image: Image.Image, size: tuple[int, int], quality: int) -> bytes:
    """As opaque WebP, filled out to `size`, with nothing of the original but its pixels."""
    image = image.convert("RGBA")
    copy = Image.new("RGB", size, _background(image))
    copy.paste(image, mask=image)
    file = BytesIO()
    copy.save(file, "WEBP", quality=quality, method=2)
    return file.getvalue()


def _background(image: Image.Image) -> tuple[int, int, int]:
    """Light behind dark lines, and dark behind light ones."""
    ink = ImageStat.Stat(image.convert("L"), mask=image.getchannel("A"))
    is_light = ink.count[0] and ink.mean[0] >= _DARK_INK
    return _SLATE if is_light else _PARCHMENT


def portrait(content: bytes) -> bytes:
    """The square copy that is kept of a character's picture."""
    side = limits.PORTRAIT_SIDE
    with opened(content, side) as image:
        if _is_a_copy(image, content) and image.size == (side, side):
            return content
        square = ImageOps.fit(image, (side, side), centering=_ABOVE_THE_MIDDLE)
    return saved(square, square.size, quality=80)


def handout(content: bytes) -> bytes:
    """The copy that is kept of a handout's picture. A portrait's passes through unchanged."""
    side = limits.HANDOUT_SIDE
    with opened(content, side) as image:
        if _is_a_copy(image, content) and max(image.size) <= side:
            return content
        image.thumbnail((side, side))
        return saved(image, image.size, quality=80)


def _is_a_copy(image: Image.Image, content: bytes) -> bool:
    """Whether it is as `saved` writes it, so that each export and import does not blur it more.

    That is one lossy frame, in a file that has room for nothing else.
    """
    headers = 20
    if image.format != "WEBP" or content[12:16] != b"VP8 ":
        return False
    has_only_pixels = len(content) - headers - int.from_bytes(content[16:20], "little") in {0, 1}
    return has_only_pixels and len(content) <= 1000 + image.width * image.height
