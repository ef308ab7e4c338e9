"""The chase: everyone runs to the right, each lane measured back from the quarry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.rules.model.vocabulary import Pace
from bot.ui.pictures import lettering, palette
from bot.ui.pictures.canvas import LEFT, RIGHT, Canvas, Point, placed
from bot.ui.pictures.lanes import Lane, condensed, grouped
from bot.ui.pictures.picture import Picture, alt_text
from bot.views.chase import ChaseView

_TOP = 44
_LANE_HEIGHT = 49
_TOKEN = 12
"""Half of a token's width."""
_QUARRY_X = RIGHT - _TOKEN - 2
_CONTACT_X = _QUARRY_X - _TOKEN - 4
_FAR_X = LEFT + 50
_OFF_SCALE_X = LEFT + _TOKEN + 2
_CHEVRON = [(-1.5, -3.5), (1.5, 0), (-1.5, 3.5)]


@dataclass(frozen=True)
class _Scale:
    reach: int
    visibility: int | None

    @classmethod
    def of(cls, lanes: Sequence[Lane], visibility: int | None) -> "_Scale":
        """One distant straggler goes off the scale, so as not to squash everyone else."""
        gaps = [r.gap for lane in lanes for r in lane.runners.values() if not r.quarry]
        limit = 4 * max(25, visibility or min(gaps, default=0))
        return cls(max(10, visibility or 0, *(gap for gap in gaps if gap <= limit)), visibility)

    def x(self, gap: int) -> float:
        if gap > self.reach:
            return _OFF_SCALE_X
        return _CONTACT_X - (_CONTACT_X - _FAR_X) * gap / self.reach


def draw(view: ChaseView) -> Picture:
    lanes = condensed(grouped(view.runners))
    scale = _Scale.of(lanes, view.visibility)
    canvas = Canvas(_TOP + _LANE_HEIGHT * len(lanes) + 8)
    _heading(canvas, view.visibility)
    for n, lane in enumerate(lanes):
        top = _TOP + n * _LANE_HEIGHT
        _caption(canvas, top + 11, lane)
        _road(canvas, top + 33, scale)
        _runner(canvas, top + 33, lane, scale)
    return Picture(canvas.png(), alt_text(_sentences(view.visibility, lanes)))


def _sentences(visibility: int | None, lanes: Sequence[Lane]) -> Iterator[str]:
    limit = "unlimited" if visibility is None else f"{visibility:,} yd"
    yield f"Chase. Visibility Distance: {limit}."
    for lane in lanes:
        count = len(lane.runners)
        who = lane.first.name if count == 1 else f"{count} pursuers"
        if lane.first.quarry:
            where = "the quarry"
        else:
            where = f"{lane.place} behind" if lane.farthest else "in contact"
            if visibility is not None and lane.nearest > visibility:
                where += ", past the Visibility Distance"
        yield f"{who} ({lane.numbers}): {where}, {lane.state}."


def _heading(canvas: Canvas, visibility: int | None) -> None:
    canvas.text((LEFT, 21), "Chase", 19)
    if visibility is None:
        canvas.text((RIGHT, 21), "Unlimited visibility", 14, palette.MUTED, "r")
    else:
        label = f"Visibility {visibility:,} yd"
        canvas.text((RIGHT, 21), label, 14, palette.TEAL, "r")
        x = RIGHT - lettering.width(label, 14) - 9
        _fog(canvas, x - 20, x, 21)
    canvas.line([(LEFT, 38), (RIGHT, 38)], palette.LINE)


def _color(lane: Lane) -> str:
    if lane.first.quarry:
        return palette.GOLD
    if lane.first.down and not lane.mixed:
        return palette.MUTED
    return palette.BLUE if lane.farthest else palette.RED


def _caption(canvas: Canvas, y: float, lane: Lane) -> None:
    numbers = lettering.fit(lane.numbers, 13, 76)
    chip = max(18, lettering.width(numbers, 13) + 9)
    canvas.box((LEFT, y - 8.5, LEFT + chip, y + 8.5), 4, palette.LINE)
    canvas.text((LEFT + chip / 2, y), numbers, 13, align="m")
    canvas.text((RIGHT, y), lane.place, 15, _color(lane), "r")

    x = LEFT + chip + 6
    right = RIGHT - lettering.width(lane.place, 15) - 8
    count = len(lane.runners)
    name = lettering.writable(lane.first.name) if count == 1 else f"Pursuers ×{count}"
    if name:
        # The name gives way to the state, but keeps enough room to be recognized.
        name = lettering.fit(name, 15, max(96, right - x - lettering.width(lane.state, 13) - 9))
        canvas.text((x, y), name, 15)
        x += lettering.width(name, 15) + 8
    canvas.text((x, y + 0.7), lettering.fit(lane.state, 13, right - x), 13, palette.MUTED)


def _road(canvas: Canvas, y: float, scale: _Scale) -> None:
    canvas.box((LEFT, y - 7, RIGHT, y + 7), 3, palette.PANEL)
    if scale.visibility is not None:
        _fog(canvas, LEFT, scale.x(scale.visibility), y)


def _fog(canvas: Canvas, left: float, right: float, y: float) -> None:
    """The stretch from which the quarry cannot be seen."""
    canvas.hatch([(left, y - 7), (right, y - 7), (right, y + 7), (left, y + 7)], palette.LINE)
    canvas.line([(right, y - 10), (right, y + 10)], palette.TEAL, 2)


def _runner(canvas: Canvas, y: float, lane: Lane, scale: _Scale) -> None:
    color = _color(lane)
    if lane.first.quarry:
        _token(canvas, (_QUARRY_X, y), lane)
        return
    x = scale.x(lane.nearest)
    canvas.line([(x, y), (_QUARRY_X, y)], color, 2)
    canvas.disc((_QUARRY_X, y), 4, palette.GOLD)
    if lane.farthest > lane.nearest:
        canvas.box((scale.x(lane.farthest) - _TOKEN, y - 4, x, y + 4), 4, color)
    if lane.farthest > scale.reach:
        # The usual sign for a broken axis.
        cut = placed([(0, 8), (5, -8), (10, -8), (5, 8)], (_OFF_SCALE_X + _TOKEN + 5, y))
        canvas.shape(cut, palette.CARD)
        canvas.line(cut[:2], color, 1.5)
        canvas.line(cut[2:], color, 1.5)
    _token(canvas, (x, y), lane)


def _token(canvas: Canvas, at: Point, lane: Lane) -> None:
    """A chevron for each step of pace, a square for standing still, a cross for down."""
    x, y = at
    canvas.box((x - _TOKEN - 1, y - 10, x + _TOKEN + 1, y + 10), 9, _color(lane), palette.CARD, 1.5)
    if lane.mixed:
        for offset in (-5, 0, 5):
            canvas.disc((x + offset, y), 1.5, palette.CARD)
    elif lane.first.down:
        for lean in (-3.5, 3.5):
            canvas.line([(x - lean, y - 3.5), (x + lean, y + 3.5)], palette.CARD, 1.75)
    elif steps := list(Pace).index(lane.first.pace):
        for n in range(steps):
            canvas.line(placed(_CHEVRON, (x + 5 * (n - (steps - 1) / 2), y)), palette.CARD, 1.75)
    else:
        canvas.box((x - 3, y - 3, x + 3, y + 3), 1, palette.CARD)
