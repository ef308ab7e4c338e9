"""Covering a route, and the interceptions that it draws on the way."""

import math
from collections.abc import Callable

from bot.rules.actions.parts import effects
from bot.rules.actions.parts.action import Act
from bot.rules.core import fog, movement, moves, routes, states
from bot.rules.ground.floods import Route
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.events import Began, Gait, Offered
from bot.rules.model.order import Order
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import chase

Attempts = Callable[[Order], bool]
"""Carries an order out if it can be, and says whether it was."""
_MOST_FEET = 400
_MOST_LEGS = 10
"""In fog, how far a move that no pace limits goes, and how often it is planned afresh."""


def go(act: Act, attempt: Attempts) -> None:
    """As far toward the order's square as the pace allows, pausing for each interception."""
    play, mover, goal = act.play, act.actor, act.order.to
    assert goal
    assert mover.fighter
    pace = mover.fighter.stride.pace
    allowance = _MOST_FEET if _is_roaming(act) else math.inf
    legs = 0
    while (whole := routes.to_square(play, mover, goal)) and whole.goes_anywhere:
        route = whole
        if not act.order.force or whole.feet > allowance:
            left = math.inf if act.order.force else routes.feet_left(play, mover, pace)
            route = routes.within_budget(play, mover, whole, min(left, allowance))
        if _is_roaming(act) and (legs == _MOST_LEGS or not route.goes_anywhere):
            play.note(f"{mover} stops for bearings, short of {goal.name}. Move again to go on.")
            return
        met = routes.interception(play, mover, route)
        news = fog.steps_before_news(play, mover, [step.square for step in route.steps])
        if news and not (met and met[0] < news):
            met, route = None, Route.of(route.start, route.steps[:news])
        elif not met and not _is_roaming(act):
            _cover(act, route, pace)
            return
        leg = Route.of(route.start, route.steps[: met[0]]) if met else route
        _cover(act, leg, pace)
        legs += 1
        allowance -= leg.feet
        if not met:
            continue
        if not _goes_on(act, met[1], route, attempt):
            return
        play.emit(Began(who=str(mover), text=f"{mover} goes on", aside=True))


def _is_roaming(act: Act) -> bool:
    """Whether it is a move through fog that no pace limits. In a maze, that could take minutes."""
    play, mover = act.play, act.actor
    is_unlimited = act.order.force or not play.turns_of(mover)
    return is_unlimited and fog.seen_in(play, play.scene_of(mover)) is not None


def _cover(act: Act, route: Route, pace: Pace) -> None:
    play, mover = act.play, act.actor
    assert mover.fighter
    if not route.steps:
        return
    if play.turns_of(mover):
        movement.lean_on_movement(play, mover)
        mover.fighter.stride.feet += route.feet
    moves.move(play, mover, route.end, Gait.SWIM if mover.swims else chase.GAITS[pace], route.feet)


def _goes_on(act: Act, foe: Character, route: Route, attempt: Attempts) -> bool:
    play, mover = act.play, act.actor
    assert mover.fighter
    assert mover.at
    states.gain(play, foe, c.HAD_THE_CHANCE, mover)
    mover.fighter.stride.barred = squares.heading(mover.at, route.end)
    standing = routes.standing_order(foe)
    if standing is StandingOrder.ASK:
        play.note(f"{mover} is leaving the reach of {foe}, who may intercept.")
        for name in ("Attack", "Block", "Trip", "Grab"):
            effects.offer(act, foe, f"Intercepting {name}", mover)
    else:
        attempt(Order(action=f"Intercepting {standing.title()}", actor=foe.id, targets=[mover.id]))
    if standing is StandingOrder.ASK or foe.pending:
        onward = Order(action=act.action.name, actor=mover.id, to=act.order.to)
        play.emit(Offered(who=str(mover), label="Go on", order=onward))
        return False
    return not (mover.down or mover.fighter.stride.stopped or mover.has(c.BLOCKED))
