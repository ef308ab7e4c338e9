"""What is worth remembering of one command, as values. Both recaps are worded from these."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from bot.rules.model import events as ev
from bot.rules.model.events import Event, Occasion
from bot.rules.model.outcomes import Outcome
from bot.rules.model.vocabulary import SEVERE, Level
from bot.views import moments
from bot.views.journal_entry import Cue
from bot.views.moments import Kind, Moment

DICE = {Kind.EXPLODING_DIE, Kind.NATURAL_ONE}
_RETOLD = {Outcome.FOUND, Outcome.CAUGHT, Outcome.ESCAPED}


@dataclass(frozen=True)
class Opened:
    """A scene began."""


@dataclass(frozen=True)
class Found:
    things: tuple[str, ...]
    source: str
    """What held them. With none, they are loot that the party took."""


@dataclass(frozen=True)
class Hurt:
    """A hero took a wound that will be long in healing."""

    who: str
    level: Level
    where: str


@dataclass(frozen=True)
class Maimed:
    who: str
    injury: str


@dataclass(frozen=True)
class Quoted:
    who: str
    """Empty for a note on what nobody in particular did."""
    text: str
    occasion: Occasion = Occasion.MOMENT


@dataclass(frozen=True)
class Retold:
    """A sentence that can stand in a story as its card had it."""

    text: str


Deed = Opened | Cue | ev.Entered | Found | Hurt | Maimed | Quoted | Retold | Moment


def of(events: list[Event], npcs: Container[str] = ()) -> Iterator[Deed]:
    """In the order that they happened. The wounds and dice of `npcs` are not remembered."""
    actor = next((event.who for event in events if isinstance(event, ev.Began)), "")
    high_points = {id(moment.turning_point): moment for moment in moments.every(events)}
    for event in events:
        if moment := high_points.get(id(event)):
            if not (moment.kind in DICE and moment.star in npcs):
                yield moment._replace(beat=[event])
        elif deed := _deed(event, actor, npcs):
            yield deed


def _deed(event: Event, actor: str, npcs: Container[str]) -> Deed | None:
    match event:
        case ev.Entered():
            return event
        case ev.Said():
            return Quoted(event.who, event.text, event.occasion)
        case ev.Wounded() if event.level.rank >= SEVERE and event.who not in npcs:
            return Hurt(event.who, event.level, event.where)
        case ev.Horrified(milestone=True):  # Formats 1 and 2 do not say which it was.
            return Retold(f"{event.who} {event.text}.")
        case ev.Noted() if event.quote:
            return Quoted(event.whom or actor, event.quote)
        case ev.Noted() if event.injury:
            return Maimed(event.who, event.injury)
        case ev.Noted() if event.things:
            return Found(tuple(event.things), event.source)
        case ev.Noted() if event.outcome in _RETOLD:
            return Retold(event.text)
    return None


def likeness(deed: Deed) -> object:
    """What two tellings of one deed share, though one of them has lost its arithmetic."""
    return (deed.kind, deed.star, deed.turning_point.who) if isinstance(deed, Moment) else deed
