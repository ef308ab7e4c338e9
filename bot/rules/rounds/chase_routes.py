"""A chase on a map: where each runner goes, and how far apart the walls leave them."""

import math

import numpy as np

from bot.rules.core import distance, flight, moves, routes, space
from bot.rules.core.play import Play
from bot.rules.ground import cache
from bot.rules.ground.floods import SLACK, Flood, Gathering, Route
from bot.rules.ground.mapped import Mapped
from bot.rules.harm import lingering
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.events import Gait
from bot.rules.model.maps import DoorState
from bot.rules.model.squares import FEET, Square
from bot.rules.rounds import battle_map
from bot.rules.rounds.chase_threats import Running


def _unlatched(play: Play, runner: Character) -> Mapped:
    """The map with its unlocked doors open, since opening one on the way is free."""
    scene = play.scene_of(runner)
    assert scene
    state, ground = battle_map.require(play, scene)
    closed = [door for door, now in enumerate(ground.doors) if now is DoorState.CLOSED]
    if not closed:
        return ground
    doors = state.doors | dict.fromkeys(closed, DoorState.OPEN)
    return cache.ground(play.layouts[state.key], state.model_copy(update={"doors": doors}))


def gap(play: Play, pursuer: Character, quarry: Character) -> int | None:
    """The yards from one's square to the other's, by the way round any wall."""
    start = pursuer.at
    goal = distance.last_square(quarry)
    if not (start and goal):
        return None
    beyond = quarry.runner.ran if quarry.runner and quarry.runner.left_by else 0
    if not beyond and distance.bodies_touch(
        play, pursuer, pursuer.squares, quarry.squares or [goal], FEET
    ):
        return 0
    start, goal = distance.facing(play, pursuer, quarry)
    feet = squares.feet_between(start, goal)
    if not play.ground_of(pursuer).is_passable(start, goal):
        route = _way_to(play, pursuer, goal)
        feet = route.feet if route else feet
    return max(1, squares.yards(feet) + beyond)


def _way_to(play: Play, runner: Character, goal: Square) -> Route | None:
    assert runner.at
    ground = _unlatched(play, runner)
    return play.pathfinder.route(ground, runner.at, frozenset([goal]), frozenset(), crowd=True)


def set_back(play: Play, pursuer: Character, quarry: Character, yards: int) -> None:
    """Put a pursuer as near to that many yards behind as the map allows, and cross no wall."""
    assert pursuer.at
    assert quarry.at
    if _way_to(play, pursuer, quarry.at) is None:
        return
    ground = _unlatched(play, pursuer)
    graph = play.pathfinder.graph(ground, quarry.at, frozenset())
    from_quarry = Flood(graph, quarry.at, math.inf).feet
    from_pursuer = Flood(graph, pursuer.at, math.inf).feet
    # A miss of one square in the gap outweighs any distance from where they stand.
    error = np.floor(np.abs(from_quarry - 3 * yards) / FEET + 0.5)
    busy = space.taken(play, pursuer)
    for index in np.lexsort((from_pursuer, error))[: len(busy) + 1].tolist():
        square = graph.square(index)
        if math.isfinite(error[index]) and square not in busy:
            moves.move(play, pursuer, square, Gait.PLACED, 0)
            return


def flee(running: Running, quarry: Character, pursuers: list[Character]) -> int:
    """Run to where it has chosen, or else away. Returns the yards covered."""
    play = running.play
    yards = running.allowed[quarry.id]
    route = _chosen_way(play, quarry) or _way_out(play, quarry, pursuers)
    feet = _run(running, quarry, route)
    is_at_the_edge = quarry.at == route.end and route.end in _unlatched(play, quarry).exits
    if is_at_the_edge and _runs_on(quarry) and 3 * yards - feet >= FEET:
        _leave_the_map(play, quarry, yards - squares.yards(feet))
        return yards
    return squares.yards(feet)


def pursue(running: Running, pursuer: Character, quarry: Character) -> int:
    """Run after a quarry who has made this round's move. Returns the yards covered."""
    play = running.play
    goal = distance.last_square(quarry)
    assert goal
    route = _chosen_way(play, pursuer) or _way_toward(play, pursuer, goal)
    feet = _run(running, pursuer, route)
    left = running.allowed[pursuer.id] - squares.yards(feet)
    if quarry.runner and quarry.runner.left_by == pursuer.at and _runs_on(pursuer) and left > 0:
        beyond = min(left, quarry.runner.ran)
        _leave_the_map(play, pursuer, beyond)
        return squares.yards(feet) + beyond
    return squares.yards(feet)


def _runs_on(character: Character) -> bool:
    """Whether nothing on the way has stopped them, or has ended the chase."""
    return bool(character.runner and not character.runner.stopped and not character.down)


def _chosen_way(play: Play, runner: Character) -> Route | None:
    assert runner.runner
    goal = runner.runner.bound_for
    route = _way_toward(play, runner, goal) if goal else None
    if route and route.goes_anywhere:
        return route
    runner.runner.bound_for = None
    return None


