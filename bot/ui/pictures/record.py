"""The Medical Record: the body, both trauma tracks and the Twelve Horrors."""

from itertools import islice

from bot.rules.harm import horror
from bot.rules.model.vocabulary import BOXES, Level, Status, Track
from bot.ui.pictures import figure, lettering, palette, record_alt
from bot.ui.pictures.canvas import LEFT, RIGHT, Canvas, Point, placed, star
from bot.ui.pictures.picture import Picture
from bot.views.medical_record import Faced, MedicalRecord, TrackChart

CROWN = (82, 48)
"""Where the top of the figure's head goes."""
_TOP = 46
_TRACKS_LEFT = 165
_TRACK_HEIGHT = 122
_BOX, _BOX_STEP = 19, 21
_HORROR_COLUMNS, _HORROR_ROWS = 3, 4
_HORROR_STEP = 21
_HORROR_WIDTH = (RIGHT - LEFT - 3 * (_HORROR_COLUMNS - 1)) / _HORROR_COLUMNS
_BOLT = [(2.5, -7), (-4.5, 1.2), (-0.6, 1.2), (-2.5, 7), (4.5, -1.6), (0.6, -1.6)]


def draw(record: MedicalRecord) -> Picture:
    key = figure.key_for(record.findings)
    key_top = _TOP + _TRACK_HEIGHT * len(record.tracks)
    horrors_top = key_top + figure.KEY_LINE * len({y for (_, y), _ in key}) + 4
    canvas = Canvas(horrors_top + 22 + _HORROR_ROWS * _HORROR_STEP + 10)

    _heading(canvas, record)
    if record.incorporeal:
        _no_body(canvas)
    else:
        figure.draw(canvas, CROWN, record.body, record.findings)
        figure.draw_key(canvas, key_top, key)
    for n, chart in enumerate(record.tracks):
        _track(canvas, _TOP + n * _TRACK_HEIGHT, chart)
    _horrors(canvas, horrors_top, record)
    return Picture(canvas.png(), record_alt.describe(record))


def _heading(canvas: Canvas, record: MedicalRecord) -> None:
    room = float(RIGHT - LEFT)
    if fate := record.fate:
        width = lettering.width(fate.upper(), 12) + 16
        final = record.status is not Status.ALIVE
        canvas.box((RIGHT - width, 11, RIGHT, 31), 4, palette.RED if final else None, palette.RED)
        ink = palette.CARD if final else palette.RED
        canvas.text((RIGHT - width / 2, 21), fate.upper(), 12, ink, "m")
        room -= width + 8
    title = lettering.writable(record.name) or "Medical Record"
    canvas.text((LEFT, 21), lettering.fit(title, 19, room), 19)
    canvas.line([(LEFT, 38), (RIGHT, 38)], palette.LINE)


def _no_body(canvas: Canvas) -> None:
    x, y = CROWN[0], _TOP + 56
    ring = star((x, y), 24, 50, 50)
    canvas.dashes([*ring, ring[0]], palette.LINE, 2, dash=5.23)
    canvas.text((x, y), "Incorporeal", 14, palette.MUTED, "m")


def _track(canvas: Canvas, top: float, chart: TrackChart) -> None:
    track = chart.standing.track
    colors = palette.WOUNDS if track is Track.PHYSICAL else palette.MENTAL_WOUNDS
    amount = chart.standing.modifier
    canvas.text((_TRACKS_LEFT, top + 11), track.title(), 15)
    total = f"{track.modifier} {amount}"
    canvas.text((RIGHT, top + 11), total, 15, colors[2] if amount else palette.MUTED, "r")

    modifiers = iter(chart.thresholds)
    for row, (boxes, filled) in enumerate(zip(BOXES, chart.standing.boxes or (), strict=True)):
        y = top + 36 + row * (_BOX_STEP + 1)
        for n, modifier in enumerate(islice(modifiers, boxes)):
            at = (_TRACKS_LEFT + n * _BOX_STEP + _BOX / 2, y)
            _box(canvas, at, modifier, colors[row] if n < filled else None)
        right = RIGHT
        if track is Track.PHYSICAL:
            # The track doubles as the key to the marks on the body.
            figure.wound_mark(canvas, (RIGHT - 6, y), row + 1, 4.75)
            right -= 17
        name = Level.of(track, row + 1).title()
        canvas.text((right, y), name, 13, palette.TEXT if filled else palette.MUTED, "r")


def _box(canvas: Canvas, at: Point, modifier: int, fill: str | None) -> None:
    x, y = at
    square = (x - _BOX / 2, y - _BOX / 2, x + _BOX / 2, y + _BOX / 2)
    canvas.box(square, 3.5, fill or palette.PANEL, fill or palette.LINE)
    if modifier:
        canvas.text(at, f"+{modifier}", 12, palette.CARD if fill else palette.MUTED, "m")
    elif fill:
        for lean in (-3.5, 3.5):
            canvas.line([(x - lean, y - 3.5), (x + lean, y + 3.5)], palette.CARD, 1.75)


def _horrors(canvas: Canvas, top: float, record: MedicalRecord) -> None:
    canvas.text((LEFT, top + 10), "Horrors", 15)
    resolved = any(faced.fractured and faced.resolved for faced in record.horrors.values())
    _horror_key(canvas, top + 10, resolved=resolved)
    for n, (number, faced) in enumerate(record.horrors.items()):
        column, row = divmod(n, _HORROR_ROWS)
        corner = (LEFT + column * (_HORROR_WIDTH + 3), top + 22 + row * _HORROR_STEP)
        _horror(canvas, corner, record_alt.HORROR_NAMES[number], faced)


def _horror_key(canvas: Canvas, y: float, *, resolved: bool) -> None:
    marks = [("Exposure", _exposure), ("Badge", _badge), ("Fracture", _fracture)]
    if resolved:
        marks.append(("Resolved", _resolved_fracture))
    x = float(RIGHT)
    for label, mark in reversed(marks):
        x -= lettering.width(label, 12)
        canvas.text((x, y), label, 12, palette.MUTED)
        mark(canvas, (x - 9, y))
        x -= 23


def _horror(canvas: Canvas, corner: Point, name: str, record: Faced) -> None:
    left, top = corner
    right, y = left + _HORROR_WIDTH, top + 9.5
    met = record.exposures or record.badge or record.fractured
    canvas.box((left, top, right, top + 19), 4, palette.PANEL)
    canvas.text((left + 5, y), name, 12, palette.TEXT if met else palette.MUTED)
    if record.fractured:
        mark = _resolved_fracture if record.resolved else _fracture
        mark(canvas, (right - 15, y))
    elif record.badge:
        _badge(canvas, (right - 15, y))
    else:
        for n in range(horror.EXPOSURES_FOR_BADGE):
            at = (right - 23 + n * 8, y)
            if n < record.exposures:
                _exposure(canvas, at)
            else:
                canvas.disc(at, 3, None, palette.LINE)


def _exposure(canvas: Canvas, at: Point) -> None:
    canvas.disc(at, 3, palette.TEXT)


def _fracture(canvas: Canvas, at: Point) -> None:
    canvas.shape(placed(_BOLT, at), palette.RED, palette.RED, 0.75)


def _resolved_fracture(canvas: Canvas, at: Point) -> None:
    """Still shown, since it still rules out a badge."""
    canvas.shape(placed(_BOLT, at), None, palette.MUTED, 0.75)


def _badge(canvas: Canvas, at: Point) -> None:
    canvas.shape(star((at[0], at[1] + 0.5), 5, 7.5, 3.4), palette.GOLD)
