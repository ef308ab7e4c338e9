"""The turn card, and the private panel."""

from itertools import accumulate

from bot.rules.model import events as ev
from bot.ui.cards import brief, moments, story, tracker
from bot.ui.cards.card import GAP, Card, Color
from bot.ui.cards.text import clip, plain
from bot.views.reports import Turn

_LINES, _LINE = 14, 220
_ROOM = 3200


def _in_full(events: list[ev.Event], *, plain_text: bool) -> list[str]:
    told = brief.card(events, plain_text=plain_text)
    return [f"**{told.title}**", *(line for line in told.lines if line != GAP)]


def _latest(lines: list[str]) -> list[str]:
    """As many as one embed holds beside the notes."""
    sizes = accumulate(len(line) + 1 for line in reversed(lines))
    kept = sum(size <= _ROOM for size in sizes)
    return lines if kept == len(lines) else ["…", *lines[-kept:]]


def _verdict(view: Turn) -> list[str]:
    """Unless one of the card's lines has just given it."""
    told = (event for line in view.lines if not line.undone for event in line.events)
    if not view.verdict or any(isinstance(event, ev.Decided) for event in told):
        return []
    return [f"**{plain(moments.verdict(view.verdict))}.**"]


def card(view: Turn, *, plain_text: bool) -> Card:
    lines = []
    for events, undone in view.lines:
        beats = [beat for beat in story.beats(events) if not isinstance(beat.opening, ev.TurnBegan)]
        told = [clip(line, _LINE) for line in brief.in_lines(beats, plain_text=plain_text)]
        if view.in_full and not undone:
            told = _in_full(events, plain_text=plain_text)
        lines += [f"~~{line}~~ (undone)" if undone else line for line in told]
    if view.in_full:
        lines = _latest(lines)
    elif len(lines) > _LINES:
        lines = ["…", *lines[-_LINES:]]
    state = [line for one in view.fighters for line in tracker.glance(one, plain_text=plain_text)]
    leaned = any(isinstance(event, ev.Leaned) for line in view.lines for event in line.events)
    body = [
        *(clip(line, _LINE) for line in state[:_LINES]),
        *lines,
        *map(plain, filter(None, view.notes)),
        *_verdict(view),
    ]
    return Card(
        plain(view.title),
        body,
        "† uses a stand-in: see Details" if leaned else "",
        Color.INFO if view.is_a_players else Color.NEUTRAL,
    )
