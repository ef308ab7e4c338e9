"""Getting somewhere: up to an enemy, round a crowd, and through any door that it can open."""

from collections.abc import Collection
from itertools import takewhile

import numpy as np

from bot.rules.actions.parts import reach
from bot.rules.core import distance, fog, heights, paces, routes, space, states, threats
from bot.rules.ground import cache
from bot.rules.ground.floods import SLACK, Route, open_feet
from bot.rules.ground.ground import NEAR_FEET, Ground
from bot.rules.model import conditions as c
from bot.rules.model.character import Character
from bot.rules.model.maps import DoorState, Terrain
from bot.rules.model.order import Order
from bot.rules.model.squares import FEET, Square
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace
from bot.rules.rounds import battle_map
from bot.rules.tactics.knowledge import Outlook
from bot.rules.tactics.steps import OpenDoor, Step, Steps

_MOVING = tags(Tag.MOVE)
_SQUARES_TRIED = 4
_SHORT_DETOUR = 20
"""In feet. A longer one is worth looking for a door."""


def can_move(view: Outlook) -> bool:
    actor = view.actor
    is_free = not states.forbidding(view.play.rulebook, actor, _MOVING)
    return bool(actor.at) and is_free and not (actor.runner or view.fighter.stride.stopped)


def free_feet(view: Outlook) -> float:
    """The ground that it can still cover without paying AP."""
    return paces.feet_left(view.play, view.actor, _free_pace(view.actor))


def _free_pace(actor: Character) -> Pace:
    return Pace.WALK if actor.has(c.PRONE) else paces.fastest_free(actor)


def _dry(view: Outlook, route: Route) -> Route:
    """Round any water, if that is not much farther. A swim takes most of a turn."""
    play = view.play
    ground = play.map_of(play.scene_of(view.actor))
    ahead = takewhile(lambda step: step.feet <= NEAR_FEET, route.trace())
    if view.actor.swims or not (ground and any(ground.is_water(step.square) for step in ahead)):
        return route
    rows, columns = np.nonzero(ground.where(Terrain.WATER))
    water = frozenset(map(Square, columns.tolist(), rows.tolist()))
    known = fog.known_to(play, view.actor)
    around = play.pathfinder.route(known, route.start, frozenset({route.end}), water)
    return around if around and around.feet <= route.feet + 2 * _SHORT_DETOUR else route


def along(view: Outlook, route: Route, intent: str, *, hurries: bool = False) -> Steps:
    """As far as it can go, at the slowest pace that does. It Sprints only if it `hurries`."""
    play = view.play
    actor = view.actor
    route = _dry(view, route)
    pace = paces.free_for(play, actor, route.feet)
    wanted = [pace or _free_pace(actor)]
    if hurries and not pace and reach.can_sprint(play, actor):
        wanted.insert(0, Pace.SPRINT)
    for pace in wanted:
        part = routes.within_budget(play, actor, route, paces.feet_left(play, actor, pace))
        if part.steps and pace is not Pace.STILL:
            yield Step(intent, reach.move_order(actor, pace, part.end))


def with_doors_open(view: Outlook) -> Ground:
    """The ground as it would be once it had opened every door that it can."""
    play = view.play
    scene = play.scene_of(view.actor)
    ground = play.map_of(scene)
    if not (scene and scene.map and ground and view.actor.has_hands):
        return fog.known_to(play, view.actor)
    closed = {n: DoorState.OPEN for n, door in enumerate(ground.doors) if door is DoorState.CLOSED}
    if closed:
        state = scene.map.model_copy(update={"doors": scene.map.doors | closed})
        ground = cache.ground(play.layouts[state.key], state)
    seen = None if fog.can_be_missed(view.actor) else fog.seen_in(play, scene)
    return ground if seen is None else ground.as_known(seen)


def way_to(view: Outlook, ends: Collection[Square], *, crowd: bool = False) -> Route | None:
    """The shortest, whoever stands on it and whatever doors it takes."""
    assert view.actor.at
    ground = with_doors_open(view)
    goals = frozenset(filter(ground.holds, ends))
    return view.play.pathfinder.route(ground, view.actor.at, goals, frozenset(), crowd=crowd)


