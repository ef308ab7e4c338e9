"""From where someone wants to go, to the order that takes them there."""

from bot.rules.actions.parts import reach
from bot.rules.core import distance, routes, states
from bot.rules.core.play import Play
from bot.rules.ground.floods import Route
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.order import Order, Remedy
from bot.rules.model.squares import Square
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace
from bot.text.refusal import Refusal

AWAY = "away"
_AWAY_OUT_OF_TURNS = 30
_UNPLACED = "A GM can set the distances with /scene place. Until then, choose a pace with /act."


def route_to(
    play: Play, mover: Character, goal: Character | Square | None, pace: Pace | None
) -> Route:
    """With no goal, away from the nearest foe, as far as a free pace goes."""
    if mover.runner:
        raise Refusal(f"{mover} is in a chase, where everyone moves together. Use /chase pace.")
    if not mover.at:
        raise Refusal(f"{mover} has not been placed. {_UNPLACED}")
    if goal is mover:
        raise Refusal(f"{mover} is there already.")
    if isinstance(goal, Character):
        if not goal.at or goal.runner:
            raise Refusal(f"{goal} has no place here just now. {_UNPLACED}")
        route = routes.up_to(play, mover, goal.at, distance.reach(play))
    elif goal:
        route = routes.to_square(play, mover, goal)
    else:
        left = routes.feet_left(play, mover, pace or routes.fastest_free_pace(mover))
        route = routes.away(play, mover, left if play.turns_of(mover) else _AWAY_OUT_OF_TURNS)
    if route is None and play.ground_of(mover).drop(mover.at):
        raise Refusal(f"{mover} is at the foot of a drop. Climb is the way out.")
    if route is None:
        raise Refusal(f"{mover} has no way to get {'there' if goal else 'away'} just now.")
    if not route.goes_anywhere:
        raise Refusal(f"{mover} is there already.")
    return route


def order_to(
    play: Play,
    mover: Character,
    goal: Character | Square | None,
    pace: Pace | None = None,
    *,
    force: bool = False,
) -> Order:
    """At the slowest free pace that gets there, unless one is named."""
    if pace is Pace.STILL:
        raise Refusal("Choose Walk, Double-Time or Sprint as the pace.")
    route = route_to(play, mover, goal, pace)
    needed = routes.slowest_pace(play, mover, route)
    already = mover.pace is Pace.SPRINT
    held = states.forbidding(play.rulebook, mover, tags(Tag.MOVE))  # Its own refusal says more.
    if pace or force or held or (needed and (needed is not Pace.SPRINT or already)):
        return reach.move_order(
            mover,
            pace or (needed if needed is not Pace.SPRINT or already else None) or Pace.DOUBLE_TIME,
            route.end,
        )
    whom = goal.name if goal else AWAY
    remedy: Remedy | None = reach.instead(play, mover, route, whom)
    raise Refusal(
        f"That is {squares.yards(route.feet)} yd, and {mover} cannot get there at a free pace.",
        advice=f"{remedy.label}." if remedy else "There is no movement left this turn.",
        forcible=True,
        remedy=remedy,
    )
