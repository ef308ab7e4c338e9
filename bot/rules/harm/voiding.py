"""Taking back what one command did to characters, while all later play stands."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import TypeVar

from bot.rules.core import states
from bot.rules.core.play import Play
from bot.rules.harm import healing, injuries, rad, trauma
from bot.rules.model import conditions as c
from bot.rules.model import events as ev
from bot.rules.model.character import Character
from bot.rules.model.events import Event
from bot.rules.model.vocabulary import Fate, Status

T = TypeVar("T")

_LEFT_BY = {
    Fate.BLEEDING: (c.UNCONSCIOUS, c.BLEEDING),
    Fate.UNCONSCIOUS: (c.UNCONSCIOUS,),
    Fate.COLLAPSE: (c.COLLAPSED,),
}


def can_void(events: list[Event]) -> bool:
    return any(isinstance(event, ev.Fated) or _mark(event) for event in events)


def _mark(event: Event) -> Hashable | None:
    """What an event left on a sheet, as far as the sheet can tell two such apart."""
    match event:
        case ev.Wounded():
            return event.subject, event.level, event.location
        case ev.Changed(gained=True):
            return event.subject, "condition", event.id
        case ev.Noted() if event.injury:
            return event.subject, "injury", event.injury
    return None


def void(play: Play, events: list[Event], later: Iterable[Event] = ()) -> None:
    """Whatever has since healed or ended is left alone, and so is whatever `later` play dealt."""
    since = Counter(map(_mark, later))
    for event in reversed(events):
        if not (who := play.find(event.subject)):
            continue
        spared = since[_mark(event)]
        if isinstance(event, ev.Fated):
            _void_fate(play, who, event.fate)
        elif isinstance(event, ev.Wounded):
            _void_wound(play, who, event, spared)
        elif isinstance(event, ev.Changed) and event.gained:
            gained = _own([one for one in who.conditions if one.name == event.id], spared)
            states.remove(play, who, gained.__contains__)
        elif isinstance(event, ev.Noted) and _own(
            [one for one in who.injuries if one.name == event.injury], spared
        ):
            injuries.remove(play, who, event.injury)
    states.tidy(play)


def _own(alike: list[T], spared: int) -> list[T]:
    """The newest that is not one of the last few."""
    return alike[: max(0, len(alike) - spared)][-1:]


def _void_fate(play: Play, who: Character, fate: Fate) -> None:
    if fate in _LEFT_BY:
        states.lose(play, who, *_LEFT_BY[fate])
    elif who.status == fate.value:
        rad.set_status(play, who, Status.ALIVE)


def _void_wound(play: Play, who: Character, event: ev.Wounded, spared: int) -> None:
    chart = who.trauma(event.level.track)
    alike = [one for one in chart if (one.level, one.location) == (event.level, event.location)]
    if own := _own(alike, spared):
        trauma.erase(play, who, own, f"{healing.wound_label(own[0])} is taken back")
