"""Planning a move: the way there, and how much of it a pace covers."""

from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from bot.rules.core import (
    distance,
    flight,
    fog,
    heights,
    moves,
    paces,
    prepared,
    sight,
    space,
    states,
    threats,
)
from bot.rules.core.play import Play
from bot.rules.ground import cache
from bot.rules.ground.floods import SLACK, Route, open_feet
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.maps import DoorState
from bot.rules.model.squares import Square
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace

_WORTH_A_DETOUR = 30
"""The extra feet that a mover goes to get round a foe, and not push past."""
_WORTH_A_GUESS = 10
"""Those that they go to get round a shut door, by a way that they have not seen."""


def barred(play: Play, mover: Character) -> frozenset[Square]:
    """The squares of the foes who could stop this mover."""
    foes = (foe for foe in play.enemies_of(mover) if not foe.unseen)
    barring = (foe for foe in foes if threats.can_bar_the_way(foe, mover))
    return frozenset(at for foe in barring for at in foe.squares)


def hazards_known_to(play: Play, mover: Character) -> frozenset[Square]:
    """The squares that would hurt them, as far as they can tell. Routes go round these."""
    scene = play.scene_of(mover)
    if not scene:
        return frozenset()
    fire = sight.lighting_of(play, scene).fire
    if fire and not fog.can_be_missed(mover):
        fire = fog.lighting_as_seen(play, scene).fire
    return fire.union(trap.at for trap in prepared.traps_known_to(play, mover))


def within_range(play: Play, mover: Character) -> dict[Square, Pace]:
    """Where they can still get to this turn without a Sprint, and at which pace."""
    if not mover.at or mover.runner or states.forbidding(play.rulebook, mover, tags(Tag.MOVE)):
        return {}
    if heights.is_clinging(mover) or not (free := paces.free(mover)):
        return {}
    fastest = Pace.WALK if mover.has(c.PRONE) else free[-1]
    slowest = free[0]
    most, least = (paces.feet_left(play, mover, pace) for pace in (fastest, slowest))
    shunned = barred(play, mover) | hazards_known_to(play, mover)
    found = fog.known_to(play, mover).reachable(mover.at, most, shunned)
    return {at: slowest if feet <= least + SLACK else fastest for at, feet in found.items()}


def _find(
    play: Play, mover: Character, ends: set[Square], toward: Square | None = None
) -> Route | None:
    """Round every hazard that there is a way round, and onto one only if nowhere else will do."""
    assert mover.at
    if heights.is_clinging(mover):
        return None
    ground = fog.known_to(play, mover)
    free = frozenset(at for at in ends if at == mover.at or ground.holds(at))
    hazards = hazards_known_to(play, mover) - {mover.at}
    if flight.flies(play, mover) and (
        by_air := flight.route(ground, mover.at, free - hazards, barred(play, mover))
    ):
        return by_air
    if not hazards:
        return _past_foes(play, mover, free, hazards, toward)
    blocked = _blocked(play, mover)
    safe = free - hazards
    if play.pathfinder.route(ground, mover.at, safe, blocked | hazards):
        return _past_foes(play, mover, safe, hazards, toward)
    shunned = play.pathfinder.avoidable(ground, mover.at, free, blocked, hazards)
    return _past_foes(play, mover, free, shunned, toward)


def _past_foes(
    play: Play,
    mover: Character,
    ends: frozenset[Square],
    shunned: frozenset[Square],
    toward: Square | None,
) -> Route | None:
    """Past friends and round foes. With no near way round, past any foe who has not Blocked."""
    assert mover.at
    ground = fog.known_to(play, mover)
    foes = barred(play, mover)
    crowd = toward in foes and _side_size(play, mover) > len(foes)
    around = play.pathfinder.route(ground, mover.at, ends, foes | shunned, crowd=crowd)
    if around and around.feet <= open_feet(around.start, around.end) + _WORTH_A_DETOUR:
        return around
    closed = _blocked(play, mover) | shunned
    past = play.pathfinder.route(ground, mover.at, ends, closed, crowd=crowd)
    if around and past and around.feet <= past.feet + _WORTH_A_DETOUR:
        return around
    return past


def _blocked(play: Play, mover: Character) -> frozenset[Square]:
    """The squares of the foes who have Blocked this mover."""
    blockers = (foe for foe in play.enemies_of(mover) if mover.has(c.BLOCKED, other=foe))
    return barred(play, mover) & {at for foe in blockers for at in foe.squares}


def _side_size(play: Play, mover: Character) -> int:
    team = mover.team
    return sum(fighter.team == team for fighter in play.fighters(play.scene_of(mover)))


def _known(play: Play, mover: Character) -> list[Character]:
    return [other for other in space.others(play, mover) if fog.knows_where(mover, other)]


def to_square(play: Play, mover: Character, goal: Square) -> Route | None:
    """The way to a square, or to beside it if someone stands there."""
    if space.taken(play, mover, {goal}):
        filled = next(other.squares for other in _known(play, mover) if goal in other.squares)
        return up_to(play, mover, filled, distance.reach(play))
    return _find(play, mover, {goal})


class Heading(NamedTuple):
    route: Route | None
    door: int | None = None
    """The shut door that the route stops at."""


def toward(play: Play, mover: Character, goal: Square) -> Heading:
    """The way to a square, or up to a shut door that is on the way there."""
    return _or_to_a_door(play, mover, to_square(play, mover, goal), frozenset([goal]))


