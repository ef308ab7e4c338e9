"""Climbing a map's faces: the side of a drop, or of raised ground."""

from bot.rules.actions.parts import courses
from bot.rules.actions.parts.action import Act, effect
from bot.rules.core import distance, heights, moves, space
from bot.rules.core.play import Play
from bot.rules.ground.floods import Route, Step
from bot.rules.ground.ground import STEP_HEIGHT
from bot.rules.model.character import Character
from bot.rules.model.events import Gait
from bot.rules.model.outcomes import Outcome
from bot.rules.model.squares import FEET, Square

_CLIMB_FEET = 12
_ACROSS_A_DROP = 6
"""In squares: how far from its rim a climb out of a drop can start."""


def _around(center: Square, steps: int) -> list[Square]:
    span = range(-steps, steps + 1)
    return [Square(center.x + x, center.y + y) for x in span for y in span if x or y]


def _is_a_climb_to(play: Play, climber: Character, goal: Square) -> bool:
    """Whether it is a free square, at the top or the foot of a face."""
    start = distance.square_of(climber)
    ground = play.ground_of(climber)
    if not start or not (ground.holds(goal) or ground.drop(goal)):
        return False
    is_sheer = abs(ground.level(goal) - ground.level(start)) > STEP_HEIGHT
    is_a_rim = bool(ground.drop(goal)) != bool(ground.drop(start))
    is_near = start.steps_to(goal) <= (_ACROSS_A_DROP if ground.drop(start) else 1)
    is_open = (is_sheer or is_a_rim) and is_near and ground.is_passable(start, goal)
    return is_open and not space.taken(play, climber, {goal})


def faces(play: Play, climber: Character) -> dict[int, Square]:
    """For each level that a climb from here leads to, the nearest square of it."""
    start = distance.square_of(climber)
    ground = play.ground_of(climber)
    if not start or ground.is_flat:
        return {}
    near = _around(start, _ACROSS_A_DROP) if ground.drop(start) else _around(start, 1)
    found: dict[int, Square] = {}
    for square in sorted(near, key=lambda at: (at.x - start.x) ** 2 + (at.y - start.y) ** 2):
        if ground.level(square) not in found and _is_a_climb_to(play, climber, square):
            found[ground.level(square)] = square
    return found


def _goal(act: Act) -> Square | None:
    """The square that is named, or else the top of the nearest face. Their own is the way down."""
    climber = act.actor
    start = distance.square_of(climber)
    named = act.order.to
    if not start:
        return None
    if named:
        is_own = named == start and heights.is_clinging(climber)
        return named if is_own or _is_a_climb_to(act.play, climber, named) else None
    foot = act.play.ground_of(climber).level(start)
    return next((at for level, at in faces(act.play, climber).items() if level > foot), None)


def _feet_to(act: Act, goal: Square) -> int:
    """Negative where it is below the climber."""
    return act.play.ground_of(act.actor).level(goal) - heights.of(act.play, act.actor)


def has_a_way(act: Act) -> bool:
    start = distance.square_of(act.actor)
    is_in_a_drop = start and act.play.ground_of(act.actor).drop(start)
    return bool(_goal(act)) or not (act.order.to or is_in_a_drop)


def _course(act: Act) -> Route | None:
    """Over the rim: onto the top from near it, or off the top and onto the face."""
    start = distance.square_of(act.actor)
    goal = _goal(act)
    if not (start and goal) or goal == start or _feet_to(act, goal) > _CLIMB_FEET:
        return None
    return Route.of(start, [Step(goal, FEET * start.steps_to(goal))])


def _descend(act: Act) -> None:
    climber = act.actor
    assert climber.fighter
    climber.fighter.height = max(0, climber.fighter.height - _CLIMB_FEET)
    left = climber.fighter.height
    where = f"is {left} ft from the bottom" if left else "reaches the bottom"
    outcome = Outcome.CLIMBS if left else Outcome.AT_THE_BOTTOM
    act.play.note(f"{climber} climbs down, and {where}.", outcome, amount=-_CLIMB_FEET)
    if not left:
        moves.wet_or_dry(act.play, climber, was_in_water=False)


@effect("")
def _on_the_face(act: Act) -> None:
    climber = act.actor
    goal = _goal(act)
    if not (climber.fighter and goal):
        act.play.note(f"{climber} climbs 10 to 12 ft.", Outcome.CLIMBS, amount=_CLIMB_FEET)
    elif goal == climber.at:
        _descend(act)
    else:
        climber.fighter.height += _CLIMB_FEET
        text = f"{climber} climbs, and is {_feet_to(act, goal)} ft from the top."
        act.play.note(text, Outcome.CLIMBS, amount=_CLIMB_FEET)


@effect("")
def _over_the_rim(act: Act) -> None:
    if heights.is_clinging(act.actor):
        _descend(act)
    else:
        act.play.note(f"{act.actor} reaches the top.", Outcome.AT_THE_TOP)


CLIMBS = courses.Goes(
    "The actor climbs 10 to 12 ft: up a drop or raised ground, or toward the square in at.",
    Gait.CLIMB,
    _course,
    _on_the_face,
    _over_the_rim,
)
