"""The bundled font: what it can write, and how much room that takes."""

import threading
import unicodedata
from functools import lru_cache
from importlib import resources
from io import BytesIO

from PIL import ImageFont

_FONT = resources.files("bot.ui.pictures").joinpath("fonts", "Roboto-Medium.ttf").read_bytes()
_NO_SUCH_CHARACTER = "\uffff"
_MEASURING_SIZE = 256


class _Faces(threading.local):
    """A FreeType face must not be shared between threads."""

    def __init__(self) -> None:
        self.by_size: dict[int, ImageFont.FreeTypeFont] = {}


_faces = _Faces()


def font(pixels: int) -> ImageFont.FreeTypeFont:
    if pixels not in _faces.by_size:
        # The basic engine lays text out the same way on hosts with and without Raqm.
        basic = ImageFont.Layout.BASIC
        _faces.by_size[pixels] = ImageFont.truetype(BytesIO(_FONT), pixels, layout_engine=basic)
    return _faces.by_size[pixels]


def width(text: str, size: float) -> float:
    return font(_MEASURING_SIZE).getlength(text) * size / _MEASURING_SIZE


def fit(text: str, size: float, room: float) -> str:
    """The text, cut short with an ellipsis if it is wider than `room`."""
    if width(text, size) <= room:
        return text
    while text and width(f"{text}…", size) > room:
        # A list loses whole items, since half of "12" would read as another number.
        text = text.rpartition(", ")[0] or text[:-1]
    return f"{text.rstrip()}…"


def writable(name: str) -> str:
    """The name ready for drawing, or nothing if the font would spoil any part of it."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    return name if all(map(_has_glyph, name)) else ""


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    # Controls and loose accents need a shaping engine, even where the font has them.
    if unicodedata.category(character)[0] in "CM":
        return False
    # Pillow does not expose the character map, but all missing characters look alike.
    return character == " " or _print_of(character) != _print_of(_NO_SUCH_CHARACTER)


def _print_of(character: str) -> bytes:
    return bytes(font(24).getmask(character))
