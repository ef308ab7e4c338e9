"""Portraits: one cut to size for a token, or several side by side."""

import math
from io import BytesIO

from PIL import Image, ImageDraw

from bot.text.names import series
from bot.ui.pictures import lettering, palette
from bot.ui.pictures.picture import alt_text
from bot.views.faces import Face

_MOST, _ACROSS = 24, 4
_SIDE, _MARGIN, _CAPTION, _LETTERS = 176, 12, 44, 26
"""In pixels."""


def sized(face: Face, side: int) -> Image.Image | None:
    """None if the stored copy is damaged, which must not cost anyone their map."""
    try:
        return Image.open(BytesIO(face.content), formats=["WEBP"]).resize((side, side))
    except OSError:
        return None


def gallery(faces: list[Face]) -> tuple[bytes, str]:
    """A WebP of the last of these, each over its name, and its alt text."""
    faces = faces[-_MOST:]
    across = min(_ACROSS, len(faces))
    width = _SIDE + _MARGIN
    height = _SIDE + _CAPTION
    size = _MARGIN + across * width, _MARGIN + math.ceil(len(faces) / across) * height
    image = Image.new("RGB", size, palette.CARD)
    pen = ImageDraw.Draw(image)
    for number, face in enumerate(faces):
        left = _MARGIN + number % across * width
        top = _MARGIN + number // across * height
        if portrait := sized(face, _SIDE):
            image.paste(portrait, (left, top))
        name = lettering.fit(lettering.writable(face.name), _LETTERS, _SIDE)
        middle = left + _SIDE / 2, top + _SIDE + _CAPTION / 2
        pen.text(middle, name, palette.TEXT, lettering.font(_LETTERS), "mm")
    file = BytesIO()
    image.save(file, "WEBP", quality=80, method=2)
    names = [face.name for face in faces]
    rows = (series(names[first : first + across]) for first in range(0, len(names), across))
    return file.getvalue(), alt_text(["Portraits, row by row.", *(f"{row}." for row in rows)])