def through_doors(view: Outlook, route: Route, intent: str, *, hurries: bool = False) -> Steps:
    """Follow a route as far as its first shut door, and open that once it is at hand."""
    play = view.play
    ground = play.map_of(play.scene_of(view.actor))
    if not (ground and DoorState.CLOSED in ground.doors):
        yield from along(view, route, intent, hurries=hurries)
        return
    here = route.start
    farthest = paces.feet_left(play, view.actor, Pace.SPRINT)
    for taken, (there, feet) in enumerate(route.steps):
        if feet > farthest + 2 * FEET:
            break
        if there not in ground.one_step_from(here):
            ahead = {*ground.doors_at(here), *ground.doors_at(there)}
            for door in battle_map.doors_beside(play, view.actor):
                if door in ahead and ground.doors[door] is DoorState.CLOSED:
                    yield Step(f"open a door, and {intent}", OpenDoor(door))
            route = route.up_to(taken)
            break
        here = there
    yield from along(view, route, intent, hurries=hurries)


def up_to(view: Outlook, target: Character, feet: int) -> Route | None:
    """To a free square from which it can strike, unless a Block closes that way."""
    if not distance.square_of(target):
        return None
    route = routes.up_to(view.play, view.actor, target.squares, feet)
    return None if route is None or routes.is_barred(view.actor, route) else route


def toward(view: Outlook, target: Character, open_way: Route | None, *, hurries: bool) -> Steps:
    """By `open_way`, unless a door is quicker. With no way, as near as a crowd lets it."""
    intent = f"close on {target}"
    is_direct = (
        open_way and open_way.feet <= open_feet(open_way.start, open_way.end) + _SHORT_DETOUR
    )
    if not is_direct and distance.square_of(target):
        beside = space.beside(view.play.ground_of(view.actor), target.squares)
        route = way_to(view, beside, crowd=True)
        if route and (not open_way or route.feet + _SHORT_DETOUR < open_way.feet):
            yield from through_doors(view, route, intent, hurries=hurries)
    if open_way:
        yield from along(view, open_way, intent, hurries=hurries)
        if not view.fighter.stride.feet:
            yield from _round_a_crowd(view, open_way, intent)


def _round_a_crowd(view: Outlook, route: Route, intent: str) -> Steps:
    """Friends fill the way for as far as it can go, so it takes the free square that gains most."""
    play = view.play
    actor = view.actor
    ground = fog.known_to(play, actor)
    shunned = routes.barred(play, actor) | routes.hazards_known_to(play, actor)
    found = ground.reachable(route.start, free_feet(view), shunned)
    free = sorted(found.keys() - space.taken(play, actor), key=lambda at: open_feet(at, route.end))
    for square in free[:_SQUARES_TRIED]:
        onward = play.pathfinder.route(ground, square, frozenset({route.end}), shunned)
        if (
            onward
            and onward.feet + SLACK < route.feet
            and (there := routes.to_square(play, actor, square))
        ):
            yield from along(view, there, intent)
    yield from along(view, route, intent, hurries=True)


def short_of_a_charge(view: Outlook, route: Route) -> Route | None:
    """As much of a route as stays beyond a charge like its own. None if it is too near for that."""
    play = view.play
    charge = 3 * paces.yards(play, view.actor, Pace.DOUBLE_TIME) + distance.reach(play)
    posts = [foe.at for foe in view.enemies if foe.at and threats.weapon_at_hand(foe)]
    safe = takewhile(lambda x: all(open_feet(x.square, at) > charge for at in posts), route.trace())
    steps = list(takewhile(lambda step: step.feet <= NEAR_FEET, safe))
    return Route.of(route.start, steps) if posts and steps else None


def climbing_out(view: Outlook) -> Steps:
    actor = view.actor
    if actor.at and (heights.is_clinging(actor) or view.play.ground_of(actor).drop(actor.at)):
        yield Step("climb", Order(action="Climb", actor=actor.id))