def closing_up(play: Play, mover: Character, target: Character) -> Route | None:
    """Toward someone who cannot be got at, for the crowd around them or for a shut door."""
    ends = space.beside(play.ground_of(mover), target.squares)
    route = _find(play, mover, ends, min(target.squares))
    return _or_to_a_door(play, mover, route, frozenset(target.squares)).route


def _or_to_a_door(
    play: Play, mover: Character, around: Route | None, ends: frozenset[Square]
) -> Heading:
    """A way round a shut door is taken only if it is near, or is known and can be covered now."""
    scene = play.scene_of(mover)
    ground = play.map_of(scene)
    if not (scene and scene.map and ground and mover.at) or heights.is_clinging(mover):
        return Heading(around)
    shut = [door for door, state in enumerate(ground.doors) if state.is_shut]
    if not shut or (around and around.feet <= open_feet(around.start, around.end) + SLACK):
        return Heading(around)
    seen = fog.seen_in(play, scene) if mover.is_of_the_party else None
    steps = around.steps[:-1] if around else []
    is_known = seen is None or all(ground.has_seen(seen, step.square) for step in steps)
    if around and is_known and paces.slowest_for(play, mover, around.feet):
        return Heading(around)
    doors = scene.map.doors | dict.fromkeys(shut, DoorState.OPEN)
    opened = cache.ground(
        play.layouts[scene.map.key], scene.map.model_copy(update={"doors": doors})
    )
    known = opened if seen is None else opened.as_known(seen)
    hazards = hazards_known_to(play, mover)
    shunned = play.pathfinder.avoidable(known, mover.at, ends, frozenset(), hazards)
    through = play.pathfinder.route(known, mover.at, ends, shunned)
    spare = _WORTH_A_DETOUR if is_known else _WORTH_A_GUESS
    if not through or (around and around.feet <= through.feet + spare):
        return Heading(around)
    path = [mover.at, *(step.square for step in through.steps)]
    for done, door in ground.door_crossings(path):
        has_been_seen = seen is None or any(
            ground.has_seen(seen, at) for at in ground.squares_of(door)
        )
        if door in shut and has_been_seen:
            return Heading(_find(play, mover, {path[done]}), door)
    return Heading(around)


def steps_before_news(play: Play, mover: Character, path: list[Square]) -> int | None:
    """How much of a route is taken before the fog, or a fire that it hid, calls for a new one."""
    fire = sight.lighting_of(play, play.scene_of(mover)).fire
    unforeseen = fire - hazards_known_to(play, mover) if fire else fire
    before_fire = next((done for done, at in enumerate(path) if done and at in unforeseen), None)
    stops = (before_fire, fog.steps_before_news(play, mover, path))
    return min(filter(None, stops), default=None)


def up_to(play: Play, mover: Character, goal: Collection[Square], reach: int) -> Route | None:
    """The way to the nearest free square from which any of `goal` is within that many feet."""
    across = space.side(play, mover)
    steps = reach // squares.FEET + across - 1
    span = range(-steps, steps + 1)
    around = {Square(at.x + x, at.y + y) for at in goal for x in span for y in span}
    busy = space.in_the_way(play, mover) if across > 1 else ()
    ends = {
        at
        for at in around - (space.taken(play, mover, around) - {mover.at})
        if distance.bodies_touch(play, mover, space.would_fill(play, mover, at, busy), goal, reach)
    }
    return _find(play, mover, ends, min(goal))


def away(play: Play, mover: Character, feet: float) -> Route | None:
    """To the square within that much movement that is farthest from the nearest foe."""
    assert mover.at
    foes = [one.at for one in play.enemies_of(mover) if one.at and not one.unseen]
    ways = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    ends = {
        moves.along(play, mover, squares.heading((0, 0), way), feet) or mover.at for way in ways
    }
    ends -= {mover.at, *hazards_known_to(play, mover)}
    routes = (to_square(play, mover, end) for end in sorted(ends))
    found = [
        cut for route in routes if route and (cut := within_budget(play, mover, route, feet)).steps
    ]
    if not (foes and found):
        return None
    return max(found, key=lambda route: min(squares.feet_between(route.end, foe) for foe in foes))


def within_budget(play: Play, mover: Character, route: Route, feet: float) -> Route:
    """As much of a route as that movement covers, ending on a free square."""
    steps = list(takewhile(lambda step: step.feet <= feet + SLACK, route.trace()))
    busy = space.taken(play, mover, {step.square for step in steps})
    if not mover.swims and play.turns_of(mover):  # From the water's edge on, it takes a swim.
        ground = play.ground_of(mover)
        wet = (n for n, step in enumerate(steps, 1) if ground.is_water(step.square))
        del steps[next(wet, len(steps)) :]
    while steps and steps[-1].square in busy:
        steps.pop()
    if steps and steps[-1].square != route.end:  # Better to stop short of a hazard than in it.
        unfit = hazards_known_to(play, mover).union(busy)
        safe = (n for n in range(len(steps), 0, -1) if steps[n - 1].square not in unfit)
        del steps[next(safe, len(steps)) :]
    return Route.of(route.start, steps)


def is_barred(mover: Character, route: Route) -> bool:
    """A Block closes the way that they were going, and leaves the others open."""
    closed = mover.fighter.stride.barred if mover.fighter and mover.has(c.BLOCKED) else None
    way = squares.heading(route.start, route.end)
    return bool(closed and route.goes_anywhere and way[0] * closed[0] + way[1] * closed[1] > 0)
