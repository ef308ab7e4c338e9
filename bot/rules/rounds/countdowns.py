"""Timers: the passing of turns, rounds, scenes and hours, and what happens when one runs out."""

from bot.rules.core import flames, states, support
from bot.rules.core.play import Play
from bot.rules.harm import drowning, hazards, lingering, rad, trauma
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.events import Began, Damaged, Rolled
from bot.rules.model.sheet import Condition, Edge, Timer, Wound
from bot.rules.model.vocabulary import Level, Pace

COUNTDOWNS = (c.CHOKED, c.STRANGLED, c.FATAL_BLEEDING, *drowning.WITHOUT_AIR, c.BLEEDING, c.EXPOSED)
LEFT_TO_THE_GM = (c.BLEEDING, c.FATAL_BLEEDING, c.EXPOSED, *drowning.WITHOUT_AIR)
"""Where no rounds are counted, these neither end nor get worse."""
_IN_A_SCENE = {Edge.TURN_START, Edge.TURN_END, Edge.ROUND_END, Edge.SCENE_END}
_OUTLASTED = {Edge.SCENE_END: _IN_A_SCENE, Edge.HOUR: _IN_A_SCENE}
# Everyone expects these to lapse, so a card does not announce it.
_ROUTINE = {c.Lasts.OWN_START, c.Lasts.TURN}


def pass_edge(
    play: Play, bearers: list[Character], edge: Edge, whose: Character | None = None, times: int = 1
) -> None:
    """An edge also outlasts every timer of a shorter one."""
    present = {bearer.id for bearer in bearers}
    reported = len(play.events)
    if edge is Edge.TURN_END and whose and _has_stood_still(whose):
        states.remove(play, whose, lambda x: bool(x.kind and x.kind.takes_ground))
    for bearer in bearers:
        running = list(bearer.conditions)
        if running:
            _give_way(play, bearer, edge)
        for condition in running:
            timer = states.timer_of(play, bearer, condition)
            if not timer or condition not in bearer.conditions or _is_held_up(bearer, condition):
                continue
            if edge is Edge.TURN_START and support.is_prolonged(play, bearer, condition):
                continue
            if timer.edge in _OUTLASTED.get(edge, ()) and not condition.is_a(*LEFT_TO_THE_GM):
                states.remove(play, bearer, condition.__eq__, quietly=edge is Edge.SCENE_END)
            # Someone who is not here takes no turns, so the bearer's own stand in for them.
            elif timer.edge is edge and (
                not whose or whose.id == (timer.whose if timer.whose in present else bearer.id)
            ):
                _count_down(play, bearer, condition, timer, times)
    if edge is Edge.ROUND_END and bearers and (scene := play.scene_of(bearers[0])):
        lingering.end_round(play, scene)
        flames.burn(play, bearers, [scene], play.tables.numbers.round_seconds)
    # Whatever runs out tidies up after itself, and most turns begin and end with no other news.
    if not whose or len(play.events) > reported:
        states.tidy(play)


def _has_stood_still(character: Character) -> bool:
    """With a square, the ground covered counts. With none, the pace declared does."""
    if character.fighter and character.at and not character.runner:
        return not character.fighter.stride.feet
    return character.pace is Pace.STILL


def _give_way(play: Play, bearer: Character, edge: Edge) -> None:
    """As time passes, the senseless fall or sink, and those under the water use up their air."""
    if bearer.has(c.UNCONSCIOUS, c.COLLAPSED):
        hazards.come_down(play, bearer)
        drowning.sink_if_senseless(play, bearer)
    elif edge is Edge.TURN_END:
        drowning.hold_breath(play, bearer)


def _is_held_up(bearer: Character, condition: Condition) -> bool:
    if condition.is_a(c.UNDERWATER):
        return drowning.is_in_danger(bearer)
    asleep = condition.is_a(c.UNCONSCIOUS, c.COLLAPSED)
    by_the_hour = condition.timer is None or condition.timer.edge is Edge.HOUR
    return asleep and by_the_hour and not is_stable(bearer)


def is_stable(character: Character) -> bool:
    return not (character.owed or character.marked_for_death or character.has(*LEFT_TO_THE_GM))


def _count_down(play: Play, bearer: Character, condition: Condition, timer: Timer, by: int) -> None:
    kind = play.kind(condition)
    if timer.edge is Edge.HOUR and kind and isinstance(kind.hours, str) and kind.hours:
        play.number(kind.hours)  # For its †.
    if timer.count > by:
        timer.count -= by
        condition.timer = timer
    else:
        run_out(play, bearer, condition)


def run_out(play: Play, bearer: Character, condition: Condition) -> None:
    """End a condition, and bring about what it was counting down to."""
    # A card that only passes time can be voided for this. An action that ends a turn cannot.
    after_an_action = any(isinstance(event, Began) for event in play.events)
    with play.following(condition.cause, alone=after_an_action):
        _come_due(play, bearer, condition)


def _come_due(play: Play, bearer: Character, condition: Condition) -> None:
    kind = play.kind(condition)
    quietly = kind in COUNTDOWNS or (kind is not None and kind.lasts in _ROUTINE)
    states.remove(play, bearer, lambda other: other is condition, quietly=quietly)
    if kind is c.CHOKED:
        states.gain(play, bearer, c.UNCONSCIOUS)
    elif kind and kind in {c.FATAL_BLEEDING, c.STRANGLED} and not bearer.incorporeal:
        rad.die(play, bearer, kind.label)
    elif kind and kind in drowning.STAGES:
        drowning.run_out(play, bearer, kind)
    elif kind is c.BLEEDING:
        renewed = states.gain(play, bearer, c.BLEEDING, quietly=True)
        renewed.cause = condition.cause
        renewed.replaced = condition.replaced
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
