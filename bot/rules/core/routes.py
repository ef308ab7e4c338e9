"""Planning a move: the way there, the pace that it takes, and whose reach it leaves."""

from itertools import pairwise, takewhile

from bot.rules.core import distance, fog, movement, moves, states
from bot.rules.core.play import Play
from bot.rules.ground.floods import SLACK, Route
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.squares import Square
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace

PACES = (Pace.WALK, Pace.DOUBLE_TIME, Pace.SPRINT)


def _barred(play: Play, mover: Character) -> frozenset[Square]:
    foes = (foe for foe in play.enemies_of(mover) if not foe.unseen)
    return frozenset(foe.at for foe in foes if foe.at and not foe.has(*c.HOLDS, other=mover))


def within_range(play: Play, mover: Character) -> dict[Square, Pace]:
    """Where they can still get to this turn without a Sprint, and at which pace."""
    if not mover.at or mover.runner or states.forbidding(play.rulebook, mover, tags(Tag.MOVE)):
        return {}
    fastest = Pace.WALK if mover.has(c.PRONE) else fastest_free_pace(mover)
    slowest = open_paces(mover)[0]
    most, least = (feet_left(play, mover, pace) for pace in (fastest, slowest))
    found = fog.known_to(play, mover).reachable(mover.at, most, _barred(play, mover))
    return {at: slowest if feet <= least + SLACK else fastest for at, feet in found.items()}


def _find(
    play: Play, mover: Character, ends: set[Square], toward: Square | None = None
) -> Route | None:
    """Friends can be passed, and foes who are up cannot."""
    assert mover.at
    ground = fog.known_to(play, mover)
    free = frozenset(at for at in ends if at == mover.at or ground.holds(at))
    foes = _barred(play, mover)
    crowd = toward in foes and _side_size(play, mover) > len(foes)
    return play.pathfinder.route(ground, mover.at, free, foes, crowd=crowd)


def _side_size(play: Play, mover: Character) -> int:
    team = mover.team
    return sum(fighter.team == team for fighter in play.fighters(play.scene_of(mover)))


def to_square(play: Play, mover: Character, goal: Square) -> Route | None:
    """The way to a square, or to beside it if someone stands there."""
    if moves.taken(play, mover, {goal}):
        return up_to(play, mover, goal, distance.reach(play))
    return _find(play, mover, {goal})


def up_to(play: Play, mover: Character, goal: Square, reach: int) -> Route | None:
    """The way to the nearest free square from which `goal` is within that many feet of reach."""
    span = range(-(reach // squares.FEET), reach // squares.FEET + 1)
    around = (Square(goal.x + x, goal.y + y) for x in span for y in span)
    ends = {at for at in around if distance.touches(play, mover, at, goal, reach)}
    return _find(play, mover, ends - (moves.taken(play, mover, ends) - {mover.at}), goal)


def away(play: Play, mover: Character, feet: float) -> Route | None:
    """To the square within that much movement that is farthest from the nearest foe."""
    assert mover.at
    foes = [one.at for one in play.enemies_of(mover) if one.at and not one.unseen]
    ways = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
    ends = {
        moves.along(play, mover, squares.heading((0, 0), way), feet) or mover.at for way in ways
    }
    routes = (to_square(play, mover, end) for end in sorted(ends - {mover.at}))
    found = [
        cut for route in routes if route and (cut := within_budget(play, mover, route, feet)).steps
    ]
    if not (foes and found):
        return None
    return max(found, key=lambda route: min(squares.feet_between(route.end, foe) for foe in foes))


def feet_left(play: Play, mover: Character, pace: Pace) -> float:
    assert mover.fighter
    if not play.turns_of(mover):
        return float("inf")
    whole = 3 * movement.yards(mover, pace, play.tables)
    stride = mover.fighter.stride
    return (
        0
        if stride.stopped
        else max(0, (whole / 2 if mover.has(c.CAREFUL_STEP) else whole) - stride.feet)
    )


def open_paces(mover: Character) -> list[Pace]:
    """One pace a round. It can be raised until a shot or a spell has been judged by it."""
    assert mover.fighter
    stride = mover.fighter.stride
    if mover.swims:
        return [Pace.WALK]
    if stride.pace is Pace.STILL:
        return list(PACES)
    fixed = stride.committed or mover.has(c.CAREFUL_STEP, c.TACTICAL_MOVEMENT)
    return [stride.pace] if fixed else list(PACES[PACES.index(stride.pace) :])


def fastest_free_pace(mover: Character) -> Pace:
    """A Sprint, for one who has paid for it already."""
    free = [pace for pace in open_paces(mover) if pace is not Pace.SPRINT]
    return free[-1] if free else Pace.SPRINT


def slowest_pace(play: Play, mover: Character, route: Route) -> Pace | None:
    enough = (p for p in open_paces(mover) if route.feet <= feet_left(play, mover, p) + SLACK)
    return next(enough, None)


def within_budget(play: Play, mover: Character, route: Route, feet: float) -> Route:
    """As much of a route as that movement covers, ending on a free square."""
    steps = list(takewhile(lambda step: step.feet <= feet + SLACK, route.trace()))
    busy = moves.taken(play, mover, {step.square for step in steps})
    if not mover.swims and play.turns_of(mover):  # From the water's edge on, it takes a swim.
        ground = play.ground_of(mover)
        wet = (n for n, step in enumerate(steps, 1) if ground.is_water(step.square))
        del steps[next(wet, len(steps)) :]
    while steps and steps[-1].square in busy:
        steps.pop()
    return Route.of(route.start, steps)


def is_barred(mover: Character, route: Route) -> bool:
    """A Block closes the way that they were going, and leaves the others open."""
    barred = mover.fighter.stride.barred if mover.fighter and mover.has(c.BLOCKED) else None
    way = squares.heading(route.start, route.end)
    return bool(barred and route.goes_anywhere and way[0] * barred[0] + way[1] * barred[1] > 0)


def standing_order(character: Character) -> StandingOrder:
    return character.interception or (StandingOrder.ATTACK if character.npc else StandingOrder.ASK)


def _may_intercept(play: Play, foe: Character, mover: Character) -> bool:
    excused = mover.has(c.DISENGAGED, other=foe) or foe.has(*c.HOLDS, other=mover)
    spent = foe.has(c.INTERCEPTED) or foe.has(c.HAD_THE_CHANCE, other=mover)
    unable = foe.helpless or foe.unaware or foe.away or foe.unseen or foe.runner or foe.pending
    if excused or spent or unable or standing_order(foe) is StandingOrder.NONE:
        return False
    return not states.forbidding(play.rulebook, foe, tags(Tag.ATTACK))


def interception(play: Play, mover: Character, route: Route) -> tuple[int, Character] | None:
    """The first foe whose reach the route leaves, and how many steps come before it does."""
    if not play.turns_of(mover) or mover.has(c.HIDDEN) or mover.kept_secret:
        return None
    path = [route.start, *(step.square for step in route.steps)]
    chances = []
    for foe in play.enemies_of(mover):
        held = foe.held_weapon
        reach = distance.reach(play, held if held and held.melee else None)
        if not foe.at or foe.at.steps_to(route.start) > len(path) + reach / squares.FEET:
            continue
        in_reach = [distance.touches(play, foe, foe.at, square, reach) for square in path]
        leaving = [before and not after for before, after in pairwise(in_reach)]
        if any(leaving) and _may_intercept(play, foe, mover):
            chances.append((leaving.index(True), foe))
    return min(chances, key=lambda chance: chance[0], default=None)
