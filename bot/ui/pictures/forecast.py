"""A forecast's chart: a bar for each chance, with its margin of error."""

from bot.rules.forecast.tally import Chance
from bot.ui.pictures import lettering, palette
from bot.ui.pictures.canvas import LEFT, RIGHT, Canvas
from bot.ui.pictures.picture import Picture, alt_text
from bot.views.forecast import Forecast

_ROW = 24
_TOP = 22
_SIZE = 12
_BAR_LEFT = 122
_BAR_RIGHT = RIGHT - 38
_HEROES_DRAWN = 6


def _along(share: float) -> float:
    return _BAR_LEFT + (_BAR_RIGHT - _BAR_LEFT) * min(1, max(0, share))


def _bar(canvas: Canvas, y: float, label: str, chance: Chance, color: str) -> None:
    canvas.text((LEFT, y), lettering.fit(label, _SIZE, _BAR_LEFT - LEFT - 6), _SIZE)
    canvas.box((_BAR_LEFT, y - 7, _BAR_RIGHT, y + 7), 2, palette.PANEL)
    if chance.share:
        canvas.box((_BAR_LEFT, y - 7, _along(chance.share), y + 7), 2, color)
    low, high = (_along(chance.share + way * chance.margin) for way in (-1, 1))
    canvas.line([(low, y), (high, y)], palette.TEXT, 1.2)
    for end in (low, high):
        canvas.line([(end, y - 3), (end, y + 3)], palette.TEXT, 1.2)
    canvas.text((RIGHT, y), f"{chance.share:.0%}", _SIZE, align="r")


def draw(view: Forecast) -> Picture:
    outcomes = [
        ("Party wins", view.wins, palette.TEAL),
        ("A hero dies", view.death, palette.RED),
        ("Party falls", view.falls, palette.GOLD),
    ]
    risks = view.risks[:_HEROES_DRAWN]
    heading = _TOP + _ROW * len(outcomes) + 4
    canvas = Canvas(heading + _ROW * len(risks) + (20 if risks else -6))
    for row, (label, chance, color) in enumerate(outcomes):
        _bar(canvas, _TOP + _ROW * row, label, chance, color)
    if risks:
        canvas.text((LEFT, heading), "Chance of being killed", 11, palette.MUTED)
    for row, risk in enumerate(risks, 1):
        name = lettering.writable(risk.name) or f"Hero {row}"
        _bar(canvas, heading + _ROW * row - 2, name, risk.dies, palette.RED)
    sentences = [f"A bar chart of {view.fights} fights."]
    sentences += [f"{label} {chance.share:.0%}." for label, chance, _ in outcomes]
    sentences += [f"{risk.name} is killed in {risk.dies.share:.0%}." for risk in risks]
    return Picture(canvas.png(), alt_text(sentences))
