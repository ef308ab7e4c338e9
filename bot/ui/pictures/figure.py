"""The body with its armor, shield and wounds, and the key to those marks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.model.bodies import Body
from bot.rules.model.vocabulary import Location
from bot.ui.pictures import lettering, palette
from bot.ui.pictures.anatomy import FIGURES
from bot.ui.pictures.canvas import LEFT, RIGHT, Canvas, Point, placed, star
from bot.views.medical_record import Cover, Finding

KEY_LINE = 18
_KEY_TEXT = 12
_SWATCH = [(-6, -6), (6, -6), (6, 6), (-6, 6)]
_HALF_SHIELD = [(0, -6.5), (5.5, -5), (5.5, 0.5), (3.5, 4.5), (0, 7)]
_SHIELD = [*_HALF_SHIELD, *((-x, y) for x, y in reversed(_HALF_SHIELD))]


class KeyEntry(NamedTuple):
    label: str
    cover: Cover
    shield: bool


_KEY = (
    KeyEntry("Armor", Cover.ARMORED, shield=False),
    KeyEntry("Compromised", Cover.ARMORED | Cover.COMPROMISED, shield=False),
    KeyEntry("Broken", Cover.BROKEN, shield=False),
    KeyEntry("Shield", Cover.ARMORED, shield=True),
    KeyEntry("Shield Compromised", Cover.ARMORED | Cover.COMPROMISED, shield=True),
    KeyEntry("Shield Broken", Cover.BROKEN, shield=True),
)


def draw(canvas: Canvas, crown: Point, body: Body, findings: Mapping[Location, Finding]) -> None:
    parts, sides_at, tail = FIGURES[body]
    if tail:
        _part(canvas, placed(tail, crown), findings[Location.LOWER_TORSO].armor)
    for location, finding in findings.items():
        _part(canvas, placed(parts[location].outline, crown), finding.armor)
    # Marks overhang their parts, so they go on once every part is down.
    for location, finding in findings.items():
        part = parts[location]
        wound_at, shield_at = placed([part.wound_at, part.shield_at], crown)
        if finding.shield:
            _shield(canvas, shield_at, finding.shield)
        if finding.wounds:
            wound_mark(canvas, wound_at, finding.wounds[0].rank, 8.5)
        if len(finding.wounds) > 1:
            canvas.text(wound_at, str(len(finding.wounds)), 12, palette.CARD, "m")
    if sides_at:
        x, y = sides_at
        for label, at in (("Right", (-x, y)), ("Left", (x, y))):
            canvas.text(placed([at], crown)[0], label, 12, palette.MUTED, "m")


def wound_mark(canvas: Canvas, at: Point, rank: int, size: float) -> None:
    """Each level has a shape of its own: a disc, a diamond, a triangle, a burst."""
    outline = (
        star(at, 12, size * 0.92, size * 0.92),
        star(at, 2, size * 1.25, size * 1.25),
        placed([(0, -1.45), (1.3, 0.85), (-1.3, 0.85)], at, size),
        star(at, 8, size * 1.5, size * 0.9),
    )[rank - 1]
    canvas.shape(outline, None, palette.CARD, 2.5)
    canvas.shape(outline, palette.WOUNDS[rank - 1])


def key_for(findings: Mapping[Location, Finding]) -> list[tuple[Point, KeyEntry]]:
    """The marks that this figure uses, flowed into lines from a height of 0."""
    laid_out: list[tuple[Point, KeyEntry]] = []
    x, y = float(LEFT), 0
    for entry in _KEY:
        covers = (found.shield if entry.shield else found.armor for found in findings.values())
        if any(entry.cover in cover for cover in covers):
            room = 18 + lettering.width(entry.label, _KEY_TEXT)
            if x + room > RIGHT:
                x, y = LEFT, y + KEY_LINE
            laid_out.append(((x, y), entry))
            x += room + 14
    return laid_out


def draw_key(canvas: Canvas, top: float, key: Sequence[tuple[Point, KeyEntry]]) -> None:
    for (x, y), entry in key:
        middle = top + y + KEY_LINE / 2
        if entry.shield:
            _shield(canvas, (x + 6, middle), entry.cover)
        else:
            _part(canvas, placed(_SWATCH, (x + 6, middle)), entry.cover)
        canvas.text((x + 18, middle), entry.label, _KEY_TEXT, palette.MUTED)


def _part(canvas: Canvas, outline: Sequence[Point], cover: Cover) -> None:
    canvas.shape(outline, palette.STEEL if Cover.ARMORED in cover else palette.FLESH)
    if Cover.COMPROMISED in cover:
        canvas.hatch(outline, palette.STEEL_SHADOW)
    if Cover.BROKEN in cover:
        canvas.dashes([*outline, outline[0]], palette.TEXT, 2, dash=3)
    elif cover:
        canvas.shape(outline, None, palette.STEEL_EDGE, 1.25)


def _shield(canvas: Canvas, at: Point, cover: Cover) -> None:
    """Full when sound, half full when Compromised, empty when Broken."""
    outline = placed(_SHIELD, at, 0.9)
    canvas.shape(outline, palette.CARD, palette.CARD, 3.5)
    canvas.shape(outline, palette.TEAL if cover == Cover.ARMORED else None, palette.TEAL)
    if Cover.COMPROMISED in cover:
        canvas.shape(placed(_HALF_SHIELD, at, 0.9), palette.TEAL)
