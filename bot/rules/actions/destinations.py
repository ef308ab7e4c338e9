"""From where someone wants to go, to the order that takes them there."""

from bot.rules.actions.parts import reach
from bot.rules.core import distance, fog, heights, paces, routes, states
from bot.rules.core.play import Play
from bot.rules.ground.floods import Route
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.order import Order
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
    if rider := play.rider_of(mover):
        raise Refusal(f"{mover} goes where its rider goes. Move {rider} instead.")
    if goal is mover or (goal and goal is play.mount_of(mover)):
        raise Refusal(f"{mover} is there already.")
    if isinstance(goal, Character):
        if not distance.square_of(goal):
            raise Refusal(f"{goal} has no place here just now. {_UNPLACED}")
        route = routes.up_to(play, mover, goal.squares, distance.reach(play))
    elif goal:
        route = routes.to_square(play, mover, goal)
    else:
        left = paces.feet_left(play, mover, pace or _fastest_with_ground(play, mover))
        route = routes.away(play, mover, left if play.turns_of(mover) else _AWAY_OUT_OF_TURNS)
    if route is None:
        raise Refusal(_why_no_way(play, mover, mover.at, goal))
    if not route.goes_anywhere:
        raise Refusal(f"{mover} is there already.")
    return route


def _why_no_way(play: Play, mover: Character, here: Square, goal: Character | Square | None) -> str:
    if play.ground_of(mover).drop(here):
        return f"{mover} is at the foot of a drop. Climb is the way out."
    if heights.is_clinging(mover):
        return f"{mover} is partway up a face. Climb on, or Jump down."
    if goal and (feet := _height_to(play, mover, goal)):
        return f"{mover} has no way to walk there, across {feet} ft of height. Use Climb."
    return f"{mover} has no way to get {'there' if goal else 'away'} just now."


def _height_to(play: Play, mover: Character, goal: Character | Square) -> int:
    """The height between someone and a known place to stand."""
    there = goal.at if isinstance(goal, Character) else goal
    if not (mover.at and there and play.ground_of(mover).holds(there)):
        return 0
    scene = play.scene_of(mover)
    is_known = scene and fog.has_seen(play, scene, there)
    return heights.between(play, mover, mover.at, there) if is_known else 0


def _fastest_with_ground(play: Play, mover: Character) -> Pace:
    """The fastest free pace. Once that is used up, a Sprint, so that one can be offered."""
    free = paces.fastest_free(mover)
    return free if paces.feet_left(play, mover, free) >= squares.FEET else Pace.SPRINT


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
    needed = paces.free_for(play, mover, route.feet)
    held = states.forbidding(play.rulebook, mover, tags(Tag.MOVE))
    # For one who is held, or has shot from a stand, the action's own refusal says more.
    if pace or force or needed or held or not paces.still_open(mover):
        return reach.move_order(mover, pace or needed or Pace.DOUBLE_TIME, route.end)
    remedy = reach.instead(play, mover, route, (goal or route.end).name)
    raise Refusal(
        f"That is {squares.yards(route.feet)} yd, and {mover} cannot get there at a free pace.",
        advice=f"{remedy.label}." if remedy else "There is no movement left this turn.",
        forcible=True,
        remedy=remedy,
    )