def _in_the_way(play: Play, runner: Character, but: Square | None = None) -> frozenset[Square]:
    goal = next((x.squares for x in space.others(play, runner) if but in x.squares), [but])
    return routes.barred(play, runner) - {*goal, runner.at}


def _way_toward(play: Play, runner: Character, goal: Square) -> Route:
    """To a square, or with no way there, as near to it as they can get."""
    assert runner.at
    ground = _unlatched(play, runner)
    barred = _in_the_way(play, runner, goal)
    ends = frozenset([goal] if ground.holds(goal) else [])
    busy = space.taken(play, runner)
    if goal in busy and (beside := space.beside(ground, [goal]) - busy):
        ends = frozenset(beside)  # Or it would only ever fall in behind a faster friend.
    if flight.flies(play, runner) and (route := flight.route(ground, runner.at, ends, barred)):
        return route
    hazards = routes.hazards_known_to(play, runner)
    barred |= play.pathfinder.avoidable(ground, runner.at, ends, barred, hazards) - {runner.at}
    if route := play.pathfinder.route(ground, runner.at, ends, barred, crowd=True):
        return route
    graph = play.pathfinder.graph(ground, runner.at, barred)
    flood = Flood(graph, runner.at, math.inf)
    reached = np.flatnonzero(np.isfinite(flood.feet))
    ys, xs = np.divmod(reached, graph.width)
    nearest = reached[np.lexsort((flood.feet[reached], np.hypot(xs - goal.x, ys - goal.y)))[0]]
    return Route.of(runner.at, list(flood.steps_to(graph.square(int(nearest)))))


def _way_out(play: Play, quarry: Character, pursuers: list[Character]) -> Route:
    """To the edge that it would reach with the best lead, or else to the farthest safe square."""
    start = quarry.at
    assert start
    ground = _unlatched(play, quarry)
    graph = play.pathfinder.graph(ground, start, _in_the_way(play, quarry))
    flood = Flood(graph, start, math.inf)
    threats = [at for at in map(distance.square_of, pursuers) if at]
    from_threats = np.full(flood.feet.shape, math.inf)
    if threats:
        from_threats = Gathering(play.pathfinder.graph(ground, start, frozenset()), threats).feet
    is_safe = flood.feet < from_threats
    exits = [at for at in ground.exits if is_safe[graph.index(at)]]
    nearest = min(threats, key=start.steps_to, default=start)
    away = squares.heading(nearest, start)

    def merit(square: Square) -> tuple[float, float, float]:
        feet = flood.feet_to(square)
        lead = min(from_threats[graph.index(square)] - feet, math.prod(ground.plan.shape))
        way = squares.heading(start, square) if square != start else (0, 0)
        return round(lead / FEET), round(way[0] * away[0] + way[1] * away[1], 3), feet

    if exits:
        end = max(exits, key=merit)
    else:
        safe = np.flatnonzero(is_safe)
        # Where no pursuer can walk, as on a ledge, it is the straight distance that counts.
        ys, xs = np.divmod(safe, graph.width)
        straight = np.hypot(xs - nearest.x, ys - nearest.y) * np.isinf(from_threats[safe])
        best = np.lexsort((flood.feet[safe], straight, from_threats[safe]))[-1]
        end = graph.square(int(safe[best]))
    if routes.hazards_known_to(play, quarry):
        return _way_toward(play, quarry, end)
    return Route.of(start, list(flood.steps_to(end)))


def _run(running: Running, runner: Character, route: Route) -> float:
    """Cover as much of a route as the yards and any foes allow. Returns the feet covered."""
    assert runner.runner
    play = running.play
    gait = flight.gait(play, runner, moves.GAITS.get(runner.runner.pace, Gait.WALK))
    legs: list[Route] = []

    def cover(leg: Route) -> None:
        if leg.steps:
            legs.append(leg)
            _open_doors(play, runner, leg)
            moves.move(play, runner, leg.end, gait, leg.feet, quietly=True)
            lingering.cross(play, runner, gait, [step.square for step in leg.steps])

    part = routes.within_budget(play, runner, route, 3 * running.allowed[runner.id] + SLACK)
    if part.goes_anywhere:
        running.along(runner, part, cover)
    return sum(leg.feet for leg in legs)


def _open_doors(play: Play, runner: Character, route: Route) -> None:
    scene = play.scene_of(runner)
    assert scene
    _, ground = battle_map.require(play, scene)
    for door in ground.doors_across([route.start, *(step.square for step in route.steps)]):
        if ground.doors[door] is DoorState.CLOSED:
            battle_map.set_door(play, scene, door, DoorState.OPEN)


def _leave_the_map(play: Play, character: Character, yards_beyond: int) -> None:
    fighter = character.fighter
    assert fighter
    assert fighter.runner
    fighter.runner.left_by = fighter.at
    fighter.runner.on_map = False
    fighter.runner.bound_for = None
    fighter.runner.ran = yards_beyond
    fighter.at = None
    play.note(f"{character} runs off the edge of the map.")
