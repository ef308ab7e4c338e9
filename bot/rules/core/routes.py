"""Planning a move: the way there, the pace that it takes, and whose reach it leaves."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from bot.rules.core import distance, fog, movement, moves, states
from bot.rules.core.play import Play
from bot.rules.ground.ground import Step
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.sheet import StandingOrder
from bot.rules.model.squares import Square
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace

PACES = (Pace.WALK, Pace.DOUBLE_TIME, Pace.SPRINT)
_SLACK = 1e-6


class Route(NamedTuple):
    start: Square
    steps: list[Step]

    @property
    def end(self) -> Square:
        return self.steps[-1].square if self.steps else self.start

    @property
    def feet(self) -> float:
        return self.steps[-1].feet if self.steps else 0


def _barred(play: Play, mover: Character) -> set[Square]:
    foes = (one for one in play.enemies_of(mover) if not one.unseen)
    return {one.at for one in foes if one.at and not one.has(*c.HOLDS, other=mover)}


def within_range(play: Play, mover: Character) -> dict[Square, Pace]:
    """Where they can still get to this turn without a Sprint, and at which pace."""
    if not mover.at or mover.runner or states.forbidding(play.rulebook, mover, tags(Tag.MOVE)):
        return {}
    fastest = Pace.WALK if mover.has(c.PRONE) else fastest_free_pace(mover)
    slowest = open_paces(mover)[0]
    most, least = (feet_left(play, mover, pace) for pace in (fastest, slowest))
    found = fog.known_to(play, mover).reachable(mover.at, most, _barred(play, mover))
    found = {at: feet for at, feet in found.items() if play.ground_of(mover).holds(at)}
    return {at: slowest if feet <= least + _SLACK else fastest for at, feet in found.items()}


def _find(
    play: Play, mover: Character, goal: Square, arrives: Callable[[Square], bool]
) -> Route | None:
    """Friends can be passed, and foes who are up cannot. Nobody ends on another's square."""
    assert mover.at
    busy, start = moves.taken(play, mover), mover.at
    steps = fog.known_to(play, mover).route(
        start,
        goal,
        lambda square: arrives(square) and (square == start or square not in busy),
        _barred(play, mover),
    )
    return None if steps is None else Route(start, steps)


def to_square(play: Play, mover: Character, goal: Square) -> Route | None:
    """Or beside it, if someone stands there."""
    if goal in moves.taken(play, mover):
        return up_to(play, mover, goal, distance.reach(play))
    return _find(play, mover, goal, goal.__eq__) if fog.known_to(play, mover).holds(goal) else None


def up_to(play: Play, mover: Character, goal: Square, reach: int) -> Route | None:
    return _find(play, mover, goal, lambda here: distance.touches(play, mover, here, goal, reach))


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
    enough = (p for p in open_paces(mover) if route.feet <= feet_left(play, mover, p) + _SLACK)
    return next(enough, None)


def within_budget(play: Play, mover: Character, route: Route, feet: float) -> Route:
    steps, busy = (
        [one for one in route.steps if one.feet <= feet + _SLACK],
        moves.taken(play, mover),
    )
    if not mover.swims and play.turns_of(mover):  # From the water's edge on, it takes a swim.
        wet = (n for n, one in enumerate(steps, 1) if play.ground_of(mover).is_water(one.square))
        del steps[next(wet, len(steps)) :]
    while steps and steps[-1].square in busy:
        steps.pop()
    return Route(route.start, steps)


def is_barred(mover: Character, route: Route) -> bool:
    """A Block closes the way that they were going, and leaves the others open."""
    barred = mover.fighter.stride.barred if mover.fighter and mover.has(c.BLOCKED) else None
    way = squares.heading(route.start, route.end)
    return bool(barred and route.steps and way[0] * barred[0] + way[1] * barred[1] > 0)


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
    foes = [(foe, foe.at) for foe in play.enemies_of(mover) if _may_intercept(play, foe, mover)]
    path = [route.start, *(step.square for step in route.steps)]
    for taken, (here, there) in enumerate(pairwise(path)):
        for foe, at in foes:
            held = foe.held_weapon
            reach = distance.reach(play, held if held and held.melee else None)
            if (
                at
                and distance.touches(play, foe, at, here, reach)
                and not distance.touches(play, foe, at, there, reach)
            ):
                return taken, foe
    return None
