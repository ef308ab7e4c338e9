"""The high points of a story, as values. Cards and the recap word them."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from bot.rules.model import events as ev
from bot.rules.model.events import Event
from bot.rules.model.vocabulary import Fate
from bot.text.mentions import mentioned

_FINAL = {Fate.DEAD, Fate.LOST}


class Kind(IntEnum):
    """The greatest first."""

    DEATH = auto()
    """Of a hero, or of anyone whom nobody struck down."""
    FRACTURE = auto()
    BRINK = auto()
    """A hero is down, with a R.A.D. to roll."""
    SURVIVAL = auto()
    BADGE = auto()
    KILL = auto()
    """Or a blow that fells a foe and leaves it alive."""
    FIGHT_OVER = auto()
    EXPLODING_DIE = auto()
    NATURAL_ONE = auto()


class Moment(NamedTuple):
    kind: Kind
    star: str
    """Whom it is about, as the events name them. Empty for a whole side."""
    turning_point: Event
    beat: list[Event]
    """All of its beat, with the opening if there is one."""

    @property
    def who(self) -> int | None:
        """The star's id, while the events still hold mentions."""
        return next(iter(mentioned(self.star)), None)


def of(events: list[Event]) -> Moment | None:
    """The greatest in a story, if it has any."""
    return min(every(events), key=lambda moment: moment.kind, default=None)


def every(events: list[Event]) -> Iterator[Moment]:
    """In the order of their beats."""
    for beat in ev.in_beats(events):
        yield from _in_a_beat(beat)


def _in_a_beat(beat: list[Event]) -> Iterator[Moment]:
    opening = beat[0] if beat and isinstance(beat[0], ev.Began) else None
    actor = opening.who if opening and opening.action else ""
    rolls = [event for event in beat if isinstance(event, ev.Rolled)]
    # Where several roll, one die is not the story.
    starring = [x for x in rolls if x.who == actor] if actor else rolls[:1] * (len(rolls) == 1)
    for event in beat:
        if kind := _kind_of(event, actor, is_a_starring_roll=any(event is x for x in starring)):
            yield Moment(kind, actor if kind is Kind.KILL else event.who, event, beat)


def _kind_of(event: Event, actor: str, *, is_a_starring_roll: bool) -> Kind | None:
    match event:
        case ev.Fated(of_a_hero=False) if actor not in {"", event.who}:
            return None if event.fate is Fate.STANDING else Kind.KILL
        case ev.Fated():
            return Kind.DEATH if event.fate in _FINAL else Kind.SURVIVAL if event.face else None
        case ev.Owed():
            return Kind.BRINK
        case ev.Horrified() if event.mark:
            return Kind.FRACTURE if event.mark is ev.Mark.FRACTURE else Kind.BADGE
        case ev.Decided():
            return Kind.FIGHT_OVER
        case ev.Rolled() if is_a_starring_roll and event.check.epic_failure:
            return Kind.NATURAL_ONE
        case ev.Rolled() if is_a_starring_roll and event.check.roll.faces[1:]:
            return Kind.EXPLODING_DIE
    return None
