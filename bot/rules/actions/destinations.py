"""From where someone wants to go, to the order that takes them there."""

from functools import partial
from itertools import chain

from bot.rules.actions.parts import reach, shortfall
from bot.rules.core import distance, fog, heights, paces, routes, space, states
from bot.rules.core.play import Play
from bot.rules.ground.floods import AROUND, Route
from bot.rules.ground.mapped import Mapped
from bot.rules.model import squares
from bot.rules.model.character import Character, Scene
from bot.rules.model.maps import Terrain
from bot.rules.model.order import Order
from bot.rules.model.squares import Square
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace
from bot.text.refusal import Refusal

AWAY = "away"
_AWAY_OUT_OF_TURNS = 30
_NEAR_A_DOOR = 2
_UNPLACED = "A GM can set the distances with /scene place. Until then, choose a pace with /act."


def route_to(
    play: Play, mover: Character, goal: Character | Square | None, pace: Pace | None
) -> Route:
    """With no goal, away from the nearest foe, as far as a free pace goes.

    The way to a square that is behind a shut door ends at the door.
    """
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
        route = _way_to_a_square(play, mover, goal)
    else:
        left = paces.feet_left(play, mover, pace or _fastest_with_ground(play, mover))
        route = routes.away(play, mover, left if play.turns_of(mover) else _AWAY_OUT_OF_TURNS)
    if route is None:
        raise Refusal(_why_no_way(play, mover, mover.at, goal))
    if not route.goes_anywhere:
        raise Refusal(f"{mover} is there already.")
    return route


def _way_to_a_square(play: Play, mover: Character, goal: Square) -> Route | None:
    if obstacle := why_not_a_place(play, mover, goal):
        raise Refusal(obstacle, advice="Choose another square.")
    route, door = routes.toward(play, mover, goal)
    if door is not None and not shortfall.gets_anywhere(play, mover, route):
        raise Refusal(shortfall.behind_a_door(play, mover, goal, door), advice="Open it first.")
    return route


def _is_free(play: Play, mover: Character, square: Square) -> bool:
    return not space.taken(play, mover, {square})


def why_not_a_place(play: Play, mover: Character, goal: Square) -> str:
    """Why nobody walks to a square, if the mover can tell."""
    scene = play.scene_of(mover)
    ground = play.map_of(scene)
    if not (scene and ground) or goal == mover.at:
        return ""
    if goal not in ground.layout:
        return "That is off the map."
    if fog.known_to(play, mover).holds(goal):
        is_rock = mover.is_of_the_party and _may_be_rock(play, scene, ground, goal)
        return "That is a wall, or behind one." if is_rock else ""
    if ground.drop(goal):
        return "That is a drop, which takes a Jump or a Climb."
    is_a_door = any(ground.doors[door].is_shut for door in ground.doors_at(goal))
    return "" if is_a_door and ground.terrain(goal) is not Terrain.WALL else "That is a wall."


def _may_be_rock(play: Play, scene: Scene, ground: Mapped, square: Square) -> bool:
    """Whether it is unseen, just behind a wall, with no door near that could lead to it.

    On an uploaded map a wall is a line, and the squares in the rock behind it are never seen.
    """
    has_seen = partial(fog.has_seen, play, scene)
    sides = [square.plus(Square(x, y)) for x, y in AROUND if not (x and y)]
    seen = list(filter(has_seen, sides))
    if has_seen(square) or not seen or any(ground.is_clear(at, square) for at in seen):
        return False
    shut = (ground.squares_of(door) for door, state in enumerate(ground.doors) if state.is_shut)
    return not any(at.steps_to(square) <= _NEAR_A_DOOR and has_seen(at) for at in chain(*shut))


def is_stuck(play: Play, mover: Character) -> bool:
    """Whether they can take no step now, at any pace."""
    if states.forbidding(play.rulebook, mover, tags(Tag.MOVE)):
        return True
    if mover.runner or not play.turns_of(mover):
        return False
    left = (paces.feet_left(play, mover, pace) for pace in paces.still_open(mover))
    return max(left, default=0) < squares.FEET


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
        # Bound for the square itself, a move that ends at a shut door can say so.
        end = goal if isinstance(goal, Square) and _is_free(play, mover, goal) else route.end
        return reach.move_order(mover, pace or needed or Pace.DOUBLE_TIME, end)
    remedy = reach.instead(play, mover, route, (goal or route.end).name)
    raise Refusal(
        f"That is {squares.yards(route.feet)} yd, and {mover} cannot get there at a free pace.",
        advice=f"{remedy.label}." if remedy else "There is no movement left this turn.",
        forcible=True,
        remedy=remedy,
    )
