"""Timers: passing an edge of a turn or round, and what happens when one runs out."""

from bot.rules.core import states
from bot.rules.core.play import Play
from bot.rules.harm import hazards, rad, trauma
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.events import Damaged, Rolled
from bot.rules.model.sheet import Condition, Edge, Wound
from bot.rules.model.vocabulary import Level

COUNTDOWNS = (c.CHOKED, c.FATAL_BLEEDING, c.BLEEDING, c.EXPOSED)
# Everyone expects these to lapse, so a card does not announce it.
_ROUTINE = {c.Lasts.OWN_START, c.Lasts.TURN}


def pass_edge(
    play: Play, bearers: list[Character], edge: Edge, whose: Character | None = None
) -> None:
    present = {bearer.id for bearer in bearers}
    for bearer in bearers:
        for condition in list(bearer.conditions):
            timer = condition.timer
            if not timer or timer.edge is not edge or condition not in bearer.conditions:
                continue
            # Someone who is not here takes no turns, so the bearer's own stand in for them.
            if whose and whose.id != (timer.whose if timer.whose in present else bearer.id):
                continue
            if timer.count > 1:
                timer.count -= 1
            else:
                run_out(play, bearer, condition)
    states.tidy(play)


def run_out(play: Play, bearer: Character, condition: Condition) -> None:
    kind = play.kind(condition)
    quietly = kind in COUNTDOWNS or (kind is not None and kind.lasts in _ROUTINE)
    states.remove(play, bearer, lambda other: other is condition, quietly=quietly)
    if kind is c.CHOKED:
        states.gain(play, bearer, c.UNCONSCIOUS)
    elif kind is c.FATAL_BLEEDING and not bearer.incorporeal:
        rad.die(play, bearer, "Fatal Bleeding")
    elif kind is c.BLEEDING:
        states.gain(play, bearer, c.BLEEDING, quietly=True)
        play.note(f"{bearer} is still Bleeding.")
        trauma.record(play, bearer, Wound(level=Level.MINOR, source="Bleeding"))
    elif hazard := condition.hazard:
        if hazard.tn is not None:
            hazard.tn += hazard.scaling
        bearer.conditions.append(condition)
        play.note(f"{bearer} is still exposed{'' if condition.secret else f' to {hazard.name}'}.")
        was_secret, play.secret = play.secret, play.secret or condition.secret
        told = len(play.events)
        hazards.expose(play, bearer, hazard)
        for event in play.events[told:]:
            event.gm_only |= condition.secret and isinstance(event, Rolled | Damaged)
        play.secret = was_secret
    states.tidy(play)
