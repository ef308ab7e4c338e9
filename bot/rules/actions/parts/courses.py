"""The ground that a dive, a jump or a climb covers."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.rules.actions.parts.action import Act, Effect, Need
from bot.rules.core import distance, heights, paces, routes, space
from bot.rules.ground.floods import AROUND, SLACK, Route, Step, straight_steps
from bot.rules.ground.ground import STEP_HEIGHT, Ground
from bot.rules.model import squares
from bot.rules.model.events import Gait
from bot.rules.model.squares import FEET, Square


class Goes(NamedTuple):
    """An effect that moves its actor over a short, fixed course. `travel` covers the course."""

    text: str
    gait: Gait
    course: Callable[[Act], Route | None]
    """None where the actor has no square, or nowhere to go."""
    in_place: Effect
    """What happens when there is no course."""
    on_arrival: Effect | None = None
    within_the_pace: bool = False
    """Whether it is part of the round's movement."""

    def __call__(self, act: Act, /) -> None:
        self.in_place(act)


def declared(act: Act) -> Goes | None:
    return next((effect for effect in act.action.then if isinstance(effect, Goes)), None)


def of(act: Act) -> Route | None:
    """The course that this action would cover if it succeeded."""
    goes = declared(act)
    return goes.course(act) if goes else None


def _is_open(act: Act) -> bool:
    route = of(act)
    if route is None:
        return act.order.to is None
    return not routes.is_barred(act.actor, route)


def _fits_the_pace(act: Act) -> bool:
    route = of(act)
    return route is None or paces.free_for(act.play, act.actor, route.feet) is not None


OPEN = Need(
    "a clear way to a free square, if one is named",
    _is_open,
    "{actor} cannot get there that way: it is too far, or the way is not clear.",
    advice="Move closer, or name another square with at.",
)
FITS_THE_PACE = Need(
    "enough of the round's movement left",
    _fits_the_pace,
    "{actor} has too little of this round's movement left for that.",
    advice="Declare a faster pace before attacking, or wait for the next turn.",
)


def is_a_gap(ground: Ground, square: Square) -> bool:
    return bool(ground.drop(square)) or ground.is_water(square)


def line(act: Act, end: Square, feet: float, *, through_windows: bool = False) -> Route | None:
    """Straight to a free square within that many feet. It touches down only on firm ground."""
    start = distance.square_of(act.actor)
    ground = act.play.ground_of(act.actor)
    if not start or start == end or squares.feet_between(start, end) > feet + SLACK:
        return None
    passes = ground.is_clear if through_windows else ground.is_passable
    if not (ground.holds(end) and passes(start, end)) or space.taken(act.play, act.actor, {end}):
        return None
    top = heights.of(act.play, act.actor)
    rises = {at: ground.level(at) - top for at, _ in straight_steps(start, end)}
    # Nobody goes off an edge unless they name where to land, or there is water below.
    is_meant = end == act.order.to or ground.is_water(end)
    if max(rises.values()) > STEP_HEIGHT or (rises[end] < -STEP_HEIGHT and not is_meant):
        return None
    level = (at for at, rise in rises.items() if rise >= -STEP_HEIGHT and at != end)
    firm = [*(at for at in level if ground.holds(at) and not is_a_gap(ground, at)), end]
    return Route.of(start, [Step(at, squares.feet_between(start, at)) for at in firm])


def lines_around(act: Act, feet: float) -> list[Route]:
    """Each line to a square within that many feet, or only the one that the order names."""
    start = distance.square_of(act.actor)
    if not start:
        return []
    span = range(-int(feet // FEET), int(feet // FEET) + 1)
    around = [Square(start.x + x, start.y + y) for x in span for y in span]
    ends = [act.order.to] if act.order.to else around
    return [route for end in ends if (route := line(act, end, feet))]


def leap(act: Act, feet: int, widest: int, *, through_windows: bool = False) -> Route | None:
    """To the square named, or else over the gap or obstacle that the actor stands at.

    Args:
        act: The jump or the parkour.
        feet: The length of the whole course.
        widest: The most feet between two footholds.
        through_windows: Whether a window can be passed.
    """
    start = distance.square_of(act.actor)
    if not start or act.play.ground_of(act.actor).drop(start):
        return None
    ends = [act.order.to] if act.order.to else _landings(act, start, feet)
    lines = (line(act, end, feet, through_windows=through_windows) for end in ends)
    found = [route for route in lines if route and _longest_bound(route) <= widest + SLACK]
    return min(found, key=lambda route: _merit(act, route), default=None)


def short_of(act: Act, course: Route) -> Route | None:
    """Into the last free gap that a course crosses. None if it crosses none."""
    ground = act.play.ground_of(act.actor)
    brink = heights.of(act.play, act.actor) - STEP_HEIGHT
    crossed = [at for at, _ in straight_steps(course.start, course.end) if at != course.end]
    gaps = [at for at in crossed if is_a_gap(ground, at) or ground.level(at) < brink]
    busy = space.taken(act.play, act.actor, set(gaps))
    end = next((at for at in reversed(gaps) if at not in busy), None)
    if end is None:
        return None
    return Route.of(course.start, [Step(end, squares.feet_between(course.start, end))])


def _landings(act: Act, start: Square, feet: int) -> Iterator[Square]:
    """In each direction, the first firm square past something that is in the way."""
    ground = act.play.ground_of(act.actor)
    for x, y in AROUND:
        has_crossed = False
        for steps in range(1, feet // FEET + 1):
            square = Square(start.x + x * steps, start.y + y * steps)
            is_below = ground.level(square) < ground.level(start) - STEP_HEIGHT
            if is_a_gap(ground, square) or ground.is_low(square) or is_below:
                has_crossed = True
            elif has_crossed:
                yield square
                break


def _longest_bound(route: Route) -> float:
    feet = [0, *(step.feet for step in route.steps)]
    return max(after - before for before, after in pairwise(feet))


def _merit(act: Act, route: Route) -> tuple[float, float]:
    """The shortest first, and of those the one that ends nearest a foe."""
    return round(route.feet, 3), feet_from_foes(act, route.end)


def foes_squares(act: Act) -> list[Square]:
    foes = (foe for foe in act.play.enemies_of(act.actor) if not foe.unseen)
    return [at for at in map(distance.square_of, foes) if at]


def feet_from_foes(act: Act, square: Square) -> float:
    return min((squares.feet_between(square, at) for at in foes_squares(act)), default=math.inf)
