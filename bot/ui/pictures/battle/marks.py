"""What is marked on a square, such as a trap or a room's number. Each kind has its own shape."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.rules.model.squares import Point
from bot.ui.pictures import lettering, palette
from bot.ui.pictures.battle.frame import Frame
from bot.views.map_view import MapView, Mark, MarkKind

_INK = "#101116"
_SMOOTHING = 3
_LEAST = {MarkKind.ROOM: 40, MarkKind.CHOICE: 30}
"""In pixels, for those that must be read however wide the view."""
_SMALLEST, _LARGEST = 10, 64


def under_tokens(image: Image.Image, frame: Frame, view: MapView) -> None:
    """A room's number moves to the corner of a square that something else is on."""
    rooms = [mark for mark in view.marks if mark.kind is MarkKind.ROOM]
    others = [mark for mark in view.marks if mark.kind not in {MarkKind.ROOM, MarkKind.CURSOR}]
    busy = {mark.at for mark in others} | {token.at for token in view.tokens}
    for room in rooms:
        _paste(image, frame, room, -0.7 if room.at in busy else 0)
    for mark in sorted(others, key=lambda mark: mark.kind is MarkKind.CHOICE):
        _paste(image, frame, mark)


def cursor(pen: ImageDraw.ImageDraw, frame: Frame, view: MapView) -> None:
    half = max(20, frame.each * 0.6)
    for x, y in (frame.center(mark.at) for mark in view.marks if mark.kind is MarkKind.CURSOR):
        for color, out, weight in ((_INK, half + 3, 14), ("#ff5ce1", half, 8)):
            pen.rectangle((x - out, y - out, x + out, y + out), None, color, weight)


def _paste(image: Image.Image, frame: Frame, mark: Mark, shift: float = 0) -> None:
    if not frame.shows(mark.at):
        return
    share = 0.7 if mark.kind is MarkKind.CHOICE else 0.9
    width = round(max(_LEAST.get(mark.kind, _SMALLEST), min(_LARGEST, frame.each * share)))
    sprite = _sprite(mark.kind, lettering.writable(mark.label)[:3], width)
    x, y = frame.center(mark.at)
    left = x + shift * width - sprite.width / 2
    top = y + shift * width - sprite.height / 2
    image.paste(sprite, (round(left), round(top)), sprite)


@lru_cache(maxsize=512)
def _sprite(kind: MarkKind, label: str, width: int) -> Image.Image:
    unit = width * _SMOOTHING
    sprite = Image.new("RGBA", (2 * unit, unit + 4 * _SMOOTHING))
    pen = ImageDraw.Draw(sprite)
    edge = max(1, round(unit * 0.06))

    def at(x: float, y: float) -> Point:
        return sprite.width / 2 + x * unit, sprite.height / 2 + y * unit

    def write(text: str, size: float, fill: str, down: float = 0, outline: int = 0) -> None:
        font = lettering.font(round(size * unit))
        pen.text(at(0, down), text, fill, font, "mm", stroke_width=outline, stroke_fill=_INK)

    match kind:
        case MarkKind.ROOM:
            write(label, 0.9, "#fff3c4", outline=round(unit * 0.1))
        case MarkKind.TRAP:
            pen.polygon([at(0, -0.48), at(0.5, 0.42), at(-0.5, 0.42)], "#ff7a45", _INK, edge)
            write("!", 0.58, _INK, down=0.1)
        case MarkKind.CONTAINER:
            pen.rounded_rectangle([at(-0.44, -0.32), at(0.44, 0.34)], edge, "#b8792f", _INK, edge)
            pen.line([at(-0.44, -0.06), at(0.44, -0.06)], _INK, edge)
            pen.rectangle([at(-0.1, -0.16), at(0.1, 0.12)], palette.GOLD, _INK, edge // 2)
        case MarkKind.BODY:
            write("×", 1.2, "#d8d4c8", outline=edge)
        case MarkKind.STAIRS:
            for left, top in ((-0.45, 0.12), (-0.15, -0.15), (0.15, -0.42)):
                pen.rectangle([at(left, top), at(0.45, top + 0.32)], "#e6e2d6", _INK, edge)
        case MarkKind.SLEEPER:
            box = [at(-0.46, -0.46), at(0.46, 0.46)]
            pen.rounded_rectangle(box, unit * 0.16, "#3a1714", "#ff8a7a", edge)
            write(label, 0.62 if len(label) == 1 else 0.48, "#ffd9d2")
        case MarkKind.CHOICE:
            pen.regular_polygon((*at(0, 0), unit * 0.54), 8, fill=_INK)
            pen.regular_polygon((*at(0, 0), unit * 0.47), 8, fill="#8ff5c8")
            write(label, 0.84, _INK, down=-0.06)
    return sprite.reduce(_SMOOTHING)
