"""Taking back what one command did to characters, while all later play stands."""

from bot.rules.core import states
from bot.rules.core.play import Play
from bot.rules.harm import healing, rad, trauma
from bot.rules.model import conditions as c
from bot.rules.model import events as ev
from bot.rules.model.character import Character
from bot.rules.model.events import Event
from bot.rules.model.vocabulary import Fate, Status

_LEFT_BY = {
    Fate.BLEEDING: (c.UNCONSCIOUS, c.BLEEDING),
    Fate.UNCONSCIOUS: (c.UNCONSCIOUS,),
    Fate.COLLAPSE: (c.COLLAPSED,),
}


def can_void(events: list[Event]) -> bool:
    return any(
        isinstance(event, ev.Wounded | ev.Fated) or (isinstance(event, ev.Changed) and event.gained)
        for event in events
    )


def void(play: Play, events: list[Event]) -> None:
    """Whatever has since healed or ended is left alone."""
    for event in reversed(events):
        if not (who := play.find(event.subject)):
            continue
        if isinstance(event, ev.Fated):
            _void_fate(play, who, event.fate)
        elif isinstance(event, ev.Wounded):
            _void_wound(play, who, event)
        elif isinstance(event, ev.Changed) and event.gained:
            gained = [one for one in who.conditions if one.name == event.id][-1:]
            states.remove(play, who, gained.__contains__)
    states.tidy(play)


def _void_fate(play: Play, who: Character, fate: Fate) -> None:
    if fate in _LEFT_BY:
        states.lose(play, who, *_LEFT_BY[fate])
    elif who.status == fate.value:
        rad.set_status(play, who, Status.ALIVE)


def _void_wound(play: Play, who: Character, event: ev.Wounded) -> None:
    chart = who.trauma(event.level.track)
    alike = [one for one in chart if (one.level, one.location) == (event.level, event.location)]
    if alike:
        trauma.erase(play, who, alike[-1:], f"{healing.wound_label(alike[-1])} is taken back")
