"""How one beat of a story went, as a value. A headline is written from it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.rules.model import events as ev
from bot.rules.model.events import Event
from bot.rules.model.vocabulary import Fate, Track
from bot.text.names import series


class Harmed(NamedTuple):
    """What befell one character."""

    wounds: list[ev.Wounded]
    fate: Fate | None
    owes_a_roll: bool


class Unharmed(NamedTuple):
    track: Track


class HarmedOfSeveral(NamedTuple):
    harmed: int
    threatened: int


class PassedOfSeveral(NamedTuple):
    passed: int
    rolled: int


Result = (
    ev.Asked
    | Harmed
    | Unharmed
    | HarmedOfSeveral
    | ev.Noted
    | ev.Changed
    | ev.Threw
    | ev.Moved
    | PassedOfSeveral
    | ev.Rolled
)


def result(events: list[Event], action: str = "") -> Result | None:
    """The most telling thing that happened. `action` is the id of the one that was taken."""
    return next(_most_telling_first(events, action), None)


def _most_telling_first(events: list[Event], action: str) -> Iterator[Result]:
    rolls = [event for event in events if isinstance(event, ev.Rolled)]
    judged = [rolled for rolled in rolls if rolled.passed is not None]
    yield from (event for event in events if isinstance(event, ev.Asked) and event.outcome)
    yield from _harm(events)
    yield from _noted(events)
    if not rolls or rolls[-1].passed is not False:
        # That Defensive Stance gives Defensive Stance is no news.
        gained = [event for event in events if isinstance(event, ev.Changed) and event.gained]
        yield from (event for event in gained if not action or event.id != action)
    yield from (event for event in events if isinstance(event, ev.Threw))
    yield from (event for event in events if isinstance(event, ev.Moved))
    if len(judged) > 1:
        yield PassedOfSeveral(sum(bool(rolled.passed) for rolled in judged), len(judged))
    yield from judged or rolls


def _harm(events: list[Event]) -> Iterator[Result]:
    threats = [event for event in events if isinstance(event, ev.Damaged)]
    wounds = [event for event in events if isinstance(event, ev.Wounded)]
    fates = [event for event in events if isinstance(event, ev.Fated)]
    owed = any(isinstance(event, ev.Owed) for event in events)
    harmed = {event.who for event in (*wounds, *fates)}
    threatened = harmed | {event.who for event in threats}
    if len(threatened) > 1:
        yield HarmedOfSeveral(len(harmed), len(threatened))
    elif harmed or owed:
        yield Harmed(wounds, fates[-1].fate if fates else None, owed)
    elif threats:
        mental = all(threat.track is Track.MENTAL for threat in threats)
        yield Unharmed(Track.MENTAL if mental else Track.PHYSICAL)


def _noted(events: list[Event]) -> Iterator[Result]:
    """The last outcome, with everyone whom it befell."""
    noted = [event for event in events if isinstance(event, ev.Noted) and event.outcome]
    for last in noted[-1:]:
        alike = [one.whom for one in noted if one.whom and one.outcome == last.outcome]
        yield replace(last, whom=f"{series(alike)}: each") if alike[1:] else last
